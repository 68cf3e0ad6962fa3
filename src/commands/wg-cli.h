/* What the commands share. Each command is a file that defines one WgCommand. */
#pragma once

#include "base/output/wg-output-folder.h"
#include "base/wg-parallel.h"
#include "core/export/wg-output-guard.h"
#include "core/wg-document.h"

#include <glib/gi18n.h>

typedef enum
{
  WG_EXIT_DONE = 0,
  WG_EXIT_FOUND = 1, /* done, and problems or differences were found */
  WG_EXIT_FAILED = 2,
} WgExit;

typedef struct
{
  char **arguments;
  int n_arguments;
  GVariantDict *options; /* those that were given, and have no variable of their own */
  gboolean json;
  WgDocument *document;
  gboolean overwrite;
  WgGuard *guard;       /* knows what has been opened */
  WgProblems *problems; /* printed to standard error at the end */
  JsonBuilder *report;  /* an open object; printed at the end, as JSON or as tables */
  WgProgress progress;  /* drawn as a bar when standard error is a terminal */
} WgCli;

typedef struct
{
  const char *name;
  const char *arguments; /* as in the usage line */
  const char *summary;
  int least_arguments;
  int most_arguments;
  const GOptionEntry *options;
  WgExit (*run) (WgCli *cli);
  /* Adds lists of GOptionEntry that others have registered. May be NULL. */
  void (*add_options) (GPtrArray *lists);
  gboolean writes_many; /* and so takes --overwrite */
  /* Several subjects may list a command of one name. This says whether the file that is the first
   * argument is for this one. The one without it takes the rest, and gives the summary. */
  gboolean (*accepts) (WgNode *file);
} WgCommand;

extern const WgCommand wg_list_command, wg_show_command, wg_check_command, wg_export_command,
    wg_render_command, wg_used_by_command;

/* These print to standard error, and return WG_EXIT_FAILED. `node` may be NULL. */
WgExit wg_cli_fail (const char *format, ...) G_GNUC_PRINTF (1, 2);
WgExit wg_cli_fail_with (WgNode *node, const GError *error);

/* These print why they fail. */

/* The node that `key` names in the file at `path`, or the file itself for a NULL key. */
WgNode *wg_cli_open (WgCli *cli, const char *path, const char *key);
/* The position of `value` among `choices`, which are separated by '|'; 0 for NULL; -1 for any
 * other. */
int wg_cli_choose (const char *option, const char *value, const char *choices);
/* Applies --replacements, whose `value` may be NULL. Call it before anything is opened. */
gboolean wg_cli_set_replacing (WgCli *cli, const char *value, gboolean by_default);
/* Whether -o was given, and names something that may be written. */
gboolean wg_cli_check_output (WgCli *cli, const char *output);
/* For a command that writes many files into the folder `path`. */
WgOutputFolder *wg_cli_open_folder (WgCli *cli, const char *path);
/* Names the files that were left alone, and returns the exit status that follows. `kept` is an
 * array of WgKeptFile. */
WgExit wg_cli_report_kept (WgCli *cli, const GArray *kept);

/* Adds an array of the problems of one severity to the report. */
void wg_cli_report_problems (WgCli *cli,
                             const char *name,
                             WgProblems *problems,
                             WgSeverity severity);
/* A line for each, through g_print () or g_printerr (). */
void wg_cli_print_problems (WgProblems *problems, void (*print) (const char *format, ...));
/* Scalars as "name: value" lines, and arrays of objects as tables. */
void wg_cli_print_report (JsonObject *report);
/* A row of cells for each line, the first being the headings. Numbers are set to the right. */
void wg_cli_print_table (GPtrArray *rows);

/* A list of what is wrong with files, and where. Any thread may add to it, and a repeat is dropped.
 * Adding to a NULL list does nothing. */
#pragma once

#include "base/wg-error.h"

typedef enum
{
  WG_SEVERITY_WARNING, /* worth knowing; the file is sound */
  WG_SEVERITY_PROBLEM, /* something cannot be read */
} WgSeverity;

typedef struct
{
  WgSeverity severity;
  char *file;    /* a path */
  char *node;    /* NULL for the file as a whole */
  gint64 offset; /* or WG_NO_OFFSET */
  char *message;
} WgProblem;

typedef struct _WgProblems WgProblems;

WgProblems *wg_problems_new (void);
WgProblems *wg_problems_ref (WgProblems *problems);
void wg_problems_unref (WgProblems *problems);

void wg_problems_add (WgProblems *problems,
                      WgSeverity severity,
                      const char *file,
                      const char *node,
                      gint64 offset,
                      const char *format,
                      ...) G_GNUC_PRINTF (6, 7);
/* A missing package and a texture without pixels are only warnings. */
WgSeverity wg_error_get_severity (const GError *error);
/* A cancellation adds nothing. */
void wg_problems_add_error (WgProblems *problems,
                            const char *file,
                            const char *node,
                            const GError *error);
void wg_problems_add_all (WgProblems *problems, WgProblems *from);
/* For a file that is being edited: drops those of `file` that `fresh` does not have. Lists that
 * were made before stay valid. */
void wg_problems_drop_mended (WgProblems *problems, const char *file, WgProblems *fresh);

guint wg_problems_count (WgProblems *problems, WgSeverity severity);
/* Problems before warnings, then by file and offset. The items belong to the list. */
GPtrArray *wg_problems_list (WgProblems *problems);

/* "file: node: byte N: message" on one line. */
char *wg_problem_format (const WgProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgProblems, wg_problems_unref)

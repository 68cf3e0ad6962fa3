#include "commands/wg-cli.h"

#include "base/wg-text.h"
#include "files/wg-file.h"

WgExit
wg_cli_fail (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);
  g_autofree char *visible = wg_text_make_visible (message);
  g_printerr ("%s: %s\n", g_get_prgname (), visible);
  return WG_EXIT_FAILED;
}

WgExit
wg_cli_fail_with (WgNode *node, const GError *error)
{
  if (node == NULL)
    return wg_cli_fail ("%s", error->message);

  g_autofree char *label = wg_node_dup_label (node);
  g_autofree char *line =
      wg_problem_format (&(WgProblem){ WG_SEVERITY_PROBLEM, (char *) wg_node_get_info (node)->file,
                                       label, wg_error_get_offset (error), error->message });
  return wg_cli_fail ("%s", line);
}

WgNode *
wg_cli_open (WgCli *cli, const char *path, const char *key)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgAddress) address = wg_address_new (path, key);
  WgNode *file = wg_document_open (cli->document, path), *node = NULL;
  g_autoptr (WgSource) source = wg_node_has_flag (file, WG_NODE_FILE)
                                    ? wg_file_open (wg_node_get_info (file)->file, &error)
                                    : NULL;

  if (error == NULL)
    node = wg_document_resolve (cli->document, address, &error);
  if (node == NULL)
    wg_cli_fail_with (file, error);
  else
    wg_guard_add_node (cli->guard, node);
  return node;
}

int
wg_cli_choose (const char *option, const char *value, const char *choices)
{
  g_autoptr (GError) error = NULL;
  int choice = wg_option_choose (option, value, choices, &error);

  if (choice < 0)
    wg_cli_fail_with (NULL, error);
  return choice;
}

gboolean
wg_cli_check_output (WgCli *cli, const char *output)
{
  g_autoptr (GError) error = NULL;

  if (output == NULL || *output == '\0')
    wg_cli_fail (_ ("Say where to write with -o PATH, or -o - for standard output."));
  else if (cli->json && g_str_equal (output, "-"))
    wg_cli_fail (_ ("--json and -o - would both write to standard output. Leave one out."));
  else if (!wg_guard_check (cli->guard, output, &error))
    wg_cli_fail_with (NULL, error);
  else
    return TRUE;
  return FALSE;
}

WgOutputFolder *
wg_cli_open_folder (WgCli *cli, const char *path)
{
  return wg_output_folder_new (
      path, &(WgOutputPolicy){ cli->overwrite, NULL, wg_guard_check, cli->guard });
}

WgExit
wg_cli_report_kept (WgCli *cli, const GArray *kept)
{
  if (cli->json)
    wg_json_begin_array (cli->report, "left_alone");
  for (guint i = 0; i < kept->len; i++)
    {
      const WgKeptFile *file = &g_array_index (kept, WgKeptFile, i);

      if (cli->json)
        wg_json_add_text (cli->report, NULL, file->path);
      wg_problems_add (cli->problems, WG_SEVERITY_WARNING, file->path, NULL, WG_NO_OFFSET,
                       _ ("Left as it is. %s"),
                       file->refusal
                           ?: _ ("Waterglass did not write this file, or it has been changed "
                                 "since. Add --overwrite to replace it."));
    }
  if (cli->json)
    json_builder_end_array (cli->report);
  return kept->len > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

void
wg_cli_report_problems (WgCli *cli, const char *name, WgProblems *problems, WgSeverity severity)
{
  g_autoptr (GPtrArray) list = wg_problems_list (problems);

  wg_json_begin_array (cli->report, name);
  for (guint i = 0; i < list->len; i++)
    {
      const WgProblem *problem = list->pdata[i];

      if (problem->severity != severity)
        continue;
      wg_json_begin_object (cli->report, NULL);
      wg_json_add_text (cli->report, "file", problem->file);
      wg_json_add_text (cli->report, "node", problem->node);
      wg_json_add_figure (cli->report, "offset", problem->offset);
      wg_json_add_text (cli->report, "message", problem->message);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
}

gboolean
wg_cli_set_replacing (WgCli *cli, const char *value, gboolean by_default)
{
  int choice = value != NULL ? wg_cli_choose ("--replacements", value, "off|on") : by_default;

  wg_context_set_replacing (wg_document_get_context (cli->document), choice > 0);
  return choice >= 0;
}

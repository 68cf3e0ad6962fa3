#include "commands/wg-cli.h"
#include "core/wg-check.h"

static void
print_findings (WgProblems *found, guint n_files)
{
  wg_cli_print_problems (found, g_print);
  g_print (_ ("Files: %u. Problems: %u. Warnings: %u.\n"), n_files,
           wg_problems_count (found, WG_SEVERITY_PROBLEM),
           wg_problems_count (found, WG_SEVERITY_WARNING));
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (WgProblems) found = wg_problems_new ();

  for (int i = 0; i < cli->n_arguments; i++)
    {
      WgNode *node = wg_cli_open (cli, cli->arguments[i], NULL);

      if (node == NULL)
        return WG_EXIT_FAILED;
      g_ptr_array_add (nodes, node);
    }

  guint n_files = wg_check_run (nodes, FALSE, found, &cli->progress, NULL);
  if (cli->json)
    {
      wg_json_add_int (cli->report, "file_count", n_files);
      wg_cli_report_problems (cli, "problems", found, WG_SEVERITY_PROBLEM);
      wg_cli_report_problems (cli, "warnings", found, WG_SEVERITY_WARNING);
    }
  else
    print_findings (found, n_files);
  return wg_problems_count (found, WG_SEVERITY_PROBLEM) > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_check_command = {
  "check", "PATH…",  N_ ("Decode everything in files or folders, and report what is wrong"),
  1,       G_MAXINT, NULL,
  run
};

#include "commands/wg-cli.h"

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (GError) error = NULL;

  if (node == NULL)
    return WG_EXIT_FAILED;
  return wg_node_list (node, cli->report, cli->problems, &error) ? WG_EXIT_DONE
                                                                 : wg_cli_fail_with (node, error);
}

const WgCommand wg_list_command = { "list", "FILE", N_ ("List what is inside a file"), 1, 1,
                                    NULL,   run };

#include "bsp/cli/wg-cli-map.h"

#include "bsp/wg-lump-node.h"
#include "core/wg-plain-node.h"
#include "files/wg-file.h"

WgBsp *
wg_cli_load_map (WgCli *cli, WgNode *node)
{
  const char *path = wg_node_get_info (node)->file;
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);
  int index;
  g_autofree char *map = wg_bsp_parse_lump_path (path, &index);
  WgFileHead head;
  WgBsp *bsp = NULL;

  if (source != NULL && map != NULL)
    bsp = wg_bsp_load_for_lump (source, &(const WgLump *){ NULL }, &error);
  else if (source != NULL && wg_file_head_read (&head, source, &error) && wg_bsp_recognise (&head))
    bsp = wg_bsp_load (source, NULL, cli->problems, &error);
  else if (error == NULL && WG_IS_PLAIN_NODE (node))
    wg_plain_node_explain (node, &error);
  else if (error == NULL)
    wg_fail (&error, WG_ERROR_USAGE, _ ("This is not a BSP map."));
  if (bsp == NULL)
    wg_cli_fail_with (node, error);
  return bsp;
}

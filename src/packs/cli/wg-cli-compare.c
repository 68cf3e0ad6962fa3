#include "files/wg-file.h"
#include "image/wg-export-picture.h"
#include "packs/cli/wg-pack-commands.h"
#include "packs/findings/wg-comparison.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/wg-object-node.h"

static WgExportOptions settings;

static const GOptionEntry options[] = {
  { "compressed", 0, 0, G_OPTION_ARG_NONE, &settings.compressed,
    N_ ("Take OTHER’s compressed mips, or without OTHER the texture’s own") },
  { 0 },
};

/* Takes a file from the arguments, and then its NODE, unless the file is one picture by itself. */
static WgNode *
take_node (WgCli *cli, char ***arguments)
{
  const char *path = *(*arguments)++;
  g_autoptr (WgNode) file = wg_cli_open (cli, path, NULL);

  if (file == NULL || **arguments == NULL ||
      (wg_node_has_flag (file, WG_NODE_TEXTURE) && wg_file_exists (**arguments)))
    return g_steal_pointer (&file);
  if (wg_node_has_flag (file, WG_NODE_TEXTURE) &&
      (***arguments == '\0' || g_str_equal (**arguments, "-")))
    {
      (*arguments)++;
      return g_steal_pointer (&file);
    }
  return wg_cli_open (cli, path, *(*arguments)++);
}

static WgNode *
open_replacement (WgCli *cli, WgNode *node)
{
  WgObjectNode *object = WG_IS_OBJECT_NODE (node) ? WG_OBJECT_NODE (node) : NULL;
  g_autofree char *path =
      object != NULL ? wg_pack_locate (wg_pack_get_shown (wg_object_node_get_game (object)),
                                       wg_object_node_get_export (object))
                     : NULL;

  if (path != NULL)
    return wg_cli_open (cli, path, NULL);
  wg_cli_fail (_ ("%s has no replacement in the game’s Textures folder. Name the picture to "
                  "compare it with."),
               wg_node_get_info (node)->name);
  return NULL;
}

static WgTexture *
open_texture (WgCli *cli, WgNode *node, const WgExportOptions *form)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, cli->problems, &error);
  const WgTexture *chosen =
      texture != NULL ? wg_export_choose_texture (texture, form, &error) : NULL;

  if (chosen != NULL)
    return wg_texture_ref ((WgTexture *) chosen);
  wg_cli_fail_with (node, error);
  return NULL;
}

static void
report_size (WgCli *cli, const char *name, int width, int height)
{
  wg_json_begin_object (cli->report, name);
  wg_json_add_int (cli->report, "width", width);
  wg_json_add_int (cli->report, "height", height);
  json_builder_end_object (cli->report);
}

static void
report_use (WgCli *cli, WgNode *node, WgNode *other)
{
  if (!WG_IS_OBJECT_NODE (node) || !wg_node_has_flag (other, WG_NODE_FILE))
    return;

  WgPack *pack = wg_pack_get_shown (wg_object_node_get_game (WG_OBJECT_NODE (node)));
  g_autoptr (WgReplacement) replacement = wg_pack_judge (
      pack, wg_object_node_get_export (WG_OBJECT_NODE (node)), wg_node_get_info (other)->file);
  wg_json_add_text (cli->report, "message", replacement->message);
}

static WgExit
run (WgCli *cli)
{
  char **arguments = cli->arguments;
  g_autoptr (WgNode) node = take_node (cli, &arguments);
  g_autoptr (WgNode) other_node = node == NULL          ? NULL
                                  : *arguments != NULL  ? take_node (cli, &arguments)
                                  : settings.compressed ? g_object_ref (node)
                                                        : open_replacement (cli, node);
  g_autoptr (WgTexture) original =
      other_node != NULL ? open_texture (cli, node, &(WgExportOptions){ 0 }) : NULL;
  g_autoptr (WgTexture) other = original != NULL ? open_texture (cli, other_node, &settings) : NULL;
  g_autoptr (GError) error = NULL;

  if (other == NULL)
    return WG_EXIT_FAILED;
  if (*arguments != NULL)
    return wg_cli_fail (_ ("Only two pictures can be compared, and “%s” would be a third."),
                        *arguments);

  g_autoptr (WgCompareResult) comparison = wg_compare (original, other, 0, &error);
  if (comparison == NULL)
    return wg_cli_fail_with (NULL, error);
  wg_metrics_write_json (&comparison->metrics, cli->report);
  wg_json_add_text (cli->report, "method", wg_metrics_describe ());
  report_size (cli, "logical_size", original->width, original->height);
  report_size (cli, "real_size", other->mips[0].width, other->mips[0].height);
  report_use (cli, node, other_node);
  wg_findings_write_json (comparison->findings, cli->report);
  return comparison->findings->len > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_compare_command = {
  "compare",
  "FILE NODE [OTHER [NODE]]",
  N_ ("Compare a texture with a DDS, a PNG or another texture"),
  2,
  4,
  options,
  run,
};

#include "files/wg-file.h"
#include "image/wg-export-picture.h"
#include "packs/cli/wg-pack-commands.h"
#include "packs/findings/wg-comparison.h"
#include "packs/wg-judge.h"
#include "packs/wg-original.h"
#include "packs/wg-pair-finder.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/wg-object-node.h"
#include "unreal/wg-package-node.h"

static WgExportOptions settings;
static char *target_name, *pack_folder;

static const GOptionEntry options[] = {
  { "compressed", 0, 0, G_OPTION_ARG_NONE, &settings.compressed,
    N_ ("Take OTHER’s compressed mips, or without OTHER the texture’s own") },
  WG_TARGET_OPTION (&target_name, WG_LOOSE_TARGET_CHOICES),
  { "pack", 0, 0, G_OPTION_ARG_FILENAME, &pack_folder,
    N_ ("The folder in which to look for the replacement (the game’s Textures)"), "DIR" },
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

/* `pack` is NULL unless `node` is a package's texture. */
static WgNode *
open_replacement (WgCli *cli, WgNode *node, WgPack *pack)
{
  g_autofree char *path =
      pack != NULL ? wg_pack_locate (pack, wg_object_node_get_export (WG_OBJECT_NODE (node)))
                   : NULL;

  if (path != NULL)
    return wg_cli_open (cli, path, NULL);
  wg_cli_fail (_ ("%s has no replacement in the game’s Textures folder. Name the picture to "
                  "compare it with."),
               wg_node_get_info (node)->name);
  return NULL;
}

/* A package that is named without a `node` stands for its texture of the same path. */
static WgNode *
open_other (WgCli *cli, WgNode *node, WgPack *pack, char ***arguments)
{
  if (**arguments == NULL)
    return settings.compressed ? g_object_ref (node) : open_replacement (cli, node, pack);

  g_autoptr (WgNode) other = take_node (cli, arguments);
  g_autoptr (WgAddress) namesake =
      other != NULL && WG_IS_PACKAGE_NODE (other) ? wg_pair_find_namesake (node, other) : NULL;
  return namesake != NULL ? wg_cli_open (cli, namesake->file, namesake->key)
                          : g_steal_pointer (&other);
}

static WgTexture *
open_texture (WgCli *cli, WgNode *node, const WgExportOptions *form)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture =
      WG_IS_OBJECT_NODE (node) && !wg_node_has_flag (node, WG_NODE_COMPUTED)
          ? wg_original_open (wg_object_node_get_game (WG_OBJECT_NODE (node)),
                              wg_object_node_get_export (WG_OBJECT_NODE (node)), &error)
          : wg_node_open_texture (node, cli->problems, &error);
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

/* This takes every texture that differs, and judges the second's compressed mips where it has any.
 */
static WgExit
compare_packages (WgCli *cli)
{
  WgGame *game;
  g_autoptr (GArray) changes = wg_cli_diff_packages (cli, &game);
  gboolean has_findings = FALSE;

  if (changes == NULL)
    return WG_EXIT_FAILED;
  wg_json_add_text (cli->report, "method", wg_metrics_describe ());
  wg_json_begin_array (cli->report, "textures");
  for (guint i = 0; i < changes->len; i++)
    {
      const WgObjectChange *change = &g_array_index (changes, WgObjectChange, i);
      g_autoptr (WgPairing) pairing =
          wg_object_change_is_picture (change) ? wg_pair_changed (game, change) : NULL;
      const char *path = wg_object_change_get_entry (change)->path;

      if (pairing != NULL && pairing->comparison == NULL)
        wg_problems_add (cli->problems, WG_SEVERITY_PROBLEM, cli->arguments[1], path, WG_NO_OFFSET,
                         "%s", pairing->sentence ?: "");
      has_findings |= pairing != NULL &&
                      (pairing->comparison == NULL || pairing->comparison->findings->len > 0);
      if (pairing == NULL || pairing->comparison == NULL)
        continue;
      wg_json_begin_object (cli->report, NULL);
      wg_json_add_text (cli->report, "object", path);
      wg_metrics_write_json (&pairing->comparison->metrics, cli->report);
      wg_findings_write_json (pairing->comparison->findings, cli->report);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
  return has_findings ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

static gboolean
names_two_packages (WgCli *cli)
{
  return cli->n_arguments == 2 && wg_file_query (cli->arguments[1]) == WG_FILE_REGULAR &&
         WG_IS_PACKAGE_NODE (wg_document_open (cli->document, cli->arguments[0])) &&
         WG_IS_PACKAGE_NODE (wg_document_open (cli->document, cli->arguments[1]));
}

static WgExit
run (WgCli *cli)
{
  char **arguments = cli->arguments;
  WgTarget target;

  if (!wg_cli_choose_target (target_name, WG_LOOSE_TARGET_CHOICES, &target))
    return WG_EXIT_FAILED;
  if (names_two_packages (cli))
    return compare_packages (cli);

  g_autoptr (WgNode) node = take_node (cli, &arguments);
  const WgExport *export = node != NULL && WG_IS_OBJECT_NODE (node)
                               ? wg_object_node_get_export (WG_OBJECT_NODE (node))
                               : NULL;
  g_autoptr (WgPack) pack =
      export != NULL
          ? wg_pack_open (wg_object_node_get_game (WG_OBJECT_NODE (node)), pack_folder, target)
          : NULL;
  g_autoptr (WgNode) other_node = node != NULL ? open_other (cli, node, pack, &arguments) : NULL;
  g_autoptr (WgTexture) original =
      other_node != NULL ? open_texture (cli, node, &(WgExportOptions){ 0 }) : NULL;
  g_autoptr (WgTexture) other = original != NULL ? open_texture (cli, other_node, &settings) : NULL;
  g_autoptr (GError) error = NULL;

  if (other == NULL)
    return WG_EXIT_FAILED;
  if (*arguments != NULL)
    return wg_cli_fail (_ ("Only two pictures can be compared, and “%s” would be a third."),
                        *arguments);

  /* A file is judged as the target reads it, which may be without its mips. */
  g_autoptr (WgReplacement) judged =
      pack != NULL && wg_node_has_flag (other_node, WG_NODE_FILE)
          ? wg_pack_judge (pack, export, wg_node_get_info (other_node)->file)
          : NULL;
  g_autoptr (WgCompareResult) comparison =
      wg_compare (original, judged != NULL && judged->texture != NULL ? judged->texture : other,
                  pack != NULL ? wg_judge_choose_flags (pack, export) : 0, &error);
  if (comparison == NULL)
    return wg_cli_fail_with (NULL, error);
  wg_metrics_write_json (&comparison->metrics, cli->report);
  wg_json_add_text (cli->report, "method", wg_metrics_describe ());
  report_size (cli, "logical_size", original->width, original->height);
  report_size (cli, "real_size", other->mips[0].width, other->mips[0].height);
  wg_json_add_text (cli->report, "rules", wg_target_get_label (target));
  if (judged != NULL)
    wg_json_add_text (cli->report, "message", judged->message);
  wg_findings_write_json (comparison->findings, cli->report);
  return comparison->findings->len > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_compare_command = {
  "compare",
  "FILE NODE [OTHER [NODE]]",
  N_ ("Compare a texture with a picture or another texture, or two packages"),
  2,
  4,
  options,
  run,
};

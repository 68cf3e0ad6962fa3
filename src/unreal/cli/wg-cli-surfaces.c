#include "base/output/wg-output.h"
#include "unreal/cli/wg-unreal-commands.h"
#include "unreal/levels/wg-export-level.h"
#include "unreal/levels/wg-level-source.h"

static char *uvs_path;

static WgUnrealWorld *
load_level (WgCli *cli, WgNode *node)
{
  g_autoptr (GError) error = NULL;
  WgGame *game;
  WgUePackage *package = wg_level_source_find (cli->document, node, &game, &error);
  WgUnrealWorld *level =
      package != NULL ? wg_unreal_world_load (game, package, cli->problems, &error) : NULL;

  if (level == NULL)
    wg_cli_fail_with (node, error);
  return level;
}

static void
report_totals (JsonBuilder *report, const WgUnrealWorld *level)
{
  const WgUnrealWorldTotals *totals = &level->totals;

  wg_json_begin_object (report, "totals");
  wg_json_add_int (report, "points", level->model->points->len);
  wg_json_add_int (report, "nodes", level->model->nodes->len);
  wg_json_add_int (report, "surfaces", level->n_surfaces);
  wg_json_add_int (report, "triangles", totals->triangles);
  wg_json_add_int (report, "surfaces_with_detail", totals->with_detail);
  wg_json_add_int (report, "surfaces_with_macro", totals->with_macro);
  wg_json_add_int (report, "detail_on_portal", totals->detail_on_portal);
  wg_json_add_int (report, "null_texture", totals->null_texture);
  wg_json_add_int (report, "unresolved_texture", totals->unresolved_texture);
  wg_json_add_int (report, "lightmaps", level->model->lightmaps->len);
  json_builder_end_object (report);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (WgUnrealWorld) level = node != NULL ? load_level (cli, node) : NULL;
  g_autoptr (GError) error = NULL;

  if (level == NULL || (uvs_path != NULL && !wg_cli_check_output (cli, uvs_path)))
    return WG_EXIT_FAILED;
  if (uvs_path != NULL)
    {
      g_autoptr (GBytes) table = wg_export_level_uvs (level, cli->arguments[0]);

      if (!wg_output_save (uvs_path, table, &error))
        return wg_cli_fail_with (NULL, error);
      if (g_str_equal (uvs_path, "-"))
        return WG_EXIT_DONE;
    }

  report_totals (cli->report, level);
  wg_json_begin_array (cli->report, "surfaces");
  for (guint i = 0; i < level->n_surfaces; i++)
    {
      const WgSurface *surface = &level->surfaces[i];
      WgResolvedMaterial dress = wg_unreal_world_resolve (level, surface, NULL);

      wg_json_begin_object (cli->report, NULL);
      wg_json_add_int (cli->report, "index", i);
      wg_json_add_text (cli->report, "texture",
                        wg_unreal_world_get_material_name (level, surface->material));
      wg_json_add_text (cli->report, "detail",
                        wg_unreal_world_get_material_name (level, dress.detail));
      wg_json_add_text (cli->report, "macro",
                        wg_unreal_world_get_material_name (level, dress.macro));
      wg_json_add_int (cli->report, "flags", surface->stored->flags);
      wg_json_add_bool (cli->report, "portal", (dress.flags & WG_FLAG_PORTAL) != 0);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
  return WG_EXIT_DONE;
}

static const GOptionEntry options[] = {
  { "uvs", 0, 0, G_OPTION_ARG_FILENAME, &uvs_path,
    N_ ("Also write every vertex’s coordinates as a table"), "FILE" },
  { 0 },
};

const WgCommand wg_surfaces_command = {
  "surfaces", "MAP", N_ ("List the surfaces of an Unreal level or a BSP map"), 1, 1, options, run
};

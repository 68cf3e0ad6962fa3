#include "unreal/levels/cli/wg-cli-level.h"

#include "base/output/wg-output.h"
#include "unreal/levels/wg-export-level.h"
#include "unreal/levels/wg-level-source.h"

#define LATEST_SECOND 3600

static char *uvs_path, *mode_name, *eye_text;
static int surface_number = -1;
static double distance = 64, seconds;
static gboolean grids;

const GOptionEntry wg_cli_level_options[] = {
  { "mode", 0, 0, G_OPTION_ARG_STRING, &mode_name, N_ ("How to draw a level (lit)"),
    WG_LEVEL_MODES },
  { "eye", 0, 0, G_OPTION_ARG_STRING, &eye_text,
    N_ ("Where to stand in a level, with angles in degrees (a player start)"), "X,Y,Z,YAW,PITCH" },
  { "surface", 0, 0, G_OPTION_ARG_INT, &surface_number, N_ ("Draw this surface of a level face-on"),
    "N" },
  { "distance", 0, 0, G_OPTION_ARG_DOUBLE, &distance,
    N_ ("The depth that sets a surface’s detail bands (64)"), "Z" },
  { "uv-grids", 0, 0, G_OPTION_ARG_NONE, &grids, N_ ("Overlay a surface’s repeats, axes and pan") },
  { "time", 0, 0, G_OPTION_ARG_DOUBLE, &seconds,
    N_ ("How long a level or surface has been running (0)"), "SECONDS" },
  { 0 },
};

gboolean
wg_cli_names_level (WgNode *node)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);

  return inspection->is_level;
}

static WgLevel *
load_level (WgCli *cli, WgNode *node)
{
  g_autoptr (GError) error = NULL;
  WgGame *game;
  WgUePackage *package = wg_level_source_find (cli->document, node, &game, &error);
  WgLevel *level = package != NULL ? wg_level_load (game, package, cli->problems, &error) : NULL;

  if (level == NULL)
    wg_cli_fail_with (node, error);
  return level;
}

static WgMoment *
make_moment (WgMaterials *materials)
{
  if (seconds >= 0 && seconds <= LATEST_SECOND)
    return wg_materials_make_moment (materials, lrint (seconds * WG_TICKS_PER_SECOND), NULL);
  wg_cli_fail (_ ("--time takes from 0 to %d seconds."), LATEST_SECOND);
  return NULL;
}

static gboolean
parse_eye (WgPose *pose)
{
  g_auto (GStrv) parts = g_strsplit (eye_text, ",", -1);
  gboolean ok = g_strv_length (parts) == 5;
  double values[5] = { 0 };

  for (int i = 0; ok && i < 5; i++)
    {
      char *end;

      values[i] = g_ascii_strtod (parts[i], &end);
      ok = end != parts[i] && *end == '\0' && fabs (values[i]) < WG_MAX_COORDINATE;
    }
  if (!ok)
    wg_cli_fail (_ ("--eye takes five numbers, as in 0,0,64,90,-10."));
  *pose = (WgPose){ { values[0], values[1], values[2] },
                    values[3] * G_PI / 180,
                    CLAMP (values[4], -89.9, 89.9) * G_PI / 180 };
  return ok;
}

static void
compose_surface (WgCanvas *canvas, WgSurfaceScene *scene)
{
  scene->distance = distance;
  scene->grids = grids ? 1 << STACK_BASE | 1 << STACK_MACRO | 1 << STACK_BAND : 0;
  scene->axes = grids;
  scene->pinned = WG_NO_SPOT;
  wg_surface_view.compose (canvas, scene, NULL);
}

gboolean
wg_cli_compose_level (WgCli *cli, WgNode *node, WgCanvas *canvas)
{
  g_autoptr (GError) error = NULL;
  WgGame *game;
  WgUePackage *package = wg_level_source_find (cli->document, node, &game, &error);
  g_autoptr (WgLevelMesh) mesh =
      package != NULL ? wg_level_mesh_load (game, package, cli->problems, NULL, &error) : NULL;
  g_autoptr (GPtrArray) atlases =
      mesh != NULL ? wg_lightmaps_build (mesh->level, mesh->places, NULL, &error) : NULL;

  if (atlases == NULL)
    {
      wg_cli_fail_with (node, error);
      return FALSE;
    }

  const WgLevel *level = mesh->level;
  g_autoptr (WgMoment) moment = make_moment (level->materials);
  int mode = wg_cli_choose ("--mode", mode_name, WG_LEVEL_MODES);
  WgLevelScene scene = { mesh, moment, atlases, wg_level_view_get_start (mesh), MAX (mode, 0), -1 };
  if (moment == NULL || mode < 0 || (eye_text != NULL && !parse_eye (&scene.pose)))
    return FALSE;
  if (surface_number == -1)
    {
      wg_level_view.compose (canvas, &scene, NULL);
      return TRUE;
    }
  if ((guint) surface_number >= level->n_surfaces)
    {
      wg_cli_fail (_ ("The level has %u surfaces, counted from 0."), level->n_surfaces);
      return FALSE;
    }

  g_autoptr (WgFace) face = wg_face_new_for_surface (mesh, atlases, surface_number);
  WgSurfaceScene flat = { face, moment };
  wg_surface_scene_wear (&flat, level, surface_number);
  compose_surface (canvas, &flat);
  return TRUE;
}

gboolean
wg_cli_compose_panel (WgCli *cli, WgNode *node, WgCanvas *canvas)
{
  if (!WG_IS_OBJECT_NODE (node) || !wg_node_has_flag (node, WG_NODE_TEXTURE))
    {
      wg_cli_fail (_ ("The surface view needs a texture of an Unreal package."));
      return FALSE;
    }

  const WgExport *export = wg_object_node_get_export (WG_OBJECT_NODE (node));
  g_autoptr (WgMaterials) materials =
      wg_materials_new (wg_object_node_get_game (WG_OBJECT_NODE (node)));
  const WgMaterial *material =
      wg_materials_add (materials, export->package, export->reference, cli->problems);
  wg_materials_load_pictures (materials, cli->problems, NULL);

  g_autoptr (WgMoment) moment = make_moment (materials);
  g_autoptr (WgFace) face = wg_face_new_panel (material);
  if (moment != NULL)
    compose_surface (canvas, &(WgSurfaceScene){ face, moment, material });
  return moment != NULL;
}

gboolean
wg_cli_export_level (WgCli *cli, WgNode *node, WgOutputFolder *folder, const char *output)
{
  g_autoptr (WgLevel) level = load_level (cli, node);
  g_autoptr (GError) error = NULL;

  if (level == NULL)
    return FALSE;
  wg_materials_load_pictures (level->materials, cli->problems, NULL);
  if (wg_export_level_obj (level, folder, output, &error))
    return TRUE;
  wg_cli_fail_with (NULL, error);
  return FALSE;
}

static void
report_totals (JsonBuilder *report, const WgLevel *level)
{
  const WgLevelTotals *totals = &level->totals;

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
  g_autoptr (WgLevel) level = node != NULL ? load_level (cli, node) : NULL;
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
      WgDress dress = wg_level_dress (level, surface, NULL);

      wg_json_begin_object (cli->report, NULL);
      wg_json_add_int (cli->report, "index", i);
      wg_json_add_text (cli->report, "texture",
                        wg_level_get_material_name (level, surface->material));
      wg_json_add_text (cli->report, "detail", wg_level_get_material_name (level, dress.detail));
      wg_json_add_text (cli->report, "macro", wg_level_get_material_name (level, dress.macro));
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
  "surfaces", "MAP", N_ ("List the surfaces of an Unreal level"), 1, 1, options, run
};

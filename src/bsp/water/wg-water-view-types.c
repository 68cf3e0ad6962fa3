#include "bsp/water/wg-water-view-types.h"

#include "bsp/water/wg-export-water.h"
#include "bsp/water/wg-water-load.h"
#include "bsp/water/wg-water-views.h"
#include "bsp/wg-map-content.h"

#include <glib/gi18n.h>

#define COLOURINGS "body|vertex|height|waves"
#define LAYERS "none|bounds|grid|centres|origins|wireframe|cells|use"

static gboolean
has_content (const WgInspection *inspection, WgLumpContent content)
{
  const WgLump *lump = wg_map_content_get (inspection)->lump;

  return lump != NULL && lump->content == content;
}

static gboolean
has_tiles (WgNode *node, const WgInspection *inspection)
{
  return has_content (inspection, WG_LUMP_WATER) || wg_map_content_get (inspection)->water != NULL;
}

static gboolean
is_wave_sheet (WgNode *node, const WgInspection *inspection)
{
  const WgWaterMap *water = wg_map_content_get (inspection)->water;

  return has_content (inspection, WG_LUMP_WAVES) && water != NULL && water->waves != NULL;
}

/* Borrowed from the inspection. */
static const WgWaterMap *
get_water (const WgRequest *request, GError **error)
{
  const WgMapContent *map = wg_map_content_get (request->inspection);

  wg_problems_add_all (request->problems, request->inspection->problems);
  if (map->water != NULL)
    return map->water;

  /* Reading it again gives the reason. */
  g_autoptr (WgWaterMap) again = wg_water_map_load (map->bsp, NULL, error);
  if (again != NULL)
    wg_fail (error, WG_ERROR_DAMAGED, _ ("The file has changed since it was opened. Reload it."));
  return NULL;
}

static gboolean
parse_layers (const char *text, WgWaterOptions *options, GError **error)
{
  gboolean *layers[] = { &(gboolean){ FALSE }, &options->bounds,  &options->grid,
                         &options->centres,    &options->origins, &options->wireframe,
                         &options->cells,      &options->cell_use };
  g_auto (GStrv) names = g_strsplit (text, ",", -1);

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    *layers[i] = FALSE;
  for (char **name = names; *name != NULL; name++)
    {
      int choice = wg_option_choose ("--layers", g_strstrip (*name), LAYERS, error);

      if (choice < 0)
        return FALSE;
      *layers[choice] = TRUE;
    }
  return TRUE;
}

static gpointer
load (const WgRequest *request, GError **error)
{
  WgWaterViewSettings scene = { NULL, WG_WATER_OPTIONS_DEFAULT, { -1, -1 } };
  const char *layers = wg_request_get_text (request, "layers");

  scene.options.in_3d = wg_request_get_flag (request, "3d");
  scene.options.v_from_last_row = wg_request_get_flag (request, "flip-v");
  if ((scene.options.colouring = wg_request_choose (request, "colour", COLOURINGS, error)) < 0 ||
      (scene.options.channel = wg_request_choose (request, "channel", WG_CHANNEL_CHOICES, error)) <
          0 ||
      (layers != NULL && !parse_layers (layers, &scene.options, error)))
    return NULL;
  scene.water = get_water (request, error);
  return scene.water != NULL ? g_memdup2 (&scene, sizeof scene) : NULL;
}

static const GOptionEntry options[] = {
  { "colour", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("How to colour water tiles"), COLOURINGS },
  { "layers", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("Any of bounds, grid, centres, origins and wireframe; for WAVE_DATA, cells and use"),
    "LIST" },
  { "3d", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Show each water body at its height") },
  { "flip-v", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Count v from the wave sheet’s last row") },
  { 0 },
};

const WgViewType wg_wave_sheet_view_type = {
  "waves",
  N_ ("Wave Sheet"),
  "wg-water-symbolic",
  WG_RANK_WHOLE + 30,
  is_wave_sheet,
  load,
  g_free,
  &wg_wave_sheet_view,
  options,
  "layers",
};

const WgViewType wg_tile_map_view_type = {
  "tiles", N_ ("Tile Map"),   "wg-map-symbolic", WG_RANK_WHOLE + 40, has_tiles, load,
  g_free,  &wg_tile_map_view, options,           "layers",
};

static gboolean
can_write_obj (const WgRequest *request, GError **error)
{
  return has_tiles (request->node, request->inspection);
}

static gboolean
write_obj (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const WgWaterMap *water = get_water (request, error);

  return water != NULL && wg_export_water (water, target->folder, target->path, error);
}

const WgExporter wg_water_obj_exporter = {
  "obj",
  N_ ("Water Bodies as _OBJ…"),
  "obj",
  .output = WG_WRITES_FILE_AND_OTHERS,
  WG_RANK_LAST + 2,
  can_write_obj,
  write_obj,
  .remark = N_ ("with its materials beside it"),
};

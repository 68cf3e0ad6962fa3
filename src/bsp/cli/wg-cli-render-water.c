/* The part of `render` that draws a map's water. */
#include "bsp/cli/wg-cli-map.h"
#include "bsp/water/wg-water-views.h"

#define COLOURINGS "body|vertex|height|waves"
#define LAYERS "none|bounds|grid|centres|origins|wireframe|cells|use"

static gboolean
parse_layers (const char *text, WgWaterOptions *options)
{
  gboolean *layers[] = { &(gboolean){ FALSE }, &options->bounds,  &options->grid,
                         &options->centres,    &options->origins, &options->wireframe,
                         &options->cells,      &options->cell_use };
  g_auto (GStrv) names = g_strsplit (text, ",", -1);

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    *layers[i] = FALSE;
  for (char **name = names; *name != NULL; name++)
    {
      int choice = wg_cli_choose ("--layers", g_strstrip (*name), LAYERS);

      if (choice < 0)
        return FALSE;
      *layers[choice] = TRUE;
    }
  return TRUE;
}

gboolean
wg_cli_compose_water (WgCli *cli,
                      WgNode *node,
                      WgCanvas *canvas,
                      const WgWaterArguments *arguments,
                      const WgViewSettings *settings)
{
  WgWaterScene scene = { NULL, WG_WATER_OPTIONS_DEFAULT, { -1, -1 } };

  scene.options.colouring = wg_cli_choose ("--colour", arguments->colouring, COLOURINGS);
  scene.options.in_3d = arguments->in_3d;
  scene.options.v_from_last_row = arguments->flip_v;
  scene.options.channel = settings->channel;
  if (scene.options.colouring < 0 ||
      (arguments->layers != NULL && !parse_layers (arguments->layers, &scene.options)))
    return FALSE;

  g_autoptr (WgWaterMap) water = wg_cli_load_water (cli, node);
  if (water == NULL)
    return FALSE;
  scene.water = water;
  (wg_cli_names_water (node) ? &wg_tile_map_view : &wg_wave_sheet_view)
      ->compose (canvas, &scene, settings);
  return TRUE;
}

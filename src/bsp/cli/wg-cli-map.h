/* What the commands share when they work on maps. These print why they fail. */
#pragma once

#include "commands/wg-cli.h"
#include "render/view/wg-view.h"

/* --pixels, --width and --skip, which take a node's bytes as a picture. */
typedef struct
{
  char *format;
  int width;
  gint64 skip;
} WgByteOptions;

/* clang-format off */
#define WG_BYTE_OPTION_ENTRIES(options) \
  { "pixels", 0, 0, G_OPTION_ARG_STRING, &(options).format, N_ ("Take the bytes as pixels of this format, such as RGBA8 or R8"), "FORMAT" }, \
  { "width", 0, 0, G_OPTION_ARG_INT, &(options).width, N_ ("The width of that picture"), "N" }, \
  { "skip", 0, 0, G_OPTION_ARG_INT64, &(options).skip, N_ ("Where that picture starts"), "BYTES" }
#define WG_WATER_OPTION_ENTRIES(arguments) \
  { "colour", 0, 0, G_OPTION_ARG_STRING, &(arguments).colouring, N_ ("How to colour water tiles"), "body|vertex|height|waves" }, \
  { "layers", 0, 0, G_OPTION_ARG_STRING, &(arguments).layers, N_ ("Any of bounds, grid, centres, origins and wireframe; for WAVE_DATA, cells and use"), "LIST" }, \
  { "3d", 0, 0, G_OPTION_ARG_NONE, &(arguments).in_3d, N_ ("Show each water body at its height") }, \
  { "flip-v", 0, 0, G_OPTION_ARG_NONE, &(arguments).flip_v, N_ ("Count v from the wave sheet’s last row") }
/* clang-format on */

typedef struct
{
  char *colouring;
  char *layers;
  gboolean in_3d;
  gboolean flip_v;
} WgWaterArguments;

/* The map that NODE is, or is in. */
WgBsp *wg_cli_load_map (WgCli *cli, WgNode *node);
/* Whether NODE is one of the four lumps that make the tiles. */
gboolean wg_cli_names_water (WgNode *node);
WgWaterMap *wg_cli_load_water (WgCli *cli, WgNode *node);
/* The tile map for those lumps, and for any other the wave sheet. */
gboolean wg_cli_compose_water (WgCli *cli,
                               WgNode *node,
                               WgCanvas *canvas,
                               const WgWaterArguments *arguments,
                               const WgViewSettings *settings);
/* The node's own picture, unless the options ask for its bytes. */
WgTexture *wg_cli_open_texture (WgCli *cli, WgNode *node, const WgByteOptions *options);

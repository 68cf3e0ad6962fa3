/* The views of a map's water bodies: the tile map and the wave sheet. The subject of both is a
 * WgWaterViewSettings, which borrows its map. */
#pragma once

#include "bsp/water/wg-water-bodies.h"
#include "render/view/wg-view.h"

#define WG_PANEL_WAVES 0   /* texels, as in the sheet's own texture view */
#define WG_PANEL_TILES 200 /* a spot's x is a body, and its y a tile or -1 */

typedef enum
{
  WG_COLOUR_BY_BODY,
  WG_COLOUR_BY_VERTEX,
  WG_COLOUR_BY_HEIGHT,
  WG_COLOUR_BY_WAVES,
} WgWaterColouring;

typedef struct
{
  int colouring; /* a WgWaterColouring */
  gboolean in_3d;
  gboolean bounds;
  gboolean grid;
  gboolean centres;
  gboolean origins;
  gboolean wireframe;
  gboolean small; /* leaves out rulers and keys */

  int channel; /* of the waves: WG_CHANNEL_ALL, GREEN or BLUE */
  gboolean v_from_last_row;
  gboolean cells;
  gboolean cell_use;
} WgWaterOptions;

#define WG_WATER_OPTIONS_DEFAULT ((WgWaterOptions){ .origins = TRUE, .cells = TRUE })

typedef struct
{
  const WgWaterMap *water;
  WgWaterOptions options;
  WgWaterPlace chosen; /* body -1 for none */
} WgWaterViewSettings;

extern const WgView wg_tile_map_view;
extern const WgView wg_wave_sheet_view;

/* Returns a new array with the WgWaterPlace of each tile whose UVs hold a texel of the sheet. */
GArray *wg_water_view_list_tiles (const WgWaterViewSettings *view, int x, int y);
/* Returns the chosen body's nearest tile in a direction of the screen, or its first tile if none is
 * chosen. The body is -1 if there is no tile. */
WgWaterPlace wg_water_view_step (const WgWaterViewSettings *view, int dx, int dy);
/* Returns the texels that a tile's UVs span. */
WgRect wg_water_view_locate_cell (const WgWaterViewSettings *view, const WgWaterTile *tile);

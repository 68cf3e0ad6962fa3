/* Turns a model's materials into the passes of a world, for each way of showing a level. */
#pragma once

#include "render/wg-world.h"

typedef enum
{
  WG_DRAW_LIT,
  WG_DRAW_UNLIT,
  WG_DRAW_LIGHT,
  WG_DRAW_WIREFRAME,
  WG_DRAW_UV,        /* unlit, with a line at each repeat of each layer */
  WG_DRAW_MARKED,    /* in plain colours, which single out the materials that have one mark */
  WG_DRAW_MATERIALS, /* in a plain colour for each material's name */
} WgDrawMode;

typedef struct
{
  WgDrawMode mode;
  guint mark;               /* a bit of a material's marks */
  gboolean shows_invisible; /* a marked material is drawn even if it is invisible */
  float brightness;         /* unless 0, it multiplies every surface but the sky */
} WgDrawStyle;

/* The colours that a legend needs. */
#define WG_MARKED_COLOUR WG_RGB (240, 150, 40)
#define WG_BASE_GRID_COLOUR WG_RGB (255, 222, 60)
#define WG_MACRO_GRID_COLOUR WG_RGB (255, 100, 200)
#define WG_DETAIL_GRID_COLOUR WG_RGB (0, 70, 110)

/* Adds the passes that draw the world's model. A sky that has a picture takes the world's
 * background colour, and any other its own. `style` is borrowed. */
void wg_world_paint (WgWorld *world, const WgDrawStyle *style);

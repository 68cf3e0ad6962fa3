/* Many triangles that stay the same from frame to frame, and the passes to make over them. Unlike a
 * mesh it is left to the driver to rasterise and filter, which is what makes a whole level fast,
 * so the back ends agree only within a tolerance. A world holds all that its passes name. */
#pragma once

#include "render/wg-projection.h"

typedef struct
{
  float position[3];
  float origin[2]; /* what a pass's mapping applies to */
  float pan[2];
  float light[2]; /* texels of a light atlas */
  float edges[3]; /* one of them falls to 0 along each edge that a wireframe shows */
} WgWorldVertex;

/* Three vertices a triangle. It is counted, and never changes once it has been drawn. */
typedef struct
{
  guint64 id;
  GArray *vertices;
} WgGeometry;

typedef enum
{
  WG_BLEND_REPLACE,
  WG_BLEND_TRANSLUCENT, /* source + F (1 - source) */
  WG_BLEND_MODULATE,    /* 2 source F */
} WgBlend;

typedef enum
{
  WG_PASS_MASKED = 1 << 0,
  WG_PASS_GRID = 1 << 1,        /* only where a coordinate is whole */
  WG_PASS_WIRE = 1 << 2,        /* dark but for the edges */
  WG_PASS_LIGHT_ALONE = 1 << 3, /* the source is the light itself */
  WG_PASS_NEAREST = 1 << 4,
  WG_PASS_TWO_SIDED = 1 << 5, /* otherwise triangles that run clockwise on screen are not drawn */
  WG_PASS_WRITES_DEPTH = 1 << 6,
  WG_PASS_PANNED = 1 << 7,
} WgPassFlags;

typedef struct
{
  GPtrArray *mips; /* RGBA; NULL draws the colour */
  WgImage *light;  /* if not NULL, the source is min (1, 2 source light) */
  WgColour colour;
  WgBlend blend;
  WgPassFlags flags;
  float mapping[4]; /* two scales, then two offsets */
  float limit;      /* if not 0, the source fades to neutral on the way to this depth */
} WgPassStyle;

typedef struct
{
  WgPassStyle style;
  guint first; /* vertices */
  guint count;
  WgRect box; /* the pass changes nothing outside it */
} WgPass;

typedef struct
{
  WgRect area;
  WgProjection projection;
  int reduction; /* 2 draws half as many pixels each way */
  WgColour background;
  WgGeometry *geometry;
  GArray *passes; /* each is one draw call */
} WgWorld;

WgGeometry *wg_geometry_new (void);
WgGeometry *wg_geometry_ref (WgGeometry *geometry);
void wg_geometry_unref (WgGeometry *geometry);

WgWorld *wg_world_new (WgRect area,
                       const WgProjection *projection,
                       WgGeometry *geometry,
                       int reduction,
                       WgColour background);
void wg_world_free (WgWorld *world);
/* It joins the last pass, if it carries on from that in the same style. */
void wg_world_add_pass (
    WgWorld *world, const WgPassStyle *style, guint first, guint count, WgRect box);
/* The pixels that hold whatever part of those triangles is in sight and nearer than DEPTH. */
WgRect wg_world_find_box (const WgWorld *world, guint first, guint count, double depth);
/* AREA in the pixels of the reduced picture, which starts at the world's corner. */
WgRect wg_world_reduce (const WgWorld *world, WgRect area);

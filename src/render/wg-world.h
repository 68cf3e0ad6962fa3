/* A model whose meshes stay on the GPU from frame to frame, and the passes to make over them. It is
 * left to the driver to rasterise and filter, which is what makes a whole level fast, so the two
 * back ends agree only within a tolerance.
 *
 * A world belongs to its maker until it is given to a drawing. It holds its model, from which its
 * passes borrow all that they name. */
#pragma once

#include "render/wg-overlay.h"

typedef enum
{
  WG_PASS_MASKED = 1 << 0,
  WG_PASS_GRID = 1 << 1, /* only where a coordinate is whole */
  WG_PASS_WIRE = 1 << 2, /* dark but for the edges of polygons */
  WG_PASS_VERTEX_COLOURS = 1 << 3,
  WG_PASS_STROKES = 1 << 4,     /* the mesh is an overlay's, and the mapping scales its pixels */
  WG_PASS_LEGIBLE = 1 << 5,     /* where the image would be seen mirrored, it is mirrored back */
  WG_PASS_LIGHT_ALONE = 1 << 6, /* the source is the light itself */
  WG_PASS_NEAREST = 1 << 7,
  WG_PASS_FRONTS = 1 << 8, /* triangles that run anticlockwise on screen are drawn */
  WG_PASS_BACKS = 1 << 9,  /* and those that run clockwise */
  WG_PASS_WRITES_DEPTH = 1 << 10,
  WG_PASS_LAYER_UV = 1 << 11,  /* the mapping applies to those coordinates, and not to the first */
  WG_PASS_ON_TOP = 1 << 12,    /* nothing hides it */
  WG_PASS_OPENS_SKY = 1 << 13, /* the pixels that it draws become the sky's */
  WG_PASS_IN_SKY = 1 << 14,    /* it draws only on those pixels */
  WG_PASS_FROM_SKY =
      1 << 15, /* it is seen through the sky's projection, and lies behind all else */
  WG_PASS_CLEARS_DEPTH = 1 << 16, /* the depth that it writes is that of the far plane */
  WG_PASS_NO_COLOUR = 1 << 17,
} WgPassFlags;

typedef struct
{
  WgImage *image;        /* RGBA; may be NULL */
  const GPtrArray *mips; /* `image` and each level below it; may be NULL */
  WgImage *light;        /* unless NULL, the source is min (1, 2 source light) */
  WgColour colour;       /* multiplies the image */
  WgBlend blend;
  WgPassFlags flags;
  float mapping[4]; /* two scales, then two offsets */
  float fade_depth; /* unless 0, the source fades to neutral on the way to this depth */
  float gain;       /* unless 0, it multiplies the colour */
  float lift;       /* as for wg_projection_lift () */
} WgPassStyle;

/* A run of one part's triangles. */
typedef struct
{
  const WgPart *part;
  guint first;
  guint count;
} WgTriangleRange;

typedef struct
{
  WgPassStyle style;
  WgTriangleRange range;
  WgRect box; /* the pass changes nothing outside it */
} WgPass;

typedef struct
{
  WgRect area;
  WgProjection projection;
  int reduction; /* 2 draws half as many pixels each way */
  WgColour background;
  WgModel *model;
  GArray *passes;      /* each is one draw call */
  GPtrArray *overlays; /* those that its passes borrow from */
  WgProjection sky_projection;
} WgWorld;

WgWorld *wg_world_new (WgRect area,
                       const WgProjection *projection,
                       WgModel *model,
                       int reduction,
                       WgColour background);
void wg_world_free (WgWorld *world);
/* The pass joins the last one, if it carries on from that in the same style. */
void wg_world_add_pass (WgWorld *world,
                        const WgPassStyle *style,
                        WgTriangleRange range,
                        WgRect box);

/* Adds the passes that draw `overlay`, and holds it. `scale` is the device pixels in a logical one.
 */
void wg_world_add_overlay (WgWorld *world, WgOverlay *overlay, int scale);

/* Returns the projection from the space of a pass's part. */
WgProjection wg_world_get_projection (const WgWorld *world, const WgPass *pass);
/* Gets a triangle's corners as the projection from its part's space gives them. */
void wg_world_project (const WgProjection *projection,
                       const WgMesh *mesh,
                       guint triangle,
                       double corners[3][4]);
/* Returns the pixels that hold whatever part of such a triangle is in sight and nearer than
 * `depth`. */
WgRect wg_world_find_box (const WgWorld *world, const double corners[3][4], double depth);
/* Returns `area` in the pixels of the reduced picture, which starts at the world's corner. */
WgRect wg_world_reduce (const WgWorld *world, WgRect area);

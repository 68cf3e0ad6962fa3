/* What the surface view draws on: a panel, or one surface of a level. The caller owns it, and it
 * owns its corners and its light. */
#pragma once

#include "unreal/levels/wg-lightmaps.h"

/* Polygons laid flat, in world units, with y downwards and the texture's origin at (0, 0). */
typedef struct
{
  GArray *corners; /* of double[2] */
  GArray *counts;  /* int: the corners of each polygon */
  double least[2];
  double most[2];
  double axes[2][2]; /* u0 and v0 as multiples of x and y, */
  double offsets[2]; /* and at (0, 0), which is 0 unless the base point is off the plane */
  WgImage *light;    /* or NULL */
  WgMapping light_mapping;
  float pan_speeds[2];
  WgVector origin; /* these three are where it lies in its level */
  WgVector right;
  WgVector down;
} WgFlatSurface;

/* Returns a square that holds two repeats of `material`. */
WgFlatSurface *wg_flat_surface_new_panel (const WgUnrealMaterial *material);
/* `atlases` may be NULL. */
WgFlatSurface *wg_flat_surface_new (const WgUnrealWorld *world,
                                    const GArray *places,
                                    const GPtrArray *atlases,
                                    guint index);
void wg_flat_surface_free (WgFlatSurface *face);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFlatSurface, wg_flat_surface_free)

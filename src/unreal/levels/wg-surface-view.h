/* One surface face-on, with its layers and their grids. The subject is a WgSurfaceViewSettings, and
 * a spot is a point of the face in sixteenths of a unit. */
#pragma once

#include "render/view/wg-view.h"
#include "unreal/levels/wg-flat-surface.h"

/* It borrows what it names. Sets of layers have a bit for each, numbered as in a stack. */
typedef struct
{
  const WgFlatSurface *face;
  const WgAnimationFrame *animation;
  const WgUnrealMaterial *own; /* NULL if the surface names no texture */
  const WgUnrealMaterial *fallback;
  guint32 flags;
  double pan[2];
  double distance;
  guint hidden;
  guint grids;
  gboolean axes;
  WgSpot pinned;

  /* What if. Zeros change nothing. */
  guint32 flipped_flags;
  const WgUnrealMaterial *attached[2]; /* macro and detail */
  double draw_scales[3];               /* of base, macro and detail */
} WgSurfaceViewSettings;

extern const WgView wg_surface_view;

/* Takes the textures, flags and pan of one of the world's surfaces. */
void wg_surface_view_take_surface (WgSurfaceViewSettings *view,
                                   const WgUnrealWorld *world,
                                   guint surface);
/* Returns the material with the changes made. It points into `copies`. */
WgResolvedMaterial wg_surface_view_resolve (const WgSurfaceViewSettings *view,
                                            WgUnrealMaterial copies[3]);
/* Returns a new stack of the layers at `scale` pixels a unit, with the face's origin at pixel (`x`,
 * `y`). It has no polygons. */
WgStack *wg_surface_view_stack (const WgSurfaceViewSettings *view,
                                double x,
                                double y,
                                double scale);
/* Returns the same from very near, so at mip 0, with `point` of the face at pixel (0, 0). */
WgStack *wg_surface_view_stack_at (const WgSurfaceViewSettings *view, const double point[2]);
/* Gets where a layer lies, and `pan`, which is the base's at this time. Returns FALSE if the
 * surface lacks that layer. */
gboolean wg_surface_view_map (const WgSurfaceViewSettings *view,
                              const WgResolvedMaterial *resolved,
                              int layer,
                              WgMapping *mapping,
                              double pan[2]);
WgSpot wg_flat_surface_get_spot (double x, double y);
void wg_flat_surface_locate (const WgFlatSurface *face,
                             WgSpot spot,
                             double point[2],
                             double origin[2]);
const char *wg_layer_get_title (int layer);

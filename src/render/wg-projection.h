/* From a model's space to the screen. A point becomes x, y, z and w: x/w and y/w are device pixels,
 * and z/w is its depth, from 0 at the near plane to 1 at the far one. These are plain values. */
#pragma once

#include "model/wg-camera.h"
#include "render/wg-zoom.h"

typedef struct
{
  double rows[4][4];
} WgProjection;

/* Returns a perspective projection in which what is straight ahead lands on pixel (`x`, `y`).
 * `focal` is the pixels that a unit takes at distance 1. */
WgProjection wg_projection_look (
    const WgEye *eye, double near, double far, double x, double y, double focal);
/* Fits a box with Z up to a frame that has its proportions, as seen from straight above and without
 * perspective. */
WgProjection wg_projection_plan (const WgFrame *frame, const WgBox *box);
/* The same for a box in either kind of space with Z up, of which all that is above its top is cut
 * away. */
WgProjection wg_projection_cut_plan (const WgFrame *frame, const WgBox *box, WgAxes axes);
/* Returns one that gives each point the depth of a point that is nearer by `fraction` of the way.
 */
WgProjection wg_projection_lift (const WgProjection *projection, double fraction);
gboolean wg_projection_has_perspective (const WgProjection *projection);
/* Returns the perspective `projection` for a sky that is seen from the origin of `sky` and turned
 * by its axes, with new planes at those distances. */
WgProjection wg_projection_enter_sky (const WgProjection *projection,
                                      const WgTransform *sky,
                                      double near,
                                      double far);
/* Returns the projection from a part's own space. */
WgProjection wg_projection_transform (const WgProjection *projection, const WgTransform *transform);

void wg_projection_apply (const WgProjection *projection, const float point[3], double result[4]);
/* Returns FALSE for a point behind the near plane, or far off any screen. */
gboolean wg_projection_locate (const WgProjection *projection, WgVector point, int *x, int *y);
/* Returns the ray through a point of the screen. In perspective it starts at the eye, and a
 * distance along it is a depth. */
WgRay wg_projection_cast (const WgProjection *projection, double x, double y);

/* A perspective projection the other way round. */
typedef struct
{
  WgVector eye;
  WgVector steps[3];     /* of a ray: for each pixel across, for each down, and at pixel (0, 0) */
  double spread;         /* the angle that a pixel takes, straight ahead */
  double farthest_depth; /* depth is this, less the slope divided by w */
  double depth_slope;
} WgRays;

WgRays wg_projection_get_rays (const WgProjection *projection);
/* Returns the way from the eye, through a point of the screen, to where w is 1. */
WgVector wg_rays_aim (const WgRays *rays, double x, double y);

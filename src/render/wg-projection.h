/* From a world to the screen. A point becomes x, y, z and w: x/w and y/w are device pixels, and z/w
 * is its depth, from 0 at the near plane to 1 at the far one. */
#pragma once

#include "model/wg-vector.h"
#include "render/wg-zoom.h"

typedef struct
{
  double rows[4][4];
} WgProjection;

/* A perspective camera anywhere. FORWARD and UP need not be of unit length or at a right angle. */
typedef struct
{
  double position[3];
  double forward[3];
  double up[3];
  double near;
  double far;
} WgEye;

/* What is straight ahead lands on pixel (X, Y). FOCAL is the pixels that a unit takes at
 * distance 1. */
WgProjection wg_projection_look (const WgEye *eye, double x, double y, double focal);
/* In a world with Z up, these two fit a box to a frame, so that the camera's zoom and pan apply.
 * From straight above, without perspective; the frame has the box's proportions: */
WgProjection wg_projection_plan (const WgFrame *frame, const double mins[3], const double maxs[3]);
/* From where the camera is turned to; the frame's width holds the sphere around the box: */
WgProjection wg_projection_orbit (const WgFrame *frame,
                                  const WgZoom *camera,
                                  const double mins[3],
                                  const double maxs[3]);

/* A perspective projection the other way round. */
typedef struct
{
  WgVector eye;
  WgVector steps[3];     /* of a ray: for each pixel across, for each down, and at pixel (0, 0) */
  double farthest_depth; /* depth is this, less the slope divided by w */
  double depth_slope;
} WgRays;

WgRays wg_projection_get_rays (const WgProjection *projection);
/* The way from the eye, through a point of the screen, to where w is 1. */
WgVector wg_rays_aim (const WgRays *rays, double x, double y);

void wg_projection_apply (const WgProjection *projection, const float point[3], double result[4]);
/* FALSE for a point behind the near plane, or far off any screen. */
gboolean wg_projection_locate (const WgProjection *projection,
                               const float point[3],
                               int *x,
                               int *y);

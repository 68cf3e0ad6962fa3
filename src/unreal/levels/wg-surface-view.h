/* One surface face-on, with its layers and their grids. The subject is a WgSurfaceScene, and a spot
 * is a point of the face in sixteenths of a unit. */
#pragma once

#include "unreal/levels/wg-face.h"
#include "unreal/levels/wg-level-view.h"

/* It borrows what it names. Sets of layers have a bit for each, numbered as in a stack. */
typedef struct
{
  const WgFace *face;
  const WgMoment *moment;
  const WgMaterial *own; /* NULL if the surface names no texture */
  const WgMaterial *fallback;
  guint32 flags;
  double pan[2];
  double distance;
  guint hidden;
  guint grids;
  gboolean axes;
  WgSpot pinned;

  /* What if. Zeros change nothing. */
  guint32 flipped_flags;
  const WgMaterial *attached[2]; /* macro and detail */
  double draw_scales[3];         /* of base, macro and detail */
} WgSurfaceScene;

extern const WgView wg_surface_view;

/* Takes the textures, flags and pan of one of LEVEL's surfaces. */
void wg_surface_scene_wear (WgSurfaceScene *scene, const WgLevel *level, guint surface);
/* What is worn, with the changes made. The dress points into WORN. */
WgDress wg_surface_scene_dress (const WgSurfaceScene *scene, WgMaterial worn[3]);
/* The layers at SCALE pixels a unit, with the face's origin at pixel (X, Y). It has no polygons. */
WgStack *wg_surface_scene_stack (const WgSurfaceScene *scene, double x, double y, double scale);
/* The same from very near, so at mip 0, with POINT of the face at pixel (0, 0). */
WgStack *wg_surface_scene_stack_at (const WgSurfaceScene *scene, const double point[2]);
/* Where a layer lies, and PAN, which is the base's at this moment. FALSE if it is not worn. */
gboolean wg_surface_scene_map (const WgSurfaceScene *scene,
                               const WgDress *dress,
                               int layer,
                               WgMapping *mapping,
                               double pan[2]);
WgSpot wg_face_get_spot (double x, double y);
void wg_face_locate (const WgFace *face, WgSpot spot, double point[2], double origin[2]);
const char *wg_layer_get_title (int layer);

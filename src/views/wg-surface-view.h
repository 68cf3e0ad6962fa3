/* One surface face-on, with its layers and their grids. The subject is a WgSurfaceScene, and a spot
 * is a point of the face in sixteenths of a unit. */
#pragma once

#include "views/wg-level-view.h"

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
} WgFace;

/* A square that holds two repeats of MATERIAL. */
WgFace *wg_face_new_panel (const WgMaterial *material);
/* ATLASES may be NULL. */
WgFace *wg_face_new_for_surface (const WgLevelMesh *mesh, const GPtrArray *atlases, guint index);
void wg_face_free (WgFace *face);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFace, wg_face_free)

/* The views of a scene, and of the UV layout of one of its objects. The subject of both is a
 * WgSceneViewSettings, which borrows what it names. */
#pragma once

#include "render/view/wg-view.h"
#include "scenes/view/wg-scene-camera.h"

#define WG_NO_OBJECT G_MININT

typedef enum
{
  WG_SHADING_LIT,
  WG_SHADING_UNLIT,
  WG_SHADING_SURFACE, /* unlit and unblended, with each object's alpha, on a clear background */
} WgSceneShading;

/* Objects are known by their ids. */
typedef struct
{
  const WgScene *scene;
  WgOrbitTarget target;
  int camera; /* to look through; with WG_NO_OBJECT the view orbits the target */
  int selected;
  WgSceneShading shading;
  gboolean checker;
  gboolean markers;    /* for lights and cameras */
  const WgHit *pinned; /* a point of the selected object, or NULL */
  gboolean grid;
  WgProjection *drawn; /* Unless this is NULL, it gets the projection of each drawing. */
} WgSceneViewSettings;

/* A spot of the first is a face of an object, and a spot of the second is a texel. */
extern const WgView wg_scene_view, wg_uv_view;

/* Returns settings that are lit and orbit the whole, with nothing selected. */
WgSceneViewSettings wg_scene_view_make_settings (const WgScene *scene);
/* Returns the object at a spot, borrowed from the scene, or NULL. */
const WgNovaObject *wg_scene_view_get_object (const WgSceneViewSettings *view, WgSpot spot);
/* Returns the surface's own colour at a spot that has an object. `level` gets the mip level there,
 * or -1 if the texture has no mips. */
WgColour wg_scene_view_sample (const WgSceneViewSettings *view, WgSpot spot, double *level);

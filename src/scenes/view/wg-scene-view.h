/* A scene, and the UV layout of one of its objects. The subject of both is a WgShot. */
#pragma once

#include "render/view/wg-view.h"
#include "scenes/view/wg-scene-lens.h"

#define WG_NO_OBJECT G_MININT

typedef enum
{
  WG_SHADING_LIT,
  WG_SHADING_UNLIT,
  WG_SHADING_SURFACE, /* unlit and unblended, with each object's alpha, on a clear background */
} WgShading;

/* It borrows what it names. Objects are known by their ids. */
typedef struct
{
  const WgScene *scene;
  WgFocus focus;
  int camera; /* to look through; with WG_NO_OBJECT the view orbits the focus */
  int selected;
  WgShading shading;
  gboolean checker;
  gboolean markers;    /* for lights and cameras */
  const WgHit *pinned; /* a point of the selected object, or NULL */
  WgLens *lens;        /* unless NULL, it gets that of each picture, for picking and probing */
} WgShot;

/* A spot of the first is a pixel, and of the second a texel. */
extern const WgView wg_scene_view, wg_uv_view;

/* Lit, orbiting the whole, with nothing selected. */
WgShot wg_shot_make (const WgScene *scene);
/* The object at a spot of the last picture, or NULL. */
const WgNovaObject *wg_shot_pick (const WgShot *shot, WgSpot spot, WgHit *hit);

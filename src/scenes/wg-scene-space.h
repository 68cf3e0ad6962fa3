/* Where a scene's objects and cameras are. The world is right-handed, with Y up. */
#pragma once

#include "model/wg-vector.h"
#include "scenes/wg-scene.h"

/* From an object's own space to the world. */
typedef struct
{
  WgVector axes[3]; /* of unit length */
  double size[3];
  WgVector origin;
} WgPlacing;

typedef struct
{
  WgVector mins;
  WgVector maxs;
} WgBox;

/* What a ray meets first. */
typedef struct
{
  double distance; /* in lengths of the ray's direction */
  int face;
  double uv[2]; /* before TextureScale */
  WgVector normal;
} WgHit;

WgPlacing wg_scene_place (const WgScene *scene, const WgNovaObject *object);
WgVector wg_placing_apply (const WgPlacing *placing, WgVector point);
WgVector wg_placing_turn (const WgPlacing *placing, WgVector direction);
/* The corners of its own box, in the world; bit N of an index is the upper end of axis N. FALSE if
 * it has no shape. */
gboolean wg_scene_get_corners (const WgScene *scene,
                               const WgNovaObject *object,
                               WgVector corners[8]);
/* Widens BOX, which starts as WG_EMPTY_BOX, to hold OBJECT. */
void wg_scene_enclose (const WgScene *scene, const WgNovaObject *object, WgBox *box);

#define WG_EMPTY_BOX                                                                               \
  ((WgBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

/* Only fronts are hit. */
gboolean wg_scene_cast (
    const WgScene *scene, const WgNovaObject *object, WgVector from, WgVector towards, WgHit *hit);

/* From where a scene is seen: round a box, or through one of Nova's cameras. */
#pragma once

#include "render/view/wg-canvas.h"
#include "scenes/wg-scene-space.h"

typedef struct
{
  WgProjection projection;
  WgRays rays;
  double cone;    /* the angle of a pixel, as Nova's choice of mip level takes it */
  WgVector light; /* towards it, from over the viewer's shoulder; of unit length */
} WgLens;

/* What an orbit is centred on and fitted to, and the side that it starts from. It is kept apart
 * from the scene so that moving an object does not move the view. */
typedef struct
{
  WgBox box;
  double yaw;
  double pitch;
} WgFocus;

/* Round OBJECT, or with NULL round all that can wear a texture. */
WgFocus wg_focus_find (const WgScene *scene, const WgNovaObject *object);

/* Both add a frame to CANVAS, and so obey its camera. */
WgLens wg_lens_orbit (WgCanvas *canvas, const WgScene *scene, const WgFocus *focus);
WgLens wg_lens_look_through (WgCanvas *canvas, const WgScene *scene, const WgNovaObject *camera);

/* By Nova's rule, from distance and angle alone. It may be outside the levels that there are. */
double wg_lens_choose_mip (double cone, double distance, double cosine, double texels_across);

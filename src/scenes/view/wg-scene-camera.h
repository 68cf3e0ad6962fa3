/* From where a scene is seen: orbiting a box, or through one of Nova's cameras. These are plain
 * values, and every argument is borrowed. */
#pragma once

#include "render/view/wg-canvas.h"
#include "scenes/wg-scene-space.h"

/* What an orbit is centred on and fitted to, and the angles that it starts from. It is kept apart
 * from the scene, so that moving an object does not move the view. */
typedef struct
{
  WgBox box;
  double yaw;
  double pitch;
} WgOrbitTarget;

/* Returns the target round `object`, or if that is NULL, round all that can have a texture. */
WgOrbitTarget wg_orbit_target_find (const WgScene *scene, const WgNovaObject *object);
/* Returns where the orbit is seen from: at the angles of `turned`, or its first if that is NULL. */
WgEye wg_orbit_target_get_eye (const WgOrbitTarget *target, const WgCamera *turned);

/* Both add a frame to `canvas`, and so obey its zoom. `eye` gets the viewpoint. */
WgProjection wg_scene_camera_orbit (WgCanvas *canvas,
                                    const WgScene *scene,
                                    const WgOrbitTarget *target,
                                    WgEye *eye);
WgProjection wg_scene_camera_look_through (WgCanvas *canvas,
                                           const WgScene *scene,
                                           const WgNovaObject *camera,
                                           WgEye *eye);

#include "scenes/view/wg-scene-camera.h"

/* In radii of the target. */
#define ORBIT_DISTANCE 3.2
#define ORBIT_PITCH (-0.42)
#define ORBIT_YAW 0.5
/* How many times more of a lone mesh another side must show, for the orbit to start there. */
#define WORTH_TURNING 4
/* The sides are in front and behind, each from above and from below. */
#define N_SIDES 4
/* The longer side of an orbit's frame, which gives its zoom a figure. */
#define FRAME_SIDE 1000
/* A Nova camera's picture is 2 high at this distance. */
#define NOVA_FOCAL_LENGTH 3

/* Keeps the camera's angles, and puts it at the orbit's distance. */
static WgEye
stand_off (const WgOrbitTarget *target, WgCamera camera)
{
  wg_camera_look_at (&camera, wg_box_get_centre (&target->box),
                     ORBIT_DISTANCE * wg_box_get_radius (&target->box));
  return wg_camera_get_eye (&camera);
}

/* Adds twice the area that the object's fronts would cover, from far off along each direction. */
static void
measure_fronts (const WgScene *scene,
                const WgNovaObject *object,
                const WgVector forwards[N_SIDES],
                double areas[N_SIDES])
{
  const WgMesh *mesh = wg_scene_get_mesh (scene, object);
  WgTransform transform = wg_scene_place (scene, object);

  for (guint i = 0; mesh != NULL && i < mesh->triangles->len; i++)
    {
      WgVector at[3];

      for (int corner = 0; corner < 3; corner++)
        at[corner] = wg_transform_apply (&transform,
                                         wg_vector (wg_mesh_get_corner_position (mesh, i, corner)));

      WgVector inward =
          wg_vector_cross (wg_vector_subtract (at[2], at[0]), wg_vector_subtract (at[1], at[0]));
      for (int side = 0; side < N_SIDES; side++)
        areas[side] += fmax (0, wg_vector_dot (forwards[side], inward));
    }
}

/* Backs are never drawn, so a sheet that faces away would open as an empty view. */
static void
face_fronts (WgOrbitTarget *target, const WgScene *scene, const WgNovaObject *object)
{
  const double yaws[N_SIDES] = { target->yaw, target->yaw + G_PI, target->yaw, target->yaw + G_PI },
               pitches[N_SIDES] = { target->pitch, target->pitch, -target->pitch, -target->pitch };
  WgVector forwards[N_SIDES];
  double areas[N_SIDES] = { 0 };
  int best = 0;

  for (int side = 0; side < N_SIDES; side++)
    forwards[side] =
        wg_camera_get_eye (&(WgCamera){ WG_AXES_Y_UP, .yaw = yaws[side], pitches[side] }).forward;
  measure_fronts (scene, object, forwards, areas);
  for (int side = 1; side < N_SIDES; side++)
    if (areas[side] > WORTH_TURNING * areas[best])
      best = side;
  target->yaw = yaws[best];
  target->pitch = pitches[best];
}

WgOrbitTarget
wg_orbit_target_find (const WgScene *scene, const WgNovaObject *object)
{
  g_return_val_if_fail (scene != NULL, (WgOrbitTarget){ 0 });

  const WgNovaObject *camera = NULL;
  WgOrbitTarget target = { WG_EMPTY_BOX };

  for (guint i = 0; i < scene->n_drawn; i++)
    {
      const WgNovaObject *other = scene->world->objects->pdata[i];

      if (object == NULL && other->type <= WG_NOVA_MESH)
        wg_scene_enclose (scene, other, &target.box);
      if (other->type == WG_NOVA_CAMERA)
        camera = other;
    }
  if (wg_box_is_empty (&target.box))
    wg_scene_enclose (scene, object ?: scene->world->platform, &target.box);
  if (!(wg_box_get_radius (&target.box) > 1e-20 && wg_box_get_radius (&target.box) < 1e30))
    target.box = (WgBox){ { -1, -1, -1 }, { 1, 1, 1 } };

  /* A camera tells which side is the front. Without one it is +Z, as for a flat picture. */
  target.yaw = camera != NULL ? camera->rotation[1] : G_PI / 2 + ORBIT_YAW;
  target.pitch = ORBIT_PITCH;
  if (scene->is_lone_mesh && scene->n_drawn == 1)
    face_fronts (&target, scene, scene->world->objects->pdata[0]);
  return target;
}

WgEye
wg_orbit_target_get_eye (const WgOrbitTarget *target, const WgCamera *turned)
{
  g_return_val_if_fail (target != NULL, (WgEye){ 0 });

  return stand_off (target, turned != NULL
                                ? *turned
                                : (WgCamera){ WG_AXES_Y_UP, .yaw = target->yaw, target->pitch });
}

/* Nova has no near plane. This one is as far out as it can be, which makes depth finest. */
static double
find_clearance (const WgScene *scene, WgVector eye)
{
  double nearest = INFINITY, farthest = 0;

  for (guint i = 0; i <= scene->n_drawn; i++)
    {
      const WgNovaObject *object =
          i < scene->n_drawn ? scene->world->objects->pdata[i] : scene->world->platform;
      WgBox box = WG_EMPTY_BOX;

      if (!wg_nova_object_is_marker (object))
        wg_scene_enclose (scene, object, &box);
      if (wg_box_is_empty (&box))
        continue;

      WgVector closest = { CLAMP (eye.x, box.mins.x, box.maxs.x),
                           CLAMP (eye.y, box.mins.y, box.maxs.y),
                           CLAMP (eye.z, box.mins.z, box.maxs.z) };
      double distance = wg_vector_length (wg_vector_subtract (closest, eye));
      /* An eye inside a box may be anywhere near its surface. */
      nearest = fmin (nearest, fmax (distance, wg_box_get_radius (&box) / 512));
      farthest = fmax (farthest, distance);
    }
  return isfinite (nearest) && nearest > 0 ? nearest : fmax (farthest / 512, 1e-3);
}

/* What is straight ahead lands on (`x`, `y`). `focal` is across, and then down. */
static WgProjection
project (const WgScene *scene, const WgEye *eye, double x, double y, const double focal[2])
{
  double near = find_clearance (scene, eye->position) / 4;
  WgEye stretched = *eye;

  stretched.right = wg_vector_scale (eye->right, focal[0] / focal[1]);
  return wg_projection_look (&stretched, near, near * 1e12, x, y, focal[1]);
}

WgProjection
wg_scene_camera_orbit (WgCanvas *canvas,
                       const WgScene *scene,
                       const WgOrbitTarget *target,
                       WgEye *eye)
{
  g_return_val_if_fail (canvas != NULL && scene != NULL && target != NULL && eye != NULL,
                        (WgProjection){ 0 });

  WgCamera home = { WG_AXES_Y_UP, .yaw = target->yaw, target->pitch, .orbits = TRUE };
  WgEye home_eye = stand_off (target, home);
  double reach[2];

  /* The frame is fitted from the first angles, so that turning does not change the zoom. */
  wg_eye_measure_reach (&home_eye, &target->box, 0.1 / ORBIT_DISTANCE, reach);
  *eye = stand_off (target, wg_canvas_use_camera (canvas, &home));

  double focal = FRAME_SIDE / 2.0 / fmax (reach[0], reach[1]);
  WgFrame frame = wg_canvas_add_frame (canvas, wg_canvas_get_area (canvas), 2 * reach[0] * focal,
                                       2 * reach[1] * focal);
  double zoom = frame.placement.zoom_x;
  return project (scene, eye, frame.placement.x + frame.width * zoom / 2,
                  frame.placement.y + frame.height * zoom / 2,
                  (double[]){ focal * zoom, focal * zoom });
}

WgProjection
wg_scene_camera_look_through (WgCanvas *canvas,
                              const WgScene *scene,
                              const WgNovaObject *camera,
                              WgEye *eye)
{
  g_return_val_if_fail (canvas != NULL && scene != NULL && camera != NULL && eye != NULL,
                        (WgProjection){ 0 });

  WgRect area = wg_canvas_get_area (canvas);
  WgTransform pose = wg_scene_place (scene, camera);

  *eye = (WgEye){ pose.origin, pose.axes[0], pose.axes[1], pose.axes[2] };
  /* The picture fills the area, with no margin. */
  if (canvas->zoom.scale == 0)
    canvas->zoom.scale = 1;

  WgPlacement placement = wg_canvas_add_frame (canvas, area, area.width, area.height).placement;
  /* Nova measures its view between the centres of the outermost pixels. */
  double scale = placement.zoom_x * NOVA_FOCAL_LENGTH / 2;
  return project (scene, eye, placement.x + area.width * placement.zoom_x / 2,
                  placement.y + area.height * placement.zoom_x / 2,
                  (double[]){ scale * MAX (area.width - 1, 1) * area.height / area.width,
                              scale * MAX (area.height - 1, 1) });
}

#include "scenes/view/wg-scene-lens.h"

/* In radii of the focus. */
#define ORBIT_DISTANCE 3.2
#define ORBIT_PITCH 0.42
#define ORBIT_YAW 0.5
/* How many times more of a lone mesh another side must show, for the orbit to start there. */
#define WORTH_TURNING 4
/* In front and behind, from above and from below. */
#define N_SIDES 4
/* The longer side of an orbit's frame, which gives its zoom a figure. */
#define FRAME_SIDE 1000
/* A Nova camera's picture is 2 high at this distance. */
#define NOVA_FOCAL_LENGTH 3
#define NOVA_LEAST_COSINE 0.25

static WgVector
get_centre (const WgBox *box)
{
  return wg_vector_scale (wg_vector_add (box->mins, box->maxs), 0.5);
}

static double
get_radius (const WgBox *box)
{
  return wg_vector_length (wg_vector_subtract (box->maxs, box->mins)) / 2;
}

/* Its axes are a Nova camera's: forward, up and right. */
static WgPlacing
stand_off (const WgFocus *focus, double yaw, double pitch)
{
  WgVector forward = { cos (yaw) * cos (pitch), -sin (pitch), -sin (yaw) * cos (pitch) },
           right = { sin (yaw), 0, cos (yaw) };

  return (WgPlacing){ { forward, wg_vector_cross (right, forward), right },
                      .origin = wg_vector_add_scaled (get_centre (&focus->box), forward,
                                                      -ORBIT_DISTANCE * get_radius (&focus->box)) };
}

/* Adds twice the area that OBJECT's fronts would cover, from far off along each of FORWARDS. */
static void
measure_fronts (const WgScene *scene,
                const WgNovaObject *object,
                const WgVector forwards[N_SIDES],
                double areas[N_SIDES])
{
  const WgSolid *solid = wg_scene_get_solid (scene, object);
  WgPlacing placing = wg_scene_place (scene, object);

  for (guint i = 0; solid != NULL && i < solid->triangles->len; i++)
    {
      const WgSolidCorner *corners = wg_solid_get_triangle (solid, i)->corners;
      WgVector at[3];

      for (int corner = 0; corner < 3; corner++)
        at[corner] = wg_placing_apply (&placing, wg_vector (corners[corner].position));

      WgVector inward =
          wg_vector_cross (wg_vector_subtract (at[2], at[0]), wg_vector_subtract (at[1], at[0]));
      for (int side = 0; side < N_SIDES; side++)
        areas[side] += fmax (0, wg_vector_dot (forwards[side], inward));
    }
}

/* Backs are never drawn, so a sheet that faces away would open as an empty view. */
static void
face_fronts (WgFocus *focus, const WgScene *scene, const WgNovaObject *object)
{
  const double yaws[N_SIDES] = { focus->yaw, focus->yaw + G_PI, focus->yaw, focus->yaw + G_PI },
               pitches[N_SIDES] = { focus->pitch, focus->pitch, -focus->pitch, -focus->pitch };
  WgVector forwards[N_SIDES];
  double areas[N_SIDES] = { 0 };
  int best = 0;

  for (int side = 0; side < N_SIDES; side++)
    forwards[side] = stand_off (focus, yaws[side], pitches[side]).axes[0];
  measure_fronts (scene, object, forwards, areas);
  for (int side = 1; side < N_SIDES; side++)
    if (areas[side] > WORTH_TURNING * areas[best])
      best = side;
  focus->yaw = yaws[best];
  focus->pitch = pitches[best];
}

WgFocus
wg_focus_find (const WgScene *scene, const WgNovaObject *object)
{
  const WgNovaObject *camera = NULL;
  WgFocus focus = { WG_EMPTY_BOX };

  for (guint i = 0; i < scene->n_drawn; i++)
    {
      const WgNovaObject *other = scene->world->objects->pdata[i];

      if (object == NULL && other->type <= WG_NOVA_MESH)
        wg_scene_enclose (scene, other, &focus.box);
      if (other->type == WG_NOVA_CAMERA)
        camera = other;
    }
  if (!(focus.box.mins.x <= focus.box.maxs.x))
    wg_scene_enclose (scene, object ?: scene->world->platform, &focus.box);
  if (!(get_radius (&focus.box) > 1e-20 && get_radius (&focus.box) < 1e30))
    focus.box = (WgBox){ { -1, -1, -1 }, { 1, 1, 1 } };

  /* A camera tells which side is the front. Without one it is +Z, as for a flat picture. */
  focus.yaw = camera != NULL ? camera->rotation[1] : G_PI / 2 + ORBIT_YAW;
  focus.pitch = ORBIT_PITCH;
  if (scene->is_lone_mesh && scene->n_drawn == 1)
    face_fronts (&focus, scene, scene->world->objects->pdata[0]);
  return focus;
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
      if (!(box.mins.x <= box.maxs.x))
        continue;

      WgVector closest = { CLAMP (eye.x, box.mins.x, box.maxs.x),
                           CLAMP (eye.y, box.mins.y, box.maxs.y),
                           CLAMP (eye.z, box.mins.z, box.maxs.z) };
      double distance = wg_vector_length (wg_vector_subtract (closest, eye));
      /* An eye inside a box may be anywhere near its surface. */
      nearest = fmin (nearest, fmax (distance, get_radius (&box) / 512));
      farthest = fmax (farthest, distance);
    }
  return isfinite (nearest) && nearest > 0 ? nearest : fmax (farthest / 512, 1e-3);
}

static WgProjection
project (WgVector eye, WgVector forward, WgVector up, double near, double x, double y, double focal)
{
  return wg_projection_look (&(WgEye){ { eye.x, eye.y, eye.z },
                                       { forward.x, forward.y, forward.z },
                                       { up.x, up.y, up.z },
                                       near,
                                       near * 1e12 },
                             x, y, focal);
}

/* What is straight ahead lands on (X, Y). FOCAL is across, and then down. */
static WgLens
make_lens (const WgScene *scene, const WgPlacing *pose, double x, double y, const double focal[2])
{
  WgLens lens = { project (pose->origin, pose->axes[0], pose->axes[1],
                           find_clearance (scene, pose->origin) / 4, x, y, focal[1]),
                  .cone = (1 / focal[0] + 1 / focal[1]) / 2,
                  .light = wg_vector_unit (wg_placing_turn (pose, (WgVector){ -1, 0.8, -0.55 })) };
  double (*rows)[4] = lens.projection.rows;

  for (int i = 0; i < 4; i++)
    rows[0][i] = (rows[0][i] - x * rows[3][i]) * focal[0] / focal[1] + x * rows[3][i];
  lens.rays = wg_projection_get_rays (&lens.projection);
  return lens;
}

/* How far the box reaches sideways and upwards, at distance 1. */
static void
measure_reach (const WgBox *box, const WgPlacing *pose, double reach[2])
{
  reach[0] = reach[1] = 0.1 / ORBIT_DISTANCE;
  for (int i = 0; i < 8; i++)
    {
      WgVector corner = wg_vector_subtract ((WgVector){ (i & 1 ? box->maxs : box->mins).x,
                                                        (i & 2 ? box->maxs : box->mins).y,
                                                        (i & 4 ? box->maxs : box->mins).z },
                                            pose->origin);

      for (int axis = 0; axis < 2; axis++)
        reach[axis] = fmax (reach[axis], fabs (wg_vector_dot (corner, pose->axes[2 - axis]) /
                                               wg_vector_dot (corner, pose->axes[0])));
    }
}

WgLens
wg_lens_orbit (WgCanvas *canvas, const WgScene *scene, const WgFocus *focus)
{
  /* The camera's pitch runs from straight down to straight up about a home that is not ours. */
  double turned = canvas->camera.pitch,
         pitch =
             focus->pitch +
             turned * (turned > 0 ? (G_PI / 2 - focus->pitch) / (G_PI / 2 - WG_CAMERA_HOME_PITCH)
                                  : (G_PI / 2 + focus->pitch) / (G_PI / 2 + WG_CAMERA_HOME_PITCH));
  WgPlacing home = stand_off (focus, focus->yaw, focus->pitch),
            pose = stand_off (focus, focus->yaw - canvas->camera.yaw, pitch);
  double reach[2];

  measure_reach (&focus->box, &home, reach);

  double focal = FRAME_SIDE / 2.0 / fmax (reach[0], reach[1]);
  WgFrame frame = wg_canvas_add_turning_frame (canvas, wg_canvas_get_area (canvas),
                                               2 * reach[0] * focal, 2 * reach[1] * focal);
  double zoom = frame.placement.zoom_x;
  return make_lens (scene, &pose, frame.placement.x + frame.width * zoom / 2,
                    frame.placement.y + frame.height * zoom / 2,
                    (double[]){ focal * zoom, focal * zoom });
}

WgLens
wg_lens_look_through (WgCanvas *canvas, const WgScene *scene, const WgNovaObject *camera)
{
  WgRect area = wg_canvas_get_area (canvas);
  WgPlacing pose = wg_scene_place (scene, camera);

  /* The picture fills the area, with no margin. */
  if (canvas->camera.zoom == 0)
    canvas->camera.zoom = 1;

  WgPlacement placement = wg_canvas_add_frame (canvas, area, area.width, area.height).placement;
  /* Nova measures its view between the centres of the outermost pixels. */
  double scale = placement.zoom_x * NOVA_FOCAL_LENGTH / 2;
  return make_lens (scene, &pose, placement.x + area.width * placement.zoom_x / 2,
                    placement.y + area.height * placement.zoom_x / 2,
                    (double[]){ scale * MAX (area.width - 1, 1) * area.height / area.width,
                                scale * MAX (area.height - 1, 1) });
}

double
wg_lens_choose_mip (double cone, double distance, double cosine, double texels_across)
{
  return log2 (distance * cone / fmax (fabs (cosine), NOVA_LEAST_COSINE) * texels_across);
}

#include "core/level/wg-level.h"

#include <glib/gi18n.h>

#define OVERVIEW_ANGLE 0.6
#define OVERVIEW_DISTANCE 1.6 /* in radii of the level */
#define LEAST_FACE_DISTANCE 128

typedef struct
{
  WgModel *model;
  WgCamera start;
  gboolean moves;
  GArray *modes;
} WgLevelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WgLevel, wg_level, G_TYPE_OBJECT)

static WgLevelPrivate *
get_private (WgLevel *level)
{
  return wg_level_get_instance_private (level);
}

void
wg_level_set_model (WgLevel *level, WgModel *model, const WgCamera *start, gboolean moves)
{
  g_return_if_fail (WG_IS_LEVEL (level) && model != NULL);
  g_return_if_fail (get_private (level)->model == NULL);

  WgLevelPrivate *self = get_private (level);
  WgBox bounds = wg_model_get_bounds (model);

  if (wg_box_is_empty (&bounds))
    bounds = (WgBox){ 0 };
  self->model = model;
  self->moves = moves;
  self->start = (WgCamera){ model->axes, .yaw = OVERVIEW_ANGLE, -OVERVIEW_ANGLE };
  wg_camera_look_at (&self->start, wg_box_get_centre (&bounds),
                     OVERVIEW_DISTANCE * fmax (wg_box_get_radius (&bounds), 1));
  if (start != NULL)
    self->start = *start;
}

void
wg_level_add_mode (WgLevel *level, const WgLevelMode *mode)
{
  g_return_if_fail (WG_IS_LEVEL (level) && mode != NULL);

  g_array_append_vals (get_private (level)->modes, mode, 1);
}

WgModel *
wg_level_get_model (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  return get_private (level)->model;
}

const WgCamera *
wg_level_get_start (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  return &get_private (level)->start;
}

gboolean
wg_level_moves (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), FALSE);

  return get_private (level)->moves;
}

const WgLevelMode *
wg_level_get_mode (WgLevel *level, guint index)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  const GArray *modes = get_private (level)->modes;

  return index < modes->len ? &g_array_index (modes, WgLevelMode, index) : NULL;
}

const WgLevelMode *
wg_level_get_mode_named (WgLevel *level, const char *name)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && name != NULL, NULL);

  const WgLevelMode *mode;

  for (guint i = 0; (mode = wg_level_get_mode (level, i)) != NULL; i++)
    if (g_str_equal (mode->name, name))
      break;
  return mode;
}

gboolean
wg_level_build_light (WgLevel *level, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), FALSE);

  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);
  WgModel *model = get_private (level)->model;

  if (class->build_lightmaps == NULL || wg_model_get_lightmaps (model) != NULL)
    return TRUE;

  GPtrArray *lightmaps = class->build_lightmaps (level, cancellable, error);
  if (lightmaps != NULL)
    wg_model_set_lightmaps (model, lightmaps);
  return lightmaps != NULL;
}

WgModel *
wg_level_make_frame (WgLevel *level, guint tick, GCancellable *cancellable)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);

  return class->make_frame != NULL ? class->make_frame (level, tick, cancellable)
                                   : wg_model_ref (get_private (level)->model);
}

typedef struct
{
  WgVector centre;
  WgVector normal;
  double radius;
} Polygon;

static Polygon
measure_polygon (const WgModel *model, const WgPart *part, guint first, guint count)
{
  WgBox box = WG_EMPTY_BOX;
  Polygon polygon = { 0 };

  for (guint triangle = first; triangle < first + count; triangle++)
    {
      WgVector corners[3];

      for (int i = 0; i < 3; i++)
        {
          corners[i] = wg_transform_apply (
              &part->transform, wg_vector (wg_mesh_get_corner_position (part->mesh, triangle, i)));
          polygon.centre = wg_vector_add_scaled (polygon.centre, corners[i], 1 / (3.0 * count));
          wg_box_add (&box, corners[i]);
        }
      polygon.normal = wg_vector_add (polygon.normal, wg_axes_find_normal (model->axes, corners));
    }
  polygon.normal = wg_vector_unit (polygon.normal);
  polygon.radius = wg_box_get_radius (&box);
  return polygon;
}

/* Its radius is negative if the face has none. */
static Polygon
find_largest_polygon (const WgModel *model, int face)
{
  Polygon largest = { .radius = -1 };

  for (guint i = 0; i < model->parts->len; i++)
    {
      const WgPart *part = &g_array_index (model->parts, WgPart, i);

      for (guint first = 0; part->mesh != NULL && first < part->mesh->triangles->len; first++)
        {
          WgTriangleInfo info = wg_mesh_get_info (part->mesh, first);

          if (info.face != face || info.continues)
            continue;

          Polygon polygon =
              measure_polygon (model, part, first, wg_mesh_measure_polygon (part->mesh, first));
          if (polygon.radius >= largest.radius)
            largest = polygon;
        }
    }
  return largest;
}

gboolean
wg_level_look_at_face (WgLevel *level, int face, WgCamera *camera)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && camera != NULL, FALSE);

  const WgModel *model = get_private (level)->model;
  Polygon polygon = find_largest_polygon (model, face);
  double distance = fmax (2 * polygon.radius, LEAST_FACE_DISTANCE);
  WgRay outwards = { wg_vector_add (polygon.centre, polygon.normal), polygon.normal };
  WgHit hit;

  if (polygon.radius < 0)
    return FALSE;
  if (wg_model_pick (model, &outwards, &hit))
    distance = fmin (distance, 0.9 * (hit.distance + 1));
  wg_camera_look_along (camera, wg_vector_scale (polygon.normal, -1));
  wg_camera_look_at (camera, polygon.centre, distance);
  return TRUE;
}

static void
wg_level_finalize (GObject *object)
{
  WgLevelPrivate *self = get_private (WG_LEVEL (object));

  g_clear_pointer (&self->model, wg_model_unref);
  g_array_unref (self->modes);
  G_OBJECT_CLASS (wg_level_parent_class)->finalize (object);
}

static void
wg_level_class_init (WgLevelClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_level_finalize;
}

static void
wg_level_init (WgLevel *level)
{
  const WgLevelMode modes[] = {
    { "lit", _ ("Lit"), NULL, { WG_DRAW_LIT } },
    { "unlit", _ ("Unlit"), NULL, { WG_DRAW_UNLIT } },
    { "light", _ ("Lightmaps Only"), NULL, { WG_DRAW_LIGHT } },
    { "wireframe", _ ("Wireframe"), NULL, { WG_DRAW_WIREFRAME } },
    { "uv", _ ("UV Overlay"), NULL, { WG_DRAW_UV } },
  };

  get_private (level)->modes = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof modes[0]),
                                                    modes, G_N_ELEMENTS (modes));
}

#include "core/level/wg-level-item.h"

#include <glib/gi18n.h>

#define OUTLINE_WIDTH 2
#define LEAST_DISTANCE 128
#define LEAST_DISTANCE_TO_A_BOX 192
#define N_BEARINGS 8

WgLevelCard *
wg_level_describe_item (WgLevel *level, WgLevelItem item)
{
  const WgLevelList *list = wg_level_get_list (level, item.list);

  g_return_val_if_fail (list != NULL && item.row >= 0, NULL);

  WgLevelCard *card = wg_level_card_new ();

  card->title = g_strdup_printf ("%s %d", _ (list->noun), item.row);
  list->describe (level, item.row, card);
  return card;
}

static gboolean
is_face (int face, gconstpointer wanted)
{
  return face == *(const int *) wanted;
}

WgOverlay *
wg_level_highlight_item (WgLevel *level, const WgModel *frame, WgLevelItem item)
{
  const WgLevelList *list = wg_level_get_list (level, item.list);

  g_return_val_if_fail (list != NULL && frame != NULL && item.row >= 0, NULL);

  WgOverlay *overlay = wg_overlay_new_empty (TRUE);

  if (list->highlight != NULL)
    list->highlight (level, frame, item.row, overlay);
  else
    wg_overlay_add_faces (overlay, frame, is_face, &item.row, WG_HIGHLIGHT_COLOUR);
  wg_overlay_outline_tints (overlay, OUTLINE_WIDTH);
  /* A face is selected to be looked at, so it keeps its colours. */
  overlay->only_outlines = item.list == WG_LEVEL_FACES && overlay->strokes.mesh->triangles->len > 0;
  return overlay;
}

WgLevelItem
wg_level_identify (WgLevel *level, const WgHit *hit)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && hit != NULL, WG_NO_ITEM);

  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);

  return class->identify != NULL ? class->identify (level, hit)
                                 : (WgLevelItem){ WG_LEVEL_FACES, hit->face };
}

typedef struct
{
  WgVector centre;
  WgVector normal;
  double radius;
} Polygon;

static Polygon
measure_polygon (WgAxes axes, const WgPart *part, guint first, guint count)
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
      polygon.normal = wg_vector_add (polygon.normal, wg_axes_find_normal (axes, corners));
    }
  polygon.normal = wg_vector_unit (polygon.normal);
  polygon.radius = wg_box_get_radius (&box);
  return polygon;
}

/* A large map's tints have too many triangles to measure them all. */
static Polygon
find_large_polygon (WgAxes axes, const GArray *tints)
{
  Polygon largest = { .radius = -1 };
  guint allowance = 50000;

  for (guint i = 0; i < tints->len; i++)
    {
      const WgTint *tint = &g_array_index (tints, WgTint, i);

      for (guint first = tint->first, count; first < tint->first + tint->count && allowance > 0;
           first += count, allowance--)
        {
          count = wg_mesh_measure_polygon (tint->part->mesh, first);

          Polygon polygon = measure_polygon (axes, tint->part, first, count);
          if (polygon.radius >= largest.radius)
            largest = polygon;
        }
    }
  return largest;
}

/* Returns how far a camera can back away from `point`, up to `wanted`. */
static double
measure_room (const WgModel *model, WgVector point, WgVector outwards, double wanted)
{
  WgHit hit;

  return wg_model_pick (model, &(WgRay){ wg_vector_add (point, outwards), outwards }, &hit)
             ? fmin (wanted, 0.9 * (hit.distance + 1))
             : wanted;
}

/* The camera keeps its bearing, unless another has clearly more room. */
static void
look_at_box (const WgModel *model, const WgBox *box, WgCamera *camera)
{
  static const double pitches[] = { -0.35, 0.1 };
  WgVector centre = wg_box_get_centre (box);
  double wanted = fmax (2.2 * wg_box_get_radius (box), LEAST_DISTANCE_TO_A_BOX), most = -1;
  WgCamera trial = *camera;
  double yaw = camera->yaw;

  for (int i = 0; i < N_BEARINGS * (int) G_N_ELEMENTS (pitches); i++)
    {
      trial.yaw = yaw + 2 * G_PI * (i % N_BEARINGS) / N_BEARINGS;
      trial.pitch = pitches[i / N_BEARINGS];

      double room = measure_room (model, centre,
                                  wg_vector_scale (wg_camera_get_eye (&trial).forward, -1), wanted);
      if (room > 1.2 * most)
        {
          *camera = trial;
          most = room;
        }
    }
  wg_camera_look_at (camera, centre, most);
}

gboolean
wg_level_look_at_item (WgLevel *level,
                       WgLevelItem item,
                       const WgOverlay *highlight,
                       WgCamera *camera)
{
  const WgLevelList *list = wg_level_get_list (level, item.list);

  g_return_val_if_fail (list != NULL && highlight != NULL && camera != NULL, FALSE);

  const WgModel *model = wg_level_get_model (level);

  if (wg_box_is_empty (&highlight->bounds))
    return FALSE;
  if (highlight->tints->len == 0 || (item.list != WG_LEVEL_FACES && !list->is_scattered))
    {
      look_at_box (model, &highlight->bounds, camera);
      return TRUE;
    }

  Polygon polygon = find_large_polygon (model->axes, highlight->tints);
  wg_camera_look_along (camera, wg_vector_scale (polygon.normal, -1));
  wg_camera_look_at (camera, polygon.centre,
                     measure_room (model, polygon.centre, polygon.normal,
                                   fmax (2 * polygon.radius, LEAST_DISTANCE)));
  return TRUE;
}

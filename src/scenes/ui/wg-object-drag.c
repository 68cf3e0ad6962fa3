#include "scenes/ui/wg-object-drag.h"

#include "scenes/view/wg-scene-grid.h"

#include <math.h>

#define DRAG_THRESHOLD 4
/* From a flatter angle than this sine, a pixel would be a long way over the ground. */
#define LEAST_SINE 0.08
/* Near the horizon the object stops, at so many times the distance at which it was taken. */
#define FARTHEST 20
/* A position is rounded to this part of a square of the grid. */
#define PARTS_A_SQUARE 100

typedef struct
{
  WgViewport *viewport;
  WgSceneManager *manager;
  const WgSceneViewSettings *view;
  WgProjection projection;
  GtkGesture *gesture;

  /* These hold during a drag. */
  WgSceneEditor *editor; /* NULL at other times */
  WgNovaObject *object;  /* as it was at the start */
  WgSpot taken;
  gboolean lifts;
  gboolean has_left; /* The pointer has gone further than a click would. */
  gboolean has_edited;
} Drag;

/* An OBJ by itself is always selected and has nowhere to go, so a drag on it turns the view. */
static WgNovaObject *
find_movable (const Drag *drag, WgSpot spot)
{
  WgNovaObject *object = wg_scene_manager_get_object (drag->manager);
  const WgScene *scene = drag->view->scene;
  const WgNovaObject *hit = scene != NULL ? wg_scene_view_get_object (drag->view, spot) : NULL;

  return object != NULL && hit != NULL && hit->id == object->id && hit->type != WG_NOVA_PLATFORM &&
                 !(scene->is_lone_mesh && scene->world->objects->len == 1) &&
                 !wg_scene_editor_is_following (wg_scene_manager_get_editor (drag->manager))
             ? object
             : NULL;
}

static void
finish (Drag *drag)
{
  if (drag->editor != NULL)
    wg_scene_editor_hold_gesture (drag->editor, FALSE);
  g_clear_object (&drag->editor);
  g_clear_pointer (&drag->object, wg_nova_object_unref);
}

static void
on_begin (Drag *drag, double x, double y)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (drag->gesture));
  WgSpot spot = wg_viewport_pick (drag->viewport, x, y);
  WgNovaObject *object = modifiers & GDK_SHIFT_MASK ? NULL : find_movable (drag, spot);

  finish (drag);
  gtk_gesture_set_state (drag->gesture,
                         object != NULL ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (object == NULL)
    return;
  drag->editor = g_object_ref (wg_scene_manager_get_editor (drag->manager));
  drag->object = wg_nova_object_ref (object);
  drag->taken = spot;
  drag->lifts = (modifiers & GDK_CONTROL_MASK) != 0;
  drag->has_left = drag->has_edited = FALSE;
  wg_scene_editor_hold_gesture (drag->editor, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (drag->viewport));
}

/* The point that was taken follows `ray` in a plane: a level one, or an upright one that faces the
 * eye. Returns FALSE if the ray misses it. */
static gboolean
find_way (const Drag *drag, WgRay ray, WgVector *way)
{
  WgVector sight = wg_vector_subtract (drag->taken.hit.point, ray.origin);
  gboolean is_level = !drag->lifts && fabs (wg_vector_unit (sight).y) >= LEAST_SINE;
  WgVector normal = is_level ? (WgVector){ 0, 1, 0 } : (WgVector){ sight.x, 0, sight.z };
  double distance = wg_vector_dot (sight, normal) / wg_vector_dot (ray.direction, normal);

  *way = wg_vector_subtract (wg_vector_scale (ray.direction, distance), sight);
  *way = drag->lifts ? (WgVector){ 0, way->y, 0 } : (WgVector){ way->x, 0, way->z };
  return distance > 0 && wg_vector_length (*way) < FARTHEST * wg_vector_length (sight);
}

static void
on_update (Drag *drag, double dx, double dy)
{
  const WgNovaObject *now = wg_scene_manager_get_object (drag->manager);
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (drag->viewport));
  double x, y;
  WgVector way;

  drag->has_left |= hypot (dx, dy) >= DRAG_THRESHOLD;
  if (drag->editor == NULL || drag->editor != wg_scene_manager_get_editor (drag->manager) ||
      now == NULL || now->id != drag->object->id || !drag->has_left ||
      !gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (drag->gesture), &x, &y) ||
      !find_way (
          drag,
          wg_projection_cast (&drag->projection, (x + dx) * scale + 0.5, (y + dy) * scale + 0.5),
          &way))
    return;

  const double ways[] = { way.x, way.y, way.z },
               unit = wg_scene_grid_get_step (&drag->view->target.box) / PARTS_A_SQUARE;
  WgJsonValue *position = wg_json_ref (wg_json_get (drag->object->json, "Position"));
  for (int i = 0; i < 3; i++)
    if (ways[i] != 0)
      wg_json_change (
          &position, (char[]){ 'X' + i, '\0' },
          wg_json_new_real (round ((drag->object->position[i] + ways[i]) / unit) * unit));
  drag->has_edited |= !wg_json_equal (position, wg_json_get (now->json, "Position"));
  wg_scene_manager_set (drag->manager, "Position", position, NULL);
}

static void
on_end (Drag *drag)
{
  gboolean is_click = drag->editor != NULL && !drag->has_left;

  finish (drag);
  if (is_click)
    g_signal_emit_by_name (drag->viewport, "picked", &drag->taken, GDK_BUTTON_PRIMARY);
}

static gboolean
on_key (Drag *drag, guint key)
{
  if (key != GDK_KEY_Escape || drag->editor == NULL)
    return FALSE;
  if (drag->has_edited)
    wg_scene_editor_travel (drag->editor, -1);
  finish (drag);
  return TRUE;
}

static void
on_motion (Drag *drag, double x, double y, GtkEventController *motion)
{
  if (!(gtk_event_controller_get_current_event_state (motion) &
        (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)))
    gtk_widget_set_cursor_from_name (
        GTK_WIDGET (drag->viewport),
        find_movable (drag, wg_viewport_pick (drag->viewport, x, y)) != NULL ? "move"
                                                                             : "crosshair");
}

static void
drag_free (gpointer drag)
{
  finish (drag);
  g_free (drag);
}

void
wg_object_drag_attach (WgViewport *viewport, WgSceneManager *manager, WgSceneViewSettings *view)
{
  g_return_if_fail (WG_IS_VIEWPORT (viewport) && WG_IS_SCENE_MANAGER (manager) && view != NULL);

  Drag *drag = g_memdup2 (&(Drag){ viewport, manager, view, .gesture = gtk_gesture_drag_new () },
                          sizeof *drag);
  GtkEventController *controllers[] = { GTK_EVENT_CONTROLLER (drag->gesture),
                                        gtk_event_controller_key_new (),
                                        gtk_event_controller_motion_new () };

  view->drawn = &drag->projection;
  g_object_set_data_full (G_OBJECT (viewport), "object-drag", drag, drag_free);
  g_object_connect (drag->gesture, "swapped-signal::drag-begin", on_begin, drag,
                    "swapped-signal::drag-update", on_update, drag, "swapped-signal::drag-end",
                    on_end, drag, NULL);
  g_signal_connect_swapped (controllers[1], "key-pressed", G_CALLBACK (on_key), drag);
  g_signal_connect_swapped (controllers[2], "motion", G_CALLBACK (on_motion), drag);
  /* They hear before the camera does, which gets only the drags that they leave. */
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    {
      gtk_event_controller_set_propagation_phase (controllers[i], GTK_PHASE_CAPTURE);
      gtk_widget_add_controller (GTK_WIDGET (viewport), controllers[i]);
    }
}

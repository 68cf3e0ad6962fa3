#include "unreal/levels/ui/wg-pilot.h"

#define RADIANS_A_PIXEL 0.005
#define STEEPEST 1.55
#define UNITS_A_SECOND 450
#define UNITS_A_CLICK 48
#define HURRY 4
#define DRAG_THRESHOLD 4
#define REST_MICROSECONDS 200000
#define MOVING_PIXELS 200000.0

enum
{
  FORWARD,
  BACK,
  RIGHT,
  LEFT,
  UP,
  DOWN,
  TURN_RIGHT,
  TURN_LEFT
};

static const struct
{
  guint key;
  int motion;
} keys[] = {
  { GDK_KEY_w, FORWARD },      { GDK_KEY_s, BACK },     { GDK_KEY_d, RIGHT },
  { GDK_KEY_a, LEFT },         { GDK_KEY_e, UP },       { GDK_KEY_q, DOWN },
  { GDK_KEY_Up, FORWARD },     { GDK_KEY_Down, BACK },  { GDK_KEY_Right, TURN_RIGHT },
  { GDK_KEY_Left, TURN_LEFT }, { GDK_KEY_Page_Up, UP }, { GDK_KEY_Page_Down, DOWN },

};

static gboolean on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data);

static gboolean
is_software (const char *renderer)
{
  return g_str_equal (renderer, "CPU") || strstr (renderer, "llvmpipe") != NULL ||
         strstr (renderer, "softpipe") != NULL || strstr (renderer, "SwiftShader") != NULL;
}

static void
moved (WgPilot *pilot)
{
  GtkWidget *widget = GTK_WIDGET (pilot->viewport);
  double sides =
      sqrt (gtk_widget_get_width (widget) * gtk_widget_get_height (widget) / MOVING_PIXELS) *
      gtk_widget_get_scale_factor (widget);

  pilot->scene->reduction =
      is_software (wg_viewport_get_renderer (pilot->viewport)) ? MAX (2, (int) ceil (sides)) : 1;
  pilot->last_move = g_get_monotonic_time ();
  if (pilot->callback == 0)
    {
      pilot->last_frame = pilot->last_move;
      pilot->callback = gtk_widget_add_tick_callback (widget, on_frame, pilot, NULL);
    }
  wg_viewport_refresh (pilot->viewport);
}

static void
travel (WgPilot *pilot, double forward, double right, double up)
{
  WgPose *pose = &pilot->scene->pose;

  pose->position =
      wg_vector_add_scaled (pose->position, wg_vector_facing (pose->yaw, pose->pitch), forward);
  pose->position =
      wg_vector_add_scaled (pose->position, wg_vector_facing (pose->yaw + G_PI_2, 0), right);
  pose->position.z += up;
  moved (pilot);
}

static void
turn (WgPilot *pilot, double yaw, double pitch)
{
  WgPose *pose = &pilot->scene->pose;
  double reach = pilot->orbits ? pilot->reach : 0;

  travel (pilot, reach, 0, 0);
  pose->yaw += yaw;
  pose->pitch = CLAMP (pose->pitch + pitch, -STEEPEST, STEEPEST);
  travel (pilot, -reach, 0, 0);
}

static int
get_push (const WgPilot *pilot, int motion)
{
  return (int) (pilot->held >> motion & 1) - (int) (pilot->held >> (motion + 1) & 1);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  WgPilot *pilot = data;
  gint64 now = g_get_monotonic_time ();
  double seconds = MIN (0.2, (double) (now - pilot->last_frame) / G_USEC_PER_SEC),
         way = seconds * UNITS_A_SECOND * (pilot->hurries ? HURRY : 1);

  pilot->last_frame = now;
  if (pilot->held != 0)
    {
      turn (pilot, 2 * seconds * get_push (pilot, TURN_RIGHT), 0);
      travel (pilot, way * get_push (pilot, FORWARD), way * get_push (pilot, RIGHT),
              way * get_push (pilot, UP));
    }
  if (now - pilot->last_move < REST_MICROSECONDS)
    return G_SOURCE_CONTINUE;
  pilot->callback = 0;
  pilot->scene->reduction = 1;
  wg_viewport_refresh (pilot->viewport);
  return G_SOURCE_REMOVE;
}

static guint
find_motion (guint key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].key == gdk_keyval_to_lower (key))
      return 1U << keys[i].motion;
  return 0;
}

static gboolean
on_pressed (WgPilot *pilot, guint key, guint code, GdkModifierType modifiers)
{
  pilot->hurries = (modifiers & GDK_SHIFT_MASK) || key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R;
  if (find_motion (key) == 0 || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return FALSE;
  pilot->held |= find_motion (key);
  moved (pilot);
  return TRUE;
}

static void
on_released (WgPilot *pilot, guint key)
{
  pilot->held &= ~find_motion (key);
  pilot->hurries &= key != GDK_KEY_Shift_L && key != GDK_KEY_Shift_R;
}

static void
let_go (WgPilot *pilot)
{
  pilot->held = 0;
  pilot->dragging = FALSE;
  pilot->dragged[0] = pilot->dragged[1] = 0;
}

static void
on_drag_begin (WgPilot *pilot)
{
  guint held = pilot->held;

  let_go (pilot);
  pilot->held = held;
}

static void
on_drag (WgPilot *pilot, double x, double y, GtkGestureSingle *gesture)
{
  double dx = x - pilot->dragged[0], dy = y - pilot->dragged[1],
         pace = pilot->orbits ? pilot->reach / 400 : 1;

  if (!pilot->dragging && hypot (x, y) < DRAG_THRESHOLD)
    return;
  pilot->dragging = TRUE;
  pilot->dragged[0] = x;
  pilot->dragged[1] = y;
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE ||
      (pilot->held == 0 &&
       (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) &
        GDK_SHIFT_MASK)))
    travel (pilot, 0, -dx * pace, dy * pace);
  else
    turn (pilot, dx * RADIANS_A_PIXEL, -dy * RADIANS_A_PIXEL);
}

void
wg_pilot_approach (WgPilot *pilot, double clicks)
{
  double way = pilot->orbits ? pilot->reach - CLAMP (pilot->reach * pow (1.2, -clicks), 4, 1e6)
                             : clicks * UNITS_A_CLICK;

  if (pilot->orbits)
    pilot->reach -= way;
  travel (pilot, way, 0, 0);
}

static gboolean
on_scroll (WgPilot *pilot, double dx, double dy, GtkEventControllerScroll *controller)
{
  wg_pilot_approach (
      pilot,
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? -dy : -dy / 20);
  return TRUE;
}

void
wg_pilot_find_pivot (WgPilot *pilot)
{
  const WgLevelScene *scene = pilot->scene;
  WgVector hit;

  if (scene->mesh == NULL)
    return;
  if (wg_level_mesh_cast (scene->mesh, scene->pose.position,
                          wg_vector_facing (scene->pose.yaw, scene->pose.pitch), &hit) < 0)
    hit = scene->mesh->centre;
  pilot->reach = wg_vector_length (wg_vector_subtract (hit, scene->pose.position));
}

static gpointer
add_controller (WgPilot *pilot, gpointer controller)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (pilot->viewport), controller);
  return controller;
}

void
wg_pilot_attach (WgPilot *pilot, WgViewport *viewport, WgLevelScene *scene)
{
  *pilot = (WgPilot){ .viewport = viewport, .scene = scene };

  gpointer drag = add_controller (pilot, gtk_gesture_drag_new ());
  gtk_gesture_single_set_button (drag, 0);
  g_object_connect (drag, "swapped-signal::drag-begin", on_drag_begin, pilot,
                    "swapped-signal::drag-update", on_drag, pilot, NULL);
  g_object_connect (add_controller (pilot, gtk_event_controller_key_new ()),
                    "swapped-signal::key-pressed", on_pressed, pilot,
                    "swapped-signal::key-released", on_released, pilot, NULL);
  g_signal_connect_swapped (add_controller (pilot, gtk_event_controller_scroll_new (
                                                       GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)),
                            "scroll", G_CALLBACK (on_scroll), pilot);
  g_signal_connect_swapped (add_controller (pilot, gtk_event_controller_focus_new ()), "leave",
                            G_CALLBACK (let_go), pilot);
}

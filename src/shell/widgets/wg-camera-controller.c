#include "shell/widgets/wg-camera-controller.h"

#define DRAG_THRESHOLD 4
#define KEY_DRAG 40
#define RADIANS_A_PIXEL 0.005
#define RADIANS_A_SECOND 2
#define UNITS_A_SECOND 450
#define HURRY 4
/* A drag of so many pixels slides an orbiting camera as far as its pivot is. */
#define PIXELS_A_DISTANCE 400
#define LONGEST_FRAME_SECONDS 0.2
#define REST_MICROSECONDS 200000
/* Without a GPU, about so many pixels are drawn while the camera moves. */
#define MOVING_PIXELS 200000.0

/* Each is followed by its opposite. */
typedef enum
{
  FORWARD,
  BACK,
  RIGHT,
  LEFT,
  UP,
  DOWN,
  TURN_RIGHT,
  TURN_LEFT
} Motion;

static const struct
{
  guint key;
  Motion motion;
} keys[] = {
  { GDK_KEY_w, FORWARD },      { GDK_KEY_s, BACK },     { GDK_KEY_d, RIGHT },
  { GDK_KEY_a, LEFT },         { GDK_KEY_e, UP },       { GDK_KEY_q, DOWN },
  { GDK_KEY_Up, FORWARD },     { GDK_KEY_Down, BACK },  { GDK_KEY_Right, TURN_RIGHT },
  { GDK_KEY_Left, TURN_LEFT }, { GDK_KEY_Page_Up, UP }, { GDK_KEY_Page_Down, DOWN },
};

struct _WgCameraController
{
  GtkWidget *widget;
  const WgCameraHost *host;
  WgZoom zoom;
  WgCamera camera;
  gboolean has_camera;
  int reduction;

  graphene_point_t pointer;
  graphene_point_t dragged;
  gboolean is_dragging;
  double pinch_zoom;

  guint held; /* a bit for each motion whose key is down */
  gboolean hurries;
  guint tick;
  gint64 last_frame;
  gint64 last_move;
};

static const WgFrame *
find_frame (WgCameraController *self, double x, double y)
{
  int scale = gtk_widget_get_scale_factor (self->widget);

  return wg_canvas_find_frame (self->host->get_canvas (self->widget), (int) (x * scale),
                               (int) (y * scale));
}

static gboolean
is_flying (WgCameraController *self)
{
  return self->host->get_canvas (self->widget)->uses_camera && find_frame (self, -1, -1) == NULL;
}

/* The view has the last word on the camera, so each move starts from the canvas's. */
static WgCamera *
take_camera (WgCameraController *self)
{
  self->camera = self->host->get_canvas (self->widget)->camera;
  self->has_camera = TRUE;
  return &self->camera;
}

static int
get_push (const WgCameraController *self, Motion motion)
{
  return (int) (self->held >> motion & 1) - (int) (self->held >> (motion + 1) & 1);
}

/* It runs while keys are held, and until the camera has rested long enough to be drawn in full. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  WgCameraController *self = data;
  gint64 now = g_get_monotonic_time ();
  double seconds = MIN (LONGEST_FRAME_SECONDS, (double) (now - self->last_frame) / G_USEC_PER_SEC),
         way = seconds * UNITS_A_SECOND * (self->hurries ? HURRY : 1);

  self->last_frame = now;
  if (self->held != 0 && is_flying (self))
    {
      wg_camera_turn (take_camera (self), RADIANS_A_SECOND * seconds * get_push (self, TURN_RIGHT),
                      0);
      wg_camera_move (&self->camera, way * get_push (self, FORWARD), way * get_push (self, RIGHT),
                      way * get_push (self, UP));
      self->last_move = now;
      self->host->moved (widget);
    }
  if (now - self->last_move < REST_MICROSECONDS)
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  self->reduction = 1;
  self->host->moved (widget);
  return G_SOURCE_REMOVE;
}

static void
flew (WgCameraController *self)
{
  GtkWidget *widget = self->widget;
  double sides =
      sqrt (gtk_widget_get_width (widget) * gtk_widget_get_height (widget) / MOVING_PIXELS) *
      gtk_widget_get_scale_factor (widget);

  self->reduction = self->host->is_slow (widget) ? MAX (2, (int) ceil (sides)) : 1;
  self->last_move = g_get_monotonic_time ();
  if (self->tick == 0)
    {
      self->last_frame = self->last_move;
      self->tick = gtk_widget_add_tick_callback (widget, on_tick, self, NULL);
    }
  self->host->moved (widget);
}

/* The way is in logical pixels. */
static void
drag_by (WgCameraController *self, double dx, double dy, gboolean turns)
{
  int scale = gtk_widget_get_scale_factor (self->widget);
  gboolean flies = is_flying (self);

  if (!flies && !(turns && self->host->get_canvas (self->widget)->uses_camera))
    {
      wg_camera_controller_pan (self, dx * scale, dy * scale);
      return;
    }

  WgCamera *camera = take_camera (self);
  double pace = camera->orbits ? camera->distance / PIXELS_A_DISTANCE : 1;
  if (turns)
    wg_camera_turn (camera, dx * RADIANS_A_PIXEL, -dy * RADIANS_A_PIXEL);
  else
    wg_camera_move (camera, 0, -dx * pace, dy * pace);
  if (flies)
    flew (self);
  else
    self->host->moved (self->widget);
}

static void
on_drag_begin (WgCameraController *self)
{
  self->is_dragging = FALSE;
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
  gtk_widget_grab_focus (self->widget);
}

static void
on_drag_update (WgCameraController *self, double x, double y, GtkEventController *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  /* While a key is held, Shift is for hurrying. */
  gboolean is_shifted =
      self->held == 0 && (gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK);

  if (!self->is_dragging && hypot (x, y) < DRAG_THRESHOLD)
    return;
  self->is_dragging = TRUE;
  gtk_widget_set_cursor_from_name (self->widget, "grabbing");
  drag_by (self, x - self->dragged.x, y - self->dragged.y,
           !is_shifted &&
               (is_flying (self) ? button != GDK_BUTTON_MIDDLE : button == GDK_BUTTON_PRIMARY));
  graphene_point_init (&self->dragged, x, y);
}

static void
on_drag_end (WgCameraController *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_widget_set_cursor_from_name (self->widget, "crosshair");
  if (!self->is_dragging && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    self->host->clicked (self->widget, x, y,
                         gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)));
}

static void
on_motion (WgCameraController *self, double x, double y)
{
  graphene_point_init (&self->pointer, x, y);
}

static gboolean
on_scroll (WgCameraController *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double zoom = wg_camera_controller_get_zoom (self);
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  if (is_flying (self))
    wg_camera_controller_approach (self, is_wheel ? -dy : -dy / 20);
  else if (dy != 0)
    wg_camera_controller_zoom_at (self,
                                  is_wheel && fabs (dy) >= 1
                                      ? wg_zoom_step (zoom, dy < 0)
                                      : zoom * exp2 (-dy / (is_wheel ? 2 : 60)),
                                  self->pointer.x, self->pointer.y);
  return TRUE;
}

static void
on_pinch_begin (WgCameraController *self)
{
  self->pinch_zoom = wg_camera_controller_get_zoom (self);
}

static void
on_pinch (WgCameraController *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    wg_camera_controller_zoom_at (self, self->pinch_zoom * scale, x, y);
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
is_shift (guint key)
{
  return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R;
}

static gboolean
on_pressed (WgCameraController *self, guint key, guint code, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  self->hurries = (modifiers & GDK_SHIFT_MASK) || is_shift (key);
  if (modifiers & GDK_ALT_MASK)
    return FALSE;
  if ((modifiers & GDK_CONTROL_MASK) && (dx != 0 || dy != 0))
    drag_by (self, -dx * KEY_DRAG, -dy * KEY_DRAG, !(modifiers & GDK_SHIFT_MASK));
  else if (!(modifiers & GDK_CONTROL_MASK) && find_motion (key) != 0 && is_flying (self))
    {
      self->held |= find_motion (key);
      flew (self);
    }
  else
    return FALSE;
  return TRUE;
}

static void
on_released (WgCameraController *self, guint key)
{
  self->held &= ~find_motion (key);
  self->hurries &= !is_shift (key);
}

static void
on_focus_left (WgCameraController *self)
{
  self->held = 0;
}

static gpointer
attach (WgCameraController *self, gpointer controller)
{
  gtk_widget_add_controller (self->widget, controller);
  return controller;
}

WgCameraController *
wg_camera_controller_attach (GtkWidget *widget, const WgCameraHost *host)
{
  g_return_val_if_fail (GTK_IS_WIDGET (widget) && host != NULL, NULL);

  WgCameraController *self = g_memdup2 (&(WgCameraController){ widget, host }, sizeof *self);
  gpointer drag = attach (self, gtk_gesture_drag_new ());

  g_object_set_data_full (G_OBJECT (widget), "camera-controller", self, g_free);
  gtk_gesture_single_set_button (drag, 0);
  g_object_connect (drag, "swapped-signal::drag-begin", on_drag_begin, self,
                    "swapped-signal::drag-update", on_drag_update, self, "swapped-signal::drag-end",
                    on_drag_end, self, NULL);
  g_object_connect (attach (self, gtk_event_controller_motion_new ()), "swapped-signal::motion",
                    on_motion, self, "swapped-signal::enter", on_motion, self, NULL);
  g_object_connect (attach (self, gtk_gesture_zoom_new ()), "swapped-signal::begin", on_pinch_begin,
                    self, "swapped-signal::scale-changed", on_pinch, self, NULL);
  g_signal_connect_swapped (
      attach (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)),
      "scroll", G_CALLBACK (on_scroll), self);
  g_object_connect (attach (self, gtk_event_controller_key_new ()), "swapped-signal::key-pressed",
                    on_pressed, self, "swapped-signal::key-released", on_released, self, NULL);
  g_signal_connect_swapped (attach (self, gtk_event_controller_focus_new ()), "leave",
                            G_CALLBACK (on_focus_left), self);
  return self;
}

WgCanvas *
wg_camera_controller_make_canvas (WgCameraController *self,
                                  int width,
                                  int height,
                                  const WgTheme *theme)
{
  g_return_val_if_fail (self != NULL, NULL);

  WgCanvas *canvas = wg_canvas_new (width, height, theme, &self->zoom);

  canvas->reduction = self->reduction;
  if (self->has_camera)
    wg_canvas_set_camera (canvas, &self->camera);
  return canvas;
}

void
wg_camera_controller_reset (WgCameraController *self)
{
  g_return_if_fail (self != NULL);

  self->zoom = (WgZoom){ 0 };
  self->has_camera = FALSE;
  self->host->moved (self->widget);
}

const WgCamera *
wg_camera_controller_get_camera (WgCameraController *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->has_camera ? &self->camera : NULL;
}

void
wg_camera_controller_set_camera (WgCameraController *self, const WgCamera *camera)
{
  g_return_if_fail (self != NULL && camera != NULL);

  self->camera = *camera;
  self->has_camera = TRUE;
  self->host->moved (self->widget);
}

void
wg_camera_controller_approach (WgCameraController *self, double clicks)
{
  g_return_if_fail (self != NULL);

  if (!is_flying (self))
    return;
  wg_camera_approach (take_camera (self), clicks);
  flew (self);
}

double
wg_camera_controller_get_zoom (WgCameraController *self)
{
  g_return_val_if_fail (self != NULL, 0);

  const WgFrame *frame = find_frame (self, -1, -1);

  return frame != NULL ? frame->placement.zoom_x : 0;
}

gboolean
wg_camera_controller_is_fitted (WgCameraController *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->zoom.scale == 0;
}

void
wg_camera_controller_zoom_at (WgCameraController *self, double zoom, double x, double y)
{
  g_return_if_fail (self != NULL);

  const WgFrame *frame = find_frame (self, x, y);
  int scale = gtk_widget_get_scale_factor (self->widget);

  if (frame == NULL)
    return;
  if (wg_rect_contains (frame->area, (int) (x * scale), (int) (y * scale)))
    wg_zoom_set_at (&self->zoom, frame, zoom, x * scale, y * scale);
  else
    wg_zoom_set_at (&self->zoom, frame, zoom, frame->area.x + frame->area.width / 2.0,
                    frame->area.y + frame->area.height / 2.0);
  self->host->moved (self->widget);
}

void
wg_camera_controller_pan (WgCameraController *self, double dx, double dy)
{
  g_return_if_fail (self != NULL);

  const WgFrame *frame = find_frame (self, -1, -1);

  if (frame == NULL)
    return;
  wg_zoom_pan (&self->zoom, frame, dx, dy);
  self->host->moved (self->widget);
}

#include "shell/widgets/wg-viewport-private.h"

#include <math.h>

#define DRAG_THRESHOLD 4
#define KEY_DRAG 40

static void
on_motion (WgViewport *self, double x, double y)
{
  /* GTK repeats the last motion after a layout, which must not undo a nudge. */
  if (self->pointer.x == (float) x && self->pointer.y == (float) y)
    return;
  self->has_pointer = TRUE;
  graphene_point_init (&self->pointer, x, y);
  g_signal_emit_by_name (self, "probe-changed");
}

static void
on_leave (WgViewport *self)
{
  self->has_pointer = FALSE;
  g_signal_emit_by_name (self, "probe-changed");
}

static gboolean
on_scroll (WgViewport *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double zoom = wg_viewport_get_zoom (self);
  gboolean is_click = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  if (dy != 0)
    wg_viewport_zoom_at (self,
                         is_click && fabs (dy) >= 1 ? wg_zoom_step (zoom, dy < 0)
                                                    : zoom * exp2 (-dy / (is_click ? 2 : 60)),
                         self->pointer.x, self->pointer.y);
  return TRUE;
}

static void
on_pinch_begin (WgViewport *self)
{
  self->pinch_zoom = wg_viewport_get_zoom (self);
}

static void
on_pinch (WgViewport *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    wg_viewport_zoom_at (self, self->pinch_zoom * scale, x, y);
}

static void
on_drag_begin (WgViewport *self)
{
  self->panning = FALSE;
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* In logical pixels. Content in 3D turns if it may; anything else pans. */
static void
drag_by (WgViewport *self, double dx, double dy, gboolean may_turn)
{
  const WgFrame *frame = wg_viewport_find_frame (self, -1, -1);
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));

  if (frame != NULL && frame->turns && may_turn)
    {
      wg_camera_turn (&self->camera, frame, dx * scale, dy * scale);
      wg_viewport_refresh (self);
    }
  else
    wg_viewport_pan (self, dx * scale, dy * scale);
}

static void
on_drag_update (WgViewport *self, double x, double y, GtkEventController *gesture)
{
  if (!self->panning && hypot (x, y) < DRAG_THRESHOLD)
    return;
  self->panning = TRUE;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  drag_by (self, x - self->dragged.x, y - self->dragged.y,
           gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) ==
                   GDK_BUTTON_PRIMARY &&
               !(gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK));
  graphene_point_init (&self->dragged, x, y);
}

static void
on_drag_end (WgViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  if (!self->panning && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    {
      WgSpot spot = wg_viewport_pick (self, x, y);

      g_signal_emit_by_name (self, "picked", &spot,
                             gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)));
    }
}

static gboolean
on_key (WgViewport *self, guint key, guint code, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  gboolean picks = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if ((dx == 0 && dy == 0 && !picks) || (modifiers & GDK_ALT_MASK) || self->subject == NULL)
    return FALSE;
  self->has_pointer = FALSE;
  if (picks)
    {
      WgSpot spot = self->pinned.panel != WG_NO_PANEL
                        ? self->pinned
                        : wg_viewport_pick (self, gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                                            gtk_widget_get_height (GTK_WIDGET (self)) / 2.0);

      g_signal_emit_by_name (self, "picked", &spot, GDK_BUTTON_PRIMARY);
    }
  else if (modifiers & GDK_CONTROL_MASK)
    drag_by (self, -dx * KEY_DRAG, -dy * KEY_DRAG, !(modifiers & GDK_SHIFT_MASK));
  else
    g_signal_emit_by_name (self, "nudged", dx, dy);
  return TRUE;
}

static gpointer
add_controller (WgViewport *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
wg_viewport_add_controllers (WgViewport *self)
{
  gpointer drag = add_controller (self, gtk_gesture_drag_new ());

  gtk_gesture_single_set_button (drag, 0);
  g_object_connect (drag, "swapped-signal::drag-begin", on_drag_begin, self,
                    "swapped-signal::drag-update", on_drag_update, self, "swapped-signal::drag-end",
                    on_drag_end, self, NULL);
  g_object_connect (add_controller (self, gtk_event_controller_motion_new ()),
                    "swapped-signal::motion", on_motion, self, "swapped-signal::enter", on_motion,
                    self, "swapped-signal::leave", on_leave, self, NULL);
  g_object_connect (add_controller (self, gtk_gesture_zoom_new ()), "swapped-signal::begin",
                    on_pinch_begin, self, "swapped-signal::scale-changed", on_pinch, self, NULL);
  g_signal_connect_swapped (
      add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)),
      "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (add_controller (self, gtk_event_controller_key_new ()), "key-pressed",
                            G_CALLBACK (on_key), self);
}

#include "shell/widgets/wg-transport.h"

#include "base/wg-limits.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgTransport
{
  GtkBox parent_instance;
  GtkWidget *row;
  GtkRange *slider;
  GtkWidget *marks;
  GtkEditable *step;
  GtkEventControllerFocus *focus;
  WgClock *clock;
};

G_DEFINE_FINAL_TYPE (WgTransport, wg_transport, GTK_TYPE_BOX)

enum
{
  PROP_CLOCK = 1,
  PROP_SUFFIX,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static char *
choose_icon (WgTransport *self, gboolean playing)
{
  return g_strdup (playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
}

static char *
format_speed (WgTransport *self, double speed)
{
  return g_strdup_printf ("%g×", speed);
}

static gboolean
has_text (WgTransport *self, const char *text)
{
  return text != NULL && *text != '\0';
}

/* This is no binding, because it must not overwrite what the user is typing. */
static void
show_step (WgTransport *self)
{
  guint step;

  g_object_get (self->clock, "step", &step, NULL);

  g_autofree char *text = g_strdup_printf ("%u", step);
  if (!gtk_event_controller_focus_contains_focus (self->focus) &&
      !g_str_equal (gtk_editable_get_text (self->step), text))
    gtk_editable_set_text (self->step, text);
}

static gboolean
on_scrubbed (WgTransport *self, GtkScrollType scroll, double value)
{
  double last = gtk_adjustment_get_upper (gtk_range_get_adjustment (self->slider));

  gtk_widget_activate_action (GTK_WIDGET (self), "win.seek", "i",
                              (int) CLAMP (value + 0.5, 0, last));
  return FALSE;
}

static void
on_step_entered (WgTransport *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->step)));
  guint64 step;

  if (!g_ascii_string_to_unsigned (text, 10, 0, WG_MAX_SIM_STEP, &step, NULL))
    {
      wg_workspace_say (wg_clock_get_workspace (self->clock),
                        _ ("A step is a number from 0 to %d."), WG_MAX_SIM_STEP);
      return;
    }
  gtk_widget_activate_action (GTK_WIDGET (self), "win.seek", "i", (int) step);
  gtk_widget_grab_focus (GTK_WIDGET (self->slider));
}

/* Flagged marks are taller as well as red, so that they do not depend on their colour. */
static void
draw_marks (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  WgTransport *self = data;
  GtkAdjustment *range = gtk_range_get_adjustment (self->slider);
  double first = gtk_adjustment_get_lower (range), last = gtk_adjustment_get_upper (range);
  g_autoptr (GArray) marks = NULL;
  graphene_point_t origin;
  GdkRectangle trough;

  if (self->clock != NULL)
    g_object_get (self->clock, "marks", &marks, NULL);
  gtk_range_get_range_rect (self->slider, &trough);
  if (marks == NULL || last <= first ||
      !gtk_widget_compute_point (GTK_WIDGET (self->slider), self->marks,
                                 &GRAPHENE_POINT_INIT (trough.x, trough.y + trough.height),
                                 &origin))
    return;

  for (gboolean flagged = FALSE; flagged <= TRUE; flagged++)
    {
      GdkRGBA colour = wg_compat_get_colour (flagged ? self->marks : GTK_WIDGET (self));
      int previous = G_MININT;

      for (guint i = 0; i < marks->len; i++)
        {
          const WgClockMark *mark = &g_array_index (marks, WgClockMark, i);
          int x = (int) (origin.x + (mark->step - first) / (last - first) * trough.width);

          if (mark->flagged == flagged && mark->step >= first && mark->step <= last &&
              x != previous)
            cairo_rectangle (cairo, (previous = x) - 1, origin.y + 4, 2, flagged ? 10 : 4);
        }
      colour.alpha *= flagged ? 1 : 0.4f;
      gdk_cairo_set_source_rgba (cairo, &colour);
      cairo_fill (cairo);
    }
}

void
wg_transport_set_clock (WgTransport *self, WgClock *clock)
{
  g_return_if_fail (WG_IS_TRANSPORT (self));
  g_return_if_fail (WG_IS_CLOCK (clock) && self->clock == NULL);

  self->clock = g_object_ref (clock);
  /* GTK 4.8 cannot safely undo a template's binding on the very object that it looks up. */
  g_object_bind_property (clock, "needed", self, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (clock, "notify::step", G_CALLBACK (show_step), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (clock, "notify::marks", G_CALLBACK (gtk_widget_queue_draw), self->marks,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_range_get_adjustment (self->slider), "changed",
                           G_CALLBACK (gtk_widget_queue_draw), self->marks, G_CONNECT_SWAPPED);
  show_step (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CLOCK]);
}

gboolean
wg_transport_focus_step (WgTransport *self)
{
  g_return_val_if_fail (WG_IS_TRANSPORT (self), FALSE);

  return gtk_widget_get_mapped (GTK_WIDGET (self)) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->step));
}

static void
wg_transport_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, WG_TRANSPORT (object)->clock);
}

static void
wg_transport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_box_append (GTK_BOX (WG_TRANSPORT (object)->row), g_value_get_object (value));
}

static void
wg_transport_dispose (GObject *object)
{
  WgTransport *self = WG_TRANSPORT (object);

  if (self->clock != NULL)
    g_signal_handlers_disconnect_by_func (self->clock, show_step, self);
  g_clear_object (&self->clock);
  G_OBJECT_CLASS (wg_transport_parent_class)->dispose (object);
}

static void
wg_transport_class_init (WgTransportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_transport_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_transport_get_property;
  G_OBJECT_CLASS (class)->set_property = wg_transport_set_property;
  properties[PROP_CLOCK] = g_param_spec_object ("clock", NULL, NULL, WG_TYPE_CLOCK,
                                                G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_SUFFIX] = g_param_spec_object ("suffix", NULL, NULL, GTK_TYPE_WIDGET,
                                                 G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("transport"));
  gtk_widget_class_bind_template_child (widget_class, WgTransport, row);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, slider);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, marks);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, step);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, focus);
  gtk_widget_class_bind_template_callback (widget_class, choose_icon);
  gtk_widget_class_bind_template_callback (widget_class, format_speed);
  gtk_widget_class_bind_template_callback (widget_class, has_text);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_step_entered);
}

static void
wg_transport_init (WgTransport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->marks), draw_marks, self, NULL);
}

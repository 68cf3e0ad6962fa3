#include "shell/widgets/wg-transport.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define SHORTEST_RANGE 600
#define POLL_MILLISECONDS 100

struct _WgTransport
{
  GtkBox parent_instance;
  GtkButton *play;
  GtkRange *slider;
  GtkEntry *step;
  GtkMenuButton *speed;
  GtkWidget *reset;
  GtkLabel *rules;
  WgWorkspace *workspace;
  WgDebugger *debugger; /* may be NULL */
  guint range;
  guint poll;
  gboolean typing;
};

G_DEFINE_FINAL_TYPE (WgTransport, wg_transport, GTK_TYPE_BOX)

static gboolean
poll_progress (gpointer data)
{
  WgTransport *self = data;
  WgPlayback *playback = wg_debugger_get_playback (self->debugger);

  gtk_entry_set_progress_fraction (self->step, wg_playback_get_progress (playback));
  if (wg_playback_is_busy (playback) && !wg_debugger_is_playing (self->debugger))
    return G_SOURCE_CONTINUE;
  self->poll = 0;
  return G_SOURCE_REMOVE;
}

static void
show_step (WgTransport *self, guint step, guint first_step)
{
  g_autofree char *text = g_strdup_printf ("%u", step);

  /* The slider grows with the furthest step seen, so that it stays fine enough to scrub with. */
  while (step > self->range)
    self->range = MIN (2 * self->range, WG_MAX_SIM_STEP);
  gtk_range_set_range (self->slider, first_step, MAX (self->range, first_step + 1));
  gtk_range_set_value (self->slider, step);
  if (!self->typing && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->step)), text))
    gtk_editable_set_text (GTK_EDITABLE (self->step), text);
}

static void
show_pace (WgTransport *self, gboolean playing, double factor)
{
  const char *icon = playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
  g_autofree char *speed = g_strdup_printf ("%g×", factor);

  if (!g_str_equal (gtk_button_get_icon_name (self->play), icon))
    gtk_button_set_icon_name (self->play, icon);
  if (!g_str_equal (gtk_menu_button_get_label (self->speed), speed))
    gtk_menu_button_set_label (self->speed, speed);
}

void
wg_transport_show (WgTransport *self, guint step, gboolean playing, double speed)
{
  show_pace (self, playing, speed);
  show_step (self, step, 0);
}

void
wg_transport_detach (WgTransport *self, WgWorkspace *workspace)
{
  self->workspace = workspace;
  gtk_widget_set_visible (self->reset, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->rules), FALSE);
}

static void
update (WgTransport *self)
{
  WgPlayback *playback = wg_debugger_get_playback (self->debugger);
  const WgPlaybackState *state = wg_playback_get_state (playback);
  gboolean playing = wg_debugger_is_playing (self->debugger);

  show_pace (self, playing, wg_debugger_get_speed (self->debugger));
  wg_widgets_set_class (self->reset, "raised", state->n_edits > 0 || state->first_step > 0);
  wg_widgets_set_class (self->reset, "flat", state->n_edits == 0 && state->first_step == 0);
  if (wg_playback_is_busy (playback) && !playing && self->poll == 0)
    self->poll = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);
  if (state->frame == NULL || (wg_playback_is_busy (playback) && !playing))
    return;

  g_autofree char *schedule = wg_schedule_describe (&state->schedule);
  g_autofree char *start =
      state->first_step > 0
          ? g_strdup_printf (_ ("The timeline starts from a saved state, at step %u."),
                             state->first_step)
          : NULL;
  g_autofree char *rules = g_strjoin (" ", schedule, wg_playback_get_rules (playback), start, NULL);
  wg_widgets_set_text (self->rules, rules);
  show_step (self, state->frame->step, state->first_step);
}

static void
on_opened (WgTransport *self)
{
  const WgSim *sim = wg_debugger_get_scene (self->debugger)->frame->sim;

  self->range = sim->kind == WG_SIM_ANIMATION ? 4 * sim->spec->film->len : SHORTEST_RANGE;
}

static gboolean
on_scrubbed (WgTransport *self, GtkScrollType scroll, double value)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.seek", "i",
                              (int) CLAMP (value + 0.5, 0, self->range));
  return FALSE;
}

static void
on_step_entered (WgTransport *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->step))));
  guint64 step;

  if (!g_ascii_string_to_unsigned (text, 10, 0, WG_MAX_SIM_STEP, &step, NULL))
    {
      wg_workspace_say (self->workspace, _ ("A step is a number from 0 to %d."), WG_MAX_SIM_STEP);
      return;
    }
  gtk_widget_activate_action (GTK_WIDGET (self), "win.seek", "i", (int) step);
  gtk_widget_grab_focus (GTK_WIDGET (self->slider));
}

static void
on_focus (WgTransport *self, GParamSpec *spec, GtkEventControllerFocus *focus)
{
  self->typing = gtk_event_controller_focus_contains_focus (focus);
}

void
wg_transport_attach (WgTransport *self, WgDebugger *debugger)
{
  self->debugger = debugger;
  self->workspace = wg_debugger_get_workspace (debugger);
  g_signal_connect_object (debugger, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

gboolean
wg_transport_focus_step (WgTransport *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self)) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->step));
}

static void
wg_transport_dispose (GObject *object)
{
  g_clear_handle_id (&WG_TRANSPORT (object)->poll, g_source_remove);
  G_OBJECT_CLASS (wg_transport_parent_class)->dispose (object);
}

static void
wg_transport_class_init (WgTransportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_transport_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("transport"));
  gtk_widget_class_bind_template_child (widget_class, WgTransport, play);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, slider);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, step);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, speed);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, reset);
  gtk_widget_class_bind_template_child (widget_class, WgTransport, rules);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_step_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_focus);
}

static void
wg_transport_init (WgTransport *self)
{
  self->range = SHORTEST_RANGE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_range_set_increments (self->slider, 1, 10);
}

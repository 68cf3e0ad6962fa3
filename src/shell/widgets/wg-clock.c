#include "shell/widgets/wg-clock.h"

#include "base/wg-limits.h"

/* After the window has been hidden, the clock does not rush to catch up. */
#define LONGEST_TICK_SECONDS 0.25
#define LEAST_SPEED 0.01
#define MOST_SPEED 16.0

struct _WgClock
{
  GObject parent_instance;
  WgWorkspace *workspace;
  GtkWidget *widget;
  GSimpleActionGroup *actions;
  gboolean playing, entered, needed;
  double speed;
  guint step, first_step, length;
  double progress;
  char *note;
  GArray *marks;
  guint tick;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE (WgClock, wg_clock, G_TYPE_OBJECT)

enum
{
  PROP_PLAYING = 1,
  PROP_NEEDED,
  PROP_SPEED,
  PROP_STEP,
  PROP_FIRST_STEP,
  PROP_LAST_STEP,
  PROP_PROGRESS,
  PROP_NOTE,
  PROP_MARKS,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];
static guint advanced_signal, stepped_signal, sought_signal;

static void
notify (WgClock *self, int property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  WgClock *self = data;
  gint64 before = self->last_frame;

  self->last_frame = gdk_frame_clock_get_frame_time (clock);
  if (before != 0)
    g_signal_emit (self, advanced_signal, 0,
                   self->speed * MIN (LONGEST_TICK_SECONDS,
                                      (double) (self->last_frame - before) / G_USEC_PER_SEC));
  return G_SOURCE_CONTINUE;
}

static void
start_or_stop (WgClock *self)
{
  gboolean runs = self->playing && self->entered && self->needed;

  if (runs == (self->tick != 0))
    return;
  if (!runs)
    gtk_widget_remove_tick_callback (self->widget, self->tick);
  self->tick = runs ? gtk_widget_add_tick_callback (self->widget, on_frame, self, NULL) : 0;
  self->last_frame = 0;
}

static void
on_play (GSimpleAction *action, GVariant *state, gpointer self)
{
  wg_clock_set_playing (self, g_variant_get_boolean (state));
}

static void
on_seek (GSimpleAction *action, GVariant *step, gpointer self)
{
  wg_clock_set_playing (self, FALSE);
  g_signal_emit (self, sought_signal, 0,
                 (guint) CLAMP (g_variant_get_int32 (step), 0, WG_MAX_SIM_STEP));
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_clock_set_playing (self, FALSE);
  g_signal_emit (self, stepped_signal, 0, wg_action_is_named (action, "step-back") ? -1 : 1);
}

/* The state is in per cent. */
static void
on_speed (GSimpleAction *action, GVariant *state, gpointer self)
{
  WG_CLOCK (self)->speed = CLAMP (g_variant_get_int32 (state) / 100.0, LEAST_SPEED, MOST_SPEED);
  g_simple_action_set_state (action, state);
  notify (self, PROP_SPEED);
}

WgClock *
wg_clock_new (WgWorkspace *workspace, GtkWidget *widget)
{
  static const GActionEntry actions[] = {
    { "play", NULL, NULL, "false", on_play },
    { "seek", on_seek, "i" },
    { "step-back", on_step },
    { "step-forward", on_step },
    { "speed", NULL, "i", "100", on_speed },
  };

  g_return_val_if_fail (WG_IS_WORKSPACE (workspace) && GTK_IS_WIDGET (widget), NULL);

  WgClock *self = g_object_new (WG_TYPE_CLOCK, NULL);

  self->workspace = workspace;
  self->widget = widget;
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  return self;
}

WgWorkspace *
wg_clock_get_workspace (WgClock *self)
{
  g_return_val_if_fail (WG_IS_CLOCK (self), NULL);

  return self->workspace;
}

GActionMap *
wg_clock_get_actions (WgClock *self)
{
  g_return_val_if_fail (WG_IS_CLOCK (self), NULL);

  return G_ACTION_MAP (self->actions);
}

static void
set_entered (WgClock *self, gboolean entered)
{
  wg_workspace_lend_actions (self->workspace, self->actions, entered);
  self->entered = entered;
  start_or_stop (self);
}

void
wg_clock_enter (WgClock *self)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  set_entered (self, TRUE);
}

void
wg_clock_leave (WgClock *self)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  set_entered (self, FALSE);
}

gboolean
wg_clock_may_autoplay (WgClock *self)
{
  g_return_val_if_fail (WG_IS_CLOCK (self), FALSE);

  gboolean animations;

  g_object_get (gtk_widget_get_settings (self->widget), "gtk-enable-animations", &animations, NULL);
  return animations;
}

gboolean
wg_clock_is_playing (WgClock *self)
{
  g_return_val_if_fail (WG_IS_CLOCK (self), FALSE);

  return self->playing;
}

void
wg_clock_set_playing (WgClock *self, gboolean playing)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  if (self->playing == (playing != FALSE))
    return;
  self->playing = !self->playing;
  start_or_stop (self);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "play")),
      g_variant_new_boolean (self->playing));
  notify (self, PROP_PLAYING);
}

double
wg_clock_get_speed (WgClock *self)
{
  g_return_val_if_fail (WG_IS_CLOCK (self), 0);

  return self->speed;
}

void
wg_clock_set_needed (WgClock *self, gboolean needed)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  self->needed = needed != FALSE;
  start_or_stop (self);
  notify (self, PROP_NEEDED);
}

/* The slider hears of its ends before its value, which it would otherwise clamp. */
void
wg_clock_set_step (WgClock *self, guint step, guint first_step)
{
  g_return_if_fail (WG_IS_CLOCK (self));
  g_return_if_fail (step <= WG_MAX_SIM_STEP);

  /* Doubling keeps the slider fine enough to scrub with. */
  while (step > self->length)
    self->length = MIN (2 * self->length, WG_MAX_SIM_STEP);
  self->step = step;
  self->first_step = first_step;
  notify (self, PROP_LAST_STEP);
  notify (self, PROP_FIRST_STEP);
  notify (self, PROP_STEP);
}

void
wg_clock_set_length (WgClock *self, guint length)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  self->length = CLAMP (length, 1, WG_MAX_SIM_STEP);
  notify (self, PROP_LAST_STEP);
}

void
wg_clock_set_progress (WgClock *self, double progress)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  self->progress = CLAMP (progress, 0, 1);
  notify (self, PROP_PROGRESS);
}

void
wg_clock_set_note (WgClock *self, const char *note)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  if (g_strcmp0 (note, self->note) == 0)
    return;
  g_free (self->note);
  self->note = g_strdup (note);
  notify (self, PROP_NOTE);
}

void
wg_clock_set_marks (WgClock *self, GArray *marks)
{
  g_return_if_fail (WG_IS_CLOCK (self));

  g_autoptr (GArray) old = self->marks;

  self->marks = marks != NULL ? g_array_ref (marks) : NULL;
  notify (self, PROP_MARKS);
}

static void
wg_clock_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const WgClock *self = WG_CLOCK (object);

  if (id == PROP_PLAYING || id == PROP_NEEDED)
    g_value_set_boolean (value, id == PROP_PLAYING ? self->playing : self->needed);
  else if (id == PROP_SPEED || id == PROP_PROGRESS)
    g_value_set_double (value, id == PROP_SPEED ? self->speed : self->progress);
  else if (id == PROP_STEP || id == PROP_FIRST_STEP)
    g_value_set_uint (value, id == PROP_STEP ? self->step : self->first_step);
  else if (id == PROP_LAST_STEP)
    g_value_set_uint (value, MAX (self->length, self->first_step + 1));
  else if (id == PROP_MARKS)
    g_value_set_boxed (value, self->marks);
  else
    g_value_set_string (value, self->note);
}

static void
wg_clock_dispose (GObject *object)
{
  g_clear_object (&WG_CLOCK (object)->actions);
  g_clear_pointer (&WG_CLOCK (object)->note, g_free);
  g_clear_pointer (&WG_CLOCK (object)->marks, g_array_unref);
  G_OBJECT_CLASS (wg_clock_parent_class)->dispose (object);
}

static guint
new_signal (const char *name, GType parameter)
{
  return g_signal_new (name, WG_TYPE_CLOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                       parameter);
}

static void
wg_clock_class_init (WgClockClass *class)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (class)->dispose = wg_clock_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_clock_get_property;
  properties[PROP_PLAYING] = g_param_spec_boolean ("playing", NULL, NULL, FALSE, flags);
  properties[PROP_NEEDED] = g_param_spec_boolean ("needed", NULL, NULL, FALSE, flags);
  properties[PROP_SPEED] =
      g_param_spec_double ("speed", NULL, NULL, LEAST_SPEED, MOST_SPEED, 1, flags);
  properties[PROP_STEP] = g_param_spec_uint ("step", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_FIRST_STEP] =
      g_param_spec_uint ("first-step", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_LAST_STEP] = g_param_spec_uint ("last-step", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_PROGRESS] = g_param_spec_double ("progress", NULL, NULL, 0, 1, 0, flags);
  properties[PROP_NOTE] = g_param_spec_string ("note", NULL, NULL, NULL, flags);
  properties[PROP_MARKS] = g_param_spec_boxed ("marks", NULL, NULL, G_TYPE_ARRAY, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  advanced_signal = new_signal ("advanced", G_TYPE_DOUBLE);
  stepped_signal = new_signal ("stepped", G_TYPE_INT);
  sought_signal = new_signal ("sought", G_TYPE_UINT);
}

static void
wg_clock_init (WgClock *self)
{
  self->actions = g_simple_action_group_new ();
  self->speed = 1;
  self->length = WG_CLOCK_USUAL_LENGTH;
}

#include "shell/widgets/wg-clock.h"

#include "base/wg-job.h"

#define LONGEST_TICK_SECONDS 0.25
#define MOST_SPEED 16.0

struct _WgClock
{
  GObject parent_instance;
  WgWorkspace *workspace;
  WgTransport *transport;
  GSimpleActionGroup *actions;
  WgMaterials *materials;
  WgMoment *moment;
  GCancellable *working;
  double ticks; /* wanted */
  double speed;
  gboolean playing, entered, needed;
  guint callback;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE (WgClock, wg_clock, G_TYPE_OBJECT)

typedef struct
{
  WgMaterials *materials;
  guint tick;
  WgMoment *moment;
} Step;

static guint changed_signal;
static void catch_up (WgClock *self);

static void
step_run (gpointer data, WgJob *job)
{
  Step *step = data;

  step->moment = wg_materials_make_moment (step->materials, step->tick, job->cancellable);
}

static void
step_done (gpointer owner, gpointer data, const GError *error)
{
  WgClock *self = owner;

  wg_moment_unref (self->moment);
  self->moment = wg_moment_ref (((Step *) data)->moment);
  g_signal_emit (self, changed_signal, 0);
  if (self->callback == 0)
    catch_up (self);
}

static void
step_clear (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->moment, wg_moment_unref);
  wg_materials_unref (step->materials);
}

static void
catch_up (WgClock *self)
{
  static const WgJobType type = { step_run, step_done, step_clear };
  Step step = { self->materials, (guint) self->ticks };

  wg_transport_show (self->transport, step.tick, self->playing, self->speed);
  if (self->materials == NULL || self->working != NULL || self->moment->tick == step.tick)
    return;
  wg_materials_ref (step.materials);
  wg_job_start (&type, self, &self->working, g_memdup2 (&step, sizeof step));
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  WgClock *self = data;
  gint64 now = gdk_frame_clock_get_frame_time (clock);

  if (self->last_frame != 0 && self->working == NULL)
    self->ticks = MIN (WG_MAX_SIM_STEP,
                       self->ticks + self->speed * WG_TICKS_PER_SECOND *
                                         MIN (LONGEST_TICK_SECONDS,
                                              (double) (now - self->last_frame) / G_USEC_PER_SEC));
  if (self->working == NULL)
    self->last_frame = now;
  catch_up (self);
  return G_SOURCE_CONTINUE;
}

static void
update (WgClock *self)
{
  GtkWidget *widget = GTK_WIDGET (self->transport);
  gboolean running = self->playing && self->entered && self->needed;

  if (!running && self->callback != 0)
    gtk_widget_remove_tick_callback (widget, self->callback);
  if (!running)
    self->callback = self->last_frame = 0;
  else if (self->callback == 0)
    self->callback = gtk_widget_add_tick_callback (widget, on_frame, self, NULL);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "play")),
      g_variant_new_boolean (self->playing));
  gtk_widget_set_visible (widget, self->needed);
  catch_up (self);
}

static void
on_play (GSimpleAction *action, GVariant *state, gpointer self)
{
  WG_CLOCK (self)->playing = g_variant_get_boolean (state);
  update (self);
}

static void
on_move (GSimpleAction *action, GVariant *tick, gpointer data)
{
  WgClock *self = data;
  double wanted =
      tick != NULL
          ? g_variant_get_int32 (tick)
          : self->ticks +
                (g_str_equal (g_action_get_name (G_ACTION (action)), "step-back") ? -1 : 1);

  self->ticks = CLAMP (wanted, 0, WG_MAX_SIM_STEP);
  self->playing = FALSE;
  wg_job_cancel (&self->working);
  update (self);
}

static void
on_speed (GSimpleAction *action, GVariant *state, gpointer self)
{
  WG_CLOCK (self)->speed = CLAMP (g_variant_get_int32 (state) / 100.0, 0.01, MOST_SPEED);
  g_simple_action_set_state (action, state);
  update (self);
}

WgClock *
wg_clock_new (WgWorkspace *workspace, WgTransport *transport)
{
  static const GActionEntry actions[] = { { "play", NULL, NULL, "false", on_play },
                                          { "seek", on_move, "i" },
                                          { "step-back", on_move },
                                          { "step-forward", on_move },
                                          { "speed", NULL, "i", "100", on_speed } };
  WgClock *self = g_object_new (WG_TYPE_CLOCK, NULL);

  self->workspace = workspace;
  self->transport = transport;
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (transport)), "gtk-enable-animations",
                &self->playing, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  wg_transport_detach (transport, workspace);
  return self;
}

GActionMap *
wg_clock_get_actions (WgClock *self)
{
  return G_ACTION_MAP (self->actions);
}

static void
set_entered (WgClock *self, gboolean entered)
{
  wg_workspace_lend_actions (self->workspace, self->actions, entered);
  self->entered = entered;
  if (!entered)
    self->ticks = self->moment != NULL ? self->moment->tick : 0;
  if (!entered)
    wg_job_cancel (&self->working);
  update (self);
}

void
wg_clock_enter (WgClock *self)
{
  set_entered (self, TRUE);
}

void
wg_clock_leave (WgClock *self)
{
  set_entered (self, FALSE);
}

void
wg_clock_set_materials (WgClock *self, WgMaterials *materials, WgMoment *moment)
{
  if (materials == self->materials)
    return;
  wg_job_cancel (&self->working);
  g_clear_pointer (&self->moment, wg_moment_unref);
  g_clear_pointer (&self->materials, wg_materials_unref);
  self->materials = materials != NULL ? wg_materials_ref (materials) : NULL;
  self->moment = materials != NULL ? wg_moment_ref (moment) : NULL;
  self->ticks = 0;
}

void
wg_clock_set_needed (WgClock *self, gboolean needed)
{
  self->needed = needed;
  update (self);
}

const WgMoment *
wg_clock_get_moment (WgClock *self)
{
  return self->moment;
}

static void
wg_clock_dispose (GObject *object)
{
  wg_clock_set_materials (WG_CLOCK (object), NULL, NULL);
  g_clear_object (&WG_CLOCK (object)->actions);
  G_OBJECT_CLASS (wg_clock_parent_class)->dispose (object);
}

static void
wg_clock_class_init (WgClockClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_clock_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_CLOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
wg_clock_init (WgClock *self)
{
  self->actions = g_simple_action_group_new ();
  self->speed = 1;
}

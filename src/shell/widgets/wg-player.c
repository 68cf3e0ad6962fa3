#include "shell/widgets/wg-player.h"

#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "model/wg-model.h"

/* A source that cannot keep up plays slower, and does not fall ever further behind. */
#define LONGEST_STRIDE_SECONDS 0.25

typedef struct
{
  const WgFrameSourceType *type;
  gpointer source;
  guint tick;
  gpointer frame;
} Frame;

struct _WgPlayer
{
  GObject parent_instance;
  WgClock *clock;
  Frame current;
  double wanted; /* ticks */
  double owed;   /* seconds that have passed while the worker was busy */
  GCancellable *working;
};

G_DEFINE_FINAL_TYPE (WgPlayer, wg_player, G_TYPE_OBJECT)

static guint changed_signal;
static void catch_up (WgPlayer *self);

static void
frame_run (gpointer data, WgJob *job)
{
  Frame *frame = data;

  frame->frame = frame->type->make_frame (frame->source, frame->tick, job->cancellable);
}

static void
frame_done (gpointer owner, gpointer data, const GError *error)
{
  WgPlayer *self = owner;
  Frame before = self->current;

  /* The job frees the old frame, once those who borrowed it have heard of the new one. */
  self->current = *(Frame *) data;
  *(Frame *) data = before;
  g_signal_emit (self, changed_signal, 0);
  if (!wg_clock_is_playing (self->clock))
    catch_up (self);
}

static void
frame_clear (gpointer data)
{
  Frame *frame = data;

  if (frame->frame != NULL)
    frame->type->free_frame (frame->frame);
  if (frame->source != NULL)
    frame->type->unref_source (frame->source);
  *frame = (Frame){ NULL };
}

static void
catch_up (WgPlayer *self)
{
  static const WgJobType type = { frame_run, frame_done, frame_clear };
  Frame next = { self->current.type, self->current.source, (guint) self->wanted };

  wg_clock_set_step (self->clock, next.tick, 0);
  if (next.source == NULL || self->working != NULL || next.tick == self->current.tick)
    return;
  next.type->ref_source (next.source);
  wg_job_start (&type, self, &self->working, g_memdup2 (&next, sizeof next));
}

static void
on_advanced (WgPlayer *self, double seconds)
{
  self->owed =
      MIN (self->owed + seconds, LONGEST_STRIDE_SECONDS * wg_clock_get_speed (self->clock));
  if (self->working != NULL)
    return;
  self->wanted = MIN (self->wanted + self->owed * WG_TICKS_PER_SECOND, WG_MAX_SIM_STEP);
  self->owed = 0;
  catch_up (self);
}

static void
go_to (WgPlayer *self, double tick)
{
  wg_job_cancel (&self->working);
  self->wanted = CLAMP (tick, 0, WG_MAX_SIM_STEP);
  self->owed = 0;
  catch_up (self);
}

static void
on_stepped (WgPlayer *self, int steps)
{
  go_to (self, self->wanted + steps);
}

static void
on_sought (WgPlayer *self, guint step)
{
  go_to (self, step);
}

WgPlayer *
wg_player_new (WgWorkspace *workspace, WgTransport *transport)
{
  g_return_val_if_fail (WG_IS_WORKSPACE (workspace) && WG_IS_TRANSPORT (transport), NULL);

  WgPlayer *self = g_object_new (WG_TYPE_PLAYER, NULL);

  self->clock = wg_clock_new (workspace, GTK_WIDGET (transport));
  g_object_connect (self->clock, "swapped-object-signal::advanced", on_advanced, self,
                    "swapped-object-signal::stepped", on_stepped, self,
                    "swapped-object-signal::sought", on_sought, self, NULL);
  wg_clock_set_playing (self->clock, wg_clock_may_autoplay (self->clock));
  wg_transport_set_clock (transport, self->clock);
  return self;
}

WgClock *
wg_player_get_clock (WgPlayer *self)
{
  g_return_val_if_fail (WG_IS_PLAYER (self), NULL);

  return self->clock;
}

void
wg_player_enter (WgPlayer *self)
{
  g_return_if_fail (WG_IS_PLAYER (self));

  wg_clock_enter (self->clock);
}

void
wg_player_leave (WgPlayer *self)
{
  g_return_if_fail (WG_IS_PLAYER (self));

  wg_clock_leave (self->clock);
  go_to (self, self->current.tick);
}

void
wg_player_set_source (WgPlayer *self,
                      const WgFrameSourceType *type,
                      gpointer source,
                      gpointer frame)
{
  g_return_if_fail (WG_IS_PLAYER (self));
  g_return_if_fail (source == NULL || (type != NULL && frame != NULL));

  Frame first = { type, source != NULL ? type->ref_source (source) : NULL, 0, frame };

  frame_clear (&self->current);
  self->current = first;
  go_to (self, 0);
}

gpointer
wg_player_get_frame (WgPlayer *self)
{
  g_return_val_if_fail (WG_IS_PLAYER (self), NULL);

  return self->current.frame;
}

static void
wg_player_dispose (GObject *object)
{
  WgPlayer *self = WG_PLAYER (object);

  wg_job_cancel (&self->working);
  frame_clear (&self->current);
  g_clear_object (&self->clock);
  G_OBJECT_CLASS (wg_player_parent_class)->dispose (object);
}

static void
wg_player_class_init (WgPlayerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_player_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
wg_player_init (WgPlayer *self)
{
}

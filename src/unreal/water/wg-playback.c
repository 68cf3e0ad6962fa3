#include "unreal/water/wg-playback.h"

#include "base/wg-job.h"

typedef struct
{
  WgPlayback *playback;
  GArray *requests;
  WgWatchedCell watched;
  GCancellable *seeking;
  WgPlaybackState state;
} Batch;

struct _WgPlayback
{
  GObject parent_instance;
  WgObjectNode *node;

  /* Only the running batch touches these two. */
  WgSimRunner *runner;
  gboolean opened;

  GArray *queue;
  Batch *running;
  WgProgress *progress; /* of that batch */
  WgWatchedCell watched;
  WgPlaybackState state;
};

G_DEFINE_FINAL_TYPE (WgPlayback, wg_playback, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

static GArray *
queue_new (void)
{
  GArray *queue = g_array_new (FALSE, FALSE, sizeof (WgSimRequest));

  g_array_set_clear_func (queue, (GDestroyNotify) wg_sim_request_clear);
  return queue;
}

static WgSimRequest *
get_request (GArray *requests, guint index)
{
  return &g_array_index (requests, WgSimRequest, index);
}

static void
batch_run (gpointer data, WgJob *job)
{
  Batch *batch = data;
  WgPlayback *self = batch->playback;

  if (!self->opened)
    self->runner = wg_sim_runner_new (self->node, &job->error);
  self->opened = TRUE;
  if (self->runner == NULL)
    return;
  for (guint i = 0; i < batch->requests->len; i++)
    wg_sim_runner_carry_out (self->runner, get_request (batch->requests, i), &job->progress,
                             batch->seeking, job->error == NULL ? &job->error : NULL);
  batch->state = wg_sim_runner_dup_state (self->runner, batch->watched, batch->seeking);
}

static void start_batch (WgPlayback *self);

static void
batch_done (gpointer owner, gpointer data, const GError *error)
{
  WgPlayback *self = owner;
  Batch *batch = data;
  WgPlaybackState old = self->state;

  /* The batch takes the old state away, after those who show it have moved on. */
  self->state = batch->state;
  batch->state = old;
  self->running = NULL;
  start_batch (self);
  g_signal_emit (self, changed_signal, 0);
  if (error != NULL)
    g_signal_emit (self, failed_signal, 0, error->message);
}

static void
batch_clear (gpointer data)
{
  Batch *batch = data;

  wg_playback_state_clear (&batch->state);
  g_array_unref (batch->requests);
  g_object_unref (batch->seeking);
  g_object_unref (batch->playback);
}

static void
start_batch (WgPlayback *self)
{
  static const WgJobType type = { batch_run, batch_done, batch_clear, G_PRIORITY_DEFAULT };

  if (self->running != NULL || self->queue->len == 0)
    return;
  self->running =
      g_memdup2 (&(Batch){ g_object_ref (self), self->queue, self->watched, g_cancellable_new () },
                 sizeof (Batch));
  self->queue = queue_new ();
  self->progress = wg_job_start (&type, self, NULL, self->running);
}

static gboolean
has_edits (GArray *requests)
{
  for (guint i = 0; i < requests->len; i++)
    if (get_request (requests, i)->edit != NULL || get_request (requests, i)->texture != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
may_give_up_seeking (WgPlayback *self)
{
  return self->running != NULL && !has_edits (self->running->requests) && !has_edits (self->queue);
}

void
wg_playback_ask (WgPlayback *self, WgSimRequest request)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  gboolean adds_up = request.kind == WG_SIM_REQUEST_STEP || request.kind == WG_SIM_REQUEST_ADVANCE;
  WgSimRequest *last =
      self->queue->len > 0 ? get_request (self->queue, self->queue->len - 1) : NULL;

  /* Dragging the slider gives up on where it was a moment ago. */
  if ((request.kind == WG_SIM_REQUEST_SEEK || request.kind == WG_SIM_REQUEST_RESET) &&
      may_give_up_seeking (self))
    g_cancellable_cancel (self->running->seeking);
  if (last != NULL && last->kind == request.kind &&
      (adds_up || request.kind == WG_SIM_REQUEST_SEEK))
    last->amount = request.amount + (adds_up ? last->amount : 0);
  else
    {
      WgSimRequest copy = wg_sim_request_copy (&request);

      g_array_append_val (self->queue, copy);
    }
  start_batch (self);
}

void
wg_playback_seek (WgPlayback *self, guint step)
{
  wg_playback_ask (self, (WgSimRequest){ WG_SIM_REQUEST_SEEK, step });
}

void
wg_playback_step (WgPlayback *self, int steps)
{
  wg_playback_ask (self, (WgSimRequest){ WG_SIM_REQUEST_STEP, steps });
}

void
wg_playback_watch (WgPlayback *self, WgWatchedCell cell)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  self->watched = cell;
  wg_playback_ask (self, (WgSimRequest){ WG_SIM_REQUEST_LOOK });
}

static void
cancel_seeks (WgPlayback *self)
{
  g_cancellable_cancel (self->running->seeking);
  for (guint i = 0; i < self->queue->len; i++)
    if (get_request (self->queue, i)->kind == WG_SIM_REQUEST_SEEK)
      get_request (self->queue, i)->kind = WG_SIM_REQUEST_LOOK;
}

void
wg_playback_give_up_seeking (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  if (may_give_up_seeking (self))
    cancel_seeks (self);
}

void
wg_playback_stop (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  if (self->running != NULL)
    cancel_seeks (self);
}

WgNode *
wg_playback_get_node (WgPlayback *self)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (self), NULL);

  return WG_NODE (self->node);
}

const WgPlaybackState *
wg_playback_get_state (WgPlayback *self)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (self), NULL);

  return &self->state;
}

gboolean
wg_playback_is_busy (WgPlayback *self)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (self), FALSE);

  return self->running != NULL;
}

double
wg_playback_get_progress (WgPlayback *self)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (self), 0);

  return self->running != NULL ? wg_progress_get_fraction (self->progress) : 0;
}

WgPlayback *
wg_playback_new (WgObjectNode *node)
{
  g_return_val_if_fail (WG_IS_OBJECT_NODE (node), NULL);

  WgPlayback *self = g_object_new (WG_TYPE_PLAYBACK, NULL);

  self->node = g_object_ref (node);
  wg_playback_watch (self, (WgWatchedCell){ .x = -1 });
  return self;
}

static void
wg_playback_finalize (GObject *object)
{
  WgPlayback *self = WG_PLAYBACK (object);

  wg_playback_state_clear (&self->state);
  g_clear_pointer (&self->runner, wg_sim_runner_free);
  g_array_unref (self->queue);
  g_object_unref (self->node);
  G_OBJECT_CLASS (wg_playback_parent_class)->finalize (object);
}

static void
wg_playback_class_init (WgPlaybackClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_playback_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", WG_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
wg_playback_init (WgPlayback *self)
{
  self->queue = queue_new ();
}

#include "unreal/water/wg-playback.h"

#include "base/wg-job.h"
#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/water/wg-state-file.h"

#include <glib/gi18n.h>

/* A worker that falls behind slows the picture, rather than owing ever more steps. */
#define MOST_SECONDS_OWED 1.0

typedef enum
{
  REQUEST_LOOK,
  REQUEST_SEEK,
  REQUEST_STILL,
  REQUEST_STEP,
  REQUEST_ADVANCE,
  REQUEST_EDIT,
  REQUEST_SOURCE,
  REQUEST_RESTORE,
  REQUEST_RESET,
  REQUEST_LOAD,
} RequestKind;

typedef struct
{
  RequestKind kind;
  double amount;
  WgSimEdit *edit;
  WgNode *texture;
  char *path;
} Request;

typedef struct
{
  WgStage stage;
  int x, y;
} Cell;

typedef struct
{
  WgPlayback *playback;
  GArray *requests;
  Cell watched;
  GCancellable *seeking;
  WgProgress progress;
  WgPlaybackState state;
  GError *error;
} Batch;

struct _WgPlayback
{
  GObject parent_instance;
  WgObjectNode *node;

  GMutex mutex; /* over these three */
  WgTimeline *timeline;
  gboolean opened;
  char *rules;

  GArray *queue;
  Batch *running;
  Cell watched;
  WgPlaybackState state;
};

G_DEFINE_FINAL_TYPE (WgPlayback, wg_playback, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

static void
request_clear (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->edit, wg_sim_edit_free);
  g_clear_object (&request->texture);
  g_free (request->path);
}

static GArray *
queue_new (void)
{
  GArray *queue = g_array_new (FALSE, FALSE, sizeof (Request));

  g_array_set_clear_func (queue, request_clear);
  return queue;
}

WgTimeline *
wg_playback_lock (WgPlayback *self)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (self), NULL);

  g_mutex_lock (&self->mutex);
  return self->timeline;
}

void
wg_playback_unlock (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  g_mutex_unlock (&self->mutex);
}

static void
open_timeline (WgPlayback *self, GError **error)
{
  WgGame *game = wg_object_node_get_game (self->node);

  self->opened = TRUE;
  self->timeline =
      wg_unreal_timeline_new (game, wg_object_node_get_export (self->node), 1, NULL, NULL, error);
  if (self->timeline != NULL)
    self->rules =
        wg_unreal_describe_rules (game, wg_timeline_get_state (self->timeline)->textures[0]->kind);
}

static void
set_source (WgTimeline *timeline, WgNode *node, GError **error)
{
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, NULL, error);
  g_autoptr (WgImage) picture =
      texture != NULL ? wg_texture_load_image (texture, 0, NULL, error) : NULL;
  g_autofree char *name =
      WG_IS_OBJECT_NODE (node)
          ? wg_export_dup_full_path (wg_object_node_get_export (WG_OBJECT_NODE (node)))
          : g_strdup (wg_node_get_info (node)->name);
  g_autofree char *label = wg_node_has_flag (node, WG_NODE_COMPUTED)
                               ? wg_unreal_describe_still_source (name)
                               : g_strdup (name);

  if (picture != NULL)
    wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_SOURCE, .name = label, .picture = picture });
}

static void
load_state (WgTimeline *timeline, const char *path, GError **error)
{
  /* Tried on the present state first, so that a bad file costs the user nothing. */
  g_autoptr (WgSimState) trial = wg_state_file_load (wg_timeline_get_state (timeline), path, error);

  if (trial == NULL)
    return;
  wg_timeline_reset (timeline);

  WgSimState *state = wg_state_file_load (wg_timeline_get_state (timeline), path, error);
  if (state != NULL)
    wg_timeline_start_from (timeline, state);
}

static void
carry_out (Batch *batch, WgTimeline *timeline, const Request *request)
{
  GError **error = batch->error == NULL ? &batch->error : NULL;

  switch (request->kind)
    {
    case REQUEST_SEEK:
      wg_timeline_seek (timeline, (guint) request->amount, &batch->progress, batch->seeking);
      break;
    case REQUEST_STILL:
      wg_timeline_seek (timeline, wg_schedule_get_still_step (wg_timeline_get_schedule (timeline)),
                        NULL, NULL);
      break;
    case REQUEST_STEP:
      wg_timeline_seek (
          timeline, (guint) MAX (0, wg_timeline_get_step (timeline) + request->amount), NULL, NULL);
      break;
    case REQUEST_ADVANCE:
      wg_timeline_advance (timeline, MIN (request->amount, MOST_SECONDS_OWED));
      break;
    case REQUEST_EDIT:
      wg_timeline_edit (timeline, request->edit);
      break;
    case REQUEST_SOURCE:
      set_source (timeline, request->texture, error);
      break;
    case REQUEST_RESTORE:
      wg_timeline_set_edits_aside (timeline, 0, &batch->progress, batch->seeking);
      break;
    case REQUEST_RESET:
      wg_timeline_reset (timeline);
      break;
    case REQUEST_LOAD:
      load_state (timeline, request->path, error);
      break;
    default:
      break;
    }
}

static void
batch_run (gpointer data, WgJob *job)
{
  Batch *batch = data;
  WgPlayback *self = batch->playback;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (!self->opened)
    open_timeline (self, &batch->error);
  if (self->timeline == NULL)
    return;

  for (guint i = 0; i < batch->requests->len; i++)
    carry_out (batch, self->timeline, &g_array_index (batch->requests, Request, i));
  batch->state = (WgPlaybackState){ wg_timeline_dup_frame (self->timeline),
                                    *wg_timeline_get_schedule (self->timeline),
                                    wg_timeline_get_first_step (self->timeline),
                                    wg_timeline_count_edits (self->timeline),
                                    wg_timeline_count_edits_aside (self->timeline) };
  if (batch->watched.x >= 0)
    batch->state.n_history =
        wg_timeline_get_history (self->timeline, batch->watched.stage, batch->watched.x,
                                 batch->watched.y, batch->state.history);
}

static void start_batch (WgPlayback *self);

static void
batch_done (gpointer owner, gpointer data, const GError *error)
{
  WgPlayback *self = owner;
  Batch *batch = data;
  WgPlaybackState old = self->state;

  /* The batch takes the old frame away, after those who show it have moved on. */
  self->state = batch->state;
  batch->state = old;
  self->running = NULL;
  start_batch (self);
  g_signal_emit (self, changed_signal, 0);
  if (batch->error != NULL)
    g_signal_emit (self, failed_signal, 0, batch->error->message);
}

static void
batch_clear (gpointer data)
{
  Batch *batch = data;

  g_clear_pointer (&batch->state.frame, wg_sim_frame_unref);
  g_clear_error (&batch->error);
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
  wg_job_start (&type, self, NULL, self->running);
}

static Request *
get_last (GArray *requests, RequestKind kind)
{
  Request *last = requests->len > 0 ? &g_array_index (requests, Request, requests->len - 1) : NULL;

  return last != NULL && last->kind == kind ? last : NULL;
}

static void
ask (WgPlayback *self, Request request)
{
  gboolean adds_up = request.kind == REQUEST_STEP || request.kind == REQUEST_ADVANCE;
  Request *same =
      adds_up || request.kind == REQUEST_SEEK ? get_last (self->queue, request.kind) : NULL;

  /* Dragging the slider gives up on where it was a moment ago. */
  if ((request.kind == REQUEST_SEEK || request.kind == REQUEST_RESET) && self->running != NULL &&
      self->running->requests->len == 1 && self->queue->len == 0)
    g_cancellable_cancel (self->running->seeking);
  if (same != NULL)
    same->amount = request.amount + (adds_up ? same->amount : 0);
  else
    g_array_append_val (self->queue, request);
  start_batch (self);
}

void
wg_playback_seek (WgPlayback *self, guint step)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_SEEK, step });
}

void
wg_playback_seek_still (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_STILL });
}

void
wg_playback_step (WgPlayback *self, int steps)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_STEP, steps });
}

void
wg_playback_advance (WgPlayback *self, double seconds)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_ADVANCE, seconds });
}

void
wg_playback_edit (WgPlayback *self, const WgSimEdit *edit)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_EDIT, .edit = wg_sim_edit_copy (edit) });
}

void
wg_playback_set_source (WgPlayback *self, WgNode *texture)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_SOURCE, .texture = g_object_ref (texture) });
}

void
wg_playback_restore_edits (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_RESTORE });
}

void
wg_playback_reset (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_RESET });
}

void
wg_playback_load_state (WgPlayback *self, const char *path)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  ask (self, (Request){ REQUEST_LOAD, .path = g_strdup (path) });
}

void
wg_playback_watch (WgPlayback *self, WgStage stage, int x, int y)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  self->watched = (Cell){ stage, x, y };
  ask (self, (Request){ REQUEST_LOOK });
}

static gboolean
has_edits (GArray *requests)
{
  for (guint i = 0; i < requests->len; i++)
    if (g_array_index (requests, Request, i).edit != NULL ||
        g_array_index (requests, Request, i).texture != NULL)
      return TRUE;
  return FALSE;
}

void
wg_playback_give_up_seeking (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  if (self->running == NULL || has_edits (self->running->requests) || has_edits (self->queue))
    return;
  g_cancellable_cancel (self->running->seeking);
  for (guint i = self->queue->len; i-- > 0;)
    if (g_array_index (self->queue, Request, i).kind == REQUEST_SEEK)
      g_array_remove_index (self->queue, i);
}

void
wg_playback_stop (WgPlayback *self)
{
  g_return_if_fail (WG_IS_PLAYBACK (self));

  g_array_set_size (self->queue, 0);
  if (self->running != NULL)
    g_cancellable_cancel (self->running->seeking);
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

const char *
wg_playback_get_rules (WgPlayback *self)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (self), NULL);

  return self->state.frame != NULL ? self->rules : NULL;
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

  return self->running != NULL ? wg_progress_get_fraction (&self->running->progress) : 0;
}

WgPlayback *
wg_playback_new (WgObjectNode *node)
{
  WgPlayback *self = g_object_new (WG_TYPE_PLAYBACK, NULL);

  self->node = g_object_ref (node);
  wg_playback_watch (self, WG_STAGE_RESULT, -1, -1);
  return self;
}

static void
wg_playback_finalize (GObject *object)
{
  WgPlayback *self = WG_PLAYBACK (object);

  g_clear_pointer (&self->state.frame, wg_sim_frame_unref);
  g_clear_pointer (&self->timeline, wg_timeline_free);
  g_array_unref (self->queue);
  g_mutex_clear (&self->mutex);
  g_object_unref (self->node);
  g_free (self->rules);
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
  g_mutex_init (&self->mutex);
  self->queue = queue_new ();
}

#include "unreal/water/wg-sim-runner.h"

#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/water/wg-state-file.h"

#include <glib/gi18n.h>

/* A worker that falls behind slows the picture, rather than owing ever more steps. */
#define MOST_SECONDS_OWED 1.0

struct _WgTimelineSnapshot
{
  WgTimeline *timeline;
};

struct _WgSimRunner
{
  WgTimeline *timeline;
  WgFireLibrary library;
  WgTimelineSnapshot *snapshot; /* NULL while it is out of date */
  WgReference *reference;       /* or NULL */
  gboolean compares_engine;
  WgEngine other_engine;
};

WgTimelineSnapshot *
wg_timeline_snapshot_ref (WgTimelineSnapshot *snapshot)
{
  g_return_val_if_fail (snapshot != NULL, NULL);

  return g_atomic_rc_box_acquire (snapshot);
}

static void
snapshot_clear (gpointer data)
{
  wg_timeline_free (((WgTimelineSnapshot *) data)->timeline);
}

void
wg_timeline_snapshot_unref (WgTimelineSnapshot *snapshot)
{
  g_return_if_fail (snapshot != NULL);

  g_atomic_rc_box_release_full (snapshot, snapshot_clear);
}

static WgTimeline *
copy_timeline (const WgTimeline *timeline)
{
  return wg_timeline_copy (timeline, wg_timeline_get_state (timeline)->engine);
}

WgTimeline *
wg_timeline_snapshot_open (const WgTimelineSnapshot *snapshot)
{
  g_return_val_if_fail (snapshot != NULL, NULL);

  return copy_timeline (snapshot->timeline);
}

void
wg_playback_state_clear (WgPlaybackState *state)
{
  g_return_if_fail (state != NULL);

  g_clear_pointer (&state->frame, wg_sim_frame_unref);
  g_clear_pointer (&state->check, wg_step_check_free);
  g_clear_pointer (&state->snapshot, wg_timeline_snapshot_unref);
}

WgSimRequest
wg_sim_request_copy (const WgSimRequest *request)
{
  WgSimRequest copy = *request;

  copy.edit = request->edit != NULL ? wg_sim_edit_copy (request->edit) : NULL;
  copy.texture = request->texture != NULL ? g_object_ref (request->texture) : NULL;
  copy.path = g_strdup (request->path);
  copy.dump = request->dump != NULL ? wg_dump_ref (request->dump) : NULL;
  return copy;
}

void
wg_sim_request_clear (WgSimRequest *request)
{
  g_return_if_fail (request != NULL);

  if (request->edit != NULL)
    wg_sim_edit_free ((WgSimEdit *) request->edit);
  g_clear_object (&request->texture);
  g_free ((char *) request->path);
  g_clear_pointer (&request->dump, wg_dump_unref);
}

WgSimRunner *
wg_sim_runner_new (WgObjectNode *node, GError **error)
{
  g_return_val_if_fail (WG_IS_OBJECT_NODE (node), NULL);

  WgGame *game = wg_object_node_get_game (node);
  WgTimeline *timeline =
      wg_unreal_timeline_new (game, wg_object_node_get_export (node), 1, NULL, NULL, error);

  if (timeline == NULL)
    return NULL;
  return g_memdup2 (&(WgSimRunner){ timeline, *wg_game_get_fire_library (game) },
                    sizeof (WgSimRunner));
}

void
wg_sim_runner_free (WgSimRunner *runner)
{
  g_return_if_fail (runner != NULL);

  g_clear_pointer (&runner->snapshot, wg_timeline_snapshot_unref);
  g_clear_pointer (&runner->reference, wg_reference_free);
  wg_timeline_free (runner->timeline);
  g_free (runner);
}

/* Takes ownership of `reference`, which may be NULL. */
static void
set_reference (WgSimRunner *runner, WgReference *reference)
{
  g_clear_pointer (&runner->reference, wg_reference_free);
  runner->reference = reference;
}

/* After this the same steps may give other bytes, so what was copied from the timeline is stale. */
static void
note_new_history (WgSimRunner *runner)
{
  g_clear_pointer (&runner->snapshot, wg_timeline_snapshot_unref);
  if (runner->compares_engine)
    set_reference (runner, wg_reference_new_for_engine (runner->timeline, runner->other_engine));
}

static void
make_edit (WgSimRunner *runner, const WgSimEdit *edit)
{
  wg_timeline_edit (runner->timeline, edit);
  g_clear_pointer (&runner->snapshot, wg_timeline_snapshot_unref);
  if (runner->reference != NULL)
    wg_reference_edit (runner->reference, wg_timeline_get_step (runner->timeline), edit);
}

static void
set_source (WgSimRunner *runner, WgNode *node, GError **error)
{
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, NULL, error);
  g_autoptr (WgImage) picture =
      texture != NULL ? wg_texture_load_image (texture, 0, NULL, error) : NULL;
  g_autofree char *name =
      WG_IS_OBJECT_NODE (node)
          ? wg_export_dup_full_path (wg_object_node_get_export (WG_OBJECT_NODE (node)))
          : g_strdup (wg_node_get_info (node)->name);
  g_autofree char *label = wg_node_has_flag (node, WG_NODE_COMPUTED)
                               ? g_strdup_printf (_ ("%s (a still picture)"), name)
                               : g_strdup (name);

  if (picture != NULL)
    make_edit (runner, &(WgSimEdit){ WG_EDIT_SOURCE, .name = label, .picture = picture });
}

/* The file is read into a copy, so that a bad one costs the user nothing. */
static void
load_state (WgSimRunner *runner, const char *path, GError **error)
{
  g_autoptr (WgTimeline) loaded = copy_timeline (runner->timeline);

  wg_timeline_reset (loaded);

  WgSimState *state = wg_state_file_load (wg_timeline_get_state (loaded), path, error);
  if (state == NULL)
    return;
  wg_timeline_start_from (runner->timeline, state);
  note_new_history (runner);
}

static void
set_edits_aside (WgSimRunner *runner, guint count, WgProgress *progress, GCancellable *seeking)
{
  if (count == wg_timeline_count_edits_aside (runner->timeline))
    return;
  wg_timeline_set_edits_aside (runner->timeline, count, progress, seeking);
  note_new_history (runner);
}

static void
set_engine (WgSimRunner *runner, WgEngine engine, WgProgress *progress, GCancellable *seeking)
{
  if (engine == wg_timeline_get_state (runner->timeline)->engine)
    return;

  g_autoptr (WgTimeline) old = runner->timeline;
  runner->timeline = wg_timeline_copy (old, engine);
  wg_timeline_seek (runner->timeline, wg_timeline_get_step (old), progress, seeking);
  note_new_history (runner);
}

void
wg_sim_runner_carry_out (WgSimRunner *runner,
                         const WgSimRequest *request,
                         WgProgress *progress,
                         GCancellable *seeking,
                         GError **error)
{
  g_return_if_fail (runner != NULL && request != NULL);

  WgTimeline *timeline = runner->timeline;
  switch (request->kind)
    {
    case WG_SIM_REQUEST_LOOK:
      break;
    case WG_SIM_REQUEST_SEEK:
      wg_timeline_seek (timeline, (guint) request->amount, progress, seeking);
      break;
    case WG_SIM_REQUEST_SEEK_STILL:
      wg_timeline_seek (timeline, wg_schedule_get_still_step (wg_timeline_get_schedule (timeline)),
                        NULL, NULL);
      break;
    case WG_SIM_REQUEST_STEP:
      wg_timeline_seek (
          timeline, (guint) MAX (0, wg_timeline_get_step (timeline) + request->amount), NULL, NULL);
      break;
    case WG_SIM_REQUEST_ADVANCE:
      wg_timeline_advance (timeline, MIN (request->amount, MOST_SECONDS_OWED));
      break;
    case WG_SIM_REQUEST_EDIT:
      make_edit (runner, request->edit);
      break;
    case WG_SIM_REQUEST_SOURCE:
      set_source (runner, request->texture, error);
      break;
    case WG_SIM_REQUEST_SET_ASIDE:
      set_edits_aside (runner, wg_timeline_count_edits (timeline), progress, seeking);
      break;
    case WG_SIM_REQUEST_RESTORE:
      set_edits_aside (runner, 0, progress, seeking);
      break;
    case WG_SIM_REQUEST_RESET:
      wg_timeline_reset (timeline);
      note_new_history (runner);
      break;
    case WG_SIM_REQUEST_LOAD:
      load_state (runner, request->path, error);
      break;
    case WG_SIM_REQUEST_ENGINE:
      set_engine (runner, request->engine, progress, seeking);
      break;
    case WG_SIM_REQUEST_COMPARE_DUMP:
      runner->compares_engine = FALSE;
      set_reference (runner, request->dump != NULL
                                 ? wg_reference_new_for_dump (request->dump, request->reading)
                                 : NULL);
      break;
    case WG_SIM_REQUEST_COMPARE_ENGINE:
      runner->compares_engine = TRUE;
      runner->other_engine = request->engine;
      set_reference (runner, wg_reference_new_for_engine (timeline, request->engine));
      break;
    }
}

WgPlaybackState
wg_sim_runner_dup_state (WgSimRunner *runner, WgWatchedCell watched, GCancellable *seeking)
{
  WgTimeline *timeline = runner->timeline;

  if (runner->snapshot == NULL)
    runner->snapshot = g_atomic_rc_box_dup (sizeof (WgTimelineSnapshot),
                                            &(WgTimelineSnapshot){ copy_timeline (timeline) });

  WgPlaybackState state = {
    .frame = wg_timeline_dup_frame (timeline),
    .snapshot = wg_timeline_snapshot_ref (runner->snapshot),
    .schedule = *wg_timeline_get_schedule (timeline),
    .library = runner->library,
    .first_step = wg_timeline_get_first_step (timeline),
    .n_edits = wg_timeline_count_edits (timeline),
    .n_edits_aside = wg_timeline_count_edits_aside (timeline),
  };
  if (runner->reference != NULL)
    state.check = wg_reference_show (runner->reference, state.frame, seeking);
  if (watched.x >= 0)
    state.n_history =
        wg_timeline_get_history (timeline, watched.stage, watched.x, watched.y, state.history);
  return state;
}

#include "unreal/water/ui/wg-sim-files.h"

#include "base/wg-path.h"
#include "core/export/wg-output-guard.h"
#include "shell/wg-compat.h"
#include "unreal/water/wg-sim-export.h"

#include <glib/gi18n.h>

#define APNG_FRAMES 120

typedef enum
{
  FILE_APNG,
  FILE_INDICES,
  FILE_STATE,
  FILE_LOAD,
  FILE_AGAINST,
  FILE_AGAINST_EDITED,
  N_FILE_KINDS,
} FileKind;

static const struct
{
  const char *name;
  const char *title;
  WgChooseKind choice;
  const char *extension;
} kinds[N_FILE_KINDS] = {
  { "apng", N_ ("Export the Next 120 Steps, or One Round of an Animation"), WG_CHOOSE_SAVE, "png" },
  { "indices", N_ ("Export Indices"), WG_CHOOSE_SAVE, "raw" },
  { "state", N_ ("Save State"), WG_CHOOSE_SAVE, "json" },
  { "load", N_ ("Load State"), WG_CHOOSE_FILE },
  { "against", N_ ("Choose a Folder of STEP.raw, STEP.png or STEP.json"), WG_CHOOSE_FOLDER },
  { "against-edited", N_ ("Choose a Folder of STEP.raw, STEP.png or STEP.json"), WG_CHOOSE_FOLDER },
};

typedef struct
{
  FileKind kind;
  char *path;
  GWeakRef debugger;
  WgDocument *document;
  WgPlayback *playback;
  WgSimFrame *frame;
  WgSimComparison *comparison;
  GError *error;
} Task;

static gboolean
is_comparison (FileKind kind)
{
  return kind == FILE_AGAINST || kind == FILE_AGAINST_EDITED;
}

/* Another engine knows nothing of the user's edits, and would be blamed for them. They stay aside
 * afterwards, so that the steps around a difference are those that were compared. */
static void
compare (Task *task, WgTimeline *timeline, WgProgress *progress, GCancellable *cancellable)
{
  guint n_aside = wg_timeline_count_edits_aside (timeline);

  wg_timeline_seek (timeline, 0, NULL, NULL);
  wg_timeline_set_edits_aside (
      timeline, task->kind == FILE_AGAINST ? wg_timeline_count_edits (timeline) : 0, NULL, NULL);
  task->comparison =
      wg_sim_compare_against (timeline, task->path, progress, cancellable, &task->error);
  if (task->comparison != NULL)
    return;
  wg_timeline_seek (timeline, 0, NULL, NULL);
  wg_timeline_set_edits_aside (timeline, n_aside, NULL, NULL);
}

static void
task_run (gpointer data, WgJob *job)
{
  Task *task = data;
  const WgSim *sim = task->frame->sim;

  g_autoptr (WgGuard) guard = wg_guard_new (task->document);
  if (!wg_guard_check (guard, task->path, &task->error))
    return;
  if (task->kind == FILE_INDICES || task->kind == FILE_STATE)
    {
      wg_sim_export_frame (task->frame,
                           task->kind == FILE_STATE ? WG_SIM_AS_STATE : WG_SIM_AS_INDICES,
                           task->path, &task->error);
      return;
    }

  WgTimeline *timeline = wg_playback_lock (task->playback);
  guint step = wg_timeline_get_step (timeline);
  if (is_comparison (task->kind))
    compare (task, timeline, &job->progress, job->cancellable);
  else
    wg_sim_export_animation (timeline, task->frame->step,
                             sim->kind == WG_SIM_ANIMATION ? sim->spec->film->len : APNG_FRAMES, 1,
                             task->path, &job->progress, job->cancellable, &task->error);
  wg_timeline_seek (timeline, step, NULL, NULL);
  wg_playback_unlock (task->playback);
}

static void
task_done (gpointer workspace, gpointer data, const GError *error)
{
  Task *task = data;
  g_autoptr (WgDebugger) debugger = g_weak_ref_get (&task->debugger);
  g_autofree char *name = wg_path_display_name (task->path);

  if (task->error != NULL)
    wg_workspace_say (workspace, "%s", task->error->message);
  else if (task->comparison == NULL)
    wg_workspace_say (workspace, _ ("Saved %s"), name);
  else if (debugger != NULL && wg_debugger_get_playback (debugger) == task->playback)
    wg_debugger_show_comparison (debugger, g_steal_pointer (&task->comparison));
}

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_weak_ref_clear (&task->debugger);
  g_clear_pointer (&task->comparison, wg_sim_comparison_free);
  g_clear_error (&task->error);
  wg_sim_frame_unref (task->frame);
  g_object_unref (task->playback);
  g_object_unref (task->document);
  g_free (task->path);
}

static FileKind
find_kind (const char *name)
{
  FileKind kind = 0;

  while (kind < N_FILE_KINDS && !g_str_equal (kinds[kind].name, name))
    kind++;
  return kind;
}

static void
use_file (WgDebugger *debugger, FileKind kind, const char *path)
{
  static const WgJobType type = { task_run, task_done, task_clear };
  WgWorkspace *workspace = wg_debugger_get_workspace (debugger);
  WgSimFrame *frame = wg_debugger_get_scene (debugger)->frame;

  if (frame == NULL || kind == N_FILE_KINDS)
    return;
  wg_debugger_set_playing (debugger, FALSE);
  if (kind == FILE_LOAD)
    {
      wg_playback_load_state (wg_debugger_get_playback (debugger), path);
      return;
    }

  Task *task = g_new (Task, 1);
  *task = (Task){ kind, g_strdup (path),
                  .document = g_object_ref (
                      wg_selection_get_document (wg_workspace_get_selection (workspace))),
                  .playback = g_object_ref (wg_debugger_get_playback (debugger)),
                  .frame = wg_sim_frame_ref (frame) };
  g_weak_ref_init (&task->debugger, debugger);
  wg_workspace_start_job (workspace, is_comparison (kind) ? _ ("Comparing") : _ ("Exporting"),
                          &type, task);
}

static void
on_file_at (GSimpleAction *action, GVariant *parameter, gpointer debugger)
{
  const char *name, *path;

  g_variant_get (parameter, "(&s&s)", &name, &path);
  use_file (debugger, find_kind (name), path);
}

static void
on_chosen (gpointer widget, const char *path)
{
  use_file (g_object_get_data (widget, "choosing-debugger"),
            GPOINTER_TO_INT (g_object_get_data (widget, "choosing-kind")), path);
}

static void
on_file (GSimpleAction *action, GVariant *parameter, gpointer debugger)
{
  FileKind kind = find_kind (g_variant_get_string (parameter, NULL));
  const WgSimFrame *frame = wg_debugger_get_scene (debugger)->frame;
  GtkWidget *widget = wg_debugger_get_widget (debugger);

  if (frame == NULL || kind == N_FILE_KINDS)
    return;

  /* The step alone is the name by which a comparison finds a file. */
  g_autofree char *stem =
      kind == FILE_APNG
          ? wg_path_escape_name (
                wg_node_get_info (wg_playback_get_node (wg_debugger_get_playback (debugger)))->name)
          : g_strdup_printf ("%u", frame->step);
  g_autofree char *name = g_strjoin (".", stem, kinds[kind].extension, NULL);
  wg_debugger_set_playing (debugger, FALSE);
  g_object_set_data (G_OBJECT (widget), "choosing-debugger", debugger);
  g_object_set_data (G_OBJECT (widget), "choosing-kind", GINT_TO_POINTER (kind));
  wg_compat_choose (widget, kinds[kind].choice, _ (kinds[kind].title), name, on_chosen);
}

void
wg_sim_files_add_actions (GActionMap *actions, WgDebugger *debugger)
{
  static const GActionEntry entries[] = { { "sim-file", on_file, "s" },
                                          { "sim-file-at", on_file_at, "(ss)" } };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), debugger);
}

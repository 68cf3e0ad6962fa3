#include "unreal/water/ui/wg-sim-files.h"

#include "base/wg-path.h"
#include "shell/wg-compat.h"
#include "shell/wg-save.h"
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
  { "against", N_ ("Choose the Folder of Your Frames or States"), WG_CHOOSE_FOLDER },
  { "against-edited", N_ ("Choose the Folder of Your Frames or States"), WG_CHOOSE_FOLDER },
};

/* What an exporter is given. */
typedef struct
{
  FileKind kind;
  WgSimFrame *frame;
  WgTimelineSnapshot *snapshot;
} Subject;

static void
subject_free (gpointer data)
{
  Subject *subject = data;

  wg_sim_frame_unref (subject->frame);
  wg_timeline_snapshot_unref (subject->snapshot);
  g_free (subject);
}

static gboolean
write_subject (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const Subject *subject = target->subject;
  const WgSim *sim = subject->frame->sim;

  if (subject->kind != FILE_APNG)
    return wg_sim_export_frame (subject->frame,
                                subject->kind == FILE_STATE ? WG_SIM_AS_STATE : WG_SIM_AS_INDICES,
                                target->path, error);

  g_autoptr (WgTimeline) timeline = wg_timeline_snapshot_open (subject->snapshot);
  return wg_sim_export_animation (timeline, subject->frame->step,
                                  sim->kind == WG_SIM_ANIMATION ? sim->spec->film->len
                                                                : APNG_FRAMES,
                                  1, target->path, target->progress, request->cancellable, error);
}

static void export(WgDebugger *debugger, FileKind kind, const char *path)
{
  static const WgExporter exporters[] = {
    [FILE_APNG] = { .extensions = "png|apng", .write = write_subject },
    [FILE_INDICES] = { .extensions = "raw", .takes_any_name = TRUE, .write = write_subject },
    [FILE_STATE] = { .extensions = "json", .write = write_subject },
  };
  const WgPlaybackState *state = wg_playback_get_state (wg_debugger_get_playback (debugger));
  Subject subject = { kind, wg_sim_frame_ref (state->frame),
                      wg_timeline_snapshot_ref (state->snapshot) };

  wg_save_subject (wg_debugger_get_workspace (debugger), &exporters[kind],
                   g_memdup2 (&subject, sizeof subject), subject_free, path);
}

/* Another engine knows nothing of the user's edits, and would be blamed for them. */
static void
compare (WgDebugger *debugger, gboolean keeps_edits, const char *folder)
{
  wg_playback_ask (
      wg_debugger_get_playback (debugger),
      (WgSimRequest){ keeps_edits ? WG_SIM_REQUEST_RESTORE : WG_SIM_REQUEST_SET_ASIDE });
  wg_comparer_set (wg_debugger_get_comparer (debugger),
                   &(WgCompareSettings){ WG_COMPARE_FOLDER, folder });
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
  if (wg_debugger_get_scene (debugger)->frame == NULL || kind == N_FILE_KINDS)
    return;
  wg_clock_set_playing (wg_debugger_get_clock (debugger), FALSE);
  if (kind == FILE_LOAD)
    wg_playback_ask (wg_debugger_get_playback (debugger),
                     (WgSimRequest){ WG_SIM_REQUEST_LOAD, .path = path });
  else if (kind == FILE_AGAINST || kind == FILE_AGAINST_EDITED)
    compare (debugger, kind == FILE_AGAINST_EDITED, path);
  else
    export(debugger, kind, path);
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

  /* A comparison finds a file by the step in its name. */
  g_autofree char *stem =
      kind == FILE_APNG
          ? wg_path_escape_name (
                wg_node_get_info (wg_playback_get_node (wg_debugger_get_playback (debugger)))->name)
          : g_strdup_printf ("%u", frame->step);
  g_autofree char *name = g_strjoin (".", stem, kinds[kind].extension, NULL);
  wg_clock_set_playing (wg_debugger_get_clock (debugger), FALSE);
  g_object_set_data (G_OBJECT (widget), "choosing-debugger", debugger);
  g_object_set_data (G_OBJECT (widget), "choosing-kind", GINT_TO_POINTER (kind));
  wg_compat_choose (widget, kinds[kind].choice, _ (kinds[kind].title), name, on_chosen);
}

void
wg_sim_files_add_actions (GActionMap *actions, WgDebugger *debugger)
{
  static const GActionEntry entries[] = { { "sim-file", on_file, "s" },
                                          { "sim-file-at", on_file_at, "(ss)" } };

  g_return_if_fail (G_IS_ACTION_MAP (actions) && WG_IS_DEBUGGER (debugger));

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), debugger);
}

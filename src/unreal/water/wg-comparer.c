#include "unreal/water/wg-comparer.h"

#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "files/wg-file-watch.h"

#include <glib/gi18n.h>

/* Two builds are compared for this many steps, which doubles whenever the user goes beyond them. */
#define FIRST_ENGINE_STEPS 600
/* A scan hardly ever goes back, so it needs only this part of a timeline's usual checkpoints. */
#define MEMORY_SHARE 16
/* In milliseconds. An engine that never stops writing still gets results this often. */
#define PATIENCE 2000

/* The inputs of one pass over all the steps, and then its outputs. It owns them. */
typedef struct
{
  WgCompareSettings settings;
  WgTimelineSnapshot *snapshot;
  guint n_engine_steps;

  WgDump *dump;
  WgComparison *comparison;
  WgHint hint;
  gboolean has_hint;
} Scan;

struct _WgComparer
{
  GObject parent_instance;
  WgPlayback *playback;
  WgCompareSettings settings;
  guint n_engine_steps;
  WgFileWatch files;  /* in the folder */
  WgFileWatch folder; /* itself, which a new run may remove and make again */

  GCancellable *scanning;
  WgTimelineSnapshot *scanned; /* by the running scan, or else by the last */
  gboolean is_stale;           /* The folder has changed during the running scan. */
  gboolean is_first;
  Scan result;
  char *failure; /* why there is no result */
};

G_DEFINE_FINAL_TYPE (WgComparer, wg_comparer, G_TYPE_OBJECT)

enum
{
  PROP_ACTIVE = 1,
  PROP_HAS_FOLDER,
  PROP_SUMMARY,
  PROP_HINT,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];
static guint scanned_signal;

static WgCompareSettings
copy_settings (const WgCompareSettings *settings)
{
  WgCompareSettings copy = *settings;

  copy.folder = settings->kind == WG_COMPARE_FOLDER ? g_strdup (settings->folder) : NULL;
  return copy;
}

static void
scan_run (gpointer data, WgJob *job)
{
  Scan *scan = data;
  const WgCompareSettings *settings = &scan->settings;

  if (settings->folder != NULL &&
      (scan->dump = wg_dump_open (settings->folder, &job->error)) == NULL)
    return;

  g_autoptr (WgTimeline) timeline = wg_timeline_snapshot_open (scan->snapshot);
  wg_timeline_share_memory (timeline, MEMORY_SHARE);

  g_autoptr (WgReference) reference =
      scan->dump != NULL ? wg_reference_new_for_dump (scan->dump, settings->reading)
                         : wg_reference_new_for_engine (timeline, settings->engine);
  guint first_step = wg_timeline_get_first_step (timeline);

  scan->comparison = wg_comparison_run (
      timeline, reference, scan->dump != NULL ? WG_MAX_SIM_STEP : first_step + scan->n_engine_steps,
      TRUE, NULL, job->cancellable);
  if (scan->comparison == NULL || scan->dump == NULL)
    return;
  if (scan->comparison->first != NULL)
    scan->has_hint = wg_hint_find (&scan->hint, timeline, scan->dump, settings->reading,
                                   scan->comparison, job->cancellable);
  else if (scan->comparison->marks->len == 0)
    {
      g_autofree char *message = wg_comparison_describe_empty (settings->folder, first_step);

      g_clear_pointer (&scan->comparison, wg_comparison_free);
      wg_fail (&job->error, WG_ERROR_USAGE, "%s", message);
    }
}

static void
scan_clear (gpointer data)
{
  Scan *scan = data;

  g_free ((char *) scan->settings.folder);
  g_clear_pointer (&scan->snapshot, wg_timeline_snapshot_unref);
  g_clear_pointer (&scan->dump, wg_dump_unref);
  g_clear_pointer (&scan->comparison, wg_comparison_free);
  *scan = (Scan){ 0 };
}

static void
announce (WgComparer *self, gboolean is_first)
{
  for (int i = PROP_ACTIVE; i < N_PROPS; i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[i]);
  g_signal_emit (self, scanned_signal, 0, is_first);
}

static void start_scan (WgComparer *self);

static void
scan_done (gpointer owner, gpointer data, const GError *error)
{
  WgComparer *self = owner;
  Scan *scan = data, old = self->result;
  gboolean is_first = self->is_first && scan->comparison != NULL;

  self->result = *scan;
  *scan = old;
  self->is_first &= !is_first;
  g_free (self->failure);
  self->failure = error != NULL ? g_strdup (error->message) : NULL;
  if (self->settings.kind == WG_COMPARE_FOLDER)
    wg_playback_ask (self->playback,
                     (WgSimRequest){ WG_SIM_REQUEST_COMPARE_DUMP, .dump = self->result.dump,
                                     .reading = self->settings.reading });
  if (self->is_stale)
    start_scan (self);
  announce (self, is_first);
}

static void
start_scan (WgComparer *self)
{
  static const WgJobType type = { scan_run, scan_done, scan_clear, G_PRIORITY_DEFAULT };
  WgTimelineSnapshot *snapshot = wg_playback_get_state (self->playback)->snapshot;

  self->is_stale = FALSE;
  g_clear_pointer (&self->scanned, wg_timeline_snapshot_unref);
  if (snapshot == NULL || !wg_comparer_is_active (self))
    {
      wg_job_cancel (&self->scanning);
      return;
    }
  self->scanned = wg_timeline_snapshot_ref (snapshot);
  wg_job_start (&type, self, &self->scanning,
                g_memdup2 (&(Scan){ copy_settings (&self->settings),
                                    wg_timeline_snapshot_ref (snapshot), self->n_engine_steps },
                           sizeof (Scan)));
}

/* A scan waits for requests that are on their way, so that the first result is not of an old
 * simulation. */
static void
follow_playback (WgComparer *self)
{
  const WgPlaybackState *state = wg_playback_get_state (self->playback);
  guint n_steps = self->n_engine_steps;

  if (state->frame == NULL || !wg_comparer_is_active (self) ||
      (self->scanned == NULL && wg_playback_is_busy (self->playback)))
    return;
  while (self->settings.kind == WG_COMPARE_ENGINE &&
         state->frame->step > state->first_step + self->n_engine_steps &&
         self->n_engine_steps < WG_MAX_MARKED_STEPS)
    self->n_engine_steps = MIN (2 * self->n_engine_steps, WG_MAX_MARKED_STEPS);
  if (state->snapshot != self->scanned || n_steps != self->n_engine_steps)
    start_scan (self);
}

static void
on_files_changed (gpointer owner)
{
  WgComparer *self = owner;

  if (self->scanning != NULL)
    self->is_stale = TRUE;
  else if (self->scanned != NULL)
    start_scan (self);
}

/* A monitor takes seconds to find a folder that was made again, so it is replaced. */
static void
on_folder_changed (gpointer owner)
{
  WgComparer *self = owner;

  wg_file_watch_set (&self->files, NULL);
  wg_file_watch_set (&self->files, self->settings.folder);
  on_files_changed (self);
}

static gboolean
matters (gpointer owner, const char *name)
{
  return *name != '.';
}

void
wg_comparer_set (WgComparer *self, const WgCompareSettings *settings)
{
  g_return_if_fail (WG_IS_COMPARER (self) && settings != NULL);
  g_return_if_fail (settings->kind != WG_COMPARE_FOLDER || settings->folder != NULL);

  g_autofree char *old_folder = (char *) self->settings.folder;

  self->settings = copy_settings (settings);
  self->n_engine_steps = FIRST_ENGINE_STEPS;
  self->is_first = TRUE;
  wg_job_cancel (&self->scanning);
  g_clear_pointer (&self->scanned, wg_timeline_snapshot_unref);
  g_clear_pointer (&self->failure, g_free);
  scan_clear (&self->result);
  wg_file_watch_set (&self->files, self->settings.folder);
  wg_file_watch_set (&self->folder, self->settings.folder);
  wg_playback_ask (self->playback, (WgSimRequest){ self->settings.kind == WG_COMPARE_ENGINE
                                                       ? WG_SIM_REQUEST_COMPARE_ENGINE
                                                       : WG_SIM_REQUEST_COMPARE_DUMP,
                                                   .engine = self->settings.engine });
  announce (self, FALSE);
}

WgComparer *
wg_comparer_new (WgPlayback *playback)
{
  g_return_val_if_fail (WG_IS_PLAYBACK (playback), NULL);

  WgComparer *self = g_object_new (WG_TYPE_COMPARER, NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (follow_playback), self,
                           G_CONNECT_SWAPPED);
  return self;
}

WgPlayback *
wg_comparer_get_playback (WgComparer *self)
{
  g_return_val_if_fail (WG_IS_COMPARER (self), NULL);

  return self->playback;
}

const WgCompareSettings *
wg_comparer_get_settings (WgComparer *self)
{
  g_return_val_if_fail (WG_IS_COMPARER (self), NULL);

  return &self->settings;
}

gboolean
wg_comparer_is_active (WgComparer *self)
{
  g_return_val_if_fail (WG_IS_COMPARER (self), FALSE);

  return self->settings.kind != WG_COMPARE_NOTHING;
}

gboolean
wg_comparer_is_scanning (WgComparer *self)
{
  g_return_val_if_fail (WG_IS_COMPARER (self), FALSE);

  return wg_comparer_is_active (self) && (self->scanning != NULL || self->scanned == NULL);
}

const WgComparison *
wg_comparer_get_result (WgComparer *self)
{
  g_return_val_if_fail (WG_IS_COMPARER (self), NULL);

  return self->result.comparison;
}

const WgHint *
wg_comparer_get_hint (WgComparer *self)
{
  g_return_val_if_fail (WG_IS_COMPARER (self), NULL);

  return self->result.has_hint ? &self->result.hint : NULL;
}

static char *
summarise (WgComparer *self)
{
  const WgCompareSettings *settings = &self->settings;

  if (self->failure != NULL || !wg_comparer_is_active (self))
    return g_strdup (self->failure ?: "");

  g_autofree char *name = settings->folder != NULL
                              ? wg_path_display_name (settings->folder)
                              : g_strdup (wg_engine_get_title (settings->engine));
  g_autofree char *outcome = self->result.comparison != NULL
                                 ? wg_comparison_summarise (self->result.comparison)
                                 : g_strdup (_ ("Comparing…"));
  /* Translators: the name of a folder or a build, then a sentence such as "No difference up to
   * step 9." */
  return g_strdup_printf (C_ ("comparison", "%s: %s"), name, outcome);
}

static void
wg_comparer_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WgComparer *self = WG_COMPARER (object);

  if (id == PROP_ACTIVE)
    g_value_set_boolean (value, wg_comparer_is_active (self));
  else if (id == PROP_HAS_FOLDER)
    g_value_set_boolean (value, self->settings.folder != NULL);
  else if (id == PROP_SUMMARY)
    g_value_take_string (value, summarise (self));
  else
    g_value_take_string (value,
                         self->result.has_hint ? wg_hint_describe (&self->result.hint) : NULL);
}

static void
wg_comparer_dispose (GObject *object)
{
  WgComparer *self = WG_COMPARER (object);

  wg_job_cancel (&self->scanning);
  wg_file_watch_set (&self->files, NULL);
  wg_file_watch_set (&self->folder, NULL);
  scan_clear (&self->result);
  g_free ((char *) g_steal_pointer (&self->settings.folder));
  g_clear_pointer (&self->scanned, wg_timeline_snapshot_unref);
  g_clear_pointer (&self->failure, g_free);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (wg_comparer_parent_class)->dispose (object);
}

static void
wg_comparer_class_init (WgComparerClass *class)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (class)->dispose = wg_comparer_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_comparer_get_property;
  properties[PROP_ACTIVE] = g_param_spec_boolean ("active", NULL, NULL, FALSE, flags);
  properties[PROP_HAS_FOLDER] = g_param_spec_boolean ("has-folder", NULL, NULL, FALSE, flags);
  properties[PROP_SUMMARY] = g_param_spec_string ("summary", NULL, NULL, NULL, flags);
  properties[PROP_HINT] = g_param_spec_string ("hint", NULL, NULL, NULL, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  scanned_signal = g_signal_new ("scanned", WG_TYPE_COMPARER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
wg_comparer_init (WgComparer *self)
{
  self->files = (WgFileWatch){ on_files_changed, self, WG_FILE_WATCH_REST, .patience = PATIENCE,
                               .matters = matters };
  self->folder = (WgFileWatch){ on_folder_changed, self, WG_FILE_WATCH_REST, .patience = PATIENCE };
}

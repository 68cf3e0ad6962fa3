#include "packs/ui/wg-audit-session.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 50
/* Building a row takes GTK about a millisecond, so the first ones are added a few at a time. */
#define ROWS_A_TURN 24
#define ROWS_EVER_BUILT 256

G_DEFINE_FINAL_TYPE (WgAuditSession, wg_audit_session, G_TYPE_OBJECT)

typedef struct
{
  WgAuditSessionFunc func;
  gpointer data;
  char *text;
} Waiting;

/* Every job of a session has this for its data. */
typedef struct
{
  WgAudit *audit;
  WgReviews *reviews;
  GCancellable *stop;
  WgProgress progress;
  GError *review_error;
  GWeakRef session;
  guint pack_serial;
  Waiting *waiting;
  gboolean is_current;
  GPtrArray *items; /* not for the worker */
  const WgAuditFile **files;
} Task;

static void
waiting_free (gpointer data)
{
  g_free (((Waiting *) data)->text);
  g_free (data);
}

static Task *
task_new (WgAuditSession *self)
{
  Task *task = g_new (Task, 1);

  *task = (Task){ wg_audit_ref (self->audit), wg_reviews_ref (self->reviews),
                  g_object_ref (self->stop) };
  task->pack_serial = self->pack_serial;
  g_weak_ref_init (&task->session, self);
  return task;
}

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_free (task->files);
  g_clear_pointer (&task->items, g_ptr_array_unref);
  g_clear_pointer (&task->waiting, waiting_free);
  g_weak_ref_clear (&task->session);
  g_clear_error (&task->review_error);
  g_object_unref (task->stop);
  wg_reviews_unref (task->reviews);
  wg_audit_unref (task->audit);
}

static void
release_waiting (WgAuditSession *self)
{
  for (Waiting *waiting; self->poll == 0 && (waiting = g_queue_pop_head (&self->waiting)) != NULL;)
    {
      waiting->func (waiting->data, waiting->text);
      waiting_free (waiting);
    }
}

static void
announce_change (WgAuditSession *self)
{
  g_object_notify (G_OBJECT (self), "summary");
  g_signal_emit_by_name (self, "changed");
}

static void
refresh_verdicts (WgAuditSession *self)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->items)); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), i);

      wg_audit_item_refresh (item, self->reviews);
    }
  announce_change (self);
}

static gboolean
take_files (gpointer data)
{
  WgAuditSession *self = data;
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_items = g_list_model_get_n_items (G_LIST_MODEL (self->items)),
        most = ROWS_A_TURN * (n_items < ROWS_EVER_BUILT ? 1 : 20);

  for (const WgAuditFile *file;
       added->len < most && (file = wg_audit_take_finished (self->audit)) != NULL;)
    {
      WgAuditItem *item = wg_audit_item_new (self->audit, file, self->reviews);

      if (file->animation != NULL && g_hash_table_contains (self->animations, file->animation))
        wg_audit_item_join (item, g_hash_table_lookup (self->animations, file->animation));
      else if (file->animation != NULL)
        g_hash_table_insert (self->animations, file->animation, item);
      g_ptr_array_add (added, item);
    }
  g_list_store_splice (self->items, n_items, 0, added->pdata, added->len);

  gboolean goes_on = wg_audit_session_is_running (self) || added->len == most;
  if (!goes_on)
    self->poll = 0;
  announce_change (self);
  release_waiting (self);
  return goes_on;
}

static void
run_audit (gpointer data, WgJob *job)
{
  Task *task = data;

  wg_reviews_load (task->reviews, &task->review_error);
  wg_audit_run (task->audit, &task->progress, task->stop, &job->error);
}

static void
hide_progress (WgAuditSession *self)
{
  if (self->progress_row != NULL && gtk_widget_get_parent (GTK_WIDGET (self->progress_row)) != NULL)
    wg_job_row_dismiss (self->progress_row);
  g_clear_weak_pointer (&self->progress_row);
}

static void
on_audit_done (gpointer owner, gpointer data, const GError *error)
{
  WgAuditSession *self = owner;
  Task *task = data;
  WgDocument *document = wg_selection_get_document (wg_workspace_get_selection (self->workspace));

  hide_progress (self);
  if (error != NULL)
    {
      self->outcome = g_strdup (
          g_cancellable_is_cancelled (task->stop) ? _ ("Stopped before the end.") : error->message);
      g_queue_clear_full (&self->waiting, waiting_free);
    }
  if (task->review_error != NULL)
    wg_workspace_say (self->workspace, "%s", task->review_error->message);
  wg_problems_add_all (wg_document_get_problems (document), self->audit->problems);
  wg_document_publish (document);
  g_signal_emit_by_name (self, "finished");
}

/* Ends the audit, and hears no more of it. */
static void
abandon (WgAuditSession *self)
{
  hide_progress (self);
  g_cancellable_cancel (self->stop);
  g_clear_object (&self->stop);
  wg_job_cancel (&self->auditing);
  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_pointer (&self->outcome, g_free);
}

void
wg_audit_session_start (WgAuditSession *self, const char *root, const char *folder, WgTarget target)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (self) && root != NULL);

  static const WgJobType type = { run_audit, on_audit_done, task_clear };
  /* It has a game of its own, since the document's may have been read before the files changed. */
  g_autoptr (WgGame) game = wg_game_new (root);
  g_autoptr (WgAudit) old_audit = self->audit;
  g_autofree char *old_root = self->root, *old_folder = self->folder;
  gboolean is_same_pack = g_strcmp0 (root, old_root) == 0 && g_strcmp0 (folder, old_folder) == 0;

  abandon (self);
  self->pack_serial += !is_same_pack;
  if (!is_same_pack)
    g_queue_clear_full (&self->waiting, waiting_free);
  self->root = g_strdup (root);
  self->target = target;
  self->folder = g_strdup (folder);
  self->audit = wg_audit_new (game, folder, target);
  self->stop = g_cancellable_new ();
  self->poll = g_timeout_add (POLL_MILLISECONDS, take_files, self);

  Task *task = task_new (self);
  wg_job_start (&type, self, &self->auditing, task);
  g_set_weak_pointer (&self->progress_row, wg_workspace_watch_job (self->workspace, _ ("Auditing"),
                                                                   &task->progress, self->stop));
  g_signal_emit_by_name (self, "starting", is_same_pack);
  g_hash_table_remove_all (self->animations);
  g_list_store_remove_all (self->items);
  announce_change (self);
}

void
wg_audit_session_restart (WgAuditSession *self)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (self));

  wg_audit_session_start (self, self->root, self->folder, self->target);
}

void
wg_audit_session_stop (WgAuditSession *self)
{
  if (wg_audit_session_is_running (self))
    g_cancellable_cancel (self->stop);
}

gboolean
wg_audit_session_is_running (WgAuditSession *self)
{
  g_return_val_if_fail (WG_IS_AUDIT_SESSION (self), FALSE);

  return self->auditing != NULL;
}

gboolean
wg_audit_session_is_settled (WgAuditSession *self)
{
  g_return_val_if_fail (WG_IS_AUDIT_SESSION (self), FALSE);

  return self->poll == 0;
}

static void
run_recheck (gpointer data, WgJob *job)
{
  Task *task = data;

  task->is_current = wg_audit_is_current (task->audit, &job->progress, job->cancellable);
  /* The audit has reported a file that cannot be read, and so does every save. */
  wg_reviews_load (task->reviews, NULL);
}

static void
on_recheck_done (gpointer workspace, gpointer data, const GError *error)
{
  Task *task = data;
  g_autoptr (WgAuditSession) self = g_weak_ref_get (&task->session);

  if (self == NULL || self->pack_serial != task->pack_serial)
    return;
  g_queue_push_tail (&self->waiting, g_steal_pointer (&task->waiting));
  refresh_verdicts (self);
  if (self->audit == task->audit && !task->is_current)
    wg_audit_session_restart (self);
  release_waiting (self);
}

void
wg_audit_session_when_current (WgAuditSession *self,
                               WgAuditSessionFunc func,
                               gpointer data,
                               const char *text)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (self) && self->audit != NULL && func != NULL);

  static const WgJobType type = { run_recheck, on_recheck_done, task_clear };
  Waiting *waiting = g_memdup2 (&(Waiting){ func, data, g_strdup (text) }, sizeof (Waiting));

  if (wg_audit_session_is_running (self))
    {
      g_queue_push_tail (&self->waiting, waiting);
      return;
    }

  Task *task = task_new (self);
  task->waiting = waiting;
  wg_workspace_start_job (self->workspace, _ ("Looking for changed files"), &type, task);
}

/* A new status can change that of other frames, and the coverage, so then it starts afresh. */
static gboolean
replace_file (WgAuditSession *self, WgAuditItem *item, const WgAuditFile *file)
{
  if (wg_audit_session_is_running (self) || item->file->status != file->status)
    {
      wg_audit_session_restart (self);
      return FALSE;
    }
  wg_audit_replace_file (item->audit, item->file, file);
  wg_audit_item_update (item, file, self->reviews);
  return TRUE;
}

void
wg_audit_session_update_item (WgAuditSession *self, WgAuditItem *item, const WgAuditFile *file)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (self) && WG_IS_AUDIT_ITEM (item) && file != NULL);

  if (replace_file (self, item, file))
    announce_change (self);
}

static void
rejudge_file (guint index, gpointer data)
{
  Task *task = data;

  task->files[index] = wg_audit_judge_again (task->audit, task->files[index], FALSE);
}

static void
run_rejudge (gpointer data, WgJob *job)
{
  wg_parallel_for (((Task *) data)->items->len, rejudge_file, data, NULL, job->cancellable);
}

static void
on_rejudge_done (gpointer owner, gpointer data, const GError *error)
{
  WgAuditSession *self = owner;
  Task *task = data;

  for (guint i = 0; i < task->items->len && self->audit == task->audit; i++)
    if (!replace_file (self, task->items->pdata[i], task->files[i]))
      return;
  announce_change (self);
}

void
wg_audit_session_rejudge (WgAuditSession *self, const GPtrArray *files)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (self) && self->audit != NULL && files != NULL);

  static const WgJobType type = { run_rejudge, on_rejudge_done, task_clear };
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);

  if (!wg_audit_session_is_settled (self))
    {
      wg_audit_session_restart (self);
      return;
    }

  Task *task = task_new (self);
  task->items = g_ptr_array_new_with_free_func (g_object_unref);
  task->files = g_new0 (const WgAuditFile *, files->len + 1);
  for (guint i = 0; i < files->len; i++)
    g_hash_table_add (wanted, files->pdata[i]);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->items)); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), i);

      if (!g_hash_table_remove (wanted, item->file->file))
        continue;
      task->files[task->items->len] = item->file;
      g_ptr_array_add (task->items, g_steal_pointer (&item));
    }
  wg_job_start (&type, self, NULL, task);
}

static void
run_save (gpointer data, WgJob *job)
{
  wg_reviews_save (((Task *) data)->reviews, &job->error);
}

static void
on_save_done (gpointer owner, gpointer data, const GError *error)
{
  WgAuditSession *self = owner;

  self->saving = FALSE;
  if (error != NULL)
    wg_workspace_say (self->workspace, _ ("The verdict is not saved. %s"), error->message);
  if (self->unsaved)
    wg_audit_session_save_reviews (self);
  else
    refresh_verdicts (self);
}

/* There is one write at a time. What is decided meanwhile goes in the next, at once. */
void
wg_audit_session_save_reviews (WgAuditSession *self)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (self) && self->audit != NULL);

  static const WgJobType type = { run_save, on_save_done, task_clear, .must_finish = TRUE };

  self->unsaved = self->saving;
  if (!self->saving)
    wg_job_start (&type, self, NULL, task_new (self));
  self->saving = TRUE;
  g_object_notify (G_OBJECT (self), "summary");
}

static char *
summarise (WgAuditSession *self)
{
  g_autofree char *counts = wg_audit_items_summarise (G_LIST_MODEL (self->items));

  return g_strjoin (
      " · ", counts,
      g_list_model_get_n_items (G_LIST_MODEL (self->items)) > 0 ? self->outcome : NULL, NULL);
}

static void
wg_audit_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_take_string (value, summarise (WG_AUDIT_SESSION (object)));
}

static void
wg_audit_session_dispose (GObject *object)
{
  WgAuditSession *self = WG_AUDIT_SESSION (object);

  abandon (self);
  self->pack_serial++;
  g_queue_clear_full (&self->waiting, waiting_free);
  /* The window is closing, so no later job would write what is waiting. */
  if (self->saving)
    wg_reviews_save (self->reviews, NULL);
  self->saving = self->unsaved = FALSE;
  g_list_store_remove_all (self->items);
  G_OBJECT_CLASS (wg_audit_session_parent_class)->dispose (object);
}

static void
wg_audit_session_finalize (GObject *object)
{
  WgAuditSession *self = WG_AUDIT_SESSION (object);

  g_object_unref (self->items);
  g_hash_table_unref (self->animations);
  g_clear_pointer (&self->audit, wg_audit_unref);
  wg_reviews_unref (self->reviews);
  g_free (self->folder);
  g_free (self->root);
  G_OBJECT_CLASS (wg_audit_session_parent_class)->finalize (object);
}

static void
wg_audit_session_class_init (WgAuditSessionClass *class)
{
  static const char *const signals[] = { "changed", "finished", "built" };
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->get_property = wg_audit_session_get_property;
  object_class->dispose = wg_audit_session_dispose;
  object_class->finalize = wg_audit_session_finalize;
  g_object_class_install_property (
      object_class, 1,
      g_param_spec_string ("summary", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_signal_new ("starting", WG_TYPE_AUDIT_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], WG_TYPE_AUDIT_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
}

static void
wg_audit_session_init (WgAuditSession *self)
{
  self->reviews = wg_reviews_new ();
  self->items = g_list_store_new (WG_TYPE_AUDIT_ITEM);
  self->animations = g_hash_table_new (g_str_hash, g_str_equal);
}

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "packs/ui/wg-audit-page-private.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 50
/* Building a row takes GTK about a millisecond, so the first ones are added a few at a time. */
#define ROWS_A_TURN 24
#define ROWS_EVER_BUILT 256

struct _WgAuditRun
{
  WgAudit *audit;
  WgReviews *reviews;
  GCancellable *stop; /* unlike the work's own, it lets the files so far be shown */
  WgProgress progress;
  GError *error, *review_error;
};

typedef struct
{
  WgAuditPageFunc func;
  char *path;
} Waiting;

static void
waiting_free (gpointer data)
{
  g_free (((Waiting *) data)->path);
  g_free (data);
}

void
wg_audit_page_forget_waiting (WgAuditPage *self)
{
  g_return_if_fail (self != NULL);

  g_queue_clear_full (&self->waiting, waiting_free);
}

static void
release_waiting (WgAuditPage *self)
{
  for (Waiting *waiting; (waiting = g_queue_pop_head (&self->waiting)) != NULL;)
    {
      waiting->func (self, waiting->path);
      waiting_free (waiting);
    }
}

/* Comes back to the file that was on show; if that has gone, to the one that has its place. */
static void
restore_selection (WgAuditPage *self, gboolean is_complete)
{
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->rows)), position = 0;

  if (gtk_single_selection_get_selected_item (self->rows) != NULL || n_rows == 0)
    return;
  for (; self->shown != NULL && position < n_rows; position++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

      if (g_str_equal (item->file->file, self->shown))
        break;
    }
  if (position == n_rows && !is_complete)
    return;
  if (position == n_rows)
    position = MIN (self->shown_row, n_rows - 1);
  gtk_single_selection_set_selected (self->rows, position);
  wg_compat_scroll_to (GTK_WIDGET (self->table), position);
}

static gboolean
take_files (gpointer data)
{
  WgAuditPage *self = data;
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

  if (self->run == NULL && added->len < most)
    {
      self->poll = 0;
      gtk_filter_changed (self->cell_filter, GTK_FILTER_CHANGE_LESS_STRICT);
    }
  restore_selection (self, self->poll == 0);
  wg_audit_page_show_status (self);
  if (self->poll == 0)
    release_waiting (self);
  return self->poll != 0;
}

static void
audit_run (gpointer data, WgJob *job)
{
  WgAuditRun *run = data;

  wg_reviews_load (run->reviews, &run->review_error);
  wg_audit_run (run->audit, &run->progress, run->stop, &run->error);
}

static void
hide_progress (WgAuditPage *self)
{
  if (self->progress_row != NULL && gtk_widget_get_parent (GTK_WIDGET (self->progress_row)) != NULL)
    wg_job_row_dismiss (self->progress_row);
  g_clear_weak_pointer (&self->progress_row);
}

static void
audit_done (gpointer owner, gpointer data, const GError *error)
{
  WgAuditPage *self = owner;
  WgAuditRun *run = g_steal_pointer (&self->run);
  WgDocument *document = wg_selection_get_document (wg_page_get_selection (self));

  hide_progress (self);
  if (run->error != NULL)
    {
      self->outcome =
          g_strdup (g_cancellable_is_cancelled (run->stop) ? _ ("Stopped before the end.")
                                                           : run->error->message);
      wg_audit_page_forget_waiting (self);
    }
  else
    wg_coverage_pane_show (self->coverage, self->audit, wg_page_get_selection (self));
  if (run->review_error != NULL)
    wg_workspace_say (wg_page_get_workspace (self), "%s", run->review_error->message);
  wg_problems_add_all (wg_document_get_problems (document), self->audit->problems);
  wg_document_publish (document);
}

static void
audit_clear (gpointer data)
{
  WgAuditRun *run = data;

  g_clear_error (&run->review_error);
  g_clear_error (&run->error);
  g_object_unref (run->stop);
  wg_reviews_unref (run->reviews);
  wg_audit_unref (run->audit);
}

void
wg_audit_page_abandon (WgAuditPage *self)
{
  hide_progress (self);
  if (self->run != NULL)
    g_cancellable_cancel (g_steal_pointer (&self->run)->stop);
  wg_job_cancel (&self->auditing);
  wg_job_cancel (&self->loading);
  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_pointer (&self->outcome, g_free);
}

void
wg_audit_page_start (WgAuditPage *self, const char *folder)
{
  g_return_if_fail (self != NULL);

  static const WgJobType type = { audit_run, audit_done, audit_clear };
  /* A game of its own, since the document's may have been read before the files changed. */
  g_autoptr (WgGame) game = wg_game_new (self->root);
  g_autoptr (WgAudit) old_audit = self->audit;
  g_autofree char *old_folder = self->folder;

  wg_audit_page_abandon (self);
  if (g_strcmp0 (folder, old_folder) != 0)
    {
      self->shown_row = 0;
      wg_audit_page_forget_waiting (self);
    }
  else if (gtk_single_selection_get_selected_item (self->rows) != NULL)
    self->shown_row = gtk_single_selection_get_selected (self->rows);
  self->folder = g_strdup (folder);
  self->audit = wg_audit_new (game, folder);
  self->run = g_memdup2 (&(WgAuditRun){ wg_audit_ref (self->audit), wg_reviews_ref (self->reviews),
                                        g_cancellable_new () },
                         sizeof (WgAuditRun));
  self->poll = g_timeout_add (POLL_MILLISECONDS, take_files, self);
  g_hash_table_remove_all (self->animations);
  g_list_store_remove_all (self->items);
  wg_coverage_pane_show (self->coverage, NULL, NULL);
  wg_job_start (&type, self, &self->auditing, self->run);

  g_autofree char *name = wg_path_display_name (self->audit->folder),
                  *path = wg_path_display (self->audit->folder);
  g_autofree char *label = g_strdup_printf (_ ("Pack: %s"), name);
  gtk_label_set_text (self->pack_label, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->pack_label), path);
  g_set_weak_pointer (&self->progress_row,
                      wg_workspace_watch_job (wg_page_get_workspace (self), _ ("Auditing"),
                                              &self->run->progress, self->run->stop));
  wg_audit_review_follow (self);
  wg_audit_page_show_status (self);
}

void
wg_audit_page_stop (WgAuditPage *self)
{
  g_return_if_fail (self != NULL);

  if (self->run != NULL)
    g_cancellable_cancel (self->run->stop);
}

typedef struct
{
  GWeakRef page;
  WgAudit *audit;
  WgReviews *reviews;
  Waiting *waiting;
  gboolean is_current;
} Recheck;

static void
recheck_run (gpointer data, WgJob *job)
{
  Recheck *recheck = data;

  recheck->is_current = wg_audit_is_current (recheck->audit, &job->progress, job->cancellable);
  /* The audit has reported a file that cannot be read, and so does every save. */
  wg_reviews_load (recheck->reviews, NULL);
}

static void
recheck_done (gpointer workspace, gpointer data, const GError *error)
{
  Recheck *recheck = data;
  g_autoptr (WgAuditPage) self = g_weak_ref_get (&recheck->page);

  if (self == NULL || g_strcmp0 (self->audit->folder, recheck->audit->folder) != 0)
    return;
  g_queue_push_tail (&self->waiting, g_steal_pointer (&recheck->waiting));
  wg_audit_review_refresh (self);
  if (self->audit == recheck->audit && !recheck->is_current)
    wg_audit_page_start (self, self->folder);
  else if (self->poll == 0)
    release_waiting (self);
}

static void
recheck_clear (gpointer data)
{
  Recheck *recheck = data;

  g_clear_pointer (&recheck->waiting, waiting_free);
  wg_reviews_unref (recheck->reviews);
  wg_audit_unref (recheck->audit);
  g_weak_ref_clear (&recheck->page);
}

void
wg_audit_page_when_current (WgAuditPage *self, WgAuditPageFunc func, const char *path)
{
  static const WgJobType type = { recheck_run, recheck_done, recheck_clear };

  if (self->audit == NULL)
    return;

  Waiting *waiting = g_memdup2 (&(Waiting){ func, g_strdup (path) }, sizeof (Waiting));
  if (self->run != NULL)
    {
      g_queue_push_tail (&self->waiting, waiting);
      return;
    }

  Recheck *recheck = g_new (Recheck, 1);
  *recheck = (Recheck){ .audit = wg_audit_ref (self->audit),
                        .reviews = wg_reviews_ref (self->reviews),
                        .waiting = waiting };
  g_weak_ref_init (&recheck->page, self);
  wg_workspace_start_job (wg_page_get_workspace (self), _ ("Looking for changed files"), &type,
                          recheck);
}

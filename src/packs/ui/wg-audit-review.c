#include "base/wg-job.h"
#include "packs/ui/wg-audit-page-private.h"
#include "packs/wg-pair-finder.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/window/wg-window-keys.h"

#include <glib/gi18n.h>

static gboolean
in_grid (WgAuditPage *self)
{
  return g_str_equal (self->view, "grid");
}

static GtkSelectionModel *
get_model (WgAuditPage *self)
{
  return in_grid (self) ? self->cells : GTK_SELECTION_MODEL (self->rows);
}

/* Borrowed items. A cell stands for every frame of its animation. */
static GPtrArray *
list_selected (WgAuditPage *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (get_model (self));
  GPtrArray *items = g_ptr_array_new ();
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    {
      g_autoptr (WgAuditItem) item =
          g_list_model_get_item (G_LIST_MODEL (get_model (self)), position);

      /* The selection lags behind a list that is being emptied. */
      if (item == NULL)
        continue;
      if (in_grid (self))
        g_ptr_array_extend (items, item->frames, NULL, NULL);
      else
        g_ptr_array_add (items, item);
    }
  return items;
}

typedef struct
{
  WgReviews *reviews;
} Save;

static void save (WgAuditPage *self);

static void
save_run (gpointer data, WgJob *job)
{
  wg_reviews_save (((Save *) data)->reviews, &job->error);
}

static void
save_done (gpointer owner, gpointer data, const GError *error)
{
  WgAuditPage *self = owner;

  self->saving = FALSE;
  if (error != NULL)
    wg_workspace_say (wg_page_get_workspace (self), _ ("The verdict is not saved. %s"),
                      error->message);
  if (self->unsaved)
    save (self);
  else
    wg_audit_review_refresh (self);
}

static void
save_clear (gpointer data)
{
  wg_reviews_unref (((Save *) data)->reviews);
}

/* One write at a time; what is decided meanwhile goes in the next, at once. */
static void
save (WgAuditPage *self)
{
  static const WgJobType type = { save_run, save_done, save_clear, .must_finish = TRUE };

  self->unsaved = self->saving;
  if (!self->saving)
    wg_job_start (&type, self, NULL,
                  g_memdup2 (&(Save){ wg_reviews_ref (self->reviews) }, sizeof (Save)));
  self->saving = TRUE;
}

void
wg_audit_review_flush (WgAuditPage *self)
{
  g_return_if_fail (self != NULL);

  if (self->saving)
    wg_reviews_save (self->reviews, NULL);
  self->unsaved = FALSE;
}

void
wg_audit_review_refresh (WgAuditPage *self)
{
  g_return_if_fail (self != NULL);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->items)); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), i);

      wg_audit_item_refresh (item, self->reviews);
    }
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->note)) == NULL)
    wg_audit_review_follow (self);
  wg_audit_page_show_status (self);
}

static void
step (WgAuditPage *self, int direction)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (get_model (self));
  guint from =
      direction > 0 ? gtk_bitset_get_maximum (selected) : gtk_bitset_get_minimum (selected);
  guint position = gtk_bitset_is_empty (selected) ? 0 : from + direction;

  if (position >= g_list_model_get_n_items (G_LIST_MODEL (get_model (self))))
    return;
  gtk_selection_model_select_item (get_model (self), position, TRUE);
  wg_compat_scroll_to (in_grid (self) ? GTK_WIDGET (self->grid) : GTK_WIDGET (self->table),
                       position);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step (self, g_str_has_suffix (g_action_get_name (G_ACTION (action)), "next") ? 1 : -1);
}

static void
on_verdict (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgAuditPage *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  WgVerdict verdict = g_str_has_suffix (name, "accept") ? WG_VERDICT_ACCEPT
                      : g_str_has_suffix (name, "redo") ? WG_VERDICT_REDO
                                                        : WG_VERDICT_NONE;
  g_autoptr (GPtrArray) items = list_selected (self);

  for (guint i = 0; i < items->len; i++)
    {
      WgAuditItem *item = items->pdata[i];
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (key.hash != NULL)
        wg_reviews_set_verdict (self->reviews, &key, verdict);
      wg_audit_item_refresh (item, self->reviews);
    }
  save (self);
  wg_audit_page_show_status (self);
  if (verdict != WG_VERDICT_NONE)
    step (self, 1);
}

/* A file that was marked before, or that has changed since, is left for the user to look at. */
static void
accept_clean (WgAuditPage *self, const char *unused)
{
  guint count = 0;

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->items)); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), i);
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (item->verdict != WG_VERDICT_NONE || !item->file->compared || key.hash == NULL ||
          wg_audit_file_has_fault (item->file))
        continue;
      wg_reviews_accept_unreviewed (self->reviews, &key);
      wg_audit_item_refresh (item, self->reviews);
      count++;
    }
  save (self);
  wg_audit_page_show_status (self);
  wg_workspace_say (wg_page_get_workspace (self),
                    ngettext ("Accepted %u file", "Accepted %u files", count), count);
}

static void
on_accept_clean (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_audit_page_when_current (self, accept_clean, NULL);
}

static void
on_note_changed (WgAuditPage *self)
{
  g_autoptr (GPtrArray) items = self->filling_note ? NULL : list_selected (self);
  g_autofree char *before = self->note_text;

  self->note_text = g_strdup (gtk_editable_get_text (self->note));
  for (guint i = 0; items != NULL && i < items->len; i++)
    {
      WgAuditItem *item = items->pdata[i];
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (key.hash != NULL)
        wg_reviews_edit_note (self->reviews, &key, before, self->note_text);
      wg_audit_item_refresh (item, self->reviews);
    }
  if (items != NULL)
    save (self);
}

/* Gives the keys back to the review. */
static void
on_note_activated (WgAuditPage *self)
{
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
}

static void
on_note (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (WG_AUDIT_PAGE (self)->note));
}

static gboolean
on_key (gpointer self, guint key)
{
  static const char keys[] = "jkarun";
  static const char *const actions[] = { "win.audit-next", "win.audit-previous", "win.audit-accept",
                                         "win.audit-redo", "win.audit-clear",    "win.audit-note" };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    if (gdk_keyval_to_lower (key) == (guint) keys[i] &&
        gtk_widget_get_mapped (WG_AUDIT_PAGE (self)->review_bar))
      return gtk_widget_activate_action (self, actions[i], NULL);
  return FALSE;
}

typedef struct
{
  WgAuditItem *item; /* not for the worker */
  WgAudit *audit;
  const WgAuditFile *file;
  gboolean is_saved_anew;
  WgPairing *pairing;
} Load;

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;

  const WgAuditFile *judged = load->file;

  load->file = wg_audit_judge_again (load->audit, judged, load->is_saved_anew);
  load->is_saved_anew = load->file != judged;
  load->pairing = wg_pair_audited (load->audit, load->file);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgAuditPage *self = owner;
  Load *load = data;
  const WgAuditFile *old = load->item->file;
  gboolean is_same = g_strcmp0 (self->shown, load->file->file) == 0;

  g_free (self->shown);
  self->shown = g_strdup (load->file->file);
  wg_compare_pane_show (self->pane, g_steal_pointer (&load->pairing), is_same);
  if (!load->is_saved_anew)
    return;

  /* A new status can change that of other frames, and the coverage. */
  if (self->run != NULL || old->status != load->file->status)
    {
      wg_audit_page_start (self, self->folder);
      return;
    }
  wg_audit_replace_file (load->audit, old, load->file);
  wg_audit_item_update (load->item, load->file, self->reviews);
  wg_audit_page_show_status (self);
}

static void
load_clear (gpointer data)
{
  g_clear_pointer (&((Load *) data)->pairing, wg_pairing_free);
  g_object_unref (((Load *) data)->item);
}

static void
load_selected (WgAuditPage *self, gboolean is_saved_anew)
{
  static const WgJobType type = { load_run, load_done, load_clear };
  WgAuditItem *item = gtk_single_selection_get_selected_item (self->rows);

  if (item != NULL)
    wg_job_start (&type, self, &self->loading,
                  g_memdup2 (&(Load){ g_object_ref (item), item->audit, item->file, is_saved_anew },
                             sizeof (Load)));
  else if (self->run == NULL)
    {
      wg_job_cancel (&self->loading);
      wg_compare_pane_show (self->pane, NULL, FALSE);
    }
}

static void
on_file_changed (WgAuditPage *self)
{
  load_selected (self, TRUE);
}

void
wg_audit_review_follow (WgAuditPage *self)
{
  static const char *const actions[] = { "audit-accept", "audit-redo", "audit-clear" };
  g_autoptr (GPtrArray) items = list_selected (self);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    wg_workspace_enable_action (wg_page_get_workspace (self), actions[i], items->len > 0);
  /* An entry that turns insensitive never hears that it has lost the focus. */
  if (items->len == 0 && gtk_widget_get_focus_child (GTK_WIDGET (self->note)) != NULL)
    on_note_activated (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->note), items->len > 0);
  self->filling_note = TRUE;
  gtk_editable_set_text (self->note,
                         items->len > 0 ? ((WgAuditItem *) items->pdata[0])->note ?: "" : "");
  self->filling_note = FALSE;
}

static void
on_row_selected (WgAuditPage *self)
{
  wg_audit_review_follow (self);
  load_selected (self, FALSE);
}

/* Opens the cell's file in the comparison. */
static void
on_cell_activated (WgAuditPage *self, guint cell)
{
  g_autoptr (WgAuditItem) first = g_list_model_get_item (G_LIST_MODEL (self->cells), cell);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.audit-view", "s", "files");
  for (guint position = 0; position < g_list_model_get_n_items (G_LIST_MODEL (self->rows));
       position++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

      if (item->frames != first->frames)
        continue;
      gtk_single_selection_set_selected (self->rows, position);
      wg_compat_scroll_to (GTK_WIDGET (self->table), position);
      return;
    }
}

void
wg_audit_review_set_up (WgAuditPage *self)
{
  g_return_if_fail (self != NULL);

  static const GActionEntry actions[] = {
    { "audit-next", on_step },
    { "audit-previous", on_step },
    { "audit-accept", on_verdict },
    { "audit-redo", on_verdict },
    { "audit-clear", on_verdict },
    { "audit-note", on_note },
    { "audit-accept-clean", on_accept_clean },
  };

  wg_workspace_add_document_actions (wg_page_get_workspace (self), actions, G_N_ELEMENTS (actions),
                                     self);
  wg_window_keys_add (self, on_key, NULL);
  g_signal_connect_swapped (self->rows, "notify::selected-item", G_CALLBACK (on_row_selected),
                            self);
  g_signal_connect_swapped (self->cells, "selection-changed", G_CALLBACK (wg_audit_review_follow),
                            self);
  g_signal_connect_swapped (self->grid, "activate", G_CALLBACK (on_cell_activated), self);
  g_signal_connect_swapped (self->note, "changed", G_CALLBACK (on_note_changed), self);
  g_signal_connect_swapped (self->note, "activate", G_CALLBACK (on_note_activated), self);
  g_signal_connect_swapped (self->pane, "file-changed", G_CALLBACK (on_file_changed), self);
}

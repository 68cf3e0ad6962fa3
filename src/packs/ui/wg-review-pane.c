#include "packs/ui/wg-review-pane.h"

#include "packs/ui/wg-action-button.h"
#include "packs/ui/wg-coverage-pane.h"
#include "packs/ui/wg-mend-bar.h"
#include "packs/ui/wg-verdict-bar.h"
#include "packs/wg-pair-finder.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgReviewPane
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkDropDown *filters;
  GtkStack *stack;
  GtkWidget *paned;
  GtkColumnView *table;
  GtkGridView *grid;
  WgComparePane *pane;
  WgCoveragePane *coverage;
  AdwStatusPage *empty;
  GtkButton *empty_button;
  GtkWidget *bars;
  WgVerdictBar *verdict_bar;
  WgMendBar *mend_bar;
  WgPackHistory *history;

  WgAuditSession *session;
  WgAuditList list;
  const char *view; /* interned */
  char *shown;      /* the file in the comparison, which a new audit comes back to */
  guint shown_row;
  gboolean is_complete;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgReviewPane, wg_review_pane, GTK_TYPE_BOX)

/* `action` may be NULL, for no button. */
static void
explain_emptiness (WgReviewPane *self,
                   const char *title,
                   const char *advice,
                   const char *label,
                   const char *action)
{
  g_autofree char *markup = g_markup_escape_text (advice, -1);

  adw_status_page_set_title (self->empty, title);
  adw_status_page_set_description (self->empty, markup);
  gtk_widget_set_visible (GTK_WIDGET (self->empty_button), action != NULL);
  if (action != NULL)
    wg_action_button_set (self->empty_button, label, action);
}

static void
show_empty (WgReviewPane *self)
{
  const WgAuditSession *session = self->session;

  if (g_list_model_get_n_items (G_LIST_MODEL (session->items)) > 0)
    explain_emptiness (self, _ ("No File Matches"), _ ("Clear the filter to see the rest."), NULL,
                       NULL);
  else if (session->outcome != NULL)
    explain_emptiness (self, _ ("Nothing Was Audited"), session->outcome, _ ("Choose a Folder…"),
                       "win.audit-choose");
  else if (session->target == WG_TARGET_PACKAGES)
    explain_emptiness (self, _ ("No Texture Differs"),
                       _ ("Choose a folder of rebuilt packages. Each texture that differs from the "
                          "game’s is listed here."),
                       _ ("Choose a Folder…"), "win.audit-choose");
  else if (session->audit->has_packages)
    explain_emptiness (
        self, _ ("These Are Packages"),
        _ ("The folder has no loose pictures. It may be a pack for OldUnreal or SurrealEngine."),
        _ ("Review as Rebuilt Packages"), "win.pack-target::packages");
  else
    explain_emptiness (self, _ ("No Replacements"),
                       _ ("There are no DDS files or pictures here yet. Make a pack, or choose "
                          "another folder above."),
                       _ ("Start a Pack"), "win.pack-step::export");
}

static void
show_view (WgReviewPane *self)
{
  gboolean is_coverage = g_str_equal (self->view, "coverage");
  gboolean is_empty = !is_coverage &&
                      g_list_model_get_n_items (G_LIST_MODEL (self->list.rows)) == 0 &&
                      self->session->audit != NULL && wg_audit_session_is_settled (self->session);

  if (is_empty)
    show_empty (self);
  gtk_stack_set_visible_child_name (self->stack, is_empty ? "empty" : self->view);
  gtk_widget_set_visible (self->bars, !is_empty && !is_coverage);
  gtk_widget_set_sensitive (GTK_WIDGET (self->filters), !is_coverage);
}

static void
on_filter_changed (WgReviewPane *self)
{
  wg_audit_list_filter (&self->list, gtk_drop_down_get_selected (self->filters),
                        gtk_editable_get_text (self->search));
  wg_coverage_pane_filter (self->coverage, self->list.folded_search);
  wg_verdict_bar_follow (self->verdict_bar);
  show_view (self);
}

static void
on_view (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgReviewPane *self = data;

  if (!g_strv_contains ((const char *const[]){ "files", "grid", "coverage", NULL },
                        g_variant_get_string (state, NULL)))
    return;
  g_simple_action_set_state (action, state);
  self->view = g_intern_string (g_variant_get_string (state, NULL));
  if (!g_str_equal (self->view, "files"))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.audit-mend-cancel", NULL);
  wg_audit_list_use_grid (&self->list, g_str_equal (self->view, "grid"));
  show_view (self);
  wg_verdict_bar_follow (self->verdict_bar);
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
run_load (gpointer data, WgJob *job)
{
  Load *load = data;
  const WgAuditFile *judged = load->file;

  load->file = wg_audit_judge_again (load->audit, judged, load->is_saved_anew);
  load->is_saved_anew = load->file != judged;
  load->pairing = wg_pair_audited (load->audit, load->file);
}

static void
on_load_done (gpointer owner, gpointer data, const GError *error)
{
  WgReviewPane *self = owner;
  Load *load = data;
  gboolean is_same = g_strcmp0 (self->shown, load->item->name) == 0;

  g_free (self->shown);
  self->shown = g_strdup (load->item->name);
  /* A preview that was asked for while this loaded is still to come. */
  if (gtk_widget_get_visible (GTK_WIDGET (self->mend_bar)))
    wg_mend_bar_hide (self->mend_bar);
  if (load->file->object == NULL && load->file->compared)
    wg_compare_pane_offer_mends (self->pane);
  wg_compare_pane_show (self->pane, g_steal_pointer (&load->pairing), is_same);
  if (load->is_saved_anew)
    wg_audit_session_update_item (self->session, load->item, load->file);
}

static void
load_clear (gpointer data)
{
  g_clear_pointer (&((Load *) data)->pairing, wg_pairing_free);
  g_object_unref (((Load *) data)->item);
}

static void
load_selected (WgReviewPane *self, gboolean is_saved_anew)
{
  static const WgJobType type = { run_load, on_load_done, load_clear };
  WgAuditItem *item = gtk_single_selection_get_selected_item (self->list.rows);

  if (item != NULL)
    wg_job_start (&type, self, &self->loading,
                  g_memdup2 (&(Load){ g_object_ref (item), item->audit, item->file, is_saved_anew },
                             sizeof (Load)));
  else if (!wg_audit_session_is_running (self->session))
    {
      wg_job_cancel (&self->loading);
      wg_compare_pane_show (self->pane, NULL, FALSE);
    }
}

static void
on_file_changed (WgReviewPane *self)
{
  load_selected (self, TRUE);
}

static void
on_selection_changed (WgReviewPane *self)
{
  wg_verdict_bar_follow (self->verdict_bar);
}

static void
on_row_selected (WgReviewPane *self)
{
  wg_mend_bar_hide (self->mend_bar);
  on_selection_changed (self);
  load_selected (self, FALSE);
}

static void
on_mend_closed (WgReviewPane *self)
{
  load_selected (self, FALSE);
}

static gboolean
is_frame_of (gconstpointer item, gconstpointer first)
{
  return ((const WgAuditItem *) item)->frames == ((const WgAuditItem *) first)->frames;
}

/* Opens the cell's file in the comparison. */
static void
on_cell_activated (WgReviewPane *self, guint cell)
{
  g_autoptr (WgAuditItem) first = g_list_model_get_item (G_LIST_MODEL (self->list.cells), cell);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.audit-view", "s", "files");
  wg_audit_list_select_match (&self->list, is_frame_of, first);
}

static void
on_audit_starting (WgReviewPane *self, gboolean is_same_pack)
{
  wg_job_cancel (&self->loading);
  self->is_complete = FALSE;
  if (!is_same_pack)
    {
      self->shown_row = 0;
      g_clear_pointer (&self->shown, g_free);
      wg_compare_pane_show (self->pane, NULL, FALSE);
    }
  else if (gtk_single_selection_get_selected_item (self->list.rows) != NULL)
    self->shown_row = gtk_single_selection_get_selected (self->list.rows);
  wg_coverage_pane_show (self->coverage, NULL, NULL);
}

static gboolean
has_name (gconstpointer item, gconstpointer name)
{
  return name == NULL || g_str_equal (((const WgAuditItem *) item)->name, name);
}

/* It comes back to the file that was on show or, if that has gone, to the one in its place. */
static void
on_audit_changed (WgReviewPane *self)
{
  gboolean is_settled = wg_audit_session_is_settled (self->session);

  if (is_settled && !self->is_complete)
    wg_audit_list_complete (&self->list);
  self->is_complete = is_settled;
  if (gtk_single_selection_get_selected_item (self->list.rows) == NULL &&
      !wg_audit_list_select_match (&self->list, has_name, self->shown) && is_settled)
    wg_audit_list_select_row (&self->list, self->shown_row);
  show_view (self);
}

static void
on_audit_finished (WgReviewPane *self)
{
  if (self->session->outcome == NULL)
    wg_coverage_pane_show (self->coverage, self->session->audit,
                           wg_workspace_get_selection (self->session->workspace));
}

void
wg_review_pane_attach (WgReviewPane *self, WgAuditSession *session)
{
  g_return_if_fail (WG_IS_REVIEW_PANE (self) && WG_IS_AUDIT_SESSION (session));

  static const GActionEntry actions[] = { { "audit-view", NULL, "s", "'files'", on_view } };

  self->session = g_object_ref (session);
  wg_audit_list_init (&self->list, G_LIST_MODEL (session->items), self->table, self->grid);
  wg_pack_history_attach (self->history, session);
  wg_verdict_bar_attach (self->verdict_bar, session, &self->list, self->history);
  wg_mend_bar_attach (self->mend_bar, session, &self->list, self->pane, self->history);
  wg_compare_pane_attach (self->pane, session->workspace, NULL);
  wg_workspace_add_document_actions (session->workspace, actions, G_N_ELEMENTS (actions), self);
  g_object_connect (session, "swapped-signal::starting", on_audit_starting, self,
                    "swapped-signal::changed", on_audit_changed, self, "swapped-signal::finished",
                    on_audit_finished, self, NULL);
  g_signal_connect_swapped (self->list.rows, "notify::selected-item", G_CALLBACK (on_row_selected),
                            self);
  g_signal_connect_swapped (self->list.cells, "selection-changed",
                            G_CALLBACK (on_selection_changed), self);
  wg_settings_remember_property (self->paned, "position", "audit-table-width");
  wg_settings_remember_actions (wg_workspace_get_actions (session->workspace), "audit-view", NULL);
}

WgViewport *
wg_review_pane_get_viewport (WgReviewPane *self)
{
  g_return_val_if_fail (WG_IS_REVIEW_PANE (self), NULL);

  return wg_compare_pane_get_viewport (self->pane);
}

static void
wg_review_pane_dispose (GObject *object)
{
  WgReviewPane *self = WG_REVIEW_PANE (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      g_signal_handlers_disconnect_by_data (self->list.rows, self);
      g_signal_handlers_disconnect_by_data (self->list.cells, self);
    }
  G_OBJECT_CLASS (wg_review_pane_parent_class)->dispose (object);
}

static void
wg_review_pane_finalize (GObject *object)
{
  WgReviewPane *self = WG_REVIEW_PANE (object);

  wg_audit_list_clear (&self->list);
  g_clear_object (&self->session);
  g_free (self->shown);
  G_OBJECT_CLASS (wg_review_pane_parent_class)->finalize (object);
}

static void
wg_review_pane_class_init (WgReviewPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_review_pane_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_review_pane_finalize;
  g_type_ensure (WG_TYPE_COMPARE_PANE);
  g_type_ensure (WG_TYPE_COVERAGE_PANE);
  g_type_ensure (WG_TYPE_MEND_BAR);
  g_type_ensure (WG_TYPE_PACK_HISTORY);
  g_type_ensure (WG_TYPE_VERDICT_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("review-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, empty_button);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, bars);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, mend_bar);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, history);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, search);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, filters);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, stack);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, paned);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, table);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, grid);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, pane);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, coverage);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, empty);
  gtk_widget_class_bind_template_child (widget_class, WgReviewPane, verdict_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_file_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_mend_closed);
  gtk_widget_class_bind_template_callback (widget_class, on_cell_activated);
}

static void
wg_review_pane_init (WgReviewPane *self)
{
  self->view = "files";
  gtk_widget_init_template (GTK_WIDGET (self));
}

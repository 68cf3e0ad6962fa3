#include "core/wg-search.h"
#include "packs/ui/wg-audit-cell.h"
#include "packs/ui/wg-audit-jobs.h"
#include "packs/ui/wg-audit-page-private.h"
#include "packs/ui/wg-audit-table.h"
#include "shell/wg-compat.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/wg-games.h"

#include <glib/gi18n.h>

/* In the order of the drop-down. */
enum
{
  FILTER_ALL,
  FILTER_FAULTS,
  FILTER_FINDINGS,
  FILTER_UNUSED,
  FILTER_UNREVIEWED,
  FILTER_REDO,
  FILTER_ACCEPTED,
};

G_DEFINE_FINAL_TYPE (WgAuditPage, wg_audit_page, WG_TYPE_PAGE)

static gboolean
is_row_shown (gpointer object, gpointer data)
{
  const WgAuditItem *item = object;
  WgAuditPage *self = data;
  const gboolean passes[] = {
    [FILTER_ALL] = TRUE,
    [FILTER_FAULTS] = wg_audit_file_has_fault (item->file),
    [FILTER_FINDINGS] = item->file->findings->len > 0,
    [FILTER_UNUSED] = item->file->status != WG_STATUS_REPLACES,
    [FILTER_UNREVIEWED] = item->verdict == WG_VERDICT_NONE || item->verdict == WG_VERDICT_CHANGED,
    [FILTER_REDO] = item->verdict == WG_VERDICT_REDO,
    [FILTER_ACCEPTED] = item->verdict == WG_VERDICT_ACCEPT,
  };

  return passes[gtk_drop_down_get_selected (self->filters)] &&
         (self->folded_search == NULL ||
          wg_search_text_contains (item->name, self->folded_search) ||
          strstr (item->kinds, self->folded_search) != NULL);
}

static gboolean
is_cell_shown (gpointer object, gpointer self)
{
  const GPtrArray *frames = ((WgAuditItem *) object)->frames;

  for (guint i = 0; frames->pdata[0] == object && i < frames->len; i++)
    if (is_row_shown (frames->pdata[i], self))
      return TRUE;
  return FALSE;
}

/* A verdict does not filter anew, or the list would shift under the reviewer. */
static void
on_filter_changed (WgAuditPage *self)
{
  const char *text = gtk_editable_get_text (self->search);

  g_free (self->folded_search);
  self->folded_search = *text != '\0' ? g_utf8_casefold (text, -1) : NULL;
  gtk_filter_changed (self->row_filter, GTK_FILTER_CHANGE_DIFFERENT);
  gtk_filter_changed (self->cell_filter, GTK_FILTER_CHANGE_DIFFERENT);
  wg_coverage_pane_filter (self->coverage, self->folded_search);
  if (gtk_single_selection_get_selected_item (self->rows) == NULL)
    gtk_single_selection_set_selected (self->rows, 0);
  wg_audit_review_follow (self);
  wg_audit_page_show_status (self);
}

static void
show_view (WgAuditPage *self)
{
  gboolean has_files = g_list_model_get_n_items (G_LIST_MODEL (self->items)) > 0,
           is_coverage = g_str_equal (self->view, "coverage");
  gboolean is_empty =
      !is_coverage && g_list_model_get_n_items (G_LIST_MODEL (self->rows)) == 0 && self->poll == 0;
  const char *advice = has_files ? _("Clear the filter to see the rest.")
                       : self->outcome ?: _("OpenHP1 looks for Textures/Package/Group/Name.dds. Put DDS files there, or choose another folder above.");
  g_autofree char *markup = g_markup_escape_text (advice, -1);

  adw_status_page_set_title (self->empty, has_files               ? _ ("No File Matches")
                                          : self->outcome != NULL ? _ ("Nothing Was Audited")
                                                                  : _ ("No Replacements"));
  adw_status_page_set_description (self->empty, markup);
  gtk_stack_set_visible_child_name (self->stack, is_empty ? "empty" : self->view);
  gtk_widget_set_visible (self->review_bar, !is_empty && !is_coverage);
  gtk_widget_set_sensitive (GTK_WIDGET (self->filters), !is_coverage);
}

void
wg_audit_page_show_status (WgAuditPage *self)
{
  guint n_files = g_list_model_get_n_items (G_LIST_MODEL (self->items)), used = 0, flagged = 0,
        reviewed = 0;

  for (guint i = 0; i < n_files; i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), i);

      used += item->file->status == WG_STATUS_REPLACES;
      flagged += item->file->findings->len > 0;
      reviewed += item->verdict == WG_VERDICT_ACCEPT || item->verdict == WG_VERDICT_REDO;
    }

  g_autofree char *counts = g_strdup_printf (
      ngettext ("%u file · %u used by OpenHP1’s rules · %u with findings · %u reviewed",
                "%u files · %u used by OpenHP1’s rules · %u with findings · %u reviewed", n_files),
      n_files, used, flagged, reviewed);
  g_autofree char *text = g_strjoin (" · ", counts, n_files > 0 ? self->outcome : NULL, NULL);
  gtk_label_set_text (self->status, text);
  wg_workspace_enable_action (wg_page_get_workspace (self), "audit-save",
                              self->run == NULL && self->outcome == NULL);
  show_view (self);
}

static void
audit_folder (gpointer self, const char *path)
{
  wg_audit_page_start (self, path);
}

static void
write_report (WgAuditPage *self, const char *path)
{
  wg_audit_jobs_save_report (wg_page_get_workspace (self), self->audit, self->reviews, path);
}

static void
save_report (gpointer self, const char *path)
{
  wg_audit_page_when_current (self, write_report, path);
}

static void
collect_into (gpointer data, const char *path)
{
  WgAuditPage *self = data;

  wg_audit_jobs_collect (wg_page_get_workspace (self), self->audit, self->reviews, self->results,
                         path);
}

static void
collect_from (gpointer data, const char *path)
{
  WgAuditPage *self = data;

  g_free (self->results);
  self->results = g_strdup (path);
  wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("Where to Put the New Pack"), NULL, collect_into);
}

static void
on_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgAuditPage *self = data;
  const char *name = g_action_get_name (G_ACTION (action)),
             *text = parameter != NULL ? g_variant_get_string (parameter, NULL) : NULL;

  if (g_str_equal (name, "audit-choose"))
    wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("Audit the Pack In"), NULL, audit_folder);
  else if (g_str_equal (name, "audit-save"))
    wg_compat_choose (data, WG_CHOOSE_SAVE, _ ("Save Report"),
                      g_strcmp0 (text, "csv") == 0 ? "audit.csv" : "audit.html", save_report);
  else if (g_str_equal (name, "audit-save-to"))
    save_report (self, text);
  else if (g_str_equal (name, "collect"))
    wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("The Folder with the Upscaled DDS Files"), NULL,
                      collect_from);
  else
    wg_audit_page_start (self, g_str_equal (name, "audit-again") ? self->folder : text);
}

static void
on_collect_to (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgAuditPage *self = data;
  const char *folder, *output;

  g_variant_get (parameter, "(&s&s)", &folder, &output);
  wg_audit_jobs_collect (wg_page_get_workspace (self), self->audit, self->reviews, folder, output);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  wg_audit_page_stop (data);
}

static void
on_view (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgAuditPage *self = data;

  if (!g_strv_contains ((const char *const[]){ "files", "grid", "coverage", NULL },
                        g_variant_get_string (state, NULL)))
    return;
  g_simple_action_set_state (action, state);
  self->view = g_intern_string (g_variant_get_string (state, NULL));
  /* A grid loads its thumbnails even while hidden, so it gets its model when first shown. */
  if (g_str_equal (self->view, "grid"))
    gtk_grid_view_set_model (self->grid, self->cells);
  show_view (self);
  wg_audit_review_follow (self);
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "audit-view", NULL, "s", "'files'", on_view },
    { "audit-again", on_action },
    { "audit-own", on_action },
    { "audit-choose", on_action },
    { "audit-folder", on_action, "s" },
    { "audit-stop", on_stop },
    { "audit-save", on_action, "s" },
    { "audit-save-to", on_action, "s" },
    { "collect", on_action },
    { "collect-to", on_collect_to, "(ss)" },
  };

  wg_workspace_add_document_actions (wg_page_get_workspace (page), actions, G_N_ELEMENTS (actions),
                                     page);
  wg_compare_pane_attach (WG_AUDIT_PAGE (page)->pane, wg_page_get_workspace (page), NULL);
  wg_audit_review_set_up (WG_AUDIT_PAGE (page));
  wg_settings_remember_property (WG_AUDIT_PAGE (page)->paned, "position", "audit-table-width");
  wg_settings_remember_actions (wg_workspace_get_actions (wg_page_get_workspace (page)),
                                "audit-view", NULL);
}

static const char *
find_root (WgSelection *selection)
{
  WgNode *node = wg_selection_get_node (selection);
  WgContext *context = wg_document_get_context (wg_selection_get_document (selection));

  return wg_node_has_flag (node, WG_NODE_FOLDER)
             ? wg_game_get_root (wg_games_get_for_folder (context, wg_node_get_info (node)->file))
             : NULL;
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgAuditPage *self = WG_AUDIT_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  const char *root = find_root (selection);
  gboolean is_reloaded =
      g_set_weak_pointer (&self->document, wg_selection_get_document (selection));

  if (g_strcmp0 (root, self->root) == 0)
    {
      if (is_reloaded)
        wg_audit_page_start (self, self->folder);
      return;
    }
  wg_audit_page_forget_waiting (self);
  g_free (self->root);
  self->root = g_strdup (root);
  wg_compare_pane_show (self->pane, NULL, FALSE);
  g_clear_pointer (&self->shown, g_free);
  wg_audit_page_start (self, NULL);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return wg_compare_pane_get_viewport (WG_AUDIT_PAGE (page)->pane);
}

static void
wg_audit_page_dispose (GObject *object)
{
  WgAuditPage *self = WG_AUDIT_PAGE (object);

  wg_audit_page_abandon (self);
  wg_audit_page_forget_waiting (self);
  wg_audit_review_flush (self);
  g_clear_weak_pointer (&self->document);
  g_signal_handlers_disconnect_by_data (self->rows, self);
  g_signal_handlers_disconnect_by_data (self->cells, self);
  g_list_store_remove_all (self->items);
  G_OBJECT_CLASS (wg_audit_page_parent_class)->dispose (object);
}

static void
wg_audit_page_finalize (GObject *object)
{
  WgAuditPage *self = WG_AUDIT_PAGE (object);

  g_object_unref (self->cells);
  g_object_unref (self->rows);
  g_object_unref (self->items);
  g_hash_table_unref (self->animations);
  g_clear_pointer (&self->audit, wg_audit_unref);
  wg_reviews_unref (self->reviews);
  g_free (self->note_text);
  g_free (self->shown);
  g_free (self->folded_search);
  g_free (self->results);
  g_free (self->folder);
  g_free (self->root);
  G_OBJECT_CLASS (wg_audit_page_parent_class)->finalize (object);
}

static void
wg_audit_page_class_init (WgAuditPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_audit_page_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_audit_page_finalize;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  g_type_ensure (WG_TYPE_COMPARE_PANE);
  g_type_ensure (WG_TYPE_COVERAGE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("audit-page"));
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, search);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, note);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, filters);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, pack_label);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, status);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, stack);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, table);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, grid);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, pane);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, coverage);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, empty);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, review_bar);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, paned);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
}

static GListModel *
filter_and_sort (WgAuditPage *self, GtkCustomFilterFunc func, GtkFilter **filter)
{
  *filter = GTK_FILTER (gtk_custom_filter_new (func, self, NULL));
  return G_LIST_MODEL (gtk_sort_list_model_new (
      G_LIST_MODEL (gtk_filter_list_model_new (g_object_ref (G_LIST_MODEL (self->items)), *filter)),
      g_object_ref (gtk_column_view_get_sorter (self->table))));
}

static void
wg_audit_page_init (WgAuditPage *self)
{
  g_autoptr (GtkListItemFactory) factory = wg_audit_cell_new_factory ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = "files";
  self->reviews = wg_reviews_new ();
  self->items = g_list_store_new (WG_TYPE_AUDIT_ITEM);
  self->animations = g_hash_table_new (g_str_hash, g_str_equal);
  wg_audit_table_add_columns (self->table);
  self->rows = wg_widgets_new_selection (filter_and_sort (self, is_row_shown, &self->row_filter));
  self->cells = GTK_SELECTION_MODEL (
      gtk_multi_selection_new (filter_and_sort (self, is_cell_shown, &self->cell_filter)));
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (self->rows));
  gtk_grid_view_set_factory (self->grid, factory);
}

static gboolean
can_show (WgSelection *selection)
{
  return find_root (selection) != NULL;
}

const WgPageInfo wg_audit_page_info = {
  "audit",  N_ ("Pack Audit"),        "wg-audit-symbolic", WG_LAYOUT_WHOLE, wg_audit_page_get_type,
  can_show, .rank = WG_RANK_TOOL + 20
};

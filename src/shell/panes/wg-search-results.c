#include "shell/panes/wg-search-results.h"

#include "base/wg-job.h"
#include "core/wg-namesakes.h"
#include "core/wg-search.h"
#include "shell/widgets/wg-thumbnail.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define MOST_RESULTS 5000
#define THUMBNAIL_SIDE 32

struct _WgSearchResults
{
  GtkBox parent_instance;
  GtkLabel *status;
  GtkListView *list;
  WgSelection *selection;
  GListStore *nodes; /* both belong to the list */
  GtkSingleSelection *rows;
  GHashTable *namesakes;
  GCancellable *searching;
};

G_DEFINE_FINAL_TYPE (WgSearchResults, wg_search_results, GTK_TYPE_BOX)

typedef struct
{
  GPtrArray *roots;
  char *query;
  GPtrArray *found;
  GHashTable *namesakes;
} Search;

static void
search_run (gpointer data, WgJob *job)
{
  Search *search = data;

  search->found = wg_search_run (search->roots, search->query, 0, MOST_RESULTS, job->cancellable);
  search->namesakes = wg_namesakes_find (search->found);
}

static void
search_done (gpointer owner, gpointer data, const GError *error)
{
  WgSearchResults *self = owner;
  GPtrArray *found = ((Search *) data)->found;
  g_autofree char *status =
      found->len == 0 ? g_strdup (_ ("No name or class matches"))
                      : g_strdup_printf (found->len == MOST_RESULTS
                                             ? _ ("The first %u matches")
                                             : ngettext ("%u match", "%u matches", found->len),
                                         found->len);

  g_clear_pointer (&self->namesakes, g_hash_table_unref);
  self->namesakes = g_hash_table_ref (((Search *) data)->namesakes);
  gtk_label_set_text (self->status, status);
  g_list_store_splice (self->nodes, 0, g_list_model_get_n_items (G_LIST_MODEL (self->nodes)),
                       found->pdata, found->len);
}

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->namesakes, g_hash_table_unref);
  g_clear_pointer (&search->found, g_ptr_array_unref);
  g_ptr_array_unref (search->roots);
  g_free (search->query);
}

void
wg_search_results_find (WgSearchResults *self, const char *query)
{
  g_return_if_fail (WG_IS_SEARCH_RESULTS (self));

  static const WgJobType type = { search_run, search_done, search_clear };
  WgDocument *document = wg_selection_get_document (self->selection);

  wg_job_cancel (&self->searching);
  g_list_store_remove_all (self->nodes);
  gtk_label_set_text (self->status, _ ("Searching…"));
  if (*query != '\0' && document != NULL)
    wg_job_start (&type, self, &self->searching,
                  g_memdup2 (&(Search){ wg_document_list_roots (document), g_strdup (query) },
                             sizeof (Search)));
}

static void
on_row_selected (WgSearchResults *self)
{
  WgNode *node = gtk_single_selection_get_selected_item (self->rows);

  if (node != NULL && wg_search_result_get_address (node) != NULL)
    wg_selection_go_to_address (self->selection, wg_search_result_get_address (node));
  else if (node != NULL)
    wg_selection_go_to_node (self->selection, node);
}

void
wg_search_results_choose_first (WgSearchResults *self)
{
  g_return_if_fail (WG_IS_SEARCH_RESULTS (self));

  if (g_list_model_get_n_items (G_LIST_MODEL (self->nodes)) == 0)
    return;
  gtk_single_selection_set_selected (self->rows, 0);
  gtk_widget_child_focus (GTK_WIDGET (self->list), GTK_DIR_TAB_FORWARD);
}

static GtkWidget *
create_row (gpointer data)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10),
            *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
            *thumbnail = wg_thumbnail_new (THUMBNAIL_SIDE);

  gtk_widget_set_valign (thumbnail, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (lines), wg_widgets_new_label (NULL, NULL, 0));
  gtk_box_append (GTK_BOX (lines), wg_widgets_new_label (NULL, "caption dim-label", 0));
  gtk_box_append (GTK_BOX (lines), wg_widgets_new_label (NULL, "caption dim-label", 0));
  gtk_box_append (GTK_BOX (row), thumbnail);
  gtk_box_append (GTK_BOX (row), lines);
  return row;
}

static void
bind_row (GtkWidget *row, GtkListItem *item, gpointer data)
{
  WgNode *node = gtk_list_item_get_item (item), *file = wg_node_get_file (node);
  GtkWidget *lines = gtk_widget_get_last_child (row);
  const char *folder =
      g_hash_table_lookup (WG_SEARCH_RESULTS (data)->namesakes, wg_node_get_info (node)->file);
  g_autofree char *label = wg_node_dup_label (node);
  g_autofree char *where =
      g_strjoin (" · ", wg_node_get_info (node)->kind,
                 file != NULL && file != node ? wg_node_get_info (file)->name : NULL, NULL);

  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (row)), node);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (lines)),
                      label ?: wg_node_get_info (node)->name);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (gtk_widget_get_first_child (lines))),
                      where);
  g_object_set (gtk_widget_get_last_child (lines), "label", folder, "visible", folder != NULL,
                NULL);
}

static void
unbind_row (GtkWidget *row, GtkListItem *item, gpointer data)
{
  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (row)), NULL);
}

void
wg_search_results_attach (WgSearchResults *self, WgSelection *selection)
{
  g_return_if_fail (WG_IS_SEARCH_RESULTS (self));

  self->selection = selection;
}

static void
wg_search_results_dispose (GObject *object)
{
  wg_job_cancel (&WG_SEARCH_RESULTS (object)->searching);
  G_OBJECT_CLASS (wg_search_results_parent_class)->dispose (object);
  g_clear_pointer (&WG_SEARCH_RESULTS (object)->namesakes, g_hash_table_unref);
}

static void
wg_search_results_class_init (WgSearchResultsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_search_results_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("search-results"));
  gtk_widget_class_bind_template_child (widget_class, WgSearchResults, status);
  gtk_widget_class_bind_template_child (widget_class, WgSearchResults, list);
}

static void
wg_search_results_init (WgSearchResults *self)
{
  static const WgRowType row = { create_row, bind_row, unbind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->nodes = g_list_store_new (WG_TYPE_NODE);
  g_autoptr (GtkSingleSelection) rows = self->rows =
      wg_widgets_new_selection (G_LIST_MODEL (self->nodes));
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (rows));
  g_signal_connect_object (rows, "selection-changed", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
}

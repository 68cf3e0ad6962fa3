#include "packs/ui/wg-package-compare-page.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/ui/wg-compare-pane.h"
#include "packs/wg-pair-finder.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/wg-package-node.h"

#include <glib/gi18n.h>

struct _WgPackageComparePage
{
  WgPage parent_instance;
  GtkStack *stack;
  AdwStatusPage *empty;
  GtkLabel *summary;
  GtkColumnView *table;
  WgComparePane *pane;

  char *other;  /* the user's choice, or NULL */
  WgGame *game; /* of its own, since either package may have changed on the disk */
  GArray *changes;
  GtkStringList *paths;
  GtkSingleSelection *rows;
  GCancellable *comparing, *loading;
};

G_DEFINE_FINAL_TYPE (WgPackageComparePage, wg_package_compare_page, WG_TYPE_PAGE)

typedef struct
{
  WgNode *node;
  char *other;
  WgGame *game;
  GArray *changes;
  WgObjectChange change;
  WgPairing *pairing;
} Task;

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_clear_pointer (&task->pairing, wg_pairing_free);
  g_clear_pointer (&task->changes, g_array_unref);
  g_clear_pointer (&task->game, wg_game_unref);
  g_clear_object (&task->node);
  g_free (task->other);
}

static const char *
describe_kind (WgObjectChangeKind kind)
{
  const char *const labels[] = { C_ ("object", "Added"), C_ ("object", "Removed"),
                                 C_ ("object", "Changed"), _ ("New palette") };

  return labels[kind];
}

static void
run_load (gpointer data, WgJob *job)
{
  Task *task = data;

  task->pairing = wg_pair_changed (task->game, &task->change);
}

static void
on_load_done (gpointer self, gpointer data, const GError *error)
{
  wg_compare_pane_show (WG_PACKAGE_COMPARE_PAGE (self)->pane,
                        g_steal_pointer (&((Task *) data)->pairing), FALSE);
}

static void
on_row_selected (WgPackageComparePage *self)
{
  static const WgJobType type = { run_load, on_load_done, task_clear };
  guint row = gtk_single_selection_get_selected (self->rows);

  if (self->changes != NULL && row < self->changes->len)
    wg_job_start (
        &type, self, &self->loading,
        g_memdup2 (&(Task){ .game = wg_game_ref (self->game),
                            .change = g_array_index (self->changes, WgObjectChange, row) },
                   sizeof (Task)));
}

/* Unless the user has chosen one, the other package is the rebuilt one of the game's pack. */
static void
run_comparison (gpointer data, WgJob *job)
{
  Task *task = data;
  WgGame *shown = wg_package_node_get_game (WG_PACKAGE_NODE (task->node));
  WgPack *pack = wg_pack_get_shown (shown);

  task->game = wg_game_new_scratch (shown);

  WgUePackage *before =
      wg_package_diff_load (task->game, wg_node_get_info (task->node)->file, &job->error);
  if (before != NULL && task->other == NULL && wg_pack_get_target (pack) == WG_TARGET_PACKAGES)
    task->other = wg_pack_locate (pack, &(WgExport){ before });

  WgUePackage *after = before != NULL && task->other != NULL
                           ? wg_package_diff_load (task->game, task->other, &job->error)
                           : NULL;
  if (after != NULL)
    task->changes = wg_package_diff (before, after, NULL, job->cancellable);
}

static void
show_empty (WgPackageComparePage *self, const char *title, const char *advice)
{
  g_autofree char *markup = g_markup_escape_text (advice, -1);

  adw_status_page_set_title (self->empty, title);
  adw_status_page_set_description (self->empty, markup);
  gtk_stack_set_visible_child_name (self->stack, "empty");
}

static void
show_changes (WgPackageComparePage *self, const char *other)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = wg_path_display (other);
  guint counts[WG_OBJECT_RECOLOURED + 1] = { 0 }, first = 0;

  for (guint i = self->changes->len; i-- > 0;)
    first =
        wg_object_change_is_picture (&g_array_index (self->changes, WgObjectChange, i)) ? i : first;
  for (guint i = 0; i < self->changes->len; i++)
    {
      const WgObjectChange *change = &g_array_index (self->changes, WgObjectChange, i);

      counts[change->kind]++;
      g_ptr_array_add (paths, wg_text_make_visible (wg_object_change_get_entry (change)->path));
    }
  g_ptr_array_add (paths, NULL);
  gtk_string_list_splice (self->paths, 0, 0, (const char *const *) paths->pdata);
  gtk_single_selection_set_selected (self->rows, first);

  g_autofree char *summary =
      g_strdup_printf (_ ("%u added · %u removed · %u changed in %s"), counts[WG_OBJECT_ADDED],
                       counts[WG_OBJECT_REMOVED], counts[WG_OBJECT_CHANGED], name);
  gtk_label_set_text (self->summary, summary);
  gtk_stack_set_visible_child_name (self->stack, "changes");
}

static void
on_comparison_done (gpointer owner, gpointer data, const GError *error)
{
  WgPackageComparePage *self = owner;
  Task *task = data;

  wg_page_set_busy (self, FALSE);
  wg_page_follow_file (self, task->other);
  gtk_string_list_splice (self->paths, 0, g_list_model_get_n_items (G_LIST_MODEL (self->paths)),
                          NULL);
  wg_job_cancel (&self->loading);
  wg_compare_pane_show (self->pane, NULL, FALSE);
  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  self->changes = g_steal_pointer (&task->changes);
  self->game = g_steal_pointer (&task->game);
  if (error != NULL)
    show_empty (self, _ ("Cannot Compare"), error->message);
  else if (self->changes == NULL)
    show_empty (
        self, _ ("Compare Two Packages"),
        _ ("Choose another version of this package, such as a rebuilt one from an HD pack."));
  else if (self->changes->len == 0)
    show_empty (self, _ ("No Difference"), _ ("The packages hold the same objects."));
  else
    show_changes (self, task->other);
}

static void
compare (WgPackageComparePage *self)
{
  static const WgJobType type = { run_comparison, on_comparison_done, task_clear };
  WgNode *node = wg_selection_get_node (wg_page_get_selection (self));

  if (!WG_IS_PACKAGE_NODE (node))
    return;
  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->comparing,
                g_memdup2 (&(Task){ g_object_ref (node), g_strdup (self->other) }, sizeof (Task)));
}

static void
compare_with (gpointer data, const char *path)
{
  WgPackageComparePage *self = data;

  g_free (self->other);
  self->other = g_canonicalize_filename (path, NULL);
  compare (self);
}

static void
on_choose (GSimpleAction *action, GVariant *path, gpointer self)
{
  if (path != NULL)
    compare_with (self, g_variant_get_string (path, NULL));
  else
    wg_compat_choose (self, WG_CHOOSE_FILE, _ ("Compare With"), NULL, compare_with);
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = { { "compare-package", on_choose },
                                          { "compare-package-with", on_choose, "s" } };

  wg_workspace_add_document_actions (wg_page_get_workspace (page), actions, G_N_ELEMENTS (actions),
                                     page);
  wg_compare_pane_attach (WG_PACKAGE_COMPARE_PAGE (page)->pane, wg_page_get_workspace (page), NULL);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  if (is_new)
    g_clear_pointer (&WG_PACKAGE_COMPARE_PAGE (page)->other, g_free);
  compare (WG_PACKAGE_COMPARE_PAGE (page));
}

static void
leave (WgPage *page)
{
  wg_job_cancel (&WG_PACKAGE_COMPARE_PAGE (page)->comparing);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return wg_compare_pane_get_viewport (WG_PACKAGE_COMPARE_PAGE (page)->pane);
}

static GtkWidget *
create_cell (gpointer unused)
{
  return wg_widgets_new_label (NULL, NULL, 0);
}

static const WgObjectChange *
get_change (gpointer self, GtkListItem *item)
{
  return &g_array_index (WG_PACKAGE_COMPARE_PAGE (self)->changes, WgObjectChange,
                         gtk_list_item_get_position (item));
}

static void
bind_path (GtkWidget *label, GtkListItem *item, gpointer self)
{
  gtk_label_set_text (GTK_LABEL (label),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
bind_class (GtkWidget *label, GtkListItem *item, gpointer self)
{
  g_autofree char *name =
      wg_text_make_visible (wg_object_change_get_entry (get_change (self, item))->class_name);

  gtk_label_set_text (GTK_LABEL (label), name);
}

static void
bind_kind (GtkWidget *label, GtkListItem *item, gpointer self)
{
  gtk_label_set_text (GTK_LABEL (label), describe_kind (get_change (self, item)->kind));
}

static void
wg_package_compare_page_finalize (GObject *object)
{
  WgPackageComparePage *self = WG_PACKAGE_COMPARE_PAGE (object);

  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  g_free (self->other);
  G_OBJECT_CLASS (wg_package_compare_page_parent_class)->finalize (object);
}

static void
wg_package_compare_page_class_init (WgPackageComparePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_package_compare_page_finalize;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->leave = leave;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  g_type_ensure (WG_TYPE_COMPARE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("package-compare-page"));
  gtk_widget_class_bind_template_child (widget_class, WgPackageComparePage, stack);
  gtk_widget_class_bind_template_child (widget_class, WgPackageComparePage, empty);
  gtk_widget_class_bind_template_child (widget_class, WgPackageComparePage, summary);
  gtk_widget_class_bind_template_child (widget_class, WgPackageComparePage, table);
  gtk_widget_class_bind_template_child (widget_class, WgPackageComparePage, pane);
}

static void
wg_package_compare_page_init (WgPackageComparePage *self)
{
  static const WgRowType path = { create_cell, bind_path },
                         class_name = { wg_widgets_new_dim_cell, bind_class },
                         kind = { create_cell, bind_kind };
  g_autoptr (GtkSingleSelection) rows = self->rows =
      wg_widgets_new_selection (G_LIST_MODEL (self->paths = gtk_string_list_new (NULL)));

  gtk_widget_init_template (GTK_WIDGET (self));
  wg_widgets_add_column (self->table, _ ("Object"), 0, &path, self);
  wg_widgets_add_column (self->table, _ ("Class"), 70, &class_name, self);
  wg_widgets_add_column (self->table, _ ("Difference"), 96, &kind, self);
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (rows));
  g_signal_connect_object (rows, "notify::selected-item", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
can_show (WgSelection *selection)
{
  return WG_IS_PACKAGE_NODE (wg_selection_get_node (selection));
}

const WgPageInfo wg_package_compare_page_info = { "compare-packages",
                                                  N_ ("Compare"),
                                                  "wg-compare-symbolic",
                                                  WG_LAYOUT_WIDE,
                                                  wg_package_compare_page_get_type,
                                                  can_show,
                                                  .rank = WG_RANK_LAST + 10 };

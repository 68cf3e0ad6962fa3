#include "packs/ui/wg-export-pane.h"

#include "base/wg-text.h"
#include "core/wg-search.h"
#include "packs/wg-originals-export.h"
#include "shell/wg-compat.h"
#include "shell/wg-save.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-thumbnail.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

#define THUMBNAIL_SIDE 96

/* These are in the order of WgOriginalsScope. */
static const char *const scopes[] = { "game", "package", "map" };

struct _WgExportPane
{
  GtkBox parent_instance;
  GtkDropDown *names;
  GtkEditable *search;
  GtkStack *stack;
  GtkGridView *grid;
  GtkCheckButton *bleed, *flat;
  GtkButton *button;
  GtkWidget *unselect;

  WgWorkspace *workspace;
  char *root;
  WgGame *game; /* NULL until the pane is shown */
  WgOriginalsScope scope;
  GPtrArray *packages; /* the WgUePackage behind the names */
  gboolean is_filling;
  GListStore *nodes;
  GtkFilter *filter;
  GtkSelectionModel *shown;
  char *folded_search;
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (WgExportPane, wg_export_pane, GTK_TYPE_BOX)

/* This is the data of a listing, and the subject of an export. */
typedef struct
{
  WgGame *game;
  WgOriginalsScope scope;
  WgUePackage *package; /* NULL to list the packages first, and take the first */
  GPtrArray *packages;
  GArray *textures;
  GVariantDict *options;
} Task;

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_clear_pointer (&task->options, g_variant_dict_unref);
  g_clear_pointer (&task->textures, g_array_unref);
  g_clear_pointer (&task->packages, g_ptr_array_unref);
  wg_game_unref (task->game);
}

static void
task_free (gpointer task)
{
  task_clear (task);
  g_free (task);
}

static void
update (WgExportPane *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->shown);
  guint n_selected = gtk_bitset_get_size (selected),
        n_shown = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  g_autofree char *label =
      n_selected > 0
          ? g_strdup_printf (ngettext ("Export %u Selected Texture…",
                                       "Export %u Selected Textures…", n_selected),
                             n_selected)
          : g_strdup_printf (ngettext ("Export %u Texture…", "Export %u Textures…", n_shown),
                             n_shown);

  gtk_button_set_label (self->button, label);
  gtk_widget_set_visible (self->unselect, n_selected > 0);
  gtk_stack_set_visible_child_name (self->stack,
                                    n_shown > 0 || self->listing != NULL ? "grid" : "empty");
  wg_workspace_enable_action (self->workspace, "pack-export", n_shown > 0 && self->listing == NULL);
  wg_workspace_enable_action (self->workspace, "pack-export-to",
                              n_shown > 0 && self->listing == NULL);
}

static void
run_listing (gpointer data, WgJob *job)
{
  Task *task = data;

  if (task->package == NULL)
    task->packages = wg_originals_list_packages (task->game, task->scope, job->cancellable);
  if (task->package == NULL && task->packages->len > 0)
    task->package = task->packages->pdata[0];
  task->textures = wg_originals_list (task->game, task->scope, task->package, job->cancellable);
}

static void
show_names (WgExportPane *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < self->packages->len; i++)
    gtk_string_list_take (names,
                          wg_text_make_visible (((WgUePackage *) self->packages->pdata[i])->name));
  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->names, G_LIST_MODEL (names));
  self->is_filling = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->names), self->packages->len > 0);
}

static void
on_listing_done (gpointer owner, gpointer data, const GError *error)
{
  WgExportPane *self = owner;
  Task *task = data;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_object_unref);

  if (task->packages != NULL)
    {
      g_clear_pointer (&self->packages, g_ptr_array_unref);
      self->packages = g_steal_pointer (&task->packages);
      show_names (self);
    }
  for (guint i = 0; i < task->textures->len; i++)
    g_ptr_array_add (
        nodes, wg_object_node_new (task->game, &g_array_index (task->textures, WgExport, i), NULL));
  g_list_store_remove_all (self->nodes);
  g_list_store_splice (self->nodes, 0, 0, nodes->pdata, nodes->len);
  update (self);
}

static void
list_textures (WgExportPane *self, WgUePackage *package)
{
  static const WgJobType type = { run_listing, on_listing_done, task_clear };

  if (package == NULL)
    gtk_widget_set_visible (GTK_WIDGET (self->names), FALSE);
  wg_job_start (
      &type, self, &self->listing,
      g_memdup2 (&(Task){ wg_game_ref (self->game), self->scope, package }, sizeof (Task)));
  update (self);
}

static void
on_map (WgExportPane *self)
{
  if (self->game != NULL || self->root == NULL)
    return;
  self->game = wg_game_new (self->root);
  list_textures (self, NULL);
}

static void
on_name_chosen (WgExportPane *self)
{
  guint position = gtk_drop_down_get_selected (self->names);

  if (!self->is_filling && self->packages != NULL && position < self->packages->len)
    list_textures (self, self->packages->pdata[position]);
}

static void
on_scope (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgExportPane *self = data;

  for (WgOriginalsScope scope = 0; scope < G_N_ELEMENTS (scopes); scope++)
    if (g_str_equal (g_variant_get_string (state, NULL), scopes[scope]))
      {
        g_simple_action_set_state (action, state);
        self->scope = scope;
        if (self->game != NULL)
          list_textures (self, NULL);
      }
}

static gboolean
is_shown (gpointer node, gpointer data)
{
  const WgExportPane *self = data;
  g_autofree char *name = self->folded_search != NULL
                              ? wg_export_dup_full_path (wg_object_node_get_export (node))
                              : NULL;

  return name == NULL || wg_search_text_contains (name, self->folded_search);
}

static void
on_search (WgExportPane *self)
{
  const char *text = gtk_editable_get_text (self->search);

  g_free (self->folded_search);
  self->folded_search = *text != '\0' ? g_utf8_casefold (text, -1) : NULL;
  gtk_selection_model_unselect_all (self->shown);
  gtk_filter_changed (self->filter, GTK_FILTER_CHANGE_DIFFERENT);
  update (self);
}

static gboolean
write_textures (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const Task *task = target->subject;
  WgRequest own = *request;

  own.options = task->options;
  return wg_originals_export (task->game, task->textures, &own, target, error);
}

static void
export_to (gpointer data, const char *path)
{
  static const WgExporter exporter = { .output = WG_WRITES_FOLDER, .write = write_textures };
  WgExportPane *self = data;
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->shown);

  if (self->game == NULL)
    return;

  Task task = { wg_game_ref (self->game), .textures = g_array_new (FALSE, FALSE, sizeof (WgExport)),
                g_variant_dict_new (NULL) };
  g_variant_dict_insert (task.options, "bleed", "b", gtk_check_button_get_active (self->bleed));
  g_variant_dict_insert (task.options, "flat", "b", gtk_check_button_get_active (self->flat));
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->shown)); i++)
    {
      g_autoptr (WgObjectNode) node = g_list_model_get_item (G_LIST_MODEL (self->shown), i);

      if (gtk_bitset_is_empty (selected) || gtk_bitset_contains (selected, i))
        g_array_append_vals (task.textures, wg_object_node_get_export (node), 1);
    }
  wg_save_subject (self->workspace, &exporter, g_memdup2 (&task, sizeof task), task_free, path);
}

static void
on_export (GSimpleAction *action, GVariant *path, gpointer self)
{
  if (path != NULL)
    export_to (self, g_variant_get_string (path, NULL));
  else
    wg_compat_choose (self, WG_CHOOSE_FOLDER, _ ("Export Into"), NULL, export_to);
}

static void
on_unselect (WgExportPane *self)
{
  gtk_selection_model_unselect_all (self->shown);
}

static GtkWidget *
create_cell (gpointer unused)
{
  GtkWidget *cell = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL),
            *thumbnail = wg_thumbnail_new (THUMBNAIL_SIDE);

  gtk_widget_set_halign (thumbnail, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (cell), thumbnail);
  for (int i = 0; i < 2; i++)
    {
      GtkWidget *label =
          wg_widgets_new_label (NULL, i == 0 ? "card-title" : "caption dim-label", 0.5F);

      gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
      gtk_box_append (GTK_BOX (cell), label);
    }
  return cell;
}

static void
bind_cell (GtkWidget *cell, GtkListItem *item, gpointer unused)
{
  WgObjectNode *node = gtk_list_item_get_item (item);
  GtkWidget *thumbnail = gtk_widget_get_first_child (cell);
  g_autofree char *name = wg_text_make_visible (wg_node_get_info (WG_NODE (node))->name),
                  *package = wg_text_make_visible (wg_object_node_get_export (node)->package->name);

  wg_thumbnail_set_node (WG_THUMBNAIL (thumbnail), WG_NODE (node));
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (thumbnail)), name);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (cell)), package);
  wg_widgets_set_label (cell, name);
}

static void
unbind_cell (GtkWidget *cell, GtkListItem *item, gpointer unused)
{
  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (cell)), NULL);
}

void
wg_export_pane_attach (WgExportPane *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_EXPORT_PANE (self) && WG_IS_WORKSPACE (workspace));

  static const GActionEntry actions[] = {
    { "pack-scope", NULL, "s", "'game'", on_scope },
    { "pack-export", on_export },
    { "pack-export-to", on_export, "s" },
  };

  self->workspace = workspace;
  g_action_map_add_action_entries (wg_workspace_get_actions (workspace), actions,
                                   G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->shown, "selection-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  wg_settings_remember_property (self->bleed, "active", "pack-bleed");
  wg_settings_remember_property (self->flat, "active", "pack-flat");
  update (self);
}

void
wg_export_pane_set_game (WgExportPane *self, const char *root)
{
  g_return_if_fail (WG_IS_EXPORT_PANE (self) && root != NULL);

  g_free (self->root);
  self->root = g_strdup (root);
  wg_job_cancel (&self->listing);
  g_list_store_remove_all (self->nodes);
  g_clear_pointer (&self->packages, g_ptr_array_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  update (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    on_map (self);
}

static void
wg_export_pane_finalize (GObject *object)
{
  WgExportPane *self = WG_EXPORT_PANE (object);

  g_object_unref (self->shown);
  g_clear_pointer (&self->packages, g_ptr_array_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  g_free (self->folded_search);
  g_free (self->root);
  G_OBJECT_CLASS (wg_export_pane_parent_class)->finalize (object);
}

static void
wg_export_pane_class_init (WgExportPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_export_pane_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("export-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, names);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, search);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, stack);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, grid);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, bleed);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, flat);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, button);
  gtk_widget_class_bind_template_child (widget_class, WgExportPane, unselect);
  gtk_widget_class_bind_template_callback (widget_class, on_map);
  gtk_widget_class_bind_template_callback (widget_class, on_name_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_search);
  gtk_widget_class_bind_template_callback (widget_class, on_unselect);
}

static void
wg_export_pane_init (WgExportPane *self)
{
  static const WgRowType cell = { create_cell, bind_cell, unbind_cell };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&cell, NULL);
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_expression (self->names, text);
  self->nodes = g_list_store_new (WG_TYPE_OBJECT_NODE);
  self->filter = GTK_FILTER (gtk_custom_filter_new (is_shown, self, NULL));
  self->shown = GTK_SELECTION_MODEL (gtk_multi_selection_new (
      G_LIST_MODEL (gtk_filter_list_model_new (G_LIST_MODEL (self->nodes), self->filter))));
  gtk_grid_view_set_factory (self->grid, factory);
  gtk_grid_view_set_model (self->grid, self->shown);
}

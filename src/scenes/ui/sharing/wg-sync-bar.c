#include "scenes/ui/sharing/wg-sync-bar.h"

#include "base/wg-path.h"
#include "shell/widgets/wg-widgets.h"

struct _WgSyncBar
{
  GtkBox parent_instance;
  GtkLabel *text;
  GtkProgressBar *progress;
  GtkWidget *show;
  GtkMenuButton *details;
  GtkButton *end;

  WgWorkspace *workspace;
  WgSelection *selection;
  char *path;
  GHashTable *warnings;
};

G_DEFINE_FINAL_TYPE (WgSyncBar, wg_sync_bar, GTK_TYPE_BOX)

static void
list_warnings (WgSyncBar *self)
{
  WgDocument *document = wg_selection_get_document (self->selection);
  GHashTableIter iter;
  gpointer sentence;

  if (document == NULL || self->path == NULL)
    return;
  g_hash_table_iter_init (&iter, self->warnings);
  while (g_hash_table_iter_next (&iter, &sentence, NULL))
    wg_problems_add (wg_document_get_problems (document), WG_SEVERITY_WARNING, self->path, NULL,
                     WG_NO_OFFSET, "%s", (const char *) sentence);
  wg_document_publish (document);
}

void
wg_sync_bar_warn (WgSyncBar *self, const char *sentence)
{
  g_return_if_fail (WG_IS_SYNC_BAR (self));

  if (!g_hash_table_add (self->warnings, g_strdup (sentence)))
    return;
  wg_workspace_say (self->workspace, "%s", sentence);
  list_warnings (self);
}

static void
follow_node (WgSyncBar *self)
{
  WgNode *node = wg_selection_get_node (self->selection);

  gtk_widget_set_visible (
      self->show, node == NULL || g_strcmp0 (wg_node_get_info (node)->file, self->path) != 0);
}

static void
show_scene (WgSyncBar *self)
{
  WgDocument *document = wg_selection_get_document (self->selection);
  g_autoptr (GPtrArray) roots = document != NULL ? wg_document_list_roots (document) : NULL;
  g_autoptr (WgAddress) address = wg_address_new (self->path, NULL);
  gboolean is_open = FALSE;

  for (guint i = 0; roots != NULL && i < roots->len; i++)
    is_open |= wg_path_get_relative (wg_node_get_info (roots->pdata[i])->file, self->path) != NULL;
  if (is_open)
    wg_selection_go_to_address (self->selection, address);
  else
    {
      g_autofree char *uri = g_filename_to_uri (self->path, NULL, NULL);

      gtk_widget_activate_action (GTK_WIDGET (self), "win.open", "s", uri);
    }
}

void
wg_sync_bar_show (WgSyncBar *self, const char *path, const char *text, double fraction)
{
  g_return_if_fail (WG_IS_SYNC_BAR (self));

  g_free (self->path);
  self->path = g_strdup (path);
  follow_node (self);
  wg_widgets_set_text (self->text, text);
  gtk_progress_bar_set_fraction (self->progress, fraction);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), fraction < 1);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
wg_sync_bar_hide (WgSyncBar *self)
{
  g_return_if_fail (WG_IS_SYNC_BAR (self));

  g_clear_pointer (&self->path, g_free);
  g_hash_table_remove_all (self->warnings);
  gtk_menu_button_popdown (self->details);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

WgSyncBar *
wg_sync_bar_new (WgWorkspace *workspace,
                 const char *details_label,
                 GtkWidget *details,
                 const char *end_label,
                 const char *end_action)
{
  WgSyncBar *self = g_object_new (WG_TYPE_SYNC_BAR, NULL);

  self->workspace = workspace;
  self->selection = wg_workspace_get_selection (workspace);
  gtk_menu_button_set_label (self->details, details_label);
  wg_widgets_set_label (self->details, details_label);
  gtk_menu_button_set_popover (self->details,
                               g_object_new (GTK_TYPE_POPOVER, "child", details, NULL));
  g_object_set (self->end, "label", end_label, "action-name", end_action, NULL);
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (list_warnings), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
wg_sync_bar_finalize (GObject *object)
{
  g_free (WG_SYNC_BAR (object)->path);
  g_hash_table_unref (WG_SYNC_BAR (object)->warnings);
  G_OBJECT_CLASS (wg_sync_bar_parent_class)->finalize (object);
}

static void
wg_sync_bar_class_init (WgSyncBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_sync_bar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("sync-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgSyncBar, text);
  gtk_widget_class_bind_template_child (widget_class, WgSyncBar, progress);
  gtk_widget_class_bind_template_child (widget_class, WgSyncBar, show);
  gtk_widget_class_bind_template_child (widget_class, WgSyncBar, details);
  gtk_widget_class_bind_template_child (widget_class, WgSyncBar, end);
  gtk_widget_class_bind_template_callback (widget_class, show_scene);
}

static void
wg_sync_bar_init (WgSyncBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->warnings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

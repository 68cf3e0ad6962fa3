#include "config.h"

#include "shell/window/wg-window.h"

#include "base/wg-path.h"
#include "shell/pages/level/wg-level-loader.h"
#include "shell/pages/wg-page-stack.h"
#include "shell/pages/wg-start-page.h"
#include "shell/panes/wg-fields-pane.h"
#include "shell/panes/wg-hex-pane.h"
#include "shell/panes/wg-tree-pane.h"
#include "shell/wg-compat.h"
#include "shell/wg-opening.h"
#include "shell/wg-recent.h"
#include "shell/wg-settings.h"
#include "shell/wg-shell-registry.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/window/wg-access.h"
#include "shell/window/wg-export-actions.h"
#include "shell/window/wg-folder-offer.h"
#include "shell/window/wg-heap.h"
#include "shell/window/wg-node-actions.h"
#include "shell/window/wg-notice-bar.h"
#include "shell/window/wg-problems-button.h"
#include "shell/window/wg-tips-bar.h"
#include "shell/window/wg-window-actions.h"
#include "shell/window/wg-window-panes.h"

#include <glib/gi18n.h>

#define RECENT_ITEMS 8
#define SPINNER_DELAY_MILLISECONDS 200

struct _WgWindow
{
  AdwApplicationWindow parent_instance;
  AdwToastOverlay *toasts;
  GtkMenuButton *open_button;
  GMenu *recent_menu, *export_menu;
  GtkLabel *title, *subtitle;
  GtkSpinner *spinner;
  GtkBox *tabs;
  GtkWidget *replacements_button;
  WgProblemsButton *problems;
  GtkStack *content;
  WgTreePane *tree;
  WgFolderOffer *folder_offer;
  WgTipsBar *tips;
  WgNoticeBar *notice;
  WgPageStack *pages;
  WgFieldsPane *fields;
  WgHexPane *hex;
  GtkBox *jobs;

  WgWorkspace *workspace;
  WgSelection *selection;
  WgWindowPanes panes;
  guint spinner_delay;
};

G_DEFINE_FINAL_TYPE (WgWindow, wg_window, ADW_TYPE_APPLICATION_WINDOW)

WgWorkspace *
wg_window_get_workspace (WgWindow *self)
{
  return self->workspace;
}

WgPage *
wg_window_get_page (WgWindow *self)
{
  return wg_page_stack_get_page (self->pages);
}

static void
on_opening (WgWindow *self, gboolean is_sample)
{
  if (wg_selection_get_document (self->selection) == NULL)
    gtk_stack_set_visible_child_name (self->content, "opening");
  gtk_widget_set_visible (GTK_WIDGET (self->tips), is_sample);
}

void
wg_window_open (WgWindow *self, const char *const *paths, const char *game_root, const char *key)
{
  g_return_if_fail (WG_IS_WINDOW (self));

  wg_open_paths (self->workspace, paths, game_root, key);
}

void
wg_window_open_sample (WgWindow *self, const char *key)
{
  g_return_if_fail (WG_IS_WINDOW (self));

  wg_open_sample (self->workspace, key);
}

static gboolean
on_drop (WgWindow *self, const GValue *value)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next)
    if (g_file_peek_path (item->data) != NULL)
      g_strv_builder_add (builder, g_file_peek_path (item->data));

  g_auto (GStrv) paths = g_strv_builder_end (builder);
  if (paths[0] != NULL)
    wg_window_open (self, (const char *const *) paths, NULL, NULL);
  return paths[0] != NULL;
}

static void
fill_recent_menu (GtkMenuButton *button, gpointer data)
{
  WgWindow *self = data;
  g_autoptr (GPtrArray) paths = wg_recent_list (RECENT_ITEMS);

  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = wg_path_display_name (paths->pdata[i]),
                      *label = wg_widgets_make_menu_label (name);
      g_autofree char *uri = g_filename_to_uri (paths->pdata[i], NULL, NULL);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "win.open", "s", uri);
      g_menu_append_item (self->recent_menu, item);
    }
}

static gboolean
start_spinner (gpointer data)
{
  WgWindow *self = data;

  self->spinner_delay = 0;
  gtk_spinner_start (self->spinner);
  return G_SOURCE_REMOVE;
}

static void
follow_busy (WgWindow *self)
{
  g_clear_handle_id (&self->spinner_delay, g_source_remove);
  if (wg_selection_is_busy (self->selection) || wg_page_is_busy (wg_window_get_page (self)))
    self->spinner_delay = g_timeout_add (SPINNER_DELAY_MILLISECONDS, start_spinner, self);
  else
    {
      gtk_spinner_stop (self->spinner);
      wg_heap_trim_soon ();
    }
}

/* A dot marks unsaved edits: in the header those of this file, in the window's title any. */
static void
show_title (WgWindow *self)
{
  const char *name = wg_node_get_info (wg_selection_get_node (self->selection))->name;
  g_autofree char *heading =
      g_strconcat (wg_workspace_is_modified (self->workspace, FALSE) ? "• " : "", name, NULL);
  g_autofree char *title = g_strdup_printf (
      "%s%s – Waterglass", wg_workspace_is_modified (self->workspace, TRUE) ? "• " : "", name);

  wg_widgets_set_text (self->title, heading);
  gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
follow_files (WgWindow *self)
{
  gtk_widget_set_visible (self->replacements_button,
                          wg_selection_has_files (self->selection, WG_NODE_REPLACEABLE));
}

static void
follow_node (WgWindow *self)
{
  WgNode *node = wg_selection_get_node (self->selection);
  g_autoptr (GString) path = g_string_new (NULL);

  for (WgNode *above = wg_node_get_parent (node); above != NULL; above = wg_node_get_parent (above))
    g_string_prepend (g_string_prepend (path, path->len > 0 ? " › " : ""),
                      wg_node_get_info (above)->name);
  show_title (self);
  follow_files (self);
  gtk_label_set_text (self->subtitle, path->str);

  gtk_stack_set_visible_child_name (self->content, "browser");
  wg_workspace_enable_action (self->workspace, "back",
                              wg_selection_can_travel (self->selection, -1));
  wg_workspace_enable_action (self->workspace, "forward",
                              wg_selection_can_travel (self->selection, 1));
}

static void
follow_status (WgWindow *self)
{
  if (wg_window_get_page (self) == NULL)
    return;
  wg_notice_bar_update (self->notice, wg_window_get_page (self));
  follow_busy (self);
}

static void
follow_page (WgWindow *self)
{
  follow_status (self);
  wg_window_panes_set_layout (&self->panes, wg_page_get_info (wg_window_get_page (self))->layout);
}

static void
focus_search (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgWindow *self = data;

  gtk_widget_set_visible (GTK_WIDGET (self->tree), TRUE);
  wg_tree_pane_search (self->tree,
                       parameter != NULL ? g_variant_get_string (parameter, NULL) : NULL);
}

static void
focus_go_to (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgWindow *self = data;
  WgPage *page = wg_window_get_page (self);
  gboolean in_hex = gtk_widget_get_focus_child (GTK_WIDGET (self->hex)) != NULL;

  if (!in_hex && WG_PAGE_GET_CLASS (page)->go_to != NULL && WG_PAGE_GET_CLASS (page)->go_to (page))
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->hex), TRUE);
  wg_hex_pane_focus_go_to (self->hex);
}

static void
focus_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgWindow *self = data;

  gtk_widget_set_visible (GTK_WIDGET (self->hex), TRUE);
  wg_hex_pane_focus_find (self->hex);
}

static void
wg_window_dispose (GObject *object)
{
  WgWindow *self = WG_WINDOW (object);
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (self));

  /* Nothing more may arrive, and the pane actions would keep their panes alive. */
  g_object_run_dispose (G_OBJECT (self->selection));
  g_signal_handlers_disconnect_by_data (self->workspace, self);
  g_clear_handle_id (&self->spinner_delay, g_source_remove);
  for (guint i = 0; actions[i] != NULL; i++)
    if (G_IS_PROPERTY_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), actions[i])))
      g_action_map_remove_action (G_ACTION_MAP (self), actions[i]);
  if (self->pages != NULL)
    wg_page_stack_leave (self->pages);
  wg_workspace_close (self->workspace);
  gtk_widget_dispose_template (GTK_WIDGET (self), WG_TYPE_WINDOW);
  G_OBJECT_CLASS (wg_window_parent_class)->dispose (object);
}

static void
wg_window_finalize (GObject *object)
{
  g_autoptr (WgWorkspace) workspace = WG_WINDOW (object)->workspace;

  G_OBJECT_CLASS (wg_window_parent_class)->finalize (object);
}

static void
read_icon_theme (GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, gtk_icon_theme_has_icon (theme, WG_APP_ID));
}

/* GTK would read it on the main thread for the first icon. This overlaps with building the window.
 */
static void
start_reading_icon_theme (void)
{
  g_autoptr (GTask) task =
      g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);

  g_task_run_in_thread (task, read_icon_theme);
}

static void
wg_window_class_init (WgWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_window_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_window_finalize;
  g_type_ensure (WG_TYPE_FIELDS_PANE);
  g_type_ensure (WG_TYPE_FOLDER_OFFER);
  g_type_ensure (WG_TYPE_HEX_PANE);
  g_type_ensure (WG_TYPE_NOTICE_BAR);
  g_type_ensure (WG_TYPE_PAGE_STACK);
  g_type_ensure (WG_TYPE_PROBLEMS_BUTTON);
  g_type_ensure (WG_TYPE_START_PAGE);
  g_type_ensure (WG_TYPE_TIPS_BAR);
  g_type_ensure (WG_TYPE_TREE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("window"));
  wg_widgets_bind_expressions (widget_class);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, export_menu);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, replacements_button);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, problems);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, content);

  gtk_widget_class_bind_template_child (widget_class, WgWindow, tree);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, folder_offer);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, tips);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, fields);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, hex);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, jobs);
}

static void
attach_panes (WgWindow *self)
{
  gpointer holders[] = { self->tree, self->pages, self->fields, self->hex };

  /* GTK may keep a pane that the pointer was in for a while after its window has gone. */
  for (gsize i = 0; i < G_N_ELEMENTS (holders); i++)
    g_object_set_data_full (holders[i], "workspace", g_object_ref (self->workspace),
                            g_object_unref);
  wg_tree_pane_attach (self->tree, self->workspace);
  wg_notice_bar_attach (self->notice, self->workspace);
  wg_fields_pane_attach (self->fields, self->workspace);
  wg_hex_pane_attach (self->hex, self->workspace);
  wg_page_stack_attach (self->pages, self->workspace, self->tabs);
  wg_problems_button_attach (self->problems, self->workspace);
  wg_folder_offer_attach (self->folder_offer, self->workspace);
  wg_tips_bar_attach (self->tips, self->workspace);
  self->panes = (WgWindowPanes){ GTK_WIDGET (self->content),
                                 { GTK_WIDGET (self->tree), GTK_WIDGET (self->fields),
                                   GTK_WIDGET (self->hex) } };
  wg_window_panes_attach (&self->panes, G_ACTION_MAP (self));
}

static void
wg_window_init (WgWindow *self)
{
  static const GActionEntry actions[] = { { "search", focus_search, "s" },
                                          { "focus-search", focus_search },
                                          { "focus-go-to", focus_go_to },
                                          { "focus-find", focus_find } };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->workspace = wg_workspace_new (G_ACTION_MAP (self), self->toasts, self->jobs);
  self->selection = wg_workspace_get_selection (self->workspace);
  wg_settings_remember_window (GTK_WINDOW (self));
  wg_access_attach (GTK_WINDOW (self));
  /* They must hear of a new selection before their pages do. */
  wg_level_loader_get (self->workspace);
  for (const WgSubjectUi *const *subject = wg_shell_registry_get_subjects (); *subject != NULL;
       subject++)
    if ((*subject)->attach != NULL)
      (*subject)->attach (self->workspace, self->jobs);
  attach_panes (self);
  wg_window_actions_add (GTK_WIDGET (self));
  wg_node_actions_add (GTK_WIDGET (self));
  wg_export_actions_add (GTK_WIDGET (self));
  g_menu_append_section (self->export_menu, NULL,
                         G_MENU_MODEL (wg_workspace_get_export_menu (self->workspace)));
  wg_workspace_add_document_actions (self->workspace, actions, G_N_ELEMENTS (actions), self);
  wg_settings_remember_actions (G_ACTION_MAP (self), "checker", "grid", "tile", "smooth",
                                "same-size", "replacements", "export-flat", "export-bleed",
                                "big-endian", NULL);

  gtk_menu_button_set_create_popup_func (self->open_button, fill_recent_menu, self, NULL);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  g_signal_connect_swapped (self->selection, "node-changed", G_CALLBACK (follow_node), self);
  g_signal_connect_swapped (self->selection, "files-found", G_CALLBACK (follow_files), self);
  g_signal_connect_swapped (self->selection, "busy-changed", G_CALLBACK (follow_busy), self);
  g_signal_connect_swapped (self->selection, "file-changed", G_CALLBACK (follow_status), self);
  g_signal_connect_swapped (self->workspace, "status-changed", G_CALLBACK (follow_status), self);
  g_signal_connect_swapped (self->workspace, "modified-changed", G_CALLBACK (show_title), self);
  g_signal_connect_swapped (self->workspace, "opening", G_CALLBACK (on_opening), self);
  g_signal_connect_swapped (self->pages, "page-changed", G_CALLBACK (follow_page), self);
}

WgWindow *
wg_window_new (GtkApplication *application)
{
  start_reading_icon_theme ();
  return g_object_new (WG_TYPE_WINDOW, "application", application, NULL);
}

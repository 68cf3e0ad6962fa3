#include "app/wg-start-page.h"

#include "app/wg-recent.h"
#include "app/wg-widgets.h"
#include "base/wg-path.h"

#define RECENT_ROWS 4

struct _WgStartPage
{
  AdwBin parent_instance;
  GtkWidget *recent_group;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (WgStartPage, wg_start_page, ADW_TYPE_BIN)

static GtkWidget *
create_row (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *title = wg_path_display_name (path), *subtitle = wg_path_display (folder);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open");
  return row;
}

static void
wg_start_page_map (GtkWidget *widget)
{
  WgStartPage *self = WG_START_PAGE (widget);
  g_autoptr (GPtrArray) paths = wg_recent_list (RECENT_ROWS);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->recent, 0)) != NULL;)
    gtk_list_box_remove (self->recent, GTK_WIDGET (row));
  for (guint i = 0; i < paths->len; i++)
    gtk_list_box_append (self->recent, create_row (paths->pdata[i]));
  gtk_widget_set_visible (self->recent_group, paths->len > 0);
  GTK_WIDGET_CLASS (wg_start_page_parent_class)->map (widget);
}

static void
wg_start_page_class_init (WgStartPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->map = wg_start_page_map;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("start-page"));
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, recent);
}

static void
wg_start_page_init (WgStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

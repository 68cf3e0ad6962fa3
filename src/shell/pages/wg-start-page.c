#include "shell/pages/wg-start-page.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "core/discovery/wg-discovery.h"
#include "shell/wg-recent.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define RECENT_ROWS 4

struct _WgStartPage
{
  AdwBin parent_instance;
  AdwClamp *clamp;
  GtkWidget *lists, *games_group, *recent_group;
  GtkListBox *games, *recent;
  GCancellable *search;
  gulong first_frame;
};

G_DEFINE_FINAL_TYPE (WgStartPage, wg_start_page, ADW_TYPE_BIN)

/* A drive may take long to wake, so the user's own folders are shown first. */
typedef struct
{
  WgDiscovery *discovery;
  gboolean of_drives;
} Search;

static char *
dup_short_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const char *rest = wg_path_get_relative (g_get_home_dir (), folder);
  g_autofree char *at_home = rest != NULL ? g_build_filename ("~", rest, NULL) : NULL;

  return wg_path_display (at_home ?: folder);
}

static GtkWidget *
create_line (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize",
                       PANGO_ELLIPSIZE_MIDDLE, NULL);
}

/* Not an AdwActionRow, whose labels make GTK 4.8 warn of a name as short as "~". */
static void
add_row (GtkListBox *list, const char *path, const char *subtitle)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *title = wg_path_display_name (path), *whole = wg_path_display (path);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 12, "margin-end", 12,
                              "margin-top", 6, "margin-bottom", 6, NULL);
  GtkBox *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                "hexpand", TRUE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", whole, NULL);
  GtkWidget *second = create_line (subtitle);

  gtk_widget_add_css_class (second, "subtitle");
  gtk_box_append (lines, create_line (title));
  gtk_box_append (lines, second);
  gtk_box_append (box, GTK_WIDGET (lines));
  gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  wg_widgets_set_label (row, title);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open");
  gtk_list_box_append (list, row);
}

static void
remove_rows (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

static void
arrange_lists (WgStartPage *self)
{
  enum
  {
    ONE_COLUMN = 560,
    TWO_COLUMNS = 880
  };
  gboolean has_games = gtk_list_box_get_row_at_index (self->games, 0) != NULL;
  gboolean has_recent = gtk_list_box_get_row_at_index (self->recent, 0) != NULL;

  gtk_widget_set_visible (self->games_group, has_games);
  gtk_widget_set_visible (self->recent_group, has_recent);
  gtk_widget_set_visible (self->lists, has_games || has_recent);
  adw_clamp_set_maximum_size (self->clamp, has_games && has_recent ? TWO_COLUMNS : ONE_COLUMN);
}

static gboolean
shows_exactly (WgStartPage *self, GPtrArray *games)
{
  for (guint i = 0; i < games->len; i++)
    {
      GtkWidget *row = GTK_WIDGET (gtk_list_box_get_row_at_index (self->games, (int) i));
      g_autofree char *path = wg_path_display (((WgFoundGame *) games->pdata[i])->folder);

      if (row == NULL || g_strcmp0 (gtk_widget_get_tooltip_text (row), path) != 0)
        return FALSE;
    }
  return gtk_list_box_get_row_at_index (self->games, (int) games->len) == NULL;
}

static void
show_games (WgStartPage *self, GPtrArray *games)
{
  /* New rows would lose the focus. */
  if (shows_exactly (self, games))
    return;
  remove_rows (self->games);
  for (guint i = 0; i < games->len; i++)
    {
      const WgFoundGame *game = games->pdata[i];
      g_autofree char *folder = dup_short_folder (game->folder);
      g_autofree char *subtitle =
          g_strjoin (" · ", _ (game->family->title), game->place ?: folder, NULL);

      add_row (self->games, game->folder, subtitle);
    }
  arrange_lists (self);
}

/* Flatpak points the usual variables at our own folders, and keeps the host's under other names. */
static const char *
get_host_variable (const char *name)
{
  g_autofree char *host_name = g_strconcat ("HOST_", name, NULL);

  return g_getenv (wg_sandbox_is_active () ? host_name : name);
}

static void
search_run (gpointer data, WgJob *job)
{
  Search *search = data;

  if (search->of_drives)
    {
      wg_discovery_search_drives (search->discovery, "/run/media", g_get_user_name (),
                                  job->cancellable);
      wg_discovery_search_drives (search->discovery, "/media", g_get_user_name (),
                                  job->cancellable);
    }
  else
    wg_discovery_search_user (
        search->discovery,
        &(WgUserFolders){ g_get_home_dir (), get_host_variable ("XDG_CONFIG_HOME"),
                          get_host_variable ("XDG_DATA_HOME"), g_getenv ("WINEPREFIX"),
                          g_get_system_data_dirs () },
        job->cancellable);
}

static void start_search (WgStartPage *self, Search search);

static void
search_done (gpointer owner, gpointer data, const GError *error)
{
  WgStartPage *self = owner;
  Search *search = data;

  /* What an earlier search found on drives stays until they have been searched again. */
  if (search->of_drives || gtk_list_box_get_row_at_index (self->games, 0) == NULL)
    show_games (self, wg_discovery_get_games (search->discovery));
  if (!search->of_drives)
    start_search (self, (Search){ g_steal_pointer (&search->discovery), TRUE });
}

static void
search_clear (gpointer data)
{
  g_clear_pointer (&((Search *) data)->discovery, wg_discovery_free);
}

static void
start_search (WgStartPage *self, Search search)
{
  static const WgJobType type = { search_run, search_done, search_clear, G_PRIORITY_LOW };

  wg_job_start (&type, self, &self->search, g_memdup2 (&search, sizeof search));
}

static void
search_again (WgStartPage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      gtk_window_is_active (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))) &&
      self->search == NULL && self->first_frame == 0)
    start_search (self, (Search){ wg_discovery_new () });
}

static void
on_first_frame (WgStartPage *self, GdkFrameClock *clock)
{
  g_clear_signal_handler (&self->first_frame, clock);
  start_search (self, (Search){ wg_discovery_new () });
}

static void
wg_start_page_map (GtkWidget *widget)
{
  WgStartPage *self = WG_START_PAGE (widget);
  g_autoptr (GPtrArray) paths = wg_recent_list (RECENT_ROWS);

  remove_rows (self->recent);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *folder = dup_short_folder (paths->pdata[i]);

      add_row (self->recent, paths->pdata[i], folder);
    }
  arrange_lists (self);
  GTK_WIDGET_CLASS (wg_start_page_parent_class)->map (widget);

  /* Even on a worker, the search would compete with the first frame for the disk. */
  self->first_frame = g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                                                G_CALLBACK (on_first_frame), self);
  /* Whoever comes back to the window may have installed a game, or put in a card. */
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::is-active",
                            G_CALLBACK (search_again), self);
}

static void
wg_start_page_unmap (GtkWidget *widget)
{
  WgStartPage *self = WG_START_PAGE (widget);

  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), search_again, self);
  g_clear_signal_handler (&self->first_frame, gtk_widget_get_frame_clock (widget));
  wg_job_cancel (&self->search);
  GTK_WIDGET_CLASS (wg_start_page_parent_class)->unmap (widget);
}

static void
wg_start_page_class_init (WgStartPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->map = wg_start_page_map;
  widget_class->unmap = wg_start_page_unmap;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("start-page"));
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, clamp);
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, lists);
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, games_group);
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, games);
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, WgStartPage, recent);
}

static void
wg_start_page_init (WgStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

#include "support/test-window.h"

#include "shell/wg-application.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-probe-bar.h"
#include "subjects/ui/wg-subjects-ui.h"

#include <math.h>

static WgApplication *application;

void
test_window_init (int *argc, char ***argv)
{
  test_init_with_real_folders (argc, argv);
  wg_subjects_register_ui ();
  gtk_init ();
  application = wg_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-cursor-blink", FALSE, "gtk-enable-animations",
                FALSE, NULL);
  /* GTK 4.8 leaks a date each time that it looks for recent files to forget. */
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-max-age", -1, NULL);
}

static void
count_frame (GdkFrameClock *clock, int *frames)
{
  ++*frames;
}

void
test_settle (WgWindow *window)
{
  test_wait_for (!wg_selection_is_busy (test_selection (window)) &&
                 gtk_widget_get_mapped (GTK_WIDGET (window)));

  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  int frames = 0;
  gulong handler = g_signal_connect (clock, "after-paint", G_CALLBACK (count_frame), &frames);
  for (int wanted = 1; wanted <= 3; wanted++)
    {
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      test_wait_for (frames >= wanted && !wg_selection_is_busy (test_selection (window)));
    }
  g_signal_handler_disconnect (clock, handler);
  gdk_display_sync (gdk_display_get_default ());
}

static void
close_window (gpointer window)
{
  g_object_add_weak_pointer (window, &window);
  gtk_window_destroy (window);
  test_wait_for (window == NULL);
  wg_settings_reset ();
}

WgWindow *
test_window_open (const char *path, const char *key)
{
  WgWindow *window = wg_window_new (GTK_APPLICATION (application));

  g_test_queue_destroy (close_window, window);
  if (path != NULL)
    wg_window_open (window, (const char *const[]){ path, NULL }, NULL, key);
  gtk_window_present (GTK_WINDOW (window));
  test_settle (window);
  return window;
}

WgWindow *
test_window_open_sample (const char *key)
{
  return test_window_open (g_test_get_filename (G_TEST_BUILT, "Sample Game", NULL), key);
}

gpointer
test_find_dialog (WgWindow *parent)
{
  GListModel *windows = gtk_window_get_toplevels ();

  test_settle (parent);
#if ADW_CHECK_VERSION(1, 5, 0)
  if (adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (parent)) != NULL)
    return adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (parent));
#endif
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_window_get_transient_for (window) == GTK_WINDOW (parent))
        return window;
    }
  g_error ("No dialog has opened");
}

void
test_close_dialog (gpointer dialog)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  if (ADW_IS_DIALOG (dialog))
    {
      adw_dialog_force_close (dialog);
      return;
    }
#endif
  gtk_window_destroy (dialog);
}

WgSelection *
test_selection (WgWindow *window)
{
  return wg_workspace_get_selection (wg_window_get_workspace (window));
}

const char *
test_node_name (WgWindow *window)
{
  return wg_node_get_info (wg_selection_get_node (test_selection (window)))->name;
}

void
test_act (WgWindow *window, const char *detailed)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) parameter = NULL;

  g_assert_true (g_action_parse_detailed_name (detailed, &name, &parameter, NULL));
  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), name))
    g_error ("The action %s is disabled, or does not exist", name);
  g_action_group_activate_action (G_ACTION_GROUP (window), name, parameter);
  test_settle (window);
}

const char *
test_state (WgWindow *window, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), action);
  char *text = g_variant_print (state, FALSE);

  g_test_queue_free (text);
  return text;
}

typedef gboolean (*Match) (GtkWidget *widget, const char *text);

static GtkWidget *
find (GtkWidget *widget, GType type, Match match, const char *text)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) && (match == NULL || match (widget, text)))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, type, match, text);
  return found;
}

gpointer
test_find (gpointer root, GType type)
{
  return find (root, type, NULL, NULL);
}

static gboolean
has_text (GtkWidget *label, const char *text)
{
  return strstr (gtk_label_get_text (GTK_LABEL (label)), text) != NULL;
}

GtkWidget *
test_find_text (gpointer root, const char *text)
{
  return find (root, GTK_TYPE_LABEL, has_text, text);
}

static gboolean
has_action (GtkWidget *control, const char *action)
{
  return g_strcmp0 (gtk_actionable_get_action_name (GTK_ACTIONABLE (control)), action) == 0;
}

GtkWidget *
test_find_control (gpointer root, const char *action)
{
  return find (root, GTK_TYPE_ACTIONABLE, has_action, action);
}

/* With no window manager, the window is at the screen's corner. */
void
test_to_screen (GtkWidget *widget, const graphene_point_t *point, int *x, int *y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t middle = GRAPHENE_POINT_INIT (gtk_widget_get_width (widget) / 2.0F,
                                                 gtk_widget_get_height (widget) / 2.0F),
                   in_window;
  double left, top;

  g_assert_true (
      gtk_widget_compute_point (widget, GTK_WIDGET (native), point ?: &middle, &in_window));
  gtk_native_get_surface_transform (native, &left, &top);
  *x = (int) floor ((in_window.x + left) * gtk_widget_get_scale_factor (widget));
  *y = (int) floor ((in_window.y + top) * gtk_widget_get_scale_factor (widget));
}

void
test_xdotool (WgWindow *window, const char *arguments)
{
  g_autofree char *command = g_strconcat ("xdotool ", arguments, NULL);
  int status;

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  gdk_display_sync (gdk_display_get_default ());
  test_settle (window);
}

void
test_click (gpointer widget, const graphene_point_t *point, int button)
{
  int x, y;

  g_assert_nonnull (widget);
  test_to_screen (widget, point, &x, &y);
  g_autofree char *arguments = g_strdup_printf ("mousemove %d %d click %d", x, y, button);
  test_xdotool (WG_WINDOW (gtk_widget_get_root (widget)), arguments);
}

static gboolean
has_tab (GtkWidget *switcher, const char *name)
{
  GtkStack *stack = gtk_stack_switcher_get_stack (GTK_STACK_SWITCHER (switcher));

  return gtk_stack_get_child_by_name (stack, name) != NULL;
}

void
test_click_tab (WgWindow *window, const char *name)
{
  GtkWidget *switcher;

  test_wait_for ((switcher = find (GTK_WIDGET (window), GTK_TYPE_STACK_SWITCHER, has_tab, name)) !=
                 NULL);
  test_settle (window);

  GtkStack *stack = gtk_stack_switcher_get_stack (GTK_STACK_SWITCHER (switcher));
  GtkStackPage *page = gtk_stack_get_page (stack, gtk_stack_get_child_by_name (stack, name));
  test_click (test_find_text (switcher, gtk_stack_page_get_title (page)), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (gtk_stack_get_visible_child_name (stack), ==, name);
}

void
test_press (WgWindow *window, const char *keys)
{
  g_autofree char *arguments = g_strconcat ("key ", keys, NULL);

  if (!gtk_window_is_active (GTK_WINDOW (window)))
    test_xdotool (window, "search --onlyvisible --name Waterglass windowfocus --sync");
  test_xdotool (window, arguments);
}

/* Xvfb keeps its screen as an XWD file: a big-endian header, a colour map, then B, G, R, 0. */
WgColour
test_screen_pixel (gpointer widget, const graphene_point_t *point)
{
  enum
  {
    HEADER_SIZE = 0,
    LINE_BYTES = 12,
    N_COLOURS = 19,
    COLOUR_BYTES = 12
  };
  g_autoptr (GMappedFile) screen = g_mapped_file_new (g_getenv ("TEST_SCREEN"), FALSE, NULL);
  const guint32 *header = (const guint32 *) g_mapped_file_get_contents (screen);
  int x, y;

  test_to_screen (widget, point, &x, &y);
  const guint8 *pixel = (const guint8 *) header + GUINT32_FROM_BE (header[HEADER_SIZE]) +
                        (gsize) GUINT32_FROM_BE (header[N_COLOURS]) * COLOUR_BYTES +
                        (gsize) y * GUINT32_FROM_BE (header[LINE_BYTES]) + (gsize) x * 4;
  return WG_RGB (pixel[2], pixel[1], pixel[0]);
}

WgViewport *
test_viewport (WgWindow *window)
{
  return wg_page_get_viewport (wg_window_get_page (window));
}

graphene_point_t
test_locate (WgWindow *window, WgSpot spot)
{
  graphene_point_t point;

  g_assert_true (wg_viewport_locate (test_viewport (window), spot, &point));
  return point;
}

const char *
test_probe_text (WgWindow *window)
{
  return wg_probe_bar_get_text (test_find (window, WG_TYPE_PROBE_BAR));
}

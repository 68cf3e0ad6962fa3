/* Drives the window at random, on a copy of the sample, with warnings fatal. The log names every
 * step. TEST_SEED and TEST_STEPS choose another walk. The dice also say when time passes and which
 * job finishes next, so a walk can be repeated. With TEST_RACING set, the clock, the workers and
 * the file monitors are the real ones: that finds races, but never takes the same walk twice. */
#include "base/wg-job.h"
#include "shell/wg-compat.h"
#include "support/test-controls.h"
#include "support/test-fence.h"
#include "support/test-input.h"
#include "support/test-lockstep.h"
#include "support/test-views.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define STEPS 2500
#define MOST_WINDOWS 2
#define FRAME_MILLISECONDS 17
/* Where an installed program would find its sample. */
#define GAME "share/waterglass/Sample Game"

typedef struct
{
  GRand *rand;
  GtkWindow *front; /* a dialog, or else the window */
  WgWindow *window;
  GPtrArray *views;
  guint n_views_shown;
  gboolean is_exploring;     /* there may be actions here that have never been tried */
  gboolean has_lost_popover; /* GTK could not place one, and has given it no size */
  guint n_restarts;
  guint n_windows_alive;
  GPtrArray *paths;
  TestControls *controls;

  GtkWidget *asker; /* weak: who has opened the file chooser */
  WgChosenFunc chosen;
} Walk;

static Walk walk;
static gboolean is_racing;

typeof (wg_compat_choose) __wrap_wg_compat_choose;
typeof (wg_compat_launch) __wrap_wg_compat_launch;
typeof (g_file_read_link) __wrap_g_file_read_link, __real_g_file_read_link;

/* GTK's own chooser would wander over the whole disk. A later step answers this one. */
void
__wrap_wg_compat_choose (
    GtkWidget *widget, WgChooseKind kind, const char *title, const char *name, WgChosenFunc chosen)
{
  g_set_weak_pointer (&walk.asker, widget);
  walk.chosen = chosen;
}

/* No browser may open. */
void
__wrap_wg_compat_launch (GtkWindow *parent, GFile *file)
{
  g_assert_true (g_str_has_suffix (g_file_peek_path (file), "manual.html"));
}

/* The program looks for the sample beside itself, and must find the copy. */
char *
__wrap_g_file_read_link (const char *path, GError **error)
{
  return g_str_equal (path, "/proc/self/exe") ? g_strdup (test_path ("bin/waterglass"))
                                              : __real_g_file_read_link (path, error);
}

static void
act (void)
{
  walk.is_exploring = test_controls_act (walk.controls, walk.front, walk.rand);
}

static void
work_control (void)
{
  test_controls_work (walk.controls, walk.front, walk.rand);
}

static void
open_game (void)
{
  g_test_message ("open the game");
  wg_window_open (walk.window, (const char *const[]){ test_path (GAME), NULL }, NULL, NULL);
}

/* Lets a job finish, and the main loop hear of it. */
static void
turn (guint milliseconds)
{
  if (is_racing)
    test_turn ();
  else
    {
      test_lockstep_run_job (walk.rand);
      test_lockstep_pass (milliseconds);
    }
}

/* Frames take most of the time, so only some steps are followed by one. */
static void
follow_step (void)
{
  gboolean has_frame = test_one_in (walk.rand, 5);

  if (is_racing)
    {
      for (int i = has_frame ? 8 : 0; i > 0 && g_main_context_iteration (NULL, FALSE);)
        i--;
      return;
    }
  while (g_rand_boolean (walk.rand) && test_lockstep_run_job (walk.rand))
    continue;
  /* Now and then long enough for a pause in typing, or a tooltip. */
  if (has_frame)
    test_lockstep_pass (test_one_in (walk.rand, 4) ? 300 : FRAME_MILLISECONDS);
}

static void
show_next_view (void)
{
  /* A stride that is prime, so that all come round, and neighbours differ. */
  const WgAddress *view = walk.views->pdata[walk.n_views_shown * 101 % walk.views->len];
  g_autoptr (WgSelection) selection = g_object_ref (test_selection (walk.window));

  if (wg_selection_get_document (selection) == NULL)
    {
      open_game ();
      return;
    }
  g_test_message ("show %s %s as %s", view->file, view->key ?: "", view->page);
  wg_selection_go_to_address (selection, view);
  while (wg_selection_is_busy (selection))
    turn (0);
  walk.n_views_shown++;
  walk.is_exploring = TRUE;
}

static void
select_neighbour (void)
{
  WgNode *node = wg_selection_get_node (test_selection (walk.window));

  if (node == NULL)
    return;
  while (wg_node_get_parent (node) != NULL && !test_one_in (walk.rand, 3))
    node = wg_node_get_parent (node);
  do
    {
      g_autoptr (GPtrArray) children = wg_node_load_children (node);
      node = children->len > 0 ? test_pick (walk.rand, children) : node;
    }
  while (!test_one_in (walk.rand, 4));
  g_test_message ("select %s", wg_node_get_info (node)->name);
  wg_selection_go_to_node (test_selection (walk.window), node);
}

static void
point_into (GtkWidget *widget)
{
  graphene_point_t point =
      GRAPHENE_POINT_INIT (g_rand_double (walk.rand) * gtk_widget_get_width (widget),
                           g_rand_double (walk.rand) * gtk_widget_get_height (widget));
  int x, y;

  test_to_screen (widget, &point, &x, &y);
  g_test_message ("point at %d, %d", x, y);
  test_input_move (x, y);
}

static void
click (void)
{
  static const guint buttons[] = { 1, 1, 1, 1, 1, 2, 3, 3, 4, 5, 8, 9 };
  WgPage *page = wg_window_get_page (walk.window);
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (walk.front);
  GtkWidget *widget =
      page != NULL && g_rand_boolean (walk.rand) && gtk_widget_get_mapped (GTK_WIDGET (page))
          ? GTK_WIDGET (page)
      : widgets->len > 0 ? test_pick (walk.rand, widgets)
                         : NULL;
  guint button = test_pick_from (walk.rand, buttons);

  if (widget == NULL || gtk_widget_get_native (widget) != GTK_NATIVE (walk.front))
    return;
  point_into (widget);
  for (int count = test_one_in (walk.rand, 5) ? 2 : 1; count > 0; count--)
    {
      g_test_message ("button %u", button);
      test_input_button (button, TRUE);
      /* Dragging by the header bar would take the window off the screen. */
      if (widget == GTK_WIDGET (page) && test_one_in (walk.rand, 3))
        point_into (widget);
      test_input_button (button, FALSE);
    }
}

/* The tree, the gallery and the tables have menus, which later steps may use. */
static void
right_click_list (void)
{
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (walk.front);

  for (guint i = widgets->len; i-- > 0;)
    if (!GTK_IS_LIST_BASE (widgets->pdata[i]) ||
        gtk_widget_get_native (widgets->pdata[i]) != GTK_NATIVE (walk.front))
      g_ptr_array_remove_index (widgets, i);
  if (widgets->len == 0)
    return;
  point_into (test_pick (walk.rand, widgets));
  g_test_message ("button 3 in a list");
  test_input_button (GDK_BUTTON_SECONDARY, TRUE);
  test_input_button (GDK_BUTTON_SECONDARY, FALSE);
  turn (FRAME_MILLISECONDS);
  walk.is_exploring = TRUE;
}

static void
press_key (void)
{
  /* Without the slash and the tilde, nothing that is typed is a path out of the folder. */
  static const char characters[] = "abcdefghijklmnoprstuvwxyz0123456789,.[]-= ";
  static const guint keys[] = { GDK_KEY_Left,      GDK_KEY_Right,  GDK_KEY_Up,
                                GDK_KEY_Down,      GDK_KEY_Home,   GDK_KEY_End,
                                GDK_KEY_Tab,       GDK_KEY_Return, GDK_KEY_Page_Up,
                                GDK_KEY_Page_Down, GDK_KEY_Escape, GDK_KEY_Delete,
                                GDK_KEY_F3,        GDK_KEY_F5,     GDK_KEY_F10,
                                GDK_KEY_BackSpace, GDK_KEY_Menu };
  static const guint modifiers[] = {
    0, 0, 0, 0, GDK_KEY_Shift_L, GDK_KEY_Control_L, GDK_KEY_Alt_L
  };
  guint key = g_rand_boolean (walk.rand)
                  ? test_pick_from (walk.rand, keys)
                  : (guint) characters[g_rand_int_range (walk.rand, 0, sizeof characters - 1)];
  /* Ctrl+. is GTK's table of emoji, which takes seconds to fill. For Ctrl+V, see test_walk (). */
  guint modifier =
      key != GDK_KEY_period && key != GDK_KEY_v ? test_pick_from (walk.rand, modifiers) : 0;

  g_test_message ("press %s %s", modifier != 0 ? gdk_keyval_name (modifier) : "",
                  gdk_keyval_name (key));
  if (modifier != 0)
    test_input_key (modifier, TRUE);
  test_input_key (key, TRUE);
  test_input_key (key, FALSE);
  if (modifier != 0)
    test_input_key (modifier, FALSE);
}

static void
spoil_file (void)
{
  WgNode *node = wg_selection_get_node (test_selection (walk.window));

  if (node == NULL || wg_node_get_file (node) == NULL)
    return;

  const WgNodeInfo *file = wg_node_get_info (wg_node_get_file (node));
  gboolean vanishes = test_one_in (walk.rand, 3);
  int status = vanishes
                   ? g_remove (file->file)
                   : truncate (file->file,
                               (off_t) ((double) MAX (file->size, 0) * g_rand_double (walk.rand)));
  g_test_message ("%s %s: %d", vanishes ? "remove" : "cut", file->file, status);
}

static void
start_afresh (void)
{
  /* Not removed, since a job may be writing there. */
  g_autofree char *old = g_strdup_printf ("%s %u", test_path (GAME), walk.n_restarts++);

  g_assert_no_errno (g_rename (test_path (GAME), old));
  test_write_full_game (GAME);
  open_game ();
}

static void
close_window (void)
{
  g_test_message ("close");
  gtk_window_close (walk.front);
}

/* Lets what has been started get somewhere. Other steps come on each other's heels. */
static void
pause_briefly (void)
{
  for (int i = 0; i < 30 && wg_job_count () > 0; i++)
    turn (1);
}

static const struct
{
  void (*take) (void);
  int weight;
} steps[] = {
  { act, 330 },           { work_control, 210 },    { click, 120 },           { press_key, 160 },
  { show_next_view, 50 }, { select_neighbour, 30 }, { pause_briefly, 40 },    { spoil_file, 3 },
  { start_afresh, 6 },    { close_window, 1 },      { right_click_list, 15 },
};

static void
find_windows (void)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());
  GtkWindow *dialog = NULL;
  int n_windows = 0;

  walk.window = NULL;
  for (const GList *item = gtk_application_get_windows (application); item != NULL;
       item = item->next)
    if (WG_IS_WINDOW (item->data) && n_windows++ == 0)
      walk.window = item->data;
  for (const GList *item = toplevels; item != NULL; item = item->next)
    if (!WG_IS_WINDOW (item->data) && gtk_widget_get_visible (item->data))
      dialog = item->data;

#if ADW_CHECK_VERSION(1, 5, 0)
  /* A dialog lies inside its window here, so the walk works it along with the rest. */
  AdwDialog *inner =
      walk.window != NULL
          ? adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (walk.window))
          : NULL;
  if (inner != NULL && (!ADW_IS_ALERT_DIALOG (inner) || test_one_in (walk.rand, 8)))
    test_close_dialog (inner);
#endif

  if (n_windows == 0)
    gtk_window_present (GTK_WINDOW (wg_window_new (application)));
  else if (n_windows > MOST_WINDOWS)
    gtk_window_destroy (g_list_last (gtk_application_get_windows (application))->data);
  /* Only a dialog that asks something is worth the steps. */
  else if (dialog != NULL && (!ADW_IS_MESSAGE_DIALOG (dialog) || test_one_in (walk.rand, 8)))
    gtk_window_destroy (dialog);
  else
    {
      walk.front = dialog ?: GTK_WINDOW (walk.window);
      return;
    }
  find_windows ();
}

static void
answer_chooser (void)
{
  g_autoptr (GtkWidget) asker = g_object_ref (walk.asker);
  const char *path = test_pick (walk.rand, walk.paths);

  g_clear_weak_pointer (&walk.asker);
  g_test_message ("choose %s", path);
  if (gtk_widget_get_root (asker) != NULL)
    walk.chosen (asker, path);
}

static void
close_popovers (gpointer window, gpointer unused)
{
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (window);

  for (guint i = widgets->len; i-- > 0;)
    if (GTK_IS_POPOVER (widgets->pdata[i]))
      gtk_popover_popdown (widgets->pdata[i]);
}

static void
take_step (void)
{
  int total = 0;

  if (walk.has_lost_popover)
    g_list_foreach (gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ())),
                    close_popovers, NULL);
  walk.has_lost_popover = FALSE;
  find_windows ();
  if (wg_selection_get_node (test_selection (walk.window)) != NULL)
    g_assert_true (g_str_has_prefix (
        wg_node_get_info (wg_selection_get_node (test_selection (walk.window)))->file,
        g_get_tmp_dir ()));
  if (walk.asker != NULL && !test_one_in (walk.rand, 4))
    {
      answer_chooser ();
      return;
    }
  if (walk.is_exploring)
    {
      act ();
      return;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    total += steps[i].weight;
  int left = g_rand_int_range (walk.rand, 0, total), chosen = 0;
  while ((left -= steps[chosen].weight) >= 0)
    chosen++;
  steps[chosen].take ();
}

static void
gather_text (GPtrArray *words, GPtrArray *paths)
{
  static const char *const typed[] = {
    "",
    " ",
    "0",
    "7",
    "-1",
    "1e39",
    "nan",
    "0x10",
    "+16",
    "-0x7fffffffffffffff",
    "99999999999999999999",
    "3, 4",
    "-1, 70000",
    "5f4B",
    "2H",
    "0f",
    "99999999B",
    "ff 00",
    "water",
    "e",
    "<b>&%s%n",
    "Вода",
    "WaveAmp",
    "Seed",
    "NumDrops",
    "Elements.Water.Pool",
    "Baths",
    "Cellar.Light.Rune0",
  };
  static const char *const outputs[] = {
    "out/a.png", "out/b.json", "out/c.csv", "out/d.html",
    "out/e.obj", "out/folder", "out",       (GAME "/Textures")
  };

  for (gsize i = 0; i < G_N_ELEMENTS (typed); i++)
    g_ptr_array_add (words, (gpointer) typed[i]);
  for (guint i = 0; i < walk.views->len; i++)
    {
      const WgAddress *view = walk.views->pdata[i];

      if (!g_ptr_array_find_with_equal_func (words, view->page, g_str_equal, NULL))
        g_ptr_array_add (words, (gpointer) view->page);
      if (!g_ptr_array_find_with_equal_func (paths, view->file, g_str_equal, NULL))
        g_ptr_array_add (paths, view->file);
    }
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (outputs); i++)
    g_ptr_array_add (paths, (gpointer) test_path (outputs[i / 2]));
}

/* What GTK 4.8 says from deep inside itself when steps come this fast, and then carries on. With a
 * later GTK these are fatal too. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  static const char lost_popover[] = "gdk_monitor_get_geometry: assertion";
  static const char *const borne[] = {
    "failed to scroll to given position",         /* a wrong guess at unseen rows' heights */
    "without a current allocation",               /* a scrollbar appears during the layout */
    "Broken accounting of active state",          /* a widget goes while a button is down */
    lost_popover,                                 /* its button leaves the screen */
    "gtk_widget_is_ancestor: assertion",          /* keys in a popover that has no focus */
    "gdk_surface_get_device_position: assertion", /* a tooltip falls due in a closed window */
    "_gtk_widget_find_at_coords: assertion",      /* the same */
  };

  for (gsize i = 0; i < G_N_ELEMENTS (borne) && gtk_get_minor_version () < 10; i++)
    if (strstr (message, borne[i]) != NULL)
      {
        g_print ("# GTK says: %s\n", borne[i]);
        walk.has_lost_popover |= borne[i] == lost_popover;
        return FALSE;
      }
  return !walk.has_lost_popover || strstr (message, "attempt to allocate") == NULL;
}

static void
handle_log (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (is_fatal (domain, level, message, data))
    g_log_default_handler (domain, level, message, data);
}

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") && !is_fatal (NULL, level, fields[i].value, NULL))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, n_fields, data);
}

static void
uncount_window (gpointer unused)
{
  walk.n_windows_alive--;
}

static void
count_window (GtkApplication *application, GObject *window)
{
  walk.n_windows_alive++;
  g_object_set_data_full (window, "counted", &walk, uncount_window);
}

static guint
get_number (const char *variable, guint fallback)
{
  return g_getenv (variable) != NULL ? g_ascii_strtoull (g_getenv (variable), NULL, 10) : fallback;
}

static void
test_walk (void)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new (), paths = g_ptr_array_new ();
  g_autoptr (TestControls) controls = test_controls_new (words, paths);
  g_autoptr (GRand) rand = g_rand_new ();
  guint32 seed = get_number ("TEST_SEED", 1), n_steps = get_number ("TEST_STEPS", STEPS), step;

  walk = (Walk){ .rand = rand,
                 .views = test_list_views (test_write_full_game (GAME)),
                 .paths = paths,
                 .controls = controls };
  gather_text (words, paths);
  is_racing = g_getenv ("TEST_RACING") != NULL;
  if (!is_racing)
    test_lockstep_start ();
  /* Paths are shown, and the temporary folder's name must take the same room in every run. */
  g_object_set (gtk_settings_get_default (), "gtk-font-name", "Monospace 9", NULL);
  /* GTK 4.8 leaks its X11 streams when a paste does not go through. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-primary-paste", FALSE, NULL);
  g_test_log_set_fatal_handler (is_fatal, NULL);
  g_log_set_default_handler (handle_log, NULL);
  g_signal_connect (g_application_get_default (), "window-added", G_CALLBACK (count_window), NULL);
  /* A word that is taken for a path lands here. */
  g_assert_no_errno (g_mkdir (test_path ("bin"), 0700));
  g_assert_no_errno (g_chdir (test_path ("bin")));

  for (step = 0; step < n_steps || walk.n_views_shown < walk.views->len; step++)
    {
      g_rand_set_seed_array (rand, (const guint32[]){ seed, step }, 2);
      take_step ();
      follow_step ();
    }

  for (GListModel *toplevels = gtk_window_get_toplevels ();
       g_list_model_get_n_items (toplevels) > 0;)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (toplevels, 0);
      gtk_window_destroy (window);
    }
  for (gint64 give_up = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;
       wg_job_count () > 0 || walk.n_windows_alive > 0; turn (FRAME_MILLISECONDS))
    g_assert_cmpint (g_get_monotonic_time (), <, give_up);
  g_assert_no_errno (g_chdir (g_get_tmp_dir ()));

  guint n_untried, n_actions = test_controls_count_actions (controls, &n_untried);
  g_test_message ("Seed %u: %u steps, %u views, %u of %u actions", seed, step, walk.views->len,
                  n_actions - n_untried, n_actions);
  g_assert_cmpuint (n_untried, <, n_actions / 5);
}

static void
test_skip (void)
{
  g_test_skip ("Without Landlock in the kernel, a stray write could land anywhere");
}

int
main (int argc, char **argv)
{
  gboolean is_fenced = test_fence_in ();

  g_log_set_writer_func (write_log, NULL, NULL);
  test_window_init (&argc, &argv);
  g_test_add_func ("/random/walk", is_fenced ? test_walk : test_skip);
  return g_test_run ();
}

/* Every view as a screen reader and a keyboard meet it. The names are read over the accessibility
 * bus, from the AT-SPI tree, and not from the widgets. */
#include "shell/wg-shell-registry.h"
#include "support/test-maps.h"
#include "support/test-window.h"

#define ACCESSIBLE "org.a11y.atspi.Accessible"
/* The rows of a list are all made alike. */
#define ROWS_READ 2
#define MOST_TABS 150

static GDBusConnection *bus;
static char *program;     /* its name on that bus */
static GHashTable *nodes; /* by path */

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

/* Not synchronous, since it is this process's main loop that answers. */
static GVariant *
call (const char *name,
      const char *path,
      const char *interface,
      const char *method,
      GVariant *arguments)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  g_dbus_connection_call (bus, name, path, interface, method, arguments, NULL,
                          G_DBUS_CALL_FLAGS_NONE, 60000, NULL, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);

  g_autoptr (GVariant) reply = g_dbus_connection_call_finish (bus, result, &error);
  g_assert_no_error (error);
  return g_variant_get_child_value (reply, 0);
}

static gboolean
find_program (void)
{
  g_autoptr (GVariant) programs =
      call ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root", ACCESSIBLE, "GetChildren",
            NULL);

  for (gsize i = 0; i < g_variant_n_children (programs) && program == NULL; i++)
    {
      const char *name;

      g_variant_get_child (programs, i, "(&so)", &name, NULL);
      g_autoptr (GVariant) pid = call ("org.freedesktop.DBus", "/", "org.freedesktop.DBus",
                                       "GetConnectionUnixProcessID", g_variant_new ("(s)", name));
      if (g_variant_get_uint32 (pid) == (guint32) getpid ())
        program = g_strdup (name);
    }
  return program != NULL;
}

static void
connect_to_bus (void)
{
  if (program != NULL)
    return;
  nodes = g_hash_table_new (g_str_hash, g_str_equal);
  bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);

  g_autoptr (GVariant) address =
      call ("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", NULL);
  g_object_unref (bus);
  bus = g_dbus_connection_new_for_address_sync (g_variant_get_string (address, NULL),
                                                G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                    G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                                NULL, NULL, NULL);
  g_assert_nonnull (bus);
  test_wait_for (find_program ());
}

/* For want of a name, GTK 4.8 gives a widget's type. */
static gboolean
is_a_name (const char *name)
{
  return *name != '\0' && g_type_from_name (name) == 0;
}

/* AT-SPI's numbers, since GTK's names for roles change from version to version. */
enum
{
  ROLE_FILLER = 20,
  ROLE_IMAGE = 27,
  ROLE_LABEL = 29,
  ROLE_LIST = 31,
  ROLE_PANEL = 39,
  ROLE_SCROLL_PANE = 49,
  ROLE_TABLE = 55,
  ROLE_TEXT = 61,
  ROLE_ENTRY = 79,
  ROLE_LIST_BOX = 98,
  STATE_FOCUSABLE = 11,
};

static gboolean
needs_name (const char *path, guint role)
{
  /* Boxes to check, buttons, menu items, tabs, sliders, entries, links, lists, tables and bars. */
  static const guint8 roles[] = { 7,  8,  11, 31, 32, 35, 37, 42, 43, 44, 45,
                                  51, 52, 55, 61, 62, 65, 66, 79, 88, 98, 103 };

  if (memchr (roles, role, sizeof roles) != NULL)
    return TRUE;
  /* Mere containers, which current GTK does not allow a name. */
  if (role == ROLE_FILLER || role == ROLE_PANEL || role == ROLE_SCROLL_PANE)
    return FALSE;

  g_autoptr (GVariant) states = call (program, path, ACCESSIBLE, "GetState", NULL);
  guint32 low;
  g_variant_get_child (states, 0, "u", &low);
  return low >> STATE_FOCUSABLE & 1;
}

typedef struct
{
  char *place; /* its name, or that of the nearest thing above that has one */
  gsize most_children;
  gboolean is_control;
} Node;

/* Most of the window stays from one view to the next, and each question takes a round trip. */
static Node *
read_node (const char *path, const char *above, GString *faults)
{
  Node *node = g_hash_table_lookup (nodes, path);

  if (node != NULL)
    return node;

  g_autoptr (GVariant) role_value = call (program, path, ACCESSIBLE, "GetRole", NULL);
  g_autoptr (GVariant) boxed = call (program, path, "org.freedesktop.DBus.Properties", "Get",
                                     g_variant_new ("(ss)", ACCESSIBLE, "Name"));
  g_autoptr (GVariant) name_value = g_variant_get_variant (boxed);
  const char *name = g_variant_get_string (name_value, NULL);
  guint role = g_variant_get_uint32 (role_value);

  node = g_new (Node, 1);
  node->place = is_a_name (name) ? g_strdup_printf ("“%s”", name)
                                 : g_strjoin (" ", above, *name != '\0' ? name : NULL, NULL);
  node->most_children =
      role == ROLE_LIST || role == ROLE_TABLE || role == ROLE_LIST_BOX ? ROWS_READ
      : role == ROLE_TEXT || role == ROLE_ENTRY || role == ROLE_LABEL || role == ROLE_IMAGE
          ? 0
          : G_MAXSIZE;
  node->is_control = needs_name (path, role);
  g_hash_table_insert (nodes, g_strdup (path), node);
  if (node->is_control && !is_a_name (name))
    g_string_append_printf (faults, "A control of role %u has no name: %s\n", role, node->place);
  return node;
}

/* Adds a line to FAULTS for each new control without a name, and returns the number of controls. */
static guint
walk (const char *path, const char *above, GString *faults)
{
  const Node *node = read_node (path, above, faults);
  g_autoptr (GVariant) children =
      node->most_children > 0 ? call (program, path, ACCESSIBLE, "GetChildren", NULL) : NULL;
  guint count = node->is_control;

  for (gsize i = 0;
       children != NULL && i < MIN (node->most_children, g_variant_n_children (children)); i++)
    {
      const char *child;

      g_variant_get_child (children, i, "(s&o)", NULL, &child);
      count += walk (child, node->place, faults);
    }
  return count;
}

static gboolean
is_control (GtkWidget *widget)
{
  if (GTK_IS_LIST_VIEW (widget) || GTK_IS_GRID_VIEW (widget) || GTK_IS_LIST_BOX (widget))
    return gtk_widget_get_first_child (widget) != NULL;
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) ||
         GTK_IS_DROP_DOWN (widget) || GTK_IS_EDITABLE (widget) || GTK_IS_SCALE (widget) ||
         GTK_IS_SWITCH (widget) ||
         (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Wg") &&
          gtk_widget_get_can_target (widget) &&
          (WG_IS_VIEWPORT (widget) || gtk_widget_get_focusable (widget)));
}

/* Tab stops at one of a group of toggles, and the arrow keys reach the rest. */
static gboolean
is_in_reached_group (GtkWidget *widget, GHashTable *reached)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  return GTK_IS_STACK_SWITCHER (parent) && g_hash_table_contains (reached, parent);
}

static void
check_widgets (GtkWidget *widget, GHashTable *reached, GString *faults)
{
  /* The window manager has keys of its own for the window's buttons. */
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) ||
      GTK_IS_WINDOW_CONTROLS (widget))
    return;
  if (is_control (widget) && !g_hash_table_contains (reached, widget) &&
      !is_in_reached_group (widget, reached))
    g_string_append_printf (faults, "Tab does not reach a %s “%s”\n", G_OBJECT_TYPE_NAME (widget),
                            gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)) ?: gtk_widget_get_tooltip_text (widget) ?: "");
  for (GtkWidget *child = is_control (widget) ? NULL : gtk_widget_get_first_child (widget);
       child != NULL; child = gtk_widget_get_next_sibling (child))
    check_widgets (child, reached, faults);
}

static void
tab_round (GtkWidget *within, GString *faults)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (within));
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL),
                         stops = g_hash_table_new (NULL, NULL);
  int tabs = 0;

  if (GTK_IS_WINDOW (within))
    gtk_window_set_focus (window, NULL);
  for (; tabs < MOST_TABS; tabs++)
    {
      g_signal_emit_by_name (window, "move-focus", GTK_DIR_TAB_FORWARD);
      if (gtk_window_get_focus (window) == NULL ||
          !g_hash_table_add (stops, gtk_window_get_focus (window)))
        break;
      for (GtkWidget *widget = gtk_window_get_focus (window); widget != NULL;
           widget = gtk_widget_get_parent (widget))
        g_hash_table_add (reached, widget);
    }
  if (tabs == MOST_TABS)
    g_string_append (faults, "Tab does not come round\n");
  check_widgets (within, reached, faults);
}

static char *
list_faults (gpointer window)
{
  GString *faults = g_string_new (NULL);

  connect_to_bus ();
  g_assert_cmpuint (walk ("/org/a11y/atspi/accessible/root", "", faults), >=, 5);
  tab_round (window, faults);
  return g_string_free (faults, FALSE);
}

static void
check (gpointer window, const char *what)
{
  g_autofree char *faults = list_faults (window);

  g_test_message ("%s", what);
  if (*faults != '\0')
    {
      g_printerr ("In %s:\n%s", what, faults);
      g_test_fail ();
    }
}

/* Each popover that is not a plain menu, once. */
static void
check_popovers (GtkWidget *widget)
{
  GtkPopover *popover =
      GTK_IS_MENU_BUTTON (widget) ? gtk_menu_button_get_popover (GTK_MENU_BUTTON (widget)) : NULL;

  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
    return;
  if (popover != NULL && !GTK_IS_POPOVER_MENU (popover) &&
      g_object_get_data (G_OBJECT (popover), "checked") == NULL)
    {
      g_object_set_data (G_OBJECT (popover), "checked", popover);
      gtk_menu_button_popup (GTK_MENU_BUTTON (widget));
      test_settle (WG_WINDOW (gtk_widget_get_root (widget)));
      g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (popover)));
      check (popover, gtk_widget_get_tooltip_text (widget) ?: "a popover");
      gtk_menu_button_popdown (GTK_MENU_BUTTON (widget));
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    check_popovers (child);
}

/* Each goes on from the one before. A step is an action, or "?TEXT" to wait for, or "!NAME" to
 * click on the tab of that name. */
static const char *const views[][5] = {
  { "select('Garden')", "?Ivy" },
  { "dismiss-tips", "search('bricks')", "?matches" },
  { "search('')", "select('Cellar.Wall.Bricks')", "page('texture')" },
  { "page('mips')" },
  { "page('shape')" },
  { "page('palette')" },
  { "page('details')", "?Uses" },
  { "page('compare')", "?Show Where" },
  { "select('Cellar.Light.Rune0')", "page('animation')" },
  { "select('Elements.Water.Pool')", "explain((9, 9))", "?Neighbours" },
  { "!slots" },
  { "!tuning" },
  { "select('Baths')", "?40 surfaces", "surface(1)" },
  { "page('surface')", "?Frame buffer" },
  { "!what-if" },
  { "select('Pond.Carp')", "?Decoration" },
  { "page('text')", "find-phrase('class')", "search-all", "?lines match" },
  { "select('Pond.CarpMesh')", "?CarpFin" },
  { "select('Pond.Signpost')" },
  { "select('Pond.Drip')", "?22050" },
  { "select('made_up_island')" },
  { "page('overview')" },
  { "page('diff')" },
  { "select('made_up_island.ENTITIES')" },
  { "select('made_up_island.WAVE_DATA')" },
  { "page('tiles')" },
  { "page('records')" },
  { "page('image')" },
  { "select('showroom.Globe')", "?TexScale" },
  { "select('')", "page('audit')", "?PSNR" },
  { "audit-view('grid')" },
  { "audit-view('coverage')", "?not yet replaced" },
  { "pack-step('export')", "?Bathhouse" },
  { "pack-step('build')" },
  { "select('Cellar')", "page('compare-packages')" },
};

static void
take_step (WgWindow *window, const char *step)
{
  if (*step == '?')
    {
      test_wait_for (test_find_text (window, step + 1) != NULL);
      test_settle (window);
    }
  else if (*step == '!')
    test_click_tab (window, step + 1);
  else
    test_act (window, step);
}

static void
test_views (void)
{
  WgWindow *window = test_window_open (NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  check (window, "the start page");
  test_act (window, "open-sample");
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *what = g_strjoinv (" ", (char **) views[i]);

      for (const char *const *step = views[i]; *step != NULL; step++)
        take_step (window, *step);
      g_hash_table_add (seen, (gpointer) wg_page_get_info (wg_window_get_page (window))->name);
      check (window, what);
      check_popovers (GTK_WIDGET (window));
    }

  /* No map of the sample game has light. */
  g_auto (WgBspPlan) town;
  test_plan_town (&town);
  window = test_window_open (test_take ("town.bsp", wg_bsp_build (&town)), "LIGHTING");
  g_hash_table_add (seen, (gpointer) wg_page_get_info (wg_window_get_page (window))->name);
  check (window, "a lump of light");

  /* A new page must be added to the list above. */
  for (guint i = 0; i < wg_shell_registry_count_pages (); i++)
    if (!g_hash_table_contains (seen, wg_shell_registry_get_page (i)->name))
      g_test_fail_printf ("The page “%s” was not walked", wg_shell_registry_get_page (i)->name);
}

static void
check_dialog (WgWindow *window, const char *action)
{
  test_act (window, action);
  check (test_find_dialog (window), action);
  test_close_dialog (test_find_dialog (window));
}

static void
test_dialogs (void)
{
  WgWindow *window = test_window_open (NULL, NULL);

  check_dialog (window, "show-shortcuts");
  check_dialog (window, "join-scene");
}

static void
test_problems (void)
{
  WgWindow *window = test_window_open (
      test_take ("Game/Textures/A.utx", test_build_borrower ("Gone.Shared")), "Borrower");

  take_step (window, "?Gone");
  check (window, "a notice");
  check_popovers (GTK_WIDGET (window));
}

static void
test_sharing (void)
{
  WgWindow *host = test_window_open_sample ("showroom");

  test_act (host, "share-port(0)");
  test_act (host, "share");

  g_autofree char *join = g_strdup_printf ("join(%s)", test_state (host, "copy-share-address"));
  WgWindow *guest = test_window_open (NULL, NULL);
  test_act (guest, join);
  test_wait_for (g_str_equal (test_state (guest, "page"), "'scene'"));
  test_settle (guest);
  check (guest, "a joined scene");
  check_popovers (GTK_WIDGET (guest));
  check (host, "a shared scene");
  check_popovers (GTK_WIDGET (host));
}

static void
test_faults_are_found (void)
{
  WgWindow *window = test_window_open (NULL, NULL);
  GtkWidget *button = gtk_button_new_from_icon_name ("list-add-symbolic");

  gtk_widget_set_focusable (button, FALSE);
  gtk_header_bar_pack_start (test_find (window, GTK_TYPE_HEADER_BAR), button);
  test_settle (window);

  g_autofree char *faults = list_faults (window);
  test_assert_contains (faults, "role 43 has no name");
  test_assert_contains (faults, "Tab does not reach a GtkButton");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/access/faults-are-found", test_faults_are_found);
  g_test_add_func ("/access/dialogs", test_dialogs);
  g_test_add_func ("/access/problems", test_problems);
  g_test_add_func ("/access/sharing", test_sharing);
  g_test_add_func ("/access/views", test_views);
  return g_test_run ();
}

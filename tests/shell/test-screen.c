/* Every view on a small screen with long names, and at display scale 2. */
#include "image/png/wg-png.h"
#include "sample/wg-baths.h"
#include "sample/wg-procedural-builder.h"
#include "sample/wg-water-builder.h"
#include "support/test-controls.h"
#include "support/test-packs.h"
#include "support/test-views.h"

#include <glib/gstdio.h>

#define SCREEN_WIDTH 1280
#define SCREEN_HEIGHT 800
/* Carries on, so that one run names every view that does not fit. */
#define fail(...) (g_test_message (__VA_ARGS__), g_test_fail ())

/* FORMAT with 199 of the widest letter in place of each tilde. */
static const char *
lengthen (const char *format)
{
  g_autofree char *wide = g_strnfill (199, 'W');
  g_auto (GStrv) parts = g_strsplit (format, "~", -1);
  char *text = g_strjoinv (wide, parts);

  g_test_queue_free (text);
  return text;
}

static GBytes *
build_level (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (32, 32);
  g_autoptr (WgSimSpec) water = wg_sim_spec_new (WG_SIM_WET, lengthen ("~W"), 32, 32);
  int detail =
      wg_package_builder_add_material (builder, lengthen ("~D"), image, &(WgAttachments){ 0 });
  int wall = wg_package_builder_add_material (builder, lengthen ("~T"), image,
                                              &(WgAttachments){ detail, detail, detail });

  wg_package_builder_add_procedural (builder, water, detail, 0);
  wg_baths_add (builder, &(WgBathsTextures){ wall, wall, wall, wall, wall, wall, wall, wall, wall,
                                             wall, wall });
  return wg_package_builder_finish (builder);
}

static GBytes *
build_water_map (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 51 };

  wg_water_build (&plan,
                  &(WgBodyPlan){ lengthen ("~B"), lengthen ("~M"), 0, 0, 0,
                                 (const char *const[]){ "WB", NULL } },
                  1, lengthen ("~S"), TRUE);
  return wg_bsp_build (&plan);
}

static const char *
write_long_names (void)
{
  g_autoptr (WgImage) image = test_pattern (8, 8);
  const char *game = test_write_full_game (lengthen ("~G"));

  test_take (lengthen ("~G/Maps/~L.unr"), build_level ());
  test_take (lengthen ("~G/Maps/~M.bsp"), build_water_map ());
  test_take (lengthen ("~G/Textures/~L/~T.dds"), test_build_dds (1, FALSE, 2, WG_CODEC_BC1));
  test_take (lengthen ("~G/Extras/~P.png"), wg_png_encode (image));
  g_assert_no_errno (
      g_rename (test_path (lengthen ("~G/Maps/made_up_island.bsp")), test_path ("spare")));
  return game;
}

static void
assert_on_screen (WgWindow *window, const char *page)
{
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (window);
  int width, height, header_width, page_width;

  gtk_widget_measure (test_find (window, GTK_TYPE_WINDOW_HANDLE), GTK_ORIENTATION_HORIZONTAL, -1,
                      &header_width, NULL, NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (wg_window_get_page (window) ?: (gpointer) window),
                      GTK_ORIENTATION_HORIZONTAL, -1, &page_width, NULL, NULL, NULL);

  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                      NULL);
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, MAX (width, SCREEN_WIDTH),
                      &height, NULL, NULL, NULL);
  if (width > SCREEN_WIDTH || height > SCREEN_HEIGHT)
    fail ("With %s the window needs %d × %d; its header bar %d, and the page %d", page, width,
          height, header_width, page_width);

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i];
      graphene_rect_t bounds, room;

      if (!(GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_RANGE (widget) ||
            GTK_IS_EDITABLE (widget) || GTK_IS_SWITCH (widget) || WG_IS_VIEWPORT (widget)) ||
          gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW) != NULL)
        continue;
      g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
      /* A pane that is given less than it needs cuts its child off. */
      for (GtkWidget *above = widget; above != NULL; above = gtk_widget_get_parent (above))
        if ((GTK_IS_WINDOW (above) || gtk_widget_get_overflow (above) == GTK_OVERFLOW_HIDDEN) &&
            gtk_widget_compute_bounds (above, GTK_WIDGET (window), &room) &&
            (!graphene_rect_contains_rect (&room, &bounds) ||
             !graphene_rect_contains_rect (&GRAPHENE_RECT_INIT (0, 0, SCREEN_WIDTH, SCREEN_HEIGHT),
                                           &bounds)))
          {
            fail ("With %s a %s at %.0f, %.0f is cut off by a %s", page,
                  G_OBJECT_TYPE_NAME (widget), bounds.origin.x, bounds.origin.y,
                  G_OBJECT_TYPE_NAME (above));
            return;
          }
    }
}

static void
add_choice (WgWindow *window, const char *action, GVariant *target, GPtrArray *choices)
{
  if (action != NULL && g_str_has_prefix (action, "win.") &&
      g_action_group_get_action_state_type (G_ACTION_GROUP (window), action + 4) != NULL)
    g_ptr_array_add (choices, g_action_print_detailed_name (action + 4, target));
}

static void
add_menu_choices (WgWindow *window, GMenuModel *menu, GPtrArray *choices)
{
  for (int i = 0; menu != NULL && i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) inner =
          g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION)
              ?: g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autoptr (GVariant) target =
          g_menu_model_get_item_attribute_value (menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
      g_autofree char *action = NULL;

      g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &action);
      add_choice (window, action, target, choices);
      add_menu_choices (window, inner, choices);
    }
}

/* A switch or a choice may bring more controls. Each is tried once, and then put back. */
static void
try_choices (WgWindow *window, const char *page, GHashTable *tried)
{
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (wg_window_get_page (window));
  g_autoptr (GPtrArray) choices = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_MENU_BUTTON (widgets->pdata[i]))
      {
        /* Some menus are filled only as they open. */
        gtk_menu_button_popup (widgets->pdata[i]);
        gtk_menu_button_popdown (widgets->pdata[i]);
        add_menu_choices (window, gtk_menu_button_get_menu_model (widgets->pdata[i]), choices);
      }
    else if (GTK_IS_ACTIONABLE (widgets->pdata[i]))
      add_choice (window, gtk_actionable_get_action_name (widgets->pdata[i]),
                  gtk_actionable_get_action_target_value (widgets->pdata[i]), choices);
  for (guint i = 0; i < choices->len; i++)
    {
      const char *choice = choices->pdata[i];
      g_autofree char *name = g_strndup (choice, strcspn (choice, ":(")),
                      *place = g_strdup_printf ("%s on %s", choice, page);
      g_autoptr (GVariant) before = g_action_group_get_action_state (G_ACTION_GROUP (window), name);

      if (before == NULL || g_str_equal (name, "play") ||
          !g_action_group_get_action_enabled (G_ACTION_GROUP (window), name) ||
          !g_hash_table_add (tried, g_strdup (choice)))
        continue;
      test_act (window, choice);
      assert_on_screen (window, place);
      g_action_group_change_action_state (G_ACTION_GROUP (window), name, before);
    }
}

static void
test_long_names (void)
{
  static const char *const panes[] = { "show-tree", "show-fields", "show-hex" };
  const char *game = write_long_names ();
  GPtrArray *views = test_list_views (game);
  WgWindow *window = test_window_open (game, NULL);
  g_autoptr (GHashTable) tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < views->len; i++)
    {
      const WgAddress *view = views->pdata[i];

      test_show_view (window, view);
      for (gsize pane = 0; pane < G_N_ELEMENTS (panes); pane++)
        g_action_group_change_action_state (G_ACTION_GROUP (window), panes[pane],
                                            g_variant_new_boolean (TRUE));
      test_settle (window);
      g_assert_nonnull (test_find_text (window, lengthen ("~")));
      assert_on_screen (window, view->page);
      try_choices (window, view->page, tried);
    }
  g_assert_true (g_hash_table_contains (tried, "stage::all"));

  test_settle (window = test_window_open (NULL, NULL));
  g_assert_nonnull (test_find_text (window, lengthen ("~G")));
  assert_on_screen (window, "the start page");
}

/* One that is in sight, and has a neighbour on its left. */
static WgSpot
find_texel (WgViewport *viewport)
{
  for (int y = 4; y < gtk_widget_get_height (GTK_WIDGET (viewport)); y += 3)
    for (int x = 4; x < gtk_widget_get_width (GTK_WIDGET (viewport)); x++)
      {
        WgSpot spot = wg_viewport_pick (viewport, x, y);

        if (spot.panel != WG_NO_PANEL && spot.x > 4)
          return spot;
      }
  g_error ("No texel is in sight in %d × %d", gtk_widget_get_width (GTK_WIDGET (viewport)),
           gtk_widget_get_height (GTK_WIDGET (viewport)));
}

/* At actual size a texel is a device pixel, and the probe reads the one under the real pointer. */
static void
test_scale (void)
{
  static const char *const pages[] = { "texture",   "mips",    "simulation",
                                       "animation", "compare", "waves" };
  const char *game = test_write_full_game ("Game");
  GPtrArray *views = test_list_views (game);
  WgWindow *window = test_window_open (game, NULL);

  g_assert_cmpint (gtk_widget_get_scale_factor (GTK_WIDGET (window)), ==, 2);
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      guint at = 0;

      while (!g_str_equal (((WgAddress *) views->pdata[at])->page, pages[i]))
        at++;
      g_test_message ("%s", pages[i]);
      test_show_view (window, views->pdata[at]);
      test_act (window, "zoom-actual");

      WgViewport *viewport = test_viewport (window);
      WgSpot spot = find_texel (viewport);
      graphene_point_t left = test_locate (window, (WgSpot){ spot.panel, spot.x - 1, spot.y }),
                       point = test_locate (window, spot);
      g_autofree char *reading = g_strdup_printf (
          g_str_equal (pages[i], "compare") ? " %d, %d " : "x %d   y %d ", spot.x, spot.y);

      g_assert_cmpfloat_with_epsilon (point.x - left.x, 0.5, 1e-3);
      test_click (viewport, &point, GDK_BUTTON_MIDDLE);
      test_assert_contains (test_probe_text (window), reading);
    }
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  if (g_getenv ("GDK_SCALE") == NULL)
    g_test_add_func ("/screen/long-names", test_long_names);
  else
    g_test_add_func ("/screen/scale-2", test_scale);
  return g_test_run ();
}

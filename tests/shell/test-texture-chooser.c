/* The one texture chooser, on each page that has it. */
#include "scenes/ui/wg-scene-manager.h"
#include "shell/widgets/wg-texture-chooser.h"
#include "shell/widgets/wg-thumbnail.h"
#include "support/test-sync.h"
#include "support/test-window.h"

static GtkMenuButton *
find_button (GtkWidget *widget)
{
  GtkMenuButton *found = NULL;

  if (GTK_IS_MENU_BUTTON (widget) &&
      WG_IS_TEXTURE_CHOOSER (gtk_menu_button_get_popover (GTK_MENU_BUTTON (widget))))
    return GTK_MENU_BUTTON (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = gtk_widget_get_mapped (child) ? find_button (child) : NULL;
  return found;
}

static gpointer
pop_up (WgWindow *window)
{
  test_wait_for (find_button (GTK_WIDGET (window)) != NULL);

  GtkMenuButton *button = find_button (GTK_WIDGET (window));
  /* GTK complains if a tooltip falls due after its window has closed. */
  test_xdotool (window, "mousemove 0 0");
  gtk_menu_button_popup (button);
  test_wait_for (test_find (gtk_menu_button_get_popover (button), WG_TYPE_THUMBNAIL) != NULL);
  return gtk_menu_button_get_popover (button);
}

/* Enter comes at once, before the list has followed the text. */
static void
choose (WgWindow *window, const char *query)
{
  GtkWidget *chooser = pop_up (window), *entry = test_find (chooser, GTK_TYPE_SEARCH_ENTRY);

  gtk_editable_set_text (GTK_EDITABLE (entry), query);
  g_signal_emit_by_name (entry, "activate");
  test_wait_for (!gtk_widget_get_visible (chooser));
  test_settle (window);
}

static void
click_button (gpointer chooser, const char *label)
{
  g_signal_emit_by_name (gtk_widget_get_ancestor (test_find_text (chooser, label), GTK_TYPE_BUTTON),
                         "clicked");
}

static void
test_search (void)
{
  WgWindow *window = test_window_open_sample ("Cellar.Floor.Marble");

  test_act (window, "page('compare')");

  gpointer chooser = pop_up (window);
  wg_texture_chooser_set_query (chooser, "no such thing");
  test_wait_for (test_find_text (chooser, "No texture matches") != NULL);
  wg_texture_chooser_set_query (chooser, "GARDEN.iv");
  test_wait_for (test_find_text (chooser, "1 texture") != NULL);
  test_wait_for (wg_thumbnail_get_caption (test_find (chooser, WG_TYPE_THUMBNAIL)) != NULL);
  g_signal_emit_by_name (test_find (chooser, GTK_TYPE_LIST_VIEW), "activate", 0);
  test_wait_for (test_find_text (window, "With Your Choice") != NULL);
  g_assert_cmpstr (test_node_name (window), ==, "Marble");
}

/* Only the level is open, and the whole game is offered. */
static void
test_surface (void)
{
  WgWindow *window = test_window_open (test_sample ("Maps/Baths.unr"), NULL);

  test_wait_for (test_find_text (window, "40 surfaces") != NULL);
  test_act (window, "surface(1)");
  test_act (window, "page('surface')");
  test_wait_for (test_find_text (window, "Frame buffer") != NULL);
  test_click_tab (window, "what-if");
  choose (window, "garden ivy");
  g_assert_nonnull (test_find_text (window, "Garden.Plants.Ivy"));
  test_wait_for (test_find_text (window, "not as in the file") != NULL);
  click_button (pop_up (window), "As in the File");
  test_wait_for (test_find_text (window, "not as in the file") == NULL);
}

static void
test_scene (void)
{
  test_take ("host/textures/noise.png", test_noise_png (8, 8, 1));

  WgWindow *window = test_window_open (test_write_world ("{'Name':'Box','Type':'cube'}"), "Box");
  WgSceneManager *manager = wg_scene_manager_get (wg_window_get_workspace (window));

  choose (window, "noi");
  test_wait_for (g_str_equal (wg_scene_manager_get_object (manager)->texture, "noise.png"));
  click_button (pop_up (window), "No Texture");
  g_assert_cmpstr (wg_scene_manager_get_object (manager)->texture, ==, "");

  window = test_window_open_sample ("showroom.Globe");
  manager = wg_scene_manager_get (wg_window_get_workspace (window));
  choose (window, "plants ivy");
  test_wait_for (g_str_has_prefix (wg_scene_manager_get_object (manager)->texture, "Ivy-"));
  test_act (window, "undo");
}

static void
test_water (void)
{
  WgWindow *window = test_window_open_sample ("Elements.Water.Pool");

  test_wait_for (test_find_text (window, "Values") != NULL);
  test_click_tab (window, "tuning");
  choose (window, "garden ivy");
  test_wait_for (test_find_text (window, "Garden.Plants.Ivy") != NULL);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/texture-chooser/search", test_search);
  g_test_add_func ("/texture-chooser/surface", test_surface);
  g_test_add_func ("/texture-chooser/scene", test_scene);
  g_test_add_func ("/texture-chooser/water", test_water);
  return g_test_run ();
}

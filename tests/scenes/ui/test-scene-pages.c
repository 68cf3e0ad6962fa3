/* Editing a scene, and trying a texture on a shape. */
#include "scenes/ui/wg-scene-manager.h"
#include "shell/panes/wg-tree-pane.h"
#include "support/test-sync.h"
#include "support/test-window.h"

static WgSceneManager *
get_manager (WgWindow *window)
{
  return wg_scene_manager_get (wg_window_get_workspace (window));
}

static WgScene *
get_scene (WgWindow *window)
{
  WgSceneEditor *editor = wg_scene_manager_get_editor (get_manager (window));

  test_wait_for (wg_scene_editor_get_scene (editor)->world == wg_scene_editor_get_world (editor));
  test_settle (window);
  return wg_scene_editor_get_scene (editor);
}

static const char *
get_selected_name (WgWindow *window)
{
  return wg_node_get_info (wg_selection_get_node (test_selection (window)))->name;
}

static WgColour
get_pixel (WgWindow *window)
{
  GtkWidget *viewport = GTK_WIDGET (test_viewport (window));

  get_scene (window);
  return test_screen_pixel (viewport,
                            &GRAPHENE_POINT_INIT (gtk_widget_get_width (viewport) * 0.43F,
                                                  gtk_widget_get_height (viewport) * 0.58F));
}

static WgWindow *
open_box (void)
{
  test_take ("host/textures/noise.png", test_noise_png (8, 8, 1));
  return test_window_open (
      test_write_world ("{'Name':'Box','Type':'cube','Texture':'noise.png','Position':{'Y':1},'"
                        "Rotation':{'X':0.0123456},'Mine':7}"),
      NULL);
}

static void
test_edit_and_undo (void)
{
  WgWindow *window = open_box ();

  g_assert_nonnull (test_find_text (window, "No Object Selected"));
  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (g_str_equal (get_selected_name (window), "Box"));
  test_assert_contains (test_probe_text (window), "Object Box");

  WgColour before = get_pixel (window);
  GtkSpinButton *scale = test_find (wg_window_get_page (window), GTK_TYPE_SPIN_BUTTON);
  g_assert_cmpstr (gtk_widget_get_name (GTK_WIDGET (scale)), ==, "TextureScale");
  gtk_widget_grab_focus (GTK_WIDGET (scale));
  test_press (window, "ctrl+a 3 Return");
  g_assert_cmpfloat (wg_nova_world_find (get_scene (window)->world, 1)->texture_scale, ==, 3);
  g_assert_cmphex (get_pixel (window), !=, before);

  /* Passing through the other fields, which show their values rounded, edits nothing. */
  WgNovaWorld *edited = get_scene (window)->world;
  test_press (window, "Tab Tab Tab Tab Tab Tab Tab Tab Tab");
  g_assert_true (get_scene (window)->world == edited);

  test_press (window, "ctrl+z");
  g_assert_cmphex (get_pixel (window), ==, before);
  g_assert_cmpfloat (gtk_spin_button_get_value (scale), ==, 1);
  g_assert_null (wg_scene_manager_find_modified (get_manager (window)));
  test_press (window, "ctrl+shift+z");
  g_assert_cmphex (get_pixel (window), !=, before);

  test_act (window, "undo");
  test_act (window, "uv-checker");
  g_assert_cmphex (get_pixel (window), !=, before);
}

static void
test_tree_and_problems_follow (void)
{
  WgWindow *window = open_box ();

  test_act (window, "add-object('sphere')");
  test_wait_for (g_str_equal (get_selected_name (window), "sphere #2"));
  test_act (window, "set-object(('Name', '\"<b>Ball\"'))");
  test_wait_for (g_str_equal (get_selected_name (window), "<b>Ball"));
  test_act (window, "object-texture('absent.png')");
  test_wait_for (test_find_text (window, "There is no such file") != NULL);

  /* The file is noticed when it comes, and its warning goes. */
  test_take ("host/textures/absent.png", test_noise_png (4, 4, 2));
  test_wait_for (test_find_text (window, "There is no such file") == NULL);
  g_assert_cmpuint (wg_problems_count (wg_document_get_problems (
                                           wg_selection_get_document (test_selection (window))),
                                       WG_SEVERITY_WARNING),
                    ==, 0);

  test_act (window, "reload");
  test_wait_for (test_find_text (test_find (window, WG_TYPE_TREE_PANE), "<b>Ball") != NULL);
  test_act (window, "select('Box')");
  test_act (window, "remove-object");
  test_wait_for (test_find_text (test_find (window, WG_TYPE_TREE_PANE), "Box") == NULL);
  g_assert_cmpuint (get_scene (window)->world->objects->len, ==, 1);
}

static void
answer (WgWindow *window, const char *label)
{
  GtkWidget *text = test_find_text (test_find_dialog (window), label);

  g_signal_emit_by_name (gtk_widget_get_ancestor (text, GTK_TYPE_BUTTON), "clicked");
}

static void
test_saving_and_asking (void)
{
  WgWindow *window = open_box ();
  const char *other = test_take ("other.png", test_noise_png (4, 4, 3));

  test_act (window, "select('Box')");
  test_act (window, "set-object(('TextureFilter', '2'))");
  g_assert_true (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "• Box"));

  /* What is no number changes nothing, and what is typed but not yet entered is saved too. */
  gtk_widget_grab_focus (test_find (wg_window_get_page (window), GTK_TYPE_SPIN_BUTTON));
  test_press (window, "ctrl+a x Return");
  g_assert_cmpfloat (wg_nova_world_find (get_scene (window)->world, 1)->texture_scale, ==, 1);
  test_press (window, "ctrl+a 2 comma 5 ctrl+s");
  test_wait_for (test_find_text (window, "Saved scene.json") != NULL);

  g_autoptr (WgScene) saved = test_open_scene (NULL);
  g_assert_cmpint (wg_nova_world_find (saved->world, 1)->filter, ==, WG_NOVA_MIPMAPPED);
  g_assert_cmpfloat (wg_json_get_number (wg_nova_world_find (saved->world, 1)->json, "Mine"), ==,
                     7);

  g_assert_cmpfloat (wg_nova_world_find (saved->world, 1)->texture_scale, ==, 2.5);

  test_act (window, "duplicate-object");
  test_write_world ("{'Type':'cone'}");
  test_wait_for (test_find_text (window, "Something else has changed") != NULL);
  gtk_window_close (GTK_WINDOW (window));
  test_settle (window);
  answer (window, "Cancel");
  test_settle (window);
  g_assert_cmpuint (get_scene (window)->world->objects->len, ==, 2);

  wg_window_open (window, (const char *[]){ other, NULL }, NULL, NULL);
  test_settle (window);
  answer (window, "Discard");
  test_wait_for (g_str_equal (get_selected_name (window), "other.png"));
  g_assert_null (test_find_text (window, "UV Checker"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "add-object"));

  g_autoptr (WgScene) kept = test_open_scene (NULL);
  g_assert_cmpuint (kept->world->objects->len, ==, 1);
}

/* The answer closes the window, while the dialog that gave it is still there. */
static void
test_closing_by_the_dialog (void)
{
  const char *path = test_write_world ("{'Type':'cube'}");
  WgWindow *window = wg_window_new (GTK_APPLICATION (g_application_get_default ()));

  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  wg_window_open (window, (const char *[]){ path, NULL }, NULL, NULL);
  gtk_window_present (GTK_WINDOW (window));
  test_settle (window);
  test_act (window, "add-object('cone')");
  get_scene (window);
  gtk_window_close (GTK_WINDOW (window));
  test_settle (window);
  answer (window, "Discard");
  test_wait_for (window == NULL);

  g_autoptr (WgScene) kept = test_open_scene (NULL);
  g_assert_cmpuint (kept->world->objects->len, ==, 1);
}

static char *
hash_viewport (WgWindow *window)
{
  g_autoptr (WgImage) image = wg_viewport_dup_image (test_viewport (window));

  return test_hash_image (image);
}

static void
test_water_on_a_shape (void)
{
  WgWindow *window = test_window_open_sample ("showroom.Crate");

  test_act (window, "select('Elements.Water.Pool')");
  test_act (window, "page('shape')");
  test_wait_for (test_find_text (wg_window_get_page (window), "Step") != NULL);
  test_act (window, "shape('cylinder')");
  test_act (window, "seek(0)");

  g_autofree char *first = hash_viewport (window), *later = NULL;
  test_act (window, "seek(300)");
  test_wait_for ((g_free (later), later = hash_viewport (window), !g_str_equal (first, later)));

  test_click (test_find_text (window, "Put on “Crate”"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (g_str_equal (get_selected_name (window), "Crate"));
  g_assert_true (
      g_str_has_prefix (wg_nova_world_find (get_scene (window)->world, 1)->texture, "Pool-"));
  test_act (window, "revert-scene");

  test_act (window, "select('Courtyard.Wall.Bricks')");
  test_act (window, "page('shape')");
  test_act (window, "new-scene");
  test_wait_for (g_str_equal (get_selected_name (window), "cylinder #1"));

  WgScene *scene = get_scene (window);
  g_assert_true (g_str_has_prefix (scene->path, g_get_user_data_dir ()));
  g_assert_true (wg_scene_get_face_texture (scene, scene->world->objects->pdata[0], 0)->nova_reads);
  g_assert_cmpint (unlink (scene->path), ==, 0);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/scene-pages/edit-and-undo", test_edit_and_undo);
  g_test_add_func ("/scene-pages/tree-and-problems-follow", test_tree_and_problems_follow);
  g_test_add_func ("/scene-pages/saving-and-asking", test_saving_and_asking);
  g_test_add_func ("/scene-pages/closing-by-the-dialog", test_closing_by_the_dialog);
  g_test_add_func ("/scene-pages/water-on-a-shape", test_water_on_a_shape);
  return g_test_run ();
}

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

static const WgNovaObject *
get_object (WgWindow *window, int id)
{
  return wg_nova_world_find (get_scene (window)->world, id);
}

static void
test_new_scene (void)
{
  WgWindow *window = test_window_open (NULL, NULL);

  test_click (test_find_control (window, "win.create-scene"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (wg_scene_manager_get_object (get_manager (window)) != NULL);

  g_autofree char *first = g_strdup (get_scene (window)->path);
  test_act (window, "add-object('light')");
  g_assert_cmpint (get_object (window, 2)->type, ==, WG_NOVA_LIGHT);
  g_assert_nonnull (test_find_text (window, "Power"));

  /* The new camera is looked through, and has the cube in the middle. */
  test_act (window, "select('1')");
  test_act (window, "look-at-object");
  test_act (window, "add-camera");
  g_assert_cmpint (get_object (window, 3)->type, ==, WG_NOVA_CAMERA);
  g_assert_null (
      wg_camera_controller_get_camera (wg_viewport_get_controller (test_viewport (window))));
  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (g_str_equal (get_selected_name (window), "cube #1"));
  g_assert_nonnull (test_find_text (wg_window_get_page (window), "camera #3"));

  g_action_group_activate_action (
      G_ACTION_GROUP (window), "import-mesh",
      g_variant_new_string (test_write_text ("away/tile.obj", test_square_obj (1, 0))));
  test_wait_for (g_str_equal (get_selected_name (window), "tile"));
  g_assert_cmpuint (wg_scene_get_mesh (get_scene (window), get_object (window, 4))->triangles->len,
                    ==, 2);
  test_act (window, "revert-scene");

  test_act (window, "create-scene");
  test_wait_for (!g_str_equal (get_scene (window)->path, first));
  g_assert_cmpint (unlink (get_scene (window)->path), ==, 0);
  g_assert_cmpint (unlink (first), ==, 0);
}

static void
move_pointer (WgWindow *window, int dx, int dy)
{
  g_autofree char *move = g_strdup_printf ("mousemove_relative -- %d %d", dx, dy);

  test_xdotool (window, move);
  get_scene (window);
}

static void
test_dragging (void)
{
  WgWindow *window = open_box ();
  WgCameraController *camera = wg_viewport_get_controller (test_viewport (window));
  WgNovaWorld *start = get_scene (window)->world;

  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (g_str_equal (get_selected_name (window), "Box"));
  test_xdotool (window, "mousedown 1");
  move_pointer (window, 30, 0);
  /* A pause that would end a run of edits by the keyboard does not split a drag. */
  g_usleep (1600000);
  move_pointer (window, 40, 10);
  test_xdotool (window, "mouseup 1");
  g_assert_cmpfloat (
      hypotf (get_object (window, 1)->position[0], get_object (window, 1)->position[2]), >, 0.2);
  g_assert_cmpfloat (get_object (window, 1)->position[1], ==, 1);
  g_assert_null (wg_camera_controller_get_camera (camera));

  WgNovaWorld *slid = get_scene (window)->world;
  test_xdotool (window, "keydown ctrl mousedown 1 keyup ctrl");
  move_pointer (window, 20, -50);
  g_assert_cmpfloat (get_object (window, 1)->position[1], >, 1.1);
  g_assert_cmpfloat (get_object (window, 1)->position[0], ==,
                     wg_nova_world_find (slid, 1)->position[0]);
  test_xdotool (window, "key Escape mouseup 1");
  g_assert_true (get_scene (window)->world == slid);
  test_act (window, "undo");
  g_assert_true (get_scene (window)->world == start);

  /* On anything else a drag turns the view. */
  test_click (test_viewport (window), &GRAPHENE_POINT_INIT (60, 40), GDK_BUTTON_PRIMARY);
  test_xdotool (window, "mousedown 1");
  move_pointer (window, 30, 0);
  test_xdotool (window, "mouseup 1");
  g_assert_nonnull (wg_camera_controller_get_camera (camera));
  g_assert_true (get_scene (window)->world == start);
}

static guint
count_grid_pixels (WgWindow *window)
{
  g_autoptr (WgImage) picture = wg_viewport_dup_image (test_viewport (window));
  guint count = 0;

  for (gsize i = 0; i < wg_image_count_texels (picture); i++)
    count += picture->colours[i] == WG_RGB (135, 135, 140);
  return count;
}

static void
test_grid_and_notes (void)
{
  WgWindow *window = open_box ();

  g_assert_cmpuint (count_grid_pixels (window), >, 1000);
  test_act (window, "scene-grid");
  g_assert_cmpuint (count_grid_pixels (window), <, 100);
  test_act (window, "scene-grid");

  test_act (window, "select('Box')");
  g_assert_nonnull (test_find_text (window, "upside down on the sides"));
  test_act (window, "set-object(('Type', '\"sphere\"'))");
  get_scene (window);
  g_assert_nonnull (test_find_text (window, "is mirrored"));
  g_assert_null (test_find_text (window, "no mips"));
  test_act (window, "set-object(('TextureFilter', '2'))");
  test_wait_for (test_find_text (window, "no mips on a sphere") != NULL);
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
  g_test_add_func ("/scene-pages/new-scene", test_new_scene);
  g_test_add_func ("/scene-pages/dragging", test_dragging);
  g_test_add_func ("/scene-pages/grid-and-notes", test_grid_and_notes);
  return g_test_run ();
}

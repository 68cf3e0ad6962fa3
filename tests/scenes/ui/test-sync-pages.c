/* Sharing from a window to a mock peer, and joining a mock host from one. */
#include "image/png/wg-png.h"
#include "scenes/sync/wg-sync-names.h"
#include "scenes/ui/wg-scene-manager.h"
#include "support/test-sync.h"
#include "support/test-window.h"

static WgSceneEditor *
get_editor (WgWindow *window)
{
  return wg_scene_manager_get_editor (wg_scene_manager_get (wg_window_get_workspace (window)));
}

static gboolean
can (WgWindow *window, const char *action)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), action);
}

static void
act_with (WgWindow *window, const char *action, GVariant *value)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, value);
  test_settle (window);
}

static TestPeer *
join_window (WgWindow *window)
{
  g_autoptr (GVariant) text =
      g_action_group_get_action_state (G_ACTION_GROUP (window), "copy-share-address");
  g_autoptr (GInetSocketAddress) address =
      wg_sync_address_parse_local (g_variant_get_string (text, NULL), NULL);
  TestPeer *peer = test_peer_connect (address, "peer");

  g_assert_true (g_str_has_prefix (g_variant_get_string (text, NULL), "127.0.0.1:"));
  test_peer_ask (peer);
  return peer;
}

static void
set_texture_scale (WgSceneEditor *editor, int id, float scale)
{
  WgNovaWorld *world = wg_scene_editor_get_world (editor);
  WgNovaObject *object = wg_nova_object_with (wg_nova_world_find (world, id), "TextureScale",
                                              wg_json_new_real (scale));

  wg_scene_editor_edit (editor, wg_nova_world_put (world, object), NULL, NULL);
}

static void
test_share (void)
{
  test_take ("host/textures/a.png", test_noise_png (8, 8, 1));

  const char *path = test_write_world ("{'Type':'cube','Texture':'a.png'}"), *taken;
  WgWindow *window = test_window_open (path, NULL);
  g_assert_cmpstr (test_state (window, "copy-share-address"), ==, "''");
  test_click (test_find_text (wg_window_get_page (window), "Share"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "Who may join?") != NULL);
  g_assert_null (test_find_text (window, "no password"));
  test_act (window, "share-with('network')");
  g_assert_nonnull (test_find_text (window, "no password"));
  test_act (window, "share-with('computer')");

  test_listen (&taken);
  act_with (window, "share-port",
            g_variant_new_int32 ((int) g_ascii_strtoll (strchr (taken, ':') + 1, NULL, 10)));
  test_act (window, "share");
  g_assert_nonnull (test_find_text (window, "is in use"));

  test_act (window, "share-port(0)");
  test_act (window, "share");
  g_assert_null (test_find_text (window, "is in use"));
  g_assert_nonnull (test_find_text (window, "Nobody has joined"));
  TestPeer *peer = join_window (window);
  g_assert_cmpstr (test_peer_read_until (peer, "WorldSync"), ==, "WorldSync a.png\n");
  test_wait_for (test_find_text (window, "1 file, ") != NULL);
  gtk_popover_popdown (test_find (window, GTK_TYPE_POPOVER));

  set_texture_scale (get_editor (window), 1, 3);
  test_peer_read_until (peer, "modify 1");
  test_act (window, "undo");
  test_peer_read_until (peer, "modify 1");

  /* A viewer sees a drag while it lasts, and gets an imported mesh before its object. */
  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_xdotool (window, "mousedown 1 mousemove_relative 50 0");
  test_peer_read_until (peer, "modify 1");
  test_xdotool (window, "mouseup 1");
  g_assert_cmpfloat (wg_nova_world_find (wg_replica_get_world (peer->replica), 1)->position[0], !=,
                     0);
  test_act (window, "undo");
  test_peer_read_until (peer, "modify 1");
  act_with (window, "import-mesh",
            g_variant_new_string (test_write_text ("away/tile.obj", test_square_obj (1, 0))));
  test_peer_read_until (peer, "spawn 2");
  g_assert_true (g_file_test (test_path ("peer/received/tile.obj"), G_FILE_TEST_EXISTS));
  test_act (window, "undo");

  /* It goes on, in sight, while something else is open; and the way back is a click. */
  act_with (window, "open", g_variant_new_string (test_path ("host/textures/a.png")));
  g_assert_nonnull (test_find_text (window, "· 1 peer"));
  test_click (test_find_text (window, "Show Scene"), NULL, GDK_BUTTON_PRIMARY);
  set_texture_scale (get_editor (window), 1, 4);
  test_peer_read_until (peer, "modify 1");
  g_assert_cmpfloat (wg_nova_world_find (wg_replica_get_world (peer->replica), 1)->texture_scale,
                     ==, 4);

  test_click (test_find_text (window, "Stop Sharing"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_peer_read (peer)->has_ended);
  g_assert_null (test_find_text (window, "Sharing scene.json"));
  g_assert_true (can (window, "share"));
}

static void
test_closing_stops (void)
{
  const char *path = test_write_world ("{'Type':'cube'}");
  WgWindow *first = test_window_open (NULL, NULL);
  WgWindow *window = wg_window_new (gtk_window_get_application (GTK_WINDOW (first)));

  g_assert_false (can (window, "share"));
  wg_window_open (window, (const char *const[]){ path, NULL }, NULL, NULL);
  gtk_window_present (GTK_WINDOW (window));
  test_settle (window);
  test_act (window, "share-port(0)");
  test_act (window, "share");

  TestPeer *peer = join_window (window);
  test_peer_read_until (peer, "WorldSync");
  gtk_window_close (GTK_WINDOW (window));
  test_wait_for (test_peer_read (peer)->has_ended);
}

static void
type_address (GtkWindow *dialog, const char *address)
{
  gtk_editable_set_text (test_find (dialog, GTK_TYPE_ENTRY), address);
  g_signal_emit_by_name (gtk_window_get_default_widget (dialog), "clicked");
}

static void
add_texture (GByteArray *stream, const char *name, WgColour colour)
{
  g_autoptr (WgImage) image = wg_image_new_rgba (1, 1);

  image->colours[0] = colour;
  g_autoptr (GBytes) png = wg_png_encode (image);
  test_append (stream, WG_PACKET_TEXTURE_CHUNK, .name = (char *) name, .total = 1, .data = png);
}

/* The ball's colour, however it is lit, by which of red and green is the stronger. */
static int
get_redness (WgWindow *window)
{
  WgColour colour = test_screen_pixel (test_viewport (window), NULL);

  return (int) WG_RED (colour) - (int) WG_GREEN (colour);
}

static void
test_join (void)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  WgWindow *window = test_window_open (NULL, NULL);
  const char *address;
  GSocket *listener = test_listen (&address);

  test_click (test_find_text (window, "Join a Scene"), NULL, GDK_BUTTON_PRIMARY);
  GtkWindow *dialog = test_find_dialog (window);
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  type_address (dialog, "<b>two words");
  g_assert_nonnull (test_find_text (dialog, "“<b>two words” is not an address"));
  type_address (dialog, test_closed_port ());
  test_wait_for (test_find_text (dialog, "Nothing is shared there") != NULL);

  type_address (dialog, address);
  GSocket *socket = test_accept (listener);
  test_append (stream, WG_PACKET_TEXTURE_CHUNK, .name = (char *) "slow.png", .total = 2);
  test_send (socket, stream);
  test_wait_for (test_find_text (dialog, "Receiving slow.png") != NULL);
  test_append (stream, WG_PACKET_TEXTURE_CHUNK, .name = (char *) "slow.png", .index = 1,
               .total = 2);
  add_texture (stream, "red.png", WG_RGB (255, 0, 0));
  add_texture (stream, "../out.png", WG_RGB (255, 0, 0));
  test_append (stream, WG_PACKET_WORLD_SYNC,
               .json = (char *) test_json ("{'Platform':{'Enabled':false},'Objects':[{'Id':40,"
                                           "'Name':'ball','Type':'sphere','Texture':'red.png'}]}"));
  test_send (socket, stream);
  test_wait_for (dialog == NULL && get_editor (window) != NULL);
  test_settle (window);
  test_wait_for (get_redness (window) > 50);
  g_assert_true (wg_scene_editor_is_following (get_editor (window)));
  g_assert_nonnull (test_find_text (window, address));
  g_assert_true (g_str_has_prefix (wg_scene_editor_get_scene (get_editor (window))->path,
                                   g_get_user_data_dir ()));
  g_assert_cmpuint (wg_problems_count (wg_document_get_problems (
                                           wg_selection_get_document (test_selection (window))),
                                       WG_SEVERITY_WARNING),
                    ==, 1);

  add_texture (stream, "green.png", WG_RGB (0, 255, 0));
  test_append (stream, WG_PACKET_WORLD_EDIT, .op = WG_EDIT_MODIFY, .id = 40,
               .json = (char *) test_json ("{'Id':40,'Type':'sphere','Texture':'green.png'}"));
  test_send (socket, stream);
  test_wait_for (get_redness (window) < -50);
  test_click (test_find_text (window, "Files"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "3 files received") != NULL);

  test_act (window, "leave-scene");
  test_wait_for (!wg_scene_editor_is_following (get_editor (window)));
  g_assert_null (test_find_text (window, address));
  g_assert_cmpint (g_socket_receive (socket, (char[1]){ 0 }, 1, NULL, NULL), ==, 0);
  set_texture_scale (get_editor (window), 40, 2);
  g_assert_true (wg_scene_editor_is_modified (get_editor (window)));
}

/* A host that reads its world from a file numbers the objects by their place. */
static void
send_objects (WgWindow *window, GSocket *socket, const char *names)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  g_autoptr (GString) json = g_string_new ("{'Objects':[");
  guint count = strlen (names);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (json, "%s{'Id':%u,'Type':'cube','Name':'%c'}", i > 0 ? "," : "", i + 1,
                            names[i]);
  test_append (stream, WG_PACKET_WORLD_SYNC,
               .json = (char *) test_json (g_string_append (json, "]}")->str));
  test_send (socket, stream);
  test_wait_for (get_editor (window) != NULL &&
                 wg_scene_editor_get_world (get_editor (window))->objects->len == count);
  test_settle (window);
}

static void
test_selection_stays_on_its_object (void)
{
  WgWindow *window = test_window_open (NULL, NULL);
  WgSceneManager *manager = wg_scene_manager_get (wg_window_get_workspace (window));
  const char *address;
  GSocket *listener = test_listen (&address);

  act_with (window, "join", g_variant_new_string (address));
  GSocket *socket = test_accept (listener);
  send_objects (window, socket, "abcd");
  test_act (window, "select('c')");
  send_objects (window, socket, "bcd");
  g_assert_cmpstr (wg_scene_manager_get_object (manager)->label, ==, "c");
  g_assert_cmpstr (test_node_name (window), ==, "c");
  send_objects (window, socket, "bd");
  g_assert_null (wg_scene_manager_get_object (manager));
  g_assert_cmpstr (test_node_name (window), ==, "world.json");
}

static void
test_visits_that_end (void)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  WgWindow *window = test_window_open (NULL, NULL);
  const char *address;
  GSocket *listener = test_listen (&address);

  /* Cancelled, while the host says nothing. */
  act_with (window, "join", g_variant_new_string (address));
  GSocket *socket = test_accept (listener);
  gtk_window_close (test_find_dialog (window));
  g_assert_cmpint (g_socket_receive (socket, (char[1]){ 0 }, 1, NULL, NULL), ==, 0);
  g_assert_false (can (window, "leave-scene"));

  /* The host goes straight after its world. */
  act_with (window, "join", g_variant_new_string (address));
  test_append (stream, WG_PACKET_WORLD_SYNC, .json = (char *) "{}");
  test_send (socket = test_accept (listener), stream);
  g_socket_close (socket, NULL);
  test_wait_for (get_editor (window) != NULL && !can (window, "leave-scene"));
  g_assert_false (wg_scene_editor_is_following (get_editor (window)));
  test_wait_for (test_find_text (window, "The host has stopped") != NULL);

  /* And one is under way as the window closes. */
  act_with (window, "join", g_variant_new_string (address));
  test_accept (listener);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/sync-pages/share", test_share);
  g_test_add_func ("/sync-pages/closing-stops", test_closing_stops);
  g_test_add_func ("/sync-pages/join", test_join);
  g_test_add_func ("/sync-pages/visits-that-end", test_visits_that_end);
  g_test_add_func ("/sync-pages/selection-stays-on-its-object", test_selection_stays_on_its_object);
  return g_test_run ();
}

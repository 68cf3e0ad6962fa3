/* What a host sends, in which order, and how it bears peers that misbehave. */
#include "base/wg-limits.h"
#include "image/png/wg-png.h"
#include "scenes/sync/wg-host.h"
#include "support/test-sync.h"

#include <unistd.h>

#define PATIENT (600 * G_TIME_SPAN_SECOND)
#define HASH "-[0-9a-f]{16}"

typedef struct
{
  WgHost *host;
  WgScene *scene;
  GString *said;
} Hosting;

static void
note (GString *said, const char *sentence)
{
  g_string_append_printf (said, "%s\n", sentence);
}

static void
hosting_free (gpointer data)
{
  Hosting *hosting = data;

  g_signal_handlers_disconnect_by_data (hosting->host, hosting->said);
  wg_host_stop (hosting->host);
  g_object_add_weak_pointer (G_OBJECT (hosting->host), (gpointer *) &hosting->host);
  g_object_unref (hosting->host);
  test_wait_for (hosting->host == NULL);
  wg_scene_unref (hosting->scene);
  g_string_free (hosting->said, TRUE);
  g_free (hosting);
}

/* Takes over SCENE. */
static void
show (Hosting *hosting, WgScene *scene)
{
  g_clear_pointer (&hosting->scene, wg_scene_unref);
  hosting->scene = scene;
  wg_host_set_scene (hosting->host, scene);
}

static void
edit (Hosting *hosting, const char *objects)
{
  test_write_world (objects);
  show (hosting, test_open_scene (hosting->scene));
}

static Hosting *
host (const char *objects, GTimeSpan patience)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  Hosting *hosting = g_new0 (Hosting, 1);

  hosting->host = wg_host_new (G_INET_SOCKET_ADDRESS (address), patience, NULL);
  hosting->said = g_string_new (NULL);
  g_signal_connect_swapped (hosting->host, "news", G_CALLBACK (note), hosting->said);
  g_signal_connect_swapped (hosting->host, "warning", G_CALLBACK (note), hosting->said);
  edit (hosting, objects);
  g_test_queue_destroy (hosting_free, hosting);
  return hosting;
}

static TestPeer *
join (Hosting *hosting, const char *folder)
{
  TestPeer *peer = test_peer_connect (wg_host_get_address (hosting->host), folder);

  test_peer_ask (peer);
  return peer;
}

static guint
count_peers (Hosting *hosting)
{
  g_autoptr (GArray) peers = wg_host_list_peers (hosting->host);

  return peers->len;
}

/* PATTERN is a regular expression for all that PEER gets, up to the line that starts with LAST. */
static void
expect (TestPeer *peer, const char *last, const char *pattern)
{
  const char *log = test_peer_read_until (peer, last);
  g_autofree char *whole = g_strdup_printf ("^%s\n$", pattern);

  if (!g_regex_match_simple (whole, log, 0, 0))
    g_error ("The peer got:\n%sand not:\n%s", log, pattern);
}

/* Nova would read every file that came, and get what the host shows. */
static void
check_same (Hosting *hosting, const char *folder)
{
  g_autoptr (WgScene) received = test_open_received (folder);
  const GPtrArray *objects = hosting->scene->world->objects;

  g_assert_cmpuint (received->world->objects->len, ==, objects->len);
  for (guint i = 0; i < objects->len; i++)
    for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
      {
        const WgNovaObject *object = objects->pdata[i], *copy = received->world->objects->pdata[i];
        const WgAsset *ours = wg_scene_get_asset (hosting->scene, object, kind);
        const WgAsset *theirs = wg_scene_get_asset (received, copy, kind);

        g_assert_true (object->id == copy->id && object->type == copy->type);
        g_assert_true ((ours == NULL) == (theirs == NULL));
        if (ours == NULL)
          continue;
        g_assert_cmpint (theirs->nova_reads, ==, ours->error == NULL && !ours->is_outside);
        if (theirs->image != NULL)
          g_assert_cmpmem (theirs->image->colours, wg_image_count_bytes (theirs->image),
                           ours->image->colours, wg_image_count_bytes (ours->image));
        if (theirs->mesh != NULL)
          g_assert_cmpmem (&theirs->mesh->bounds.maxs, sizeof (WgVector), &ours->mesh->bounds.maxs,
                           sizeof (WgVector));
      }
}

static void
write_padded (const char *relative, gsize size)
{
  GByteArray *file = g_bytes_unref_to_array (test_noise_png (4, 4, size));

  while (file->len < size)
    g_byte_array_append (file, (const guint8 *) "", 1);
  test_take (relative, g_byte_array_free_to_bytes (file));
}

static void
test_join (void)
{
  write_padded ("host/textures/small.png", 49152);
  write_padded ("host/textures/large.png", 49153);
  write_padded ("host/textures/unused.png", 100);
  test_write_text ("host/models/square.obj", test_square_obj (1, 100000));

  Hosting *hosting =
      host ("{'Type':'cube','Texture':'small'},{'Type':'cone','Texture':'SMALL.png'},"
            "{'Mesh':'square','Texture':'large.png'}",
            PATIENT);
  TestPeer *peer = join (hosting, "peer");
  for (int request = 0; request < 2; request++)
    {
      expect (peer, "WorldSync", "TextureChunk large.png in 4\nWorldSync square small.png");
      check_same (hosting, "peer");
      test_wait_for (!g_main_context_pending (NULL));
      test_peer_ask (peer);
    }

  g_autoptr (GByteArray) stream = g_byte_array_new ();
  test_append (stream, WG_PACKET_WORLD_EDIT, .op = WG_EDIT_DELETE, .id = 1);
  test_append (stream, WG_PACKET_PLAYER_INFO, .name = (char *) "<b>a guest</b> with a long name");
  test_send (peer->socket, stream);
  for (gboolean named = FALSE; !named; test_turn ())
    {
      g_autoptr (GArray) peers = wg_host_list_peers (hosting->host);
      const char *nickname = g_array_index (peers, WgPeerStatus, 0).nickname;

      named = *nickname != '\0';
      g_assert_cmpstr (nickname, ==, named ? "baguestbwithalon" : "");
    }
}

static void
test_changes (void)
{
  test_take ("host/textures/a.png", test_noise_png (8, 8, 1));
  test_take ("host/textures/b.png", test_noise_png (8, 8, 2));
  test_write_text ("host/models/small.obj", test_square_obj (1, 0));
  test_write_text ("host/models/large.obj", test_square_obj (2, 100000));

  Hosting *hosting = host ("{'Type':'cube'}", PATIENT);
  TestPeer *peer = join (hosting, "peer");
  expect (peer, "WorldSync", "WorldSync");

  static const char *const steps[][3] = {
    { "{'Type':'cube','Texture':'a'}", "modify", "TextureChunk a.png in 1\nmodify 1" },
    { "{'Type':'cube','Texture':'a','TextureScale':2}", "modify", "modify 1" },
    { "{'Type':'cone','Texture':'a'}", "spawn", "spawn 1" },
    { "{'Type':'cone','Texture':'a'},{'Mesh':'small','Texture':'b'}", "spawn",
      "TextureChunk b.png in 1\nspawn 2 small inline" },
    { "{'Type':'cone','Texture':'a'},{'Mesh':'large'}", "spawn",
      "MeshChunk large in 7\nspawn 2 large" },
    { "{'Type':'cone','Texture':'b'}", "modify", "TextureChunk b.png in 1\ndelete 2\nmodify 1" },
    { "{'Type':'cone','Texture':'b'}],'Platform':{'Size':2},'Other':[", "World",
      "WorldSync b.png" },
    { "{'Type':'cone','Texture':'b'}],'Platform':{'Size':3},'Other':[", "World", "WorldSettings" },
    { "{'Type':'cone'}],'Joints':[{'Id':1,'BodyA':1}", "World", "WorldSync" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      edit (hosting, steps[i][0]);
      expect (peer, steps[i][1], steps[i][2]);
      check_same (hosting, "peer");
    }

  const WgJsonValue *joints = wg_json_get (wg_replica_get_world (peer->replica)->json, "Joints");
  g_assert_cmpfloat (wg_json_get_number (wg_json_get_member (joints, 0)->value, "Id"), ==, 2);
}

static void
test_new_names (void)
{
  const char *objects = "{'Mesh':'square','Texture':'a.png'},{'Type':'cube','Texture':'indexed'},"
                        "{'Mesh':'tabs'}";
  g_autoptr (WgImage) indexed = test_pattern (16, 16);

  test_take ("host/textures/a.png", test_noise_png (8, 8, 1));
  test_take ("host/textures/indexed.png", wg_png_encode (indexed));
  test_write_text ("host/models/square.obj", test_square_obj (1, 0));
  test_write_text ("host/models/tabs.obj", "v\t0 0 0\nv\t1 0 0\nv\t0 1 0\nf\t1 2 3\n");

  Hosting *hosting = host (objects, PATIENT);
  TestPeer *peer = join (hosting, "peer");
  expect (peer, "WorldSync", "WorldSync square tabs" HASH " a.png indexed" HASH ".png");
  check_same (hosting, "peer");

  test_take ("host/textures/a.png", test_noise_png (9, 9, 2));
  edit (hosting, objects);
  expect (peer, "modify", "TextureChunk a" HASH ".png in 1\nmodify 1");
  check_same (hosting, "peer");

  test_write_text ("host/models/square.obj", test_square_obj (20, 0));
  edit (hosting, objects);
  expect (peer, "spawn", "spawn 1 square" HASH " inline");
  check_same (hosting, "peer");

  g_assert_cmpint (unlink (test_path ("host/textures/a.png")), ==, 0);
  edit (hosting, objects);
  expect (peer, "modify", "modify 1");
  check_same (hosting, "peer");

  g_autoptr (WgAsset) lent = wg_asset_new_for_image ("Wall.Brick", indexed);
  g_autoptr (WgNovaWorld) world =
      wg_nova_world_put (hosting->scene->world,
                         wg_nova_object_with (hosting->scene->world->objects->pdata[0], "Texture",
                                              wg_json_new (WG_JSON_STRING, lent->name)));
  show (hosting, wg_scene_derive (hosting->scene, world, lent));
  expect (peer, "modify", "TextureChunk Wall_Brick-[0-9a-f]+.png in 1\nmodify 1");
  check_same (hosting, "peer");
}

static void
test_own_files_only (void)
{
  const char *secret = test_take ("secret.png", test_noise_png (4, 4, 1));

  test_write_text ("host/textures/broken.png", "not a picture");
  g_assert_cmpint (symlink (secret, test_path ("host/textures/link.png")), ==, 0);
  test_write_text ("elsewhere/square.obj", test_square_obj (1, 0));
  g_assert_cmpint (symlink (test_path ("elsewhere"), test_path ("host/models")), ==, 0);

  g_autofree char *objects = g_strdup_printf (
      "{'Type':'cube','Texture':'../../secret.png'},{'Type':'cube','Texture':'%s'},"
      "{'Type':'cube','Texture':'link'},{'Type':'cube','Texture':'broken'},"
      "{'Mesh':'square'},{'Mesh':'../../elsewhere/square'}",
      secret);
  Hosting *hosting = host (objects, PATIENT);
  expect (join (hosting, "peer"), "WorldSync", "WorldSync");
  check_same (hosting, "peer");
  test_assert_contains (hosting->said->str, "“link.png” is not sent");
}

/* More than the buffers between two sockets hold. */
static Hosting *
host_much (GTimeSpan patience)
{
  write_padded ("host/textures/large.png", 12 * WG_MIB);
  return host ("{'Type':'cube','Texture':'large'}", patience);
}

static void
test_slow_peer (void)
{
  Hosting *hosting = host_much (PATIENT);
  TestPeer *slow = join (hosting, "slow"), *quick = join (hosting, "quick");

  expect (quick, "WorldSync", "TextureChunk large.png in 192\nWorldSync");
  for (int scale = 2; scale <= 20; scale++)
    {
      g_autofree char *objects =
          g_strdup_printf ("{'Type':'cube','Texture':'large','TextureScale':%d}", scale);

      edit (hosting, objects);
      expect (quick, "modify", "modify 1");
    }

  g_autoptr (GArray) peers = wg_host_list_peers (hosting->host);
  const WgPeerStatus *behind = &g_array_index (peers, WgPeerStatus, 0);

  g_assert_cmpstr (behind->file, ==, "large.png");
  g_assert_true (behind->fraction > 0 && behind->fraction < 1);

  /* Nothing piled up for it, and asking again and again, as Nova does, costs one more world. */
  for (int i = 0; i < 5; i++)
    test_peer_ask (slow);
  expect (slow, "WorldSync\nWorldSync", "TextureChunk large.png in 192\nWorldSync\nWorldSync");
  g_assert_cmpfloat (wg_nova_world_find (wg_replica_get_world (slow->replica), 1)->texture_scale,
                     ==, 20);
}

static void
test_patience (void)
{
  Hosting *hosting = host_much (G_TIME_SPAN_SECOND / 2);
  TestPeer *silent = test_peer_connect (wg_host_get_address (hosting->host), "silent");
  TestPeer *deaf = join (hosting, "deaf");

  test_wait_for (strstr (hosting->said->str, "never asked") != NULL &&
                 strstr (hosting->said->str, "stopped reading") != NULL);
  test_wait_for (test_peer_read (silent)->has_ended && test_peer_read (deaf)->has_ended);
  g_assert_cmpuint (silent->n_frames, ==, 0);
  g_assert_true (deaf->was_reset || wg_frames_finish (deaf->frames, NULL));
}

static void
test_broken_peers (void)
{
  Hosting *hosting = host_much (PATIENT);
  TestPeer *garbled = join (hosting, "garbled"), *vanishing = join (hosting, "vanishing");
  TestPeer *sound = join (hosting, "sound");
  g_autoptr (GByteArray) stream = g_byte_array_new ();

  test_wait_for (test_peer_read (vanishing)->n_frames > 0);
  g_socket_close (vanishing->socket, NULL);
  test_send (garbled->socket,
             g_byte_array_append (stream, (const guint8 *) "no protocol at all", 18));

  /* One that has nothing more to say may close its own half. */
  g_socket_shutdown (sound->socket, FALSE, TRUE, NULL);
  test_peer_read_until (sound, "WorldSync");
  check_same (hosting, "sound");
  test_wait_for (count_peers (hosting) == 0);
  test_assert_contains (hosting->said->str, "was dropped. What was sent is not Nova’s protocol.");
}

static void
test_seats (void)
{
  Hosting *hosting = host ("", PATIENT);
  TestPeer *silent = test_peer_connect (wg_host_get_address (hosting->host), "silent");

  for (int i = 1; i < WG_MAX_PEERS; i++)
    test_peer_read_until (join (hosting, "peer"), "WorldSync");

  gint64 grace_end = g_get_monotonic_time () + 2100 * G_TIME_SPAN_MILLISECOND;
  test_wait_for (g_get_monotonic_time () > grace_end);
  test_peer_read_until (join (hosting, "peer"), "WorldSync");
  test_wait_for (test_peer_read (silent)->has_ended);

  TestPeer *extra = join (hosting, "extra");
  test_wait_for (test_peer_read (extra)->has_ended);
  g_assert_cmpuint (extra->n_frames, ==, 0);
  g_assert_cmpuint (count_peers (hosting), ==, WG_MAX_PEERS);
}

static void
test_pace (void)
{
  write_padded ("host/textures/large.png", 4 * WG_MIB);

  Hosting *hosting = host ("{'Type':'cube','Texture':'large'}", PATIENT);
  test_peer_read_until (join (hosting, "first"), "WorldSync");

  /* A busy machine can only make this slower. */
  gint64 start = g_get_monotonic_time ();
  TestPeer *peer = join (hosting, "peer");
  test_peer_read_until (peer, "WorldSync");
  g_assert_cmpuint (peer->n_frames, ==, 257);
  g_assert_cmpfloat (peer->n_frames, <, 500 * (g_get_monotonic_time () - start) / 1e6);
}

static void
test_stop (void)
{
  Hosting *hosting = host_much (PATIENT);
  TestPeer *peer = join (hosting, "peer");

  test_wait_for (test_peer_read (peer)->n_frames > 0);
  for (gint64 end = g_get_monotonic_time () + G_TIME_SPAN_SECOND / 2;
       g_get_monotonic_time () < end;)
    test_turn ();
  wg_host_stop (hosting->host);
  test_wait_for (test_peer_read (peer)->has_ended);
  g_assert_cmpuint (peer->n_frames, <, 192);
  g_assert_true (peer->was_reset || wg_frames_finish (peer->frames, NULL));
  g_socket_close (peer->socket, NULL);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/host/join", test_join);
  g_test_add_func ("/host/changes", test_changes);
  g_test_add_func ("/host/new-names", test_new_names);
  g_test_add_func ("/host/own-files-only", test_own_files_only);
  g_test_add_func ("/host/slow-peer", test_slow_peer);
  g_test_add_func ("/host/patience", test_patience);
  g_test_add_func ("/host/broken-peers", test_broken_peers);
  g_test_add_func ("/host/seats", test_seats);
  g_test_add_func ("/host/pace", test_pace);
  g_test_add_func ("/host/stop", test_stop);
  return g_test_run ();
}

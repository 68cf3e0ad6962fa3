/* host and join as real processes: with each other, and join with hosts that misbehave. */
#include "support/test-cli.h"
#include "support/test-sync.h"

#include <signal.h>

#define CAMERA "{'Type':'camera','Name':'eye','Position':{'X':-6}},"
#define CUBE(texture)                                                                              \
  "{'Type':'cube','Position':{'Z':-1.5},'Rotation':{'Y':0.5},'Texture':'" texture "'}"
#define SQUARE ",{'Mesh':'square','Position':{'Z':1.5},'Texture':'third.png','TextureFilter':1}"

static GSubprocess *
start_host (const char *listen, const char **address)
{
  return test_start_host (&(TestConfines){ NULL }, listen, address);
}

static const TestRun *
interrupt (GSubprocess *process, int number)
{
  g_subprocess_send_signal (process, number);
  return test_finish (process);
}

static char *
render (const char *world)
{
  test_expect (0, test_run ("render", test_path (world), "--unlit", "--camera", "eye", "--backend",
                            "cpu", "--size", "160x120", "-o", test_path ("frame.png")));

  g_autoptr (WgImage) frame = test_load_png (test_path ("frame.png"));
  return test_hash_image (frame);
}

static gboolean
peer_has (const char *text)
{
  g_autofree char *world = NULL;

  return g_file_get_contents (test_path ("peer/world.json"), &world, NULL, NULL) &&
         strstr (world, text) != NULL;
}

/* Once the peer's world holds SIGN, both draw the same picture, which is a new one. */
static void
check_same_pixels (const char *sign, GHashTable *seen)
{
  test_wait_for (peer_has (sign));

  char *ours = render ("host/worlds/scene.json");
  g_autofree char *theirs = render ("peer/world.json");
  g_assert_cmpstr (theirs, ==, ours);
  g_assert_true (g_hash_table_add (seen, ours));
}

static void
test_same_pixels (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *address;

  test_write_world (CAMERA CUBE ("first.png"));
  g_hash_table_add (seen, render ("host/worlds/scene.json"));
  test_take ("host/textures/first.png", test_noise_png (160, 128, 1));

  GSubprocess *host = start_host ("127.0.0.1:0", &address);
  GSubprocess *peer = test_start ("join", address, "--into", test_path ("peer"), "--json");
  check_same_pixels ("first.png", seen);

  test_take ("host/textures/second.png", test_noise_png (8, 8, 2));
  test_write_world (CAMERA CUBE ("second.png"));
  check_same_pixels ("second", seen);

  test_take ("host/textures/second.png", test_noise_png (8, 8, 3));
  check_same_pixels ("second-", seen);

  /* A world caught half written changes nothing, and the folder of meshes is new. */
  test_write_text ("host/worlds/scene.json", "{\"Objects\": [");
  test_take ("host/textures/third.png", test_noise_png (5, 7, 4));
  test_write_text ("host/models/square.obj", test_square_obj (1.5F, 100000));
  test_write_world (CAMERA CUBE ("second.png") SQUARE);
  check_same_pixels ("third", seen);

  test_write_text ("host/models/square.obj", test_square_obj (1, 0));
  check_same_pixels ("square-", seen);

  const TestRun *brief = test_expect (
      0, test_run ("join", address, "--into", test_path ("brief"), "--once", "--json"));
  g_assert_cmpint (json_object_get_int_member (brief->json, "received_files"), ==, 3);
  g_autofree char *late = render ("brief/world.json"), *latest = render ("peer/world.json");
  g_assert_cmpstr (late, ==, latest);

  const TestRun *hosted = test_expect (0, interrupt (host, SIGINT));
  test_assert_contains (hosted->err, "has joined");
  g_assert_null (strstr (hosted->err, "password"));
  g_assert_cmpint (
      json_object_get_int_member (test_expect (0, test_finish (peer))->json, "object_count"), ==,
      3);
}

static void
test_host_faults (void)
{
  const char *path = test_path ("host/worlds/scene.json"), *taken, *address;

  test_assert_contains (test_expect (2, test_run ("host", path, "--listen", "127.0.0.1:0"))->err,
                        "scene.json");
  test_write_world (CUBE ("absent.png"));
  test_listen (&taken);
  test_assert_contains (test_expect (2, test_run ("host", path, "--listen", taken))->err, "in use");
  test_assert_contains (test_expect (2, test_run ("host", path, "--listen", "a b"))->err,
                        "not an address");

  const TestRun *wide = test_expect (0, interrupt (start_host ("0.0.0.0:0", &address), SIGTERM));
  test_assert_contains (wide->err, "no password");
  test_assert_contains (wide->err, "absent.png");
}

/* Joins a host that sends all but the last CUT bytes of STREAM, and closes at once. */
static const TestRun *
join_brief_host (GByteArray *stream, guint cut)
{
  const char *address;
  GSocket *listener = test_listen (&address);
  GSubprocess *peer = test_start ("join", address, "--into", test_path ("peer"));
  GSocket *socket = test_accept (listener);

  test_send (socket, g_byte_array_set_size (stream, stream->len - cut));
  g_socket_close (socket, NULL);
  return test_finish (peer);
}

static GByteArray *
add_session (GByteArray *stream)
{
  test_append (stream, WG_PACKET_WORLD_SYNC, .json = (char *) test_json ("{'Name':'early'}"));
  test_append (stream, WG_PACKET_TEXTURE_CHUNK, .name = (char *) "../\033[2J", .total = 1);
  test_append (stream, WG_PACKET_WORLD_EDIT, .op = WG_EDIT_SPAWN, .id = 7,
               .json = (char *) test_json ("{'Id':7,'Type':'cube','Name':'last'}"));
  return stream;
}

static void
test_brief_hosts (void)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();

  test_assert_contains (test_expect (2, join_brief_host (stream, 0))->err, "before a scene");
  g_byte_array_append (stream, (const guint8 *) "HTTP/1.1 400 Bad Request\r\n", 26);
  test_assert_contains (test_expect (2, join_brief_host (stream, 0))->err, "not Nova’s protocol");
  g_assert_false (g_file_test (test_path ("peer"), G_FILE_TEST_EXISTS));

  test_assert_contains (test_expect (2, join_brief_host (add_session (stream), 1))->err,
                        "in the middle of a packet");
  g_assert_true (peer_has ("early") && !peer_has ("last"));

  const TestRun *whole = test_expect (0, join_brief_host (add_session (stream), 0));
  g_assert_true (peer_has ("last") && peer_has ("\"Id\": 7"));
  test_assert_contains (whole->err, "was refused");
  g_assert_null (strchr (whole->err, '\033'));
}

static void
test_join_faults (void)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  const char *address, *folder = test_path ("peer");
  GSocket *listener = test_listen (&address);

  test_assert_contains (test_expect (2, test_run ("join", address))->err, "--into");
  test_expect (2, test_run ("join", address, "--into", folder, "--max-size", "0"));

  GSubprocess *impatient = test_start ("join", address, "--into", folder, "--timeout", "1");
  test_accept (listener);
  test_assert_contains (test_expect (2, test_finish (impatient))->err, "sends no scene");

  GSubprocess *leaving = test_start ("join", address, "--into", folder);
  test_send (test_accept (listener), add_session (stream));
  test_wait_for (peer_has ("last"));
  test_expect (0, interrupt (leaving, SIGINT));

  test_assert_contains (
      test_expect (2, test_run ("join", test_closed_port (), "--into", folder))->err,
      "Nothing is shared there");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sharing/host-faults", test_host_faults);
  g_test_add_func ("/sharing/brief-hosts", test_brief_hosts);
  g_test_add_func ("/sharing/join-faults", test_join_faults);
  g_test_add_func ("/sharing/same-pixels", test_same_pixels);
  return g_test_run ();
}

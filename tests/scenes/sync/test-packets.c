/* The codec, chunks, names and addresses, on bytes of our own making. */
#include "base/wg-limits.h"
#include "sample/wg-bytes.h"
#include "scenes/sync/wg-sync-names.h"
#include "support/test-sync.h"

static gboolean
encode_again (const WgPacket *packet, gpointer stream, GError **error)
{
  test_append_packet (stream, packet);
  return TRUE;
}

static GByteArray *
build_every_packet (void)
{
  GByteArray *stream = g_byte_array_new ();
  g_autofree char *long_text = g_strnfill (200, 'x');
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (WgPacketFile));
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (WgPacketBody));
  GBytes *data = test_text_bytes ("data");

  g_array_append_vals (files, (WgPacketFile[]){ { long_text, data }, { (char *) "é", data } }, 2);
  g_array_append_vals (bodies, &(WgPacketBody){ 7, { 1, 2, 3, [11] = 12 } }, 1);
  for (WgPacketType type = 0; type < WG_PACKET_UNKNOWN; type++)
    test_append (stream, type, 77, .token = G_MAXUINT64 - 5, .op = 1, .id = -2, .index = 3,
                 .total = 4, .name = (char *) "name", .json = long_text, .graphics = (char *) "{}",
                 .text = (char *) "a: b", .data = data, .meshes = files, .textures = files,
                 .pose = { 1, 2, 3, 4, 5, 6 }, .bodies = bodies);
  return stream;
}

static void
test_every_cut (void)
{
  g_autoptr (GByteArray) stream = build_every_packet ();

  for (guint cut = 0; cut <= stream->len; cut++)
    {
      g_autoptr (GByteArray) again = g_byte_array_new ();
      g_autoptr (WgFrames) frames = wg_frames_new (WG_ALL_PACKETS, G_MAXSIZE, encode_again, again);

      g_assert_true (wg_frames_feed (frames, stream->data, cut, NULL));
      g_assert_cmpint (wg_frames_finish (frames, NULL), ==, again->len == cut);
      g_assert_true (wg_frames_feed (frames, stream->data + cut, stream->len - cut, NULL));
      g_assert_cmpmem (again->data, again->len, stream->data, stream->len);
    }
}

static void
test_known_bytes (void)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  g_autofree char *text = g_strnfill (16384, 'x');

  test_append (stream, WG_PACKET_WORLD_REQUEST, 4242);
  test_append (stream, WG_PACKET_CHAT, 1, .text = text);
  g_assert_cmpmem (stream->data, 28,
                   "\xFC\x39\xC7\x54\x92\x10\0\0\0\0\0\0"
                   "\x77\xD5\x3F\x6E\1\0\0\0\3\x40\0\0\x80\x80\1x",
                   28);
}

/* Feeds a sound frame, then one of TYPE that claims LENGTH and holds PAYLOAD. */
static void
check_refused (guint32 type,
               guint32 length,
               const void *payload,
               gsize size,
               WgErrorCode code,
               const char *says)
{
  g_autoptr (GByteArray) stream = g_byte_array_new (), again = g_byte_array_new ();
  g_autoptr (WgFrames) frames = wg_frames_new (WG_ALL_PACKETS, G_MAXSIZE, encode_again, again);
  g_autoptr (GError) error = NULL;

  test_append (stream, WG_PACKET_WORLD_REQUEST, 2);
  wg_bytes_put_u32 (stream, type);
  wg_bytes_put_u32 (stream, 1);
  wg_bytes_put_u32 (stream, length);
  g_byte_array_append (stream, payload, size);
  g_assert_false (wg_frames_feed (frames, stream->data, stream->len, &error));
  g_assert_error (error, WG_ERROR, (int) code);
  g_assert_cmpint (wg_error_get_offset (error), ==, WG_FRAME_HEADER_BYTES);
  test_assert_contains (error->message, says);
}

static void
test_limits (void)
{
  const guint32 world_sync = 0x4972831E, chunk = 0x00C6BDB1, chat = 0x6E3FD577;
  gsize size = 5 + 2 * (WG_MAX_PACKET_ITEMS + 1);
  g_autofree guint8 *many = g_malloc0 (size);

  check_refused (chat, WG_MAX_PAYLOAD_BYTES + 1, "", 0, WG_ERROR_LIMIT, "67108865");
  check_refused (chat, -1, "", 0, WG_ERROR_LIMIT, "-1 bytes");
  check_refused (0x50545448, 0x30303420, "", 0, WG_ERROR_DAMAGED, "not Nova");
  check_refused (chat, 0, "", 0, WG_ERROR_DAMAGED, "too short");
  check_refused (chat, 2, "\2x", 2, WG_ERROR_DAMAGED, "too short");
  check_refused (chat, 6, "\x80\x80\x80\x80\x80\0", 6, WG_ERROR_DAMAGED, "Chat");
  check_refused (chunk, 13, "\0\0\0\0\0\1\0\0\0\xFF\xFF\xFF\xFF", 13, WG_ERROR_DAMAGED, "Chunk");
  check_refused (world_sync, 5, "\0\xFF\xFF\xFF\xFF", 5, WG_ERROR_DAMAGED, "WorldSync");
  many[1] = many[3] = 1;
  check_refused (world_sync, size, many, size, WG_ERROR_LIMIT, "65536");
}

/* The file as text if this part completes it, "" if not, or the complaint. */
static const char *
add_part (WgAssembly *assembly, const char *name, int index, int total, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) whole = wg_assembly_add (
      assembly,
      &(WgPacket){
          .name = (char *) name, .index = index, .total = total, .data = test_text_bytes (part) },
      &error);
  char *text = whole != NULL ? g_strndup (g_bytes_get_data (whole, NULL), g_bytes_get_size (whole))
                             : g_strdup (error != NULL ? error->message : "");

  g_test_queue_free (text);
  return text;
}

static void
test_assembly (void)
{
  g_autoptr (WgAssembly) assembly = wg_assembly_new (100);

  g_assert_cmpstr (add_part (assembly, "a", 2, 3, "three"), ==, "");
  g_assert_cmpstr (add_part (assembly, "b", 0, 3, "stale"), ==, "");
  g_assert_cmpstr (add_part (assembly, "a", 0, 3, "wrong"), ==, "");
  g_assert_cmpstr (add_part (assembly, "a", 0, 3, "1"), ==, "");
  g_assert_cmpstr (add_part (assembly, "a", 1, 3, ""), ==, "1three");
  g_assert_cmpstr (add_part (assembly, "b", 1, 2, "2"), ==, "");
  g_assert_cmpstr (add_part (assembly, "b", 0, 2, "1"), ==, "12");

  test_assert_contains (add_part (assembly, "c", 0, 0, "x"), "dropped");
  test_assert_contains (add_part (assembly, "c", -1, 1, "x"), "dropped");
  test_assert_contains (add_part (assembly, "c", 1, 1, "x"), "dropped");
  test_assert_contains (add_part (assembly, "c", 0, WG_MAX_FILE_PARTS + 1, "x"), "dropped");

  for (int i = 0; i < WG_MAX_UNFINISHED_FILES; i++)
    g_assert_cmpstr (add_part (assembly, (char[]){ '0' + i, 0 }, 0, 3, "x"), ==, "");
  g_assert_cmpstr (add_part (assembly, "0", 1, 3, "y"), ==, "");
  test_assert_contains (add_part (assembly, "last", 0, 2, "x"), "“1” was given up");
  g_assert_cmpstr (add_part (assembly, "0", 2, 3, "z"), ==, "xyz");

  g_autofree char *large = g_strnfill (101, 'x');
  test_assert_contains (add_part (assembly, "large", 0, 1, large), "“large” was given up");
}

static void
test_names (void)
{
  g_autofree char *too_long = g_strnfill (WG_MAX_SYNC_NAME_BYTES + 1, 'x');
  const char *const refused[] = { "",     " ",      "..",       "a..b",   "a/b",  "/a",
                                  "a\\b", "C:a",    ".a",       " a",     "a\nb", "a\033[2J",
                                  "\xFF", too_long, "a\u202Eb", "a\uFFFD" };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
      {
        g_autoptr (GError) error = NULL;
        g_autofree char *mended = wg_sync_name_with_hash (kind, refused[i], "0123456789abcdef0");

        g_assert_null (wg_sync_name_to_file (kind, refused[i], &error));
        g_assert_true (g_utf8_validate (error->message, -1, NULL));
        g_assert_null (strpbrk (error->message, "\n\033"));
        g_assert_true (wg_sync_name_is_portable (kind, mended));
      }

  g_autofree char *mesh = wg_sync_name_to_file (WG_ASSET_MESH, "house", NULL);
  g_autofree char *texture = wg_sync_name_to_file (WG_ASSET_TEXTURE, "Two wäters.PNG", NULL);
  g_assert_cmpstr (mesh, ==, "house.obj");
  g_assert_cmpstr (texture, ==, "Two wäters.PNG");
  g_assert_false (wg_sync_name_is_portable (WG_ASSET_MESH, "house.obj"));
  g_assert_false (wg_sync_name_is_portable (WG_ASSET_TEXTURE, "what?.png"));
}

static void
test_addresses (void)
{
  static const char *const cases[][2] = {
    { " localhost ", "127.0.0.1:7777" },
    { "127.0.0.1:0", "127.0.0.1:0" },
    { "[::1]:65535", "[::1]:65535" },
    { "::1", "[::1]:7777" },
    { "" },
    { ":7777" },
    { "127.0.0.1:" },
    { "127.0.0.1:65536" },
    { "127.0.0.1:http" },
    { "two words" },
    { "tcp://127.0.0.1:7777" },
    { "a-name:7777" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GInetSocketAddress) address = wg_sync_address_parse_local (cases[i][0], &error);
      g_autofree char *text = address != NULL ? wg_sync_address_to_string (address) : NULL;

      g_assert_cmpstr (text, ==, cases[i][1]);
      g_assert_true ((address == NULL) == (error != NULL));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/packets/every-cut", test_every_cut);
  g_test_add_func ("/packets/known-bytes", test_known_bytes);
  g_test_add_func ("/packets/limits", test_limits);
  g_test_add_func ("/packets/assembly", test_assembly);
  g_test_add_func ("/packets/names", test_names);
  g_test_add_func ("/packets/addresses", test_addresses);
  return g_test_run ();
}

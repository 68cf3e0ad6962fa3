#include "support/test-sync.h"

#include "image/png/wg-png.h"
#include "scenes/sync/wg-sync-names.h"

#include <sys/socket.h>

static const char *
keep (char *text)
{
  g_test_queue_free (text);
  return text;
}

GBytes *
test_noise_png (int width, int height, guint32 seed)
{
  g_autoptr (WgImage) image = wg_image_new_rgba (width, height);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (int i = 0; i < width * height; i++)
    image->colours[i] = g_rand_int (random) | WG_OPAQUE;
  return wg_png_encode (image);
}

const char *
test_square_obj (float size, gsize padding)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   "v 0 0 0\nv 0 0 %g\nv 0 %g %g\nv 0 %g 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                   "f 1/1 2/2 3/3 4/4\n",
                   size, size, size, size);
  while (text->len < padding)
    g_string_append (text, "# 水水水水水水水水水水水水水水水水水水水水水水水水\n");
  return keep (g_string_free (text, FALSE));
}

const char *
test_json (const char *text)
{
  return keep (g_strdelimit (g_strdup (text), "'", '"'));
}

const char *
test_write_world (const char *objects)
{
  g_autofree char *text =
      g_strdup_printf ("{'Name':'scene','Platform':{'Enabled':false},'Objects':[%s]}", objects);

  return test_write_text ("host/worlds/scene.json", test_json (text));
}

WgScene *
test_open_scene (const WgScene *base)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_source_open (test_path ("host/worlds/scene.json"), &error);
  WgScene *scene = source != NULL ? wg_scene_open (source, base, NULL, &error) : NULL;

  g_assert_no_error (error);
  return scene;
}

WgScene *
test_open_received (const char *folder)
{
  g_autofree char *path = g_build_filename (test_path (folder), "world.json", NULL);
  g_autoptr (WgSource) source = wg_source_open (path, NULL);
  g_autoptr (WgNovaWorld) world =
      source != NULL ? wg_nova_world_read (source, WG_NOVA_KEEP_IDS, NULL, NULL) : NULL;

  return world != NULL ? wg_scene_new (path, world, NULL) : NULL;
}

void
test_append_packet (GByteArray *stream, const WgPacket *packet)
{
  g_autoptr (GBytes) frame = wg_packet_encode (packet);

  g_byte_array_append (stream, g_bytes_get_data (frame, NULL), g_bytes_get_size (frame));
}

GBytes *
test_text_bytes (const char *text)
{
  GBytes *bytes = g_bytes_new (text, strlen (text));

  g_test_queue_destroy ((GDestroyNotify) g_bytes_unref, bytes);
  return bytes;
}

void
test_send (GSocket *socket, GByteArray *stream)
{
  g_autoptr (GError) error = NULL;

  while (stream->len > 0)
    {
      test_wait_for (g_socket_condition_check (socket, G_IO_OUT) != 0);
      gssize count = g_socket_send_with_blocking (socket, (const char *) stream->data, stream->len,
                                                  FALSE, NULL, &error);
      g_assert_no_error (error);
      g_byte_array_remove_range (stream, 0, count);
    }
}

static GSocket *
socket_new (void)
{
  GSocket *socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);

  g_test_queue_unref (socket);
  return socket;
}

static GSocket *
hold_port (const char **address)
{
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  GSocket *socket = socket_new ();

  g_assert_true (g_socket_bind (socket, any_port, FALSE, NULL));

  g_autoptr (GSocketAddress) bound = g_socket_get_local_address (socket, NULL);
  *address = keep (wg_sync_address_to_string (G_INET_SOCKET_ADDRESS (bound)));
  return socket;
}

GSocket *
test_listen (const char **address)
{
  GSocket *listener = hold_port (address);

  g_assert_true (g_socket_listen (listener, NULL));
  return listener;
}

const char *
test_closed_port (void)
{
  const char *address;

  hold_port (&address);
  return address;
}

GSocket *
test_accept (GSocket *listener)
{
  char request[WG_FRAME_HEADER_BYTES];

  test_wait_for (g_socket_condition_check (listener, G_IO_IN) != 0);
  GSocket *socket = g_socket_accept (listener, NULL, NULL);
  g_test_queue_unref (socket);
  g_assert_cmpint (g_socket_receive (socket, request, sizeof request, NULL, NULL), ==,
                   sizeof request);
  g_assert_cmpmem (request, 4, "\xFC\x39\xC7\x54", 4);
  return socket;
}

static void
log_files (GString *log, const GArray *files)
{
  for (guint i = 0; files != NULL && i < files->len; i++)
    g_string_append_printf (log, " %s", g_array_index (files, WgPacketFile, i).name);
}

static gboolean
log_packet (const WgPacket *packet, gpointer data, GError **error)
{
  static const char *const ops[] = { "modify", "spawn", "delete" };
  TestPeer *peer = data;
  gsize size = 0;
  const char *bytes = packet->data != NULL ? g_bytes_get_data (packet->data, &size) : NULL;

  peer->n_frames++;
  g_assert_cmpint (packet->sender, ==, WG_HOST_PEER_ID);
  if (packet->type != WG_PACKET_TEXTURE_CHUNK && size > 0)
    g_assert_true (g_utf8_validate_len (bytes, size, NULL));
  if (packet->index > 0)
    return TRUE;

  if (packet->type == WG_PACKET_WORLD_EDIT)
    g_string_append_printf (peer->log, "%s %d%s%s%s", ops[packet->op], packet->id,
                            *packet->name != '\0' ? " " : "", packet->name,
                            size > 0 ? " inline" : "");
  else
    g_string_append (peer->log, wg_packet_type_get_name (packet->type));
  if (packet->total > 0)
    g_string_append_printf (peer->log, " %s in %d", packet->name, packet->total);
  log_files (peer->log, packet->meshes);
  log_files (peer->log, packet->textures);
  g_string_append_c (peer->log, '\n');
  return TRUE;
}

static void
peer_free (gpointer data)
{
  TestPeer *peer = data;

  wg_frames_free (peer->frames);
  wg_replica_free (peer->replica);
  g_string_free (peer->log, TRUE);
  g_free (peer);
}

TestPeer *
test_peer_connect (GInetSocketAddress *address, const char *folder)
{
  TestPeer *peer = g_new0 (TestPeer, 1);

  /* A small buffer, so that a peer that does not read soon holds the host up. */
  peer->socket = socket_new ();
  g_socket_set_option (peer->socket, SOL_SOCKET, SO_RCVBUF, 1 << 17, NULL);
  g_assert_true (g_socket_connect (peer->socket, G_SOCKET_ADDRESS (address), NULL, NULL));
  g_socket_set_blocking (peer->socket, FALSE);
  peer->frames = wg_frames_new (WG_ALL_PACKETS, G_MAXSIZE, log_packet, peer);
  peer->replica = wg_replica_new (&(WgReplicaOptions){ test_path (folder) });
  peer->log = g_string_new (NULL);
  g_test_queue_destroy (peer_free, peer);
  return peer;
}

void
test_peer_ask (TestPeer *peer)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();

  test_append (stream, WG_PACKET_WORLD_REQUEST, 4242);
  test_send (peer->socket, stream);
}

TestPeer *
test_peer_read (TestPeer *peer)
{
  while (!peer->has_ended && g_socket_condition_check (peer->socket, G_IO_IN) != 0)
    {
      char bytes[1 << 16];
      gssize count = g_socket_receive (peer->socket, bytes, sizeof bytes, NULL, NULL);

      peer->has_ended = count <= 0;
      peer->was_reset = count < 0;
      g_assert_true (wg_frames_feed (peer->frames, bytes, MAX (count, 0), NULL));
      g_assert_true (wg_replica_feed (peer->replica, bytes, MAX (count, 0), NULL));
    }
  g_assert_true (wg_replica_flush (peer->replica, NULL));
  return peer;
}

const char *
test_peer_read_until (TestPeer *peer, const char *last)
{
  test_wait_for (strstr (test_peer_read (peer)->log->str, last) != NULL);

  const char *log = keep (g_strdup (peer->log->str));
  g_string_truncate (peer->log, 0);
  return log;
}

GSubprocess *
test_start_host (const TestConfines *confines, const char *listen, const char **address)
{
  GSubprocess *host =
      test_start_with (confines, (const char *[]){ "host", test_path ("host/worlds/scene.json"),
                                                   "--listen", listen, NULL });
  g_autoptr (GDataInputStream) out = g_data_input_stream_new (g_subprocess_get_stdout_pipe (host));
  char *line = g_data_input_stream_read_line (out, NULL, NULL, NULL);

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (out), FALSE);
  g_test_queue_free (line);
  test_assert_contains (line, "Sharing scene.json on ");
  *strchr (*address = strstr (line, " on ") + strlen (" on "), ' ') = '\0';
  return host;
}

/* Scenes to share, and the other end of a connection: on loopback, at ports that the system picks.
 * The current test owns whatever these return, unless it is counted. */
#pragma once

#include "scenes/sync/wg-edits.h"
#include "scenes/sync/wg-frames.h"
#include "scenes/sync/wg-replica.h"
#include "scenes/wg-scene.h"
#include "support/test-cli.h"
#include "support/test-files.h"

/* An RGB PNG of noise, which takes a little over three bytes a texel. */
GBytes *test_noise_png (int width, int height, guint32 seed);
/* An OBJ of a square with UVs, followed by about `padding` bytes of comments that are not ASCII. */
const char *test_square_obj (float size, gsize padding);
/* `text` with double quotation marks for its single ones. */
const char *test_json (const char *text);
/* Writes host/worlds/scene.json around `objects`, a list's inside, and returns its path. */
const char *test_write_world (const char *objects);
/* Opens that file. `base` may be NULL. */
WgScene *test_open_scene (const WgScene *base);
/* Starts waterglass-cli as a host of that file, and reads where it listens. */
GSubprocess *test_start_host (const TestConfines *confines,
                              const char *listen,
                              const char **address);
/* The world in `folder` of the scratch folder, with its ids; NULL while there is none. */
WgScene *test_open_received (const char *folder);

void test_append_packet (GByteArray *stream, const WgPacket *packet);
#define test_append(stream, ...) test_append_packet (stream, &(WgPacket){ __VA_ARGS__ })
GBytes *test_text_bytes (const char *text);
/* Sends all of `stream`, and empties it. */
void test_send (GSocket *socket, GByteArray *stream);

/* A socket that listens, and its `address`:`port`. */
GSocket *test_listen (const char **address);
/* ADDRESS:PORT of a socket that holds its port, but does not listen. */
const char *test_closed_port (void);
/* The next connection to `listener`, with its request for the world read. Runs the main loop
 * meanwhile. */
GSocket *test_accept (GSocket *listener);

typedef struct
{
  GSocket *socket;
  WgFrames *frames;
  WgReplica *replica;
  GString *log; /* a line for each packet */
  guint n_frames;
  gboolean has_ended;
  gboolean was_reset;
} TestPeer;

/* It reads only when told to, and keeps what it gets in `folder` of the scratch folder. */
TestPeer *test_peer_connect (GInetSocketAddress *address, const char *folder);
void test_peer_ask (TestPeer *peer);
/* Reads what has come. Returns `peer`. */
TestPeer *test_peer_read (TestPeer *peer);
/* Reads until the log holds `last`, and returns it, leaving it empty. */
const char *test_peer_read_until (TestPeer *peer, const char *last);

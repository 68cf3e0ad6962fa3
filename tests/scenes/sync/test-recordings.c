/* Sessions recorded from Nova 1.0.1: each frame decodes and encodes exactly, and a viewer that is
 * fed them ends up with what Nova's own client had. */
#include "base/json/wg-json.h"
#include "scenes/sync/wg-sync-names.h"
#include "support/test-sync.h"

#define JOIN_BYTES 64697 /* of the session, up to the host's PlayerInfo */

static GBytes *
read_recording (const char *name, const char *extension)
{
  g_autofree char *relative = g_strdup_printf ("expected/sync/%s.%s", name, extension);
  const char *path = test_shared (relative);

  return path != NULL ? test_read (path) : NULL;
}

static JsonNode *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (text, &error);

  g_assert_no_error (error);
  return root;
}

static void
check_content (JsonObject *parent, const char *key, GBytes *bytes)
{
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  JsonNode *expected = json_object_get_member (parent, key);

  if (!JSON_NODE_HOLDS_OBJECT (expected))
    {
      g_assert_cmpstr (json_node_get_string (expected), ==, "");
      g_assert_cmpuint (g_bytes_get_size (bytes), ==, 0);
    }
  else
    g_assert_cmpstr (hash, ==,
                     json_object_get_string_member (json_node_get_object (expected), "sha256"));
}

static void
check_files (JsonArray *expected, const char *key, const GArray *files)
{
  g_assert_cmpuint (files->len, ==, json_array_get_length (expected));
  for (guint i = 0; i < files->len; i++)
    {
      const WgPacketFile *file = &g_array_index (files, WgPacketFile, i);
      JsonObject *item = json_array_get_object_element (expected, i);

      g_assert_cmpstr (file->name, ==, json_object_get_string_member (item, "name"));
      check_content (item, key, file->data);
    }
}

static void
check_vectors (JsonObject *parent, const char *keys, const float *values)
{
  g_auto (GStrv) list = g_strsplit (keys, " ", -1);

  for (guint i = 0; i < 3 * g_strv_length (list); i++)
    g_assert_cmpfloat (values[i], ==,
                       (float) json_array_get_double_element (
                           json_object_get_array_member (parent, list[i / 3]), i % 3));
}

static void
check_bodies (JsonArray *expected, const GArray *bodies)
{
  g_assert_cmpuint (bodies->len, ==, json_array_get_length (expected));
  for (guint i = 0; i < bodies->len; i++)
    {
      const WgPacketBody *body = &g_array_index (bodies, WgPacketBody, i);
      JsonObject *item = json_array_get_object_element (expected, i);

      g_assert_cmpint (body->id, ==, json_object_get_int_member (item, "id"));
      check_vectors (item, "position velocity rotation spin", body->motion);
    }
}

static gboolean
is_among (const char *key, const char *keys)
{
  g_auto (GStrv) list = g_strsplit (keys, " ", -1);

  return g_strv_contains ((const char *const *) list, key);
}

static void
check_field (JsonObject *fields, const char *key, JsonNode *value, gpointer data)
{
  const WgPacket *packet = data;

  if (is_among (key, "world json platform"))
    g_assert_cmpstr (packet->json, ==, json_node_get_string (value));
  else if (is_among (key, "name nick mesh_name"))
    g_assert_cmpstr (packet->name, ==, json_node_get_string (value));
  else if (is_among (key, "graphics") || packet->type == WG_PACKET_CHAT)
    g_assert_cmpstr (packet->graphics ?: packet->text, ==, json_node_get_string (value));
  else if (is_among (key, "data text mesh_text"))
    check_content (fields, key, packet->data);
  else if (is_among (key, "id peer index total op"))
    g_assert_cmpint (is_among (key, "index")   ? packet->index
                     : is_among (key, "total") ? packet->total
                     : is_among (key, "op")    ? packet->op
                                               : packet->id,
                     ==, json_node_get_int (value));
  else if (is_among (key, "token"))
    g_assert_cmpuint (GUINT64_SWAP_LE_BE (packet->token), ==,
                      g_ascii_strtoull (json_node_get_string (value), NULL, 16));
  else if (is_among (key, "meshes"))
    check_files (json_node_get_array (value), "text", packet->meshes);
  else if (is_among (key, "textures"))
    check_files (json_node_get_array (value), "data", packet->textures);
  else if (is_among (key, "position rotation"))
    check_vectors (fields, "position rotation", packet->pose);
  else
    check_bodies (json_object_get_array_member (fields, "entries"), packet->bodies);
}

typedef struct
{
  GPtrArray *lines;
  guint n_frames;
  GByteArray *encoded;
} Decoding;

static gboolean
check_packet (const WgPacket *packet, gpointer data, GError **error)
{
  Decoding *decoding = data;

  g_assert_cmpuint (decoding->n_frames, <, decoding->lines->len);
  JsonObject *line = json_node_get_object (decoding->lines->pdata[decoding->n_frames++]);
  g_assert_cmpstr (wg_packet_type_get_name (packet->type), ==,
                   json_object_get_string_member (line, "type"));
  g_assert_cmpint (packet->offset, ==, json_object_get_int_member (line, "offset"));
  g_assert_cmpint (packet->sender, ==, json_object_get_int_member (line, "sender"));
  g_assert_cmpint (packet->length, ==, json_object_get_int_member (line, "length"));
  json_object_foreach_member (json_object_get_object_member (line, "fields"), check_field,
                              (gpointer) packet);
  test_append_packet (decoding->encoded, packet);
  return TRUE;
}

static GPtrArray *
read_lines (const char *name)
{
  g_autoptr (GBytes) text = read_recording (name, "jsonl");
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (text, NULL), "\n", -1);
  GPtrArray *nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);

  for (guint i = 0; lines[i] != NULL && *lines[i] != '\0'; i++)
    g_ptr_array_add (nodes, parse (lines[i]));
  return nodes;
}

/* CUT 0 to 12 cuts every frame after so many bytes, 13 cuts after every byte, and 14 never. */
#define N_CUTS 15

static GArray *
list_cuts (GPtrArray *lines, gsize size, int cut)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gsize i = 0; cut <= WG_FRAME_HEADER_BYTES && i < lines->len; i++)
    {
      gsize end = json_object_get_int_member (json_node_get_object (lines->pdata[i]), "offset");

      g_array_append_vals (ends, &(gsize){ MIN (size, end + cut) }, 1);
    }
  for (gsize end = 1; cut == WG_FRAME_HEADER_BYTES + 1 && end < size; end++)
    g_array_append_val (ends, end);
  return g_array_append_val (ends, size);
}

static void
test_codec (gconstpointer name)
{
  g_autoptr (GBytes) recording = read_recording (name, "bin");

  if (recording == NULL)
    return;

  g_autoptr (GPtrArray) lines = read_lines (name);
  gsize size;
  const guint8 *bytes = g_bytes_get_data (recording, &size);
  for (int cut = 0; cut < N_CUTS; cut++)
    {
      g_autoptr (GArray) ends = list_cuts (lines, size, cut);
      g_autoptr (GByteArray) encoded = g_byte_array_new ();
      Decoding decoding = { lines, 0, encoded };
      g_autoptr (WgFrames) frames =
          wg_frames_new (WG_ALL_PACKETS, G_MAXSIZE, check_packet, &decoding);

      for (gsize i = 0, start = 0; i < ends->len; start = g_array_index (ends, gsize, i++))
        g_assert_true (
            wg_frames_feed (frames, bytes + start, g_array_index (ends, gsize, i) - start, NULL));
      g_assert_true (wg_frames_finish (frames, NULL));
      g_assert_cmpuint (decoding.n_frames, ==, lines->len);
      g_assert_cmpmem (encoded->data, encoded->len, bytes, size);
    }
}

/* Feeds a viewer the first SIZE bytes, or all for 0, and opens what it wrote. */
static WgScene *
replay (const char *name, gsize size, int cut, const char *folder, guint *n_files)
{
  g_autoptr (GBytes) recording = read_recording (name, "bin");
  g_autoptr (GPtrArray) lines = read_lines (name);
  g_autoptr (GArray) ends = list_cuts (lines, size ?: g_bytes_get_size (recording), cut);
  g_autoptr (WgReplica) replica = wg_replica_new (&(WgReplicaOptions){ test_path (folder) });
  const guint8 *bytes = g_bytes_get_data (recording, NULL);

  for (gsize i = 0, start = 0; i < ends->len; start = g_array_index (ends, gsize, i++))
    g_assert_true (
        wg_replica_feed (replica, bytes + start, g_array_index (ends, gsize, i) - start, NULL));
  g_assert_true (wg_replica_finish (replica, NULL));
  g_assert_null (wg_replica_pop_warning (replica));
  *n_files = wg_replica_get_totals (replica).n_files;
  return test_open_received (folder);
}

static void
check_object (const WgScene *scene, JsonObject *expected)
{
  const WgNovaObject *object =
      wg_nova_world_find (scene->world, json_object_get_int_member (expected, "id"));
  const WgAsset *texture = wg_scene_get_asset (scene, object, WG_ASSET_TEXTURE);
  const WgMesh *mesh = wg_scene_get_mesh (scene, object);
  g_autofree char *texels = texture != NULL ? test_hash_image (texture->image) : NULL;

  g_assert_cmpstr (wg_nova_type_get_keyword (object->type), ==,
                   json_object_get_string_member (expected, "type"));
  g_assert_cmpstr (object->mesh, ==, json_object_get_string_member (expected, "mesh") ?: "");
  g_assert_cmpstr (object->texture, ==, json_object_get_string_member (expected, "texture") ?: "");
  g_assert_cmpstr (texels, ==, json_object_get_string_member (expected, "texels"));
  g_assert_cmpint (mesh != NULL ? mesh->triangles->len : 0, ==,
                   json_object_get_int_member (expected, "triangles"));
  g_assert_cmpfloat (object->texture_scale, ==, json_object_get_double_member (expected, "scale"));
  g_assert_cmpint (object->texture_face, ==, json_object_get_int_member (expected, "face"));
  g_assert_cmpint (object->filter, ==, json_object_get_int_member (expected, "filter"));
}

static void
check_file (JsonObject *files, const char *relative, JsonNode *value, gpointer folder)
{
  g_autofree char *path = g_build_filename (test_path (folder), relative, NULL);
  g_autoptr (GBytes) bytes = test_read (path);

  check_content (files, relative, bytes);
}

static void
check_state (const WgScene *scene, const char *folder, const char *name)
{
  g_autoptr (GBytes) text = read_recording (name, "json");
  g_autoptr (JsonNode) root = parse (g_bytes_get_data (text, NULL));
  JsonArray *objects = json_object_get_array_member (json_node_get_object (root), "objects");

  g_assert_cmpuint (scene->world->objects->len + !scene->world->platform->is_hidden, ==,
                    json_array_get_length (objects));
  for (guint i = 0; i < json_array_get_length (objects); i++)
    check_object (scene, json_array_get_object_element (objects, i));
  json_object_foreach_member (json_object_get_object_member (json_node_get_object (root), "files"),
                              check_file, (gpointer) folder);
}

static void
test_session (void)
{
  g_autoptr (GBytes) final_world = read_recording ("session.final-world", "json");

  for (int cut = 0; final_world != NULL && cut < N_CUTS; cut++)
    {
      g_autofree char *early = g_strdup_printf ("early-%d", cut);
      g_autofree char *late = g_strdup_printf ("late-%d", cut);
      guint n_early, n_late;
      g_autoptr (WgScene) joined =
          replay ("session.host-to-client", JOIN_BYTES, cut, early, &n_early);
      g_autoptr (WgScene) ended = replay ("session.host-to-client", 0, cut, late, &n_late);
      g_autofree char *text =
          wg_nova_world_write (ended->world, WG_NOVA_KEEP_IDS | WG_NOVA_COMPACT);
      g_autofree char *expected = g_strstrip (g_strdup (g_bytes_get_data (final_world, NULL)));

      check_state (joined, early, "session.after-join");
      check_state (ended, late, "session.final");
      g_assert_cmpuint (n_early, ==, 3);
      g_assert_cmpuint (n_late, ==, 9);
      g_assert_cmpstr (text, ==, expected);
    }
}

static void
test_threshold (void)
{
  for (int cut = 0; test_shared ("corpus/scenes") != NULL && cut < N_CUTS; cut++)
    {
      g_autofree char *folder = g_strdup_printf ("cut-%d", cut);
      guint n_files;
      g_autoptr (WgScene) scene = replay ("viewer.host-to-client", 0, cut, folder, &n_files);

      g_assert_cmpuint (n_files, ==, 2);
      g_assert_cmpuint (scene->world->objects->len, ==, 2);
      for (guint i = 0; i < scene->world->objects->len; i++)
        {
          const WgAsset *texture =
              wg_scene_get_asset (scene, scene->world->objects->pdata[i], WG_ASSET_TEXTURE);
          g_autofree char *relative = g_strconcat ("corpus/scenes/textures/", texture->name, NULL);
          g_autoptr (GBytes) original = test_read (test_shared (relative));
          g_autoptr (GBytes) received = test_read (wg_source_get_path (texture->source));

          g_assert_true (g_bytes_equal (original, received));
        }
    }
}

static void
test_names (void)
{

  GPtrArray *rows = test_shared_table ("expected/sync/names.tsv");

  for (guint row = 0; rows != NULL && row < rows->len; row++)
    {
      g_autoptr (JsonNode) name_node = parse (test_cell (rows, row, "name"));
      g_autoptr (JsonNode) stored_node = parse (test_cell (rows, row, "stored_as"));
      const char *name = json_node_get_string (name_node);
      g_autofree char *file = wg_sync_name_to_file (WG_ASSET_TEXTURE, name, NULL);
      gboolean only_nova_takes = *name == '.' || *name == ' ' || strchr (name, '\\') != NULL;

      g_assert_cmpstr (file, ==, only_nova_takes ? NULL : json_node_get_string (stored_node));
    }
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "session.host-to-client", "session.client-to-host",
                                       "viewer.host-to-client", "viewer.client-to-host",
                                       "physics.host-to-client" };

  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strconcat ("/recordings/codec/", names[i], NULL);

      g_test_add_data_func (path, names[i], test_codec);
    }
  g_test_add_func ("/recordings/session", test_session);
  g_test_add_func ("/recordings/threshold", test_threshold);
  g_test_add_func ("/recordings/names", test_names);
  return g_test_run ();
}

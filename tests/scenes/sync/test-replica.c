/* What a viewer makes of a stream, and what it writes where. */
#include "base/wg-limits.h"
#include "sample/wg-bytes.h"
#include "support/test-sync.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct
{
  WgReplica *replica;
  GByteArray *stream;
} Visit;

static void
visit_free (gpointer data)
{
  Visit *visit = data;

  wg_replica_free (visit->replica);
  g_byte_array_unref (visit->stream);
  g_free (visit);
}

static Visit *
visit_new_with (const WgReplicaOptions *options)
{
  Visit *visit = g_new (Visit, 1);

  *visit = (Visit){ wg_replica_new (options), g_byte_array_new () };
  g_test_queue_destroy (visit_free, visit);
  return visit;
}

static Visit *
visit_new (guint64 most_bytes, gboolean once)
{
  return visit_new_with (&(WgReplicaOptions){ test_path ("in"), most_bytes, once });
}

static void
add_world (Visit *visit, const char *json)
{
  test_append (visit->stream, WG_PACKET_WORLD_SYNC, .json = (char *) test_json (json));
}

static void
add_edit (Visit *visit, WgEditOp op, int id, const char *json)
{
  test_append (visit->stream, WG_PACKET_WORLD_EDIT, .op = op, .id = id,
               .json = (char *) test_json (json));
}

static void
add_texture (Visit *visit, const char *name, gsize size)
{
  g_autofree char *text = g_strnfill (size, 'x');

  test_append (visit->stream, WG_PACKET_TEXTURE_CHUNK, .name = (char *) name, .total = 1,
               .data = test_text_bytes (text));
}

/* Feeds what was added. Returns the warnings, a line each, and then any error. */
static const char *
deliver (Visit *visit)
{
  g_autoptr (GError) error = NULL;
  GString *said = g_string_new (NULL);

  if (wg_replica_feed (visit->replica, visit->stream->data, visit->stream->len, &error))
    wg_replica_flush (visit->replica, &error);
  g_byte_array_set_size (visit->stream, 0);
  for (char *line; (line = wg_replica_pop_warning (visit->replica)) != NULL; g_free (line))
    g_string_append_printf (said, "%s\n", line);
  if (error != NULL)
    g_string_append_printf (said, "error: %s", error->message);
  g_test_queue_free (said->str);
  return g_string_free (said, FALSE);
}

static gboolean
exists (const char *relative)
{
  return g_file_test (test_path (relative), G_FILE_TEST_EXISTS);
}

static void
test_edits (void)
{
  Visit *visit = visit_new (0, FALSE);

  add_edit (visit, WG_EDIT_SPAWN, 99, "{'Id':99,'Type':'cube'}");
  add_texture (visit, "early", 5);
  add_world (visit, "{'objects':[{'id':5,'type':'cube','textureScale':3},{'Id':9,'Type':'ramp'}]}");
  add_edit (visit, WG_EDIT_MODIFY, 5, "{'Id':5,'Type':'cube','TextureFace':2}");
  add_edit (visit, WG_EDIT_MODIFY, 6, "{'Id':6,'Type':'cube'}");
  test_append (visit->stream, WG_PACKET_WORLD_EDIT, .op = WG_EDIT_SPAWN, .id = 12,
               .json = (char *) test_json ("{'Id':12,'Mesh':'square'}"), .name = (char *) "square",
               .data = test_text_bytes (test_square_obj (1, 0)));
  add_edit (visit, WG_EDIT_DELETE, 9, "");
  add_edit (visit, WG_EDIT_ADD_JOINT, 13, "{'Id':13,'BodyA':5}");
  add_edit (visit, WG_EDIT_ADD_JOINT, 14, "{'Id':14,'BodyA':5}");
  add_edit (visit, WG_EDIT_MODIFY_JOINT, 14, "{'Id':14,'BodyA':12}");
  add_edit (visit, WG_EDIT_DELETE_JOINT, 13, "");
  test_append (visit->stream, WG_PACKET_WORLD_SETTINGS, .json = (char *) test_json ("{'Size':3}"),
               .graphics = (char *) "{}");
  g_assert_cmpstr (deliver (visit), ==, "");

  g_autoptr (WgScene) scene = test_open_received ("in");
  const WgNovaObject *cube = wg_nova_world_find (scene->world, 5);
  const WgJsonValue *joints = wg_json_get (scene->world->json, "Joints");
  g_assert_cmpuint (scene->world->objects->len, ==, 2);
  g_assert_cmpint (cube->texture_face, ==, 2);
  g_assert_cmpfloat (cube->texture_scale, ==, 1);
  g_assert_cmpuint (
      wg_scene_get_mesh (scene, wg_nova_world_find (scene->world, 12))->triangles->len, ==, 2);
  g_assert_cmpuint (wg_json_count (joints), ==, 1);
  g_assert_cmpfloat (wg_json_get_number (wg_json_get_member (joints, 0)->value, "BodyA"), ==, 12);
  g_assert_cmpfloat (scene->world->platform->size[0], ==, 3);
  g_assert_true (exists ("in/received/textures/early.png"));

  add_world (visit, "{}");
  g_assert_cmpstr (deliver (visit), ==, "");
  g_assert_cmpuint (wg_replica_get_totals (visit->replica).n_objects, ==, 0);
}

static void
test_faults (void)
{
  Visit *visit = visit_new (0, FALSE);

  add_world (visit, "{'Objects':[{'Id':1,'Type':'cube','Position':null}]}");
  test_assert_contains (deliver (visit), "In the world that the host sent");
  add_edit (visit, WG_EDIT_MODIFY, 1, "{'Id':2}");
  test_assert_contains (deliver (visit), "another id");
  add_edit (visit, WG_EDIT_MODIFY, 1, "[]");
  test_assert_contains (deliver (visit), "number 1 was left out");
  add_edit (visit, WG_EDIT_SPAWN, 0, "{}");
  test_assert_contains (deliver (visit), "start at 1");
  add_edit (visit, 6, 1, "");
  test_assert_contains (deliver (visit), "not in the protocol");
  test_append (visit->stream, WG_PACKET_WORLD_SETTINGS);
  test_assert_contains (deliver (visit), "platform was left out");
  for (int i = 0; i < 4; i++)
    wg_bytes_put_u32 (visit->stream, 4);
  test_assert_contains (deliver (visit), "were skipped");
  g_assert_cmpuint (wg_replica_get_totals (visit->replica).revision, ==, 1);

  for (int i = 0; i < 2 * WG_MAX_SYNC_WARNINGS; i++)
    add_edit (visit, 6, i, "");
  g_assert_true (g_str_has_suffix (deliver (visit), "are not listed.\n"));

  add_world (visit, "{'Objects':[");
  test_assert_contains (deliver (visit), "error: The world that was sent cannot be read");
  g_autoptr (WgScene) kept = test_open_received ("in");
  g_assert_cmpuint (kept->world->objects->len, ==, 1);
}

static void
test_once (void)
{
  Visit *visit = visit_new (0, TRUE);

  add_world (visit, "{'Objects':[{'Id':1,'Type':'cube'}]}");
  add_edit (visit, WG_EDIT_DELETE, 1, "");
  add_texture (visit, "late.png", 1);
  g_assert_cmpstr (deliver (visit), ==, "");
  g_assert_true (wg_replica_finish (visit->replica, NULL));
  g_assert_cmpuint (wg_replica_get_totals (visit->replica).n_objects, ==, 1);
  g_assert_false (exists ("in/received/textures/late.png"));
}

static void
test_left_overs (void)
{
  static const char *const world = "{'Objects':[{'Id':1,'Type':'cube','Texture':'old'},{'Id':2,'"
                                   "Type':'cube','Texture':'mine'}]}";
  Visit *first = visit_new (0, FALSE);

  add_texture (first, "old.png", 10);
  add_texture (first, "mine.png", 10);
  add_world (first, world);
  g_assert_cmpstr (deliver (first), ==, "");
  test_write_text ("in/received/textures/mine.png", "repainted");

  Visit *second = visit_new (0, FALSE);
  add_world (second, world);
  test_assert_contains (deliver (second), "“mine.png”, and the file of that name is your own");
  g_assert_false (exists ("in/received/textures/old.png"));
  g_assert_true (exists ("in/received/textures/mine.png"));
}

static void
test_stays_inside (void)
{
  const char *outside = test_write_text ("outside/file", "mine");
  Visit *visit = visit_new_with (&(WgReplicaOptions){ test_path ("in"), .overwrite = TRUE });

  test_write_text ("in/received/textures/other.txt", "");
  g_assert_cmpint (symlink (outside, test_path ("in/world.json")), ==, 0);
  g_assert_cmpint (symlink (outside, test_path ("in/received/textures/soft.png")), ==, 0);
  g_assert_cmpint (link (outside, test_path ("in/received/textures/hard.png")), ==, 0);
  g_assert_cmpint (mkfifo (test_path ("in/received/textures/pipe.png"), 0600), ==, 0);
  add_texture (visit, "soft.png", 10);
  add_texture (visit, "hard.png", 10);
  add_texture (visit, "pipe.png", 10);
  add_world (visit, "{}");
  g_assert_cmpstr (deliver (visit), ==, "");
  g_assert_cmpuint (test_measure_folder (test_path ("in/received")), ==, 30);

  add_texture (visit, "../../../outside/new.png", 10);
  add_texture (visit, test_path ("outside/new.png"), 10);
  test_assert_contains (deliver (visit), "was refused");

  /* A folder that becomes a link in the middle of a visit. */
  test_remove_folder (test_path ("in/received/textures"));
  g_assert_cmpint (symlink (test_path ("outside"), test_path ("in/received/textures")), ==, 0);
  add_texture (visit, "new.png", 10);
  test_assert_contains (deliver (visit), "a link or a file stands in for a folder");

  test_remove_folder (test_path ("in/received"));
  g_assert_cmpint (symlink (test_path ("outside"), test_path ("in/received")), ==, 0);
  visit = visit_new (0, FALSE);
  add_world (visit, "{}");
  test_assert_contains (deliver (visit), "a link or a file stands in for a folder");

  g_assert_cmpuint (test_measure_folder (test_path ("outside")), ==, strlen ("mine"));
  g_assert_false (exists ("outside/textures"));
}

static void
test_total_size (void)
{
  const guint64 most = 100000;
  Visit *visit = visit_new (most, FALSE);

  test_write_text ("in/received/textures/notes.txt", "not ours to delete");
  test_write_text ("in/received/textures/old.png", "the user's own");
  add_texture (visit, "kept.png", 30000);
  add_world (visit, "{'Objects':[{'Id':1,'Type':'cube','Texture':'KEPT'},"
                    "{'Id':2,'Type':'cube','Texture':'old.png'}]}");
  test_assert_contains (deliver (visit), "did not send “old.png”");

  for (int i = 0; i < 20; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/received/textures/%d.png", i);
      g_autofree char *json = g_strdup_printf ("{'Id':2,'Type':'cube','Texture':'%d.png'}", i);

      add_texture (visit, strrchr (name, '/') + 1, 30000);
      add_edit (visit, WG_EDIT_MODIFY, 2, json);
      g_assert_cmpstr (deliver (visit), ==, "");
      g_assert_true (exists (name));
      g_assert_cmpuint (test_measure_folder (test_path ("in")), <=, most);
    }
  g_assert_false (exists ("in/received/textures/0.png"));
  g_assert_true (exists ("in/received/textures/old.png"));

  /* One that waits for its edit does not make room for the next. */
  add_texture (visit, "first.png", 30000);
  add_texture (visit, "second.png", 30000);
  test_assert_contains (deliver (visit), "“second.png” was not kept");
  g_assert_true (exists ("in/received/textures/first.png") &&
                 exists ("in/received/textures/kept.png") &&
                 exists ("in/received/textures/notes.txt"));
  g_assert_cmpuint (test_measure_folder (test_path ("in")), <=, most);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/replica/edits", test_edits);
  g_test_add_func ("/replica/faults", test_faults);
  g_test_add_func ("/replica/once", test_once);
  g_test_add_func ("/replica/stays-inside", test_stays_inside);
  g_test_add_func ("/replica/total-size", test_total_size);
  g_test_add_func ("/replica/left-overs", test_left_overs);
  return g_test_run ();
}

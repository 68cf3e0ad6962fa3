/* Made-up maps of every family in 3D: their faces, light, entities, damage, changes and exports. */
#include "bsp/level/wg-map-level.h"
#include "core/level/wg-level-item.h"
#include "core/wg-document.h"
#include "files/wg-file.h"
#include "sample/wg-island.h"
#include "sample/wg-keep.h"
#include "support/test-cli.h"
#include "support/test-worlds.h"

#define GOLDSRC "\x1E", 30
#define SOURCE "VBSP", 20
#define VOID WG_RGB (26, 26, 26)

static const TestRoom rooms[] = {
  { "\x1D", 29 }, { "BSP2" },     { "2PSB" },     { GOLDSRC },    { "IBSP", 38 }, { "QBSP", 38 },
  { "IBSP", 46 }, { "RBSP", 1 },  { "FBSP", 1 },  { "VBSP", 19 }, { SOURCE },     { "PSBV", 20 },
  { "rBSP", 29 }, { "rBSP", 37 }, { "rBSP", 47 }, { "rBSP", 51 },
};

static const char *
save_room (const TestRoom *room)
{
  return test_take ("room.bsp", test_build_room (room));
}

static JsonObject *
count (const char *map)
{
  return json_object_get_object_member (test_expect (0, test_run ("surfaces", map, "--json"))->json,
                                        "totals");
}

static WgLevel *
load (const char *path, WgProblems *problems)
{
  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (WgSource) source = wg_file_open (path, NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);

  return wg_map_level_load (bsp, context, problems, NULL, NULL);
}

static WgHit
cast (WgLevel *level, WgVector from, WgVector way)
{
  WgHit hit;

  g_assert_true (wg_model_pick (wg_level_get_model (level), &(WgRay){ from, way }, &hit));
  return hit;
}

/* With no picture, a wall is half of the light, whichever way its family stores that. */
static void
test_families (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rooms); i++)
    {
      const char *map = save_room (&rooms[i]);
      JsonObject *totals = count (map);
      g_autoptr (WgLevel) level = load (map, NULL);
      WgHit hit = cast (level, wg_level_get_start (level)->position, (WgVector){ 1 });

      g_test_message ("room %zu", i);
      g_assert_cmpint (json_object_get_int_member (totals, "faces"), ==, 6);
      g_assert_cmpint (json_object_get_int_member (totals, "sky"), ==, 1);
      g_assert_cmpint (json_object_get_int_member (totals, "triangles"), ==, 10);
      g_assert_cmpfloat (json_object_get_double_member (totals, "area"), ==, 3 * 256 * 256);
      /* The ray passes the trigger, and meets the door where its origin has put it. */
      g_assert_cmpint (hit.face, ==, TEST_ROOM_DOOR + 3);
      g_assert_cmpfloat_with_epsilon (hit.point.x, 224, 1e-3);
      test_assert_colour (test_look (map, ""), 100, 100, 100);
    }
}

static void
test_options (void)
{
  const char *map = save_room (&(TestRoom){ GOLDSRC });

  test_assert_colour (test_look (map, "--mode unlit"), 128, 128, 128);
  test_assert_colour (test_look (map, "--mode light"), 100, 100, 100);
  test_assert_colour (test_look (map, "--brightness 2"), 200, 200, 200);
  /* A negative pitch looks up. From outside, the backs of the walls are not drawn. */
  test_assert_colour (test_look (map, "--eye 128,128,64,0,-80"), 102, 153, 230);
  test_assert_colour (test_look (map, "--eye -99,200,64,0,0 --fov 20"), 100, 100, 100);
  g_assert_cmphex (test_look (map, "--eye -99,200,64,180,0"), ==, VOID);
  test_assert_colour (test_look (map, "--plan"), 100, 100, 100);
  g_assert_cmphex (test_look (map, "--cut -8"), ==, VOID);
  test_assert_colour (test_look (map, "--eye 64,160,64,0,0 --show entities"), 255, 244, 190);
  test_assert_contains (
      test_expect (2, test_run ("render", map, "-o", test_path ("a.png"), "--show", "cats"))->err,
      "targets");
}

static void
test_curves (void)
{
  static const struct
  {
    TestRoom room;
    int n_triangles;
    double top;
  } cases[] = { { { "IBSP", 46, .has_hill = TRUE }, 128, 8 },
                { { SOURCE, .has_hill = TRUE }, 32, 32 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *map = save_room (&cases[i].room);
      JsonObject *totals = count (map);
      g_autoptr (WgLevel) level = load (map, NULL);

      g_assert_cmpint (json_object_get_int_member (totals, "curved"), ==, 1);
      g_assert_cmpint (json_object_get_int_member (totals, "triangles"), ==,
                       8 + cases[i].n_triangles);
      g_assert_cmpfloat_with_epsilon (
          cast (level, (WgVector){ 128.01, 128.02, 100 }, (WgVector){ 0, 0, -1 }).point.z,
          cases[i].top, 0.1);
    }
}

/* The door is red, and so is the wall behind it. */
static void
test_render_modes (void)
{
  g_autoptr (WgImage) red = test_plain_picture (255, WG_RGB (100, 0, 0));
  const TestRoom additive = { GOLDSRC, .keys = "\"rendermode\" \"5\" \"renderamt\" \"128\"", red };

  test_assert_colour (test_look (save_room (&additive), "--mode unlit"), 150, 0, 0);

  /* From below the door, the sky shows through one that is masked, blended or invisible. */
  const char *upwards = "--mode unlit --eye 232,128,-50,0,-89";
  test_assert_colour (test_look (save_room (&(TestRoom){ GOLDSRC, .picture = red }), upwards), 100,
                      0, 0);
  test_assert_colour (
      test_look (save_room (&(TestRoom){ GOLDSRC, .door = "{door", .picture = red }), upwards), 102,
      153, 230);
  test_assert_colour (
      test_look (save_room (&(TestRoom){ GOLDSRC, .keys = "\"rendermode\" \"4\"", red }), upwards),
      102, 153, 230);
  test_assert_colour (
      test_look (save_room (&(TestRoom){
                     GOLDSRC, .keys = "\"rendermode\" \"2\" \"renderamt\" \"128\"", red }),
                 upwards),
      101, 76, 115);
  test_assert_colour (
      test_look (save_room (&(TestRoom){ "IBSP", 38, .door_flags = 0x10 }), upwards), 111, 145,
      196);
}

/* A yaw of 90 lays the door along X in Source. In GoldSrc it is only the way that the door slides.
 */
static void
test_turned_models (void)
{
  static const struct
  {
    TestRoom room;
    double x;
  } cases[] = { { { SOURCE, .keys = "\"angles\" \"0 90 0\"" }, 192 },
                { { SOURCE, .keys = "\"angles\" \"-90 0 0\"" }, 112 },
                { { GOLDSRC, .keys = "\"angles\" \"0 90 0\"" }, 224 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgLevel) level = load (save_room (&cases[i].room), NULL);
      g_autofree char *caveats = WG_LEVEL_GET_CLASS (level)->describe_caveats (level);

      g_assert_cmpfloat_with_epsilon (
          cast (level, (WgVector){ 8, 136, 8 }, (WgVector){ 1 }).point.x, cases[i].x, 1e-3);
      g_assert_cmpint (strstr (caveats, "Unverified") != NULL, ==, i < 2);
    }

  g_autoptr (WgLevel) old = load (save_room (&(TestRoom){ "VBSP", 19 }), NULL);
  g_autofree char *caveats = WG_LEVEL_GET_CLASS (old)->describe_caveats (old);
  test_assert_contains (caveats, "no real map of Source 19");
}

static void
test_start_in_the_void (void)
{
  static const char text[] = "{\"classname\" \"info_player_start\" \"origin\" \"900 0 0\"}";
  g_auto (WgBspPlan) plan;

  test_plan_room (&plan, &(TestRoom){ GOLDSRC });
  g_bytes_unref (plan.lumps[0]);
  plan.lumps[0] = g_bytes_new_static (text, sizeof text);
  test_assert_colour (test_look (test_take ("room.bsp", wg_bsp_build (&plan)), ""), 100, 100, 100);
}

static void
test_coloured_light (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_room (&plan, &(TestRoom){ "\x1D", 29 });

  const char *map = test_take ("room.bsp", wg_bsp_build (&plan));
  GByteArray *lit = g_byte_array_append (g_byte_array_new (), (const guint8 *) "QLIT\1\0\0\0", 8);
  for (gsize i = 0; i < g_bytes_get_size (plan.lumps[8]); i++)
    g_byte_array_append (lit, (const guint8[]){ 100, 50, 0 }, 3);

  g_autoptr (GBytes) whole = g_byte_array_free_to_bytes (lit);
  test_write ("ROOM.lit", whole);
  test_assert_colour (test_look (map, "--mode light"), 100, 50, 0);
  test_take ("ROOM.lit", g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) - 3));
  test_assert_colour (test_look (map, "--mode light"), 100, 100, 100);
  test_assert_contains (test_run ("surfaces", map)->err, "Light the map again");
  test_assert_colour (test_look (save_room (&(TestRoom){ GOLDSRC, .is_unlit = TRUE }), ""), 128,
                      128, 128);
}

/* Each fault is four bytes at an offset in a lump, and costs one face of the world. */
static void
test_damage (void)
{
  static const struct
  {
    TestRoom room;
    int lump;
    guint offset;
    guint32 value;
    const char *cause;
  } cases[] = {
    { { GOLDSRC }, 7, 4, 0x7FFFFFFF, "names a record" },
    { { GOLDSRC }, 3, 0, 0x7FC00000, "not a finite position" },
    { { GOLDSRC }, 13, 0, 0x80000000, "names a record" },
    { { SOURCE, .has_hill = TRUE }, 26, 20, 5, "a power of at most 4" },
    { { SOURCE, .has_hill = TRUE }, 26, 12, 0xFFFFFFFF, "names a record" },
    { { "IBSP", 46, .has_hill = TRUE }, 13, 4 * 104 + 96, 4, "its patch is even" },
    { { "IBSP", 46 }, 11, 0, 0x7FFFFFFF, "names a record" },
    { { "rBSP", 51 }, 80, 0, 0xFFFFFFFF, "names a record" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (WgBspPlan) plan;

      test_plan_room (&plan, &cases[i].room);

      GByteArray *lump = g_bytes_unref_to_array (plan.lumps[cases[i].lump]);
      memcpy (lump->data + cases[i].offset, &cases[i].value, sizeof cases[i].value);
      plan.lumps[cases[i].lump] = g_byte_array_free_to_bytes (lump);

      const char *map = test_take ("room.bsp", wg_bsp_build (&plan));
      const TestRun *run = test_run ("surfaces", map, "--json");
      JsonObject *totals = json_object_get_object_member (run->json, "totals");
      const char *message = strstr (run->err, "Faces that are left out: 1 of 18");
      g_autoptr (WgLevel) level = load (map, NULL);

      g_assert_cmpint (json_object_get_int_member (totals, "dropped"), ==, 1);
      g_assert_cmpint (json_object_get_int_member (totals, "drawn"), ==, 4);
      test_assert_contains (message, cases[i].cause);
      g_assert_null (strstr (message + 1, "Faces that are left out"));
      g_assert_cmpint (cast (level, (WgVector){ 8, 128, 64 }, (WgVector){ 1 }).face, ==,
                       TEST_ROOM_DOOR + 3);
    }
}

/* Thousands of entities that all name one model and each other must cost no more than the limits.
 */
static void
test_crowd (void)
{
  g_auto (WgBspPlan) plan;
  GString *text = g_string_new (NULL);
  g_autoptr (WgProblems) problems = wg_problems_new ();

  test_plan_room (&plan, &(TestRoom){ GOLDSRC });
  for (int i = 0; i < 80000; i++)
    g_string_append (text, "{\"model\" \"*1\" \"target\" \"a\" \"targetname\" \"a\"}\n");
  g_bytes_unref (plan.lumps[0]);
  plan.lumps[0] = g_string_free_to_bytes (text);

  g_autoptr (WgLevel) level = load (test_take ("room.bsp", wg_bsp_build (&plan)), problems);
  g_autoptr (GPtrArray) list = wg_problems_list (problems);
  test_assert_contains (((WgProblem *) list->pdata[0])->message,
                        "Brush entities that are left out");
  g_assert_cmpuint (wg_level_get_layer (level, 0)->overlay->strokes.mesh->triangles->len, <,
                    200000);
}

static const WgLevelLink *
find_link (const WgLevelCard *card, const char *label)
{
  for (guint i = 0; i < card->links->len; i++)
    if (g_str_equal (g_array_index (card->links, WgLevelLink, i).label, label))
      return &g_array_index (card->links, WgLevelLink, i);
  g_error ("no link is called %s", label);
}

static void
test_cards (void)
{
  g_autoptr (WgLevel) level = load (save_room (&(TestRoom){ SOURCE }), NULL);
  g_autoptr (WgLevelCard) face = wg_level_describe_item (
                              level, (WgLevelItem){ WG_MAP_FACES, TEST_ROOM_DOOR }),
                          door =
                              wg_level_describe_item (level, find_link (face, "func_door 2")->item),
                          missing =
                              wg_level_describe_item (level, (WgLevelItem){ WG_MAP_MISSING, 1 });
  g_autoptr (WgOverlay) highlight = wg_level_highlight_item (level, wg_level_get_model (level),
                                                             find_link (face, "Model 1")->item);

  g_assert_cmpstr (face->record->key, ==, "FACES");
  g_assert_cmpuint (face->bytes.size, ==, 56);
  g_assert_cmpstr (find_link (face, "Texture info 6")->address->key, ==, "TEXTURE_INFO");
  g_assert_cmpstr (find_link (face, "Lightmap")->address->page, ==, "lightmaps");
  test_assert_contains (door->text->str, "targetname: gate");
  g_assert_cmpint (find_link (door, "← trigger_once 3")->item.row, ==, 3);
  g_assert_cmpfloat (highlight->bounds.mins.x, ==, 224);
  g_assert_cmpfloat (highlight->bounds.maxs.y, ==, 160);
  test_assert_contains (missing->text->str, "materials/floor.vmt");
  test_assert_contains (missing->text->str, "looked in");
}

static void
test_water (void)
{
  const char *map = test_take ("island.bsp", wg_island_build ());
  g_autoptr (WgLevel) level = load (map, NULL);
  WgHit lake = cast (level, (WgVector){ -3500, 1500, 9000 }, (WgVector){ 0, 0, -1 }),
        land = cast (level, (WgVector){ 500, -500, 9000 }, (WgVector){ 0, 0, -1 });
  WgLevelItem tile = wg_level_identify (level, &lake);
  g_autoptr (WgLevelCard) card = wg_level_describe_item (level, tile);
  g_autoptr (WgOverlay) highlight =
      wg_level_highlight_item (level, wg_level_get_model (level), tile);

  g_assert_cmpfloat (lake.point.z, ==, 1400);
  g_assert_cmpint (tile.list, ==, WG_MAP_TILES);
  test_assert_contains (card->text->str, "crater_lake");
  g_assert_cmpfloat (wg_box_get_centre (&highlight->bounds).x, ==, -3584);
  g_assert_cmpint (wg_level_identify (level, &land).list, ==, WG_MAP_FACES);
  g_assert_cmpfloat (land.point.z, >, 0);
  g_assert_true (wg_level_get_layer (level, 0)->is_for_plan);
  g_assert_cmpuint (wg_level_get_layer (level, 0)->keys->len, ==, 5);
}

static void
assert_changes (WgLevel *level, const char *other, gboolean is_newer, const char *expected)
{
  g_autoptr (WgLevelLayer) layer =
      WG_LEVEL_GET_CLASS (level)->compare (level, other, is_newer, NULL, NULL);
  g_autoptr (GString) counts = g_string_new (NULL);

  for (guint i = 0; i < layer->keys->len; i++)
    g_string_append (counts, strchr (g_array_index (layer->keys, WgLevelKey, i).text, ':') + 1);
  g_assert_cmpstr (counts->str, ==, expected);
}

/* The counts are of what is added, removed and changed. */
static void
test_changes (void)
{
  const char *keep = test_take ("keep.bsp", wg_keep_build (FALSE)),
             *room = save_room (&(TestRoom){ GOLDSRC }),
             *other =
                 test_take ("other.bsp", test_build_room (&(TestRoom){ GOLDSRC, .floor = "lava" }));
  g_autoptr (WgLevel) revised = load (test_take ("new.bsp", wg_keep_build (TRUE)), NULL),
                      level = load (room, NULL);

  assert_changes (revised, keep, FALSE, " 6 6 1");
  assert_changes (level, room, FALSE, " 0 0 0");
  assert_changes (level, other, TRUE, " 0 0 1");
  assert_changes (level,
                  test_take ("hill.bsp", test_build_room (&(TestRoom){ SOURCE, .has_hill = TRUE })),
                  TRUE, " 1 1 0");

  g_autofree char *options = g_strconcat ("--size 400x400 --plan --changes-from ", other, NULL);
  WgColour floor = test_look (room, options);
  g_assert_cmpint (WG_BLUE (floor), >, WG_RED (floor) + 20);
  test_assert_contains (test_expect (2, test_run ("render", room, "-o", test_path ("a.png"),
                                                  "--changes-from", test_path ("gone.bsp")))
                            ->err,
                        "gone.bsp");
}

/* The sky and the trigger are left out, and the room's height becomes Y. */
static void
test_export (void)
{
  g_autoptr (WgImage) picture = test_plain_picture (1, WG_RGB (1, 2, 3));
  const char *map = save_room (&(TestRoom){ GOLDSRC, .picture = picture });
  g_autofree char *text = NULL;

  test_expect (0, test_run ("export", map, "-o", test_path ("out/room.obj")));
  g_assert_true (g_file_get_contents (test_path ("out/room.obj"), &text, NULL, NULL));
  test_assert_contains (text, "v 256.0000 128.0000 -256.0000");
  test_assert_contains (text, "v 240.0000 112.0000 -160.0000");
  g_assert_null (strstr (text, "usemtl sky"));
  g_assert_null (strstr (text, "v 112.0000"));

  g_autoptr (WgImage) written = test_load_png (test_path ("out/room_textures/door.png"));
  g_assert_cmphex (wg_image_get_colour (written, 0, 0), ==, WG_RGB (1, 2, 3));
  test_expect (0, test_run ("export", map, "-o", test_path ("room.glb")));

  g_autoptr (GBytes) glb = test_read (test_path ("room.glb"));
  test_assert_contains ((const char *) g_bytes_get_data (glb, NULL) + 20, "2_func_door");

  map = test_take ("empty.bsp", test_build_map ((WgBspPlan){ SOURCE }));
  test_assert_contains (
      test_expect (2, test_run ("export", map, "-o", test_path ("empty.glb")))->err, "no faces");
}

/* A cover is a picture from inside, for Unreal's levels too. */
static void
test_covers (void)
{
  const char *const paths[] = { test_sample ("Maps/made_up_keep.bsp"),
                                test_sample ("Maps/Baths.unr") };
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (WgTexture) cover = wg_node_open_cover (wg_document_open (document, paths[i]));
      g_autoptr (WgImage) image = wg_texture_load_thumbnail (cover, 64, NULL);

      g_assert_cmphex (wg_image_get_colour (image, 32, 2), !=, wg_image_get_colour (image, 32, 60));
      if (i == 0)
        test_assert_colour (wg_image_get_colour (image, 32, 2), 102, 153, 230);
    }
  g_assert_null (wg_node_open_cover (wg_document_open (
      document, test_take ("empty.bsp", test_build_map ((WgBspPlan){ SOURCE })))));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/map-worlds/families", test_families);
  g_test_add_func ("/map-worlds/options", test_options);
  g_test_add_func ("/map-worlds/curves", test_curves);
  g_test_add_func ("/map-worlds/render-modes", test_render_modes);
  g_test_add_func ("/map-worlds/turned-models", test_turned_models);
  g_test_add_func ("/map-worlds/start-in-the-void", test_start_in_the_void);
  g_test_add_func ("/map-worlds/coloured-light", test_coloured_light);
  g_test_add_func ("/map-worlds/damage", test_damage);
  g_test_add_func ("/map-worlds/crowd", test_crowd);
  g_test_add_func ("/map-worlds/cards", test_cards);
  g_test_add_func ("/map-worlds/water", test_water);
  g_test_add_func ("/map-worlds/changes", test_changes);
  g_test_add_func ("/map-worlds/export", test_export);
  g_test_add_func ("/map-worlds/covers", test_covers);
  return g_test_run ();
}

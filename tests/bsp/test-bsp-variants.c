/* Games whose maps share a magic and a version, and differ in what their lumps hold. */
#include "support/test-cli.h"
#include "support/test-maps.h"

#define WORLD "{\n\"classname\" \"worldspawn\"\n}\n"

static const char *
save (WgBspPlan plan)
{
  const char *path = test_take ("map.bsp", wg_bsp_build (&plan));

  wg_bsp_plan_clear (&plan);
  return path;
}

static GBytes *
make_zeros (gsize size)
{
  return g_bytes_new_take (g_malloc0 (size), size);
}

/* Takes ownership of `record`. */
static GBytes *
repeat (GBytes *record, int count)
{
  GByteArray *all = g_byte_array_new ();

  for (int i = 0; i < count; i++)
    g_byte_array_append (all, g_bytes_get_data (record, NULL), g_bytes_get_size (record));
  g_bytes_unref (record);
  return g_byte_array_free_to_bytes (all);
}

static const TestRun *
list (const char *path, const char *family)
{
  const TestRun *run = test_expect (0, test_run ("list", path, "--json"));

  g_assert_cmpstr (json_object_get_string_member (run->json, "family"), ==, family);
  return run;
}

/* -1 for a lump that has no records. */
static gint64
count_records (const TestRun *run, const char *name)
{
  JsonObject *lump = test_json_find (run->json, "lumps", "name", name);

  return json_object_get_null_member (lump, "records")
             ? -1
             : json_object_get_int_member (lump, "records");
}

static const char *
get_csv (const char *map, const char *lump)
{
  return test_expect (0, test_run ("records", map, lump, "--csv", "-"))->text;
}

/* The sizes are those of each game's own structures, so they check the layouts too. */
static void
test_record_sizes (void)
{
  enum
  {
    COUNT = 11
  };
  /* clang-format off */
  static const struct
  {
    const char *family, *magic;
    guint version;
    int n_lumps;
    struct { int index, size, version; } lumps[9];
  } cases[] = {
    { "Quake", "\x1D", 29, 15, { { 5, 24 }, { 14, 64 } } },
    { "Hexen II", "\x1D", 29, 15, { { 5, 24 }, { 14, 80 } } },
    { "Hexen II (BSP2)", "BSP2", 0, 15, { { 5, 44 }, { 14, 80 } } },
    { "Quake (2PSB)", "2PSB", 0, 15, { { 5, 32 }, { 7, 28 }, { 9, 12 }, { 10, 32 }, { 12, 8 }, { 14, 64 } } },
    { "Hexen II (2PSB)", "2PSB", 0, 15, { { 5, 32 }, { 14, 80 } } },
    { "Quake 64", " 46Q", 0, 15, { { 5, 24 }, { 14, 64 } } },
    { "GoldSrc (Xash3D)", "\x1E", 30, 15, { { 5, 24 }, { 9, 12 } } },
    { "Quake 2 (QBSP)", "QBSP", 38, 19, { { 4, 44 }, { 6, 28 }, { 8, 52 }, { 9, 4 }, { 10, 4 }, { 11, 8 }, { 15, 8 } } },
    { "Daikatana", "IBSP", 41, 21, { { 5, 76 }, { 6, 20 }, { 8, 32 }, { 19, 12 }, { 20, 4 } } },
    { "SiN", "IBSP", 41, 20, { { 5, 180 }, { 6, 36 }, { 8, 28 }, { 15, 8 }, { 19, 60 } } },
    { "SiN", "RBSP", 1, 20, { { 1, 20 }, { 5, 180 }, { 6, 36 } } },
    { "Raven", "RBSP", 1, 18, { { 1, 72 }, { 9, 12 }, { 10, 80 }, { 13, 148 }, { 15, 30 }, { 17, 2 } } },
    { "Qfusion", "FBSP", 1, 18, { { 10, 80 }, { 14, 512 * 512 * 3 } } },
    { "Quake 3", "IBSP", 46, 17, { { 1, 72 }, { 2, 16 }, { 13, 104 } } },
    { "Soldier of Fortune", "IBSP", 46, 22, { { 1, 20 }, { 2, 12 }, { 13, 48 } } },
    { "Quake 3", "IBSP", 47, 17, { { 1, 72 } } },
    { "Quake Live", "IBSP", 47, 18, { { 1, 72 }, { 17, 128 } } },
    { "Source", "VBSP", 20, 64, { { 7, 56, 1 }, { 10, 32, 1 }, { 15, 100, 1 }, { 45, 352 }, { 54, 88 } } },
    { "Source", "VBSP", 19, 64, { { 10, 56 } } },
    { "Source (Bloodlines)", "VBSP", 17, 64, { { 7, 104 }, { 10, 32 }, { 27, 104 } } },
    { "Source (Dark Messiah)", "VBSP", 0x40014, 64, { { 6, 96 }, { 14, 52 } } },
    { "Source (Vindictus)", "VBSP", 20, 64, { { 5, 48 }, { 7, 72, 1 }, { 10, 56, 1 }, { 12, 8 }, { 16, 4 }, { 19, 16 }, { 26, 232 }, { 58, 76, 2 } } },
  };
  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgBspPlan plan = { cases[i].magic, cases[i].version, .n_lumps = cases[i].n_lumps,
                         .lumps[0] = test_text (WORLD) };
      guint n_filled = 0;

      for (; cases[i].lumps[n_filled].size > 0; n_filled++)
        {
          int index = cases[i].lumps[n_filled].index;

          plan.lumps[index] = make_zeros ((gsize) COUNT * cases[i].lumps[n_filled].size);
          plan.lump_versions[index] = cases[i].lumps[n_filled].version;
        }

      const TestRun *run = list (save (plan), cases[i].family);
      JsonArray *lumps = json_object_get_array_member (run->json, "lumps");
      g_assert_cmpstr (run->err, ==, "");
      g_assert_cmpuint (json_array_get_length (lumps), ==, n_filled + 1);
      for (guint lump = 1; lump <= n_filled; lump++)
        g_assert_cmpint (
            json_object_get_int_member (json_array_get_object_element (lumps, lump), "records"), ==,
            COUNT);
    }
}

/* Four of Hexen II's models are as long as five of Quake's. */
static void
test_lengths_that_fit_both (void)
{
  for (int is_hexen = 0; is_hexen < 2; is_hexen++)
    {
      GBytes *model = test_pack (is_hexen ? "fffffffffiiiiiiiiiii" : "fffffffffiiiiiii", -8., -8.,
                                 -8., 8., 8., 8., 0., 0., 0., 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
      const char *map = save ((WgBspPlan){
          "\x1D", 29,
          .lumps = { test_text (WORLD), [5] = make_zeros (24), [7] = make_zeros (20),
                     [9] = make_zeros (8), [14] = repeat (model, is_hexen ? 4 : 5) } });

      g_assert_cmpint (count_records (list (map, is_hexen ? "Hexen II" : "Quake"), "MODELS"), ==,
                       is_hexen ? 4 : 5);
    }
}

static void
test_blue_shift (void)
{
  /* Both lumps are 40 bytes long, and the planes start with a brace. */
  const char *map = save ((WgBspPlan){
      "\x1E", 30,
      .lumps = { repeat (test_pack ("ifffi", '{', 0., 1., 64., 2), 2),
                 test_pack ("s", WORLD "          "), [9] = test_pack ("ihh", 1, -1, -2) } });
  const TestRun *run = list (map, "GoldSrc (Blue Shift)");

  g_assert_cmpint (
      json_object_get_int_member (test_json_find (run->json, "lumps", "name", "ENTITIES"), "index"),
      ==, 1);
  g_assert_cmpint (count_records (run, "PLANES"), ==, 2);
  test_assert_contains (get_csv (map, "ENTITIES"), "worldspawn");
  test_assert_contains (test_expect (0, test_run ("show", map, "CLIP_NODES"))->text, "PLANES[1]");
  test_expect (0, test_run ("check", map));

  run = test_run ("diff", test_take ("plain.bsp", test_build_textured_map (30)), map, "--json");
  JsonObject *entities = json_object_get_object_member (run->json, "entities");
  g_assert_cmpuint (test_json_count (entities, "added") + test_json_count (entities, "removed"), ==,
                    0);
}

static void
test_left4dead2 (void)
{
  static const char *const names[] = { "PROP_COLLISION", "PROP_HULLS", "PROP_HULL_VERTS",
                                       "PROP_HULL_TRIS" };
  g_auto (WgBspPlan) plan = { "VBSP", 21, .lumps[0] = test_text (WORLD) };

  for (int i = 22; i <= 25; i++)
    plan.lumps[i] = make_zeros (12);
  const TestRun *run = list (test_take ("portal.bsp", wg_bsp_build (&plan)), "Source");
  g_assert_nonnull (test_json_find (run->json, "lumps", "name", "FACE_BRUSHES"));

  plan.version_first = TRUE;
  run = list (test_take ("c1m1.bsp", wg_bsp_build (&plan)), "Source (Left 4 Dead 2)");
  for (int i = 22; i <= 25; i++)
    g_assert_cmpint (json_object_get_int_member (
                         test_json_find (run->json, "lumps", "name", names[i - 22]), "index"),
                     ==, i);
}

static void
test_wide_edges (void)
{
  test_assert_contains (
      get_csv (save ((WgBspPlan){ "QBSP", 38, .lumps[11] = test_pack ("ii", 70000, 3) }), "EDGES"),
      "\r\n70000,3\r\n");
}

static void
test_quake64_texture (void)
{
  GBytes *textures = test_pack ("iisiiiiiiiiiis", 1, 8, "sky", 0, 0, 0, 1, 1, 2, 44, 0, 0, 0, "P");
  const char *map = save ((WgBspPlan){ " 46Q", .lumps[2] = textures });

  g_assert_cmpstr (
      test_expect (0, test_run ("export", map, "sky", "--as", "indices", "-o", "-"))->text, ==,
      "P");
}

/* No known game with Quake 2's header has such records. */
static void
test_contradicted_records (void)
{
  const char *map = save ((WgBspPlan){
      "IBSP", 38,
      .lumps = { test_text (WORLD), make_zeros (20),
                 make_zeros (24), [5] = make_zeros (76), [7] = make_zeros (3),
                 [6] = repeat (test_pack ("hhihhiif", 0, 0, 0, 2, 0, 0x7F7F7F00, 0, 1.5), 10),
                 [9] = test_pack ("h", 0), [11] = repeat (test_pack ("ii", 0, 1), 10),
                 [12] = test_pack ("ii", 1, -9) } });
  const TestRun *run = list (map, "Quake 2");

  g_assert_cmpint (count_records (run, "FACES"), ==, -1);
  g_assert_cmpint (count_records (run, "LEAF_FACES"), ==, 1);
  test_assert_contains (
      run->err, "FACES: The built-in layout is not used: read as records of Quake 2, of 20 bytes");
  g_assert_cmpint (count_records (run, "EDGES"), ==, -1);
  test_assert_contains (test_expect (2, test_run ("records", map, "EDGES"))->err,
                        "count 10 records, which makes each 8 bytes");
  test_assert_contains (
      test_expect (0, test_run ("records", map, "EDGES", "--layout", "2I", "--json"))->text,
      "[0, 1]");
  g_assert_null (strstr (test_expect (0, test_run ("show", map, "SURFEDGES"))->text, "EDGES[1]"));
}

/* Fourteen leaves of 32 bytes are as long as sixteen of Quake 2's, but the nodes know better. */
static void
test_leaves_by_nodes (void)
{
  const char *map =
      save ((WgBspPlan){ "IBSP", 38, .lumps[4] = test_pack ("iiiiiii", 0, -1, -14, 0, 0, 0, 0),
                         .lumps[8] = make_zeros (448) });

  test_assert_contains (list (map, "Quake 2")->err, "count 14 records, which makes each 32 bytes");
}

static void
test_one_bad_index (void)
{
  const char *map = save ((WgBspPlan){ "IBSP", 38, .lumps[11] = make_zeros (8),
                                       .lumps[12] = test_pack ("iii", 1, 900000, -1) });

  g_assert_cmpint (count_records (list (map, "Quake 2"), "SURFEDGES"), ==, 3);
}

static void
test_escapes (void)
{
  static const struct
  {
    guint version, lump_version;
    const char *stored, *value;
  } cases[] = {
    { 20, 0, "c:\\new\\", "c:\\new\\" },
    { 25, 0, "a\\\\b\\n", "a\\\\b\\n" },
    { 25, 1, "a\\\\b\\n\\t\\q", "a\\b\n\t\\q" },
    { 17, 0, "say(\\\"c:\\new\\\")", "say(\"\"c:\\new\"\")" },
    { 20, 0, "\\\"a\\\" c:\\\\", "\"\"a\"\" c:\\" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{\n\"classname\" \"%s\"\n\"targetname\" \"next\"\n}\n", cases[i].stored);
      g_autofree char *cells = g_strdup_printf (",\"%s\",\"next\",", cases[i].value);
      const char *map = save ((WgBspPlan){ "VBSP", cases[i].version, .lumps[0] = test_text (text),
                                           .lump_versions[0] = cases[i].lump_version });

      test_assert_contains (get_csv (map, "ENTITIES"), cells);
      test_expect (0, test_run ("check", map));
    }
}

static void
test_foreign_games (void)
{
  test_assert_contains (
      test_expect (2, test_run ("list", test_take ("a.bsp", test_pack ("ii", 0x414C4145, 21))))
          ->err,
      "Medal of Honor");
  test_assert_contains (test_expect (2, test_run ("list", save ((WgBspPlan){ "RBSP", 7 })))->err,
                        "RBSP, version 7");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/variants/record-sizes", test_record_sizes);
  g_test_add_func ("/variants/lengths-that-fit-both", test_lengths_that_fit_both);
  g_test_add_func ("/variants/blue-shift", test_blue_shift);
  g_test_add_func ("/variants/left4dead2", test_left4dead2);
  g_test_add_func ("/variants/wide-edges", test_wide_edges);
  g_test_add_func ("/variants/quake64-texture", test_quake64_texture);
  g_test_add_func ("/variants/contradicted-records", test_contradicted_records);
  g_test_add_func ("/variants/leaves-by-nodes", test_leaves_by_nodes);
  g_test_add_func ("/variants/one-bad-index", test_one_bad_index);
  g_test_add_func ("/variants/escapes", test_escapes);
  g_test_add_func ("/variants/foreign-games", test_foreign_games);
  return g_test_run ();
}

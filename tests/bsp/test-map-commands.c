#include "support/test-cli.h"
#include "support/test-maps.h"

#include <glib/gstdio.h>

static const char *
save (const char *name, WgBspPlan plan)
{
  const char *path = test_take (name, wg_bsp_build (&plan));

  wg_bsp_plan_clear (&plan);
  return path;
}

static const char *
get_csv (const char *map, const char *lump)
{
  return test_expect (0, test_run ("records", map, lump, "--csv", "-"))->text;
}

static void
test_known_records (void)
{
  const char *map = test_take ("a.bsp", test_build_textured_map (30));
  const char *xbox = save ("x.bsp", (WgBspPlan){ "PSBV", 20, .pack = TRUE,
                                                 .lumps[12] = test_pack ("bbbb", 1, 2, 0, 3) });
  const TestRun *shown = test_expect (0, test_run ("show", map, "surfedges", "--json"));

  g_assert_cmpstr (get_csv (map, "0x0c"), ==, "\"vertices[0]\",\"vertices[1]\"\r\n0,0\r\n0,1\r\n");
  test_assert_contains (get_csv (xbox, "EDGES"), "258,3");
  test_assert_contains (shown->text, "EDGES[1]");
  test_assert_contains (shown->text, "beyond the end of EDGES");
}

static void
test_guess (void)
{
  const char *map =
      save ("a.bsp",
            (WgBspPlan){ "rBSP", 51, .lumps[37] = test_pack ("hfhfhb", 9, 1.5, 2, -0.25, 1, 0),
                         .lumps[3] = test_pack ("fffffffff", 0., 0., 0., 0., 0., 0., 0., 0., 0.) });
  const char *other =
      save ("b.bsp", (WgBspPlan){ "rBSP", 52, .lumps[37] = test_pack ("hfh", 0, 8.0, 5) });
  const char *environment[] = { "XDG_DATA_HOME", test_path ("data"), NULL };

  test_assert_contains (test_expect (2, test_run ("records", map, "37"))->err,
                        "Strides that would fit: 1, 3, 5, 15");
  test_assert_contains (test_expect (2, test_run ("records", map, "37", "--layout", "3z"))->err,
                        "“z” is not a type");

  const TestRun *run = test_expect (
      0, test_run ("records", map, "37", "--layout", "f:size H:vertex", "--skip", "2", "--json"));
  test_assert_contains (run->text, "[-0.25, 1]");
  g_assert_cmpint (json_object_get_int_member (run->json, "remainder"), ==, 1);
  g_assert_cmpuint (test_json_count (run->json, "records"), ==, 2);

  const char *remember[] = { "records", map, "37",       "--layout",   "f:size H:vertex",
                             "--skip",  "2", "--ranges", "--remember", NULL };
  run = test_expect (0, test_run_with (environment, remember));
  test_assert_contains (run->text, "-0.25 … 1.5");
  test_assert_contains (run->text, "VERTICES (3)");
  run = test_expect (
      0, test_run_with (environment, (const char *[]){ "records", other, "37", "--json", NULL }));
  test_assert_contains (run->text, "[8, 5]");
  test_assert_contains (run->err, "remembered guess");

  const char *store =
      test_write_text ("data/waterglass/layouts.ini", "[Waterglass Layouts]\nVersion=2\n");
  test_assert_contains (test_expect (2, test_run_with (environment, remember))->err,
                        "later Waterglass");
  g_autoptr (GBytes) kept = test_read (store);
  g_assert_cmpuint (g_bytes_get_size (kept), ==, 31);
}

static void
test_odd_lumps (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 77, .lumps[1] = test_pack ("fffff", 1., 2., 3., 4., 5.),
                              .lumps[3] = test_pack ("fff", 6., 7., 8.) };
  g_autoptr (GBytes) bytes = wg_bsp_build (&plan);
  const char *map = test_take ("a.bsp", test_patch (bytes, 16 + 3 * 16, 0x20));
  const TestRun *run = test_expect (0, test_run ("records", map, "PLANES", "--json"));

  test_assert_contains (run->err, "Version 77 is unknown");
  test_assert_contains (run->err, "the remainder is 4. Strides that would fit: 1, 2, 4, 5, 10, 20");
  test_assert_contains (test_expect (0, test_run ("check", map))->text,
                        "Its first 4 bytes are also part of PLANES");
  test_assert_contains (get_csv (map, "VERTICES"), "5,6,7");

  const char *beside = test_take ("a.bsp.0003.bsp_lump", test_pack ("fff", 9., 9., 9.));
  test_assert_contains (get_csv (map, "VERTICES"), "9,9,9");
  test_assert_contains (get_csv (beside, "VERTICES"), "9,9,9");
  g_assert_no_errno (g_remove (map));
  test_assert_contains (
      test_expect (0, test_run ("records", beside, "--layout", "3f", "--json"))->text, "[9, 9, 9]");
}

/* Even by one byte, and even where that byte is only the end of a long run. */
static void
test_overlong_lzma (void)
{
  g_auto (WgBspPlan) plan = { "VBSP", 20, .pack = TRUE,
                              .lumps[8] = g_bytes_new_take (g_malloc0 (200), 200) };
  g_autoptr (GBytes) sound = wg_bsp_build (&plan), half = test_patch (sound, 8 + 8 * 16 + 12, 199);

  test_expect (0, test_run ("check", test_write ("a.bsp", sound)));
  test_assert_contains (
      test_expect (1, test_run ("check", test_take ("b.bsp", test_patch (half, 1036 + 4, 199))))
          ->text,
      "more than its stated 199 bytes");
}

static void
test_huge_lump (void)
{
  enum
  {
    SIZE = 32 << 20
  };
  guint8 *indices = g_malloc0 (SIZE);

  indices[SIZE - 2] = 77;
  const char *map =
      save ("a.bsp", (WgBspPlan){ "rBSP", 51, .lumps[79] = g_bytes_new_take (indices, SIZE) });
  test_assert_contains (test_expect (0, test_run ("records", map, "79", "--first", "-1"))->text,
                        "16777215              77");
}

static void
test_names_and_files (void)
{
  g_autoptr (GBytes) bytes = test_build_source_map ();
  const char *map = test_write ("a.bsp", bytes), *start = g_bytes_get_data (bytes, NULL);

  test_assert_contains (get_csv (map, "materials"), "\"brick\",64,32\r\n\"glass\",8,8");
  test_assert_contains (get_csv (map, "PAKFILE"), "\"b.txt\",8,7,5,\"3610a686\"");
  g_assert_cmpstr (
      test_expect (0, test_run ("export", map, "b.txt", "--as", "raw", "-o", "-"))->text, ==,
      "hello");
  test_expect (0, test_run ("check", map));

  const char *hello = memmem (start, g_bytes_get_size (bytes), "hello", 5),
             *entry = memmem (hello, 200, "PK\1\2", 4);
  test_assert_contains (
      test_expect (1,
                   test_run ("check", test_take ("b.bsp", test_patch (bytes, hello - start, 'j'))))
          ->text,
      "CRC");
  test_assert_contains (
      test_expect (
          1,
          test_run ("check", test_take ("c.bsp", test_patch (bytes, entry - start + 51 + 24, 2))))
          ->text,
      "more than its stated 2 bytes");
}

static void
test_textures (void)
{
  const char *goldsrc = test_take ("a.bsp", test_build_textured_map (30)),
             *quake = test_take ("id1/maps/b.bsp", test_build_textured_map (29));
  const char *out = test_path ("out.png");

  test_assert_contains (get_csv (goldsrc, "2"), "\"far\",16,32,\"in a WAD file\"");
  test_expect (0, test_run ("export", goldsrc, "{FENCE", "-o", out));
  g_autoptr (WgImage) image = test_load_png (out);
  g_assert_cmphex (wg_image_get_colour (image, 1, 0), ==, test_pattern_colour (7));
  g_assert_cmpuint (WG_ALPHA (wg_image_get_colour (image, 7, 7)), ==, 0);

  test_assert_contains (test_expect (2, test_run ("export", quake, "{fence", "-o", out))->err,
                        "gfx/palette.lmp");
  test_take ("id1/GFX/palette.lmp", g_bytes_new_take (g_strnfill (768, 'x'), 768));
  g_assert_cmpstr (
      test_expect (0, test_run ("export", quake, "{fence", "--mip", "3", "--as", "rgba", "-o", "-"))
          ->text,
      ==, "xxx\xFF");
  g_assert_cmpstr (test_expect (0, test_run ("export", quake, "0", "--pixels", "BGR8", "--width",
                                             "5", "--skip", "3", "--as", "rgba", "-o", "-"))
                       ->text,
                   ==,
                   "alc\xFFnss\xFF"
                   "ema\xFF\" \"\xFFrow\xFF");
}

/* Source separates the parts of an output with the escape character. */
static void
test_text_for_terminals (void)
{
  const char *map = save (
      "a.bsp",
      (WgBspPlan){ "VBSP", 20,
                   .lumps[0] = test_text ("{\"classname\" \"a\033[2J\302\233b\rc\td\r\ne\a\"}") });

  test_assert_contains (get_csv (map, "0"), "\"a␛[2J‹9B›b␍c\td\r\ne␇\"");
  test_assert_contains (test_expect (0, test_run ("records", map, "0", "--json"))->text,
                        "a\\u001b[2J\\u009bb");
}

static void
test_alpha_of_bytes (void)
{
  const char *map = save ("a.bsp", (WgBspPlan){ "rBSP", 51, .lumps[98] = test_text ("abcdefgh") });
  const char *png = test_path ("a.png");

  test_expect (0, test_run ("export", map, "98", "--pixels", "RGBA8", "--width", "2", "-o", png));
  g_autoptr (WgImage) image = test_load_png (png);
  g_assert_cmphex (wg_image_get_colour (image, 1, 0), ==, WG_RGBA ('e', 'f', 'g', 'h'));
  g_assert_cmpstr (test_expect (0, test_run ("export", map, "98", "--pixels", "BGRA8", "--width",
                                             "2", "--as", "rgba", "-o", "-"))
                       ->text,
                   ==, "cbadgfeh");
  g_assert_cmpstr (test_expect (0, test_run ("export", map, "98", "--width", "2", "--mask", "off",
                                             "--as", "rgba", "-o", "-"))
                       ->text,
                   ==, "abc\377efg\377");
}

/* The window shows a large lump a part at a time, but an export has all of it. */
static void
test_all_of_many_bytes (void)
{
  enum
  {
    SIZE = 2048 * 2049
  };
  const char *map = save (
      "a.bsp", (WgBspPlan){ "rBSP", 51, .lumps[98] = g_bytes_new_take (g_malloc0 (SIZE), SIZE) });
  const TestRun *run = test_expect (0, test_run ("export", map, "98", "--pixels", "R8", "--width",
                                                 "2048", "--as", "rgba", "-o", "-"));

  g_assert_cmpuint (g_bytes_get_size (run->out), ==, sizeof (WgColour) * SIZE);
  g_assert_cmpstr (run->err, ==, "");
  test_assert_contains (test_expect (0, test_run ("export", map, "98", "--pixels", "R8", "--width",
                                                  "1", "-o", test_path ("a.png")))
                            ->err,
                        "stops at the limit of 32768 rows");
}

static void
test_other_files (void)
{
  static const char *const cases[][3] = {
    { "doom.wad", "IWAD\1", "a Doom WAD archive" },
    { "map.bsp.bz2", "BZh91AY", "a bzip2 file" },
    { "pak01_000.vpk", "data", "a part of a VPK archive" },
    { "wall.ktx", "\xABKTX", "a KTX texture" },
    { "wall.m32", "\1\1\1", "a texture of a Quake 2 game" },
    { "ogre.mdl", "IDPO\6", "a 3D model" },
    { "door.wav", "RIFF....WAVEfmt ", "a sound" },
    { "notes.xyz", "BMW and others", "no format that Waterglass reads" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (int as_map = 0; as_map < 2; as_map++)
      {
        const char *path = test_write_text (cases[i][0], cases[i][1]);
        const TestRun *run = as_map ? test_run ("diff", path, path) : test_run ("list", path);

        test_assert_contains (test_expect (2, run)->err, cases[i][2]);
        g_assert_null (strstr (run->err, "damaged"));
      }

  /* One of Quake's pictures that is 29 texels wide starts as its maps do. */
  test_assert_contains (
      test_expect (0, test_run ("list", test_take ("face.lmp", test_pack ("iiiiiiiiii", 29, 1, 0, 0,
                                                                          0, 0, 0, 0, 0, 0))))
          ->text,
      "qpic");
  test_assert_contains (
      test_expect (2, test_run ("list", test_write_text ("junk.bsp", "junk")))->err, "damaged");
}

static void
test_water (void)
{
  WgBspPlan plan;

  test_plan_water (&plan, TRUE);
  const char *map = save ("a.bsp", plan), *png = test_path ("a.png");
  const TestRun *run = test_expect (0, test_run ("water-bodies", map, "--json"));
  g_assert_cmpstr (json_object_get_string_member (
                       test_json_find (run->json, "bodies", "targetname", "pond"), "matched_by"),
                   ==, "hash");

  test_expect (0, test_run ("export", map, "WATER_BODIES", "--as", "obj", "-o",
                            test_path ("out/my sea.obj")));
  g_autofree char *obj = NULL, *mtl = NULL;
  g_assert_true (g_file_get_contents (test_path ("out/my sea.obj"), &obj, NULL, NULL) &&
                 g_file_get_contents (test_path ("out/my_sea-0c3269ad.mtl"), &mtl, NULL, NULL));
  test_assert_contains (
      obj, "mtllib my_sea-0c3269ad.mtl\no 0_Bay\nv 2048 3072 -8 1 1 1\nvt 0.03125 1\n");
  test_assert_contains (obj, "o 1_pond\nv -4096 0 40 0 0 1\n");
  test_assert_contains (obj, "usemtl 1_sea/fresh\nf 13/13 14/14 15/15\n");
  test_assert_contains (mtl, "newmtl 0_sea/salt\nKd 1 1 1\nmap_Kd my_sea-0c3269ad_waves.png\n");

  test_expect (0, test_run ("export", map, "WAVE_DATA", "-o", png));
  g_autoptr (WgImage) sheet = test_load_png (png),
                      beside = test_load_png (test_path ("out/my_sea-0c3269ad_waves.png"));
  g_assert_cmphex (sheet->colours[0], ==, WG_RGB (0, 70, 130));
  g_assert_cmphex (beside->colours[0], ==, sheet->colours[0]);

  test_expect (0, test_run ("render", map, "WATER_BODIES", "--backend", "cpu", "--colour", "vertex",
                            "--size", "462x275", "-o", png));
  g_autoptr (WgImage) picture = test_load_png (png);
  g_assert_cmphex (wg_image_get_colour (picture, 430, 55), ==, WG_RGB (0, 0, 255));

  g_assert_cmpuint (
      test_json_count (
          test_expect (
              0, test_run ("water-bodies", save ("dry.bsp", (WgBspPlan){ "rBSP", 51 }), "--json"))
              ->json,
          "bodies"),
      ==, 0);
  test_assert_contains (
      test_expect (2, test_run ("water-bodies", test_take ("source.bsp", test_build_source_map ())))
          ->err,
      "Only Apex Legends");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/maps/known-records", test_known_records);
  g_test_add_func ("/maps/guess", test_guess);
  g_test_add_func ("/maps/odd-lumps", test_odd_lumps);
  g_test_add_func ("/maps/overlong-lzma", test_overlong_lzma);
  g_test_add_func ("/maps/huge-lump", test_huge_lump);
  g_test_add_func ("/maps/names-and-files", test_names_and_files);
  g_test_add_func ("/maps/textures", test_textures);
  g_test_add_func ("/maps/text-for-terminals", test_text_for_terminals);
  g_test_add_func ("/maps/alpha-of-bytes", test_alpha_of_bytes);
  g_test_add_func ("/maps/all-of-many-bytes", test_all_of_many_bytes);
  g_test_add_func ("/maps/other-files", test_other_files);
  g_test_add_func ("/maps/water", test_water);
  return g_test_run ();
}

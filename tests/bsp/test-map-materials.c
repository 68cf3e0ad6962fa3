/* From the name of a map's material to its picture, in made-up games of every family. */
#include "bsp/world/materials/wg-shader-script.h"
#include "sample/wg-archive-builder.h"
#include "sample/wg-picture-builder.h"
#include "support/test-cli.h"
#include "support/test-worlds.h"

#define GREEN WG_RGB (10, 200, 30)

static const char script[] = "// a comment { with a brace\n"
                             "textures/plain { { map $lightmap } { MAP textures/a.tga\n"
                             "  blendFunc filter } }\n"
                             "textures/plain { { map textures/second.tga } }\n"
                             "/* textures/grate { } */\n"
                             "Textures\\Grate\n{\n\tcull disable\n\tqer_editorimage textures/e\n"
                             "\t{\n\t\tmap textures/shine.jpg\n\t\ttcGen environment\n"
                             "\t\talphaFunc GE128\n\t}\n"
                             "\t{\n\t\tanimMap 10 \"textures/b 1.tga\" textures/b2.tga\n\t}\n}\n"
                             "textures/{flame{\n{clampmap textures/c// why\n"
                             "blendfunc GL_ONE GL_ONE}}\n"
                             "textures/glass { { map *white\n blendfunc blend } }\n"
                             "textures/solid { { map d\n blendfunc gl_one gl_zero } }\n"
                             "textures/sky { skyparms - 512 -\n { map textures/clouds } }\n"
                             "textures/fog { surfaceparm fog }\n"
                             "textures/broken\n{\n{\nmap textures/f\n}\n"
                             "textures/lost\n{\n{\nmap textures/g\n}\n}\n";

static void
test_shader_scripts (void)
{
  static const struct
  {
    const char *name;
    WgMapBlend blend;
    guint line;
    const char *images;
  } cases[] = {
    { "textures/PLAIN.tga", WG_MAP_BLEND_OPAQUE, 2, "textures/a.tga" },
    { "textures/grate", WG_MAP_BLEND_MASK, 6, "textures/b 1.tga,textures/shine.jpg,textures/e" },
    { "textures/{flame", WG_MAP_BLEND_ADD, 19, "textures/c" },
    { "textures/glass", WG_MAP_BLEND_ALPHA, 22, "" },
    { "textures/solid", WG_MAP_BLEND_OPAQUE, 24, "d" },
    { "textures/sky", WG_MAP_BLEND_SKY, 26, "textures/clouds" },
    { "textures/fog", WG_MAP_BLEND_NONE, 28, "" },
    { "textures/broken", WG_MAP_BLEND_OPAQUE, 29, "textures/f" },
  };
  g_autoptr (GHashTable) table = wg_shader_table_new ();
  g_autoptr (WgProblems) problems = wg_problems_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    wg_shader_table_want (table, cases[i].name);
  wg_shader_script_read (table, script, "a.shader", problems);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const WgShader *shader = wg_shader_table_get (table, cases[i].name);
      g_autoptr (GString) images = g_string_new (NULL);

      for (guint j = 0; j < shader->images->len; j++)
        g_string_append_printf (images, "%s%s", j > 0 ? "," : "",
                                (char *) shader->images->pdata[j]);
      g_assert_cmpstr (images->str, ==, cases[i].images);
      g_assert_cmpint (shader->blend, ==, cases[i].blend);
      g_assert_cmpuint (shader->line, ==, cases[i].line);
      g_assert_cmpint (shader->is_two_sided, ==, i == 1);
    }

  g_autoptr (GPtrArray) warnings = wg_problems_list (problems);
  g_assert_cmpuint (warnings->len, ==, 1);
  test_assert_contains (((WgProblem *) warnings->pdata[0])->message, "Line 29");
}

static void
assert_material (const char *map, const char *name, const char *image, const char *blend)
{
  JsonObject *material = test_json_find (
      test_expect (0, test_run ("surfaces", map, "--json"))->json, "materials", "material", name);

  g_assert_cmpstr (json_object_get_string_member (material, "image"), ==, image);
  g_assert_cmpstr (json_object_get_string_member (material, "blend"), ==, blend);
}

static void
assert_green (const char *map)
{
  test_assert_colour (test_look (map, "--mode unlit"), 10, 200, 30);
}

static void
test_quake (void)
{
  g_autoptr (WgImage) picture = test_plain_picture (7, GREEN);
  const char *map =
      test_take ("id1/maps/a.bsp", test_build_room (&(TestRoom){ "\x1D", 29, .picture = picture }));

  test_assert_contains (test_run ("render", map, "-o", test_path ("a.png"))->err, "palette");
  test_take ("id1/gfx/palette.lmp", wg_lmp_palette_build (picture));
  assert_green (map);
}

static void
test_goldsrc (void)
{
  g_autoptr (WgImage) picture = test_plain_picture (7, GREEN);
  g_autoptr (GBytes) miptex = wg_miptex_build ("DOOR", picture, TRUE);
  const char *map = test_take ("mod/maps/a.bsp", test_build_room (&(TestRoom){ "\x1E", 30 }));

  test_take ("valve/mine.wad",
             wg_wad_build (3, (WgPackedFile[]){ { "DOOR", miptex, 0x43 }, { NULL } }));
  assert_green (map);
  assert_material (map, "door", "door", "opaque");

  const char *warning = test_run ("surfaces", map)->err;
  test_assert_contains (warning, "drawn grey: 2 of 3");
  test_assert_contains (warning, "valve/mine.wad");
  test_assert_contains (warning, "could not find lost.wad");
}

static void
test_quake2 (void)
{
  g_autoptr (WgImage) picture = test_plain_picture (7, GREEN);
  const char *map = test_take ("baseq2/maps/a.bsp",
                               test_build_room (&(TestRoom){ "IBSP", 38, .door = "e1/Door" }));

  test_take ("baseq2/textures/e1/door.wal", wg_wal_build ("e1/door", picture));
  test_take ("baseq2/pics/colormap.pcx", wg_pcx_build (picture));
  assert_green (map);
  assert_material (map, "e1/Door", "textures/e1/door.wal", "opaque");

  /* A picture that is damaged costs only itself. */
  test_write_text ("baseq2/textures/e1/door.wal", "short");
  test_assert_contains (test_run ("render", map, "-o", test_path ("a.png"))->err, "door.wal");
}

static void
test_quake3 (void)
{
  g_autoptr (WgImage) picture = test_plain_picture (7, GREEN),
                      page = test_plain_picture (0, WG_RGB (40, 20, 0));
  g_auto (WgBspPlan) plan;

  test_plan_room (
      &plan, &(TestRoom){ "IBSP", 46, .wall = "textures/a", "textures/fog", "textures/grate" });
  g_clear_pointer (&plan.lumps[14], g_bytes_unref);

  const char *map = test_take ("baseq3/maps/a.bsp", wg_bsp_build (&plan));
  test_write_text ("baseq3/scripts/a.shader", script);
  test_write_text ("baseq3/scripts/b.shader", "textures/grate { { map textures/a } }");
  test_take ("baseq3/textures/a.tga", wg_tga_build (page, 0));
  test_take ("baseq3/textures/Shine.tga", wg_tga_build (picture, 0));
  assert_green (map);
  assert_material (map, "textures/a", "textures/a.tga", "opaque");
  assert_material (map, "textures/grate", "textures/shine.tga", "mask");
  assert_material (map, "textures/fog", NULL, "none");

  /* Without its page the map is lit by its vertices, and the page may be a file. */
  test_assert_colour (test_look (map, "--mode light"), 64, 64, 64);
  test_take ("baseq3/maps/a/lm_0000.tga", wg_tga_build (page, 0));
  test_assert_colour (test_look (map, "--mode light"), 80, 40, 0);
}

/* The picture's alpha is a mask only where the material says so. */
static void
test_source_engine (void)
{
  g_autoptr (GBytes) texel = g_bytes_new ((guint8[]){ 10, 200, 30, 0 }, 4),
                     patch = g_bytes_new_static ("patch { include materials/door.vmt }", 36);
  g_auto (WgBspPlan) plan;

  test_plan_room (&plan, &(TestRoom){ "VBSP", 20, .wall = "GRATE", .door = "maps/a/door_0_0_0" });
  plan.lumps[40] = wg_zip_build (
      (WgPackedFile[]){ { "materials/maps/a/door_0_0_0.vmt", patch }, { NULL } }, FALSE);

  const char *map = test_take ("mod/maps/a.bsp", wg_bsp_build (&plan));
  test_write_text ("mod/materials/door.vmt", "LightmappedGeneric { $basetexture Made\\Up }");
  test_write_text ("mod/materials/grate.vmt", "x { $basetexture made/up.vtf $alphatest 1 }");
  test_write_text ("mod/materials/floor.vmt", "x { $basetexture gone $translucent 1 }");
  test_take ("mod/materials/made/up.vtf", wg_vtf_build (&(WgVtfPlan){ 2, 0, 1, 1 }, texel));
  assert_green (map);
  test_assert_colour (test_look (map, "--eye 64,128,64,180,0"), 26, 26, 26);
  assert_material (map, "maps/a/door_0_0_0", "materials/made/up.vtf", "opaque");
  assert_material (map, "GRATE", "materials/made/up.vtf", "mask");
  assert_material (map, "floor", NULL, "blend");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/map-materials/shader-scripts", test_shader_scripts);
  g_test_add_func ("/map-materials/quake", test_quake);
  g_test_add_func ("/map-materials/goldsrc", test_goldsrc);
  g_test_add_func ("/map-materials/quake2", test_quake2);
  g_test_add_func ("/map-materials/quake3", test_quake3);
  g_test_add_func ("/map-materials/source", test_source_engine);
  return g_test_run ();
}

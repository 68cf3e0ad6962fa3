/* Recognising a game's build, and how far that reaches. */
#include "sample/wg-procedural-builder.h"
#include "support/test-files.h"
#include "support/test-sim.h"
#include "unreal/levels/wg-unreal-materials.h"
#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/wg-object-node.h"

#define HASH_436 "e6c4ed309d7d955a435cabdcdca009106ad7379bcbc3b1167ecd5705f6c18520"
#define HASH_451 "e16426e8e6938274dcf042b546f72099962fabf939719d28798baa14a1132d15"
#define HASH_469 "df87a5008021b48e303512ef1d66a85ba7003a723596e4508aca9f07dfb048a9"
#define HASH_469_WINDOWS "042b140c6f79a69fc55622df2f70ea16f2d038a3d4d1cfb538a2c70038778b24"

/* The libraries cannot be shipped, so this takes the place of GLib's: a file's text is its hash. */
char *
g_compute_checksum_for_bytes (GChecksumType checksum_type, GBytes *data)
{
  g_assert_cmpint (checksum_type, ==, G_CHECKSUM_SHA256);
  return g_strndup (g_bytes_get_data (data, NULL), g_bytes_get_size (data));
}

static void
test_recognising (void)
{
  static const struct
  {
    const char *files[2][2];
    WgEngine engine;
    const char *says;
  } cases[] = {
    { { { "system/FIRE.DLL", HASH_436 } }, WG_ENGINE_UT436, "release 436" },
    { { { "System/Fire.dll", HASH_469_WINDOWS } }, WG_ENGINE_UT469_WINDOWS, "release 469d" },
    { { { "System/Fire.so", HASH_469 } }, WG_ENGINE_UT469, "System/Fire.so" },
    { { { "System/Fire.dll", HASH_436 }, { "System/Fire.so", HASH_451 } },
      WG_ENGINE_UT451_LINUX,
      "release 451" },
    { { { "System/Fire.so", HASH_451 }, { "System64/Fire.so", HASH_469 } },
      WG_ENGINE_UT469,
      "System64/Fire.so" },
    { { { "System/Fire.dll", HASH_436 }, { "System64/Fire.so", "new" } },
      WG_ENGINE_UT436,
      "also has a System64/Fire.so" },
    { { { "System/Fire.dll", "other" } }, WG_ENGINE_UT436, "unknown: its System/Fire.dll" },
    { { { "System64/Fire.so", "new" } }, WG_ENGINE_UT436, "only a guess" },
    { { { "System/Engine.so", HASH_469 } }, WG_ENGINE_UT436, "unknown: it has no Fire library" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *root = g_strdup_printf ("game-%zu", i);

      for (int k = 0; k < 2 && cases[i].files[k][0] != NULL; k++)
        {
          g_autofree char *relative = g_build_filename (root, cases[i].files[k][0], NULL);

          test_write_text (relative, cases[i].files[k][1]);
        }

      WgFireLibrary library = wg_fire_library_recognise (test_path (root));
      g_autofree char *text = wg_fire_library_describe (&library, library.engine);
      g_assert_cmpint (library.engine, ==, cases[i].engine);
      test_assert_contains (text, cases[i].says);
    }
}

static WgExport
add_texture (WgGame *game, WgSimSpec *spec, const char *source)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int import = source != NULL ? wg_package_builder_import (builder, "Texture", source) : 0;
  int reference = wg_package_builder_add_procedural (builder, spec, import,
                                                     spec->kind == WG_SIM_ICE ? import : 0);
  g_autofree char *relative = g_strdup_printf ("Textures/%s.utx", spec->name);

  return (WgExport){ wg_game_get_package (
                         game, test_take (relative, wg_package_builder_finish (builder)), NULL),
                     reference };
}

static WgTexture *
open_cover (WgGame *game, const WgExport *export)
{
  g_autoptr (WgNode) node = wg_object_node_new (game, export, NULL);

  return wg_node_open_cover (node);
}

static void
assert_shows (WgTexture *texture, WgSimSpec *spec, WgEngine engine)
{
  g_autoptr (WgTimeline) timeline = wg_timeline_new (&spec, 1, 1, engine, NULL);
  g_autoptr (WgImage) picture = wg_texture_load_image (texture, 0, NULL, NULL);
  g_autoptr (WgImage) small = wg_texture_load_thumbnail (texture, 8, NULL);

  test_seek (timeline, WG_STILL_STEPS);
  g_assert_cmpmem (picture->indices, 1024, wg_timeline_get_state (timeline)->textures[0]->pixels,
                   1024);
  g_assert_cmpint (small->width, ==, 8);
}

static void
test_thumbnails_follow_the_build (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_FIRE, 32, 32, 40);
  g_autoptr (WgGame) game = wg_game_new (test_path (""));

  test_write_text ("System64/Fire.so", HASH_469);

  WgExport export = add_texture (game, spec, NULL);
  g_autoptr (WgTexture) recognised = open_cover (game, &export);
  assert_shows (recognised, spec, WG_ENGINE_UT469);
  g_assert_null (recognised->stand_in);

  wg_game_set_engine (game, WG_ENGINE_UT436);
  g_autoptr (WgGame) scratch = wg_game_new_scratch (game);
  g_autoptr (WgTexture) chosen = open_cover (scratch, &export);
  assert_shows (chosen, spec, WG_ENGINE_UT436);
}

static void
test_levels_follow_the_build (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_FIRE, 32, 32, 40);
  g_autoptr (WgGame) game = wg_game_new (test_path (""));
  g_autoptr (WgUnrealMaterials) materials = wg_unreal_materials_new (game);
  g_autoptr (WgTimeline) timeline = wg_timeline_new (&spec, 1, 1, WG_ENGINE_UT469, NULL);

  test_write_text ("System64/Fire.so", HASH_469);

  WgExport export = add_texture (game, spec, NULL);
  wg_unreal_materials_add (materials, export.package, export.reference, NULL);
  wg_unreal_materials_load_pictures (materials, NULL, NULL);
  test_seek (timeline, WG_STILL_STEPS + 10);

  g_autoptr (WgAnimationFrame) frame = wg_unreal_materials_make_frame (materials, 10, NULL);
  const WgImage *shown = ((GPtrArray *) frame->mips->pdata[0])->pdata[0];
  for (int i = 0; i < 1024; i++)
    g_assert_cmpint (WG_RED (shown->colours[i]), ==,
                     wg_timeline_get_state (timeline)->textures[0]->pixels[i]);
}

/* The pattern is for the thumbnail alone. Whoever asks for the texture itself is told that it is
 * missing. */
static void
test_thumbnails_over_the_pattern (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (WgImage) ramp = wg_sim_new_ramp (32, 32);
  g_autoptr (WgGame) game = wg_game_new (test_path (""));

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (WgSimSpec) spec =
          test_random_spec (rand, i == 0 ? WG_SIM_WET : WG_SIM_ICE, 32, 32, i == 0 ? 9 : 0);
      WgExport export = add_texture (game, spec, "Gone.Floor");
      g_autoptr (WgTexture) cover = open_cover (game, &export);
      g_autoptr (WgNode) node = wg_object_node_new (game, &export, NULL);

      for (int role = 0; role < WG_SIM_N_ROLES; role++)
        wg_sim_input_set (&spec->inputs[role], "Ramp", ramp, WG_SIM_NONE);
      assert_shows (cover, spec, WG_ENGINE_UT436);
      g_assert_cmpstr (cover->stand_in, ==, "test pattern");
      g_assert_null (wg_node_open_texture (node, NULL, NULL));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/game-builds/recognising", test_recognising);
  g_test_add_func ("/game-builds/thumbnails", test_thumbnails_follow_the_build);
  g_test_add_func ("/game-builds/levels", test_levels_follow_the_build);
  g_test_add_func ("/game-builds/thumbnails-over-the-pattern", test_thumbnails_over_the_pattern);
  return g_test_run ();
}

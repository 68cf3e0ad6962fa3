/* Each rule of surfaces and attachments, on made-up maps. */
#include "core/level/wg-level-view.h"
#include "render/cpu/wg-cpu-stack.h"
#include "render/cpu/wg-cpu.h"
#include "sample/wg-baths.h"
#include "sample/wg-dds-builder.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-procedural-builder.h"
#include "support/test-cli.h"
#include "support/test-files.h"
#include "support/test-sim.h"
#include "unreal/levels/wg-surface-calculation.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/usage/wg-used-by.h"
#include "unreal/wg-games.h"

enum
{
  PLAIN,
  DETAILED,
  BOTH,
  FLAGGED_PORTAL,
  PORTAL_TEXTURE,
  DEFAULTED,
  ANIMATED,
  MASKED,
  MISSING,
  DEGENERATE,
  N_SURFACES
};

typedef struct
{
  WgContext *context;
  WgLevel *level;
  WgUnrealWorld *world;
  WgProblems *problems;
  WgAnimationFrame *animation;
  WgFlatSurface *face;
  WgSurfaceViewSettings view;
} Fixture;

/* Every texel has index 0, which is the one that masking would take away. */
static int
add_flat (WgPackageBuilder *builder,
          const char *name,
          int side,
          int grey,
          const WgAttachments *attachments)
{
  g_autoptr (WgImage) image = wg_image_new_indexed (side, side, NULL);

  memset (image->indices, 0, wg_image_count_texels (image));
  image->palette[0] = WG_RGB (grey, grey, grey);
  return wg_package_builder_add_material (builder, name, image, attachments);
}

static GBytes *
build_rules (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int black = add_flat (builder, "Black", 8, 0, &(WgAttachments){ 0 });
  int detail = add_flat (builder, "Grain", 16, 200,
                         &(WgAttachments){ black, black, black, 0.25F, "bMasked" });
  int macro = add_flat (builder, "Stain", 32, 255,
                        &(WgAttachments){ .draw_scale = 4, .flag = "bNoSmooth" });
  int detailed = add_flat (builder, "Detailed", 64, 100, &(WgAttachments){ .detail = detail });
  int both = add_flat (builder, "Both", 64, 200, &(WgAttachments){ macro, detail });
  int portal =
      add_flat (builder, "Portal", 8, 100, &(WgAttachments){ macro, detail, .flag = "bPortal" });
  int textures[N_SURFACES] = { add_flat (builder, "Plain", 64, 200, &(WgAttachments){ 0 }),
                               detailed,
                               both,
                               both,
                               portal,
                               0,
                               add_flat (builder, "First", 64, 100,
                                         &(WgAttachments){ .next = portal }),
                               detailed,
                               wg_package_builder_import (builder, "Texture", "Gone.Wall"),
                               both };
  WgQuad quads[N_SURFACES];

  for (int i = 0; i < N_SURFACES; i++)
    quads[i] = (WgQuad){ textures[i],
                         { 100, 64.0 * i - 32, 32 },
                         { 0, 64, 0 },
                         { 0, 0, -64 },
                         i == PLAIN || i == BOTH || i == DEGENERATE ? 0 : WG_FLAG_UNLIT,
                         { 5, -7 } };
  quads[FLAGGED_PORTAL].flags |= WG_FLAG_PORTAL;
  quads[MASKED].flags |= WG_FLAG_MASKED | WG_FLAG_NO_SMOOTH;
  quads[DEGENERATE].density = 1e-20F;
  /* An ambient brightness of 97 makes a light of 64. */
  wg_package_builder_add_level (
      builder,
      &(WgLevelPlan){ quads, N_SURFACES, .default_texture = portal, .ambient_brightness = 97 });
  return wg_package_builder_finish (builder);
}

static void
load (Fixture *fixture, const char *path)
{
  WgGame *game = wg_games_get_for_file (fixture->context, path);

  fixture->level = wg_unreal_level_load (game, wg_game_get_package (game, path, NULL),
                                         fixture->problems, NULL, NULL);
  g_assert_nonnull (fixture->level);
  g_assert_true (wg_level_build_light (fixture->level, NULL, NULL));
  fixture->world = wg_unreal_level_get_world (fixture->level);
}

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (WgImage) large = wg_image_new_rgba (64, 64);

  memset (large->colours, 255, wg_image_count_bytes (large));
  test_take ("Textures/Rules/Stain.dds", wg_dds_build (large, WG_CODEC_BC1, WG_MAX_MIPS, NULL));
  *fixture = (Fixture){ wg_context_new (test_path (".")), .problems = wg_problems_new () };
  wg_context_set_replacing (fixture->context, TRUE);
  load (fixture, test_take ("Maps/Rules.unr", build_rules ()));
}

static void
unload (Fixture *fixture)
{
  g_clear_pointer (&fixture->face, wg_flat_surface_free);
  g_clear_pointer (&fixture->animation, wg_animation_frame_unref);
  g_clear_object (&fixture->level);
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  unload (fixture);
  wg_problems_unref (fixture->problems);
  wg_context_unref (fixture->context);
}

static WgStackTrace
trace_view (const WgSurfaceViewSettings *view, int expected)
{
  g_autoptr (WgStack) stack = wg_surface_view_stack_at (view, (double[]){ 10, 20 });
  WgStackTrace trace = { 0 };

  g_assert_cmpint (WG_GREEN (wg_cpu_stack_trace (stack, 0, 0, &trace)), ==, expected);
  return trace;
}

static WgStackTrace
expect (Fixture *fixture, guint surface, double distance, guint tick, int grey)
{
  g_clear_pointer (&fixture->face, wg_flat_surface_free);
  g_clear_pointer (&fixture->animation, wg_animation_frame_unref);
  fixture->face = wg_unreal_level_flatten (fixture->level, surface);
  fixture->animation = wg_unreal_materials_make_frame (fixture->world->materials, tick, NULL);
  fixture->view =
      (WgSurfaceViewSettings){ fixture->face, fixture->animation, .distance = distance };
  wg_surface_view_take_surface (&fixture->view, fixture->world, surface);
  return trace_view (&fixture->view, grey);
}

static void
expect_words (Fixture *fixture, const char *words)
{
  g_auto (GStrv) rules = wg_surface_view_list_rules (&fixture->view);
  g_auto (GStrv) steps =
      wg_surface_view_explain (&fixture->view, wg_flat_surface_get_spot (10, 20));
  g_autofree char *rule_text = g_strjoinv ("\n", rules);
  g_autofree char *step_text = g_strjoinv ("\n", steps);
  g_autofree char *text = g_strconcat (rule_text, step_text, NULL);

  test_assert_contains (text, words);
}

static void
test_worked_values (Fixture *fixture, gconstpointer unused)
{
  WgStackTrace trace = expect (fixture, BOTH, 400, 0, 128);

  g_assert_cmpint (WG_RED (trace.frames[STACK_BASE]), ==, 200);
  g_assert_cmpint (WG_RED (trace.frames[STACK_MACRO]), ==, 255);
  expect (fixture, PLAIN, 400, 0, 100);
  expect (fixture, DETAILED, 380, 0, 100);
  expect (fixture, DETAILED, 190, 0, 123);
  g_assert_cmpint (WG_RED (expect (fixture, DETAILED, 45, 0, 192).frames[STACK_BAND]), ==, 157);
}

static void
test_coordinates (Fixture *fixture, gconstpointer unused)
{
  expect (fixture, BOTH, 50, 0, 237);
  expect_words (fixture, "s = (10.00 + 5) / (1 × 64) = 0.2344");
  expect_words (fixture, "t = 4.223 × 20.00 / (0.25 × 16) = 21.1150");
  /* The macro is a DDS of 64 × 64. */
  expect_words (fixture, "A DDS replaces Rules.Stain");
  expect_words (fixture, "t = (20.00 / 4 + 0.5) / 32 = 0.1719");

  fixture->view.pan[0] = 22;
  fixture->view.draw_scales[1] = 2;
  expect_words (fixture, "s = (10.00 + 22) / (1 × 64) = 0.5000");
  expect_words (fixture, "s = 1 × 10.00 / (0.25 × 16) = 2.5000");
  expect_words (fixture, "s = (10.00 / 2 + 0.5) / 32 = 0.1719");
}

static void
test_portals (Fixture *fixture, gconstpointer unused)
{
  expect (fixture, FLAGGED_PORTAL, 10, 0, 255);
  expect_words (fixture, "No detail: this surface is a portal");
  expect (fixture, PORTAL_TEXTURE, 190, 0, 200);
  expect (fixture, DEFAULTED, 190, 0, 245);
  expect_words (fixture, "Not a portal");
  g_assert_cmpuint (fixture->world->totals.detail_on_portal, ==, 2);
}

static void
test_animation (Fixture *fixture, gconstpointer unused)
{
  /* The second frame brings a macro and a detail, and its bPortal counts for nothing. */
  expect (fixture, ANIMATED, 190, 0, 100);
  expect (fixture, ANIMATED, 190, 45, 245);
  expect (fixture, ANIMATED, 190, 75, 100);
  for (guint tick = 0; tick < 120; tick += 15)
    expect (fixture, DETAILED, 190, tick, 123);
  expect_words (fixture, "own AnimNext is not followed");
}

static void
test_opaque_and_smooth (Fixture *fixture, gconstpointer unused)
{
  /* The hole shows the backdrop of 96, and the detail still lies over it. */
  expect (fixture, MASKED, 400, 0, 96);
  expect (fixture, MASKED, 100, 0, 151);
  fixture->view.attached[0] = fixture->world->surfaces[BOTH].material->macro;

  g_autoptr (WgStack) stack = wg_surface_view_stack (&fixture->view, 0, 0, 1);
  g_assert_false (stack->params.layers[STACK_BASE].smoothed);
  g_assert_true (stack->params.layers[STACK_MACRO].smoothed);
  g_assert_true (stack->params.layers[STACK_BAND].smoothed);
}

/* The level's passes give the same bytes as the surface view's. */
static void
test_level_view (Fixture *fixture, gconstpointer unused)
{
  static const struct
  {
    int surface;
    float depth;
    int grey;
  } cases[] = { { PLAIN, 100, 100 },   { BOTH, 400, 128 },          { DETAILED, 190, 123 },
                { DETAILED, 45, 192 }, { PORTAL_TEXTURE, 20, 200 }, { DEGENERATE, 400, 128 } };
  WgTheme theme = wg_theme_get (FALSE, 1);

  g_autoptr (WgModel) frame = wg_level_make_frame (fixture->level, 0, NULL);
  WgLevelViewSettings view = wg_level_view_make_settings (fixture->level, frame);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgCanvas) canvas = wg_canvas_new (64, 48, &theme, &(WgZoom){ 0 });

      view.home =
          (WgCamera){ frame->axes, { 100 - cases[i].depth, 64.0 * cases[i].surface + 3, 0 } };
      wg_level_view.compose (canvas, &view, NULL);

      g_autoptr (WgImage) image = wg_cpu_draw (canvas->drawing);
      g_assert_cmpint (WG_GREEN (wg_image_get_colour (image, 32, 24)), ==, cases[i].grey);
      g_assert_cmpint (wg_canvas_pick (canvas, 32, 24).y, ==, cases[i].surface);
      g_assert_cmpfloat_with_epsilon (wg_canvas_pick (canvas, 32, 24).hit.distance, cases[i].depth,
                                      1e-6);
      if (cases[i].surface == PLAIN)
        g_assert_cmpint (wg_canvas_pick (canvas, 54, 24).y, ==, PLAIN + 1);
    }
}

static void
test_bad_input (Fixture *fixture, gconstpointer unused)
{
  const WgUnrealWorld *world = fixture->world;
  g_autoptr (GBytes) bytes = build_rules ();
  guint64 record = world->surfaces[DETAILED].stored->record.offset;

  g_assert_cmpuint (wg_problems_count (fixture->problems, WG_SEVERITY_PROBLEM), ==, 0);
  g_assert_nonnull (world->surfaces[MISSING].material->failure);
  g_assert_cmpuint (world->surfaces[MISSING].material->mips->len, >, 0);
  unload (fixture);

  /* After the texture and the flags comes the base point, of which there are 40. */
  const char *path = test_take ("Maps/Damaged.unr", test_patch (bytes, record + 5, 63));
  load (fixture, path);
  g_assert_cmpuint (
      g_array_index (wg_level_get_model (fixture->level)->parts, WgPart, 0).mesh->triangles->len,
      ==, 2UL * (N_SURFACES - 1));

  JsonObject *problem =
      test_json_find (test_expect (1, test_run ("check", path, "--json"))->json, "problems",
                      "message", "Surface 1: Base is 63, and there are only 40. It is left out.");
  g_assert_cmpint (json_object_get_int_member (problem, "offset"), ==, record);
}

static void
test_used_by (Fixture *fixture, gconstpointer unused)
{
  const WgUnrealWorld *world = fixture->world;
  WgUePackage *map = world->records.package;
  g_autoptr (GPtrArray) users = wg_relations_new (), used = wg_relations_new ();
  guint n_missing = 0;

  wg_used_by_list_users (world->game, &world->surfaces[DETAILED].material->origin, users, NULL);
  wg_used_by_list_used (world->game, &(WgExport){ map, wg_unreal_world_find (map) }, used);

  const GPtrArray *surfaces = ((WgRelation *) users->pdata[0])->parts;
  g_assert_cmpuint (surfaces->len, ==, 2);
  g_assert_cmpuint (((WgRelation *) surfaces->pdata[1])->address->offset, ==,
                    world->surfaces[MASKED].stored->record.offset);
  for (guint i = 0; i < used->len; i++)
    n_missing += g_str_equal (((WgRelation *) used->pdata[i])->subtitle, "1 surface · not found");
  g_assert_cmpuint (n_missing, ==, 1);
}

static void
test_commands (void)
{
  const char *old = test_take ("Old.unr", wg_baths_build_in_patterns (61)),
             *map = test_take ("New.unr", wg_baths_build_in_patterns (69));

  g_assert_true (g_bytes_equal (
      test_expect (0, test_run ("render", old, "--backend", "cpu", "--size", "64x40", "-o", "-"))
          ->out,
      test_expect (0, test_run ("render", map, "--backend", "cpu", "--size", "64x40", "-o", "-"))
          ->out));
  test_assert_contains (test_expect (0, test_run ("surfaces", map, "--uvs", "-"))->text,
                        "\tGrain\t32.000000\t0.000000\tStains\t4.031250\t0.062500\n");
  test_assert_contains (
      test_expect (2, test_run ("render", map, "--surface", "999", "-o", "-"))->err, "37 surfaces");
  test_assert_contains (
      test_expect (2, test_run ("surfaces", test_take ("Plain.utx", test_build_package (69))))->err,
      "no level");
  test_assert_contains (test_expect (0, test_run ("export", map, "--as", "obj", "-o", "-"))->text,
                        "v 256.0000 0.0000 0.0000\nvt 4.000000 1.000000\n");

  JsonObject *report = test_expect (0, test_run ("export", map, "--as", "obj", "-o",
                                                 test_path ("out/hall.obj"), "--json"))
                           ->json;
  g_assert_cmpint (json_object_get_int_member (report, "written"), ==, 8);
  g_assert_true (g_file_test (test_path ("out/hall_textures/0_New.Worn.png"), G_FILE_TEST_EXISTS));

  /* A device gets the OBJ alone. */
  g_assert_no_errno (symlink ("/dev/null", test_path ("device.obj")));
  test_expect (0, test_run ("export", map, "--as", "obj", "-o", test_path ("device.obj")));
  g_assert_false (g_file_test (test_path ("device.mtl"), G_FILE_TEST_EXISTS));
}

static GBytes *
draw_pool (const char *time)
{
  const char *path = test_sample ("Textures/Elements.utx");

  return test_expect (0, test_run ("render", path, "Water.Pool", "--view", "surface", "--time",
                                   time, "--backend", "cpu", "--size", "96x96", "-o", "-"))
      ->out;
}

static void
test_water_runs (void)
{
  g_assert_true (g_bytes_equal (draw_pool ("1"), draw_pool ("1")));
  g_assert_false (g_bytes_equal (draw_pool ("1"), draw_pool ("1.5")));
}

/* Each must be at the step that it would have reached alone. */
static void
test_own_pace (void)
{
  static const struct
  {
    const char *name;
    float rate;
    guint steps_a_second;
  } fires[] = { { "Quick", 0, 60 }, { "Slow", 9, 8 } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  WgQuad walls[G_N_ELEMENTS (fires)];
  Fixture fixture = { wg_context_new (NULL) };

  for (gsize i = 0; i < G_N_ELEMENTS (fires); i++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_FIRE, 32, 32, 100);

      g_free (spec->name);
      spec->name = g_strdup (fires[i].name);
      wg_sim_spec_set (spec, WG_SIM_PRIME_COUNT, 0);
      wg_sim_spec_set (spec, WG_SIM_MIN_FRAME_RATE, 0);
      wg_sim_spec_set (spec, WG_SIM_MAX_FRAME_RATE, fires[i].rate);
      walls[i] = (WgQuad){ wg_package_builder_add_procedural (builder, spec, 0, 0),
                           { 100, 64.0 * i, 0 },
                           { 0, 64, 0 },
                           { 0, 0, -64 } };
    }
  wg_package_builder_add_level (builder, &(WgLevelPlan){ walls, G_N_ELEMENTS (walls) });
  load (&fixture, test_take ("Fires.unr", wg_package_builder_finish (builder)));
  fixture.animation =
      wg_unreal_materials_make_frame (fixture.world->materials, WG_TICKS_PER_SECOND, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (fires); i++)
    {
      const WgUnrealMaterial *fire = fixture.world->surfaces[i].material;
      const WgImage *shown = ((GPtrArray *) fixture.animation->mips->pdata[fire->index])->pdata[0];
      g_autoptr (WgTimeline) alone =
          wg_unreal_timeline_new (fixture.world->game, &fire->export, 1, NULL, NULL, NULL);

      test_seek (alone, WG_STILL_STEPS + fires[i].steps_a_second);

      g_autoptr (WgImage) expected =
          wg_sim_dup_picture (wg_timeline_get_state (alone)->textures[0]);
      for (int texel = 0; texel < 32 * 32; texel++)
        g_assert_cmphex (shown->colours[texel] | WG_OPAQUE, ==,
                         wg_image_get_colour (expected, texel % 32, texel / 32) | WG_OPAQUE);
    }
  unload (&fixture);
  wg_context_unref (fixture.context);
}

static GBytes *
build_bare_level (guint version, guint n_quads)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autofree WgQuad *quads = g_new (WgQuad, n_quads);

  for (guint i = 0; i < n_quads; i++)
    quads[i] = (WgQuad){ 0, { 100, 64.0 * i, 0 }, { 0, 64, 0 }, { 0, 0, -64 } };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ quads, n_quads });
  return wg_package_builder_finish (builder);
}

/* The builder's unused pool entry has the least 32-bit number for its side. */
static void
test_least_index_in_the_pool (void)
{
  g_autoptr (GBytes) map = build_bare_level (69, 2);

  g_assert_nonnull (
      memmem (g_bytes_get_data (map, NULL), g_bytes_get_size (map), "\xC0\x80\x80\x80\x10", 5));
  test_expect (0, test_run ("surfaces", test_write ("Map.unr", map)));
}

/* Every surface has a base point that is out of range, as if its fields were in another order. */
static void
test_licensees_records (void)
{
  GBytes *map = build_bare_level (69 | 12 << 16, 12);
  Fixture sound = { wg_context_new (NULL) };

  load (&sound, test_write ("Sound.unr", map));
  for (guint i = 0; i < sound.world->n_surfaces; i++)
    {
      g_autoptr (GBytes) before = map;

      map = test_patch (before, sound.world->surfaces[i].stored->record.offset + 5, 63);
    }
  unload (&sound);
  wg_context_unref (sound.context);

  const TestRun *run = test_expect (1, test_run ("check", test_take ("Other.unr", map)));
  test_assert_contains (run->text, "Problems: 1.");
  test_assert_contains (run->text, "licensee 12");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*run) (Fixture *fixture, gconstpointer unused);
  } tests[] = {
    { "/levels/worked-values", test_worked_values },
    { "/levels/coordinates", test_coordinates },
    { "/levels/portals", test_portals },
    { "/levels/animation", test_animation },
    { "/levels/opaque-and-smooth", test_opaque_and_smooth },
    { "/levels/level-view", test_level_view },
    { "/levels/bad-input", test_bad_input },
    { "/levels/used-by", test_used_by },
  };

  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);
  g_test_add_func ("/levels/commands", test_commands);
  g_test_add_func ("/levels/water-runs", test_water_runs);
  g_test_add_func ("/levels/own-pace", test_own_pace);
  g_test_add_func ("/levels/least-index-in-the-pool", test_least_index_in_the_pool);
  g_test_add_func ("/levels/licensees-records", test_licensees_records);
  return g_test_run ();
}

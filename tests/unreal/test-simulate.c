/* `simulate`, and procedural textures in `export` and `check`, through the real program. */
#include "image/png/wg-png.h"
#include "sample/wg-procedural-builder.h"
#include "support/test-cli.h"
#include "support/test-sim.h"

#define PRIME_COUNT 7

static void
write_game (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgSimSpec) wet = test_random_spec (rand, WG_SIM_WET, 16, 16, 30);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, 16, 16, 30);
  g_autoptr (WgSimSpec) dry = wg_sim_spec_new (WG_SIM_WET, "Dry", 16, 16);
  g_autoptr (WgSimSpec) ice = wg_sim_spec_new (WG_SIM_ICE, "Ice", 16, 16);
  WgImage *floor = wet->inputs[WG_SIM_SOURCE].picture;

  wg_sim_spec_set (wet, WG_SIM_PRIME_COUNT, PRIME_COUNT);
  wg_package_builder_add_procedural (
      builder, wet, wg_package_builder_add_texture (builder, "Floor", floor, FALSE), 0);
  wg_package_builder_add_procedural (builder, fire, 0, 0);
  wg_package_builder_add_procedural (builder, dry, 0, 0);
  wg_package_builder_add_procedural (builder, ice, 0, 0);

  g_autoptr (GBytes) package = wg_package_builder_finish (builder);
  g_autoptr (GBytes) png = wg_png_encode (floor);
  test_write ("Game/Textures/P.utx", package);
  test_write ("floor.png", png);
}

/* Runs a command on the package. A word with "@" before it is a path in the scratch folder. */
static const TestRun *
run (int status, const char *command, const char *arguments)
{
  g_autofree char *line = g_strdup_printf ("%s @Game/Textures/P.utx %s", command, arguments);

  return test_expect (status, test_run_line (NULL, line));
}

static void
assert_says (int status, const char *command, const char *arguments, const char *part)
{
  const TestRun *result = run (status, command, arguments);
  g_autofree char *text = g_strconcat (result->text, result->err, NULL);

  test_assert_contains (text, part);
}

static gboolean
is_same (const char *one, const char *other)
{
  g_autoptr (GBytes) a = test_read (test_path (one));
  g_autoptr (GBytes) b = test_read (test_path (other));

  return g_bytes_equal (a, b);
}

static void
test_options (void)
{
  static const struct
  {
    const char *arguments;
    gboolean same;
  } cases[] = {
    { "--steps 20 --seed 1 --path scalar", TRUE },
    { "--steps 13 --prime", TRUE },
    { "--steps 15 --from @five.json", TRUE },
    { "--steps 20 --source floor", TRUE },
    { "--steps 20 --source p.Floor", TRUE },
    { "--steps 20 --source @floor.png", TRUE },
    { "--steps 20 --engine UT436", TRUE },
    { "--steps 20 --engine ut469", FALSE },
    { "--steps 15 --from @five.json --engine ut469", FALSE },
    { "--steps 21", FALSE },
    { "--steps 20 --seed 4294967295", FALSE },
    { "--steps 20 --source ramp", FALSE },
    { "--steps 20 --source Fire", FALSE },
    { "--steps 15 --from @five.json --source Fire", FALSE },
  };

  write_game ();
  assert_says (0, "simulate", "wet --steps 20 --as indices -o @plain.raw --json", "20");
  assert_says (0, "simulate", "Wet --steps 5 --as state -o @five.json", "");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *arguments =
          g_strconcat ("Wet --as indices -o @other.raw ", cases[i].arguments, NULL);

      assert_says (0, "simulate", arguments, "");
      g_assert_cmpint (is_same ("plain.raw", "other.raw"), ==, cases[i].same);
    }
  assert_says (0, "simulate", "Wet --steps 25 --every 10 --as indices -o @many", "");
  g_assert_true (is_same ("plain.raw", "many/20.raw"));
  assert_says (0, "simulate", "Fire --steps 3 --as state -o -", "\"num_sparks\"");
  assert_says (0, "simulate", "Fire --steps 3 --as apng -o @fire.png", "");

  g_autoptr (GBytes) animation = test_read (test_path ("fire.png"));
  g_assert_nonnull (
      memmem (g_bytes_get_data (animation, NULL), g_bytes_get_size (animation), "acTL\0\0\0\3", 8));
}

static void
test_against (void)
{
  write_game ();
  assert_says (0, "simulate", "Wet --steps 4 --every 1 -o @theirs", "");
  assert_says (0, "simulate", "Wet --against @theirs", "No difference in 4 files");
  assert_says (0, "simulate", "Wet --against @theirs --json", "\"first_difference\" : null");

  /* Step 0 is blank. */
  guint8 pixels[256] = { [2 * 16 + 3] = 9 };
  g_autoptr (GBytes) bytes = g_bytes_new (pixels, sizeof pixels);
  test_write ("theirs/000.raw", bytes);
  assert_says (1, "simulate", "Wet --against @theirs",
               "pixel (3, 2): we have 0, and 000.raw has 9");

  JsonObject *report = run (1, "simulate", "Wet --against @theirs --json")->json;
  g_autofree char *first =
      json_to_string (json_object_get_member (report, "first_difference"), FALSE);
  test_assert_contains (
      first, "\"step\":0,\"stage\":\"pixels\",\"x\":3,\"y\":2,\"expected\":0,\"actual\":9");
  test_assert_contains (first, "\"count\":1,\"hint\":null");
}

static void
assert_member (const char *arguments, int status, const char *member, const char *part)
{
  JsonObject *report = run (status, "simulate", arguments)->json;
  g_autofree char *text = json_to_string (json_object_get_member (report, member), FALSE);

  test_assert_contains (text, part);
}

static void
test_engines (void)
{
  write_game ();
  assert_member ("Wet --steps 1 -o @a.png --json", 0, "engine", "ut436");
  assert_member ("Wet --steps 5 --engine ut451-linux -o @five.json --json", 0, "engine",
                 "ut451-linux");
  assert_member ("Wet --steps 4 --from @five.json -o @on.raw --json", 0, "engine", "ut451-linux");
  assert_says (0, "simulate", "Wet --steps 9 --engine ut451-linux -o @nine.raw", "");
  g_assert_true (is_same ("on.raw", "nine.raw"));

  assert_says (1, "simulate", "Wet --steps 9 --against-engine ut469", "and UT 469 for Linux has");
  assert_member ("Wet --steps 9 --against-engine ut469 --keep-going --json", 1, "differences",
                 "{\"step\":9,\"stage\":\"pixels\",\"count\":");
  assert_says (0, "simulate", "Wet --steps 9 --engine ut451-linux --against-engine ut469",
               "No difference up to step 9");

  test_write_text ("Game/System/Fire.so", "ELF");
  assert_says (0, "simulate", "Wet --steps 1 -o @a.png", "build is unknown");
}

static void
test_hints (void)
{
  write_game ();
  assert_says (0, "simulate", "Fire --steps 30 --every 1 --as indices --engine ut469 -o @later",
               "");
  assert_member ("Fire --against @later --json", 1, "first_difference",
                 "\"hint\":{\"kind\":\"engine\",\"value\":\"ut469\"}");
  assert_says (0, "simulate", "Fire --against @later --engine ut469", "No difference in 30 files");

  assert_says (0, "simulate", "Wet --steps 1 --as indices -o @zero/frame_0000.raw", "");
  assert_says (0, "simulate", "Wet --steps 2 --as indices -o @zero/frame_0001.raw", "");
  assert_member ("Wet --against @zero --json", 1, "hint", "{\"kind\":\"step-offset\",\"value\":1}");
  assert_says (1, "simulate", "Wet --against @zero", "use --step-offset=1.");
  assert_says (0, "simulate", "Wet --against @zero --step-offset=1", "No difference in 2 files");

  /* Two changes together are no hint, but are still told. */
  assert_member ("Wet --against @zero --engine ut469 --json", 1, "hint", "null");
  assert_member ("Wet --against @zero --engine ut469 --json", 1, "closest",
                 "\"value\":\"ut436\"}],\"fails_at\":null");
}

/* A speed of 0 puts the first step at u = 2, so pixel x is ramp (x + 2 + x). */
static void
test_ice_over_patterns (void)
{
  write_game ();
  assert_says (0, "simulate", "Ice --steps 1 --source ramp --glass ramp -o @ice.raw",
               "test pattern");

  g_autoptr (GBytes) bytes = test_read (test_path ("ice.raw"));
  for (int x = 0; x < 16; x++)
    g_assert_cmpint (((const guint8 *) g_bytes_get_data (bytes, NULL))[x], ==, (2 * x + 2) % 16);
}

static void
test_without_source (void)
{
  const guint8 zeros[256] = { 0 };

  write_game ();
  assert_says (0, "simulate", "Dry --steps 3 --as indices -o @dry.raw", "has no source");

  g_autoptr (GBytes) bytes = test_read (test_path ("dry.raw"));
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), zeros, sizeof zeros);
  assert_says (0, "simulate", "Dry --steps 3 --source ramp -o @dry.png", "test pattern");
  assert_says (0, "check", "", "has no source");
  assert_says (0, "export", "--procedural -o @all", "has no source");
  g_assert_false (g_file_test (test_path ("all/P/Dry.png"), G_FILE_TEST_EXISTS));
  assert_says (0, "simulate", "Wet --steps 48 -o @still.png", "");
  g_assert_true (is_same ("still.png", "all/P/Wet.png"));
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "Wet -o @x", "--steps" },
    { "Wet --steps -1 -o @x", "--steps" },
    { "Wet --steps 1", "-o" },
    { "Wet --steps 1 --every 0 -o @x", "--every" },
    { "Wet --steps 1 --every 1 -o -", "folder" },
    { "Wet --steps 1 --seed x -o @x", "--seed" },
    { "Wet --steps 1 --source Nothing -o @x", "no source" },
    { "Fire --steps 1 --source ramp -o @x", "Only a Wet" },
    { "Floor --steps 1 -o @x", "does not move" },
    { "Wet --steps 1 --from @floor.png -o @x", "not a saved state" },
    { "Wet --steps 1 --engine ut99 -o @x", "ut451-linux" },
    { "Wet --steps 1 --glass ramp -o @x", "Only an Ice" },
    { "Wet --steps 1 --flipped -o @x", "--against DIR" },
    { "Wet --against-engine ut469", "--steps" },
    { "Wet --against @Game", "nothing to compare" },
    { "Wet --against @Game --steps 1", "Leave out" },
  };

  write_game ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_says (2, "simulate", cases[i][0], cases[i][1]);
  g_assert_false (g_file_test (test_path ("x"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/simulate/options", test_options);
  g_test_add_func ("/simulate/against", test_against);
  g_test_add_func ("/simulate/engines", test_engines);
  g_test_add_func ("/simulate/hints", test_hints);
  g_test_add_func ("/simulate/ice-over-patterns", test_ice_over_patterns);
  g_test_add_func ("/simulate/without-source", test_without_source);
  g_test_add_func ("/simulate/mistakes", test_mistakes);
  return g_test_run ();
}

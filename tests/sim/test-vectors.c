/* The output of the retail code, on every path that this processor can run. */
#include "base/wg-text.h"
#include "sim/wg-drops.h"
#include "sim/wg-ice.h"
#include "sim/wg-water.h"
#include "support/test-sim.h"
#include "support/test-support.h"
#include "unreal/water/wg-state-file.h"

#define INT(object, name) json_object_get_int_member (object, name)
#define TEXT(object, name) json_object_get_string_member (object, name)
#define OBJECT(object, name)                                                                       \
  (json_object_has_member (object, name) ? json_object_get_object_member (object, name) : NULL)
#define LIST(object, name) json_object_get_array_member (object, name)

typedef void (*CaseFunc) (JsonObject *vector, const WgKernels *kernels);

static JsonNode *
load (const char *relative)
{
  g_autofree char *name = g_build_filename ("expected", relative, NULL);
  const char *path = test_shared (name);
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (path == NULL)
    return NULL;
  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  return json_parser_steal_root (parser);
}

static void
run_list (JsonArray *list, CaseFunc func, const WgKernels *kernels)
{
  g_assert_cmpuint (json_array_get_length (list), >, 0);
  for (guint i = 0; i < json_array_get_length (list); i++)
    func (json_array_get_object_element (list, i), kernels);
}

static void
run_cases (const char *relative, CaseFunc func, const WgKernels *kernels)
{
  g_autoptr (JsonNode) root = load (relative);

  if (root != NULL)
    run_list (JSON_NODE_HOLDS_ARRAY (root) ? json_node_get_array (root)
                                           : LIST (json_node_get_object (root), "cases"),
              func, kernels);
}

static void
assert_hex (const void *bytes, gsize size, const char *expected)
{
  g_autofree char *text = wg_text_to_hex (bytes, size, "");

  g_assert_cmpstr (text, ==, expected);
}

static void
copy_hex (void *to, gsize size, const char *text)
{
  g_autoptr (GBytes) bytes = wg_text_parse_hex (text);

  g_assert_cmpuint (g_bytes_get_size (bytes), ==, size);
  memcpy (to, g_bytes_get_data (bytes, NULL), size);
}

static void
set_properties (double *properties, JsonObject *values)
{
  for (int i = 0; values != NULL && i < WG_SIM_N_PROPERTIES; i++)
    properties[i] = json_object_get_double_member_with_default (
        values, wg_sim_property_get_info (i)->name, properties[i]);
}

/* Bare hex is 8 × 8. */
static WgImage *
read_input (JsonNode *node)
{
  JsonObject *input = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  WgImage *picture = wg_image_new_indexed (input != NULL ? INT (input, "width") : 8,
                                           input != NULL ? INT (input, "height") : 8, NULL);

  copy_hex (picture->indices, wg_image_count_texels (picture),
            input != NULL ? TEXT (input, "pixels") : json_node_get_string (node));
  return picture;
}

static WgEngine
get_engine (JsonObject *vector)
{
  WgEngine engine;

  g_assert_true (wg_engine_find (
      json_object_get_string_member_with_default (vector, "engine", "ut436"), &engine));
  return engine;
}

static WgSimSpec *
make_spec (WgSimKind kind, JsonObject *vector)
{
  WgSimSpec *spec =
      wg_sim_spec_new (kind, "Vector", json_object_get_int_member_with_default (vector, "width", 8),
                       json_object_get_int_member_with_default (vector, "height", 8));

  set_properties (spec->properties, OBJECT (vector, "props") ?: vector);
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      JsonNode *input = json_object_get_member (vector, wg_sim_role_get_name (role));

      if (input != NULL && !JSON_NODE_HOLDS_NULL (input))
        {
          g_autoptr (WgImage) picture = read_input (input);

          wg_sim_input_set (&spec->inputs[role], "Input", picture, WG_SIM_NONE);
        }
    }
  return spec;
}

static WgSim *
make_sim (WgSimKind kind, JsonObject *vector, WgRandom *random)
{
  g_autoptr (WgSimSpec) spec = make_spec (kind, vector);
  WgSim *sim = wg_sim_new (spec, get_engine (vector));

  if (OBJECT (vector, "input") != NULL)
    {
      g_autofree char *text = json_to_string (json_object_get_member (vector, "input"), FALSE);
      g_autoptr (WgSource) source = test_source (text, strlen (text));
      g_autoptr (WgJsonValue) input = wg_json_read_file (source, G_MAXINT, NULL);

      g_assert_true (wg_state_object_read (input, sim, random, NULL));
    }
  return sim;
}

/* Through the writer, so that it too is held to the vectors' form. */
static void
assert_state (WgSim *sim, const WgRandom *random, JsonObject *expected)
{
  g_autoptr (JsonObject) ours = wg_state_object_new (sim, random);
  g_autoptr (GList) names = json_object_get_members (expected);

  g_assert_cmpuint (g_list_length (names), >=, 6);
  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *theirs = json_object_get_member (expected, name->data);

      if (json_node_get_value_type (theirs) == G_TYPE_DOUBLE)
        g_assert_cmpfloat (json_object_get_double_member (ours, name->data), ==,
                           json_node_get_double (theirs));
      else if (!json_node_equal (json_object_get_member (ours, name->data), theirs))
        g_error ("“%s” differs", (char *) name->data);
    }
}

static void
check_random (JsonObject *vector, const WgKernels *kernels)
{
  WgRandom random;
  guint8 draws[600];

  wg_random_seed (&random, INT (vector, "seed"));
  assert_hex (random.table, WG_RANDOM_SIZE, TEXT (vector, "table"));
  for (gsize i = 0; i < sizeof draws; i++)
    draws[i] = wg_random_draw (&random, WG_GENERATOR_WORDS);
  assert_hex (draws, sizeof draws, TEXT (vector, "draws"));
  assert_hex (random.table, WG_RANDOM_SIZE, TEXT (vector, "table_after"));
  g_assert_cmpint (random.position, ==, INT (vector, "pos_after"));
}

static void
check_tables (JsonArray *list, WgSimKind kind)
{
  for (guint i = 0; i < json_array_get_length (list); i++)
    {
      JsonObject *vector = json_array_get_object_element (list, i);
      g_autoptr (WgSim) sim = make_sim (kind, vector, NULL);

      assert_hex (sim->table, WG_RENDER_TABLE_SIZE, TEXT (vector, "table"));
    }
}

static void
test_water_tables (void)
{
  g_autoptr (JsonNode) root = load ("water/tables.json");
  WgColour palette[WG_PALETTE_SIZE];
  guint8 bytes[1536];

  if (root == NULL)
    return;

  JsonObject *tables = json_node_get_object (root);
  assert_hex (wg_sine_table (), 256, TEXT (tables, "sine"));
  for (int i = 0; i < 1536; i++)
    bytes[i] = wg_water_table_at (i - 512);
  assert_hex (bytes, 1536, TEXT (tables, "water"));
  wg_sim_fill_water_palette (palette);
  for (int i = 0; i < 768; i++)
    bytes[i] = palette[i / 3] >> 8 * (i % 3);
  assert_hex (bytes, 768, TEXT (tables, "palette"));
  run_list (LIST (tables, "random"), check_random, NULL);
  check_tables (LIST (tables, "refraction"), WG_SIM_WET);
  check_tables (LIST (tables, "light"), WG_SIM_WAVE);
}

static void
test_fire_tables (void)
{
  g_autoptr (JsonNode) root = load ("fire-ice/tables.json");
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_FIRE, "Fire", 8, 8);
  g_autoptr (WgSim) sim = wg_sim_new (spec, WG_ENGINE_UT436);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  if (root == NULL)
    return;
  for (int heat = 0; heat < 256; heat++)
    {
      wg_sim_set_property (sim, WG_SIM_RENDER_HEAT, heat);
      g_checksum_update (checksum, sim->table, WG_RENDER_TABLE_SIZE);
    }
  g_assert_cmpstr (g_checksum_get_string (checksum), ==,
                   TEXT (json_node_get_object (root), "cooling_all_sha256"));
}

/* The later builds' updates have the wall clock as their second number. */
static void
check_schedule (JsonObject *vector, const WgKernels *kernels)
{
  g_autoptr (WgSim) sim = make_sim (WG_SIM_WAVE, vector, NULL);
  JsonArray *updates = LIST (vector, "updates");
  WgSchedule schedule;
  guint steps = 0;

  wg_schedule_init (&schedule, sim);
  schedule.still = json_object_get_boolean_member_with_default (vector, "no_fractal_anim", FALSE);
  for (guint i = 0; i < json_array_get_length (updates); i++)
    {
      JsonArray *update = json_array_get_array_element (updates, i);
      guint last = json_array_get_length (update) - 1;

      steps += wg_schedule_update (&schedule, json_array_get_double_element (update, 0),
                                   last == 3 ? json_array_get_double_element (update, 1) : 0);
      g_assert_cmpint (steps, ==, json_array_get_int_element (update, last - 1));
      g_assert_cmpfloat (schedule.accumulator, ==, json_array_get_double_element (update, last));
    }
}

static void
test_schedules (void)
{
  run_cases ("water/schedule.json", check_schedule, NULL);
}

static void
check_water (JsonObject *vector, const WgKernels *kernels)
{
  WgRandom random = { 0 };
  g_autoptr (WgSim) sim = make_sim (
      g_str_equal (TEXT (vector, "class"), "Wet") ? WG_SIM_WET : WG_SIM_WAVE, vector, &random);
  JsonArray *script = LIST (vector, "script");
  int type = json_object_get_int_member_with_default (OBJECT (vector, "props"), "DropType", 0);

  if (json_object_has_member (vector, "render_table"))
    {
      copy_hex (sim->table, WG_RENDER_TABLE_SIZE, TEXT (vector, "render_table"));
      sim->table_wave_amp = WG_NO_WAVE_AMP;
    }
  for (guint i = 0; i < json_array_get_length (script); i++)
    {
      JsonObject *entry = json_array_get_object_element (script, i);
      const char *op = TEXT (entry, "op");
      int args[3] = { 0 };

      for (guint k = 0; k < json_array_get_length (LIST (entry, "args")); k++)
        args[k] = json_array_get_double_element (LIST (entry, "args"), k);
      set_properties (sim->properties, OBJECT (entry, "props"));
      if (OBJECT (entry, "props") != NULL)
        type = json_object_get_int_member_with_default (OBJECT (entry, "props"), "DropType", type);

      if (g_str_equal (op, "step"))
        while (args[0]-- > 0)
          wg_sim_step (sim, &random, kernels, NULL);
      else if (g_str_equal (op, "add"))
        wg_drops_add (sim, &random, type, args[0], args[1]);
      else if (g_str_equal (op, "delete"))
        wg_drops_delete (sim, args[0], args[1], args[2]);
      else if (g_str_equal (op, "touch"))
        wg_water_touch (sim, args[0], args[1], args[2]);
      else
        wg_water_clear (sim, args[0]);
      if (OBJECT (entry, "expect") != NULL)
        assert_state (sim, &random, OBJECT (entry, "expect"));
    }
}

static void
test_water_states (gconstpointer kernels)
{
  const char *folder = test_shared ("expected/water/states");
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;
  guint n_cases = 0;

  if (folder == NULL)
    return;
  for (; (name = g_dir_read_name (dir)) != NULL; n_cases++)
    {
      g_autofree char *relative = g_build_filename ("water/states", name, NULL);
      g_autoptr (JsonNode) root = load (relative);

      g_test_message ("%s", name);
      check_water (json_node_get_object (root), kernels);
    }
  g_assert_cmpuint (n_cases, >=, 62);
}

static void
check_steps (WgSim *sim, WgRandom *random, JsonObject *vector, const WgKernels *kernels)
{
  JsonObject *after = OBJECT (vector, "after");
  double dt = json_object_get_double_member_with_default (vector, "dt", 0);
  guint n_checked = 0;

  g_test_message ("%s", TEXT (vector, "name"));
  for (int step = 0; step <= 48; step++)
    {
      g_autofree char *key = g_strdup_printf ("%d", step);
      g_autoptr (WgSim) midway = NULL;

      if (OBJECT (after, key) != NULL)
        {
          assert_state (sim, random, OBJECT (after, key));
          n_checked++;
        }
      if (dt != 0)
        wg_ice_step (sim, dt);
      else
        wg_sim_step (sim, random, kernels, &midway);
      if (step == 0 && midway != NULL && sim->kind == WG_SIM_FIRE)
        assert_hex (midway->pixels, wg_sim_count_pixels (sim),
                    TEXT (vector, "pixels_before_first_filter"));
    }
  g_assert_cmpuint (n_checked, ==, json_object_get_size (after));
}

static void
check_fire (JsonObject *vector, const WgKernels *kernels)
{
  WgRandom random = { 0 };
  g_autoptr (WgSim) sim = make_sim (WG_SIM_FIRE, vector, &random);

  check_steps (sim, &random, vector, kernels);
}

static void
test_fire_states (gconstpointer kernels)
{
  run_cases ("fire-ice/fire-scenes.json", check_fire, kernels);
  run_cases ("fire-ice/fire-sparks.json", check_fire, kernels);
}

static void
check_fire_loading (JsonObject *vector, const WgKernels *kernels)
{
  g_autoptr (WgSimSpec) spec = make_spec (WG_SIM_FIRE, vector);
  g_autoptr (GBytes) tail = wg_text_parse_hex (TEXT (vector, "trailing_bytes"));
  gsize size;
  const guint8 *bytes = g_bytes_get_data (tail, &size);
  JsonObject *loaded = OBJECT (vector, "loaded");

  /* The count before the records is shorter than one of them. */
  for (gsize i = 0; i < size / 8; i++)
    wg_sim_spec_set_slot (spec, i, (const WgSlot *) (bytes + size % 8) + i, NULL);

  g_autoptr (WgSim) sim = wg_sim_new (spec, WG_ENGINE_UT436);
  g_assert_cmpint (sim->n_slots, ==, INT (loaded, "SparksLimit"));
  g_assert_cmpint (sim->n_live, ==, INT (loaded, "num_sparks"));
  for (int i = 0; i < sim->n_slots; i++)
    assert_hex (&sim->slots[i], sizeof (WgSlot),
                json_array_get_string_element (LIST (loaded, "slots"), i));
}

static void
test_fire_loading (void)
{
  run_cases ("fire-ice/fire-load.json", check_fire_loading, NULL);
}

static void
check_ice (JsonObject *vector, const WgKernels *kernels)
{
  WgRandom random = { 0 };
  g_autoptr (WgSim) sim = make_sim (WG_SIM_ICE, vector, &random);
  JsonObject *loaded = OBJECT (vector, "loaded");

  check_steps (sim, &random, vector, kernels);
  g_assert_cmpint (sim->reads[WG_SIM_SOURCE] != NULL, ==, INT (loaded, "has_source"));
  g_assert_cmpint (sim->reads[WG_SIM_GLASS] != NULL, ==, INT (loaded, "has_glass"));
  g_assert_cmpint (sim->frozen, ==, INT (loaded, "frozen"));
  g_assert_cmpint (wg_sim_get_palette (sim) != sim->spec->palette, ==,
                   INT (loaded, "uses_source_palette"));
}

static void
test_ice (void)
{
  run_cases ("fire-ice/ice.json", check_ice, wg_kernels_get_best ());
}

/* These states have only the live slots, and the part of the random table that is used. */
static void
check_build (JsonObject *vector, const WgKernels *kernels)
{
  WgSimKind kind = WG_SIM_WET;
  WgRandom random;

  while (!g_str_equal (TEXT (vector, "class"), wg_sim_kind_get_name (kind)))
    kind++;

  g_autoptr (WgSimSpec) spec = make_spec (kind, vector);
  JsonArray *slots =
      kind == WG_SIM_ICE ? NULL : LIST (vector, kind == WG_SIM_FIRE ? "sparks" : "drops");
  for (guint i = 0; slots != NULL && i < json_array_get_length (slots); i++)
    {
      guint8 bytes[sizeof (WgSlot)];

      for (guint k = 0; k < sizeof bytes; k++)
        bytes[k] = json_array_get_int_element (json_array_get_array_element (slots, i), k);
      wg_sim_spec_set_slot (spec, i, (const WgSlot *) bytes, NULL);
    }

  g_autoptr (WgSim) sim = wg_sim_new (spec, get_engine (vector));
  g_test_message ("%s %s", TEXT (vector, "engine"), TEXT (vector, "name"));
  wg_random_seed (&random, 1);
  for (int step = 1; step <= 2; step++)
    {
      JsonObject *expected = OBJECT (OBJECT (vector, "after"), step == 1 ? "1" : "2");

      wg_sim_step (sim, &random, kernels, NULL);
      assert_hex (random.table, 64, TEXT (expected, "random"));
      json_object_remove_member (expected, "random");

      WgSim live = *sim;
      live.n_slots = sim->n_live;
      assert_state (&live, &random, expected);
    }
}

static void
test_build_states (gconstpointer kernels)
{
  run_cases ("engine-builds/states.json", check_build, kernels);
}

static void
test_build_tables (void)
{
  g_autoptr (JsonNode) root = load ("engine-builds/states.json");

  if (root == NULL)
    return;
  check_tables (LIST (json_node_get_object (root), "light"), WG_SIM_WAVE);
  run_list (LIST (json_node_get_object (root), "schedule"), check_schedule, NULL);
}

int
main (int argc, char **argv)
{
  const WgKernels *kernels;

  test_init (&argc, &argv);
  g_test_add_func ("/vectors/water-tables", test_water_tables);
  g_test_add_func ("/vectors/fire-tables", test_fire_tables);
  g_test_add_func ("/vectors/schedules", test_schedules);
  g_test_add_func ("/vectors/fire-loading", test_fire_loading);
  g_test_add_func ("/vectors/ice", test_ice);
  g_test_add_func ("/vectors/build-tables", test_build_tables);
  for (guint i = 0; (kernels = wg_kernels_get (i)) != NULL; i++)
    {
      g_autofree char *water = g_strconcat ("/vectors/water/", kernels->name, NULL);
      g_autofree char *fire = g_strconcat ("/vectors/fire/", kernels->name, NULL);
      g_autofree char *builds = g_strconcat ("/vectors/builds/", kernels->name, NULL);

      g_test_add_data_func (builds, kernels, test_build_states);
      g_test_add_data_func (water, kernels, test_water_states);
      g_test_add_data_func (fire, kernels, test_fire_states);
    }
  return g_test_run ();
}

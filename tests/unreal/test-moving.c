/* Textures that move, loaded from packages: our own, and the real ones with the retail hashes. */
#include "sample/wg-procedural-builder.h"
#include "support/test-sim.h"
#include "support/test-support.h"
#include "unreal/textures/wg-unreal-texture.h"
#include "unreal/textures/wg-unreal-timeline.h"

static WgGame *
save_game (WgPackageBuilder *builder)
{
  g_autoptr (GBytes) bytes = wg_package_builder_finish (builder);

  test_write ("Textures/Moving.utx", bytes);
  return wg_game_new (test_path (""));
}

static WgExport
find (WgGame *game, const char *path, const char *object)
{
  WgUePackage *package = wg_game_get_package (game, path, NULL);
  WgExport export = { package };

  g_assert_nonnull (package);
  do
    export.reference = wg_ue_package_find (package, object, NULL, export.reference);
  while (export.reference != 0 && !wg_ue_entry_is_texture (wg_export_get_entry (&export)));
  g_assert_cmpint (export.reference, >, 0);
  return export;
}

static WgTimeline *
open_timeline (WgGame *game, WgExport export)
{
  g_autoptr (GError) error = NULL;
  WgTimeline *timeline = wg_unreal_timeline_new (game, &export, 1, NULL, NULL, &error);

  g_assert_no_error (error);
  return timeline;
}

static WgExport
find_own (WgGame *game, const char *object)
{
  return find (game, test_path ("Textures/Moving.utx"), object);
}

static char *
join_notes (WgTimeline *timeline)
{
  g_autoptr (GPtrArray) notes = wg_sim_state_list_notes (wg_timeline_get_state (timeline), 0);

  g_ptr_array_add (notes, NULL);
  return g_strjoinv ("\n", (char **) notes->pdata);
}

/* The inputs lie in another package, and so does the palette that comes with the source. */
static void
test_every_kind (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgPackageBuilder) other = wg_package_builder_new (69);
  g_autoptr (GPtrArray) specs = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_sim_spec_unref);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ICE; kind++)
    {
      WgSimSpec *spec = test_random_spec (rand, kind, 32, 16, kind == WG_SIM_ICE ? 0 : 200);
      int inputs[WG_SIM_N_ROLES] = { 0 };

      wg_sim_spec_set (spec, WG_SIM_PRIME_COUNT, 30 * kind);
      for (int role = 0; role < WG_SIM_N_ROLES; role++)
        if (spec->inputs[role].picture != NULL)
          {
            g_autofree char *path = g_strdup_printf ("Other.Input%d%d", kind, role);

            wg_package_builder_add_texture (other, path + strlen ("Other."),
                                            spec->inputs[role].picture, FALSE);
            inputs[role] = wg_package_builder_import (builder, "Texture", path);
          }
      wg_package_builder_add_procedural (builder, spec, inputs[WG_SIM_SOURCE],
                                         inputs[WG_SIM_GLASS]);
      g_ptr_array_add (specs, spec);
    }

  g_autoptr (GBytes) bytes = wg_package_builder_finish (other);
  test_write ("Textures/Other.utx", bytes);

  g_autoptr (WgGame) game = save_game (builder);
  for (guint i = 0; i < specs->len; i++)
    {
      WgSimSpec *spec = specs->pdata[i];
      WgExport export = find_own (game, spec->name);
      g_autoptr (WgTimeline) loaded = open_timeline (game, export);
      g_autoptr (WgTimeline) direct = test_timeline (spec);
      g_autoptr (WgSimFrame) first = wg_timeline_dup_frame (loaded);
      g_autoptr (GArray) rows = wg_sim_frame_list_slots (first);

      g_assert_cmpuint (rows->len, ==, spec->slots->len);
      for (guint k = 0; k < rows->len; k++)
        {
          const WgSlotRow *row = &g_array_index (rows, WgSlotRow, k);
          g_autoptr (GBytes) stored = wg_location_read (&row->location, NULL);

          g_assert_cmpmem (g_bytes_get_data (stored, NULL), g_bytes_get_size (stored), &row->slot,
                           8);
        }
      test_seek (direct, MAX (30 * i, 48));

      g_autoptr (WgTexture) texture = wg_unreal_texture_open (game, &export, NULL, NULL);
      g_autoptr (WgImage) still = wg_texture_load_image (texture, 0, NULL, NULL);
      g_autoptr (WgImage) expected =
          wg_sim_dup_picture (wg_timeline_get_state (direct)->textures[0]);

      g_assert_cmpmem (still->indices, 512, expected->indices, 512);
      g_assert_cmpmem (still->palette, 1024, expected->palette, 1024);
      g_assert_cmpmem (texture->palette->shown, 1024, expected->palette, 1024);
      g_assert_null (wg_texture_locate_texel (texture, 0, 1, 1).source);
    }
}

static void
test_bad_sources (void)
{
  static const char *const expected[] = { "has no source", "package Gone",  "discards",
                                          "compressed",    "not a texture", "lead back" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (WgImage) large = test_noise (rand, 32, 32);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int sources[G_N_ELEMENTS (expected)] = { 0 };

  sources[1] = wg_package_builder_import (builder, "Texture", "Gone.Floor");
  sources[2] = wg_package_builder_add_texture (builder, "Large", large, FALSE);
  sources[3] = wg_package_builder_declare (builder, "Texture", "Dxt");
  wg_package_builder_begin_texture (builder, sources[3], 4, 4, 0);
  wg_package_builder_add_byte (builder, "Format", 3);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_u8 (wg_package_builder_get_file (builder), 1);
  wg_package_builder_add_mip (builder, 4, 4, large->indices, 8);
  sources[4] = wg_package_builder_add_palette (builder, "Colours", large->palette, 256);
  sources[5] = wg_package_builder_declare (builder, "WetTexture", "Wet5");
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autofree char *name = g_strdup_printf ("Wet%zu", i);
      g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_WET, name, 16, 16);

      wg_package_builder_add_procedural (builder, spec, sources[i], 0);
    }

  g_autoptr (WgGame) game = save_game (builder);
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autofree char *name = g_strdup_printf ("Wet%zu", i);
      WgExport export = find_own (game, name);
      g_autoptr (WgTimeline) timeline = open_timeline (game, export);
      g_autofree char *notes = join_notes (timeline);
      g_autoptr (GError) error = NULL;
      g_autoptr (WgTexture) texture = wg_unreal_texture_open (game, &export, NULL, &error);

      test_assert_contains (notes, expected[i]);
      g_assert_true ((texture != NULL) == (i == 5));
      if (texture == NULL)
        g_assert_error (error, WG_ERROR, WG_ERROR_MISSING);

      wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_SOURCE });
      test_seek (timeline, 1);

      g_autofree char *labelled = join_notes (timeline);
      test_assert_contains (labelled, "test pattern");
      g_assert_null (strstr (labelled, expected[i]));
      g_assert_cmpint (wg_timeline_get_state (timeline)->textures[0]->pixels[16 + 9], ==, 9);
    }
}

static void
test_chains (void)
{
  static const struct
  {
    const char *name, *next, *order, *note;
  } frames[] = {
    { "A", "B", "ABCBC", "loops back" },
    { "B", "C", "BCBCB", "" },
    { "C", "B", "CBCBC", "" },
    { "D", "E", "DEDED", "" },
    { "E" },
    { "F", "Gone.G", "FFFFF", "cannot be followed" },
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (WgImage) image = test_noise (rand, 4, 4);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++)
    {
      const char *next = frames[i].next;
      int reference =
          next == NULL ? 0
                       : (next[1] != '\0' ? wg_package_builder_import
                                          : wg_package_builder_declare) (builder, "Texture", next);

      wg_package_builder_add_frame (builder, frames[i].name, image, reference, 4);
    }

  g_autoptr (WgGame) game = save_game (builder);
  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++)
    {
      WgExport export = find_own (game, frames[i].name);

      if (frames[i].next == NULL)
        {
          g_assert_null (wg_unreal_timeline_new (game, &export, 1, NULL, NULL, NULL));
          continue;
        }

      g_autoptr (WgTimeline) timeline = open_timeline (game, export);
      g_autofree char *notes = join_notes (timeline);
      test_assert_contains (notes, frames[i].note);
      for (int step = 0; step < 5; step++)
        {
          const WgSim *sim = wg_timeline_get_state (timeline)->textures[0];

          g_assert_cmpmem (g_array_index (sim->spec->film, WgFilmFrame, sim->film_index).name, 1,
                           &frames[i].order[step], 1);
          g_assert_cmpuint (wg_timeline_advance (timeline, 0.25), ==, 1);
        }
    }
}

static void
test_real (gconstpointer data)
{
  const char *root = test_shared ("corpus/ut99");
  GPtrArray *table = test_shared_table (data);

  if (table == NULL)
    return;

  g_autoptr (WgGame) game = wg_game_new (root);
  gboolean has_builds = strstr (data, "engine-builds") != NULL;
  WgEngine engine = WG_ENGINE_UT436;

  g_assert_cmpuint (table->len, >, 100);
  for (guint row = 0; row < table->len; row++)
    for (guint path = 0; wg_kernels_get (path) != NULL; path++)
      {
        g_assert_true (!has_builds || wg_engine_find (test_cell (table, row, "engine"), &engine));
        wg_game_set_engine (game, engine);

        g_autofree char *file =
            g_strdup_printf ("%s/Textures/%s.utx", root, test_cell (table, row, "package"));
        g_autoptr (WgTimeline) timeline =
            open_timeline (game, find (game, file, test_cell (table, row, "object")));

        wg_timeline_set_kernels (timeline, wg_kernels_get (path));
        if (strstr (has_builds ? test_cell (table, row, "source") : data, "ramp") != NULL)
          wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_SOURCE });
        test_seek (timeline, test_cell_int (table, row, "steps"));

        const WgSim *sim = wg_timeline_get_state (timeline)->textures[0];
        g_autofree char *hash = test_hash (sim->pixels, wg_sim_count_pixels (sim));
        g_assert_cmpstr (hash, ==, test_cell (table, row, "sha256"));
      }
}

static void
test_real_chain (void)
{
  const char *root = test_shared ("corpus/ut99");

  if (root == NULL)
    return;

  g_autoptr (WgGame) game = wg_game_new (root);
  g_autofree char *file = g_build_filename (root, "Textures", "LadrStatic.utx", NULL);
  g_autoptr (WgTimeline) timeline = open_timeline (game, find (game, file, "Static.Static_A00"));
  g_autoptr (GString) stepped = g_string_new (NULL);
  WgSchedule schedule = *wg_timeline_get_schedule (timeline);

  for (int update = 1; update <= 20; update++)
    if (wg_schedule_update (&schedule, 1.0F / 64, 0) > 0)
      g_string_append_printf (stepped, "%d ", update);
  g_assert_cmpstr (stepped->str, ==, "3 5 7 9 11 13 15 18 20 ");
  g_assert_cmpuint (wg_timeline_get_state (timeline)->textures[0]->spec->film->len, >, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/moving/every-kind", test_every_kind);
  g_test_add_func ("/moving/bad-sources", test_bad_sources);
  g_test_add_func ("/moving/chains", test_chains);
  g_test_add_data_func ("/moving/real-water", "expected/water/real.tsv", test_real);
  g_test_add_data_func ("/moving/real-ramp", "expected/water/real-ramp.tsv", test_real);
  g_test_add_data_func ("/moving/real-fire-and-ice", "expected/fire-ice/real.tsv", test_real);
  g_test_add_data_func ("/moving/real-builds", "expected/engine-builds/real.tsv", test_real);
  g_test_add_func ("/moving/real-chain", test_real_chain);
  return g_test_run ();
}

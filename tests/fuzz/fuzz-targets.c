#include "fuzz/fuzz-targets.h"

#include "analysis/wg-entity-diff.h"
#include "analysis/wg-ranges.h"
#include "analysis/wg-reviews.h"
#include "base/wg-output.h"
#include "base/wg-text.h"
#include "export/wg-state-file.h"
#include "formats/unreal/wg-ue-ini.h"
#include "fuzz/fuzz-exercise.h"
#include "fuzz/fuzz-seeds.h"
#include "game/wg-package-index.h"
#include "support/test-files.h"

static char *scratch;

static char *
save (const char *relative, GBytes *bytes)
{
  char *path = g_build_filename (scratch, relative, NULL);

  g_assert_true (wg_output_save (path, bytes, NULL));
  return path;
}

void
fuzz_targets_init (const char *folder)
{
  g_autoptr (GBytes) lender = test_build_lender (WG_OPAQUE);

  scratch = g_strdup (folder);
  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  g_free (save ("files/Lender.utx", lender));
  g_free (save ("Game/Textures/Lender.utx", lender));
}

static gboolean
run_file (const char *relative, GBytes *input)
{
  g_autofree char *path = save (relative, input);

  return fuzz_exercise_file (path) == 0;
}

static gboolean
run_package (GBytes *input)
{
  return run_file ("files/Input.utx", input);
}

static gboolean
run_level (GBytes *input)
{
  return run_file ("files/Level.unr", input);
}

static gboolean
run_bsp (GBytes *input)
{
  return run_file ("files/input.bsp", input);
}

static gboolean
run_dds (GBytes *input)
{
  return run_file ("files/input.dds", input);
}

static gboolean
run_png (GBytes *input)
{
  return run_file ("files/input.png", input);
}

static gboolean
run_zip (GBytes *input)
{
  g_autoptr (GBytes) map = wg_bsp_build (&(WgBspPlan){ "VBSP", 20, .lumps[40] = input });

  return run_bsp (map);
}

static WgEntities *
read_entities (GBytes *bytes)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("input.ent", bytes, NULL);
  WgEntities *entities = wg_entities_new ();

  wg_entities_read_file (entities, "file", source, NULL);
  return entities;
}

static gboolean
run_entities (GBytes *input)
{
  g_autoptr (GBytes) half = g_bytes_new_from_bytes (input, 0, g_bytes_get_size (input) / 2);
  g_autoptr (WgEntities) all = read_entities (input), some = read_entities (half);
  g_autoptr (GArray) none = wg_entity_diff_run (all, all), changes = wg_entity_diff_run (some, all);

  g_assert_cmpuint (none->len, ==, 0);
  for (guint i = 0; i < changes->len; i++)
    g_free (wg_entity_change_summarise (&g_array_index (changes, WgEntityChange, i)));
  return run_file ("files/input.ent", input);
}

static gboolean
leaves_game (const char *pattern)
{
  const char *up = strstr (pattern, "..");

  return *pattern == '/' || *pattern == '\\' || (up != NULL && strstr (up + 2, "..") != NULL);
}

static gboolean
run_ini (GBytes *input)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("Game.ini", input, NULL);
  g_autoptr (WgUeIni) ini = wg_ue_ini_read (source, NULL);

  /* What lies outside the scratch folder is none of a test's business. */
  for (guint i = 0; ini != NULL && i < ini->paths->len; i++)
    if (leaves_game (ini->paths->pdata[i]))
      return FALSE;

  g_autofree char *root = g_build_filename (scratch, "Game", NULL);
  g_free (save ("Game/System/Game.ini", input));
  WgPackageIndex *index = wg_package_index_new (root);
  g_autofree char *found = wg_package_index_find (index, "Lender", root, NULL);
  g_ptr_array_unref (wg_package_index_list (index, root));
  wg_package_index_free (index);
  return found != NULL && ini->paths->len > 0;
}

static gboolean
run_layout (GBytes *input)
{
  static WgBsp *bsp;
  g_autofree char *text =
      g_strndup (g_bytes_get_data (input, NULL) ?: "", g_bytes_get_size (input));
  g_autoptr (GError) error = NULL;
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (text, FALSE, &error);

  if (layout == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return FALSE;
    }
  if (bsp == NULL)
    {
      g_autoptr (GBytes) map = test_build_map ((WgBspPlan){ "rBSP", 37 });
      g_autoptr (WgSource) source = wg_source_new_for_bytes ("map.bsp", map, NULL);

      bsp = wg_bsp_load (source, NULL, NULL, NULL);
    }

  g_autoptr (WgTable) table = wg_table_new_records (&bsp->lumps[1].copies[0], layout, 3);
  g_autoptr (GArray) ranges = wg_ranges_measure (table, bsp, &(WgProgress){ 0 }, NULL, NULL);
  for (guint i = 0; i < ranges->len; i++)
    g_free (wg_range_format (&g_array_index (ranges, WgRange, i)));
  fuzz_exercise_table (table);
  return TRUE;
}

static WgSimKind
find_kind (GBytes *state)
{
  gsize size;
  const char *text = g_bytes_get_data (state, &size);

  for (WgSimKind kind = WG_SIM_WET; size > 0 && kind <= WG_SIM_ANIMATION; kind++)
    if (g_strstr_len (text, (gssize) size, wg_sim_kind_get_name (kind)) != NULL)
      return kind;
  return size % (WG_SIM_ANIMATION + 1);
}

static gboolean
run_state (GBytes *input)
{
  g_autoptr (WgTimeline) timeline = fuzz_timeline_new (find_kind (input));
  WgSimState *state = wg_state_file_decode (wg_timeline_get_state (timeline), input, NULL);

  if (state == NULL)
    return FALSE;
  wg_timeline_start_from (timeline, state);
  fuzz_exercise_timeline (timeline);

  /* Whatever was loaded can be saved and loaded again. */
  g_autoptr (GBytes) saved = wg_state_file_encode (wg_timeline_get_state (timeline));
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSimState) again =
      wg_state_file_decode (wg_timeline_get_state (timeline), saved, &error);
  g_assert_no_error (error);
  return TRUE;
}

static gboolean
run_reviews (GBytes *input)
{
  g_autofree char *path = save ("waterglass/reviews.json", input);
  g_autoptr (WgReviews) reviews = wg_reviews_new (), again = wg_reviews_new ();
  gboolean loaded = wg_reviews_load (reviews, NULL);

  /* A sound file takes a new verdict, and any other is left as it is. */
  wg_reviews_set (reviews, "0c", "Pkg.New", WG_VERDICT_REDO, NULL);
  g_assert_cmpint (wg_reviews_save (reviews, NULL), ==, loaded);
  g_assert_cmpint (wg_reviews_load (again, NULL), ==, loaded);

  g_autoptr (GBytes) after = test_read (path);
  g_assert_true (loaded ? wg_reviews_get (again, "0c", "Pkg.New", NULL) == WG_VERDICT_REDO
                        : g_bytes_equal (input, after));
  return loaded;
}

const FuzzTarget fuzz_targets[] = {
  { "package", fuzz_sow_packages, run_package, 2000 },
  { "level", fuzz_sow_levels, run_level, 1000 },
  { "bsp", fuzz_sow_maps, run_bsp, 2100 },
  { "entities", fuzz_sow_entities, run_entities, 500 },
  { "zip", fuzz_sow_zips, run_zip, 300 },
  { "dds", fuzz_sow_dds, run_dds, 1200 },
  { "png", fuzz_sow_pngs, run_png, 1000, fuzz_repair_png },
  { "ini", fuzz_sow_inis, run_ini, 500 },
  { "layout", fuzz_sow_layouts, run_layout, 500 },
  { "state", fuzz_sow_states, run_state, 1000 },
  { "reviews", fuzz_sow_reviews, run_reviews, 300 },
  { NULL },
};

GPtrArray *
fuzz_target_list_seeds (const FuzzTarget *target)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  target->sow (seeds);
  return seeds;
}

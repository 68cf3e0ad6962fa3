#include "fuzz/fuzz-targets.h"

#include "base/output/wg-output.h"
#include "base/table/wg-sort.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "bsp/diff/wg-entity-diff.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/entities/wg-entity-text.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/records/wg-ranges.h"
#include "bsp/water/wg-water-bodies.h"
#include "bsp/world/materials/wg-shader-script.h"
#include "files/wg-file.h"
#include "fuzz/fuzz-archives.h"
#include "fuzz/fuzz-exercise.h"
#include "fuzz/fuzz-objects.h"
#include "fuzz/fuzz-pictures.h"
#include "fuzz/fuzz-seeds.h"
#include "image/png/wg-png.h"
#include "image/quake/wg-miptex.h"
#include "image/wg-mip-stack.h"
#include "packs/build/wg-manifest.h"
#include "packs/wg-reviews.h"
#include "scenes/sync/wg-frames.h"
#include "scenes/sync/wg-replica.h"
#include "scenes/wg-scene-asset.h"
#include "support/test-maps.h"
#include "unreal/package/wg-ue-ini.h"
#include "unreal/water/compare/wg-comparison.h"
#include "unreal/water/wg-state-file.h"
#include "unreal/wg-package-index.h"

#include <stdio.h>

#define NUMBER_CHARACTERS "0123456789-.e"

static char *scratch;

static char *
save (const char *relative, GBytes *bytes)
{
  char *path = g_build_filename (scratch, relative, NULL);

  g_assert_true (wg_output_save (path, bytes, NULL));
  return path;
}

/* Takes over BYTES. */
static void
furnish (const char *relative, GBytes *bytes)
{
  g_free (save (relative, bytes));
  g_bytes_unref (bytes);
}

void
fuzz_targets_init (const char *folder)
{
  g_autoptr (WgImage) tile = test_pattern (5, 3);

  scratch = g_strdup (folder);
  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  fuzz_archives_init (folder);
  fuzz_pictures_init (folder);
  furnish ("files/Lender.utx", test_build_lender (WG_OPAQUE));
  furnish ("Game/Textures/Lender.utx", test_build_lender (WG_OPAQUE));
  furnish ("maps/water.bsp", test_build_water_map ());
  furnish ("maps/quake.bsp", test_build_textured_map (29));
  furnish ("maps/source.bsp", test_build_source_map ());
  furnish ("nova/textures/tile.png", wg_png_encode (tile));
  furnish ("nova/models/shape.obj",
           test_text ("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nf 1/1 2/1 3/1\n"));
  furnish ("nova/models/clad.obj",
           test_text ("mtllib input.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 1\nvt 2 0\n"
                      "usemtl wall\nf 1/1 2/2 3/1\nf 1/1 3/2 4/2\nusemtl a b\nf 1/1 2/2 4/1\n"));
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
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("input.png", input, NULL);
  g_autoptr (WgImage) as_nova = wg_png_decode_as_nova (source, &(WgPngVerdict){ 0 }, NULL);

  if (as_nova != NULL)
    wg_image_unref (wg_mip_stack_new (as_nova));
  return run_file ("files/input.png", input);
}

static gboolean
run_zip (GBytes *input)
{
  g_autoptr (GBytes) map = wg_bsp_build (&(WgBspPlan){ "VBSP", 20, .lumps[40] = input });

  return run_bsp (map);
}

/* For a file that MAP reads without being asked to. */
static gboolean
run_map_with (const char *map, const char *relative, GBytes *input)
{
  g_autofree char *path = save (relative, input),
                  *opened = g_build_filename (scratch, "maps", map, NULL);
  gboolean is_sound = fuzz_exercise_file (opened) == 0;

  g_assert_no_errno (remove (path));
  return is_sound;
}

static gboolean
run_lump (GBytes *input)
{
  return run_file ("files/gone.bsp.002c.bsp_lump", input) &&
         run_map_with ("water.bsp", "maps/water.bsp.002c.bsp_lump", input) &&
         g_bytes_get_size (input) % sizeof (WgWaterRecord) == 0;
}

static gboolean
run_patch (GBytes *input)
{
  gboolean is_sound = run_file ("files/gone_l_0.lmp", input);

  return run_map_with ("source.bsp", "maps/source_l_0.lmp", input) && is_sound;
}

static gboolean
run_palette (GBytes *input)
{
  return run_map_with ("quake.bsp", "maps/palette.lmp", input) &&
         g_bytes_get_size (input) >= WG_MIPTEX_PALETTE_BYTES;
}

static const WgBsp *
get_plain_map (void)
{
  static WgBsp *bsp;

  if (bsp == NULL)
    {
      g_autoptr (GBytes) map = test_build_map ((WgBspPlan){ "rBSP", 37 });
      g_autoptr (WgSource) source = wg_source_new_for_bytes ("map.bsp", map, NULL);

      bsp = wg_bsp_load (source, NULL, NULL, NULL);
    }
  return bsp;
}

static gboolean
run_guesses (GBytes *input)
{
  g_autofree char *path = save ("waterglass/layouts.ini", input);
  const WgBsp *bsp = get_plain_map ();
  g_auto (WgGuess) guess = wg_guesses_lookup (bsp, &bsp->lumps[1], NULL);
  g_autoptr (WgTable) table = guess.layout != NULL ? wg_table_new_records (&bsp->lumps[1].copies[0],
                                                                           guess.layout, guess.skip)
                                                   : NULL;

  if (table != NULL)
    fuzz_exercise_table (table);
  wg_guesses_remember (bsp, &bsp->lumps[2], &guess, NULL, NULL);
  g_assert_no_errno (remove (path));
  return guess.layout != NULL;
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
run_shader_script (GBytes *input)
{
  g_autofree char *text =
      wg_text_from_file_contents (g_bytes_get_data (input, NULL) ?: "", g_bytes_get_size (input));
  g_autoptr (GHashTable) table = wg_shader_table_new ();

  wg_shader_table_want (table, "wall");
  wg_shader_script_read (table, text, "input.shader", NULL);
  return wg_shader_table_get (table, "wall") != NULL;
}

static gboolean
leaves_folder (const char *pattern)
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
    if (leaves_folder (ini->paths->pdata[i]))
      return FALSE;

  g_autofree char *root = g_build_filename (scratch, "Game", NULL);
  g_free (save ("Game/System/Game.ini", input));
  WgPackageIndex *index = wg_package_index_new (root);
  g_autofree char *found = wg_package_index_find (index, "Lender", root, NULL);
  g_ptr_array_unref (wg_package_index_list (index, root));
  wg_package_index_free (index);
  return found != NULL && ini != NULL && ini->paths->len > 0;
}

static gboolean
run_layout (GBytes *input)
{
  const WgBsp *bsp = get_plain_map ();
  g_autofree char *text =
      g_strndup (g_bytes_get_data (input, NULL) ?: "", g_bytes_get_size (input));
  g_autoptr (GError) error = NULL;
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (text, FALSE, &error);

  if (layout == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return FALSE;
    }
  g_autoptr (WgTable) table = wg_table_new_records (&bsp->lumps[1].copies[0], layout, 3);
  g_autoptr (GArray) ranges = wg_ranges_measure (table, NULL, bsp, NULL, NULL);
  for (guint i = 0; i < ranges->len; i++)
    g_free (wg_range_format (&g_array_index (ranges, WgRange, i)));
  fuzz_exercise_table (table);
  return TRUE;
}

/* What follows the last semicolon is the order. */
static gboolean
run_filter (GBytes *input)
{
  g_autofree char *text =
      g_strndup (g_bytes_get_data (input, NULL) ?: "", g_bytes_get_size (input));
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse ("f:x b:flags 3s:name", FALSE, NULL);
  g_autoptr (WgEntities) entities = wg_map_load_entities (get_plain_map (), NULL);
  g_autoptr (WgTable) records =
                          wg_table_new_records (&get_plain_map ()->lumps[1].copies[0], layout, 0),
                      list = wg_entities_tabulate (entities);
  char *order = strrchr (text, ';');
  gboolean is_sound = FALSE;

  if (order != NULL)
    *order++ = '\0';
  for (WgTable **table = (WgTable *[]){ records, list, NULL }; *table != NULL; table++)
    {
      g_autoptr (WgRows) rows = NULL;
      g_autoptr (GError) error = NULL;

      is_sound |=
          wg_table_query (*table, &(WgTableQuery){ text, order }, &rows, NULL, NULL, &error);
      g_assert_true (error == NULL || g_utf8_validate (error->message, -1, NULL));
    }
  return is_sound;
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

/* Whatever a pack's manifest said of a file, it says again once it has been saved. */
static gboolean
run_manifest (GBytes *input)
{
  const char *place = "Textures/Pkg/Fence.dds";
  g_autofree char *path = save ("pack/" WG_MANIFEST_NAME, input),
                  *folder = g_path_get_dirname (path);
  g_autoptr (WgManifest) manifest = wg_manifest_open (folder, NULL);

  if (manifest == NULL)
    return FALSE;

  g_autoptr (WgManifestEntry) before = wg_manifest_entry_copy (wg_manifest_get (manifest, place));
  g_assert_true (wg_manifest_save (manifest, NULL));
  g_clear_pointer (&manifest, wg_manifest_free);
  manifest = wg_manifest_open (folder, NULL);

  const WgManifestEntry *after = wg_manifest_get (manifest, place);
  g_assert_true ((before != NULL) == (after != NULL));
  if (before == NULL || after == NULL)
    return FALSE;
  g_assert_cmpstr (after->source, ==, before->source);
  g_assert_cmpuint (after->added, ==, before->added);
  g_assert_cmpint (after->codec, ==, before->codec);
  return TRUE;
}

/* Another engine's picture of step 1. */
static gboolean
run_frame (GBytes *input)
{
  gboolean is_png = g_bytes_get_size (input) > 0 &&
                    *(const char *) g_bytes_get_data (input, NULL) == *WG_PNG_SIGNATURE;
  g_autofree char *path = save (is_png ? "pngs/1.png" : "raws/1.raw", input),
                  *folder = g_path_get_dirname (path);
  g_autoptr (WgTimeline) timeline = fuzz_timeline_new (WG_SIM_WET);
  g_autoptr (WgDump) dump = wg_dump_open (folder, NULL);
  g_autoptr (WgReference) reference =
      wg_reference_new_for_dump (dump, (WgDumpReading){ .flipped = g_bytes_get_size (input) % 2 });

  wg_timeline_seek (timeline, 1, NULL, NULL);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (WgStepCheck) check = wg_reference_show (reference, frame, NULL);
  g_free (wg_step_check_describe (check));
  return check->outcome != WG_STEP_UNREADABLE;
}

static gboolean
run_obj (GBytes *input)
{
  return run_file ("nova/models/input.obj", input);
}

/* A library never stops its mesh from opening, so it is sound if it still gives a picture. */
static gboolean
run_mtl (GBytes *input)
{
  g_autofree char *text =
      wg_text_from_file_contents (g_bytes_get_data (input, NULL) ?: "", g_bytes_get_size (input));

  if (leaves_folder (text))
    return FALSE;

  g_autofree char *mesh = g_build_filename (scratch, "nova", "models", "clad.obj", NULL);
  g_autoptr (WgSource) source = wg_file_open (mesh, NULL);
  g_free (save ("nova/models/input.mtl", input));
  g_autoptr (WgAsset) asset = wg_asset_load_mesh (source);
  g_assert_cmpuint (asset->materials->items->len, ==, 3);
  fuzz_exercise_file (mesh);
  return wg_obj_materials_find_main (asset->materials, asset->mesh)->texture != NULL;
}

static gboolean
run_scene (GBytes *input)
{
  return run_file ("nova/worlds/input.json", input);
}

static gboolean
encode_again (const WgPacket *packet, gpointer unused, GError **error)
{
  if (packet->type != WG_PACKET_UNKNOWN)
    g_bytes_unref (wg_packet_encode (packet));
  return TRUE;
}

static gboolean
run_sync (GBytes *input)
{
  g_autofree char *outer = g_build_filename (scratch, "viewer", NULL),
                  *folder = g_build_filename (outer, "own", NULL),
                  *world = g_build_filename (folder, "world.json", NULL);
  g_autoptr (WgReplica) replica = wg_replica_new (&(WgReplicaOptions){ folder, WG_MIB });
  g_autoptr (WgFrames) frames =
      wg_frames_new (WG_ALL_PACKETS, WG_MAX_PAYLOAD_BYTES, encode_again, NULL);
  gsize size;
  const guint8 *data = g_bytes_get_data (input, &size) ?: (const void *) "";

  /* A viewer steps over some kinds of packet, which a host decodes. */
  wg_frames_feed (frames, data, size, NULL);
  g_mkdir_with_parents (folder, 0700);
  gboolean is_sound = wg_replica_feed (replica, data, size / 2, NULL) &&
                      wg_replica_feed (replica, data + size / 2, size - size / 2, NULL) &&
                      wg_replica_finish (replica, NULL);
  if (wg_replica_flush (replica, NULL) && wg_replica_get_world (replica) != NULL)
    fuzz_exercise_file (world);

  /* This fails if anything was written beside the viewer's own folder. */
  test_remove_folder (folder);
  g_assert_no_errno (remove (outer));
  return is_sound;
}

const FuzzTarget fuzz_targets[] = {
  { "package", fuzz_sow_packages, run_package, 1200 },
  { "level", fuzz_sow_levels, run_level, 600 },
  { "actors", fuzz_sow_actors, run_level, 150 },
  { "class", fuzz_sow_classes, run_package, 400 },
  { "mesh", fuzz_sow_vertex_meshes, run_package, 400 },
  { "skeleton", fuzz_sow_skeletons, run_package, 500 },
  { "font", fuzz_sow_fonts, run_package, 200 },
  { "sound", fuzz_sow_sounds, run_package, 400 },
  { "bsp", fuzz_sow_maps, run_bsp, 1400 },
  { "room", fuzz_sow_rooms, run_bsp, 100 },
  { "shader", fuzz_sow_shader_scripts, run_shader_script, 300 },
  { "entities", fuzz_sow_entities, run_entities, 400 },
  { "zip", fuzz_sow_zips, run_zip, 300 },
  { "dds", fuzz_sow_dds, run_dds, 600 },
  { "png", fuzz_sow_pngs, run_png, 600, fuzz_repair_png },
  { "vtf", fuzz_sow_vtfs, fuzz_run_vtf, 400 },
  { "wal", fuzz_sow_wals, fuzz_run_wal, 200 },
  { "pcx", fuzz_sow_pcxs, fuzz_run_pcx, 300 },
  { "tga", fuzz_sow_tgas, fuzz_run_tga, 400 },
  { "jpeg", fuzz_sow_jpegs, fuzz_run_jpeg, 200 },
  { "miptex", fuzz_sow_wad_lumps, fuzz_run_wad_lump, 300 },
  { "vmt", fuzz_sow_vmts, fuzz_run_vmt, 300 },
  { "gameinfo", fuzz_sow_game_infos, fuzz_run_game_info, 200 },
  { "obj", fuzz_sow_meshes, run_obj, 400 },
  { "mtl", fuzz_sow_material_libraries, run_mtl, 300 },
  { "scene", fuzz_sow_scenes, run_scene, 400 },
  { "sync", fuzz_sow_streams, run_sync, 300 },
  { "ini", fuzz_sow_inis, run_ini, 400 },
  { "layout", fuzz_sow_layouts, run_layout, 400 },
  { "filter", fuzz_sow_filters, run_filter, 600 },
  { "state", fuzz_sow_states, run_state, 600 },
  { "reviews", fuzz_sow_reviews, run_reviews, 200 },
  { "manifest", fuzz_sow_manifests, run_manifest, 200 },
  { "guesses", fuzz_sow_guesses, run_guesses, 200 },
  { "lump", fuzz_sow_water_lumps, run_lump, 200 },
  { "patch", fuzz_sow_patches, run_patch, 200 },
  { "palette", fuzz_sow_quake_palettes, run_palette, 100 },
  { "frame", fuzz_sow_frames, run_frame, 200, fuzz_repair_png },
  { "pak", fuzz_sow_paks, fuzz_run_archive, 300 },
  { "wad", fuzz_sow_wads, fuzz_run_archive, 200 },
  { "pk3", fuzz_sow_loose_zips, fuzz_run_archive, 600 },
  { "vpk", fuzz_sow_vpks, fuzz_run_archive, 600 },
  { "lzham", fuzz_sow_lzham, fuzz_run_lzham, 600 },
  { "umod", fuzz_sow_umods, fuzz_run_archive, 300 },
  { "uz", fuzz_sow_uzs, fuzz_run_archive, 600 },
  { "cache", fuzz_sow_cache_inis, fuzz_run_cache_ini, 200 },
  { NULL },
};

GPtrArray *
fuzz_target_list_seeds (const FuzzTarget *target)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  target->sow (seeds);
  return seeds;
}

gsize
fuzz_swap_number (guint8 *text, gsize size, gsize room, guint32 choice)
{
  static const char *const numbers[] = { "0",           "1",         "-1",    "2",     "3",
                                         "7",           "255",       "256",   "0.001", "-0.5",
                                         "90",          "1e4",       "1e9",   "-1e19", "3e38",
                                         "-3e38",       "1e-38",     "1e-45", "1e999", "2147483647",
                                         "-2147483648", "4294967296" };
  const char *number = numbers[choice % G_N_ELEMENTS (numbers)];
  gsize start = size > 0 ? choice / G_N_ELEMENTS (numbers) % size : 0, length = strlen (number);

  while (start < size && !(g_ascii_isdigit (text[start]) || text[start] == '-'))
    start++;
  while (start > 0 && start < size && strchr (NUMBER_CHARACTERS, text[start - 1] ?: ' ') != NULL)
    start--;

  gsize end = start;
  while (end < size && strchr (NUMBER_CHARACTERS, text[end] ?: ' ') != NULL)
    end++;
  if (end == start || size - (end - start) + length > room)
    return size;
  memmove (text + start + length, text + end, size - end);
  for (gsize i = 0; i < length; i++)
    text[start + i] = number[i];
  return size - (end - start) + length;
}

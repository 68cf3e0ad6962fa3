/* Each limit is in the manual, and a file just past one is refused by its figure, in a few seconds
 * of processor time and 1 GiB of memory. */
#include "bsp/water/wg-water-bodies.h"
#include "image/png/wg-png.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-procedural-builder.h"
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-sync.h"
#include "unreal/levels/wg-unreal-world.h"

#include <inttypes.h>

/* "(64 * WG_MIB)" and "64 MiB" alike. */
static double
evaluate (const char *text)
{
  g_auto (GStrv) groups = g_strsplit (text, ",", -1);
  g_autofree char *plain = g_strjoinv ("", groups);
  g_auto (GStrv) factors = g_strsplit (plain, "*", -1);
  double value = strstr (text, "Mi") != NULL ? WG_MIB : strstr (text, "Ki") != NULL ? 1024 : 1;

  for (guint i = 0; factors[i] != NULL; i++)
    value *= strstr (factors[i], "WG_MIB") != NULL
                 ? WG_MIB
                 : g_ascii_strtod (factors[i] + strspn (factors[i], " ("), NULL);
  return value;
}

static GHashTable *
list_figures (const char *file, const char *pattern)
{
  g_autoptr (GBytes) text = test_read (g_test_get_filename (G_TEST_DIST, file, NULL));
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  GHashTable *figures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, g_bytes_get_data (text, NULL), 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    g_hash_table_insert (figures, g_match_info_fetch_named (match, "name"),
                         g_match_info_fetch_named (match, "value"));
  return figures;
}

static void
test_manual_agrees (void)
{
  g_autoptr (GHashTable) code =
      list_figures ("src/base/wg-limits.h", "^#define WG_(?!MIB)(?<name>\\w+) (?<value>[^/\\n]+)");
  g_autoptr (GHashTable) manual =
      list_figures ("docs/limits.md", "^\\|[^|]+\\| (?<value>[^|]+) \\|.*`(?<name>\\w+)` \\|$");
  GHashTableIter iter;
  const char *name, *value;

  g_hash_table_iter_init (&iter, code);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &value))
    if (evaluate (value) == 0 ||
        evaluate (g_hash_table_lookup (manual, name) ?: "0") != evaluate (value))
      g_error ("docs/limits.md does not give WG_%s as %s", name, value);
  g_assert_cmpuint (g_hash_table_size (code), >, 0);
  g_assert_cmpuint (g_hash_table_size (manual), ==, g_hash_table_size (code));
}

#define CONFINES .memory = 1024 * WG_MIB, .cpu_seconds = 10
#define RENDER_LEVEL "render @a.unr --backend cpu --size 16x16 -o @a.png"

static void
assert_named (const TestRun *run, gint64 figure)
{
  g_autofree char *text = g_strconcat (run->err, run->text, NULL);
  g_autofree char *pattern =
      g_strdup_printf ("[a-z,] (%" PRId64 "\\b|%" PRId64 "(\\.0)?\\WMiB)", figure, figure / WG_MIB);

  g_assert_cmpint (run->signal, ==, 0);
  if (!g_regex_match_simple (pattern, text, 0, 0))
    g_error ("The limit of %" PRId64 " is not named in: %.1000s", figure, text);
}

static void
assert_refused (const char *line, gint64 figure)
{
  const char *environment[] = { "XDG_DATA_HOME", test_path ("data"), NULL };

  g_test_message ("%s", line);
  assert_named (test_run_line (&(TestConfines){ environment, CONFINES }, line), figure);
}

static void
assert_file_refused (const char *name, GBytes *bytes, gint64 figure)
{
  g_autofree char *line = g_strconcat ("check @", name, NULL);

  test_take (name, bytes);
  assert_refused (line, figure);
}

/* Takes over BUILDER. */
static void
assert_package_refused (WgPackageBuilder *builder, gint64 figure)
{
  assert_file_refused ("a.utx", wg_package_builder_finish (builder), figure);
  wg_package_builder_free (builder);
}

static GBytes *
repeat (const char *start, const char *part, gsize count, const char *end)
{
  GString *text = g_string_new (start);

  while (count-- > 0)
    g_string_append (text, part);
  return g_string_free_to_bytes (g_string_append (text, end));
}

static GByteArray *
begin_png (guint16 side)
{
  GByteArray *png = g_byte_array_append (g_byte_array_new (), (const guint8 *) WG_PNG_SIGNATURE, 8);

  wg_png_append_chunk (png, "IHDR", (guint8[13]){ 0, 0, side >> 8, side, 0, 0, side >> 8, side, 8 },
                       13);
  return png;
}

static void
test_pictures (void)
{
  GByteArray *png = begin_png (1);
  for (int i = 0; i < WG_MAX_PNG_CHUNKS; i++)
    wg_png_append_chunk (png, "IDAT", "", 0);
  assert_file_refused ("a.png", g_byte_array_free_to_bytes (png), WG_MAX_PNG_CHUNKS);
  assert_file_refused (
      "a.dds", test_set_u32 (test_build_dds (1, FALSE, 1, WG_CODEC_BC1), 12, WG_MAX_IMAGE_SIDE + 1),
      WG_MAX_IMAGE_SIDE);
  assert_file_refused ("a.dds",
                       test_set_u32 (test_set_u32 (test_build_dds (1, FALSE, 1, WG_CODEC_BC1), 12,
                                                   WG_MAX_IMAGE_SIDE),
                                     16, WG_MAX_IMAGE_TEXELS / WG_MAX_IMAGE_SIDE + 1),
                       WG_MAX_IMAGE_TEXELS);
}

static WgPackageBuilder *
begin_object (const char *class_name, const char *name)
{
  WgPackageBuilder *builder = wg_package_builder_new (69);

  wg_package_builder_begin (builder, wg_package_builder_declare (builder, class_name, name));
  return builder;
}

static void
test_objects (void)
{
  g_autofree guint8 *zeros = g_malloc0 (WG_MAX_STRING_BYTES + 1);
  g_autoptr (GByteArray) string = g_byte_array_new ();
  WgPackageBuilder *builder = wg_package_builder_new (69);

  wg_package_builder_add_palette (builder, "Many", (const WgColour *) zeros,
                                  WG_MAX_PALETTE_COLOURS + 1);
  assert_package_refused (builder, WG_MAX_PALETTE_COLOURS);

  builder = begin_object ("Texture", "Deep");
  wg_package_builder_end_properties (builder);
  wg_bytes_put_u8 (wg_package_builder_get_file (builder), WG_MAX_MIPS + 1);
  for (int i = 0; i <= WG_MAX_MIPS; i++)
    wg_package_builder_add_mip (builder, 1, 1, zeros, 1);
  assert_package_refused (builder, WG_MAX_MIPS);

  builder = begin_object ("Light", "Rich");
  for (int i = 0; i <= WG_MAX_PROPERTIES; i++)
    wg_package_builder_add_bool (builder, "bHidden", TRUE);
  wg_package_builder_end_properties (builder);
  assert_package_refused (builder, WG_MAX_PROPERTIES);

  builder = begin_object ("Light", "Wordy");
  wg_bytes_put_index (string, WG_MAX_STRING_BYTES + 1);
  g_byte_array_append (string, zeros, WG_MAX_STRING_BYTES + 1);
  wg_package_builder_add_tag (builder, "Message", 0, WG_UE_TYPE_STRING, NULL, string->data,
                              string->len);
  wg_package_builder_end_properties (builder);
  assert_package_refused (builder, WG_MAX_STRING_BYTES);
}

static WgPackageBuilder *
nest (int depth, int name_length)
{
  g_autofree char *name = g_strnfill (name_length, 'a');
  WgPackageBuilder *builder = wg_package_builder_new (69);

  for (int outer = 0; depth >= 0; depth--)
    outer = wg_package_builder_declare_in (builder, "Package", outer, name);
  return builder;
}

static WgUePackage *
load_package (GBytes *bytes)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("a.utx", bytes, NULL);

  return wg_ue_package_load (source);
}

static void
test_tables (void)
{
  enum
  {
    EXPORT_COUNT = 20,
    COPIES = WG_MAX_PACKAGE_PATH_BYTES / 4000
  };

  assert_file_refused (
      "a.utx", test_set_u32 (test_build_package (69), EXPORT_COUNT, WG_MAX_TABLE_ENTRIES + 1),
      WG_MAX_TABLE_ENTRIES);
  assert_package_refused (nest (0, WG_MAX_NAME_BYTES), WG_MAX_NAME_BYTES);
  assert_package_refused (nest (WG_MAX_OUTER_DEPTH + 1, 1), WG_MAX_OUTER_DEPTH);
  assert_package_refused (nest (5, 1000), WG_MAX_OBJECT_PATH_BYTES);

  /* The last row of the exports, whose path has 4,003 bytes, ends the file. */
  g_autoptr (WgPackageBuilder) builder = nest (3, 1000);
  g_autoptr (GBytes) bytes = wg_package_builder_finish (builder);
  g_autoptr (WgUePackage) package = load_package (bytes);
  const WgLocation *row = &wg_ue_package_get_entry (package, 4)->entry;
  GByteArray *file = g_bytes_unref_to_array (g_bytes_ref (bytes));
  for (int i = 0; i < COPIES; i++)
    g_byte_array_append (file, (const guint8 *) g_bytes_get_data (bytes, NULL) + row->offset,
                         row->size);
  wg_bytes_patch_u32 (file, EXPORT_COUNT, 4 + COPIES);
  assert_file_refused ("a.utx", g_byte_array_free_to_bytes (file), WG_MAX_PACKAGE_PATH_BYTES);
}

/* A row of walls at DISTANCE from the lamps. */
static GBytes *
build_level (guint n_walls, double width, double height, double distance, guint n_lamps)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autofree WgQuad *quads = g_new (WgQuad, n_walls);
  g_autofree WgLamp *lamps = g_new (WgLamp, n_lamps);

  for (guint i = 0; i < n_walls; i++)
    quads[i] = (WgQuad){ 0, { distance, width * i, 0 }, { 0, width, 0 }, { 0, 0, -height } };
  for (guint i = 0; i < n_lamps; i++)
    lamps[i] = (WgLamp){ { 0, 0, 0 }, 9, 99, 99, 99 };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ quads, n_walls, lamps, n_lamps });
  return wg_package_builder_finish (builder);
}

/* Each node is given 255 corners, which it shares with its neighbours. */
static GBytes *
build_dense_level (void)
{
  enum
  {
    N_WALLS = WG_MAX_LEVEL_TRIANGLES / 253 + 100,
    COUNT_FROM_END = 9
  };
  const char *path = test_take ("a.unr", build_level (N_WALLS, 16, 16, 50, 0));
  g_autoptr (WgGame) game = wg_game_new (NULL);
  g_autoptr (WgUnrealWorld) level =
      wg_unreal_world_load (game, wg_game_get_package (game, path, NULL), NULL, NULL);
  GByteArray *file = g_bytes_unref_to_array (test_read (path));

  for (guint i = 0; i < N_WALLS - 64; i++)
    {
      const WgLocation *node = &g_array_index (level->model->nodes, WgUeNode, i).record;

      file->data[node->offset + node->size - COUNT_FROM_END] = 255;
    }
  return g_byte_array_free_to_bytes (file);
}

static void
test_levels (void)
{
  const double widest = 16 * (WG_MAX_LIGHTMAP_SIDE - 1);

  assert_file_refused ("a.unr", build_level (1, widest + 16, 16, 50, 1), WG_MAX_LIGHTMAP_SIDE);
  assert_file_refused ("a.unr", build_level (1, 16, 16, 50, WG_MAX_LIGHTMAP_LIGHTS + 1),
                       WG_MAX_LIGHTMAP_LIGHTS);
  assert_file_refused ("a.unr", build_level (1, 16, 16, 2 * WG_MAX_COORDINATE, 0),
                       WG_MAX_COORDINATE);
  test_take ("a.unr", build_dense_level ());
  assert_refused ("surfaces @a.unr", WG_MAX_LEVEL_TRIANGLES);
  test_take ("a.unr", build_level (WG_MAX_LIGHT_ATLASES + 1, widest, widest, 50, 0));
  assert_refused (RENDER_LEVEL, WG_MAX_LIGHT_ATLASES);
}

static void
test_models (void)
{
  enum
  {
    BOUNDS = 41,
    VECTORS = 12 * (WG_MAX_MODEL_RECORDS + 1)
  };
  g_autofree guint8 *zeros = g_malloc0 (VECTORS);
  WgPackageBuilder *builder = begin_object ("Model", "Vast");
  GByteArray *file = wg_package_builder_get_file (builder);

  wg_package_builder_end_properties (builder);
  g_byte_array_append (file, zeros, BOUNDS);
  wg_bytes_put_index (file, WG_MAX_MODEL_RECORDS + 1);
  g_byte_array_append (file, zeros, VECTORS);
  assert_package_refused (builder, WG_MAX_MODEL_RECORDS);
}

/* Frame0 leads to Frame1, and so on. A side of 0 gives textures without a picture. */
static int
chain_frames (WgPackageBuilder *builder, int count, int side)
{
  g_autofree guint8 *zeros = g_malloc0 ((gsize) side * side);
  int palette = wg_package_builder_add_palette (builder, "Black", (WgColour[1]){ 0 }, 1), next = 0;

  while (count-- > 0)
    {
      g_autofree char *name = g_strdup_printf ("Frame%d", count);
      int frame = wg_package_builder_declare (builder, "Texture", name);

      wg_package_builder_begin_texture (builder, frame, side, side, palette);
      wg_package_builder_add_object (builder, "AnimNext", next);
      wg_package_builder_end_properties (builder);
      wg_bytes_put_u8 (wg_package_builder_get_file (builder), 1);
      wg_package_builder_add_mip (builder, side, side, zeros, (gsize) side * side);
      next = frame;
    }
  return next;
}

static void
write_animated_wall (int n_frames, int side)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  WgQuad wall = { chain_frames (builder, n_frames, side), { 50, 0, 0 }, { 0, 9, 0 }, { 0, 0, -9 } };

  wg_package_builder_add_level (builder, &(WgLevelPlan){ &wall, 1 });
  test_take ("a.unr", wg_package_builder_finish (builder));
}

static void
test_materials (void)
{
  const gint64 texels = (gint64) WG_MAX_MATERIAL_SIDE * WG_MAX_MATERIAL_SIDE;

  /* With a placeholder of its own for each, these would take 3 GiB. */
  write_animated_wall (WG_MAX_MATERIALS + 1, 0);
  assert_refused (RENDER_LEVEL, WG_MAX_MATERIALS);

  write_animated_wall ((int) (WG_MAX_ANIMATION_BYTES / texels) + 1, WG_MAX_MATERIAL_SIDE);
  assert_refused ("simulate @a.unr Frame0 --steps 1 -o @out", WG_MAX_ANIMATION_BYTES);
  assert_refused (RENDER_LEVEL, WG_MAX_MATERIAL_BYTES);
}

/* Wet0 has Wet1 as its source, and so on. */
static WgPackageBuilder *
chain_water (int count, int width, int height)
{
  WgPackageBuilder *builder = wg_package_builder_new (69);

  for (int source = 0; count-- > 0;)
    {
      g_autofree char *name = g_strdup_printf ("Wet%d", count);
      g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_WET, name, width, height);

      source = wg_package_builder_add_procedural (builder, spec, source, 0);
    }
  return builder;
}

static void
assert_simulation_refused (WgPackageBuilder *builder, gint64 figure)
{
  test_take ("a.utx", wg_package_builder_finish (builder));
  assert_refused ("simulate @a.utx Wet0 --steps 1 -o @out", figure);
  wg_package_builder_free (builder);
}

static void
test_simulations (void)
{
  g_autoptr (WgSimSpec) fire = wg_sim_spec_new (WG_SIM_FIRE, "Wet0", 8, 8);
  g_autoptr (WgImage) image = test_pattern (1, 1);
  WgPackageBuilder *builder = wg_package_builder_new (69);

  g_array_append_vals (fire->slots, (WgSlot[WG_MAX_SPARKS + 1]){ 0 }, WG_MAX_SPARKS + 1);
  wg_package_builder_add_procedural (builder, fire, 0, 0);
  assert_simulation_refused (builder, WG_MAX_SPARKS);

  builder = wg_package_builder_new (69);
  for (int i = WG_MAX_ANIMATION_FRAMES, next = 0; i >= 0; i--)
    {
      g_autofree char *name = g_strdup_printf ("Wet%d", i);

      next = wg_package_builder_add_frame (builder, name, image, next, 0);
    }
  assert_simulation_refused (builder, WG_MAX_ANIMATION_FRAMES);
  assert_simulation_refused (chain_water (1, 2 * WG_MAX_SIM_SIDE, 8), WG_MAX_SIM_SIDE);
  assert_simulation_refused (chain_water (WG_MAX_SIM_TEXELS / WG_MIB + 1, 1024, 1024),
                             WG_MAX_SIM_TEXELS);
  assert_simulation_refused (chain_water (WG_MAX_SIM_TEXTURES + 1, 8, 8), WG_MAX_SIM_TEXTURES);
  assert_refused ("simulate @a.utx Wet9 --steps 2000000000 -o @out", WG_MAX_SIM_STEP);
}

static void
assert_json_refused (GBytes *bytes, gint64 figure)
{
  test_write ("state.json", bytes);
  test_take ("data/waterglass/reviews.json", bytes);
  assert_refused ("simulate @Game/Textures/a.utx Wet0 --from @state.json --steps 1 -o @out",
                  figure);
  assert_refused ("audit @Game", figure);
}

static void
test_text_files (void)
{
  g_autoptr (WgPackageBuilder) builder = chain_water (1, 8, 8);

  test_take ("Game/Textures/a.utx", wg_package_builder_finish (builder));
  assert_json_refused (repeat ("", "[", 1000000, ""), WG_MAX_JSON_DEPTH);
  assert_json_refused (repeat ("[", "{},", 2L * WG_MAX_JSON_VALUES, ""), WG_MAX_JSON_VALUES);

  test_write_zeros ("state.json", WG_MAX_STATE_FILE_BYTES + 1);
  assert_refused ("simulate @Game/Textures/a.utx Wet0 --from @state.json --steps 1 -o @out",
                  WG_MAX_STATE_FILE_BYTES);
  test_write_zeros ("data/waterglass/reviews.json", WG_MAX_REVIEW_FILE_BYTES + 1);
  assert_refused ("audit @Game", WG_MAX_REVIEW_FILE_BYTES);
  test_write_zeros ("Game/System/Game.ini", WG_MAX_TEXT_FILE_BYTES + 1);
  assert_refused ("check @Game", WG_MAX_TEXT_FILE_BYTES);
  test_take ("Game/System/Game.ini", repeat ("[Core.System]\n", "Paths=*.u\n", 1000000, ""));
  assert_refused ("check @Game", WG_MAX_SEARCH_PATHS);
}

static void
test_scenes (void)
{
  enum
  {
    EACH = WG_MAX_SCENE_TRIANGLES / 10,
    SIDE = 0x2100
  };
  GByteArray *png = begin_png (SIDE);

  assert_file_refused ("a.json", repeat ("", "[", 1000000, ""), WG_MAX_JSON_DEPTH);
  assert_file_refused ("a.json", repeat ("[", "{},", 2L * WG_MAX_JSON_VALUES, ""),
                       WG_MAX_JSON_VALUES);
  assert_file_refused ("a.json", repeat ("{\"Objects\": [", "{},", WG_MAX_SCENE_OBJECTS, "{}]}"),
                       WG_MAX_SCENE_OBJECTS);
  assert_file_refused ("a.obj", repeat ("v 0 0 0\nf", " 1", WG_MAX_SCENE_TRIANGLES + 3, ""),
                       WG_MAX_SCENE_TRIANGLES);
  test_write_zeros ("a.obj", WG_MAX_OBJ_BYTES + 1);
  assert_refused ("check @a.obj", WG_MAX_OBJ_BYTES);

  test_take ("models/a.obj", repeat ("v 0 0 0\nf", " 1", EACH + 2, ""));
  assert_file_refused ("a.json",
                       repeat ("{\"Objects\": [", "{\"Mesh\": \"a\"},", 10, "{\"Mesh\": \"a\"}]}"),
                       WG_MAX_SCENE_TRIANGLES);

  wg_png_append_chunk (png, "IDAT", "", 0);
  wg_png_append_chunk (png, "IEND", "", 0);
  test_take ("textures/a.png", g_byte_array_free_to_bytes (png));
  assert_file_refused ("a.json",
                       test_text ("{\"Objects\": [{\"Type\": \"cube\", \"Texture\": \"a\"}]}"),
                       WG_MAX_SCENE_TEXTURE_BYTES);
}

static void
test_entities (void)
{
  g_autoptr (GString) names = g_string_new ("01*");

  assert_file_refused ("a.ent", repeat ("", "        ", WG_MAX_ENTITY_BYTES / 8 + 1, ""),
                       WG_MAX_ENTITY_BYTES);
  assert_file_refused ("a.ent", repeat ("{", "\"\"\"\"", WG_MAX_ENTITY_PAIRS + 1, "}"),
                       WG_MAX_ENTITY_PAIRS);
  assert_file_refused ("a.ent", repeat ("", "{}", WG_MAX_LISTED_ROWS + 1, ""), WG_MAX_LISTED_ROWS);

  for (int i = 0; i <= WG_MAX_PARTITIONS; i++)
    g_string_append_printf (names, " p%d", i);
  g_autoptr (GBytes) list = test_text (names->str);
  assert_file_refused ("a.bsp", test_build_map ((WgBspPlan){ "rBSP", 51, .lumps[24] = list }),
                       WG_MAX_PARTITIONS);
}

static void
test_packed_data (void)
{
  enum
  {
    LUMP_SIZE = 8 + 12,
    LZMA_SIZE = 1036 + 4,
    ZIP_SIZE = 24
  };
  GBytes *zip = test_build_zip ();
  const char *start = g_bytes_get_data (zip, NULL);
  const char *deflated = (char *) memmem (start, g_bytes_get_size (zip), "PK\1\2", 4) + 51;
  g_auto (WgBspPlan) plan = { "VBSP", 20,
                              .lumps[40] = test_set_u32 (zip, deflated - start + ZIP_SIZE,
                                                         WG_MAX_UNPACKED_BYTES + 1) };
  GBytes *packed = test_build_map ((WgBspPlan){ "VBSP", 20, .pack = TRUE });

  assert_file_refused ("a.bsp", wg_bsp_build (&plan), WG_MAX_UNPACKED_BYTES);
  assert_file_refused (
      "a.bsp", test_set_u32 (test_set_u32 (packed, LUMP_SIZE, G_MAXINT), LZMA_SIZE, G_MAXINT),
      WG_MAX_UNPACKED_BYTES);
}

static void
test_records (void)
{
  g_auto (WgBspPlan) plan;
  WgWaterRecord body = { .maxs = { 1e6F, 1e6F },
                         .node_size = 1,
                         .num_indices = WG_MAX_WATER_RECORDS + 1 };

  test_plan_water (&plan, FALSE);
  test_take ("a.bsp", wg_bsp_build (&plan));
  assert_refused ("records @a.bsp 45 --layout 2000000x", WG_MAX_RECORD_BYTES);
  assert_refused ("records @a.bsp 45 --layout 100000B", WG_MAX_COLUMNS);

  test_take ("a.bsp.002c.bsp_lump", g_bytes_new (&body, sizeof body));
  test_write_zeros ("a.bsp.002f.bsp_lump", 4 * (guint64) body.num_indices);
  assert_refused ("check @a.bsp", WG_MAX_WATER_RECORDS);
  assert_refused ("check @a.bsp", WG_MAX_WATER_GRID_CELLS);
  test_write_zeros ("a.bsp.002c.bsp_lump", (WG_MAX_WATER_BODIES + 1) * sizeof body);
  assert_refused ("check @a.bsp", WG_MAX_WATER_BODIES);
}

typedef void (*SendFunc) (GSocket *socket, GByteArray *stream);

static void
assert_host_refused (SendFunc send, gint64 figure)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  const char *address;
  GSocket *listener = test_listen (&address);
  GSubprocess *viewer = test_start_with (
      &(TestConfines){ CONFINES },
      (const char *const[]){ "join", address, "--into", test_path ("received"), NULL });
  GSocket *socket = test_accept (listener);

  test_append (stream, WG_PACKET_WORLD_SYNC, .json = (char *) "{}");
  send (socket, stream);
  test_send (socket, stream);
  g_socket_close (socket, NULL);
  assert_named (test_finish (viewer), figure);
}

static void
send_long_packet (GSocket *socket, GByteArray *stream)
{
  guint length_at = stream->len + WG_FRAME_HEADER_BYTES - 4;

  test_append (stream, WG_PACKET_CHAT);
  wg_bytes_patch_u32 (stream, length_at, WG_MAX_PAYLOAD_BYTES + 1);
}

static void
send_long_list (GSocket *socket, GByteArray *stream)
{
  g_autoptr (GArray) files = g_array_new (FALSE, TRUE, sizeof (WgPacketFile));

  test_append (stream, WG_PACKET_WORLD_SYNC,
               .textures = g_array_set_size (files, WG_MAX_PACKET_ITEMS + 1));
}

static void
send_many_parts (GSocket *socket, GByteArray *stream)
{
  test_append (stream, WG_PACKET_TEXTURE_CHUNK, .name = (char *) "a.png",
               .total = WG_MAX_FILE_PARTS + 1);
}

static void
send_many_beginnings (GSocket *socket, GByteArray *stream)
{
  for (int i = 0; i <= WG_MAX_UNFINISHED_FILES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.png", i);

      test_append (stream, WG_PACKET_TEXTURE_CHUNK, .name = name, .total = 2);
    }
}

/* More than the viewer has memory for. */
static void
send_endless_files (GSocket *socket, GByteArray *stream)
{
  g_autoptr (GBytes) part = g_bytes_new_take (g_malloc0 (2 * WG_MIB), 2 * WG_MIB);

  for (int i = 0; i < 600; i++)
    {
      test_append (stream, i % 2 ? WG_PACKET_TEXTURE_CHUNK : WG_PACKET_MESH_CHUNK,
                   .name = (char *) "a", .index = i, .total = WG_MAX_FILE_PARTS, .data = part);
      test_send (socket, stream);
    }
}

static void
test_hosts (void)
{
  assert_host_refused (send_long_packet, WG_MAX_PAYLOAD_BYTES);
  assert_host_refused (send_long_list, WG_MAX_PACKET_ITEMS);
  assert_host_refused (send_many_parts, WG_MAX_FILE_PARTS);
  assert_host_refused (send_many_beginnings, WG_MAX_UNFINISHED_FILES);
  assert_host_refused (send_endless_files, WG_MAX_UNFINISHED_BYTES);
}

static void
test_folders (void)
{
  g_autoptr (GString) path = g_string_new ("Game/Textures/");

  test_take ("Game/Textures/a.utx", test_build_package (69));
  for (int i = 0; i < WG_MAX_FOLDER_DEPTH; i++)
    g_string_append (path, "a/");
  test_write_text (g_string_append (path, "a.dds")->str, "");
  assert_refused ("check @Game", WG_MAX_FOLDER_DEPTH);
  assert_refused ("audit @Game", WG_MAX_FOLDER_DEPTH);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/limits/manual-agrees", test_manual_agrees);
  g_test_add_func ("/limits/pictures", test_pictures);
  g_test_add_func ("/limits/objects", test_objects);
  g_test_add_func ("/limits/tables", test_tables);
  g_test_add_func ("/limits/levels", test_levels);
  g_test_add_func ("/limits/models", test_models);
  g_test_add_func ("/limits/materials", test_materials);
  g_test_add_func ("/limits/simulations", test_simulations);
  g_test_add_func ("/limits/text-files", test_text_files);
  g_test_add_func ("/limits/scenes", test_scenes);
  g_test_add_func ("/limits/entities", test_entities);
  g_test_add_func ("/limits/packed-data", test_packed_data);
  g_test_add_func ("/limits/records", test_records);
  g_test_add_func ("/limits/hosts", test_hosts);
  g_test_add_func ("/limits/folders", test_folders);
  return g_test_run ();
}

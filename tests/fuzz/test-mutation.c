/* Reloads our own files cut short and with bytes changed, and does with each all that the window
 * would. It is built with AddressSanitizer and UndefinedBehaviorSanitizer, which do the judging. */
#include "analysis/wg-map-diff.h"
#include "analysis/wg-pairing.h"
#include "document/wg-document.h"
#include "document/wg-object-node.h"
#include "export/wg-state-file.h"
#include "formats/png/wg-png.h"
#include "game/wg-direct-texture.h"
#include "game/wg-unreal-timeline.h"
#include "render/cpu/wg-cpu.h"
#include "sample/wg-baths.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-procedural-builder.h"
#include "support/test-files.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-sim.h"
#include "views/wg-picture-views.h"
#include "views/wg-surface-view.h"
#include "views/wg-water-views.h"

#include <zlib.h>

#define CUTS 60
#define PATCHES 500

typedef struct
{
  const char *name;
  GBytes *(*build) (void);
  /* Mends checksums, so that a change gets past them to the code behind. May be NULL. */
  void (*repair) (guint8 *data, gsize size);
} Seed;

static GBytes *
build_old_package (void)
{
  return test_build_package (61);
}

static GBytes *
build_package (void)
{
  return test_build_package (69);
}

static GBytes *
build_borrower (void)
{
  return test_build_borrower ("Lender.Shared");
}

/* One of each kind, feeding each other.  */
static GBytes *
build_moving (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (WgImage) image = test_pattern (32, 8);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int fire = wg_package_builder_declare (builder, "FireTexture", "Fire");
  int frame = wg_package_builder_add_frame (builder, "Frame", image, fire, 30);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ICE; kind++)
    {
      g_autoptr (WgSimSpec) spec =
          test_random_spec (random, kind, 32, 8, kind == WG_SIM_ICE ? 0 : 8);

      wg_package_builder_add_procedural (builder, spec, fire, frame);
    }
  return wg_package_builder_finish (builder);
}

static GBytes *
build_indexed_png (void)
{
  g_autoptr (WgImage) image = test_pattern (9, 7);

  image->palette[3] = 0;
  return wg_png_encode (image);
}

static GBytes *
build_colour_png (void)
{
  g_autoptr (WgImage) indexed = test_pattern (9, 7), image = wg_image_to_rgba (indexed);

  return wg_png_encode (image);
}

static void
repair_png (guint8 *data, gsize size)
{
  for (gsize at = 8; at + 12 <= size;)
    {
      guint32 length, crc;

      memcpy (&length, data + at, 4);
      length = GUINT32_FROM_BE (length);
      if (length > size - at - 12)
        break;
      crc = GUINT32_TO_BE (crc32 (0, data + at + 4, length + 4));
      memcpy (data + at + 8 + length, &crc, 4);
      at += length + 12;
    }
}

static GBytes *
build_quake_map (void)
{
  return test_build_textured_map (30);
}

static GBytes *
build_packed_map (void)
{
  return test_build_map ((WgBspPlan){ "VBSP", 21, .pack = TRUE });
}

static GBytes *
build_respawn_map (void)
{
  return test_build_map ((WgBspPlan){ "rBSP", 37 });
}

static GBytes *
build_entity_file (void)
{
  return test_text (
      "ENTITIES01\n{\n\"classname\" \"light\" // lit\n\"origin\" \"1 2 3\"\n}\n{\n\"a\" \"b\"\n}");
}

static GBytes *
build_dxt1 (void)
{
  return test_build_dds (4, TRUE, 1, WG_CODEC_BC1);
}

static GBytes *
build_bc7 (void)
{
  GBytes *file = test_set_u32 (
      test_set_u32 (test_build_dds (1, FALSE, 1, WG_CODEC_BC3), 84, 0x30315844), 28, 3);

  for (gsize offset = 128; offset < 148; offset += 4)
    file = test_set_u32 (file, offset, offset == 128 ? 98 : 0);
  return file;
}

static GBytes *
build_plain_dds (void)
{
  static const guint32 words[][2] = { { 12, 9 },    { 16, 13 },   { 80, 0x41 },
                                      { 84, 0 },    { 88, 16 },   { 92, 0xF00 },
                                      { 96, 0xF0 }, { 100, 0xF }, { 104, 0xF000 } };
  GBytes *file = test_build_dds (1, FALSE, 1, WG_CODEC_BC1);

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    file = test_set_u32 (file, words[i][0], words[i][1]);
  return file;
}

static GBytes *
build_direct (void)
{
  return test_build_direct (7, 7, 6, (guint8[64]){ 1, 2, 3 }, 64);
}

/* Placeholders are lettered, and Fontconfig keeps its configuration in a way that looks lost. */
const char *__lsan_default_suppressions (void);

const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig\n";
}

static GBytes *
build_room (guint version)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autoptr (WgImage) image = test_pattern (4, 4);
  int grain = wg_package_builder_add_material (builder, "Grain", image,
                                               &(WgAttachments){ .draw_scale = 0.5F });
  int wall = wg_package_builder_add_material (builder, "Wall", image,
                                              &(WgAttachments){ grain, grain, grain });
  WgQuad quads[6];

  for (guint i = 0; i < G_N_ELEMENTS (quads); i++)
    quads[i] = (WgQuad){
      i > 0 ? wall : 0, { 90 - 9.0 * i, 8.0 * i - 40, 48 }, { 0, 32, 0 }, { 0, 0, -32 }, 1U << 2 * i
    };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ quads, G_N_ELEMENTS (quads),
                                                         &(WgLamp){ { 0, 0, 40 }, 9, 99, 99, 9 }, 1,
                                                         .default_texture = wall });
  return wg_package_builder_finish (builder);
}

static GBytes *
build_level (void)
{
  return build_room (69);
}

static GBytes *
build_old_level (void)
{
  return build_room (61);
}

static const Seed seeds[] = {
  { "level.unr", build_level },
  { "old-level.unr", build_old_level },
  { "dxt1.dds", build_dxt1 },
  { "bc7.dds", build_bc7 },
  { "plain.dds", build_plain_dds },
  { "direct.utx", build_direct },
  { "old.utx", build_old_package },
  { "package.utx", build_package },
  { "borrower.utx", build_borrower },
  { "moving.utx", build_moving },
  { "indexed.png", build_indexed_png, repair_png },
  { "colour.png", build_colour_png, repair_png },
  { "quake.bsp", build_quake_map },
  { "packed.bsp", build_packed_map },
  { "respawn.bsp", build_respawn_map },
  { "source.bsp", test_build_source_map },
  { "water.bsp", test_build_water_map },
  { "lights.ent", build_entity_file },
};

static void
draw (const WgPicture *picture)
{
  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (40, 30, &theme, &(WgCamera){ 0 });
  WgViewSettings settings = WG_VIEW_SETTINGS_DEFAULT;

  settings.smooth = TRUE;
  wg_texture_view.compose (canvas, picture, &settings);
  wg_image_unref (wg_cpu_draw (canvas->drawing));
}

/* Against a picture that no mutation touches, each way round. */
static void
compare (WgTexture *texture)
{
  g_autoptr (GBytes) bytes = build_dxt1 ();
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("a.dds", bytes, NULL);

  for (int way = 0; way < 2; way++)
    {
      g_autoptr (WgPairing) pairing = wg_pairing_new ();

      wg_pairing_set_side (pairing, way, "", wg_texture_ref (texture));
      wg_pairing_set_side (pairing, !way, "", wg_dds_texture_open (source, NULL, NULL, NULL));
      wg_pairing_load (pairing);
      g_assert_nonnull (pairing->comparison);
    }
}

static void
exercise_map (const WgMapContent *map)
{
  if (map->extents != NULL)
    wg_map_diff_free (wg_map_diff_run (map->bsp, map->bsp, NULL, &(WgProgress){ 0 }, NULL));
  if (map->water == NULL || map->lump->index > WG_WATER_CENTERS)
    return;

  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (40, 30, &theme, &(WgCamera){ 0 });
  WgWaterScene scene = { map->water,
                         { map->lump->index % 4, TRUE, TRUE, TRUE, TRUE, FALSE, TRUE },
                         { -1, -1 } };
  wg_tile_map_view.compose (canvas, &scene, &WG_VIEW_SETTINGS_DEFAULT);
  wg_image_unref (wg_cpu_draw (canvas->drawing));
  for (guint i = 0; i < map->water->n_bodies; i++)
    g_strfreev (wg_water_body_draw (&map->water->bodies[i]));
}

static void
check_fields (WgNode *node, const WgField *field)
{
  g_autofree char *value = wg_field_format_value (field);

  g_assert_true (g_utf8_validate (value, -1, NULL) && g_utf8_validate (field->name, -1, NULL));
  if (field->location.size > 0)
    g_assert_cmpuint (field->location.offset + field->location.size, <=,
                      wg_source_get_size (field->location.source));
  if (field->link != 0)
    {
      g_autoptr (WgAddress) address = wg_node_follow (node, field->link, NULL);
    }
  for (guint i = 0; i < MIN (wg_field_count_children (field), 24); i++)
    check_fields (node, wg_field_get_child (field, i));
}

static void
look_at (WgTimeline *timeline)
{
  wg_timeline_advance (timeline, 0.04);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (GPtrArray) notes = wg_sim_frame_list_notes (frame);

  g_assert_true (wg_sim_runs (frame->sim) || notes->len > 0);
  g_array_unref (wg_sim_frame_explain (frame, 0, 0));
  g_array_unref (wg_sim_frame_list_slots (frame));
  for (guint i = 0; i < frame->n_stages; i++)
    g_assert_nonnull (wg_sim_frame_get_image (frame, frame->stages[i], TRUE));
}

static void
simulate (WgObjectNode *node)
{
  g_autoptr (WgTimeline) timeline = wg_unreal_timeline_new (
      wg_object_node_get_game (node), wg_object_node_get_export (node), 1, NULL, NULL, NULL);

  if (timeline == NULL)
    return;
  wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_RIPPLE });
  look_at (timeline);
}

/* Returns how many problems were found. */
static void
walk_level (WgObjectNode *node)
{
  g_autoptr (WgLevelMesh) mesh = wg_level_mesh_load (
      wg_object_node_get_game (node), wg_object_node_get_export (node)->package, NULL, NULL, NULL);

  if (mesh == NULL || mesh->level->n_surfaces == 0)
    return;

  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (20, 15, &theme, &(WgCamera){ 0 });
  g_autoptr (GPtrArray) atlases = wg_lightmaps_build (mesh->level, mesh->places, NULL, NULL);
  g_autoptr (WgMoment) moment = wg_materials_make_moment (mesh->level->materials, 40, NULL);
  g_autoptr (WgFace) face = wg_face_new_for_surface (mesh, atlases, 0);
  WgSurfaceScene flat = { face, moment, .distance = 10, .pinned = WG_NO_SPOT };
  wg_surface_scene_wear (&flat, mesh->level, 0);
  wg_level_view.compose (
      canvas, &(WgLevelScene){ mesh, moment, atlases, wg_level_view_get_start (mesh) }, NULL);
  wg_surface_view.compose (canvas, &flat, NULL);
  wg_image_unref (wg_cpu_draw (canvas->drawing));
}

static guint
exercise (WgNode *node)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_ALL);
  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  guint n_problems = wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM);

  check_fields (node, inspection->fields);
  g_ptr_array_unref (wg_node_list_relations (node, FALSE, NULL));
  exercise_map (&inspection->map);
  if (inspection->is_level && WG_IS_OBJECT_NODE (node) &&
      g_str_equal (wg_node_get_info (node)->kind, "Level"))
    walk_level (WG_OBJECT_NODE (node));
  if (inspection->picture != NULL)
    draw (inspection->picture);
  if (inspection->picture != NULL && wg_texture_is_direct (inspection->picture->texture))
    compare (inspection->picture->texture);
  if (WG_IS_OBJECT_NODE (node) && wg_node_has_flag (node, WG_NODE_TEXTURE))
    simulate (WG_OBJECT_NODE (node));
  for (guint i = 0; i < children->len; i++)
    n_problems += exercise (children->pdata[i]);
  return n_problems;
}

static guint
load (const Seed *seed, const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  WgNode *node = wg_document_open (document, test_write (seed->name, bytes));
  g_autoptr (WgTexture) cover = wg_node_open_cover (node);

  wg_node_list (node, builder, NULL, NULL);
  return exercise (node);
}

/* Headers and tables are at the ends of a file, and that is where a change does most harm. */
static gsize
choose_offset (GRand *random, gsize size)
{
  gsize near = g_rand_int_range (random, 0, MIN (size, 160));

  switch (g_rand_int_range (random, 0, 3))
    {
    case 0:
      return near;
    case 1:
      return size - 1 - near;
    default:
      return g_rand_int_range (random, 0, size);
    }
}

static void
test_seed (gconstpointer data)
{
  static const guint8 nasty[] = { 0, 1, 0x3F, 0x40, 0x7F, 0x80, 0xFE, 0xFF };
  const Seed *seed = data;
  g_autoptr (GBytes) bytes = seed->build ();
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (seed->name));
  gsize size;
  const guint8 *clean = g_bytes_get_data (bytes, &size);
  guint noticed = 0;

  test_take ("Lender.utx", test_build_lender (WG_OPAQUE));
  g_assert_cmpuint (load (seed, clean, size), ==, 0);
  for (int i = 0; i < CUTS; i++)
    noticed += load (seed, clean, choose_offset (random, size)) > 0;
  for (int i = 0; i < PATCHES * (g_test_thorough () ? 40 : 1); i++)
    {
      g_autofree guint8 *copy = g_memdup2 (clean, size);

      for (int changes = g_rand_int_range (random, 1, 4); changes > 0; changes--)
        copy[choose_offset (random, size)] = g_rand_boolean (random)
                                                 ? nasty[g_rand_int_range (random, 0, sizeof nasty)]
                                                 : g_rand_int (random);
      if (seed->repair != NULL)
        seed->repair (copy, size);
      noticed += load (seed, copy, size) > 0;
    }
  g_assert_cmpuint (noticed, >, CUTS / 2);
}

/* Digits are what is changed, so that the JSON stays sound and its values get through. */
static void
test_saved_states (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_loaded = 0;

  for (int i = 0; i < PATCHES * (g_test_thorough () ? 40 : 1); i++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (random, i % 5, 32, 8, 6);
      g_autoptr (WgTimeline) timeline = test_timeline (spec);
      g_autoptr (GByteArray) text =
          g_bytes_unref_to_array (wg_state_file_encode (wg_timeline_get_state (timeline)));

      for (guint at = 1; at < text->len; at++)
        if (text->data[at - 1] == ' ' && g_ascii_isdigit (text->data[at]) &&
            g_rand_int_range (random, 0, 30) == 0)
          text->data[at - g_rand_boolean (random)] = "-1239"[g_rand_int_range (random, 0, 5)];

      g_autoptr (GBytes) bytes = g_bytes_new (text->data, text->len);
      WgSimState *state = wg_state_file_decode (wg_timeline_get_state (timeline), bytes, NULL);
      if (state == NULL)
        continue;
      wg_timeline_start_from (timeline, state);
      look_at (timeline);
      n_loaded++;
    }
  g_assert_cmpuint (n_loaded, >, PATCHES / 10);
}

int
main (int argc, char **argv)
{
  test_init_with_real_folders (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (seeds); i++)
    {
      g_autofree char *path = g_strconcat ("/mutation/", seeds[i].name, NULL);
      g_test_add_data_func (path, &seeds[i], test_seed);
    }
  g_test_add_func ("/mutation/saved-states", test_saved_states);
  return g_test_run ();
}

#include "fuzz/fuzz-exercise.h"

#include "base/table/wg-export-table.h"
#include "base/table/wg-strides.h"
#include "bsp/diff/wg-map-diff.h"
#include "bsp/water/wg-water-views.h"
#include "bsp/wg-lightmap-view.h"
#include "bsp/wg-map-content.h"
#include "bsp/wg-overview.h"
#include "core/level/wg-level-item.h"
#include "core/level/wg-level-view.h"
#include "core/pictures/wg-picture-views.h"
#include "core/wg-capabilities.h"
#include "core/wg-document.h"
#include "fuzz/fuzz-objects.h"
#include "image/dds/wg-direct-texture.h"
#include "image/wg-export-picture.h"
#include "model/wg-obj-writer.h"
#include "packs/findings/wg-pairing.h"
#include "render/cpu/wg-cpu.h"
#include "scenes/sync/wg-offer.h"
#include "scenes/view/wg-scene-view.h"
#include "scenes/wg-scene-node.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "unreal/levels/wg-export-level.h"
#include "unreal/levels/wg-surface-view.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/water/wg-sim-view.h"
#include "unreal/wg-object-node.h"

/* Placeholders are lettered, and Fontconfig keeps its configuration in a way that looks lost. */
const char *__lsan_default_suppressions (void);

__attribute__ ((weak)) const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig\n";
}

static void
draw (const WgView *view, gconstpointer subject)
{
  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (20, 15, &theme, &(WgZoom){ 0 });
  WgViewSettings settings = WG_VIEW_SETTINGS_DEFAULT;

  settings.smooth = TRUE;
  view->compose (canvas, subject, &settings);
  wg_image_unref (wg_cpu_draw (canvas->drawing));

  g_autoptr (GStrvBuilder) line = g_strv_builder_new ();
  view->probe (line, subject, &settings, wg_canvas_pick (canvas, 10, 7));
}

/* Against a picture that no mutation touches, each way round. */
static void
compare (WgTexture *texture)
{
  static GBytes *bytes;

  if (bytes == NULL)
    bytes = test_build_dds (4, TRUE, 1, WG_CODEC_BC1);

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
exercise_picture (const WgPicture *picture)
{
  draw (&wg_texture_view, picture);
  g_bytes_unref (wg_export_picture (picture->texture, &(WgExportOptions){ 0 }, NULL, NULL));
  if (wg_texture_is_direct (picture->texture))
    compare (picture->texture);
}

void
fuzz_exercise_table (const WgTable *table)
{
  wg_export_table (table, NULL, MAX (table->n_rows - 8, 0), 8, "/dev/null", &(WgProgress){ 0 },
                   NULL, NULL);
}

static gboolean
format_change (const WgCellChange *change, gpointer data)
{
  g_free (wg_cell_change_format (change, change->rows[0] == WG_NO_ROW));
  return TRUE;
}

static void
compare_with_town (WgBsp *bsp)
{
  g_auto (WgBspPlan) plan;

  test_plan_town (&plan);
  g_autoptr (GBytes) bytes = wg_bsp_build (&plan);
  g_autoptr (WgSource) source =
      test_source (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (WgBsp) town = wg_bsp_load (source, NULL, NULL, NULL);
  g_autoptr (WgMapDiff) diff = wg_map_diff_run (bsp, town, NULL, NULL, NULL);
  wg_entity_diff_visit (diff->entities, format_change, NULL);
  for (guint i = 0; i < diff->lumps->len; i++)
    if (g_array_index (diff->lumps, WgLumpChange, i).rows != NULL)
      wg_record_diff_visit (g_array_index (diff->lumps, WgLumpChange, i).rows, format_change, NULL,
                            NULL);
}

static void
exercise_lump (const WgMapContent *map, const WgLocation *bytes)
{
  g_autoptr (GArray) guesses = wg_strides_rank (bytes, 4 * (1 + map->lump->index % 9), FALSE, NULL);
  g_autoptr (WgLightAtlas) atlas =
      map->lump->content == WG_LUMP_LIGHT
          ? wg_light_atlas_load (map->bsp, map->lump->name, bytes, NULL, NULL)
          : NULL;
  g_autoptr (WgLightmapPicture) picture =
      atlas != NULL ? wg_lightmap_picture_load (atlas, atlas->pages->len - 1, 1, NULL) : NULL;

  if (picture != NULL)
    draw (wg_lightmap_view_type.view, picture);
}

static void
exercise_map (const WgInspection *inspection)
{
  const WgMapContent *map = wg_map_content_get (inspection);

  if (map->lump != NULL && inspection->bytes.source != NULL)
    exercise_lump (map, &inspection->bytes);
  if (map->table != NULL)
    fuzz_exercise_table (map->table);
  if (map->extents != NULL)
    {
      wg_table_unref (wg_overview_tabulate (map->bsp, map->extents, FALSE));
      compare_with_town (map->bsp);
    }
  if (map->water == NULL || map->lump == NULL || map->lump->index > WG_WATER_CENTERS)
    return;

  draw (&wg_tile_map_view,
        &(WgWaterViewSettings){ map->water,
                                { map->lump->index % 4, TRUE, TRUE, TRUE, TRUE, FALSE, TRUE },
                                { -1, -1 } });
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

void
fuzz_exercise_timeline (WgTimeline *timeline)
{
  wg_timeline_advance (timeline, 0.04);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (GPtrArray) notes = wg_sim_frame_list_notes (frame);

  g_assert_true (wg_sim_runs (frame->sim) || notes->len > 0);
  g_array_unref (wg_sim_frame_explain (frame, 0, 0));
  g_array_unref (wg_sim_frame_list_slots (frame));
  for (guint i = 0; i < frame->n_stages; i++)
    g_assert_nonnull (wg_sim_frame_get_image (frame, frame->stages[i], TRUE));
  draw (&wg_sim_view,
        &(WgSimScene){ frame, frame->stages[0], .markers = TRUE, .pinned = WG_NO_SPOT });
}

static void
simulate (WgObjectNode *node)
{
  g_autoptr (WgTimeline) timeline = wg_unreal_timeline_new (
      wg_object_node_get_game (node), wg_object_node_get_export (node), 1, NULL, NULL, NULL);

  if (timeline == NULL)
    return;
  wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_RIPPLE });
  fuzz_exercise_timeline (timeline);
}

/* Selects the last row of each list, and draws the level with every layer on. */
static void
visit_items (WgLevel *level, WgModel *frame)
{
  WgLevelViewSettings view = wg_level_view_make_settings (level, frame);
  const WgLevelList *list;

  wg_level_build_light (level, NULL, NULL);
  view.layers = G_MAXUINT;
  draw (&wg_level_view, &view);
  for (int i = 0; (list = wg_level_get_list (level, i)) != NULL; i++)
    {
      g_autoptr (WgTable) brief = list->tabulate (level, TRUE),
                          full = list->tabulate (level, FALSE);

      g_assert_cmpint (brief->n_rows, ==, full->n_rows);
      if (full->n_rows == 0)
        continue;
      view.selected = (WgLevelItem){ i, (int) full->n_rows - 1 };

      g_autoptr (WgLevelCard) card = wg_level_describe_item (level, view.selected);
      g_autoptr (WgOverlay) highlight = view.highlight =
          wg_level_highlight_item (level, frame, view.selected);
      g_assert_true (g_utf8_validate (card->text->str, -1, NULL));
      wg_level_look_at_item (level, view.selected, highlight, &view.home);
      view.is_plan = i % 2;
      draw (&wg_level_view, &view);
      draw (&wg_level_face_view, &view);
    }
}

static void
walk_level (WgObjectNode *node)
{
  g_autoptr (WgLevel) level = wg_unreal_level_load (
      wg_object_node_get_game (node), wg_object_node_get_export (node)->package, NULL, NULL, NULL);

  if (level == NULL || wg_unreal_level_get_world (level)->n_surfaces == 0)
    return;

  g_autoptr (WgModel) frame = wg_level_make_frame (level, 40, NULL);
  visit_items (level, frame);

  g_autoptr (WgFlatSurface) surface = wg_unreal_level_flatten (level, 0);
  WgSurfaceViewSettings flat = { surface, frame->data, .distance = 10, .pinned = WG_NO_SPOT };
  wg_surface_view_take_surface (&flat, wg_unreal_level_get_world (level), 0);
  draw (&wg_surface_view, &flat);
  g_free (
      wg_model_format_obj (wg_level_get_model (level), &(WgObjStyle){ .face_groups = "surface_" }));
  g_bytes_unref (wg_export_level_uvs (wg_unreal_level_get_world (level), "level"));
}

static void
walk_map (WgNode *node, const WgLevelSource *source)
{
  g_autoptr (WgLevel) level = source->load (source, NULL, NULL, NULL);
  g_autoptr (WgLevelLayer) changes =
      WG_LEVEL_GET_CLASS (level)->compare (level, wg_node_get_info (node)->file, TRUE, NULL, NULL);

  g_assert_cmpuint (changes->overlay->tints->len, ==, 0);
  visit_items (level, wg_level_get_model (level));
}

/* What we write, we read without a fault. */
static void
write_and_read_world (const WgNovaWorld *world)
{
  g_autofree char *text = wg_nova_world_write (world, 0);
  g_autoptr (WgSource) source = test_source (text, strlen (text));
  g_autoptr (WgProblems) problems = wg_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (WgNovaWorld) again = wg_nova_world_read (source, 0, problems, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (wg_problems_count (problems, WG_SEVERITY_PROBLEM), ==, 0);
  g_assert_cmpuint (again->objects->len, ==, world->objects->len);
}

static void
offer_scene (const WgScene *scene)
{
  WgOfferMaker *maker = wg_offer_maker_new ();
  g_autoptr (WgOffer) offer = wg_offer_new (maker, scene, NULL);

  wg_offer_maker_free (maker);
}

static void
exercise_scene (WgSceneNode *node)
{
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (node, NULL);

  if (scene == NULL)
    return;
  write_and_read_world (scene->world);
  offer_scene (scene);

  WgSceneViewSettings view = wg_scene_view_make_settings (scene);
  draw (&wg_scene_view, &view);
  for (guint i = 0; i < MIN (scene->n_drawn, 8); i++)
    {
      const WgNovaObject *object = scene->world->objects->pdata[i];

      view.selected = view.camera = object->id;
      draw (object->type == WG_NOVA_CAMERA ? &wg_scene_view : &wg_uv_view, &view);
    }
}

static guint
exercise (WgNode *node)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_ALL);
  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  guint n_problems = wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM);

  check_fields (node, inspection->fields);
  fuzz_exercise_object (node, inspection);
  if (WG_IS_SCENE_NODE (node))
    exercise_scene (WG_SCENE_NODE (node));
  g_ptr_array_unref (wg_node_list_relations (node, FALSE, NULL));
  exercise_map (inspection);
  if (wg_map_content_get (inspection)->extents != NULL)
    walk_map (node, wg_inspection_get_level (inspection));
  if (wg_inspection_get_level (inspection) != NULL && WG_IS_OBJECT_NODE (node) &&
      g_str_equal (wg_node_get_info (node)->kind, "Level"))
    walk_level (WG_OBJECT_NODE (node));
  if (wg_inspection_get_picture (inspection) != NULL)
    exercise_picture (wg_inspection_get_picture (inspection));
  if (WG_IS_OBJECT_NODE (node) && wg_node_has_flag (node, WG_NODE_TEXTURE))
    simulate (WG_OBJECT_NODE (node));
  for (guint i = 0; i < children->len; i++)
    n_problems += exercise (children->pdata[i]);
  return n_problems;
}

guint
fuzz_exercise_file (const char *path)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  WgNode *node = wg_document_open (document, path);
  g_autoptr (WgTexture) cover = wg_node_open_cover (node);

  wg_node_list (node, builder, NULL, NULL);
  return exercise (node);
}

/* The actors and the sky of a level: what is drawn, where, and what a click finds. */
#include "core/level/wg-level-item.h"
#include "core/level/wg-level-view.h"
#include "render/cpu/wg-cpu.h"
#include "support/test-glb.h"
#include "support/test-objects.h"
#include "support/test-packs.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/wg-games.h"

#define SIDE 200

typedef struct
{
  WgContext *context;
  WgLevel *level;
  WgModel *frame;
  WgLevelViewSettings view;
} Stage;

static const char *
write_stage (guint version)
{
  test_take ("Game/System/Other.u", test_build_package (69));
  return test_take ("Game/Maps/Stage.unr", test_build_stage (version));
}

static void
stage_open (Stage *stage, const char *path)
{
  stage->context = wg_context_new (NULL);
  wg_context_set_replacing (stage->context, TRUE);

  WgGame *game = wg_games_get_for_file (stage->context, path);
  stage->level =
      wg_unreal_level_load (game, wg_game_get_package (game, path, NULL), NULL, NULL, NULL);
  g_assert_true (wg_level_build_light (stage->level, NULL, NULL));
  stage->frame = wg_level_make_frame (stage->level, 0, NULL);
  stage->view = wg_level_view_make_settings (stage->level, stage->frame);
  stage->view.home.position = (WgVector){ 0 };
}

static void
stage_clear (Stage *stage)
{
  wg_model_unref (stage->frame);
  g_object_unref (stage->level);
  wg_context_unref (stage->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stage, stage_clear)

typedef struct
{
  const char *name; /* of the actor there, or NULL */
  WgColour colour;
} Sight;

static Sight
look_at (Stage *stage, WgVector point)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (SIDE, SIDE, &theme, &(WgZoom){ 0 });

  wg_camera_look_along (&stage->view.home, wg_vector_subtract (point, stage->view.home.position));
  wg_level_view.compose (canvas, &stage->view, NULL);

  g_autoptr (WgImage) image = wg_cpu_draw (canvas->drawing);
  WgSpot spot = wg_canvas_pick (canvas, SIDE / 2, SIDE / 2);
  WgLevelItem item = wg_level_view_identify (&stage->view, &spot);
  const GArray *actors = wg_unreal_level_get_actors (stage->level)->actors;
  return (Sight){ item.list != WG_LEVEL_FACES
                      ? g_array_index (actors, WgActor, item.row).values.object->entry->name
                      : NULL,
                  wg_image_get_colour (image, SIDE / 2, SIDE / 2) };
}

static void
flip_layer (Stage *stage, const char *name)
{
  guint index = 0;

  while (!g_str_equal (wg_level_get_layer (stage->level, index)->name, name))
    index++;
  stage->view.layers ^= 1U << index;
}

static void
test_switches (void)
{
  static const struct
  {
    const char *layer, *actor;
    WgVector at;
    gboolean is_on;
  } cases[] = {
    { "movers", "Door", { 100, 0, 0 }, TRUE },    { "sprites", "Flag", { 0, 100, 0 }, TRUE },
    { "meshes", "Sail", { 0, -100, 0 }, TRUE },   { "hidden", "Light0", { 40, 0, 40 } },
    { "missing", "Stranger", { -100, 50, -60 } }, { "missing", "Bare", { -100, -50, -60 } },
  };

  for (guint version = 61; version <= 69; version += 8)
    {
      g_auto (Stage) stage;

      stage_open (&stage, write_stage (version));
      for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
        {
          Sight sights[2];

          for (int j = 0; j < 2; j++)
            {
              sights[j != cases[i].is_on] = look_at (&stage, cases[i].at);
              flip_layer (&stage, cases[i].layer);
            }
          g_assert_null (sights[0].name);
          g_assert_cmpstr (sights[1].name, ==, cases[i].actor);
          g_assert_cmphex (sights[0].colour, !=, sights[1].colour);
        }
    }
}

/* The sky's one sheet lies along X from its viewpoint, and is turned half round to face the window.
 * A sprite stands behind the window. */
static void
test_sky (void)
{
  g_auto (Stage) stage;

  stage_open (&stage, write_stage (69));
  g_assert_cmphex (look_at (&stage, (WgVector){ -100, 0, 0 }).colour, ==, TEST_STAGE_SKY);
  stage.view.home.position.x = -90;
  g_assert_cmphex (look_at (&stage, (WgVector){ -100, 0, 0 }).colour, ==, TEST_STAGE_SKY);
  stage.view.home.position.x = 0;
  g_assert_cmphex (look_at (&stage, (WgVector){ -100, 40, 0 }).colour, !=, TEST_STAGE_SKY);
  flip_layer (&stage, "sky");
  g_assert_cmphex (look_at (&stage, (WgVector){ -100, 0, 0 }).colour, !=, TEST_STAGE_SKY);
}

static void
test_door (void)
{
  g_auto (Stage) stage;

  stage_open (&stage, write_stage (69));

  WgColour lit = look_at (&stage, (WgVector){ 100, 0, 0 }).colour;
  stage.view.mode = wg_level_get_mode_named (stage.level, "unlit");
  g_assert_cmphex (look_at (&stage, (WgVector){ 100, 0, 0 }).colour, !=, lit);
  g_assert_cmphex (lit, !=, WG_RGB (0, 0, 0));

  /* It rises by 100, and turns by an eighth about its left edge. */
  g_assert_cmpuint (wg_level_get_last_key (stage.level), ==, 1);
  stage.view.key = 0.5;
  g_assert_null (look_at (&stage, (WgVector){ 100, 0, 0 }).name);
  g_assert_cmpstr (look_at (&stage, (WgVector){ 100, 0, 50 }).name, ==, "Door");
  stage.view.key = 1;

  const WgMover *mover = wg_unreal_level_get_actors (stage.level)->movers->pdata[0];
  WgTransform move = wg_mover_move (mover, 1);
  WgVector edge = wg_transform_apply (&move, (WgVector){ 0, 40, 0 });
  g_assert_cmpfloat (wg_vector_length (wg_vector_subtract (
                         edge, (WgVector){ 100 - 20 * G_SQRT2, 20 * G_SQRT2 - 20, 100 })),
                     <, 0.01);
  g_assert_cmpstr (look_at (&stage, (WgVector){ 86, -6, 100 }).name, ==, "Door");
}

static double
get_bound (JsonObject *actor, const char *end, guint axis)
{
  return json_array_get_double_element (json_object_get_array_member (actor, end), axis);
}

static void
test_command (void)
{
  const char *path = write_stage (69);
  JsonObject *report = test_expect (0, test_run ("actors", path, "--json"))->json;
  JsonObject *flag = test_json_find (report, "actors", "actor", "Flag");

  g_assert_null (test_json_find (report, "actors", "actor", "Sky"));
  g_assert_cmpfloat (get_bound (flag, "max", 1), ==, 108);
  g_assert_cmpfloat (get_bound (flag, "min", 2), ==, -4);
  for (int i = 0; i < 2; i++)
    {
      JsonObject *missing =
          test_json_find (report, "actors", "actor", i == 0 ? "Stranger" : "Bare");

      g_assert_true (json_object_get_null_member (missing, "min"));
      g_assert_cmpstr (json_object_get_string_member (missing, "needs"), ==,
                       i == 0 ? "Faraway" : "Lost");
    }
  test_assert_contains (test_expect (2, test_run ("render", path, "--key", "2", "-o", "-"))->err,
                        "0 to 1");
  test_assert_contains (
      test_expect (2, test_run ("render", path, "--hide", "cats", "-o", "-"))->err, "sprites");

  test_expect (0, test_run ("export", path, "-o", test_path ("stage.glb")));

  g_autoptr (TestGlb) glb = test_glb_load (test_path ("stage.glb"));
  for (int i = 0; i < 3; i++)
    g_assert_nonnull (
        test_json_find (glb->json, "nodes", "name", (const char *[]){ "Door", "Flag", "Sail" }[i]));
}

static void
test_replaced_sprite_keeps_its_size (void)
{
  g_auto (Stage) stage;

  test_take ("Game/Textures/Stage/Cloth.dds", test_build_dds (1, FALSE, 2, WG_CODEC_BC1));
  stage_open (&stage, write_stage (69));

  const WgPart *part = (const WgPart *) stage.frame->parts->data;
  while (g_strcmp0 (part->name, "Flag") != 0)
    part++;
  g_assert_cmpint (wg_model_get_material (stage.frame, part, 0)->base.image->width, ==, 64);
  g_assert_cmpstr (look_at (&stage, (WgVector){ 6, 100, 0 }).name, ==, "Flag");
  g_assert_null (look_at (&stage, (WgVector){ 10, 100, 0 }).name);
}

static void
assert_same_name (const char *value, const char *expected)
{
  if (g_ascii_strcasecmp (value, expected) != 0)
    g_error ("“%s” is not “%s”", value, expected);
}

static void
check_real_actor (JsonObject *actor, GPtrArray *table, guint row)
{
  static const char *const names[] = { "actor", "class", "kind", "asset" };
  JsonArray *textures = json_object_get_array_member (actor, "textures");
  g_autoptr (GString) joined = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    assert_same_name (json_object_get_string_member (actor, names[i]),
                      test_cell (table, row, names[i]));
  g_assert_cmpint (json_object_get_int_member (actor, "style"), ==,
                   test_cell_int (table, row, "style"));
  for (guint i = 0; i < json_array_get_length (textures); i++)
    g_string_append_printf (joined, "%s%s", i > 0 ? "," : "",
                            json_array_get_string_element (textures, i));
  assert_same_name (joined->len > 0 ? joined->str : "-", test_cell (table, row, "textures"));
  for (guint i = 0; i < 6; i++)
    {
      const char *end = i < 3 ? "min" : "max";
      g_auto (GStrv) numbers = g_strsplit (test_cell (table, row, end), ",", -1);

      g_assert_cmpfloat_with_epsilon (get_bound (actor, end, i % 3),
                                      g_ascii_strtod (numbers[i % 3], NULL), 0.05);
    }
}

/* Each map is put beside the classes, which the main corpus lacks. */
static void
test_real_actors (void)
{
  static const char *const packages[] = { "Core.u", "Engine.u", "WgBase.u", "WgMore.u",
                                          "Default.ini" };
  GPtrArray *table = test_shared_table ("expected/ue1-objects/actors.tsv");

  for (gsize i = 0; table != NULL && i < G_N_ELEMENTS (packages); i++)
    {
      g_autofree char *from = g_build_filename (test_shared ("corpus/ue1-objects/ut99/System"),
                                                packages[i], NULL),
                      *to = g_build_filename ("Game/System", packages[i], NULL);

      test_take (to, test_read (from));
    }
  for (guint row = 0; table != NULL && row < table->len;)
    {
      const char *file = test_cell (table, row, "file");
      g_autofree char *from = g_build_filename (test_shared ("corpus"), file, NULL),
                      *to = g_build_filename ("Game/Maps", strrchr (file, '/'), NULL);
      JsonArray *actors = json_object_get_array_member (
          test_expect (0, test_run ("actors", test_take (to, test_read (from)), "--json"))->json,
          "actors");

      for (guint i = 0; i < json_array_get_length (actors); i++)
        if (!json_object_get_null_member (json_array_get_object_element (actors, i), "min"))
          {
            g_assert_cmpuint (row, <, table->len);
            g_assert_cmpstr (test_cell (table, row, "file"), ==, file);
            check_real_actor (json_array_get_object_element (actors, i), table, row++);
          }
      g_assert_true (row == table->len || !g_str_equal (test_cell (table, row, "file"), file));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/actors/switches", test_switches);
  g_test_add_func ("/actors/sky", test_sky);
  g_test_add_func ("/actors/door", test_door);
  g_test_add_func ("/actors/command", test_command);
  g_test_add_func ("/actors/replaced-sprite-keeps-its-size", test_replaced_sprite_keeps_its_size);
  g_test_add_func ("/actors/real", test_real_actors);
  return g_test_run ();
}

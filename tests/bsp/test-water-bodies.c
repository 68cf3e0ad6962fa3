#include "bsp/records/wg-lump-link.h"
#include "bsp/water/wg-water-checks.h"
#include "bsp/water/wg-water-load.h"
#include "bsp/water/wg-water-views.h"
#include "render/cpu/wg-cpu.h"
#include "support/test-maps.h"

static WgWaterMap *
load (const WgBspPlan *plan, WgProblems *problems)
{
  g_autoptr (WgSource) source = wg_source_open (test_take ("water.bsp", wg_bsp_build (plan)), NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);

  return wg_water_map_load (bsp, problems, NULL);
}

static void
patch (WgBspPlan *plan, int lump, gsize offset, const void *value, gsize size)
{
  GByteArray *bytes = g_bytes_unref_to_array (plan->lumps[lump]);

  memcpy (bytes->data + offset, value, size);
  plan->lumps[lump] = g_byte_array_free_to_bytes (bytes);
}

static void
test_hash_vectors (void)
{
  static const struct
  {
    const char *name;
    guint64 hash;
  } cases[] = {
    { "", 0 },
    { "a", 0xff51afd7f15376c8 },
    { "a/b", 0xfdf50f965a922529 },
    { "a\\b", 0xfdf50f965a922529 },
    { "abcd", 0x4a706cf3235fd74e },
    { "zone_01_water", 0x5f608f703756db43 },
    { "ZONE_01_WATER", 0x5f608f703756db43 },
    { "zone_02_water", 0x5ea6458b43269a1f },
    { "material/code_private/depth_shadow_wldc.rpak", 0x435fa77e363bea48 },
    { "material/code_private/depth_prepass_sknp.rpak", 0x1ebd063ea03180c7 },
    { "material/code_private/depth_vsm_rgdp.rpak", 0xbdbf90b97e7d9280 },
    { "material/code_private/depth_shadow_tight_sknp.rpak", 0x227c27b608b3646b },
    { "material/world/concrete/dam_concrete_02_stained_bm_wldc.rpak", 0xe779d0f273761152 },
    { "mdl/props/charge_pylon/charge_pylon_01_cells.rmdl", 0xb26992223525b5fd },
    { "ui/crosshair_grapple.rpak", 0xc079bfb4a9743945 },
    { "datatable/colorpalette_table.rpak", 0xc803bd35abd0972b },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmphex (wg_water_hash_name ((const guint8 *) cases[i].name, strlen (cases[i].name)),
                     ==, cases[i].hash);
}

static void
test_sound_map (void)
{
  g_auto (WgBspPlan) plan;
  g_autoptr (WgProblems) problems = wg_problems_new ();
  WgWaterPlace place;

  test_plan_water (&plan, TRUE);
  g_autoptr (WgWaterMap) water = load (&plan, problems);
  g_auto (GStrv) rows = wg_water_body_draw (&water->bodies[0]);
  g_assert_cmpuint (wg_problems_count (problems, WG_SEVERITY_WARNING), ==, 0);
  g_assert_cmpstrv (rows, ((const char *[]){ "WB", "W.", NULL }));
  g_assert_cmpstr (water->bodies[0].material, ==, "sea/salt");
  g_assert_cmpuint (water->bodies[0].entity->index, ==, 2);
  g_assert_cmpfloat (water->bodies[1].area, ==, 2 * 1024 * 1024);
  g_assert_cmphex (water->waves->colours[0], ==, WG_RGB (0, 70, 130));

  /* The last record of each lump belongs to the last tile of the last body. */
  for (int lump = WG_WATER_CENTERS; lump <= WG_WATER_INDICES; lump++)
    {
      WgLocation last =
          wg_water_map_locate (water, lump, water->tables[lump - WG_WATER_BODIES]->n_rows - 1);

      g_assert_true (wg_water_map_find (water, &last, &place));
      g_assert_true (place.body == 1 && place.tile == 1);
    }

  g_autoptr (WgLinker) linker = wg_linker_new (water->bsp);
  wg_linker_set_lump (linker, &water->bsp->lumps[WG_WATER_INDICES]);
  g_auto (WgCursor) cursor = { water->tables[WG_WATER_INDICES - WG_WATER_BODIES] };
  WgLumpLink link;
  wg_cursor_seek (&cursor, 19, NULL);
  g_assert_cmpint (wg_cursor_get (&cursor, 0).integer, ==, 1);
  g_assert_true (wg_linker_follow (linker, &cursor, 0, &link));
  g_assert_cmpint (link.index, ==, 13);
}

static void
test_each_warning (void)
{
  static const struct
  {
    int lump;
    guint offset;
    union
    {
      float real;
      guint32 word;
    } value;
    const char *warning;
  } cases[] = {
    { WG_WATER_BODIES, 0, { 5 }, "Its origin is 5 " },
    { WG_WATER_BODIES, 12, { 3 }, "but its entity says -8" },
    { WG_WATER_BODIES, 24, { 3 }, "bounds have z from 3" },
    { WG_WATER_BODIES, 16, { 2000 }, "off the grid" },
    { WG_WATER_BODIES,
      40,
      { .word = G_MAXUINT32 },
      "4294967295 to 4294967297 of WATER_BODY_CENTERS" },
    { WG_WATER_BODIES, 56, { .word = 13 }, "not 4 and 6" },
    { WG_WATER_BODIES, 60, { .word = 17 }, "no multiple of 3" },
    { WG_WATER_BODIES, 64, { .word = 1 }, "“Bay”, which is only a guess" },
    { WG_WATER_BODIES, 72, { -1 }, "uv_scale" },
    { WG_WATER_BODIES, 76, { 0 }, "not positive and finite" },
    { WG_WATER_BODIES, 76, { 512 }, "Its nodesize is 512" },
    { WG_WATER_BODIES, 76, { 1e-20F }, "so it has no grid" },
    { WG_WATER_CENTERS, 0, { -1 }, "Centres outside its bounds: 1" },
    { WG_WATER_CENTERS, 0, { -1 }, "belong to no centre: 2" },
    { WG_WATER_VERTICES, 0, { .word = G_MAXUINT32 }, "not a number: 2" },
    { WG_WATER_VERTICES, 0, { 1e30F }, "too large, or not a number: 2" },
    { WG_WATER_VERTICES, 20, { .word = WG_WATER_BLUE }, "mixed colours: 1" },
    { WG_WATER_VERTICES, 20, { .word = WG_OPAQUE }, "neither white nor blue: 1" },
    { WG_WATER_INDICES, 0, { .word = 12 }, "not below its 12 vertices: 1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (WgBspPlan) plan;

      test_plan_water (&plan, FALSE);
      patch (&plan, cases[i].lump, cases[i].offset, &cases[i].value, 4);
      g_autoptr (WgWaterMap) water = load (&plan, NULL);
      g_autoptr (GString) all = g_string_new (NULL);
      for (guint j = 0; j < water->bodies[0].warnings->len; j++)
        g_string_append (all, water->bodies[0].warnings->pdata[j]);
      test_assert_contains (all->str, cases[i].warning);
      g_assert_true ((water->bodies[0].material == NULL) == (cases[i].offset == 64));
      g_assert_cmpuint (water->bodies[1].warnings->len, ==, 0);
      g_assert_cmpuint (water->bodies[1].triangles->len, ==, 4);
    }
}

static void
test_red_waves (void)
{
  g_auto (WgBspPlan) plan;
  g_autoptr (WgProblems) problems = wg_problems_new ();

  test_plan_water (&plan, TRUE);
  patch (&plan, WG_WATER_WAVES, 4 * (2 * 1024 + 5) + 3, "\1", 1);
  wg_water_map_unref (load (&plan, problems));
  g_autoptr (GPtrArray) list = wg_problems_list (problems);
  test_assert_contains (((WgProblem *) list->pdata[0])->message, "1, the first at 5, 2");
}

/* Facets snap their corners to a sixteenth of a pixel, and the picker does not. */
static gboolean
is_beside_edge (const WgCanvas *canvas, WgSpot spot, int x, int y)
{
  for (int i = 0; i < 9; i++)
    {
      WgSpot other = wg_canvas_pick (canvas, x + i % 3 - 1, y + i / 3 - 1);

      if (other.panel != spot.panel || other.x != spot.x || other.y != spot.y)
        return TRUE;
    }
  return FALSE;
}

/* The bay's hash matches neither name. */
static void
test_pairing_by_position (void)
{
  static const struct
  {
    const char *names[4];
    const char *paired;
  } cases[] = {
    { { "Gulf", "pond" }, "Gulf" },
    { { "Gulf", "Lake" }, "Gulf" },
    { { "pond", "Gulf" } },
    { { "Gulf", "pond", "Lake" } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (WgBspPlan) plan;
      GString *text = g_string_new (NULL);

      for (const char *const *name = cases[i].names; *name != NULL; name++)
        g_string_append_printf (text, "{\"classname\" \"water_body\" \"targetname\" \"%s\"}",
                                *name);
      test_plan_water (&plan, FALSE);
      g_bytes_unref (plan.lumps[0]);
      plan.lumps[0] = g_string_free_to_bytes (text);
      g_autoptr (WgWaterMap) water = load (&plan, NULL);
      g_assert_cmpstr (water->bodies[0].targetname, ==, cases[i].paired);
      g_assert_cmpint (water->bodies[0].is_by_position, ==, cases[i].paired != NULL);
      g_assert_cmpint (water->bodies[1].is_by_position, ==, i == 1);
      test_assert_contains (water->bodies[0].warnings->pdata[0],
                            cases[i].paired != NULL ? "only a guess" : "is unknown");
    }
}

/* Every pixel of a tile must show the tile's own colour, and pick that tile. */
static void
check_picture (const WgWaterViewSettings *scene)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (300, 200, &theme, &(WgZoom){ 0 });
  int counts[2][3] = { { 0 } }, x_sums[2] = { 0 }, y_sums[2] = { 0 }, n_snapped = 0;

  wg_tile_map_view.compose (canvas, scene, &WG_VIEW_SETTINGS_DEFAULT);
  g_autoptr (WgImage) image = wg_cpu_draw (canvas->drawing);
  for (int i = 0; i < image->width * image->height; i++)
    {
      WgSpot spot = wg_canvas_pick (canvas, i % image->width, i / image->width);

      if (spot.panel != WG_PANEL_TILES)
        continue;
      gboolean blue =
          wg_water_map_get_tile (scene->water, (WgWaterPlace){ spot.x, spot.y })->look == 'B';
      WgColour expected = scene->options.colouring == WG_COLOUR_BY_VERTEX
                              ? (blue ? WG_WATER_BLUE : WG_WATER_WHITE)
                          : !blue || scene->options.in_3d  ? image->colours[i]
                          : scene->options.v_from_last_row ? WG_RGB (0, 0, 0)
                                                           : WG_RGB (0, 70, 130);
      if (image->colours[i] != expected)
        {
          g_assert_true (is_beside_edge (canvas, spot, i % image->width, i / image->width));
          g_assert_cmpint (++n_snapped, <, 20);
        }
      counts[spot.x][spot.y]++;
      x_sums[spot.x] += i % image->width;
      y_sums[spot.x] += i / image->width;
    }
  for (int tile = 0; tile < 5; tile++)
    g_assert_cmpint (counts[tile / 3][tile % 3], >, 100);

  /* The bay lies to the north-east of the pond. */
  int bay = counts[0][0] + counts[0][1] + counts[0][2], pond = counts[1][0] + counts[1][1];
  g_assert_cmpint (x_sums[0] / MAX (bay, 1), >, x_sums[1] / MAX (pond, 1));
  g_assert_cmpint (y_sums[0] / MAX (bay, 1), <, y_sums[1] / MAX (pond, 1));
}

static void
test_views (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_water (&plan, TRUE);
  g_autoptr (WgWaterMap) water = load (&plan, NULL);
  WgWaterViewSettings scene = { water, .chosen = { -1, -1 } };
  for (int i = 0; i < 6; i++)
    {
      scene.options = (WgWaterOptions){ i < 2 ? WG_COLOUR_BY_VERTEX : WG_COLOUR_BY_WAVES, i % 2,
                                        .v_from_last_row = i >= 4 };
      check_picture (&scene);
    }

  g_autoptr (GArray) sharing = wg_water_view_list_tiles (&scene, 31, 1023),
                     none = wg_water_view_list_tiles (&scene, 31, 0);
  g_assert_cmpuint (sharing->len, ==, 3);
  g_assert_cmpuint (none->len, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/water-bodies/hash", test_hash_vectors);
  g_test_add_func ("/water-bodies/pairing-by-position", test_pairing_by_position);
  g_test_add_func ("/water-bodies/sound-map", test_sound_map);
  g_test_add_func ("/water-bodies/each-warning", test_each_warning);
  g_test_add_func ("/water-bodies/red-waves", test_red_waves);
  g_test_add_func ("/water-bodies/views", test_views);
  return g_test_run ();
}

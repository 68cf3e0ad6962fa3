/* Lumps of light as pictures. */
#include "bsp/wg-lightmap-view.h"
#include "bsp/wg-map-content.h"
#include "core/wg-document.h"
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-packs.h"

static WgImage *export(const WgBspPlan *plan, const char *lump, const char *page, const char *gain)
{
  test_expect (0, test_run ("export", test_take ("a.bsp", wg_bsp_build (plan)), lump, "--page",
                            page, "--gain", gain, "-o", test_path ("a.png")));
  return test_load_png (test_path ("a.png"));
}

static GBytes *
count_up (gsize size)
{
  guint8 *bytes = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    bytes[i] = i % 251;
  return g_bytes_new_take (bytes, size);
}

/* A BSPX directory follows the last lump, and offsets into its colours are three times as large. */
static void
check_colours (const WgBspPlan *plan)
{
  GByteArray *map = g_bytes_unref_to_array (wg_bsp_build (plan));

  g_byte_array_append (map, (const guint8 *) "\0\0\0", -map->len % 4);
  g_autoptr (GBytes) directory = test_pack ("iisiiiii", 0x58505342, 1, "RGBLIGHTING", 0, 0, 0,
                                            map->len + 40, 54),
                     colours = count_up (54);

  g_byte_array_append (map, g_bytes_get_data (directory, NULL), g_bytes_get_size (directory));
  g_byte_array_append (map, g_bytes_get_data (colours, NULL), g_bytes_get_size (colours));
  test_expect (0, test_run ("export", test_take ("c.bsp", g_byte_array_free_to_bytes (map)),
                            "RGBLIGHTING", "-o", test_path ("c.png")));
  g_autoptr (WgImage) image = test_load_png (test_path ("c.png"));
  g_assert_cmphex (wg_image_get_colour (image, 3, 2), ==, WG_RGB (51, 52, 53));
}

/* One triangle reaches from 8 to 40 and from -16 to 16, which is 4 by 3 samples. */
static void
test_quake_faces (void)
{
  for (guint version = 29; version <= 30; version++)
    {
      g_auto (WgBspPlan) plan = { version == 30 ? "\x1E" : "\x1D", version };

      plan.lumps[3] = test_pack ("fffffffff", 8., -16., 0., 40., -16., 0., 8., 16., 0.);
      plan.lumps[6] = test_pack ("ffffffffii", 1., 0., 0., 0., 0., 1., 0., 0., 0, 0);
      plan.lumps[7] = test_pack ("hhihhbbbbi", 0, 0, 0, 3, 0, 0, 255, 255, 255, 6);
      plan.lumps[8] = count_up (version == 29 ? 6 + 12 : 6 + 36);
      plan.lumps[12] = test_pack ("hhhhhhhh", 0, 0, 0, 1, 1, 2, 0, 2);
      plan.lumps[13] = test_pack ("iii", 1, 2, -3);
      g_autoptr (WgImage) image = export(&plan, "LIGHTING", "0", "2");
      g_assert_cmpint (image->height, ==, 3);
      g_assert_cmphex (wg_image_get_colour (image, 3, 2), ==,
                       version == 29 ? WG_RGB (34, 34, 34) : WG_RGB (78, 80, 82));
      g_assert_cmpuint (WG_ALPHA (wg_image_get_colour (image, 4, 2)), ==, 0);

      if (version == 29)
        check_colours (&plan);
      plan.lumps[7] = test_set_u32 (plan.lumps[7], 16, 7);
      test_assert_contains (
          test_expect (2, test_run ("export", test_take ("b.bsp", wg_bsp_build (&plan)), "8", "-o",
                                    test_path ("b.png")))
              ->err,
          "does not fit in this lump");
    }
}

static void
test_source_faces (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_town (&plan);
  g_autoptr (WgImage) image = export(&plan, "LIGHTING", "0", "1");
  g_assert_cmphex (wg_image_get_colour (image, 1, 1), ==, WG_RGB (255, 0, 0));
  /* This is a quarter of full light, with a gamma of 2.2. */
  g_assert_cmphex (wg_image_get_colour (image, 3, 0), ==, WG_RGB (0, 136, 0));
}

static void
test_pages (void)
{
  g_auto (WgBspPlan) quake3 = { "IBSP", 46, .lumps[14] = count_up ((gsize) 2 * 128 * 128 * 3) };
  g_auto (WgBspPlan) apex = { "rBSP", 51, .lumps[83] = test_pack ("ihhihh", 1, 4, 4, 1, 8, 4),
                              .lumps[98] = count_up ((gsize) 8 * (16 + 32)) };
  g_autoptr (WgImage) second = export(&quake3, "LIGHTMAPS", "1", "1"),
                      last = export(&apex, "98", "3", "1");

  g_assert_true (second->width == 128 && second->height == 128);
  g_assert_cmphex (second->colours[0], ==, WG_RGB (207, 208, 209));
  g_assert_true (last->width == 8 && last->height == 4);
  g_assert_cmphex (last->colours[0], ==, WG_RGB (5, 6, 7));
  test_assert_contains (test_expect (2, test_run ("export", test_path ("a.bsp"), "98", "--page",
                                                  "4", "-o", test_path ("a.png")))
                            ->err,
                        "the lump has 4");
}

/* Compilers lay the blocks end to end, so a wrong size shows as a gap or an overlap. */
static void
check_real_lump (WgNode *node, const char *n_samples)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  g_autoptr (WgLightAtlas) atlas = wg_light_atlas_load (
      wg_map_content_get (inspection)->bsp, wg_lightmap_get_lump_name (node, inspection),
      &inspection->bytes, NULL, NULL);
  g_autofree guint8 *is_used = g_malloc0 (inspection->bytes.size);
  gint64 n_first = 0;

  g_assert_nonnull (atlas);
  g_assert_cmpuint (atlas->list->n_left_out, ==, 0);
  for (guint i = 0; i < atlas->places->len; i++)
    {
      const WgAtlasPlace *place = &g_array_index (atlas->places, WgAtlasPlace, i);
      gsize size = wg_light_block_count_bytes (place->block);

      g_assert_null (memchr (is_used + place->block->offset, TRUE, size));
      memset (is_used + place->block->offset, TRUE, size);
    }
  for (guint i = 0; i < atlas->list->blocks->len; i++)
    {
      const WgLightBlock *block = &g_array_index (atlas->list->blocks, WgLightBlock, i);

      n_first += block->layer == 0 ? block->width * block->height : 0;
    }
  /* The table leaves out the faces that are not drawn. */
  g_assert_cmpint (n_first, >=, g_ascii_strtoll (n_samples, NULL, 10));
}

static void
test_corpus (void)
{
  GPtrArray *maps = test_shared_table ("expected/worlds/maps.tsv");

  for (guint row = 0; maps != NULL && row < maps->len; row++)
    {
      g_autofree char *path = g_strconcat ("corpus/", test_cell (maps, row, "file"), NULL);
      const char *n_samples = test_cell (maps, row, "light_samples");

      if (g_str_equal (n_samples, "-") || strchr (path, ':') != NULL)
        continue;

      g_autoptr (WgDocument) document = wg_document_new (NULL);
      g_autoptr (GPtrArray) lumps =
          wg_node_load_children (wg_document_open (document, test_shared (path)));
      guint n_checked = 0;
      g_test_message ("%s", path);
      for (guint i = 0; i < lumps->len; i++)
        if (g_strv_contains (
                (const char *[]){ "LIGHTING", "LIGHTING_HDR", WG_RGB_LIGHT_NAME, NULL },
                wg_node_get_info (lumps->pdata[i])->name))
          {
            check_real_lump (lumps->pdata[i], n_samples);
            n_checked++;
          }
      g_assert_cmpuint (n_checked, >, 0);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/lightmaps/quake-faces", test_quake_faces);
  g_test_add_func ("/lightmaps/source-faces", test_source_faces);
  g_test_add_func ("/lightmaps/pages", test_pages);
  g_test_add_func ("/lightmaps/corpus", test_corpus);
  return g_test_run ();
}

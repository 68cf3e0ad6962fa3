/* Real files against the results of other implementations. */
#include "core/wg-document.h"
#include "image/wg-export-picture.h"
#include "support/test-cli.h"

static const char *
get_file (GPtrArray *table, guint row)
{
  g_autofree char *relative = g_build_filename ("corpus", test_cell (table, row, "file"), NULL);

  return test_shared (relative);
}

static void
test_packages (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/packages.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      JsonObject *json = test_expect (0, test_run ("list", get_file (table, row), "--json"))->json;

      g_assert_cmpint (json_object_get_int_member (json, "version"), ==,
                       test_cell_int (table, row, "version"));
      g_assert_cmpint (json_object_get_int_member (json, "name_count"), ==,
                       test_cell_int (table, row, "names"));
      g_assert_cmpint (json_object_get_int_member (json, "import_count"), ==,
                       test_cell_int (table, row, "imports"));
      g_assert_cmpint (json_object_get_int_member (json, "export_count"), ==,
                       test_cell_int (table, row, "exports"));
      test_expect (0, test_run ("check", get_file (table, row)));
    }
}

/* The hash of what `export --as rgba` would write, or "error". */
static void
assert_row (WgDocument *document,
            GPtrArray *table,
            guint row,
            const char *key,
            const WgExportOptions *options)
{
  g_autoptr (WgNode) node =
      wg_node_find (wg_document_open (document, get_file (table, row)), key, NULL);
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, NULL, NULL);
  g_autoptr (GBytes) bytes =
      texture != NULL ? wg_export_picture (texture, options, NULL, NULL) : NULL;
  g_autofree char *hash =
      bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : g_strdup ("error");

  g_assert_cmpstr (hash, ==, test_cell (table, row, "sha256"));
  if (texture != NULL && bytes != NULL)
    {
      g_assert_cmpint (texture->mips[options->mip].width, ==, test_cell_int (table, row, "width"));
      g_assert_cmpint (texture->mips[options->mip].height, ==,
                       test_cell_int (table, row, "height"));
    }
}

static void
test_textures (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/textures.tsv");
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  for (guint row = 0; table != NULL && row < table->len; row++)
    assert_row (document, table, row, test_cell (table, row, "object"),
                &(WgExportOptions){ .format = WG_EXPORT_RGBA,
                                    .mask = WG_MASK_OFF,
                                    .mip = test_cell_int (table, row, "mip") });
}

static void
test_png_suite (void)
{
  GPtrArray *table = test_shared_table ("expected/png.tsv");
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  for (guint row = 0; table != NULL && row < table->len; row++)
    assert_row (document, table, row, NULL, &(WgExportOptions){ .format = WG_EXPORT_RGBA });
}

static void
assert_lumps (const char *file, const char *path, JsonObject *json, GPtrArray *lumps)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  for (guint row = 0; row < lumps->len; row++)
    {
      if (!g_str_equal (test_cell (lumps, row, "file"), file))
        continue;

      JsonObject *lump = test_json_find (json, "lumps", "name", test_cell (lumps, row, "name"));
      g_assert_nonnull (lump);
      g_assert_cmpint (json_object_get_int_member (lump, "index"), ==,
                       test_cell_int (lumps, row, "index"));
      g_assert_cmpint (json_object_get_int_member (lump, "length"), ==,
                       test_cell_int (lumps, row, "data_length"));
      g_assert_cmpstr (json_object_get_string_member (lump, "stored"), ==,
                       test_cell (lumps, row, "stored"));

      g_autoptr (WgNode) node =
          wg_node_find (wg_document_open (document, path), test_cell (lumps, row, "index"), NULL);
      g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
      g_autoptr (GBytes) bytes = wg_location_read (&inspection->bytes, NULL);
      g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
      g_assert_cmpstr (hash, ==, test_cell (lumps, row, "data_sha256"));
    }
}

static void
test_maps (void)
{
  GPtrArray *maps = test_shared_table ("expected/bsp/maps.tsv");
  GPtrArray *lumps = maps != NULL ? test_shared_table ("expected/bsp/lumps.tsv") : NULL;

  for (guint row = 0; maps != NULL && row < maps->len; row++)
    {
      JsonObject *json = test_expect (0, test_run ("list", get_file (maps, row), "--json"))->json;

      g_assert_cmpint (test_json_count (json, "lumps"), ==,
                       test_cell_int (maps, row, "non_empty_lumps"));
      g_assert_cmpint (json_object_get_int_member (json, "version"), ==,
                       test_cell_int (maps, row, "version"));
      assert_lumps (test_cell (maps, row, "file"), get_file (maps, row), json, lumps);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/corpus/packages", test_packages);
  g_test_add_func ("/corpus/textures", test_textures);
  g_test_add_func ("/corpus/png-suite", test_png_suite);
  g_test_add_func ("/corpus/maps", test_maps);
  return g_test_run ();
}

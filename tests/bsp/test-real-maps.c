/* What is inside the lumps of the reference corpus, against the tables of other readers. */
#include "bsp/entities/wg-entity-text.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/wg-map-texture.h"
#include "core/wg-document.h"
#include "core/wg-search.h"
#include "files/formats/wg-zip.h"
#include "support/test-cli.h"

typedef struct
{
  GPtrArray *table;
  guint row;
  WgSource *source;
  WgBsp *bsp; /* NULL for an .ent file */
} Row;

typedef struct
{
  const char *table;
  void (*check) (const Row *row);
} Suite;

#define TEXT(column) test_cell (row->table, row->row, column)
#define NUMBER(column)                                                                             \
  (g_str_equal (TEXT (column), "-") ? -1 : test_cell_int (row->table, row->row, column))

static WgSource *
open_file (const Row *row)
{
  g_autofree char *path = g_strconcat ("corpus/", TEXT ("file"), NULL);

  return wg_source_open (test_shared (path), NULL);
}

static void
check_records (const Row *row)
{
  const WgLump *lump = &row->bsp->lumps[NUMBER ("index")];
  g_autoptr (WgProblems) problems = wg_problems_new ();
  WgLocation data;
  g_autoptr (WgSource) source = wg_lump_open (row->bsp, lump, &data, NULL);
  g_autoptr (WgTable) table = wg_lump_tabulate (row->bsp, lump, &data, problems);
  g_autoptr (GPtrArray) faults = wg_problems_list (problems);
  gint64 count = table != NULL ? table->n_rows : -1;

  g_assert_cmpuint (faults->len, ==, 0);
  /* The partitions follow the lump's own entities. */
  while (table != NULL && lump->index == 0 &&
         wg_table_locate_row (table, count - 1).source != source)
    count--;
  if (NUMBER ("records") >= 0)
    g_assert_cmpint (count, ==, NUMBER ("records"));
}

/* None of these maps is of a variant, so none may be taken for one. */
static void
check_family (const Row *row)
{
  g_assert_null (row->bsp->family->parent);
  for (int i = 0; i < row->bsp->n_lumps; i++)
    g_assert_cmpstr (row->bsp->lumps[i].contradiction, ==, NULL);
}

static void
check_entities (const Row *row)
{
  g_autoptr (WgEntities) entities =
      row->bsp != NULL ? wg_map_load_entities (row->bsp, NULL) : wg_entities_new ();
  g_autoptr (GHashTable) classes = g_hash_table_new (g_str_hash, g_str_equal);
  gint64 count = 0, n_pairs = 0;

  if (row->bsp == NULL)
    wg_entities_read_file (entities, TEXT ("part"), row->source, NULL);
  for (guint i = 0; i < entities->list->len; i++)
    {
      const WgEntity *entity = wg_entities_get (entities, i);

      if (!g_str_equal (entity->part, TEXT ("part")))
        continue;
      count++;
      n_pairs += entity->n_pairs;
      g_hash_table_add (classes, (gpointer) wg_entity_lookup (entities, entity, "classname"));
    }
  g_assert_cmpint (count, ==, NUMBER ("entities"));
  g_assert_cmpint (n_pairs, ==, NUMBER ("key_value_pairs"));
  g_assert_cmpint (g_hash_table_size (classes), ==, NUMBER ("distinct_classnames"));
}

static void
check_pixels (const Row *row, const WgLocation *lump)
{
  g_autoptr (WgPaletteFinder) palettes = wg_palette_finder_new (NULL);
  g_autoptr (WgTexture) texture =
      wg_map_texture_open_embedded (row->bsp, lump, NUMBER ("index"), palettes, NULL);
  g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, NULL, NULL);
  g_autofree char *indices = test_hash (image->indices, wg_image_count_texels (image)),
                  *colours = test_hash_image (image);

  g_assert_nonnull (texture->palette);
  g_assert_cmpstr (indices, ==, TEXT ("mip0_indices_sha256"));
  g_assert_cmpstr (row->bsp->family->textures == WG_MIPTEX_WITH_PALETTE ? colours : "-", ==,
                   TEXT ("mip0_rgba_sha256"));
}

static void
check_texture (const Row *row)
{
  const WgLump *embedded = wg_bsp_find_content (row->bsp, WG_LUMP_MIP_TEXTURES);
  g_autoptr (WgTable) table = embedded != NULL
                                  ? wg_lump_tabulate (row->bsp, embedded, embedded->copies, NULL)
                                  : wg_map_tabulate_materials (row->bsp, NULL);
  gboolean is_last =
      row->row + 1 == row->table->len || test_cell_int (row->table, row->row + 1, "index") == 0;
  g_auto (WgCursor) cursor = { table };

  g_assert_cmpint (NUMBER ("index") == table->n_rows - 1, ==, is_last);
  g_assert_true (wg_cursor_seek (&cursor, NUMBER ("index"), NULL));
  g_assert_cmpstr (wg_cursor_get (&cursor, 0).text ?: "-", ==, TEXT ("name"));
  g_assert_cmpint (wg_cursor_get (&cursor, 1).integer, ==, NUMBER ("width"));
  g_assert_cmpint (wg_cursor_get (&cursor, 2).integer, ==, NUMBER ("height"));
  if (embedded != NULL && !g_str_equal (TEXT ("mip0_indices_sha256"), "-"))
    check_pixels (row, embedded->copies);
}

/* Of an Xbox zip the table has the first entry only, so every entry is held to its own CRC too. */
static void
check_pakfile (const Row *row)
{
  const WgLocation *zip = wg_bsp_find_content (row->bsp, WG_LUMP_PAKFILE)->copies;
  g_autoptr (WgArchive) archive = wg_archive_read (&wg_zip_format, zip->source, zip, NULL);
  int n_found = 0;

  for (guint i = 0; i < archive->entries->len; i++)
    {
      const WgArchiveEntry *entry = wg_archive_get_entry (archive, i);
      g_autoptr (WgSource) source = wg_archive_open_entry (archive, i, NULL);

      g_assert_true (source != NULL && wg_entry_verify (source, NULL, NULL));
      n_found += g_str_equal (entry->name, TEXT ("entry")) && entry->method == NUMBER ("method") &&
                 (gint64) entry->packed_size == NUMBER ("compressed_size") &&
                 (gint64) entry->size == NUMBER ("size") &&
                 entry->crc == g_ascii_strtoull (TEXT ("crc32"), NULL, 16);
    }
  g_assert_cmpint (n_found, ==, 1);
}

static void
test_table (gconstpointer data)
{
  const Suite *suite = data;
  Row row = { test_shared_table (suite->table) };

  for (; row.table != NULL && row.row < row.table->len; row.row++)
    {
      g_autoptr (WgSource) source = row.source = open_file (&row);
      g_autoptr (WgBsp) bsp = row.bsp = wg_bsp_load (source, NULL, NULL, NULL);
      suite->check (&row);
    }
}

static void
assert_same (JsonNode *actual, JsonNode *expected)
{
  if (JSON_NODE_HOLDS_OBJECT (expected))
    {
      g_autoptr (GList) names = json_object_get_members (json_node_get_object (expected));

      for (GList *name = names; name != NULL; name = name->next)
        assert_same (json_object_get_member (json_node_get_object (actual), name->data),
                     json_object_get_member (json_node_get_object (expected), name->data));
    }
  else if (JSON_NODE_HOLDS_ARRAY (expected))
    {
      g_assert_cmpuint (json_array_get_length (json_node_get_array (actual)), ==,
                        json_array_get_length (json_node_get_array (expected)));
      for (guint i = 0; i < json_array_get_length (json_node_get_array (expected)); i++)
        assert_same (json_array_get_element (json_node_get_array (actual), i),
                     json_array_get_element (json_node_get_array (expected), i));
    }
  else if (JSON_NODE_HOLDS_NULL (expected) || json_node_get_value_type (expected) == G_TYPE_STRING)
    g_assert_true (json_node_equal (actual, expected));
  else
    g_assert_cmpfloat (json_node_get_double (actual), ==, json_node_get_double (expected));
}

static void
test_water (gconstpointer table)
{
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (test_shared (table) == NULL)
    return;
  g_assert_true (json_parser_load_from_file (parser, test_shared (table), NULL));
  JsonObject *expected = json_node_get_object (json_parser_get_root (parser));
  g_autofree char *relative =
      g_strconcat ("corpus/", json_object_get_string_member (expected, "file"), NULL);
  const char *map = test_shared (relative);
  assert_same (json_object_get_member (
                   test_expect (0, test_run ("water-bodies", map, "--json"))->json, "bodies"),
               json_object_get_member (expected, "bodies"));
  if (json_object_get_null_member (expected, "wave"))
    return;

  test_expect (0, test_run ("export", map, "WAVE_DATA", "-o", test_path ("waves.png")));
  g_autoptr (WgImage) image = test_load_png (test_path ("waves.png"));
  g_autofree char *hash = test_hash_image (image);
  g_assert_cmpstr (hash, ==,
                   json_object_get_string_member (json_object_get_object_member (expected, "wave"),
                                                  "sha256_alpha_255"));
}

static void
test_bspx (void)
{
  const char *map = test_shared ("corpus/bsp/quake/q1_cube.bsp");

  if (map != NULL)
    g_assert_cmpuint (
        g_bytes_get_size (
            test_expect (0, test_run ("export", map, "BRUSHLIST", "--as", "raw", "-o", "-"))->out),
        ==, 44);
}

/* It reads the entities, materials and static props of every family, some of which have none. */
static void
test_search (void)
{
  const char *maps = test_shared ("corpus/bsp");
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  if (maps == NULL)
    return;
  wg_document_open (document, maps);
  g_autoptr (GPtrArray) roots = wg_document_list_roots (document),
                        found = wg_search_run (roots, "worldspawn", 0, 1000, NULL);
  g_assert_cmpuint (found->len, >=, 20);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/real-maps/records", &(Suite){ "expected/bsp/lumps.tsv", check_records },
                        test_table);
  g_test_add_data_func ("/real-maps/families", &(Suite){ "expected/bsp/maps.tsv", check_family },
                        test_table);
  g_test_add_data_func ("/real-maps/entities",
                        &(Suite){ "expected/bsp/entities.tsv", check_entities }, test_table);
  g_test_add_data_func ("/real-maps/textures",
                        &(Suite){ "expected/bsp/textures.tsv", check_texture }, test_table);
  g_test_add_data_func ("/real-maps/pakfile", &(Suite){ "expected/bsp/pakfile.tsv", check_pakfile },
                        test_table);
  g_test_add_data_func ("/real-maps/lagoon", "expected/bsp/synthetic_lagoon.json", test_water);
  g_test_add_data_func ("/real-maps/storm-point", "expected/bsp/synthetic_storm_point.json",
                        test_water);
  g_test_add_func ("/real-maps/bspx", test_bspx);
  g_test_add_func ("/real-maps/search", test_search);
  return g_test_run ();
}

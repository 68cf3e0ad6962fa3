#include "base/table/wg-filter.h"
#include "bsp/entities/wg-entities.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/entities/wg-entity-text.h"
#include "bsp/format/wg-lumps.h"
#include "support/test-maps.h"

static char *
list_columns (const WgRecordLayout *layout)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < layout->columns->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            g_array_index (layout->columns, WgColumn, i).name);
  return g_string_free (text, FALSE);
}

static void
test_notation (void)
{
  static const struct
  {
    const char *text;
    guint stride;
    const char *columns;
  } cases[] = {
    { "2f2B", 10, "f@0 f@4 B@8 B@9" },
    { " \"<2f, H\" ", 10, "f@0 f@4 H@8" },
    { "3f:at 2f:u,v,2B:pair", 22, "at.x at.y at.z u v pair[0] pair[1]" },
    { "4x I:plane>1 16s:name", 24, "plane name" },
    { "6", 6, "H@0 H@2 H@4" },
    { "4096", 4096, "r@0" },
  };
  static const char *const bad[] = { "",      "5f4",      "3z",
                                     "0f",    "2f:a,b,c", "f>3",
                                     "I>999", "8x",       "99999999999999999999f",
                                     "600B",  "é",        "x:f" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (cases[i].text, FALSE, NULL);
      g_autofree char *columns = list_columns (layout);

      g_assert_cmpuint (layout->stride, ==, cases[i].stride);
      g_assert_cmpstr (columns, ==, cases[i].columns);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (wg_record_layout_parse (bad[i], FALSE, &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
    }
}

static void
test_values (void)
{
  static const char *const cases[][2] = {
    { "b", "-1" },
    { "B", "255" },
    { "h", "15615" },
    { ">h", "-196" },
    { ">I", "4282138656" },
    { "xe", "2.1171875" },
    { "Q", "13830554456195874047" },
    { "4xf", "-1.875" },
    { "x2s", "<@" },
    { "2r", "ff3c" },
  };
  static const guint8 bytes[] = { 0xFF, 0x3C, 0x40, 0x20, 0, 0, 0xF0, 0xBF };
  g_autoptr (WgSource) source = test_source (bytes, sizeof bytes);
  WgLocation whole = wg_source_get_whole (source);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (cases[i][0], FALSE, NULL);
      g_autoptr (WgTable) table = wg_table_new_records (&whole, layout, 0);
      g_auto (WgCursor) cursor = { table };

      g_assert_true (wg_cursor_seek (&cursor, 0, NULL));
      WgDatum datum = wg_cursor_get (&cursor, 0);
      g_autofree char *text = wg_datum_format (&datum);
      g_assert_cmpstr (text, ==, cases[i][1]);
      g_assert_false (wg_cursor_seek (&cursor, table->n_rows, NULL));
    }
}

/* A slip in a table would otherwise only show as a lump without records. */
static void
test_tables (void)
{
  const WgLumpType *tables[] = { wg_quake_lumps,       wg_hexen2_lumps,       wg_bsp2_lumps,
                                 wg_hexen2_bsp2_lumps, wg_2psb_lumps,         wg_hexen2_2psb_lumps,
                                 wg_blue_shift_lumps,  wg_xash_lumps,         wg_quake2_lumps,
                                 wg_qbsp_lumps,        wg_daikatana_lumps,    wg_sin_lumps,
                                 wg_sof_lumps,         wg_quake3_lumps,       wg_quake_live_lumps,
                                 wg_raven_lumps,       wg_qfusion_lumps,      wg_source_lumps,
                                 wg_bloodlines_lumps,  wg_dark_messiah_lumps, wg_vindictus_lumps,
                                 wg_left4dead2_lumps,  wg_titanfall_lumps,    wg_apex_lumps };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const WgLumpType *type = tables[i]; type->name != NULL; type++)
      {
        int n_parsed = 0;

        for (guint version = 0; version < 4; version++)
          {
            g_autofree char *text =
                wg_bsp_family_dup_layout (&(WgBspFamily){ NULL }, type, version);
            g_autoptr (GError) error = NULL;
            g_autoptr (WgRecordLayout) layout =
                text != NULL ? wg_record_layout_parse (text, FALSE, &error) : NULL;

            g_assert_no_error (error);
            n_parsed += layout != NULL;
          }
        g_assert_cmpint (n_parsed > 0, ==, type->layout != NULL);
      }
}

static WgEntities *
read_entities (const char *text, gsize size, WgProblems *problems)
{
  g_autoptr (WgSource) source = test_source (text, size);
  WgEntities *entities = wg_entities_new ();

  wg_entities_read_file (entities, "file", source, problems);
  return entities;
}

static void
test_entity_forms (void)
{
  static const char text[] =
      "\xEF\xBB\xBF"
      "ENTITIES02 num_models=1\r\n// a \"comment\" {\r\n{\t\"ClassName\"\t\"a\\\"\r\n\"out\" \"1\" "
      "\"out\" \"} // {\n\"}{}\0{ junk";
  g_autofree gunichar2 *wide = g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);

  for (int is_wide = 0; is_wide < 2; is_wide++)
    {
      g_autoptr (WgProblems) problems = wg_problems_new ();
      g_autoptr (WgEntities) entities =
          is_wide ? read_entities ((char *) wide, 2 * g_utf8_strlen (text, -1) + 2, problems)
                  : read_entities (text, sizeof text, problems);
      const WgEntity *first = wg_entities_get (entities, 0);

      g_assert_cmpuint (wg_problems_count (problems, WG_SEVERITY_PROBLEM), ==, 0);
      g_assert_cmpuint (entities->list->len, ==, 2);
      g_assert_cmpuint (first->n_pairs, ==, 3);
      g_assert_cmpstr (wg_entity_lookup (entities, first, "classname"), ==, "a\\");
      g_assert_cmpstr (wg_entity_get_pair (entities, first, 2)->value, ==, "} // {\n");
    }
}

static void
test_entity_damage (void)
{
  static const char text[] = "{ \"a\" \"caf\xE9\" oops }\n{ \"b\" \"Two Words\" }";
  g_autoptr (WgProblems) problems = wg_problems_new ();
  g_autoptr (WgEntities) entities = read_entities (text, strlen (text), problems);
  g_autoptr (GPtrArray) list = wg_problems_list (problems);
  g_autoptr (WgTable) table = wg_entities_tabulate (entities);
  g_autoptr (WgRows) found = wg_table_filter (table, "words TWO", NULL, NULL);

  g_assert_cmpuint (list->len, ==, 1);
  g_assert_cmpint (((WgProblem *) list->pdata[0])->offset, ==, 13);
  g_assert_cmpstr (wg_entity_lookup (entities, wg_entities_get (entities, 0), "a"), ==, "café");
  g_assert_cmpint (wg_rows_count (found), ==, 1);
  g_assert_cmpint (wg_rows_get (found, 0), ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/layout/notation", test_notation);
  g_test_add_func ("/layout/values", test_values);
  g_test_add_func ("/layout/tables", test_tables);
  g_test_add_func ("/entities/forms", test_entity_forms);
  g_test_add_func ("/entities/damage", test_entity_damage);
  return g_test_run ();
}

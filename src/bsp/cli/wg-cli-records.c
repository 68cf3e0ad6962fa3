/* A lump can have millions of records, so this command prints as it reads, not through the report.
 */
#include "base/table/wg-export-table.h"
#include "base/wg-text.h"
#include "bsp/cli/wg-cli-map.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-ranges.h"
#include "bsp/wg-map-content.h"

#include <inttypes.h>
#include <math.h>

#define ROWS_A_PAGE 1000

static char *layout_text, *csv_path;
static gint64 skip, first, count = G_MAXINT64;
static gboolean remember, ranges_only;

/* clang-format off */
static const GOptionEntry options[] = {
  { "layout", 0, 0, G_OPTION_ARG_FILENAME, &layout_text, N_("Read records of this layout, such as 5f4B"), "LAYOUT" },
  { "skip", 0, 0, G_OPTION_ARG_INT64, &skip, N_("Start this far into the lump"), "BYTES" },
  { "csv", 0, 0, G_OPTION_ARG_FILENAME, &csv_path, N_("Write the table as CSV"), "FILE" },
  { "first", 0, 0, G_OPTION_ARG_INT64, &first, N_("The first record; -1 is the last"), "N" },
  { "count", 0, 0, G_OPTION_ARG_INT64, &count, N_("At most this many records"), "N" },
  { "ranges", 0, 0, G_OPTION_ARG_NONE, &ranges_only, N_("Give each column’s range and the lumps that fit it") },
  { "remember", 0, 0, G_OPTION_ARG_NONE, &remember, N_("Keep --layout and --skip for this lump") },
  { 0 },
};
/* clang-format on */

static WgRecordLayout *
choose_layout (WgCli *cli, WgNode *node, const WgMapContent *map, guint64 size, GError **error)
{
  if (layout_text != NULL)
    return wg_record_layout_parse (layout_text, map->bsp != NULL && map->bsp->family->big_endian,
                                   error);
  if (map->table != NULL && map->table->layout != NULL)
    return wg_record_layout_ref (map->table->layout);
  if (map->table == NULL && map->guess.layout != NULL)
    {
      skip = skip ?: (gint64) MIN (map->guess.skip, size);
      wg_problems_add (cli->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file,
                       wg_node_get_info (node)->key, WG_NO_OFFSET,
                       _ ("Its layout is unknown. This is your remembered guess, %s."),
                       map->guess.layout->text);
      return wg_record_layout_ref (map->guess.layout);
    }

  g_autofree char *strides = wg_record_layout_format_strides (size - skip, 16);
  wg_fail (error, WG_ERROR_USAGE,
           _ ("No layout is known for its %" PRIu64
              " bytes. Give one with --layout, such as 5f4B. Strides that would fit: %s."),
           size - skip, strides);
  return NULL;
}

static WgTable *
open_table (WgCli *cli, WgNode *node, const WgInspection *inspection, GError **error)
{
  const WgMapContent *map = wg_map_content_get (inspection);

  if (map->table != NULL && layout_text == NULL && skip == 0)
    return wg_table_ref (map->table);
  if (map->extents != NULL || inspection->bytes.source == NULL ||
      (guint64) skip > inspection->bytes.size)
    {
      wg_fail (error, WG_ERROR_USAGE, "%s",
               map->extents != NULL ? _ ("Name one of its lumps too. The list command shows them.")
               : inspection->bytes.source == NULL ? _ ("It has no bytes to read.")
                                                  : _ ("--skip is beyond its end."));
      return NULL;
    }

  g_autoptr (WgRecordLayout) layout = choose_layout (cli, node, map, inspection->bytes.size, error);
  if (layout == NULL ||
      (remember &&
       !wg_guesses_remember (map->bsp, map->lump, &(WgGuess){ layout, skip }, NULL, error)))
    return NULL;
  return wg_table_new_records (&inspection->bytes, layout, skip);
}

static void
append_json_datum (GString *line, WgDatum datum)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (datum.kind == WG_VALUE_FLOAT && isfinite (datum.real))
    g_string_append (line, g_ascii_dtostr (buffer, sizeof buffer, datum.real));
  else if (datum.kind == WG_VALUE_FLOAT)
    wg_json_append_string (line, isnan (datum.real) ? "nan" : datum.real > 0 ? "inf" : "-inf");
  else if (datum.kind == WG_VALUE_TEXT)
    wg_json_append_string (line, datum.text);
  else
    {
      g_autofree char *digits = wg_datum_format (&datum);
      g_string_append (line, *digits != '\0' ? digits : "null");
    }
}

static gboolean
print_json (const WgTable *table, GError **error)
{
  g_autoptr (GString) line = g_string_new ("{\n  \"columns\" : [");
  g_auto (WgCursor) cursor = { table };

  for (guint i = 0; i < table->columns->len; i++)
    wg_json_append_string (g_string_append (line, i > 0 ? ", " : ""),
                           wg_table_get_column (table, i)->name);
  g_string_append_printf (
      line, "],\n  \"count\" : %" PRId64 ",\n  \"remainder\" : %" PRIu64 ",\n  \"layout\" : ",
      table->n_rows, table->remainder);
  append_json_datum (line, table->layout != NULL
                               ? (WgDatum){ WG_VALUE_TEXT, .text = table->layout->text }
                               : (WgDatum){ WG_VALUE_NONE });
  g_print ("%s,\n  \"records\" : [", line->str);
  for (gint64 row = first; row < first + count; row++)
    {
      if (!wg_cursor_seek (&cursor, row, error))
        return FALSE;
      g_string_assign (line, row > first ? ",\n    [" : "\n    [");
      for (guint i = 0; i < table->columns->len; i++)
        append_json_datum (g_string_append (line, i > 0 ? ", " : ""), wg_cursor_get (&cursor, i));
      g_print ("%s]", line->str);
    }
  g_print ("\n  ]\n}\n");
  return TRUE;
}

/* Row -1 is the headings. */
static char **
format_row (WgCursor *cursor, gint64 row)
{
  char **cells = g_new0 (char *, cursor->table->columns->len + 2);

  cells[0] = row < 0 ? g_strdup ("#") : g_strdup_printf ("%" PRId64, row);
  for (guint i = 0; i < cursor->table->columns->len; i++)
    {
      WgDatum datum =
          row < 0 ? (WgDatum){ WG_VALUE_TEXT, .text = wg_table_get_column (cursor->table, i)->name }
                  : wg_cursor_get (cursor, i);
      g_autofree char *text = wg_datum_format (&datum);

      cells[i + 1] = wg_text_make_visible (text);
    }
  return cells;
}

static gboolean
print_pages (const WgTable *table, GError **error)
{
  g_auto (WgCursor) cursor = { table };

  for (gint64 start = first; start == first || start < first + count; start += ROWS_A_PAGE)
    {
      g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

      g_ptr_array_add (rows, format_row (&cursor, -1));
      for (gint64 row = start; row < MIN (first + count, start + ROWS_A_PAGE); row++)
        if (wg_cursor_seek (&cursor, row, error))
          g_ptr_array_add (rows, format_row (&cursor, row));
        else
          return FALSE;
      wg_cli_print_table (rows);
    }
  return TRUE;
}

static gboolean
report_ranges (WgCli *cli, const WgTable *table, const WgBsp *bsp, GError **error)
{
  g_autoptr (GArray) ranges = wg_ranges_measure (table, bsp, &cli->progress, NULL, error);

  if (ranges == NULL)
    return FALSE;
  wg_json_add_int (cli->report, "count", table->n_rows);
  wg_json_add_int (cli->report, "remainder", table->remainder);
  wg_json_begin_array (cli->report, "ranges");
  for (guint i = 0; i < ranges->len; i++)
    {
      const WgRange *range = &g_array_index (ranges, WgRange, i);
      g_autofree char *text = wg_range_format (range), *fits = wg_range_format_fits (range);

      wg_json_begin_object (cli->report, NULL);
      wg_json_add_text (cli->report, "column", wg_table_get_column (table, i)->name);
      wg_json_add_text (cli->report, "range", text);
      wg_json_add_text (cli->report, "fits", fits);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
  return TRUE;
}

static gboolean
put_table (WgCli *cli, const WgTable *table, const WgBsp *bsp, GError **error)
{
  first = CLAMP (first < 0 ? table->n_rows + first : first, 0, table->n_rows);
  count = MIN (count, table->n_rows - first);
  if (csv_path != NULL &&
      !wg_export_table (table, NULL, first, count, csv_path, &cli->progress, NULL, error))
    return FALSE;
  if (ranges_only)
    return report_ranges (cli, table, bsp, error);
  if (!cli->json)
    return csv_path != NULL || print_pages (table, error);
  cli->json = FALSE; /* the report stays empty, and must not be printed as a second object */
  return print_json (table, error);
}

static WgExit
run (WgCli *cli)
{
  if (skip < 0 || count < 0)
    return wg_cli_fail (_ ("--skip and --count cannot be negative."));

  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);
  if (node == NULL || (csv_path != NULL && !wg_cli_check_output (cli, csv_path)))
    return WG_EXIT_FAILED;

  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  g_autoptr (GError) error = NULL;
  wg_problems_add_all (cli->problems, inspection->problems);
  if (remember && (wg_map_content_get (inspection)->lump == NULL || layout_text == NULL))
    return wg_cli_fail (_ ("--remember needs a lump and a --layout."));
  /* What is wrong with the header, such as an unknown version, bears on every lump. */
  if (wg_map_content_get (inspection)->lump != NULL && !wg_node_has_flag (node, WG_NODE_FILE))
    {
      WgBsp *bsp = wg_cli_load_map (cli, node);
      g_clear_pointer (&bsp, wg_bsp_unref);
    }

  g_autoptr (WgTable) table = open_table (cli, node, inspection, &error);
  if (table == NULL)
    return wg_cli_fail_with (node, error);
  if (table->remainder > 0 && table != wg_map_content_get (inspection)->table)
    {
      g_autofree char *strides =
          wg_record_layout_format_strides (table->data.size, table->layout->stride);

      wg_problems_add (
          cli->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file,
          wg_node_get_info (node)->key, WG_NO_OFFSET,
          _ ("Records of %u bytes leave a remainder of %" PRIu64 ". Strides that would fit: %s."),
          table->layout->stride, table->remainder, strides);
    }
  return put_table (cli, table, wg_map_content_get (inspection)->bsp, &error)
             ? WG_EXIT_DONE
             : wg_cli_fail_with (node, error);
}

const WgCommand wg_records_command = {
  "records", "MAP LUMP", N_ ("Show a lump as a table of records"), 1, 2, options, run
};

/* The command `records`: a lump as a table, filtered and sorted, or guesses at its layout. */
#include "base/table/wg-export-table.h"
#include "base/table/wg-sort.h"
#include "base/table/wg-strides.h"
#include "bsp/cli/wg-cli-map.h"
#include "bsp/cli/wg-cli-stream.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-ranges.h"
#include "bsp/wg-map-content.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static char *layout_text, *csv_path, *filter, *order;
static gint64 skip, first, count = G_MAXINT64;
static gboolean remember, ranges_only, strides_only;

/* clang-format off */
static const GOptionEntry options[] = {
  { "layout", 0, 0, G_OPTION_ARG_FILENAME, &layout_text, N_("Read records of this layout, such as 5f4B"), "LAYOUT" },
  { "skip", 0, 0, G_OPTION_ARG_INT64, &skip, N_("Start this far into the lump"), "BYTES" },
  { "where", 0, 0, G_OPTION_ARG_FILENAME, &filter, N_("Only the records for which this holds, such as x > 5"), "EXPRESSION" },
  { "sort", 0, 0, G_OPTION_ARG_FILENAME, &order, N_("Sort by this column, or in reverse by -COLUMN"), "COLUMN" },
  { "strides", 0, 0, G_OPTION_ARG_NONE, &strides_only, N_("Rank the possible record sizes, each with a guess at its layout") },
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
           _ ("No layout is known for its %" PRIu64 " bytes. Give one with --layout, such as 5f4B. "
              "Strides that would fit: %s. --strides ranks them."),
           size - skip, strides);
  return NULL;
}

static gboolean
check_bytes (const WgInspection *inspection, GError **error)
{
  if (wg_map_content_get (inspection)->extents != NULL)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("Name one of its lumps too. The list command shows them."));
  if (inspection->bytes.source == NULL)
    return wg_fail (error, WG_ERROR_USAGE, _ ("It has no bytes to read."));
  return (guint64) skip <= inspection->bytes.size ||
         wg_fail (error, WG_ERROR_USAGE, _ ("--skip is beyond its end."));
}

static gboolean
report_strides (WgCli *cli, const WgInspection *inspection, GError **error)
{
  const WgBsp *bsp = wg_map_content_get (inspection)->bsp;
  const WgLocation *bytes = &inspection->bytes;
  g_autoptr (GArray) guesses =
      check_bytes (inspection, error)
          ? wg_strides_rank (
                &(WgLocation){ bytes->source, bytes->offset + skip, bytes->size - skip }, 0,
                bsp != NULL && bsp->family->big_endian, error)
          : NULL;

  if (guesses == NULL)
    return FALSE;
  wg_json_begin_array (cli->report, "strides");
  for (guint i = 0; i < guesses->len; i++)
    {
      const WgStrideGuess *guess = &g_array_index (guesses, WgStrideGuess, i);

      wg_json_begin_object (cli->report, NULL);
      wg_json_add_int (cli->report, "stride", guess->stride);
      wg_json_add_int (cli->report, "count", guess->count);
      wg_json_add_int (cli->report, "regularity", lround (100 * guess->regularity));
      wg_json_add_text (cli->report, "guessed_layout", guess->layout);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
  return TRUE;
}

static WgTable *
open_table (WgCli *cli, WgNode *node, const WgInspection *inspection, GError **error)
{
  const WgMapContent *map = wg_map_content_get (inspection);

  if (map->table != NULL && layout_text == NULL && skip == 0)
    return wg_table_ref (map->table);
  if (!check_bytes (inspection, error))
    return NULL;

  g_autoptr (WgRecordLayout) layout = choose_layout (cli, node, map, inspection->bytes.size, error);
  if (layout == NULL ||
      (remember &&
       !wg_guesses_remember (map->bsp, map->lump, &(WgGuess){ layout, skip }, NULL, error)))
    return NULL;
  return wg_map_content_new_records (inspection, layout, skip);
}

static void
print_json_head (const WgTable *table, const WgRows *rows)
{
  g_autoptr (GString) line = g_string_new ("{\n  \"columns\" : [");

  for (guint i = 0; i < table->columns->len; i++)
    wg_cli_append_json_text (g_string_append (line, i > 0 ? ", " : ""),
                             wg_table_get_column (table, i)->name);
  g_string_append_printf (line,
                          "],\n  \"count\" : %" PRId64 ",\n  \"matched\" : %" PRId64
                          ",\n  \"remainder\" : %" PRIu64 ",\n  \"layout\" : ",
                          table->n_rows, rows != NULL ? wg_rows_count (rows) : table->n_rows,
                          table->remainder);
  wg_cli_append_json_text (line, table->layout != NULL ? table->layout->text : NULL);
  g_string_append (line, ",\n  \"rows\" : [");
  for (gint64 i = first; i < first + count; i++)
    {
      g_string_append_printf (line, "%s%" PRId64, i > first ? ", " : "",
                              rows != NULL ? wg_rows_get (rows, i) : i);
      if (line->len < BUFSIZ)
        continue;
      g_print ("%s", line->str);
      g_string_truncate (line, 0);
    }
  g_print ("%s],\n", line->str);
}

/* `used` has a set for each column, of the indices in it that have names. */
static void
print_json_names (const WgTable *table, const GPtrArray *used)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < table->columns->len; i++)
    {
      if (!wg_table_has_names (table, i))
        continue;
      wg_cli_append_json_text (g_string_append (text, text->len > 0 ? ",\n    " : "\n    "),
                               wg_table_get_column (table, i)->name);
      g_string_append (text, " : {");
      for (GTreeNode *node = g_tree_node_first (used->pdata[i]); node != NULL;
           node = g_tree_node_next (node))
        {
          g_string_append_printf (text,
                                  "%s\"%d\" : ", g_tree_node_previous (node) != NULL ? ", " : "",
                                  GPOINTER_TO_INT (g_tree_node_key (node)));
          wg_cli_append_json_text (text, g_tree_node_value (node));
        }
      g_string_append_c (text, '}');
    }
  g_print ("  \"names\" : {%s%s}\n}\n", text->str, text->len > 0 ? "\n  " : "");
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return GPOINTER_TO_INT (a) - GPOINTER_TO_INT (b);
}

static gboolean
print_json (const WgTable *table, const WgRows *rows, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GPtrArray) used = g_ptr_array_new_with_free_func ((GDestroyNotify) g_tree_unref);
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, rows, first, count);

  while (used->len < table->columns->len)
    g_ptr_array_add (used, g_tree_new (compare_indices));
  print_json_head (table, rows);
  g_print ("  \"records\" : [");
  while (wg_row_walk_next (&walk))
    {
      g_string_assign (line, line->len > 0 ? ",\n    [" : "\n    [");
      for (guint i = 0; i < table->columns->len; i++)
        {
          WgDatum datum = wg_cursor_get (&walk.cursor, i);
          const char *name = wg_table_get_name (table, i, &datum);

          wg_cli_append_json (g_string_append (line, i > 0 ? ", " : ""), datum);
          if (name != NULL)
            g_tree_insert (used->pdata[i], GINT_TO_POINTER (datum.integer), (gpointer) name);
        }
      g_print ("%s]", line->str);
    }
  g_print ("\n  ],\n");
  print_json_names (table, used);
  return wg_row_walk_finish (&walk, error);
}

static gboolean
print_pages (const WgTable *table, const WgRows *rows, GError **error)
{
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, rows, first, count);
  WgCliPages pages = { NULL };

  for (gboolean is_heading = TRUE; is_heading || wg_row_walk_next (&walk); is_heading = FALSE)
    {
      GStrv cells = g_new0 (char *, table->columns->len + 2);

      cells[0] = is_heading ? g_strdup ("#") : g_strdup_printf ("%" PRId64, walk.cursor.row);
      for (guint i = 0; i < table->columns->len; i++)
        cells[i + 1] = is_heading ? g_strdup (wg_table_get_column (table, i)->name)
                                  : wg_cursor_format (&walk.cursor, i);
      wg_cli_pages_add (&pages, cells);
    }
  wg_cli_pages_finish (&pages);
  return wg_row_walk_finish (&walk, error);
}

static gboolean
report_ranges (
    WgCli *cli, const WgTable *table, const WgRows *rows, const WgBsp *bsp, GError **error)
{
  g_autoptr (GArray) ranges = wg_ranges_measure (table, rows, bsp, &cli->progress, error);

  if (ranges == NULL)
    return FALSE;
  wg_json_add_int (cli->report, "count", table->n_rows);
  if (rows != NULL)
    wg_json_add_int (cli->report, "matched", wg_rows_count (rows));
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
  g_autoptr (WgRows) rows = NULL;

  if (!wg_table_query (table, &(WgTableQuery){ filter, order }, &rows, NULL, &cli->progress, error))
    return FALSE;

  gint64 total = rows != NULL ? wg_rows_count (rows) : table->n_rows;
  first = CLAMP (first < 0 ? total + first : first, 0, total);
  count = MIN (count, total - first);
  if (csv_path != NULL &&
      !wg_export_table (table, rows, first, count, csv_path, &cli->progress, NULL, error))
    return FALSE;
  if (ranges_only)
    return report_ranges (cli, table, rows, bsp, error);
  /* The bar must not be drawn among the rows. */
  g_atomic_int_set (&cli->progress.total, 0);
  if (!cli->json)
    return csv_path != NULL || print_pages (table, rows, error);
  cli->json = FALSE; /* the report stays empty, and must not be printed as a second object */
  return print_json (table, rows, error);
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
  const WgMapContent *map = wg_map_content_get (inspection);
  g_autoptr (GError) error = NULL;
  wg_problems_add_all (cli->problems, inspection->problems);
  if (remember && (map->lump == NULL || layout_text == NULL))
    return wg_cli_fail (_ ("--remember needs a lump and a --layout."));
  /* What is wrong with the header, such as an unknown version, bears on every lump. */
  if (map->lump != NULL && !wg_node_has_flag (node, WG_NODE_FILE))
    {
      WgBsp *bsp = wg_cli_load_map (cli, node);
      g_clear_pointer (&bsp, wg_bsp_unref);
    }

  if (strides_only)
    return report_strides (cli, inspection, &error) ? WG_EXIT_DONE : wg_cli_fail_with (node, error);

  g_autoptr (WgTable) table = open_table (cli, node, inspection, &error);
  if (table == NULL)
    return wg_cli_fail_with (node, error);
  if (map->props != NULL && table == map->props->props && map->props->caveat != NULL)
    wg_problems_add (cli->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file,
                     wg_node_get_info (node)->key, WG_NO_OFFSET, "%s", map->props->caveat);
  if (table->remainder > 0 && table != map->table)
    {
      g_autofree char *strides =
          wg_record_layout_format_strides (table->data.size, table->layout->stride);

      wg_problems_add (
          cli->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file,
          wg_node_get_info (node)->key, WG_NO_OFFSET,
          _ ("Records of %u bytes leave a remainder of %" PRIu64 ". Strides that would fit: %s."),
          table->layout->stride, table->remainder, strides);
    }
  return put_table (cli, table, map->bsp, &error) ? WG_EXIT_DONE : wg_cli_fail_with (node, error);
}

const WgCommand wg_records_command = {
  "records", "MAP LUMP", N_ ("Show a lump as a table of records"), 1, 2, options, run
};

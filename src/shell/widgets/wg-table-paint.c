#include "shell/widgets/wg-table-paint.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define SAMPLED_ROWS 64
#define LONGEST_TOOLTIP 1000
#define WIDEST_TEXT 36 /* in digits; the last column may take more */

gint64
wg_table_paint_count (const WgTablePaint *paint)
{
  g_return_val_if_fail (paint != NULL, 0);

  return paint->table == NULL  ? 0
         : paint->rows != NULL ? wg_rows_count (paint->rows)
                               : paint->table->n_rows;
}

gint64
wg_table_paint_get_row (const WgTablePaint *paint, gint64 position)
{
  g_return_val_if_fail (paint != NULL, 0);

  return paint->rows != NULL && position >= 0 ? wg_rows_get (paint->rows, position) : position;
}

int
wg_table_paint_get_edge (const WgTablePaint *paint, guint column)
{
  g_return_val_if_fail (paint != NULL, 0);

  return g_array_index (paint->edges, int, column);
}

gboolean
wg_table_paint_seek (WgTablePaint *paint, gint64 position)
{
  return wg_cursor_seek (&paint->cursor, wg_table_paint_get_row (paint, position), NULL);
}

char *
wg_table_paint_format (WgTablePaint *paint, gint64 position, guint column, glong longest)
{
  if (!wg_table_paint_seek (paint, position))
    return NULL;

  /* A cell of a list can have megabytes, which are not to be copied for each frame. */
  WgDatum datum = wg_cursor_get (&paint->cursor, column);
  g_autofree char *number =
      datum.kind != WG_VALUE_TEXT ? wg_cursor_format (&paint->cursor, column) : NULL;
  const char *text = number ?: datum.text, *end = text;
  for (glong i = 0; i < longest && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  g_autofree char *start =
      g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : "");
  return wg_text_make_visible (start);
}

WgCellStyle
wg_table_paint_get_style (WgTablePaint *paint, gint64 position, guint column, char **tooltip)
{
  return paint->get_style != NULL && wg_table_paint_seek (paint, position)
             ? paint->get_style (paint->style_data, &paint->cursor, column, tooltip)
             : WG_CELL_PLAIN;
}

static int
measure_text (const WgTablePaint *paint, const char *text, int *height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (paint->widget, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, height);
  return width;
}

gboolean
wg_table_paint_is_text (const WgTablePaint *paint, guint column)
{
  return wg_table_get_column (paint->table, column)->kind == WG_VALUE_TEXT ||
         wg_table_has_names (paint->table, column);
}

/* Only some rows can be looked at, so a number gets the room that its type commonly needs. */
static int
measure_column (WgTablePaint *paint, guint index, int digit)
{
  const WgColumn *column = wg_table_get_column (paint->table, index);
  gboolean is_record = paint->table->layout != NULL;
  gboolean is_long = is_record && paint->table->n_rows > (gint64) SAMPLED_ROWS * SAMPLED_ROWS;
  gint64 count = wg_table_paint_count (paint), step = is_long ? 1 : MAX (1, count / SAMPLED_ROWS);
  g_autofree char *heading = wg_table_dup_heading (paint->table, index);
  /* A heading is bold, and may get the arrow of a sort. */
  int width = measure_text (paint, heading, NULL) * 9 / 8 + digit;
  g_autofree char *longest = g_strdup ("");

  if (is_record && !wg_table_paint_is_text (paint, index))
    return MAX (width, digit * (column->size == 8                ? 21
                                : column->kind == WG_VALUE_FLOAT ? 12
                                : column->size == 4              ? 10
                                                                 : 7));
  for (gint64 position = 0; position < MIN (count, 2 * step * SAMPLED_ROWS); position += step)
    {
      char *text = wg_table_paint_format (paint, position, index, WG_LONGEST_CELL);
      gboolean longer = text != NULL && strlen (text) > strlen (longest);

      g_free (longer ? longest : text);
      longest = longer ? text : longest;
    }
  return MAX (
      width,
      MIN (measure_text (paint, longest, NULL) * 17 / 16 + digit * (is_record ? 5 : 1),
           digit * (index + 1 == paint->table->columns->len ? WG_LONGEST_CELL : WIDEST_TEXT)));
}

/* A narrow column keeps its width, and the wide ones share what is left. */
static void
fit_columns (WgTablePaint *paint)
{
  int *edges = (int *) paint->edges->data, count = paint->edges->len - 1;
  g_autofree int *widths = g_new (int, count + 1);

  for (int i = 0; i < count; i++)
    widths[i] = edges[i + 1] - edges[i];
  for (int cap = paint->room; edges[count] > paint->room && cap > 4 * WG_CELL_PADDING; cap--)
    for (int i = 0; i < count; i++)
      edges[i + 1] = edges[i] + MIN (widths[i], cap);
  /* Only some rows were measured, so the last column takes whatever is to spare. */
  if (count > 0 && paint->room < G_MAXINT && wg_table_paint_is_text (paint, count - 1))
    edges[count] = MAX (edges[count], paint->room);
}

void
wg_table_paint_measure (WgTablePaint *paint)
{
  g_return_if_fail (paint != NULL);

  int digit = (measure_text (paint, "00000000", &paint->line_height) + 7) / 8, x = 0;

  paint->digit_width = digit;
  paint->line_height += 6;
  paint->header_height = paint->line_height + 4;
  g_array_set_size (paint->edges, 0);
  if (paint->table != NULL && paint->table->layout != NULL)
    paint->header_height += WG_RANGE_LINES * (paint->line_height - 6);
  if (paint->table != NULL && paint->numbered)
    x = 2 * WG_CELL_PADDING +
        digit * MAX (4, g_snprintf (NULL, 0, "%" PRId64, paint->table->n_rows));
  g_array_append_val (paint->edges, x);
  for (guint i = 0; paint->table != NULL && i < paint->table->columns->len; i++)
    {
      x += measure_column (paint, i, digit) + 2 * WG_CELL_PADDING;
      g_array_append_val (paint->edges, x);
    }
  if (paint->room > 0)
    fit_columns (paint);
}

gboolean
wg_table_paint_hits_text (WgTablePaint *paint, gint64 position, guint column, double x)
{
  g_autofree char *text = wg_table_paint_format (paint, position, column, WG_LONGEST_CELL);
  int width = measure_text (paint, text ?: "", NULL) + 2 * WG_CELL_PADDING +
              (wg_table_has_names (paint->table, column) ? 2 * paint->digit_width : 0);

  return wg_table_paint_is_text (paint, column)
             ? x < wg_table_paint_get_edge (paint, column) + width
             : x >= wg_table_paint_get_edge (paint, column + 1) - width;
}

static char *
describe_column (const WgTablePaint *paint, int index)
{
  const WgColumn *column = wg_table_get_column (paint->table, index);
  const WgRange *range =
      paint->ranges != NULL ? &g_array_index (paint->ranges, WgRange, index) : NULL;
  g_autofree char *span = range != NULL ? wg_range_format (range) : NULL,
                  *fits = range != NULL ? wg_range_format_fits (range) : NULL;
  GString *text = g_string_new (NULL);

  if (paint->table->layout != NULL)
    g_string_printf (text, _ ("%s: %s at byte %u of the record"), column->name, column->type,
                     column->offset);
  else
    g_string_assign (text, column->name);
  if (span != NULL && *span != '\0')
    g_string_append_printf (text, "\n%s", span);
  if (fits != NULL && *fits != '\0')
    g_string_append_printf (text, _ ("\nCould be an index into %s"), fits);
  return g_string_free (g_string_append (text, _ ("\nClick to sort")), FALSE);
}

char *
wg_table_paint_dup_tooltip (WgTablePaint *paint, gint64 position, guint column)
{
  g_return_val_if_fail (paint != NULL && paint->table != NULL, NULL);

  if (position < 0)
    return describe_column (paint, column);

  g_autofree char *given = NULL,
                  *text = wg_table_paint_format (paint, position, column, LONGEST_TOOLTIP);
  gboolean is_cut = text != NULL && wg_table_paint_is_text (paint, column) &&
                    wg_table_paint_hits_text (paint, position, column,
                                              wg_table_paint_get_edge (paint, column + 1));
  wg_table_paint_get_style (paint, position, column, &given);
  if (is_cut && given != NULL)
    return g_strjoin ("\n", text, given, NULL);
  return is_cut ? g_steal_pointer (&text) : g_steal_pointer (&given);
}

graphene_point_t
wg_table_paint_locate (const WgTablePaint *paint, gint64 position, int column, int left, gint64 top)
{
  int x = wg_table_paint_is_text (paint, column)
              ? wg_table_paint_get_edge (paint, column) + paint->line_height / 2
              : wg_table_paint_get_edge (paint, column + 1) - paint->line_height / 2;
  gint64 y = position < 0 ? 0 : paint->header_height + position * paint->line_height - top;

  return GRAPHENE_POINT_INIT (x - left, y + paint->line_height / 2.0);
}

gboolean
wg_table_paint_find_cell (const WgTablePaint *paint,
                          double x,
                          double y,
                          int left,
                          gint64 top,
                          gint64 *position,
                          int *column)
{
  *position = y < paint->header_height
                  ? -1
                  : ((gint64) y - paint->header_height + top) / paint->line_height;
  *column = -1;
  for (guint i = 1; i < paint->edges->len && *column < 0 && x >= wg_table_paint_get_edge (paint, 0);
       i++)
    if (x + left < wg_table_paint_get_edge (paint, i))
      *column = i - 1;
  return paint->table != NULL && *position < wg_table_paint_count (paint);
}

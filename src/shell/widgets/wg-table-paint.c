#include "shell/widgets/wg-table-paint.h"

#include "base/wg-text.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define PADDING 8
#define SAMPLED_ROWS 64
#define LONGEST_CELL 200
#define WIDEST_TEXT 44 /* in digits; the last column may take more */
#define RANGE_LINES 3

typedef struct
{
  WgTablePaint *paint;
  GtkSnapshot *snapshot;
  int left;
  GdkRGBA text, dim, faint, link, broken, selected;
} Pen;

gint64
wg_table_paint_count (const WgTablePaint *paint)
{
  g_return_val_if_fail (paint != NULL, 0);

  return paint->table == NULL ? 0 : paint->rows != NULL ? paint->rows->len : paint->table->n_rows;
}

gint64
wg_table_paint_get_row (const WgTablePaint *paint, gint64 position)
{
  g_return_val_if_fail (paint != NULL, 0);

  return paint->rows != NULL && position >= 0 ? g_array_index (paint->rows, gint64, position)
                                              : position;
}

int
wg_table_paint_get_edge (const WgTablePaint *paint, guint column)
{
  g_return_val_if_fail (paint != NULL, 0);

  return g_array_index (paint->edges, int, column);
}

char *
wg_table_paint_format (WgTablePaint *paint, gint64 position, guint column, glong longest)
{
  g_return_val_if_fail (paint != NULL, NULL);

  if (!wg_cursor_seek (&paint->cursor, wg_table_paint_get_row (paint, position), NULL))
    return NULL;

  WgDatum datum = wg_cursor_get (&paint->cursor, column);
  if (datum.kind != WG_VALUE_TEXT)
    return wg_datum_format (&datum);

  const char *end = datum.text;
  for (glong i = 0; i < longest && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  g_autofree char *start =
      g_strdup_printf ("%.*s%s", (int) (end - datum.text), datum.text, *end != '\0' ? "…" : "");
  return wg_text_make_visible (start);
}

WgLinkState
wg_table_paint_get_link (WgTablePaint *paint, gint64 position, guint column)
{
  return paint->find_link != NULL &&
                 wg_cursor_seek (&paint->cursor, wg_table_paint_get_row (paint, position), NULL)
             ? paint->find_link (paint->link_data, &paint->cursor, column)
             : WG_LINK_NONE;
}

static int
measure_text (const WgTablePaint *paint, const char *text, int *height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (paint->widget, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, height);
  return width;
}

static gboolean
is_text (const WgTablePaint *paint, guint column)
{
  return wg_table_get_column (paint->table, column)->kind == WG_VALUE_TEXT;
}

/* Only some rows can be looked at, so a number gets the room that its type commonly needs. */
static int
measure_column (WgTablePaint *paint, guint index, int digit)
{
  const WgColumn *column = wg_table_get_column (paint->table, index);
  gboolean is_record = paint->table->layout != NULL;
  gint64 count = wg_table_paint_count (paint), step = is_record ? 1 : MAX (1, count / SAMPLED_ROWS);
  int width = measure_text (paint, wg_table_get_heading (paint->table, index), NULL) * 9 / 8;
  g_autofree char *longest = g_strdup ("");

  if (is_record && !is_text (paint, index))
    return MAX (width, digit * (column->size == 8                ? 21
                                : column->kind == WG_VALUE_FLOAT ? 12
                                : column->size == 4              ? 10
                                                                 : 7));
  for (gint64 position = 0; position < MIN (count, 2 * step * SAMPLED_ROWS); position += step)
    {
      char *text = wg_table_paint_format (paint, position, index, LONGEST_CELL);
      gboolean longer = text != NULL && strlen (text) > strlen (longest);

      g_free (longer ? longest : text);
      longest = longer ? text : longest;
    }
  return MAX (width,
              MIN (measure_text (paint, longest, NULL) * 9 / 8 + digit,
                   digit * (index + 1 == paint->table->columns->len ? LONGEST_CELL : WIDEST_TEXT)));
}

/* A narrow column keeps its width, and the wide ones share what is left. */
static void
fit_columns (WgTablePaint *paint)
{
  int *edges = (int *) paint->edges->data, count = paint->edges->len - 1;
  g_autofree int *widths = g_new (int, count + 1);

  for (int i = 0; i < count; i++)
    widths[i] = edges[i + 1] - edges[i];
  for (int cap = paint->room; edges[count] > paint->room && cap > 4 * PADDING; cap--)
    for (int i = 0; i < count; i++)
      edges[i + 1] = edges[i] + MIN (widths[i], cap);
}

void
wg_table_paint_measure (WgTablePaint *paint)
{
  g_return_if_fail (paint != NULL);

  int digit = (measure_text (paint, "00000000", &paint->line_height) + 7) / 8, x = 0;

  paint->line_height += 6;
  paint->header_height = paint->line_height + 4;
  g_array_set_size (paint->edges, 0);
  if (paint->table != NULL && paint->table->layout != NULL)
    paint->header_height += RANGE_LINES * (paint->line_height - 6);
  if (paint->table != NULL && paint->numbered)
    x = 2 * PADDING + digit * MAX (4, g_snprintf (NULL, 0, "%" PRId64, paint->table->n_rows));
  g_array_append_val (paint->edges, x);
  for (guint i = 0; paint->table != NULL && i < paint->table->columns->len; i++)
    {
      x += measure_column (paint, i, digit) + 2 * PADDING;
      g_array_append_val (paint->edges, x);
    }
  if (paint->room > 0)
    fit_columns (paint);
}

gboolean
wg_table_paint_hits_text (WgTablePaint *paint, gint64 position, guint column, double x)
{
  g_autofree char *text = wg_table_paint_format (paint, position, column, LONGEST_CELL);
  int width = measure_text (paint, text ?: "", NULL) + 2 * PADDING;

  return is_text (paint, column) ? x < wg_table_paint_get_edge (paint, column) + width
                                 : x >= wg_table_paint_get_edge (paint, column + 1) - width;
}

static void
fill (const Pen *pen, const GdkRGBA *colour, int x, int y, int width, int height)
{
  gtk_snapshot_append_color (pen->snapshot, colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

/* Column -1 is the gutter, which does not scroll. Takes ownership of `style`, which may be NULL. */
static void
write_text (const Pen *pen,
            const char *text,
            int column,
            int y,
            const GdkRGBA *colour,
            PangoAttribute *style)
{
  const WgTablePaint *paint = pen->paint;
  int start = column < 0 ? 0 : wg_table_paint_get_edge (paint, column),
      width = wg_table_paint_get_edge (paint, column + 1) - start;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (paint->widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style != NULL)
    pango_attr_list_insert (attributes, style);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, (width - PADDING - 2) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  gboolean to_left = column >= 0 && is_text (paint, column);
  pango_layout_set_alignment (layout, to_left ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
  gtk_snapshot_save (pen->snapshot);
  gtk_snapshot_translate (
      pen->snapshot,
      &GRAPHENE_POINT_INIT (start + (to_left ? PADDING : 2) - (column < 0 ? 0 : pen->left), y + 3));
  gtk_snapshot_append_layout (pen->snapshot, layout, colour);
  gtk_snapshot_restore (pen->snapshot);
}

static gboolean
is_in_sight (const Pen *pen, guint column)
{
  return wg_table_paint_get_edge (pen->paint, column + 1) >
             pen->left + wg_table_paint_get_edge (pen->paint, 0) &&
         wg_table_paint_get_edge (pen->paint, column) <
             pen->left + gtk_widget_get_width (pen->paint->widget);
}

static void
clip_from (const Pen *pen, int x, int y)
{
  gtk_snapshot_push_clip (
      pen->snapshot,
      &GRAPHENE_RECT_INIT (x, y, MAX (0, gtk_widget_get_width (pen->paint->widget) - x),
                           MAX (0, gtk_widget_get_height (pen->paint->widget) - y)));
}

static void
draw_range (const Pen *pen, guint column)
{
  const WgTablePaint *paint = pen->paint;
  const WgRange *range =
      paint->ranges != NULL ? &g_array_index (paint->ranges, WgRange, column) : NULL;
  g_autofree char *least = range != NULL ? wg_datum_format (&range->least) : g_strdup ("…");
  g_autofree char *most = range != NULL ? wg_datum_format (&range->most) : g_strdup ("…");
  const char *lines[] = { least, most,
                          range == NULL             ? ""
                          : range->n_not_finite > 0 ? _ ("not finite")
                          : range->n_fits > 0       ? range->fits[0].name
                                                    : "" };

  for (int i = 0; i < RANGE_LINES; i++)
    write_text (pen, lines[i], column,
                paint->line_height - 3 + i * (paint->line_height - 6) + (i == 2),
                i == 2 && range != NULL && range->n_not_finite > 0 ? &pen->broken : &pen->dim,
                i == 2 ? pango_attr_scale_new (0.8) : NULL);
}

static void
draw_header (const Pen *pen)
{
  const WgTablePaint *paint = pen->paint;
  /* Translators: the lumps that a column could be an index into. There is room for five letters. */
  const char *labels[RANGE_LINES] = { _ ("min"), _ ("max"), _ ("fits") };
  int width = gtk_widget_get_width (paint->widget);

  fill (pen, &pen->faint, 0, 0, width, paint->header_height);
  for (int i = 0; i < 3; i++)
    fill (pen, &pen->faint, 0, paint->header_height - 1, width, 1);
  for (int i = 0; paint->table->layout != NULL && i < RANGE_LINES; i++)
    write_text (pen, labels[i], -1, paint->line_height - 3 + i * (paint->line_height - 6),
                &pen->dim, NULL);
  clip_from (pen, wg_table_paint_get_edge (paint, 0), 0);
  for (guint column = 0; column < paint->table->columns->len; column++)
    if (is_in_sight (pen, column))
      {
        write_text (pen, wg_table_get_heading (paint->table, column), column, 1, &pen->text,
                    pango_attr_weight_new (PANGO_WEIGHT_BOLD));
        if (paint->table->layout != NULL && !is_text (paint, column))
          draw_range (pen, column);
      }
  gtk_snapshot_pop (pen->snapshot);
}

static void
draw_row (const Pen *pen, gint64 position, int y)
{
  WgTablePaint *paint = pen->paint;
  g_autofree char *number = g_strdup_printf ("%" PRId64, wg_table_paint_get_row (paint, position));

  if (position == paint->position || position % 2 == 1)
    fill (pen, position == paint->position ? &pen->selected : &pen->faint, 0, y,
          gtk_widget_get_width (paint->widget), paint->line_height);
  if (paint->numbered)
    write_text (pen, number, -1, y, &pen->dim, NULL);
  clip_from (pen, wg_table_paint_get_edge (paint, 0), 0);
  for (int column = 0; column < (int) paint->table->columns->len; column++)
    {
      if (!is_in_sight (pen, column))
        continue;

      g_autofree char *text = wg_table_paint_format (paint, position, column, LONGEST_CELL);
      WgLinkState link =
          text != NULL ? wg_table_paint_get_link (paint, position, column) : WG_LINK_BROKEN;
      int start = wg_table_paint_get_edge (paint, column);
      if (position == paint->position && column == paint->column)
        fill (pen, &pen->selected, start - pen->left, y,
              wg_table_paint_get_edge (paint, column + 1) - start, paint->line_height);
      write_text (pen, text ?: _ ("unreadable"), column, y,
                  link == WG_LINK_SOUND    ? &pen->link
                  : link == WG_LINK_BROKEN ? &pen->broken
                                           : &pen->text,
                  link == WG_LINK_NONE
                      ? NULL
                      : pango_attr_underline_new (link == WG_LINK_SOUND ? PANGO_UNDERLINE_SINGLE
                                                                        : PANGO_UNDERLINE_ERROR));
    }
  gtk_snapshot_pop (pen->snapshot);
}

void
wg_table_paint_draw (WgTablePaint *paint, GtkSnapshot *snapshot, int left, gint64 top)
{
  g_return_if_fail (paint != NULL);

  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA text = wg_compat_get_colour (paint->widget);
  Pen pen = { paint,
              snapshot,
              left,
              text,
              text,
              text,
              dark ? (GdkRGBA){ 0.55F, 0.75F, 1, 1 } : (GdkRGBA){ 0.08F, 0.36F, 0.75F, 1 },
              dark ? (GdkRGBA){ 1, 0.48F, 0.39F, 1 } : (GdkRGBA){ 0.75F, 0.11F, 0.16F, 1 },
              { 0.21F, 0.52F, 0.89F, 0.22F } };

  if (paint->table == NULL)
    return;
  pen.dim.alpha *= 0.72F;
  pen.faint.alpha = 0.04F;
  draw_header (&pen);
  clip_from (&pen, 0, paint->header_height);
  int y = paint->header_height - top % paint->line_height;
  for (gint64 position = top / paint->line_height;
       position < wg_table_paint_count (paint) && y < gtk_widget_get_height (paint->widget);
       position++, y += paint->line_height)
    draw_row (&pen, position, y);
  gtk_snapshot_pop (snapshot);
}

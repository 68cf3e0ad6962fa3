#include "shell/widgets/wg-table-draw.h"

#include "shell/wg-compat.h"

#include <glib/gi18n.h>
#include <inttypes.h>

typedef struct
{
  WgTablePaint *paint;
  GtkSnapshot *snapshot;
  int left;
  GdkRGBA text, dim, faint, link, broken, selected, removed, added;
} Pen;

static void
fill (const Pen *pen, const GdkRGBA *colour, int x, int y, int width, int height)
{
  gtk_snapshot_append_color (pen->snapshot, colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

/* Takes ownership of `style`, which may be NULL. `x` is in the widget's own coordinates. */
static void
write_in_box (const Pen *pen,
              const char *text,
              int x,
              int y,
              int width,
              PangoAlignment alignment,
              PangoEllipsizeMode cut,
              const GdkRGBA *colour,
              PangoAttribute *style)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (pen->paint->widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style != NULL)
    pango_attr_list_insert (attributes, style);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, MAX (width, 0) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, cut);
  pango_layout_set_alignment (layout, alignment);
  gtk_snapshot_save (pen->snapshot);
  gtk_snapshot_translate (pen->snapshot, &GRAPHENE_POINT_INIT (x, y + 3));
  gtk_snapshot_append_layout (pen->snapshot, layout, colour);
  gtk_snapshot_restore (pen->snapshot);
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
  int start = column < 0 ? 0 : wg_table_paint_get_edge (pen->paint, column),
      width = wg_table_paint_get_edge (pen->paint, column + 1) - start;
  gboolean to_left = column >= 0 && wg_table_paint_is_text (pen->paint, column);

  write_in_box (pen, text, start + (to_left ? WG_CELL_PADDING : 2) - (column < 0 ? 0 : pen->left),
                y, width - WG_CELL_PADDING - 2, to_left ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT,
                PANGO_ELLIPSIZE_END, colour, style);
}

/* `text` is an index, a space and its name. The end of a path says more than its start. Takes
 * ownership of `style`, which may be NULL. */
static void
write_named_index (
    const Pen *pen, char *text, int column, int y, const GdkRGBA *colour, PangoAttribute *style)
{
  char *name = strchr (text, ' ');
  int x = wg_table_paint_get_edge (pen->paint, column) + WG_CELL_PADDING - pen->left;
  int end = wg_table_paint_get_edge (pen->paint, column + 1) - pen->left - 2;
  int indent = pen->paint->digit_width * MAX (name - text, 3);

  *name++ = '\0';
  write_in_box (pen, text, x - WG_CELL_PADDING, y, indent + WG_CELL_PADDING, PANGO_ALIGN_RIGHT,
                PANGO_ELLIPSIZE_NONE, &pen->dim, NULL);
  x += indent + WG_CELL_PADDING;
  write_in_box (pen, name, x, y, end - x, PANGO_ALIGN_LEFT, PANGO_ELLIPSIZE_START, colour, style);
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

  for (int i = 0; i < WG_RANGE_LINES; i++)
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
  const char *labels[WG_RANGE_LINES] = { _ ("min"), _ ("max"), _ ("fits") };
  int width = gtk_widget_get_width (paint->widget);

  fill (pen, &pen->faint, 0, 0, width, paint->header_height);
  for (int i = 0; i < 3; i++)
    fill (pen, &pen->faint, 0, paint->header_height - 1, width, 1);
  for (int i = 0; paint->table->layout != NULL && i < WG_RANGE_LINES; i++)
    write_text (pen, labels[i], -1, paint->line_height - 3 + i * (paint->line_height - 6),
                &pen->dim, NULL);
  clip_from (pen, wg_table_paint_get_edge (paint, 0), 0);
  for (guint column = 0; column < paint->table->columns->len; column++)
    if (is_in_sight (pen, column))
      {
        g_autofree char *heading = wg_table_dup_heading (paint->table, column);
        g_autofree char *sorted = (int) column == paint->sorted_column
                                      ? g_strconcat (heading, paint->descends ? " ↓" : " ↑", NULL)
                                      : NULL;

        write_text (pen, sorted ?: heading, column, 1, sorted != NULL ? &pen->link : &pen->text,
                    pango_attr_weight_new (PANGO_WEIGHT_BOLD));
        if (paint->table->layout != NULL &&
            wg_table_get_column (paint->table, column)->kind != WG_VALUE_TEXT)
          draw_range (pen, column);
      }
  gtk_snapshot_pop (pen->snapshot);
}

static void
draw_cell (const Pen *pen, gint64 position, int column, int y)
{
  WgTablePaint *paint = pen->paint;
  g_autofree char *text = wg_table_paint_format (paint, position, column, WG_LONGEST_CELL);
  WgCellStyle style =
      text != NULL ? wg_table_paint_get_style (paint, position, column, NULL) : WG_CELL_BROKEN_LINK;
  int start = wg_table_paint_get_edge (paint, column),
      width = wg_table_paint_get_edge (paint, column + 1) - start;
  const GdkRGBA *colour = style == WG_CELL_LINK          ? &pen->link
                          : style == WG_CELL_BROKEN_LINK ? &pen->broken
                                                         : &pen->text;
  PangoAttribute *line =
      colour != &pen->text
          ? pango_attr_underline_new (style == WG_CELL_LINK ? PANGO_UNDERLINE_SINGLE
                                                            : PANGO_UNDERLINE_ERROR)
          : NULL;

  if (style == WG_CELL_REMOVED || style == WG_CELL_ADDED)
    fill (pen, style == WG_CELL_ADDED ? &pen->added : &pen->removed, start - pen->left, y, width,
          paint->line_height);
  if (position == paint->position && column == paint->column)
    fill (pen, &pen->selected, start - pen->left, y, width, paint->line_height);
  if (text != NULL && wg_table_has_names (paint->table, column) && strchr (text, ' ') != NULL)
    write_named_index (pen, text, column, y, colour, line);
  else
    write_text (pen, text ?: _ ("unreadable"), column, y, colour, line);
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
    if (is_in_sight (pen, column))
      draw_cell (pen, position, column, y);
  gtk_snapshot_pop (pen->snapshot);
}

void
wg_table_draw (WgTablePaint *paint, GtkSnapshot *snapshot, int left, gint64 top)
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
              { 0.21F, 0.52F, 0.89F, 0.22F },
              { 0.88F, 0.11F, 0.14F, 0.16F },
              { 0.18F, 0.76F, 0.49F, 0.2F } };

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

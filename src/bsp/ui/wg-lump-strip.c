#include "bsp/ui/wg-lump-strip.h"

#include "base/wg-text.h"
#include "render/view/wg-canvas.h"
#include "shell/wg-compat.h"

#define HEIGHT 32
#define LEAST_LABEL_WIDTH 48

typedef struct
{
  gint64 row;
  guint64 start;
  guint64 size;
} Piece;

struct _WgLumpStrip
{
  GtkWidget parent_instance;
  const WgTable *table;
  GArray *pieces;
  guint64 length;
  gint64 selected;
};

G_DEFINE_FINAL_TYPE (WgLumpStrip, wg_lump_strip, GTK_TYPE_WIDGET)

static guint picked_signal;

static const WgOverviewRow *
get_row (const WgTable *table, gint64 row)
{
  return &g_array_index ((GArray *) table->owner, WgOverviewRow, row);
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  return (((const Piece *) a)->size < ((const Piece *) b)->size) -
         (((const Piece *) a)->size > ((const Piece *) b)->size);
}

guint64
wg_lump_strip_show (WgLumpStrip *self, const WgTable *table, const WgSource *file)
{
  g_return_val_if_fail (WG_IS_LUMP_STRIP (self), 0);

  self->table = table;
  self->length = file != NULL ? wg_source_get_size (file) : 0;
  g_array_set_size (self->pieces, 0);
  for (gint64 row = 0; table != NULL && row < table->n_rows; row++)
    {
      WgLocation bytes = wg_table_locate_row (table, row);

      if (file != NULL ? bytes.source == file
                       : get_row (table, row)->lump != WG_NO_LUMP && get_row (table, row)->in_use)
        g_array_append_vals (self->pieces, &(Piece){ row, bytes.offset, bytes.size }, 1);
    }
  /* Small pieces are then drawn last, and show on top of any that overlaps them. */
  g_array_sort (self->pieces, compare_pieces);
  for (guint i = 0; file == NULL && i < self->pieces->len; i++)
    {
      g_array_index (self->pieces, Piece, i).start = self->length;
      self->length += g_array_index (self->pieces, Piece, i).size;
    }
  wg_lump_strip_select (self, WG_NO_ROW);
  return self->length;
}

void
wg_lump_strip_select (WgLumpStrip *self, gint64 row)
{
  g_return_if_fail (WG_IS_LUMP_STRIP (self));

  self->selected = row;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static graphene_rect_t
locate_piece (WgLumpStrip *self, const Piece *piece)
{
  double scale = (gtk_widget_get_width (GTK_WIDGET (self)) - 1.0) / MAX (self->length, 1);
  int left = piece->start * scale, right = (piece->start + piece->size) * scale;

  return GRAPHENE_RECT_INIT (left, 0, MAX (1, right - left - (right - left > 3)), HEIGHT);
}

static char *
dup_name (WgLumpStrip *self, gint64 row)
{
  g_auto (WgCursor) cursor = { self->table };

  wg_cursor_seek (&cursor, row, NULL);
  return wg_text_make_visible (wg_cursor_get (&cursor, WG_OVERVIEW_NAME).text);
}

static void
draw_piece (WgLumpStrip *self, GtkSnapshot *snapshot, const Piece *piece)
{
  const WgOverviewRow *row = get_row (self->table, piece->row);
  WgColour colour = row->kind == WG_EXTENT_GAP ? WG_RGB (222, 222, 226)
                    : row->lump == WG_NO_LUMP || !row->in_use
                        ? WG_RGB (170, 172, 180)
                        : wg_theme_get_series_colour (row->lump);
  graphene_rect_t box = locate_piece (self, piece);

  gtk_snapshot_append_color (snapshot,
                             &(GdkRGBA){ WG_RED (colour) / 255.0F, WG_GREEN (colour) / 255.0F,
                                         WG_BLUE (colour) / 255.0F, 1 },
                             &box);
  if (row->overlaps)
    gtk_snapshot_append_color (
        snapshot, &(GdkRGBA){ 0.88F, 0.11F, 0.14F, 1 },
        &GRAPHENE_RECT_INIT (box.origin.x, HEIGHT - 6, MAX (3, box.size.width), 6));
  if (box.size.width < LEAST_LABEL_WIDTH)
    return;

  g_autofree char *name = dup_name (self, piece->row);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), name);
  int height;
  pango_layout_set_width (layout, (box.size.width - 10) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (box.origin.x + 5, (HEIGHT - height) >> 1));
  gtk_snapshot_append_layout (snapshot, layout, &(GdkRGBA){ 0.05F, 0.06F, 0.09F, 1 });
  gtk_snapshot_restore (snapshot);
}

static void
wg_lump_strip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgLumpStrip *self = WG_LUMP_STRIP (widget);
  GdkRGBA ink = wg_compat_get_colour (widget);

  for (guint i = 0; i < self->pieces->len; i++)
    draw_piece (self, snapshot, &g_array_index (self->pieces, Piece, i));
  for (guint i = 0; i < self->pieces->len; i++)
    if (g_array_index (self->pieces, Piece, i).row == self->selected)
      {
        graphene_rect_t box = locate_piece (self, &g_array_index (self->pieces, Piece, i));
        GskRoundedRect outline;

        gsk_rounded_rect_init_from_rect (&outline, graphene_rect_inset (&box, -2, -2), 2);
        gtk_snapshot_append_border (snapshot, &outline, (float[]){ 2, 2, 2, 2 },
                                    (GdkRGBA[]){ ink, ink, ink, ink });
      }
}

static const Piece *
find_piece (WgLumpStrip *self, double x)
{
  for (guint i = self->pieces->len; i-- > 0;)
    {
      graphene_rect_t box = locate_piece (self, &g_array_index (self->pieces, Piece, i));

      if (graphene_rect_contains_point (&box, &GRAPHENE_POINT_INIT (x, 1)))
        return &g_array_index (self->pieces, Piece, i);
    }
  return NULL;
}

static gboolean
wg_lump_strip_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const Piece *piece = find_piece (WG_LUMP_STRIP (widget), x);

  if (piece == NULL)
    return FALSE;

  g_autofree char *name = dup_name (WG_LUMP_STRIP (widget), piece->row),
                  *size = g_format_size (piece->size), *text = g_strjoin (" · ", name, size, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
on_pressed (WgLumpStrip *self, int n_presses, double x, double y)
{
  if (find_piece (self, x) != NULL)
    g_signal_emit (self, picked_signal, 0, find_piece (self, x)->row);
}

static void
wg_lump_strip_finalize (GObject *object)
{
  g_array_unref (WG_LUMP_STRIP (object)->pieces);
  G_OBJECT_CLASS (wg_lump_strip_parent_class)->finalize (object);
}

static void
wg_lump_strip_class_init (WgLumpStripClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_lump_strip_finalize;
  GTK_WIDGET_CLASS (class)->snapshot = wg_lump_strip_snapshot;
  GTK_WIDGET_CLASS (class)->query_tooltip = wg_lump_strip_query_tooltip;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "lump-strip");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
  picked_signal = g_signal_new ("picked", WG_TYPE_LUMP_STRIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_INT64);
}

static void
wg_lump_strip_init (WgLumpStrip *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_object_set (self, "height-request", HEIGHT, "has-tooltip", TRUE, NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

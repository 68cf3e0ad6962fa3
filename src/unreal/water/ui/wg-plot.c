#include "unreal/water/ui/wg-plot.h"

#include "shell/wg-compat.h"

#define LEFT 34
#define BOTTOM 18
#define INSET 6

struct _WgPlot
{
  GtkDrawingArea parent_instance;
  GArray *values;
  int first;
  int marked;
};

G_DEFINE_FINAL_TYPE (WgPlot, wg_plot, GTK_TYPE_DRAWING_AREA)

static void
draw_number (
    WgPlot *self, cairo_t *cairo, int number, double x, double y, double align_x, double align_y)
{
  g_autofree char *text = g_strdup_printf ("%d", number);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cairo, x - width * align_x, y - height * align_y);
  pango_cairo_show_layout (cairo, layout);
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  WgPlot *self = WG_PLOT (area);
  const int *values = (const int *) self->values->data;
  int count = self->values->len, low = G_MAXINT, high = G_MININT;
  GdkRGBA ink = wg_compat_get_colour (GTK_WIDGET (area));
  double right = width - INSET, bottom = height - BOTTOM;

  if (count == 0)
    return;
  for (int i = 0; i < count; i++)
    {
      low = MIN (low, values[i]);
      high = MAX (high, values[i]);
    }
  high = MAX (high, low + 1);

  cairo_set_source_rgba (cairo, ink.red, ink.green, ink.blue, 0.06);
  cairo_rectangle (cairo, LEFT, 0, right - LEFT, bottom);
  cairo_fill (cairo);
  cairo_set_source_rgba (cairo, ink.red, ink.green, ink.blue, 0.7);
  draw_number (self, cairo, high, LEFT - 4, 0, 1, 0);
  draw_number (self, cairo, low, LEFT - 4, bottom, 1, 1);
  draw_number (self, cairo, self->first, LEFT, height, 0, 1);
  draw_number (self, cairo, self->first + count - 1, right, height, 1, 1);

  double pitch = (right - LEFT) / MAX (1, count - 1), rise = (bottom - 2 * INSET) / (high - low);
  cairo_new_path (cairo);
  for (int i = 0; i < count; i++)
    cairo_line_to (cairo, LEFT + i * pitch, bottom - INSET - (values[i] - low) * rise);
  cairo_set_source_rgb (cairo, 0.21, 0.52, 0.89);
  cairo_set_line_width (cairo, 1.5);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke (cairo);

  int marked = self->marked - self->first;
  if (marked >= 0 && marked < count)
    {
      gdk_cairo_set_source_rgba (cairo, &ink);
      cairo_arc (cairo, LEFT + marked * pitch, bottom - INSET - (values[marked] - low) * rise, 3, 0,
                 2 * G_PI);
      cairo_fill (cairo);
    }
}

static gboolean
on_query_tooltip (WgPlot *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  int last = (int) self->values->len - 1,
      at = (int) (0.5 + (double) (x - LEFT) * last /
                            MAX (1, gtk_widget_get_width (GTK_WIDGET (self)) - LEFT - INSET));

  if (at < 0 || at > last)
    return FALSE;

  g_autofree char *text =
      g_strdup_printf ("%d: %d", self->first + at, g_array_index (self->values, int, at));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

void
wg_plot_set_values (WgPlot *self, const int *values, guint count, int first, int marked)
{
  g_return_if_fail (WG_IS_PLOT (self));

  if (count == self->values->len && first == self->first && marked == self->marked &&
      (count == 0 || memcmp (values, self->values->data, count * sizeof *values) == 0))
    return;
  g_array_append_vals (g_array_set_size (self->values, 0), values, count);
  self->first = first;
  self->marked = marked;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
wg_plot_finalize (GObject *object)
{
  g_array_unref (WG_PLOT (object)->values);
  G_OBJECT_CLASS (wg_plot_parent_class)->finalize (object);
}

static void
wg_plot_class_init (WgPlotClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_plot_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
wg_plot_init (WgPlot *self)
{
  self->values = g_array_new (FALSE, FALSE, sizeof (int));
  gtk_widget_add_css_class (GTK_WIDGET (self), "caption");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

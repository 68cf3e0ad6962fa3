#include "shell/panes/wg-hex-values.h"

#include "base/wg-text.h"
#include "shell/wg-shell-registry.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

enum
{
  ROW_8,
  ROW_16,
  ROW_32,
  ROW_64,
  ROW_FLOAT,
  ROW_DOUBLE,
  N_PLAIN_ROWS
};

struct _WgHexValues
{
  GtkGrid parent_instance;
  int n_rows;
};

G_DEFINE_FINAL_TYPE (WgHexValues, wg_hex_values, GTK_TYPE_GRID)

/* The subjects' own, and NULL past the last. */
static const WgHexReading *
get_reading (int index)
{
  for (const WgSubjectUi *const *subject = wg_shell_registry_get_subjects (); *subject != NULL;
       subject++)
    if ((*subject)->hex_reading != NULL && index-- == 0)
      return (*subject)->hex_reading;
  return NULL;
}

/* A value with its top bit set is shown both ways. */
static char *
format_integer (guint64 natural, gint64 integer)
{
  return integer < 0 ? g_strdup_printf (_ ("%" PRIu64 " or %" PRId64), natural, integer)
                     : g_strdup_printf ("%" PRIu64, natural);
}

static char *
read_value (WgReader *reader, int row)
{
  guint64 bits;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double real;

  switch (row)
    {
    case ROW_8:
      bits = wg_read_u8 (reader, NULL);
      return format_integer (bits, (gint8) bits);
    case ROW_16:
      bits = wg_read_u16 (reader, NULL);
      return format_integer (bits, (gint16) bits);
    case ROW_32:
      bits = wg_read_u32 (reader, NULL);
      return format_integer (bits, (gint32) bits);
    case ROW_64:
      bits = wg_read_u64 (reader, NULL);
      return format_integer (bits, (gint64) bits);
    case ROW_FLOAT:
      return wg_text_from_float (wg_read_f32 (reader, NULL));
    case ROW_DOUBLE:
      bits = wg_read_u64 (reader, NULL);
      memcpy (&real, &bits, sizeof real);
      return g_strdup (g_ascii_formatd (text, sizeof text, "%.12g", real));
    default:
      return get_reading (row - N_PLAIN_ROWS)->read (reader);
    }
}

void
wg_hex_values_set_node (WgHexValues *self, WgNode *node)
{
  g_return_if_fail (WG_IS_HEX_VALUES (self));

  for (int row = N_PLAIN_ROWS; row < self->n_rows; row++)
    for (int column = 0; column < 2; column++)
      gtk_widget_set_visible (gtk_grid_get_child_at (GTK_GRID (self), column, row),
                              node != NULL && get_reading (row - N_PLAIN_ROWS)->suits (node));
}

void
wg_hex_values_show (WgHexValues *self, WgSource *source, guint64 offset, gboolean big_endian)
{
  for (int row = 0; row < self->n_rows; row++)
    {
      g_autofree char *text = NULL;

      if (source != NULL)
        {
          g_auto (WgReader) reader;

          wg_reader_init (&reader, &(WgLocation){ source, offset, sizeof (guint64) }, NULL);
          reader.big_endian = big_endian;
          text = read_value (&reader, row);
          if (!wg_reader_ok (&reader))
            g_clear_pointer (&text, g_free);
        }
      gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (GTK_GRID (self), 1, row)), text ?: "–");
    }
}

static void
wg_hex_values_class_init (WgHexValuesClass *class)
{
}

static void
wg_hex_values_init (WgHexValues *self)
{
  static const char *const names[N_PLAIN_ROWS] = { N_ ("8-bit"),  N_ ("16-bit"), N_ ("32-bit"),
                                                   N_ ("64-bit"), N_ ("Float"),  N_ ("Double") };

  gtk_grid_set_column_spacing (GTK_GRID (self), 10);
  gtk_grid_set_row_spacing (GTK_GRID (self), 3);
  for (int row = 0; row < N_PLAIN_ROWS || get_reading (row - N_PLAIN_ROWS) != NULL;
       self->n_rows = ++row)
    {
      const char *title = row < N_PLAIN_ROWS ? names[row] : get_reading (row - N_PLAIN_ROWS)->title;
      GtkWidget *name = wg_widgets_new_label (_ (title), "dim-label", 1),
                *value = wg_widgets_new_label (NULL, "numeric", 0);

      gtk_label_set_ellipsize (GTK_LABEL (name), PANGO_ELLIPSIZE_NONE);
      g_object_set (value, "hexpand", TRUE, "selectable", TRUE, "max-width-chars", 1, NULL);
      gtk_widget_set_can_focus (value, FALSE);
      gtk_grid_attach (GTK_GRID (self), name, 0, row, 1, 1);
      gtk_grid_attach (GTK_GRID (self), value, 1, row, 1, 1);
    }
}

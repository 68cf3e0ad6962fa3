#include "scenes/ui/sharing/wg-transfer-list.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define TALLEST 220

typedef struct
{
  GtkWidget *box, *title, *detail, *bar;
} Row;

struct _WgTransferList
{
  AdwBin parent_instance;
  GtkBox *box;
  GtkWidget *empty;
  GArray *rows;
};

G_DEFINE_FINAL_TYPE (WgTransferList, wg_transfer_list, ADW_TYPE_BIN)

static void
add_row (WgTransferList *self)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  Row row = { gtk_box_new (GTK_ORIENTATION_VERTICAL, 3), wg_widgets_new_label ("", NULL, 0),
              wg_widgets_new_label ("", "dim-label numeric small", 1), gtk_progress_bar_new () };

  /* Whatever the names, the list keeps its width. */
  gtk_label_set_max_width_chars (GTK_LABEL (row.title), 1);
  gtk_label_set_max_width_chars (GTK_LABEL (row.detail), 22);
  gtk_widget_set_hexpand (row.title, TRUE);
  wg_widgets_set_label (row.bar, _ ("Progress"));
  gtk_box_append (GTK_BOX (line), row.title);
  gtk_box_append (GTK_BOX (line), row.detail);
  gtk_box_append (GTK_BOX (row.box), line);
  gtk_box_append (GTK_BOX (row.box), row.bar);
  gtk_box_append (self->box, row.box);
  g_array_append_val (self->rows, row);
}

void
wg_transfer_list_set_row (
    WgTransferList *self, guint index, const char *title, const char *detail, double fraction)
{
  g_return_if_fail (WG_IS_TRANSFER_LIST (self));

  if (index == self->rows->len)
    add_row (self);

  const Row *row = &g_array_index (self->rows, Row, index);
  wg_widgets_set_text (row->title, title);
  wg_widgets_set_text (row->detail, detail);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (row->bar), fraction);
  gtk_widget_set_visible (row->bar, fraction < 1);
}

void
wg_transfer_list_set_count (WgTransferList *self, guint count, const char *empty_text)
{
  g_return_if_fail (WG_IS_TRANSFER_LIST (self));

  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_visible (g_array_index (self->rows, Row, i).box, i < count);
  wg_widgets_set_text (self->empty, empty_text);
  gtk_widget_set_visible (self->empty, count == 0);
}

static void
wg_transfer_list_finalize (GObject *object)
{
  g_array_unref (WG_TRANSFER_LIST (object)->rows);
  G_OBJECT_CLASS (wg_transfer_list_parent_class)->finalize (object);
}

static void
wg_transfer_list_class_init (WgTransferListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_transfer_list_finalize;
}

static void
wg_transfer_list_init (WgTransferList *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  self->empty = wg_widgets_new_label ("", "dim-label", 0);
  gtk_box_append (self->box, self->empty);
  gtk_widget_set_margin_end (GTK_WIDGET (self->box), 6);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->box,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height",
                                   TALLEST, "propagate-natural-height", TRUE, "overlay-scrolling",
                                   FALSE, NULL));
}

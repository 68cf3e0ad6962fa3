#include "bsp/ui/wg-stride-list.h"

#include "base/table/wg-strides.h"
#include "bsp/records/wg-table-work.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgStrideList
{
  AdwBin parent_instance;
  GtkListBox *list;
  GtkLabel *placeholder;
  WgLocation data;
  gboolean big_endian;
  guint most;
  gboolean is_ranked; /* or on its way to it */
  GCancellable *ranking;
};

G_DEFINE_FINAL_TYPE (WgStrideList, wg_stride_list, ADW_TYPE_BIN)

static GtkWidget *
make_row (const WgStrideGuess *guess)
{
  g_autofree char *size =
      g_strdup_printf (ngettext ("%u byte", "%u bytes", guess->stride), guess->stride);
  g_autofree char *count = g_strdup_printf ("× %" PRId64, guess->count);
  g_autofree char *share = g_strdup_printf (_ ("%.0f%% regular"), 100 * guess->regularity);
  g_autofree char *spoken = g_strjoin (", ", size, count, share, guess->layout, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *labels[] = { wg_widgets_new_label (size, "heading numeric", 1),
                          wg_widgets_new_label (count, "dim-label numeric", 0),
                          wg_widgets_new_label (guess->layout, "monospace", 0),
                          wg_widgets_new_label (share, "dim-label numeric", 1) };
  static const int widths[] = { 8, 9, 12, 11 };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_object_set (labels[i], "width-chars", widths[i], "max-width-chars", i == 2 ? 30 : widths[i],
                    "hexpand", i == 2, NULL);
      gtk_box_append (GTK_BOX (box), labels[i]);
    }

  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_object_set_data_full (G_OBJECT (row), "layout", g_strdup (guess->layout), g_free);
  wg_widgets_set_label (row, spoken);
  return row;
}

static void
on_ranked (gpointer owner, GArray *guesses, const GError *error)
{
  WgStrideList *self = owner;

  gtk_label_set_text (self->placeholder,
                      error != NULL ? error->message
                                    : _ ("There are no bytes after those that are skipped."));
  for (guint i = 0; guesses != NULL && i < MIN (guesses->len, self->most); i++)
    gtk_list_box_append (self->list, make_row (&g_array_index (guesses, WgStrideGuess, i)));
  gtk_widget_set_visible (GTK_WIDGET (self->list), guesses != NULL && guesses->len > 0);
  /* A popover that opened without rows had nothing to give the focus to. */
  if (gtk_widget_get_ancestor (owner, GTK_TYPE_POPOVER) != NULL && gtk_widget_get_mapped (owner))
    gtk_widget_child_focus (owner, GTK_DIR_TAB_FORWARD);
}

static void
rank (WgStrideList *self)
{
  if (self->is_ranked || self->data.source == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->is_ranked = TRUE;
  wg_table_work_guess (&self->data, 0, self->big_endian, self, &self->ranking, on_ranked);
}

void
wg_stride_list_set_bytes (WgStrideList *self,
                          const WgLocation *data,
                          gboolean big_endian,
                          guint most)
{
  g_return_if_fail (WG_IS_STRIDE_LIST (self));

  if (data != NULL && memcmp (data, &self->data, sizeof *data) == 0)
    return;
  wg_job_cancel (&self->ranking);
  /* GTK 4.8 loses its way with Tab once a widget has been removed while it had the focus. */
  if (gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (self->list), FALSE);
  gtk_label_set_text (self->placeholder, _ ("Ranking…"));
  g_clear_pointer (&self->data.source, wg_source_unref);
  if (data != NULL)
    self->data = (WgLocation){ wg_source_ref (data->source), data->offset, data->size };
  self->big_endian = big_endian;
  self->most = most;
  self->is_ranked = FALSE;
  rank (self);
}

static void
on_row_activated (WgStrideList *self, GObject *row)
{
  GtkWidget *popover = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER);

  gtk_widget_activate_action (GTK_WIDGET (self), "table.layout", "s",
                              g_object_get_data (row, "layout"));
  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

static void
wg_stride_list_finalize (GObject *object)
{
  g_clear_pointer (&WG_STRIDE_LIST (object)->data.source, wg_source_unref);
  g_clear_object (&WG_STRIDE_LIST (object)->ranking);
  G_OBJECT_CLASS (wg_stride_list_parent_class)->finalize (object);
}

static void
wg_stride_list_class_init (WgStrideListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_stride_list_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("stride-list"));
  gtk_widget_class_bind_template_child (widget_class, WgStrideList, list);
  gtk_widget_class_bind_template_child (widget_class, WgStrideList, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, rank);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
wg_stride_list_init (WgStrideList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

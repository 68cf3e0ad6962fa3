#include "packs/ui/wg-audit-table.h"

#include "base/wg-text.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

typedef enum
{
  COLUMN_FILE,
  COLUMN_STATUS,
  COLUMN_FINDINGS,
  COLUMN_SSIM,
  COLUMN_VERDICT,
  N_COLUMNS,
} Column;

static GtkWidget *
create_cell (gpointer column)
{
  GtkWidget *label =
      wg_widgets_new_label (NULL, GPOINTER_TO_INT (column) == COLUMN_SSIM ? "numeric" : NULL, 0);

  if (GPOINTER_TO_INT (column) == COLUMN_FILE)
    gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_START);
  g_object_set_data (G_OBJECT (label), "column", column);
  return label;
}

static void
fill_cell (WgAuditItem *item, GtkWidget *label)
{
  Column column = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (label), "column"));
  const char *css_class = column == COLUMN_FINDINGS ? "warning"
                          : column == COLUMN_SSIM   ? "dim-label"
                                                    : NULL;
  g_autofree char *made = NULL;
  const char *text = column == COLUMN_FILE ? item->name : item->kinds;

  if (column == COLUMN_STATUS)
    text = wg_audit_status_get_label (item->file->status, &css_class);
  else if (column == COLUMN_SSIM)
    text = made = item->file->compared ? g_strdup_printf ("%.3f", item->file->metrics.ssim) : NULL;
  else if (column == COLUMN_VERDICT)
    text = made = g_strconcat (wg_audit_verdict_get_label (item->verdict, &css_class),
                               item->note != NULL ? " ✎" : NULL, NULL);
  wg_audit_set_label (label, text, css_class);
}

static void
bind_cell (GtkWidget *label, GtkListItem *item, gpointer column)
{
  g_signal_connect (gtk_list_item_get_item (item), "changed", G_CALLBACK (fill_cell), label);
  fill_cell (gtk_list_item_get_item (item), label);
}

static void
unbind_cell (GtkWidget *label, GtkListItem *item, gpointer column)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item), label);
}

static double
get_ssim (const WgAuditItem *item)
{
  return item->file->compared ? item->file->metrics.ssim : 2;
}

/* The first click on a heading brings to the top what most needs a look. */
static int
compare_items (gconstpointer first, gconstpointer second, gpointer column)
{
  const WgAuditItem *a = first, *b = second;
  int orders[N_COLUMNS] = {
    [COLUMN_STATUS] = (int) ((a->file->status + WG_N_STATUSES - 1) % WG_N_STATUSES) -
                      (int) ((b->file->status + WG_N_STATUSES - 1) % WG_N_STATUSES),
    [COLUMN_FINDINGS] = ((*a->kinds == '\0') - (*b->kinds == '\0')) ?: strcmp (a->kinds, b->kinds),
    [COLUMN_SSIM] = (get_ssim (a) > get_ssim (b)) - (get_ssim (a) < get_ssim (b)),
    [COLUMN_VERDICT] = (int) b->verdict - (int) a->verdict,
  };

  return gtk_ordering_from_cmpfunc (orders[GPOINTER_TO_INT (column)] ?: wg_text_compare_naturally (a->name, b->name) ?: strcmp (a->name, b->name));
}

void
wg_audit_table_add_columns (GtkColumnView *view)
{
  static const WgRowType cell = { create_cell, bind_cell, unbind_cell };
  static const int widths[N_COLUMNS] = { 0, 70, 84, 52, 84 };
  const char *const titles[N_COLUMNS] = { _ ("File"), _ ("Status"), _ ("Findings"), "SSIM",
                                          _ ("Verdict") };

  for (int i = 0; i < N_COLUMNS; i++)
    {
      GtkColumnViewColumn *column =
          wg_widgets_add_column (view, titles[i], widths[i], &cell, GINT_TO_POINTER (i));
      g_autoptr (GtkSorter) sorter =
          GTK_SORTER (gtk_custom_sorter_new (compare_items, GINT_TO_POINTER (i), NULL));

      gtk_column_view_column_set_sorter (column, sorter);
      if (i == COLUMN_FILE)
        gtk_column_view_sort_by_column (view, column, GTK_SORT_ASCENDING);
    }
}

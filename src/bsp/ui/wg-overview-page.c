#include "bsp/ui/wg-overview-page.h"

#include "bsp/ui/wg-lump-strip.h"
#include "bsp/wg-map-content.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgOverviewPage
{
  WgPage parent_instance;
  GtkLabel *summary, *file_label, *size_label;
  GtkToggleButton *by_size;
  WgLumpStrip *file_strip, *size_strip;
  WgTableView *view;
  WgTable *table; /* belongs to the view */
};

G_DEFINE_FINAL_TYPE (WgOverviewPage, wg_overview_page, WG_TYPE_PAGE)

static const WgMapContent *
get_map (gpointer page)
{
  return wg_map_content_get (wg_selection_get_inspection (wg_page_get_selection (page)));
}

static const WgOverviewRow *
get_row (WgOverviewPage *self, gint64 row)
{
  return &g_array_index ((GArray *) self->table->owner, WgOverviewRow, row);
}

static void
fill (WgOverviewPage *self)
{
  const WgMapContent *map = get_map (self);
  g_autoptr (WgTable) table = self->table =
      wg_overview_tabulate (map->bsp, map->extents, gtk_toggle_button_get_active (self->by_size));
  guint n_lumps = 0, n_gaps = 0, n_overlaps = 0;

  wg_table_view_show (self->view, table, FALSE);
  for (gint64 row = 0; row < table->n_rows; row++)
    {
      n_lumps += get_row (self, row)->lump != WG_NO_LUMP && get_row (self, row)->in_use;
      n_gaps += get_row (self, row)->kind == WG_EXTENT_GAP;
      n_overlaps += get_row (self, row)->overlaps;
    }

  g_autofree char *file_size =
      g_format_size (wg_lump_strip_show (self->file_strip, table, map->bsp->source));
  g_autofree char *lumps_size = g_format_size (wg_lump_strip_show (self->size_strip, table, NULL));
  g_autofree char *summary =
      map->bsp->version != 0
          ? g_strdup_printf (_ ("%s, version %u"), map->bsp->family->name, map->bsp->version)
          : g_strdup (map->bsp->family->name);
  g_autofree char *file = g_strdup_printf (
      _ ("The map’s file by position: %s. Gaps: %u. Overlaps: %u."), file_size, n_gaps, n_overlaps);
  g_autofree char *sizes =
      g_strdup_printf (ngettext ("%u lump by size, wherever it is kept: %s.",
                                 "%u lumps by size, wherever they are kept: %s.", n_lumps),
                       n_lumps, lumps_size);
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->file_label, file);
  gtk_label_set_text (self->size_label, sizes);
}

static void
mark_row (WgOverviewPage *self, gint64 row)
{
  if (row != wg_table_view_get_selected (self->view))
    wg_table_view_select (self->view, row, -1);
  wg_lump_strip_select (self->file_strip, row);
  wg_lump_strip_select (self->size_strip, row);
}

static void
select_row (WgOverviewPage *self, gint64 row)
{
  WgLocation bytes = wg_table_locate_row (self->table, row);

  wg_selection_select_bytes (wg_page_get_selection (self), bytes.source != NULL ? &bytes : NULL);
  mark_row (self, row);
}

static WgCellStyle
get_style (gpointer self, WgCursor *cursor, guint column, char **tooltip)
{
  return column == WG_OVERVIEW_NAME && get_row (self, cursor->row)->lump != WG_NO_LUMP
             ? WG_CELL_LINK
             : WG_CELL_PLAIN;
}

static void
on_followed (WgOverviewPage *self, gint64 row)
{
  int lump = get_row (self, row)->lump;
  g_autoptr (WgAddress) address =
      lump != WG_NO_LUMP ? wg_map_make_address (get_map (self)->bsp, lump, WG_NO_ROW) : NULL;

  select_row (self, row);
  if (address != NULL)
    wg_selection_go_to_address (wg_page_get_selection (self), address);
}

static void
on_sort_toggled (WgOverviewPage *self)
{
  if (self->table != NULL)
    fill (self);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  fill (WG_OVERVIEW_PAGE (page));
}

static void
update (WgPage *page)
{
  mark_row (WG_OVERVIEW_PAGE (page),
            wg_table_find_row (WG_OVERVIEW_PAGE (page)->table,
                               &wg_selection_get_place (wg_page_get_selection (page))->bytes));
}

static void
wg_overview_page_class_init (WgOverviewPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->update = update;
  g_type_ensure (WG_TYPE_LUMP_STRIP);
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("overview-page"));
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, summary);
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, file_label);
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, size_label);
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, by_size);
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, file_strip);
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, size_strip);
  gtk_widget_class_bind_template_child (widget_class, WgOverviewPage, view);
  gtk_widget_class_bind_template_callback (widget_class, on_sort_toggled);
  gtk_widget_class_bind_template_callback (widget_class, select_row);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
}

static void
wg_overview_page_init (WgOverviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_table_view_set_style_func (self->view, get_style, self);
  wg_settings_remember_property (self->by_size, "active", "overview-by-size");
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_map_content_get (wg_selection_get_inspection (selection))->extents != NULL;
}

const WgPageInfo wg_overview_page_info = { "overview",
                                           N_ ("Overview"),
                                           "wg-map-symbolic",
                                           WG_LAYOUT_WIDE,
                                           wg_overview_page_get_type,
                                           can_show,
                                           .rank = WG_RANK_WHOLE + 20 };

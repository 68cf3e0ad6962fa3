#include "bsp/ui/wg-row-picker.h"

#include "bsp/ui/wg-table-text.h"

static void
reveal_selected (WgRowPicker *picker)
{
  WgTableModel *model = wg_table_view_get_model (picker->view);
  WgRows *found = wg_table_model_get_found (model);
  gint64 row = wg_table_view_get_selected (picker->view);

  picker->must_reveal = wg_table_model_is_busy (model);
  if (!picker->must_reveal && found != NULL && row != WG_NO_ROW && wg_rows_find (found, row) < 0)
    wg_table_model_set_filter (model, "");
}

static void
on_rows_changed (WgRowPicker *picker)
{
  if (picker->must_reveal)
    reveal_selected (picker);
}

static void
on_picked (WgRowPicker *picker, gint64 row, int column)
{
  picker->is_picking = TRUE;
  wg_table_fields_select (&picker->fields, row, column);
  picker->is_picking = FALSE;
}

void
wg_row_picker_go_to (WgRowPicker *picker, gint64 row, int column)
{
  g_return_if_fail (picker != NULL && picker->fields.table != NULL);

  wg_table_view_select (picker->view, row, column);
  on_picked (picker, row, column);
  reveal_selected (picker);
}

static WgCellStyle
get_style (gpointer data, WgCursor *cursor, guint column, char **tooltip)
{
  const WgMapContent *map = ((WgRowPicker *) data)->map;
  WgLumpLink link;

  if (!wg_linker_follow (map->linker, cursor, column, &link))
    return WG_CELL_PLAIN;
  if (tooltip != NULL)
    *tooltip = wg_table_text_describe_link (map, cursor->table, &link);
  return link.inside ? WG_CELL_LINK : WG_CELL_BROKEN_LINK;
}

static void
on_followed (WgRowPicker *picker, gint64 row, int column)
{
  g_auto (WgCursor) cursor = { picker->fields.table };
  WgLumpLink link;

  on_picked (picker, row, column);
  if (column < 0 || !wg_cursor_seek (&cursor, row, NULL) ||
      !wg_linker_follow (picker->fields.linker, &cursor, column, &link) || !link.inside)
    return;

  g_autoptr (WgAddress) address = wg_map_content_locate_link (picker->map, &link);
  if (link.kind == WG_LINK_TO_ENTITY)
    wg_row_picker_go_to (picker, link.index, -1);
  else if (address != NULL)
    wg_selection_go_to_address (picker->fields.selection, address);
}

void
wg_row_picker_follow_selection (WgRowPicker *picker)
{
  g_return_if_fail (picker != NULL);

  if (picker->is_picking || picker->fields.table == NULL)
    return;

  WgLocation bytes = wg_selection_get_place (picker->fields.selection)->bytes;
  gint64 row = wg_table_find_row (picker->fields.table, &bytes);
  wg_table_view_select (picker->view, row,
                        wg_table_fields_find_column (&picker->fields, row, &bytes));
  picker->is_picking = TRUE;
  if (row != WG_NO_ROW)
    wg_table_fields_find_row (&picker->fields, row);
  picker->is_picking = FALSE;
}

/* By now a link has selected its row. Otherwise the row that was left comes back. */
static gboolean
on_arrived (gpointer data)
{
  WgRowPicker *picker = data;
  gboolean is_linked = wg_selection_get_place (picker->fields.selection)->bytes.source != NULL;
  int column = -1;
  gint64 row = is_linked ? wg_table_view_get_selected (picker->view)
                         : wg_table_visits_get_row (picker->visits, picker->fields.table, &column);

  picker->arriving = 0;
  if (is_linked && picker->shows_records)
    reveal_selected (picker);
  else if (row != WG_NO_ROW)
    wg_row_picker_go_to (picker, row, column);
  return G_SOURCE_REMOVE;
}

void
wg_row_picker_arrive (WgRowPicker *picker, WgSelection *selection, gboolean shows_records)
{
  g_return_if_fail (picker != NULL && WG_IS_SELECTION (selection));

  wg_table_visits_arrive (picker->visits, wg_selection_get_node (selection),
                          wg_table_view_get_model (picker->view));
  picker->map = wg_map_content_get (wg_selection_get_inspection (selection));
  picker->fields = (WgTableFields){ selection, picker->map->linker };
  picker->shows_records = shows_records;
  picker->arriving = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_arrived, picker, NULL);
}

void
wg_row_picker_leave (WgRowPicker *picker)
{
  g_return_if_fail (picker != NULL);

  wg_table_visits_leave (picker->visits, picker->view);
  g_clear_handle_id (&picker->arriving, g_source_remove);
  picker->must_reveal = FALSE;
}

void
wg_row_picker_init (WgRowPicker *picker, WgTableView *view)
{
  g_return_if_fail (picker != NULL && WG_IS_TABLE_VIEW (view));

  *picker = (WgRowPicker){ .view = view, .visits = wg_table_visits_new () };
  wg_table_view_set_style_func (view, get_style, picker);
  g_signal_connect_swapped (view, "picked", G_CALLBACK (on_picked), picker);
  g_signal_connect_swapped (view, "followed", G_CALLBACK (on_followed), picker);
  g_signal_connect_swapped (wg_table_view_get_model (view), "changed", G_CALLBACK (on_rows_changed),
                            picker);
}

void
wg_row_picker_clear (WgRowPicker *picker)
{
  g_return_if_fail (picker != NULL);

  wg_table_visits_free (picker->visits);
}

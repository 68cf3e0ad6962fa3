#include "bsp/ui/wg-table-fields.h"

#include <inttypes.h>

/* This is enough to colour the bytes that the hex pane has in sight. */
#define DESCRIBED_BYTES 512
#define MOST_ROWS 64

void
wg_table_fields_describe (WgTableFields *fields, gint64 row)
{
  g_return_if_fail (fields != NULL);

  const WgTable *table = fields->table;
  WgField *root = wg_field_new_root ();
  g_auto (WgCursor) cursor = { table };
  gint64 reach = table != NULL && table->layout != NULL
                     ? CLAMP (DESCRIBED_BYTES / table->layout->stride, 1, MOST_ROWS)
                     : 0;

  for (gint64 i = MAX (0, row - reach / 2);
       table != NULL && i <= row + reach && wg_cursor_seek (&cursor, i, NULL); i++)
    wg_linker_describe_row (fields->linker, &cursor, root);
  fields->are_stale = FALSE;
  wg_selection_set_fields (fields->selection, root);
}

const WgField *
wg_table_fields_find_row (WgTableFields *fields, gint64 row)
{
  g_return_val_if_fail (fields != NULL, NULL);

  g_autofree char *name = g_strdup_printf ("[%" PRId64 "]", row);
  if (fields->are_stale ||
      wg_field_find_child (wg_selection_get_described (fields->selection)->fields, name) == NULL)
    wg_table_fields_describe (fields, row);
  return wg_field_find_child (wg_selection_get_described (fields->selection)->fields, name);
}

/* In a list the fields are not the cells. Selecting one of them opens the row in the pane. */
static const WgField *
choose_in_list (const WgTable *table, const WgField *group, int column)
{
  const WgField *named =
      column >= 0 ? wg_field_find_child (group, wg_table_get_column (table, column)->name) : NULL;

  if (named != NULL && named->location.source != NULL)
    return named;
  for (guint i = 0; i < wg_field_count_children (group); i++)
    if (wg_field_get_child (group, i)->location.source != NULL)
      return wg_field_get_child (group, i);
  return group;
}

void
wg_table_fields_select (WgTableFields *fields, gint64 row, int column)
{
  g_return_if_fail (fields != NULL && fields->table != NULL);

  /* A list's row has the fields pane to itself, so that all of an entity's keys are in sight. */
  gboolean is_list = fields->table->layout == NULL;
  fields->are_stale |= is_list;
  const WgField *field = wg_table_fields_find_row (fields, row);
  if (field != NULL && (is_list || column >= 0))
    field = is_list ? choose_in_list (fields->table, field, column)
                    : wg_field_get_child (field, column);
  if (field != NULL)
    wg_selection_select_field (fields->selection, field);
}

int
wg_table_fields_find_column (const WgTableFields *fields, gint64 row, const WgLocation *bytes)
{
  g_return_val_if_fail (fields != NULL && fields->table != NULL && bytes != NULL, -1);

  const WgTable *table = fields->table;
  guint64 offset = bytes->offset - wg_table_locate_row (table, row).offset;

  for (guint i = 0; row != WG_NO_ROW && table->layout != NULL && i < table->columns->len; i++)
    if (offset - wg_table_get_column (table, i)->offset < wg_table_get_column (table, i)->size &&
        bytes->size <= wg_table_get_column (table, i)->size)
      return i;
  return -1;
}

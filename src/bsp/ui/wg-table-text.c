#include "bsp/ui/wg-table-text.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define LONGEST_RECORD 500

static const char *
describe_layout (const WgMapContent *map, const WgTable *table, gboolean is_remembered)
{
  if (table == map->table && map->props != NULL && table == map->props->props)
    return map->props->caveat ?: "";
  if (table == map->table)
    return table->layout->size_only ? _ ("Only the record’s size is known, not its fields.") : "";
  if (is_remembered)
    return _ ("This layout is your guess. It is remembered for every map of this family.");
  return map->lump != NULL
             ? _ ("This layout is your guess, and only a preview until it is remembered.")
             : _ ("This layout is your guess.");
}

char *
wg_table_text_describe (const WgMapContent *map,
                        const WgTable *table,
                        guint64 n_bytes,
                        gboolean is_remembered)
{
  g_return_val_if_fail (map != NULL, NULL);

  if (table == NULL)
    return g_strdup_printf (
        _ ("No layout is known for these %" PRIu64 " bytes. Type one, or choose a stride."),
        n_bytes);
  if (table->layout == NULL)
    return g_strdup_printf (_ ("Rows: %" PRId64), table->n_rows);

  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("%" PRId64 " × %u bytes. %s"), table->n_rows, table->layout->stride,
                   describe_layout (map, table, is_remembered));
  if (table->remainder > 0)
    {
      g_autofree char *strides = wg_record_layout_format_strides (n_bytes, table->layout->stride);

      g_string_append_printf (text,
                              _ (" Bytes left over: %" PRIu64 ". Strides that would fit: %s."),
                              table->remainder, strides);
    }
  return g_string_free (text, FALSE);
}

char *
wg_table_text_suggest_filter (const WgTable *table)
{
  if (table == NULL)
    return g_strdup (_ ("Filter"));

  const WgColumn *first = wg_table_get_column (table, 0);
  g_autofree char *example =
      table->lookup != NULL
          ? g_strdup ("classname=light")
          : g_strconcat (first->name, first->kind == WG_VALUE_TEXT ? " ~ a" : " > 5", NULL);
  return g_strdup_printf (table->layout != NULL ? _ ("Filter, such as %s") : _ ("Words, or %s"),
                          example);
}

/* A packed lump would have to be unpacked whole, which is no work for the main thread. */
static char *
format_record (const WgMapContent *map, const WgLumpLink *link)
{
  const WgLump *lump =
      link->kind == WG_LINK_TO_RECORD && link->inside ? &map->bsp->lumps[link->lump] : NULL;
  g_autoptr (WgTable) target =
      lump != NULL && !wg_lump_is_packed (map->bsp, lump) && lump->content != WG_LUMP_LIGHT
          ? wg_map_open_records (map->bsp, link->lump, NULL)
          : NULL;
  g_auto (WgCursor) cursor = { target };

  if (target == NULL || !wg_cursor_seek (&cursor, link->index, NULL))
    return NULL;

  g_autofree char *row = wg_cursor_format_row (&cursor, ", ", LONGEST_RECORD);
  return wg_text_make_visible (row);
}

char *
wg_table_text_describe_link (const WgMapContent *map, const WgTable *table, const WgLumpLink *link)
{
  g_return_val_if_fail (map != NULL && table != NULL && link != NULL, NULL);

  g_autofree char *place = wg_linker_describe_link (map->linker, table, link),
                  *shown = wg_text_make_visible (place);
  g_autofree char *record = format_record (map, link);
  return *shown != '\0' ? g_strjoin ("\n", shown, record, NULL) : NULL;
}

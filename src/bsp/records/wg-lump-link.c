#include "bsp/records/wg-lump-table.h"

#include "base/wg-limits.h"
#include "bsp/water/wg-water-bodies.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define MAX_PACKED_INDEX (G_MAXINT / WG_BSP_MAX_LUMPS - 2)

struct _WgLinker
{
  WgBsp *bsp;
  const WgLump *lump;
  guint steps[WG_BSP_MAX_LUMPS]; /* 0 until asked for */
  WgTable *bodies;               /* for indices that count from a water body's first vertex */
  WgCursor body;
};

WgLinker *
wg_linker_new (WgBsp *bsp, const WgLump *lump)
{
  WgLinker *linker = g_new0 (WgLinker, 1);

  linker->bsp = wg_bsp_ref (bsp);
  linker->lump = lump;
  if (lump->content == WG_LUMP_WATER && lump->index == WG_WATER_INDICES)
    linker->body.table = linker->bodies = wg_map_open_records (bsp, WG_WATER_BODIES, NULL);
  return linker;
}

void
wg_linker_free (WgLinker *linker)
{
  g_return_if_fail (linker != NULL);

  wg_cursor_clear (&linker->body);
  g_clear_pointer (&linker->bodies, wg_table_unref);
  wg_bsp_unref (linker->bsp);
  g_free (linker);
}

guint
wg_lump_get_index_step (const WgBsp *bsp, const WgLump *lump)
{
  g_autoptr (WgRecordLayout) layout = wg_lump_dup_layout (bsp, lump);

  return layout != NULL                          ? layout->stride
         : lump->content == WG_LUMP_MIP_TEXTURES ? sizeof (gint32)
                                                 : 1;
}

/* The slots of textures come after their count. */
guint64
wg_lump_locate_index (const WgLump *lump, guint step, guint64 index)
{
  g_return_val_if_fail (lump != NULL, 0);

  return (index + (lump->content == WG_LUMP_MIP_TEXTURES)) * step;
}

static gboolean
has_layout (WgLinker *linker, const WgLump *lump)
{
  g_autofree char *text = wg_bsp_family_dup_layout (linker->bsp->family, lump->type, lump->version);

  return text != NULL && lump->contradiction == NULL;
}

/* The first vertex of the body that the index at byte `offset` of its lump belongs to, or -1. */
static gint64
find_first_vertex (WgLinker *linker, guint64 offset)
{
  for (gint64 row = 0; linker->bodies != NULL && row < WG_MAX_WATER_BODIES &&
                       wg_cursor_seek (&linker->body, row, NULL);
       row++)
    {
      WgWaterRecord body;

      wg_water_record_read (&body, &linker->body);
      if (offset / sizeof (guint16) - body.first_index < body.num_indices)
        return body.first_vertex;
    }
  return -1;
}

gboolean
wg_linker_follow (WgLinker *linker, WgCursor *cursor, guint index, WgLumpLink *link)
{
  const WgColumn *column = wg_table_get_column (cursor->table, index);

  if (column->link == WG_NO_LUMP || column->link >= linker->bsp->n_lumps)
    return FALSE;

  const WgLump *target = &linker->bsp->lumps[column->link];
  WgDatum datum = wg_cursor_get (cursor, index);
  gint64 base =
      linker->lump->content == WG_LUMP_WATER && linker->lump->index == WG_WATER_INDICES &&
              target->index == WG_WATER_VERTICES
          ? find_first_vertex (linker, datum.location.offset - linker->lump->copies[0].offset)
          : 0;
  gint64 value = CLAMP (datum.integer, -(gint64) G_MAXUINT32, G_MAXUINT32);
  if (column->link_ignores_sign)
    value = ABS (value);
  /* Of a lump whose records are unknown in this version, a record cannot be found. */
  if (value < 0 || base < 0 ||
      (target->type != NULL && target->type->layout != NULL && !has_layout (linker, target)))
    return FALSE;

  guint *step = &linker->steps[target->index];
  if (*step == 0)
    *step = wg_lump_get_index_step (linker->bsp, target);
  *link = (WgLumpLink){ target->index, base + value,
                        wg_lump_locate_index (target, *step, base + value) + *step <=
                            wg_lump_get_size (linker->bsp, target) };
  return TRUE;
}

void
wg_lump_link_unpack (int link, int *lump, gint64 *index)
{
  *lump = (link - 1) % WG_BSP_MAX_LUMPS;
  *index = (link - 1) / WG_BSP_MAX_LUMPS - 1;
}

static void
describe_link (WgLinker *linker, const WgLumpLink *link, WgField *field)
{
  const char *name = linker->bsp->lumps[link->lump].name;

  if (!link->inside)
    {
      wg_field_set_note (field, _ ("beyond the end of %s"), name);
      return;
    }
  wg_field_set_note (field, "%s[%" PRId64 "]", name, link->index);
  field->link =
      1 + link->lump + (link->index <= MAX_PACKED_INDEX ? (link->index + 1) * WG_BSP_MAX_LUMPS : 0);
}

static void
describe_cell (WgLinker *linker, WgCursor *cursor, guint index, WgField *group)
{
  const WgColumn *column = wg_table_get_column (cursor->table, index);
  WgDatum datum = wg_cursor_get (cursor, index);
  WgField *field = wg_field_add (group, column->name, column->type, &datum.location);
  WgLumpLink link;

  if (datum.kind == WG_VALUE_INT)
    wg_field_set_int (field, datum.integer);
  else if (datum.kind == WG_VALUE_UINT)
    wg_field_set_uint (field, datum.natural);
  else if (datum.kind == WG_VALUE_FLOAT && column->size <= sizeof (float))
    wg_field_set_float (field, datum.real);
  else if (datum.kind != WG_VALUE_NONE)
    field->value = (WgValue){ WG_VALUE_TEXT, .text = wg_datum_format (&datum) };

  if (linker != NULL && wg_linker_follow (linker, cursor, index, &link))
    describe_link (linker, &link, field);
  else if ((datum.kind == WG_VALUE_UINT || (datum.kind == WG_VALUE_INT && datum.integer >= 0)) &&
           (g_str_has_suffix (column->name, "flags") || g_str_has_suffix (column->name, "hash")))
    wg_field_set_note (field, "0x%" PRIx64, datum.natural);
}

WgField *
wg_linker_describe_row (WgLinker *linker, WgCursor *cursor, WgField *parent)
{
  const WgTable *table = cursor->table;
  WgLocation bytes = wg_table_locate_row (table, cursor->row);
  g_autofree char *name = g_strdup_printf ("[%" PRId64 "]", cursor->row);
  WgField *group = wg_field_add (parent, name, "record", &bytes);

  if (table->describe != NULL)
    table->describe (table->owner, cursor->row, group);
  for (guint i = 0; table->describe == NULL && i < table->columns->len; i++)
    describe_cell (linker, cursor, i, group);
  return group;
}

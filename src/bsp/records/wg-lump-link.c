#include "bsp/records/wg-lump-link.h"

#include "base/table/wg-rows.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-bodies.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define MAX_PACKED_INDEX (G_MAXINT / WG_BSP_MAX_LUMPS - 2)
#define N_KINDS (WG_LINK_TO_PROP_MODEL + 1)

struct _WgLinker
{
  WgBsp *bsp;
  const WgLump *lump;
  guint steps[WG_BSP_MAX_LUMPS]; /* 0 for a lump whose records are unknown in this version */
  GArray *bodies; /* WgWaterRecord, for indices that count from a body's first vertex */
};

static GArray *
read_bodies (const WgBsp *bsp)
{
  GArray *bodies = g_array_new (FALSE, FALSE, sizeof (WgWaterRecord));
  g_autoptr (WgTable) table = wg_map_open_records (bsp, WG_WATER_BODIES, NULL);

  if (table == NULL)
    return bodies;

  g_auto (WgRowWalk) walk = wg_row_walk_start (table, NULL, 0, WG_MAX_WATER_BODIES);
  for (WgWaterRecord body; wg_row_walk_next (&walk); g_array_append_val (bodies, body))
    wg_water_record_read (&body, &walk.cursor);
  return bodies;
}

WgLinker *
wg_linker_new (WgBsp *bsp)
{
  WgLinker *linker = g_new0 (WgLinker, 1);
  linker->bsp = bsp != NULL ? wg_bsp_ref (bsp) : NULL;
  for (int i = 0; bsp != NULL && i < bsp->n_lumps; i++)
    {
      const WgLump *target = &bsp->lumps[i];
      gboolean has_records = target->type != NULL && target->type->layout != NULL;

      if (target->n_copies == 0)
        linker->steps[i] = 1;
      else if (!has_records || wg_lump_count_records (bsp, target) >= 0)
        linker->steps[i] = wg_lump_get_index_step (bsp, target);
    }
  return linker;
}

void
wg_linker_set_lump (WgLinker *linker, const WgLump *lump)
{
  g_return_if_fail (linker != NULL && linker->bsp != NULL && linker->lump == NULL && lump != NULL);

  linker->lump = lump;
  if (lump->content == WG_LUMP_WATER && lump->index == WG_WATER_INDICES)
    linker->bodies = read_bodies (linker->bsp);
}

void
wg_linker_free (WgLinker *linker)
{
  g_return_if_fail (linker != NULL);

  g_clear_pointer (&linker->bodies, g_array_unref);
  g_clear_pointer (&linker->bsp, wg_bsp_unref);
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

/* Returns the first vertex of the body that the index at byte `offset` belongs to, or -1. */
static gint64
find_first_vertex (const WgLinker *linker, guint64 offset)
{
  for (guint i = 0; i < linker->bodies->len; i++)
    {
      const WgWaterRecord *body = &g_array_index (linker->bodies, WgWaterRecord, i);

      if (offset / sizeof (guint16) - body->first_index < body->num_indices)
        return body->first_vertex;
    }
  return -1;
}

static gboolean
link_to_record (const WgLinker *linker, const WgLump *target, gint64 index, WgLumpLink *link)
{
  guint step = linker->steps[target->index];

  *link = (WgLumpLink){ WG_LINK_TO_RECORD, target->index, index,
                        wg_lump_locate_index (target, step, index) + step <=
                            wg_lump_get_size (linker->bsp, target) };
  return step > 0;
}

static gboolean
follow_index (const WgLinker *linker,
              const WgColumn *column,
              const WgDatum *datum,
              WgLumpLink *link)
{
  gint64 base =
      linker->bodies != NULL && column->link == WG_WATER_VERTICES
          ? find_first_vertex (linker, datum->location.offset - linker->lump->copies[0].offset)
          : 0;
  gint64 value = CLAMP (datum->integer, -(gint64) G_MAXUINT32, G_MAXUINT32);

  if (column->link_ignores_sign)
    value = ABS (value);
  return value >= 0 && base >= 0 &&
         link_to_record (linker, &linker->bsp->lumps[column->link], base + value, link);
}

/* Only "target" is sure to mean an entity of the map. Other keys may name one that the game makes,
 * or a class, and so may a name with ! or *. */
static gboolean
follow_pair (const WgLinker *linker,
             const WgEntities *entities,
             const WgEntityPair *pair,
             WgLumpLink *link)
{
  int model = wg_entity_pair_get_model (pair);
  const WgLump *models =
      model >= 0 && linker->bsp != NULL ? wg_bsp_find_lump (linker->bsp, "MODELS") : NULL;

  if (models != NULL)
    return link_to_record (linker, models, model, link);

  g_autofree char *name = wg_entity_pair_dup_target (pair);
  const GArray *named = name != NULL ? wg_entities_find_named (entities, name) : NULL;
  *link = (WgLumpLink){ WG_LINK_TO_ENTITY, WG_NO_LUMP, WG_NO_ROW };
  if (named != NULL)
    *link = (WgLumpLink){ WG_LINK_TO_ENTITY, WG_NO_LUMP, g_array_index (named, guint, 0), TRUE,
                          named->len };
  return named != NULL ||
         (name != NULL && wg_text_case_equal (pair->key, "target") &&
          strpbrk (name, "!*") == NULL && linker->bsp != NULL && !entities->parts_unknown &&
          g_hash_table_size (entities->incomplete) == 0);
}

gboolean
wg_linker_follow (const WgLinker *linker, WgCursor *cursor, guint index, WgLumpLink *link)
{
  const WgTable *table = cursor->table;
  const WgColumn *column = wg_table_get_column (table, index);
  const WgEntities *entities = wg_entity_table_get_entities (table);

  if (entities != NULL)
    {
      const WgEntityPair *pair =
          wg_entity_find_pair (entities, wg_entities_get (entities, cursor->row), column->name);

      return pair != NULL && follow_pair (linker, entities, pair, link);
    }
  if (linker->bsp == NULL)
    return FALSE;

  WgDatum datum = wg_cursor_get (cursor, index);
  if (column->link != WG_NO_LUMP)
    return column->link < linker->bsp->n_lumps && follow_index (linker, column, &datum, link);
  /* The models of static props are the only names that are in no lump of the directory. */
  if (wg_table_has_names (table, index))
    {
      *link = (WgLumpLink){ WG_LINK_TO_PROP_MODEL, WG_NO_LUMP, datum.integer,
                            wg_table_get_name (table, index, &datum) != NULL };
      return TRUE;
    }
  *link = (WgLumpLink){ WG_LINK_TO_GAME_CHILD, WG_NO_LUMP, cursor->row, TRUE };
  return linker->lump != NULL && linker->lump->content == WG_LUMP_GAME && table->layout == NULL &&
         index == 0 && *datum.text != '\0';
}

char *
wg_linker_describe_link (const WgLinker *linker, const WgTable *table, const WgLumpLink *link)
{
  g_return_val_if_fail (linker != NULL && table != NULL && link != NULL, NULL);

  if (link->kind == WG_LINK_TO_RECORD)
    return link->inside
               ? g_strdup_printf ("%s[%" PRId64 "]", linker->bsp->lumps[link->lump].name,
                                  link->index)
               : g_strdup_printf (_ ("beyond the end of %s"), linker->bsp->lumps[link->lump].name);
  if (link->kind != WG_LINK_TO_ENTITY)
    return g_strdup (link->inside ? "" : _ ("beyond the end of the list of models"));
  if (!link->inside)
    return g_strdup (_ ("no entity has this name"));

  const WgEntities *entities = wg_entity_table_get_entities (table);
  const char *class =
      wg_entity_lookup (entities, wg_entities_get (entities, link->index), "classname") ?: "";
  return link->n_namesakes > 1 ? g_strdup_printf (_ ("%s [%" PRId64 "], the first of %u"), class,
                                                  link->index, link->n_namesakes)
                               : g_strdup_printf ("%s [%" PRId64 "]", class, link->index);
}

static int
pack_link (const WgLumpLink *link)
{
  if (link->kind != WG_LINK_TO_RECORD)
    return -(int) (link->kind + link->index * N_KINDS);
  return 1 + link->lump +
         (link->index <= MAX_PACKED_INDEX ? (link->index + 1) * WG_BSP_MAX_LUMPS : 0);
}

WgLumpLink
wg_lump_link_unpack (int packed)
{
  if (packed < 0)
    return (WgLumpLink){ -packed % N_KINDS, WG_NO_LUMP, -packed / N_KINDS, TRUE };
  return (WgLumpLink){ WG_LINK_TO_RECORD, (packed - 1) % WG_BSP_MAX_LUMPS,
                       (packed - 1) / WG_BSP_MAX_LUMPS - 1, TRUE };
}

static void
add_link (const WgLinker *linker,
          const WgTable *table,
          const WgLumpLink *link,
          const char *name,
          WgField *field)
{
  g_autofree char *place = wg_linker_describe_link (linker, table, link);

  if (name != NULL || *place != '\0')
    wg_field_set_note (field, "%s%s%s", place, name != NULL && *place != '\0' ? " " : "",
                       name ?: "");
  if (link->inside)
    field->link = pack_link (link);
}

static void
describe_cell (const WgLinker *linker, WgCursor *cursor, guint index, WgField *group)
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

  if (wg_linker_follow (linker, cursor, index, &link))
    add_link (linker, cursor->table, &link, wg_table_get_name (cursor->table, index, &datum),
              field);
  else if ((datum.kind == WG_VALUE_UINT || (datum.kind == WG_VALUE_INT && datum.integer >= 0)) &&
           (g_str_has_suffix (column->name, "flags") || g_str_has_suffix (column->name, "hash")))
    wg_field_set_note (field, "0x%" PRIx64, datum.natural);
}

WgField *
wg_linker_describe_row (const WgLinker *linker, WgCursor *cursor, WgField *parent)
{
  g_return_val_if_fail (linker != NULL && cursor != NULL && parent != NULL, NULL);

  const WgTable *table = cursor->table;
  const WgEntities *entities = wg_entity_table_get_entities (table);
  WgLocation bytes = wg_table_locate_row (table, cursor->row);
  g_autofree char *name = g_strdup_printf ("[%" PRId64 "]", cursor->row);
  WgField *group = wg_field_add (parent, name, "record", &bytes);
  WgLumpLink link;

  if (table->describe != NULL)
    table->describe (table->owner, cursor->row, group);
  for (guint i = 0; table->describe == NULL && i < table->columns->len; i++)
    describe_cell (linker, cursor, i, group);
  for (guint i = 0; entities != NULL && i < wg_field_count_children (group); i++)
    if (follow_pair (linker, entities,
                     wg_entity_get_pair (entities, wg_entities_get (entities, cursor->row), i),
                     &link))
      add_link (linker, table, &link, NULL, wg_field_get_child (group, i));
  return group;
}

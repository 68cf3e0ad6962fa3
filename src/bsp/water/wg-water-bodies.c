#include "bsp/water/wg-water-bodies.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>

/* Apex maps are little-endian, and these structs are laid out as the lumps' tables say. */
G_STATIC_ASSERT (sizeof (WgWaterRecord) == 80 && sizeof (WgWaterPoint) == 24);

void
wg_water_record_read (WgWaterRecord *record, WgCursor *cursor)
{
  memcpy (record, cursor->record, sizeof *record);
}

void
wg_water_body_warn (WgWaterBody *body, const char *format, ...)
{
  g_return_if_fail (body != NULL);

  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (body->warnings, wg_text_make_visible (text));
}

gboolean
wg_water_body_find_cell (const WgWaterBody *body, const float *position, int *column, int *row)
{
  g_return_val_if_fail (body != NULL, FALSE);

  double x = ((double) position[0] - body->record.mins[0]) / body->record.node_size;
  double y = ((double) position[1] - body->record.mins[1]) / body->record.node_size;

  if (!(x >= 0 && x < body->columns && y >= 0 && y < body->rows))
    return FALSE;
  *column = x;
  *row = y;
  return TRUE;
}

WgWaterMap *
wg_water_map_ref (WgWaterMap *water)
{
  g_return_val_if_fail (water != NULL, NULL);

  return g_atomic_rc_box_acquire (water);
}

static void
water_clear (gpointer data)
{
  WgWaterMap *water = data;

  for (guint i = 0; i < water->n_bodies; i++)
    {
      g_array_unref (water->bodies[i].vertices);
      g_array_unref (water->bodies[i].triangles);
      g_array_unref (water->bodies[i].tiles);
      g_ptr_array_unref (water->bodies[i].warnings);
      g_clear_pointer (&water->bodies[i].mesh, wg_mesh_unref);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (water->tables); i++)
    g_clear_pointer (&water->tables[i], wg_table_unref);
  g_clear_pointer (&water->entities, wg_entities_unref);
  g_clear_pointer (&water->waves, wg_image_unref);
  g_free (water->bodies);
  wg_bsp_unref (water->bsp);
}

void
wg_water_map_unref (WgWaterMap *water)
{
  g_return_if_fail (water != NULL);

  g_atomic_rc_box_release_full (water, water_clear);
}

WgLocation
wg_water_map_locate (const WgWaterMap *water, int lump, guint64 record)
{
  const WgTable *table = water->tables[lump - WG_WATER_BODIES];

  return table != NULL ? wg_table_locate_row (table, record) : (WgLocation){ NULL };
}

/* The tile of a vertex or an index; -1 for one that no tile uses. */
static int
find_tile (const WgWaterBody *body, int lump, guint record)
{
  for (guint i = 0; i < body->triangles->len; i++)
    {
      const WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, i);

      for (guint corner = 0; corner < 3; corner++)
        if (record == (lump == WG_WATER_INDICES ? triangle->first_index + corner
                                                : triangle->vertices[corner]))
          return triangle->tile;
    }
  return -1;
}

gboolean
wg_water_map_find (const WgWaterMap *water, const WgLocation *byte, WgWaterPlace *place)
{
  for (int lump = WG_WATER_BODIES; lump <= WG_WATER_INDICES; lump++)
    {
      const WgTable *table = water->tables[lump - WG_WATER_BODIES];
      gint64 row = table != NULL ? wg_table_find_row (table, byte) : WG_NO_ROW;

      for (const WgWaterBody *body = water->bodies;
           row != WG_NO_ROW && body < water->bodies + water->n_bodies; body++)
        {
          const WgWaterRecord *record = &body->record;
          const guint32 ranges[][2] = { { body->index, 1 },
                                        { record->first_center, body->tiles->len },
                                        { record->first_vertex, record->num_vertices },
                                        { record->first_index, record->num_indices } };
          gint64 own = row - ranges[lump - WG_WATER_BODIES][0];

          if (own < 0 || own >= ranges[lump - WG_WATER_BODIES][1])
            continue;
          *place = (WgWaterPlace){ body->index, lump == WG_WATER_BODIES ? -1
                                                : lump == WG_WATER_CENTERS
                                                    ? own
                                                    : find_tile (body, lump, own) };
          return TRUE;
        }
    }
  return FALSE;
}

const WgWaterTile *
wg_water_map_get_tile (const WgWaterMap *water, WgWaterPlace place)
{
  return place.body >= 0 && place.tile >= 0
             ? &g_array_index (water->bodies[place.body].tiles, WgWaterTile, place.tile)
             : NULL;
}

GStrv
wg_water_body_draw (const WgWaterBody *body)
{
  g_return_val_if_fail (body != NULL, NULL);

  GStrv lines = g_new0 (char *, body->rows + 1);

  for (int row = 0; row < body->rows; row++)
    lines[row] = g_strnfill (body->columns, '.');
  for (guint i = 0; i < body->tiles->len; i++)
    {
      const WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, i);
      int column, row;

      if (wg_water_body_find_cell (body, tile->centre.position, &column, &row))
        lines[body->rows - 1 - row][column] = tile->look;
    }
  return lines;
}

char *
wg_water_body_dup_label (const WgWaterMap *water, const WgWaterBody *body)
{
  const WgEntity *guessed = body->is_by_position ? body->entity : body->nearest;
  const char *guess =
      guessed != NULL ? wg_entity_lookup (water->entities, guessed, "targetname") : NULL;
  g_autofree char *label = body->targetname != NULL && guessed == NULL ? g_strdup (body->targetname)
                           : guess != NULL
                               ? g_strdup_printf (_ ("Body %u (guess: %s)"), body->index, guess)
                               : g_strdup_printf (_ ("Body %u"), body->index);

  return wg_text_make_visible (label);
}

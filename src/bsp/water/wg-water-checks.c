#include "bsp/water/wg-water-checks.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

guint64
wg_water_hash_name (const guint8 *name, gsize size)
{
  guint64 hash = 0, sum = 0;

  for (gsize at = 0; at <= size; at += 4)
    {
      guint64 word = 0;

      for (gsize i = at; i < MIN (size, at + 4); i++)
        word |= (guint64) ((name[i] == '\\' ? '/' : name[i]) & 0xDF) << 8 * (i - at);
      sum = hash * 0x633D5F1 + (word * 0xFB8C4D96501 >> 24);
      hash = sum ^ sum >> 61;
    }
  return sum - size * 0xAE502812AA7333;
}

/* The game hashes the bytes in the file, which need not be the UTF-8 that we show. */
static guint64
hash_targetname (const WgEntities *entities, const WgEntity *entity, const char *name)
{
  for (guint i = 0; !g_str_is_ascii (name) && i < entity->n_pairs; i++)
    {
      const WgEntityPair *pair = wg_entity_get_pair (entities, entity, i);
      g_autoptr (GBytes) bytes =
          pair->value == name
              ? wg_location_read (&(WgLocation){ entity->location.source,
                                                 entity->location.offset + pair->value_start,
                                                 pair->value_size },
                                  NULL)
              : NULL;

      if (bytes != NULL)
        return wg_water_hash_name (g_bytes_get_data (bytes, NULL), pair->value_size);
    }
  return wg_water_hash_name ((const guint8 *) name, strlen (name));
}

static void
pair (const WgWaterMap *water, WgWaterBody *body, const WgEntity *entity)
{
  body->entity = entity;
  body->nearest = NULL;
  body->targetname = wg_entity_lookup (water->entities, entity, "targetname");
  body->material = wg_entity_lookup (water->entities, entity, "material");
}

/* The one real map that has been described has its entities in the order of its bodies. A hash that
 * names an entity in another position shows that this map does not. */
static void
pair_by_position (WgWaterMap *water, const GPtrArray *entities)
{
  if (entities->len != water->n_bodies)
    return;
  for (guint i = 0; i < water->n_bodies; i++)
    if (water->bodies[i].entity != NULL && water->bodies[i].entity != entities->pdata[i])
      return;
  for (guint i = 0; i < water->n_bodies; i++)
    if ((water->bodies[i].is_by_position = water->bodies[i].entity == NULL))
      pair (water, &water->bodies[i], entities->pdata[i]);
}

void
wg_water_map_match_entities (WgWaterMap *water)
{
  g_return_if_fail (water != NULL);

  g_autofree double *distances = g_new0 (double, water->n_bodies + 1);
  g_autoptr (GPtrArray) entities = g_ptr_array_new ();

  for (guint i = 0; i < water->entities->list->len; i++)
    {
      const WgEntity *entity = wg_entities_get (water->entities, i);

      if (!wg_text_case_equal (wg_entity_lookup (water->entities, entity, "classname") ?: "",
                               "water_body"))
        continue;
      g_ptr_array_add (entities, (gpointer) entity);

      const char *name = wg_entity_lookup (water->entities, entity, "targetname");
      guint64 hash = name != NULL ? hash_targetname (water->entities, entity, name) : 0;
      float origin[3] = { 0 };
      gboolean has_origin = wg_entity_get_numbers (water->entities, entity, "origin", origin, 3);
      for (WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
        {
          double distance =
              hypotf (origin[0] - body->record.origin[0], origin[1] - body->record.origin[1]);

          if (body->entity != NULL)
            continue;
          if (name != NULL && hash == body->record.targetname_hash)
            pair (water, body, entity);
          else if (has_origin && isfinite (distance) &&
                   (body->nearest == NULL || distance < distances[body->index]))
            {
              body->nearest = entity;
              distances[body->index] = distance;
            }
        }
    }
  pair_by_position (water, entities);
}

/* Allows for a last digit that was rounded on its way through text. */
static gboolean
is_near (double a, double b)
{
  return fabs (a - b) <= 1e-3 + 1e-6 * fabs (a);
}

static void
compare_key (
    const WgWaterMap *water, WgWaterBody *body, const char *key, const float *own, int count)
{
  const char *text = wg_entity_lookup (water->entities, body->entity, key);
  float theirs[3] = { 0 };
  gboolean same = wg_entity_get_numbers (water->entities, body->entity, key, theirs, count);
  g_autoptr (GString) ours = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    {
      g_autofree char *number = wg_text_from_float (own[i]);

      g_string_append_printf (ours, "%s%s", i > 0 ? " " : "", number);
      same = same && is_near (own[i], theirs[i]);
    }
  if (text != NULL && !same)
    wg_water_body_warn (body, _ ("Its %s is %s, but its entity says %s."), key, ours->str, text);
}

static void
check_entity (const WgWaterMap *water, WgWaterBody *body)
{
  const WgWaterRecord *record = &body->record;

  if (body->is_by_position)
    wg_water_body_warn (
        body,
        _ ("No water_body entity has a targetname with the hash %016" PRIx64
           ". It is paired by its position in the list with “%s”, which is only a guess."),
        record->targetname_hash, body->targetname ?: "");
  if (body->entity != NULL)
    {
      compare_key (water, body, "origin", record->origin, 3);
      compare_key (water, body, "height", &record->height, 1);
      compare_key (water, body, "nodesize", &record->node_size, 1);
    }
  else if (body->nearest != NULL)
    wg_water_body_warn (body,
                        _ ("No water_body entity has a targetname with the hash %016" PRIx64
                           ". The nearest by origin is “%s”, which is only a guess."),
                        record->targetname_hash,
                        wg_entity_lookup (water->entities, body->nearest, "targetname") ?: "");
  else
    wg_water_body_warn (body,
                        _ ("No water_body entity has a targetname with the hash %016" PRIx64
                           ", so its material is unknown."),
                        record->targetname_hash);
}

static void
check_record (WgWaterBody *body)
{
  const WgWaterRecord *record = &body->record;
  gboolean on_grid = TRUE;

  if (record->height != record->mins[2] || record->height != record->maxs[2])
    wg_water_body_warn (body, _ ("Its height is %g, but its bounds have z from %g to %g."),
                        record->height, record->mins[2], record->maxs[2]);
  if (record->num_indices % 3 != 0)
    wg_water_body_warn (body,
                        _ ("Its %u indices are no multiple of 3, so the last make no triangle."),
                        record->num_indices);
  if (record->num_vertices != 4 * (guint64) record->num_centers ||
      record->num_indices != 6 * (guint64) record->num_centers)
    wg_water_body_warn (
        body, _ ("It has %u vertices and %u indices for %u centres, not 4 and 6 a centre."),
        record->num_vertices, record->num_indices, record->num_centers);
  if (!(record->uv_scale > 0 && record->uv_scale <= 1))
    wg_water_body_warn (body, _ ("Its uv_scale is %g, which is no fraction of the wave sheet."),
                        record->uv_scale);
  if (!isfinite (record->node_size) || record->node_size <= 0)
    {
      wg_water_body_warn (
          body, _ ("Its node size is %g, which is not positive and finite, so it has no grid."),
          record->node_size);
      return;
    }

  for (int i = 0; i < 2; i++)
    on_grid = on_grid &&
              fabsf (remainderf (record->mins[i], record->node_size)) < 1e-3F * record->node_size &&
              fabsf (remainderf (record->maxs[i], record->node_size)) < 1e-3F * record->node_size;
  if (!on_grid)
    wg_water_body_warn (body, _ ("Its bounds, from %g, %g to %g, %g, are off the grid of %g."),
                        record->mins[0], record->mins[1], record->maxs[0], record->maxs[1],
                        record->node_size);
  if (body->columns == 0)
    wg_water_body_warn (
        body, _ ("Its bounds are empty, or pass the limit of %ld cells, so it has no grid."),
        WG_MAX_WATER_GRID_CELLS);
}

typedef enum
{
  FAULT_OUTSIDE,
  FAULT_SHAPE,
  FAULT_MIXED,
  FAULT_COLOUR,
  N_FAULTS,
} TileFault;

static void
find_faults (const WgWaterBody *body, const WgWaterTile *tile, gboolean *faults)
{
  const float *centre = tile->centre.position;

  for (int i = 0; i < 2; i++)
    faults[FAULT_OUTSIDE] |=
        !(centre[i] >= body->record.mins[i] && centre[i] <= body->record.maxs[i]);
  faults[FAULT_SHAPE] = tile->n_triangles != 2 || tile->n_vertices != 4;
  for (guint i = 0; i < tile->n_vertices; i++)
    {
      WgColour colour = g_array_index (body->vertices, WgWaterPoint, tile->vertices[i]).colour;

      faults[FAULT_MIXED] |=
          colour != g_array_index (body->vertices, WgWaterPoint, tile->vertices[0]).colour;
      faults[FAULT_COLOUR] |= colour != WG_WATER_WHITE && colour != WG_WATER_BLUE;
    }
}

static void
check_tiles (WgWaterBody *body)
{
  const char *labels[N_FAULTS] = { _ ("Centres outside its bounds"),
                                   _ ("Tiles that are not two triangles on four vertices"),
                                   _ ("Tiles of mixed colours"),
                                   _ ("Tiles that are neither white nor blue") };
  guint counts[N_FAULTS] = { 0 }, first[N_FAULTS] = { 0 }, n_loose = 0;

  for (guint i = 0; i < body->tiles->len; i++)
    {
      gboolean faults[N_FAULTS] = { FALSE };

      find_faults (body, &g_array_index (body->tiles, WgWaterTile, i), faults);
      for (int fault = 0; fault < N_FAULTS; fault++)
        if (faults[fault] && counts[fault]++ == 0)
          first[fault] = body->record.first_center + i;
    }
  for (int fault = 0; fault < N_FAULTS; fault++)
    if (counts[fault] > 0)
      wg_water_body_warn (body, _ ("%s: %u, the first at centre %u."), labels[fault], counts[fault],
                          first[fault]);

  for (guint i = 0; i < body->triangles->len; i++)
    n_loose += g_array_index (body->triangles, WgWaterTriangle, i).tile < 0;
  if (n_loose > 0)
    wg_water_body_warn (body, _ ("Triangles that belong to no centre: %u."), n_loose);
}

void
wg_water_map_check_body (const WgWaterMap *water, WgWaterBody *body)
{
  check_entity (water, body);
  check_record (body);
  check_tiles (body);
}

#include "bsp/water/wg-water-bodies.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "bsp/water/wg-water-checks.h"
#include "bsp/wg-map-texture.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

/* Apex maps are little-endian, and these structs are laid out as the lumps' tables say. */
G_STATIC_ASSERT (sizeof (WgWaterRecord) == 80 && sizeof (WgWaterPoint) == 24);

typedef struct
{
  WgWaterMap *water;
  guint64 budget; /* bodies may all claim the same records, so the limit is on the sum */
} Loader;

void
wg_water_record_read (WgWaterRecord *record, WgCursor *cursor)
{
  memcpy (record, cursor->record, sizeof *record);
}

void
wg_water_body_warn (WgWaterBody *body, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (body->warnings, wg_text_make_visible (text));
}

/* As many of the body's records as are there. */
static GArray *
read_range (Loader *loader, WgWaterBody *body, int lump, guint64 first, guint64 count, guint size)
{
  const WgTable *table = loader->water->tables[lump - WG_WATER_BODIES];
  const char *name = loader->water->bsp->lumps[lump].name;
  guint64 n_rows = table != NULL ? table->n_rows : 0,
          there = MIN (count, n_rows - MIN (n_rows, first));
  GArray *records = g_array_new (FALSE, FALSE, size);
  g_autoptr (GError) error = NULL;

  if (there < count)
    wg_water_body_warn (
        body, _ ("It claims records %" PRIu64 " to %" PRIu64 " of %s, which has only %" PRIu64 "."),
        first, first + count - 1, name, n_rows);
  if (there > loader->budget)
    wg_water_body_warn (
        body, _ ("Its records in %s are left out: the limit is %d for all bodies together."), name,
        WG_MAX_WATER_RECORDS);
  if (there == 0 || there > loader->budget || table == NULL)
    return records;

  loader->budget -= there;
  g_array_set_size (records, there);
  if (wg_source_read (table->data.source, table->data.offset + first * size, there * size,
                      records->data, &error))
    return records;
  wg_water_body_warn (body, "%s", error->message);
  return g_array_set_size (records, 0);
}

static const WgWaterPoint *
get_corner (const WgWaterBody *body, const WgWaterTriangle *triangle, int corner)
{
  return &g_array_index (body->vertices, WgWaterPoint, triangle->vertices[corner]);
}

static gboolean
is_finite (const WgWaterPoint *point)
{
  return isfinite (point->position[0]) && isfinite (point->position[1]) &&
         isfinite (point->position[2]) && isfinite (point->uv[0]) && isfinite (point->uv[1]);
}

static void
make_triangles (WgWaterBody *body, GArray *indices)
{
  guint n_beyond = 0, first_beyond = 0, n_infinite = 0;

  for (guint at = 0; at + 3 <= indices->len; at += 3)
    {
      WgWaterTriangle triangle = { at, .tile = -1 };
      gboolean there = TRUE;

      for (int i = 0; i < 3; i++)
        {
          triangle.vertices[i] = g_array_index (indices, guint16, at + i);
          there = there && triangle.vertices[i] < body->vertices->len;
          if (triangle.vertices[i] >= body->record.num_vertices && n_beyond++ == 0)
            first_beyond = body->record.first_index + at + i;
        }
      if (!there)
        continue;

      const WgWaterPoint *a = get_corner (body, &triangle, 0), *b = get_corner (body, &triangle, 1),
                         *c = get_corner (body, &triangle, 2);
      if (!is_finite (a) || !is_finite (b) || !is_finite (c))
        {
          n_infinite++;
          continue;
        }
      body->area += fabs (((double) b->position[0] - a->position[0]) *
                              ((double) c->position[1] - a->position[1]) -
                          ((double) c->position[0] - a->position[0]) *
                              ((double) b->position[1] - a->position[1])) /
                    2;
      g_array_append_val (body->triangles, triangle);
    }
  if (n_beyond > 0)
    wg_water_body_warn (body,
                        _ ("Indices that are not below its %u vertices: %u, the first at record "
                           "%u. Their triangles are left out."),
                        body->record.num_vertices, n_beyond, first_beyond);
  if (n_infinite > 0)
    wg_water_body_warn (
        body, _ ("Triangles left out for a position or UV that is not a finite number: %u."),
        n_infinite);
}

static void
measure_grid (WgWaterBody *body)
{
  const WgWaterRecord *record = &body->record;
  double columns = ceil (((double) record->maxs[0] - record->mins[0]) / record->node_size - 1e-3);
  double rows = ceil (((double) record->maxs[1] - record->mins[1]) / record->node_size - 1e-3);

  if (record->node_size > 0 && columns >= 1 && rows >= 1 &&
      columns * rows <= WG_MAX_WATER_GRID_CELLS)
    {
      body->columns = columns;
      body->rows = rows;
    }
}

static gboolean
wg_water_body_find_cell (const WgWaterBody *body, const float *position, int *column, int *row)
{
  double x = ((double) position[0] - body->record.mins[0]) / body->record.node_size;
  double y = ((double) position[1] - body->record.mins[1]) / body->record.node_size;

  if (!(x >= 0 && x < body->columns && y >= 0 && y < body->rows))
    return FALSE;
  *column = x;
  *row = y;
  return TRUE;
}

/* Equal for points in one cell. Off the grid, it is equal for points in one world unit. */
static gint64
key_place (const WgWaterBody *body, const float *position)
{
  int column, row;

  if (wg_water_body_find_cell (body, position, &column, &row))
    return -1 - (column + (gint64) row * body->columns);
  return (gint64) fmax (0, fmin (position[0] + 1e9 + 0.5, 2e9)) * G_MAXINT +
         (gint64) fmax (0, fmin (position[1] + 1e9 + 0.5, 2e9));
}

static void
add_to_tile (const WgWaterBody *body, WgWaterTile *tile, guint index)
{
  const WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, index);

  tile->triangles[tile->n_triangles++] = index;
  for (int i = 0; i < 3; i++)
    {
      const WgWaterPoint *point = get_corner (body, triangle, i);
      char look = point->colour == WG_WATER_WHITE  ? 'W'
                  : point->colour == WG_WATER_BLUE ? 'B'
                                                   : '?';
      gboolean first = tile->n_vertices == 0;
      guint known = 0;

      while (known < tile->n_vertices && tile->vertices[known] != triangle->vertices[i])
        known++;
      if (known == tile->n_vertices)
        tile->vertices[tile->n_vertices++] = triangle->vertices[i];
      tile->look = first || tile->look == look ? look : '?';
      for (int axis = 0; axis < 2; axis++)
        {
          tile->uv_min[axis] = first ? point->uv[axis] : MIN (tile->uv_min[axis], point->uv[axis]);
          tile->uv_max[axis] = first ? point->uv[axis] : MAX (tile->uv_max[axis], point->uv[axis]);
        }
    }
}

/* The order of the records is unknown, so triangles find their centres by position: either half of
 * a square has the whole square for its bounding box. */
static void
make_tiles (WgWaterBody *body, GArray *centres)
{
  g_autofree gint64 *keys = g_new (gint64, centres->len + 1);
  g_autoptr (GHashTable) by_place = g_hash_table_new (g_int64_hash, g_int64_equal);

  g_array_set_size (body->tiles, centres->len);
  for (guint i = centres->len; i-- > 0;)
    {
      WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, i);

      *tile = (WgWaterTile){ g_array_index (centres, WgWaterPoint, i), .look = '?' };
      keys[i] = key_place (body, tile->centre.position);
      g_hash_table_insert (by_place, &keys[i], tile);
    }
  for (guint i = 0; i < body->triangles->len; i++)
    {
      WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, i);
      float middle[2];

      for (int axis = 0; axis < 2; axis++)
        {
          float a = get_corner (body, triangle, 0)->position[axis],
                b = get_corner (body, triangle, 1)->position[axis],
                c = get_corner (body, triangle, 2)->position[axis];
          middle[axis] = fminf (a, fminf (b, c)) / 2 + fmaxf (a, fmaxf (b, c)) / 2;
        }

      gint64 key = key_place (body, middle);
      WgWaterTile *tile = g_hash_table_lookup (by_place, &key);
      if (tile == NULL || tile->n_triangles == G_N_ELEMENTS (tile->triangles))
        continue;
      triangle->tile = tile - (WgWaterTile *) body->tiles->data;
      add_to_tile (body, tile, i);
    }
}

static void
load_body (Loader *loader, WgWaterBody *body)
{
  const WgWaterRecord *record = &body->record;

  body->warnings = g_ptr_array_new_with_free_func (g_free);
  body->triangles = g_array_new (FALSE, FALSE, sizeof (WgWaterTriangle));
  body->tiles = g_array_new (FALSE, FALSE, sizeof (WgWaterTile));
  body->vertices = read_range (loader, body, WG_WATER_VERTICES, record->first_vertex,
                               record->num_vertices, sizeof (WgWaterPoint));
  g_autoptr (GArray) centres = read_range (loader, body, WG_WATER_CENTERS, record->first_center,
                                           record->num_centers, sizeof (WgWaterPoint));
  g_autoptr (GArray) indices = read_range (loader, body, WG_WATER_INDICES, record->first_index,
                                           record->num_indices, sizeof (guint16));
  measure_grid (body);
  make_triangles (body, indices);
  make_tiles (body, centres);
}

static gboolean
load_bodies (WgWaterMap *water, GError **error)
{
  g_auto (WgCursor) cursor = { water->tables[0] };
  Loader loader = { water, WG_MAX_WATER_RECORDS };
  guint count = MIN (cursor.table->n_rows, WG_MAX_WATER_BODIES);

  water->bodies = g_new0 (WgWaterBody, count + 1);
  for (; water->n_bodies < count; water->n_bodies++)
    {
      WgWaterBody *body = &water->bodies[water->n_bodies];

      if (!wg_cursor_seek (&cursor, water->n_bodies, error))
        return FALSE;
      body->index = water->n_bodies;
      wg_water_record_read (&body->record, &cursor);
      load_body (&loader, body);
    }
  return TRUE;
}

/* UVs are of the whole sheet, so the rows that a cut one lacks must still take their room. */
static WgImage *
make_whole_sheet (WgImage *image)
{
  WgImage *sheet = wg_image_new_rgba (
      image->width, MAX (image->height, image->width == WG_WAVE_SIDE ? WG_WAVE_SIDE : 0));
  gsize n_stored = wg_image_count_texels (image), n_texels = wg_image_count_texels (sheet);

  for (gsize i = 0; i < n_texels; i++)
    sheet->colours[i] = i < n_stored ? image->colours[i] | WG_OPAQUE : WG_MISSING_COLOUR;
  return sheet;
}

static void
load_waves (WgWaterMap *water, WgProblems *problems)
{
  const WgLump *lump = &water->bsp->lumps[WG_WATER_WAVES];
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture =
      wg_lump_is_present (lump) ? wg_map_texture_open_waves (water->bsp, problems, &error) : NULL;
  g_autoptr (WgImage) image =
      texture != NULL ? wg_texture_load_image (texture, 0, problems, &error) : NULL;

  if (error != NULL)
    wg_problems_add_error (problems, wg_source_get_path (water->bsp->source), lump->name, error);
  if (image == NULL)
    return;
  water->wave_data = texture->mips[0].data;
  water->waves = make_whole_sheet (image);
  wg_map_texture_check_waves (texture, image, problems);
}

static void
open_other_lumps (WgWaterMap *water, WgProblems *problems)
{
  for (int index = WG_WATER_BODIES; index <= WG_WATER_INDICES; index++)
    {
      const WgLump *lump = &water->bsp->lumps[index];
      g_autoptr (GError) error = NULL;

      if (index != WG_WATER_BODIES)
        water->tables[index - WG_WATER_BODIES] = wg_map_open_records (water->bsp, index, &error);
      if (error != NULL || lump->error != NULL)
        wg_problems_add_error (problems, wg_source_get_path (water->bsp->source), lump->name,
                               error ?: lump->error);
      wg_lump_check_length (water->bsp, lump, problems);
    }
}

WgWaterMap *
wg_water_map_load (WgBsp *bsp, WgProblems *problems, GError **error)
{
  const WgLump *lump = &bsp->lumps[WG_WATER_BODIES];
  const char *path = wg_source_get_path (bsp->source);

  if (lump->content != WG_LUMP_WATER)
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("Only Apex Legends maps have water bodies, and this one is of the family “%s”."),
               bsp->family->name);
      return NULL;
    }

  g_autoptr (WgWaterMap) water = g_atomic_rc_box_new0 (WgWaterMap);
  water->bsp = wg_bsp_ref (bsp);
  water->tables[0] = wg_map_open_records (bsp, WG_WATER_BODIES, error);
  if (water->tables[0] == NULL)
    return NULL;
  open_other_lumps (water, problems);
  if (!load_bodies (water, error))
    return NULL;
  if (water->n_bodies < water->tables[0]->n_rows)
    wg_problems_add (problems, WG_SEVERITY_WARNING, path, lump->name, WG_NO_OFFSET,
                     _ ("Only the first %d are listed, which is the limit."), WG_MAX_WATER_BODIES);

  water->entities = wg_map_load_entities (bsp, problems);
  wg_water_map_match_entities (water);
  load_waves (water, problems);
  for (WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    {
      wg_water_map_check_body (water, body);
      for (guint i = 0; i < body->warnings->len; i++)
        wg_problems_add (problems, WG_SEVERITY_WARNING, path, lump->name,
                         wg_water_map_locate (water, WG_WATER_BODIES, body->index).offset,
                         _ ("Body %u: %s"), body->index, (const char *) body->warnings->pdata[i]);
    }
  return g_steal_pointer (&water);
}

WgWaterMap *
wg_water_map_ref (WgWaterMap *water)
{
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
  const char *guess = body->nearest != NULL
                          ? wg_entity_lookup (water->entities, body->nearest, "targetname")
                          : NULL;
  g_autofree char *label = body->targetname != NULL ? g_strdup (body->targetname)
                           : guess != NULL
                               ? g_strdup_printf (_ ("Body %u (guess: %s)"), body->index, guess)
                               : g_strdup_printf (_ ("Body %u"), body->index);

  return wg_text_make_visible (label);
}

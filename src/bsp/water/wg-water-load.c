#include "bsp/water/wg-water-load.h"

#include "base/wg-limits.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-checks.h"
#include "bsp/water/wg-water-tiles.h"
#include "bsp/wg-map-texture.h"

#include <glib/gi18n.h>
#include <inttypes.h>

typedef struct
{
  WgWaterMap *water;
  guint64 budget; /* bodies may all claim the same records, so the limit is on the sum */
} Loader;

/* Returns as many of the body's records as are there. */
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
  wg_water_body_make_tiles (body, centres, indices);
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
  g_return_val_if_fail (bsp != NULL, NULL);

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

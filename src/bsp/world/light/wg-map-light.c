#include "bsp/world/light/wg-map-light.h"

#include "base/wg-limits.h"
#include "base/wg-parallel.h"
#include "bsp/format/wg-bsp-extent.h"

#include <glib/gi18n.h>

#define ATLAS_SIDE 2048
#define LIT_HEADER "QLIT\1\0\0\0"
#define LIT_HEADER_BYTES 8

static gboolean
has_pages (const WgMapLight *light)
{
  return !wg_map_geometry_counts_texels (light->geometry);
}

static const char *
choose_lump (const WgMapGeometry *geometry)
{
  const WgLump *faces = wg_map_geometry_get_face_records (geometry)->lump;

  if (geometry->engine == WG_MAP_QUAKE3)
    return "LIGHTMAPS";
  if (geometry->engine >= WG_MAP_TITANFALL)
    return "LIGHTMAP_DATA_SKY";
  return wg_bsp_find_lump (geometry->bsp, "LIGHTING") == NULL ||
                 (faces != NULL && g_str_has_suffix (faces->name, "_HDR"))
             ? "LIGHTING_HDR"
             : "LIGHTING";
}

static void
use_samples (WgMapLight *light, const char *lump, WgLocation data)
{
  wg_source_ref (data.source);
  g_clear_pointer (&light->data.source, wg_source_unref);
  light->data = data;
  light->lump = lump;
}

/* A .lit file outlives the compile that it was made for, so only its size shows that it belongs. */
static void
use_coloured_light (WgMapLight *light, WgSource *file, WgProblems *problems)
{
  g_autoptr (GArray) extents = wg_bsp_list_extents (light->geometry->bsp, NULL);
  guint64 size = 3 * light->data.size;
  char header[LIT_HEADER_BYTES];

  if (file != NULL && wg_source_get_size (file) == sizeof header + size &&
      wg_source_read (file, 0, sizeof header, header, NULL) &&
      memcmp (header, LIT_HEADER, sizeof header) == 0)
    {
      use_samples (light, NULL, (WgLocation){ file, sizeof header, size });
      return;
    }
  if (file != NULL)
    wg_problems_add (problems, WG_SEVERITY_WARNING, wg_source_get_path (file), NULL, WG_NO_OFFSET,
                     _ ("Its header or its size does not suit the map’s light, so its colours are "
                        "not used. Light the map again to renew it."));
  for (guint i = 0; i < extents->len; i++)
    {
      const WgExtent *extent = &g_array_index (extents, WgExtent, i);

      if (extent->kind == WG_EXTENT_EXTRA && g_str_equal (extent->name, WG_RGB_LIGHT_NAME) &&
          extent->bytes.size >= size)
        use_samples (light, WG_RGB_LIGHT_NAME, extent->bytes);
    }
}

/* `lump` may be NULL, since Quake's coloured light can stand alone. */
static gboolean
read_samples (
    WgMapLight *light, const WgLump *lump, WgSource *lit, WgProblems *problems, GError **error)
{
  const WgBsp *bsp = light->geometry->bsp;
  WgLocation data;
  g_autoptr (WgSource) source = lump != NULL ? wg_lump_open (bsp, lump, &data, error) : NULL;

  if (source != NULL)
    use_samples (light, lump->name, data);
  else if (lump != NULL)
    return FALSE;
  if (light->geometry->engine == WG_MAP_QUAKE)
    use_coloured_light (light, lit, problems);
  if (light->data.size == 0)
    return TRUE;
  light->list =
      wg_light_blocks_list (bsp, light->lump ?: WG_RGB_LIGHT_NAME, light->data.size, error);
  return light->list != NULL && (light->samples = wg_location_read (&light->data, error)) != NULL;
}

/* Titanfall 2 has pages that are all zero, and that the game evidently does not use. */
static gboolean
has_colour (const WgMapLight *light, const WgLightBlock *block)
{
  const guint8 *samples = (const guint8 *) g_bytes_get_data (light->samples, NULL) + block->offset;

  for (guint64 i = 0, size = wg_light_block_count_bytes (block); i < size; i += 4)
    if ((samples[i] | samples[i + 1] | samples[i + 2]) != 0)
      return TRUE;
  return FALSE;
}

/* A damaged map's faces can claim the lump many times over. Returns how many were left out. */
static guint
list_tiles (WgMapLight *light)
{
  const GArray *blocks = light->list->blocks;
  gint64 allowance = 4 * g_bytes_get_size (light->samples) + 16 * WG_MIB;
  guint n_left_out = light->list->n_left_out;

  for (guint first = 0, end; first < blocks->len; first = end)
    {
      const WgLightBlock *block = &g_array_index (blocks, WgLightBlock, first);

      for (end = first + 1; end < blocks->len && block[end - first].layer > 0;)
        end++;
      allowance -= (end - first) * wg_light_block_count_bytes (block);
      n_left_out += allowance < 0;
      if (allowance < 0 ||
          (light->geometry->engine >= WG_MAP_TITANFALL && !has_colour (light, block)))
        continue;
      g_array_set_size (light->tiles, block->record + 1);
      g_array_index (light->tiles, WgLightTile, block->record) =
          (WgLightTile){ block, has_pages (light) ? 1 : end - first };
    }
  return n_left_out;
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return (*(WgLightTile *const *) b)->block->height - (*(WgLightTile *const *) a)->block->height;
}

/* The tallest tiles come first, and fill one shelf after another. Each has a border of one sample.
 * The first atlas starts with a black texel. */
static void
pack_tiles (WgMapLight *light)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  int size[2] = { 0, 1 }, x = 1, y = 0;
  double area = 0;

  for (guint i = 0; i < light->tiles->len; i++)
    {
      WgLightTile *tile = &g_array_index (light->tiles, WgLightTile, i);

      if (tile->block == NULL)
        continue;
      g_ptr_array_add (order, tile);
      area += (tile->block->width + 2.0) * (tile->block->height + 2);
      size[0] = MAX (size[0], tile->block->width + 2);
    }
  size[0] = MAX (size[0] + 1, MIN (ceil (sqrt (area * 1.2)), ATLAS_SIDE));
  g_ptr_array_sort (order, compare_heights);
  for (guint i = 0; i < order->len; i++)
    {
      WgLightTile *tile = order->pdata[i];
      int width = tile->block->width + 2, height = tile->block->height + 2;

      if (x + width > size[0])
        x = 0, y = size[1];
      if (y > 0 && y + height > ATLAS_SIDE)
        {
          g_array_append_vals (light->atlases, size, 1);
          x = y = size[1] = 0;
        }
      *tile = (WgLightTile){ tile->block, tile->n_blocks, light->atlases->len, x + 1, y + 1 };
      size[1] = MAX (size[1], y + height);
      x += width;
    }
  g_array_append_vals (light->atlases, size, 1);
}

static WgMapLight *
light_new (const WgMapGeometry *geometry)
{
  WgMapLight *light = g_new0 (WgMapLight, 1);

  light->geometry = geometry;
  light->tiles = g_array_new (FALSE, TRUE, sizeof (WgLightTile));
  light->atlases = g_array_new (FALSE, FALSE, sizeof (int[2]));
  return light;
}

WgMapLight *
wg_map_light_load (const WgMapGeometry *geometry, WgSource *coloured, WgProblems *problems)
{
  g_return_val_if_fail (geometry != NULL, NULL);

  g_autoptr (WgMapLight) light = light_new (geometry);
  const WgLump *lump = wg_bsp_find_lump (geometry->bsp, choose_lump (geometry));
  const char *path = wg_source_get_path (geometry->bsp->source);
  g_autoptr (GError) error = NULL;

  if (geometry->faces->len == 0)
    return g_steal_pointer (&light);
  if (!read_samples (light, lump, coloured, problems, &error))
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        wg_problems_add (problems, WG_SEVERITY_WARNING, path, light->lump,
                         wg_error_get_offset (error),
                         _ ("The level is drawn without this light. %s"), error->message);
      return light_new (geometry);
    }
  if (light->list == NULL)
    return g_steal_pointer (&light);

  guint n_left_out = list_tiles (light);
  if (n_left_out > 0)
    wg_problems_add (problems, WG_SEVERITY_WARNING, path, light->lump, WG_NO_OFFSET,
                     _ ("Faces whose lightmap does not fit in this lump, and is left out: %u."),
                     n_left_out);
  pack_tiles (light);
  return g_steal_pointer (&light);
}

WgMapLight *
wg_map_light_new_for_pages (const WgMapGeometry *geometry, const GPtrArray *pages)
{
  g_return_val_if_fail (geometry != NULL && pages != NULL, NULL);

  WgMapLight *light = light_new (geometry);
  GByteArray *samples = g_byte_array_new ();

  light->list = g_new (WgLightBlocks, 1);
  *light->list =
      (WgLightBlocks){ g_array_new (FALSE, FALSE, sizeof (WgLightBlock)), TRUE, WG_NO_LUMP };
  for (guint page = 0; page < pages->len; page++)
    {
      const WgImage *image = pages->pdata[page];

      if (image == NULL)
        continue;

      WgLightBlock block = {
        (int) page, 0, image->width, image->height, WG_LIGHT_RGB, samples->len
      };
      g_array_append_val (light->list->blocks, block);
      g_byte_array_set_size (samples, samples->len + wg_light_block_count_bytes (&block));
      for (gsize i = 0; i < wg_image_count_texels (image); i++)
        memcpy (samples->data + block.offset + 3 * i, &image->colours[i], 3);
    }
  light->samples = g_byte_array_free_to_bytes (samples);
  list_tiles (light);
  pack_tiles (light);
  return light;
}

void
wg_map_light_free (WgMapLight *light)
{
  g_return_if_fail (light != NULL);

  g_clear_pointer (&light->samples, g_bytes_unref);
  g_clear_pointer (&light->list, wg_light_blocks_free);
  g_clear_pointer (&light->data.source, wg_source_unref);
  g_array_unref (light->atlases);
  g_array_unref (light->tiles);
  g_free (light);
}

const WgLightTile *
wg_map_light_get_tile (const WgMapLight *light, guint face)
{
  g_return_val_if_fail (light != NULL && face < light->geometry->faces->len, NULL);

  guint index =
      has_pages (light) ? (guint) wg_map_geometry_get_face (light->geometry, face)->page : face;
  const WgLightTile *tile =
      index < light->tiles->len ? &g_array_index (light->tiles, WgLightTile, index) : NULL;

  return tile != NULL && tile->block != NULL ? tile : NULL;
}

WgLighting
wg_map_light_get_lighting (const WgMapLight *light, guint face)
{
  g_return_val_if_fail (light != NULL && face < light->geometry->faces->len, WG_LIT_FULLY);

  const WgMapFace *own = wg_map_geometry_get_face (light->geometry, face);

  if (wg_map_light_get_tile (light, face) != NULL)
    return has_pages (light) ? WG_LIT_BY_PAGE : WG_LIT_BY_BLOCK;
  if (has_pages (light))
    return light->geometry->engine == WG_MAP_QUAKE3 ? WG_LIT_BY_VERTICES : WG_LIT_BY_NORMALS;
  return light->list == NULL || (own->flags & WG_FACE_FULLBRIGHT) ? WG_LIT_FULLY : WG_LIT_BLACK;
}

int
wg_map_light_get_atlas (const WgMapLight *light, guint face)
{
  const WgLightTile *tile = wg_map_light_get_tile (light, face);

  if (tile != NULL)
    return tile->atlas;
  return wg_map_light_get_lighting (light, face) == WG_LIT_BLACK ? 0 : WG_NO_LIGHTMAP;
}

static void
place_vertex (const WgLightTile *tile, gboolean is_page, gboolean is_grid, WgVertex *vertex)
{
  const WgLightBlock *block = tile->block;

  for (int i = 0; i < 2; i++)
    {
      float size = i == 0 ? block->width : block->height;
      float sample =
          is_page   ? vertex->light_uv[i] * size
          : is_grid ? vertex->light_uv[i] * (size - 1) + 0.5F
                    : wg_vector_dot (wg_vector (vertex->position), wg_vector (block->axes[i])) +
                          block->axes[i][3];

      vertex->light_uv[i] = (i == 0 ? tile->x : tile->y) + fminf (fmaxf (sample, 0), size);
    }
}

static WgColour
shade_by_normal (const float normal[3])
{
  WgVector sun = wg_vector_unit ((WgVector){ 0.3, 0.5, 0.8 });
  int level = 96 + 32 * fmax (-1, wg_vector_dot (wg_vector_unit (wg_vector (normal)), sun));

  return WG_RGB (level, level, level);
}

void
wg_map_light_apply (const WgMapLight *light, guint face, WgFaceShape *shape)
{
  g_return_if_fail (light != NULL && face < light->geometry->faces->len && shape != NULL);

  WgLighting lighting = wg_map_light_get_lighting (light, face);
  const WgLightTile *tile = wg_map_light_get_tile (light, face);
  gboolean is_grid = wg_map_geometry_get_face (light->geometry, face)->form == WG_FORM_DISPLACEMENT;

  for (guint i = 0; i < shape->vertices->len; i++)
    {
      WgVertex *vertex = wg_face_shape_get_vertex (shape, i);
      WgColour stored = vertex->colour;

      if (tile != NULL)
        place_vertex (tile, lighting == WG_LIT_BY_PAGE, is_grid, vertex);
      else
        vertex->light_uv[0] = vertex->light_uv[1] = 0.5F;
      if (lighting == WG_LIT_BY_NORMALS)
        vertex->colour = shade_by_normal (vertex->normal);
      else if (lighting == WG_LIT_BY_VERTICES)
        vertex->colour = wg_light_brighten_quake3 (
            (float[]){ WG_RED (stored), WG_GREEN (stored), WG_BLUE (stored) });
    }
}

gint64
wg_map_light_count_samples (const WgMapLight *light)
{
  g_return_val_if_fail (light != NULL, -1);

  gint64 count = 0;

  if (light->list == NULL || has_pages (light))
    return -1;
  for (guint i = 0; i < light->geometry->faces->len; i++)
    {
      const WgMapFace *face = wg_map_geometry_get_face (light->geometry, i);
      const WgLightTile *tile = wg_map_light_get_tile (light, i);

      if (tile != NULL && face->model == 0 && face->kind == WG_FACE_DRAWN)
        count += (gint64) tile->block->width * tile->block->height;
    }
  return count;
}

typedef struct
{
  const WgMapLight *light;
  GPtrArray *atlases;
} Painting;

static void
paint_tile (guint index, gpointer data)
{
  const Painting *painting = data;
  const WgMapLight *light = painting->light;
  const WgLightTile *tile = &g_array_index (light->tiles, WgLightTile, index);
  gboolean is_bumped = !has_pages (light) && index < light->geometry->faces->len &&
                       (wg_map_geometry_get_face (light->geometry, index)->flags & WG_FACE_BUMPED);

  if (tile->block != NULL)
    wg_light_paint_tile (painting->atlases->pdata[tile->atlas], tile, is_bumped ? 4 : 1,
                         light->geometry->engine, g_bytes_get_data (light->samples, NULL));
}

GPtrArray *
wg_map_light_paint (const WgMapLight *light, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (light != NULL, NULL);

  g_autoptr (GPtrArray) atlases = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);

  for (guint i = 0; i < light->atlases->len; i++)
    {
      const int *size = (const int *) light->atlases->data + 2 * (gsize) i;
      WgImage *atlas = wg_image_new_rgba (size[0], size[1]);

      memset (atlas->colours, 0, wg_image_count_bytes (atlas));
      g_ptr_array_add (atlases, atlas);
    }
  wg_parallel_for (light->tiles->len, paint_tile, &(Painting){ light, atlases }, NULL, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&atlases);
}

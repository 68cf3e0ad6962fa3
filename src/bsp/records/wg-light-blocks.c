#include "bsp/records/wg-light-blocks.h"

#include "base/table/wg-rows.h"
#include "base/wg-limits.h"
#include "bsp/format/wg-bsp-extent.h"
#include "bsp/records/wg-lump-table.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define NO_STYLE 255
#define UNITS_A_SAMPLE 16
#define SOURCE_NO_LIGHT 0x400
#define SOURCE_BUMPED 0x800
#define RESPAWN_COMPRESSED_LUMP 97
#define RESPAWN_SKY_LUMP 98

guint64
wg_light_block_count_bytes (const WgLightBlock *block)
{
  static const guint sizes[] = { 1, 3, 4, 4, 4, 1 };

  return (guint64) block->width * block->height * sizes[block->encoding];
}

static gint64
get_integer (WgCursor *cursor, const char *column)
{
  return wg_cursor_get (cursor, wg_table_find_column (cursor->table, column)).integer;
}

static void
read_axes (WgCursor *cursor, guint first, float axes[2][4])
{
  for (int i = 0; i < 8; i++)
    axes[i / 4][i % 4] = wg_cursor_get (cursor, first + i).real;
}

/* What the size of a face's lightmap is worked out from. A cursor may have no table. */
typedef struct
{
  WgCursor info, surfedge, edge, vertex, decoupled;
  guint64 lump_size;
  gboolean is_coloured; /* the lump is WG_RGB_LIGHT_NAME */
  gint64 corners_left;  /* faces may all claim the same edges, so the limit is on the sum */
} Geometry;

static void
geometry_clear (Geometry *geometry)
{
  WgCursor *cursors[] = { &geometry->info, &geometry->surfedge, &geometry->edge, &geometry->vertex,
                          &geometry->decoupled };

  for (gsize i = 0; i < G_N_ELEMENTS (cursors); i++)
    {
      g_autoptr (WgTable) table = (WgTable *) cursors[i]->table;

      wg_cursor_clear (cursors[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Geometry, geometry_clear)

/* Newer compilers store each face's size, offset and axes in a lump of BSPX. */
static WgTable *
open_decoupled (const WgBsp *bsp)
{
  g_autoptr (GArray) extents = wg_bsp_list_extents (bsp, NULL);
  g_autoptr (WgRecordLayout) layout =
      wg_record_layout_parse ("H:width H:height i:offset 8f:axes", FALSE, NULL);

  for (guint i = 0; i < extents->len; i++)
    if (g_array_index (extents, WgExtent, i).kind == WG_EXTENT_EXTRA &&
        g_str_equal (g_array_index (extents, WgExtent, i).name, "DECOUPLED_LM"))
      return wg_table_new_records (&g_array_index (extents, WgExtent, i).bytes, layout, 0);
  return NULL;
}

static gboolean
geometry_load (Geometry *geometry, const WgBsp *bsp, GError **error)
{
  if ((geometry->info.table = wg_map_load_records (bsp, "TEXTURE_INFO", error)) == NULL)
    return FALSE;
  if (bsp->family->style == WG_BSP_STYLE_SOURCE ||
      (geometry->decoupled.table = open_decoupled (bsp)) != NULL)
    return TRUE;
  if ((geometry->surfedge.table = wg_map_load_records (bsp, "SURFEDGES", error)) == NULL ||
      (geometry->edge.table = wg_map_load_records (bsp, "EDGES", error)) == NULL ||
      (geometry->vertex.table = wg_map_load_records (bsp, "VERTICES", error)) == NULL)
    return FALSE;
  geometry->corners_left = 4 * geometry->surfedge.table->n_rows;
  return TRUE;
}

static gboolean
seek_corner (Geometry *geometry, gint64 surfedge)
{
  if (!wg_cursor_seek (&geometry->surfedge, surfedge, NULL))
    return FALSE;

  gint64 edge = wg_cursor_get (&geometry->surfedge, 0).integer;
  return wg_cursor_seek (&geometry->edge, ABS (edge), NULL) &&
         wg_cursor_seek (&geometry->vertex, wg_cursor_get (&geometry->edge, edge < 0).integer,
                         NULL);
}

/* The compilers summed in doubles and rounded once. Any other way gets some sizes wrong by one. */
static gboolean
measure_quake_face (Geometry *geometry, WgCursor *face, WgLightBlock *block)
{
  gint64 first = get_integer (face, "first_surfedge"), count = get_integer (face, "num_edges");
  float least[] = { INFINITY, INFINITY }, most[] = { -INFINITY, -INFINITY };

  if (count > geometry->corners_left)
    return FALSE;
  geometry->corners_left -= count;
  read_axes (&geometry->info, 0, block->axes);
  for (gint64 corner = 0; corner < count; corner++)
    {
      if (!seek_corner (geometry, first + corner))
        return FALSE;
      for (int i = 0; i < 2; i++)
        {
          double along = 0;

          for (int k = 0; k < 3; k++)
            along += wg_cursor_get (&geometry->vertex, k).real * block->axes[i][k];
          least[i] = fminf (least[i], along + block->axes[i][3]);
          most[i] = fmaxf (most[i], along + block->axes[i][3]);
        }
    }
  for (int i = 0; i < 2; i++)
    {
      float low = floorf (least[i] / UNITS_A_SAMPLE),
            size = ceilf (most[i] / UNITS_A_SAMPLE) - low + 1;

      if (!(size >= 1 && size <= WG_MAX_LIGHTMAP_SIDE))
        return FALSE;
      *(i == 0 ? &block->width : &block->height) = size;
      for (int k = 0; k < 4; k++)
        block->axes[i][k] /= UNITS_A_SAMPLE;
      block->axes[i][3] += 0.5F - low;
    }
  return TRUE;
}

static gboolean
measure_source_face (Geometry *geometry, WgCursor *face, WgLightBlock *block)
{
  int mins = wg_table_find_column (face->table, "lightmap_mins[0]");

  read_axes (&geometry->info, 8, block->axes);
  for (int i = 0; i < 2; i++)
    {
      gint64 size = wg_cursor_get (face, mins + 2 + i).integer + 1;

      if (size < 1 || size > WG_MAX_LIGHTMAP_SIDE)
        return FALSE;
      *(i == 0 ? &block->width : &block->height) = size;
      block->axes[i][3] += 0.5F - wg_cursor_get (face, mins + i).integer;
    }
  return TRUE;
}

static gboolean
measure_decoupled_face (Geometry *geometry, WgLightBlock *block)
{
  block->width = wg_cursor_get (&geometry->decoupled, 0).integer;
  block->height = wg_cursor_get (&geometry->decoupled, 1).integer;
  read_axes (&geometry->decoupled, 3, block->axes);
  block->axes[0][3] += 0.5F;
  block->axes[1][3] += 0.5F;
  return MIN (block->width, block->height) >= 1 &&
         MAX (block->width, block->height) <= WG_MAX_LIGHTMAP_SIDE;
}

/* Quake 2's compilers leave all the styles 0 in a face that they did not light. */
static int
count_styles (const WgBsp *bsp, WgCursor *face)
{
  int first = wg_table_find_column (face->table, "styles[0]"), count = 0, n_zeros = 0;

  for (; g_str_has_prefix (wg_table_get_column (face->table, first + count)->name, "styles[") &&
         wg_cursor_get (face, first + count).integer != NO_STYLE;
       count++)
    n_zeros += wg_cursor_get (face, first + count).integer == 0;
  return bsp->family->style == WG_BSP_STYLE_ID && n_zeros >= 4 ? 0 : count;
}

/* Returns FALSE if the face should have light, and that cannot be found. */
static gboolean
add_face (GArray *blocks, const WgBsp *bsp, Geometry *geometry, WgCursor *face)
{
  gboolean is_source = bsp->family->style == WG_BSP_STYLE_SOURCE;
  gboolean is_grey =
      bsp->family->style == WG_BSP_STYLE_QUAKE && bsp->family->textures != WG_MIPTEX_WITH_PALETTE;
  gboolean is_decoupled = geometry->decoupled.table != NULL;
  WgLightBlock block = { face->row, .encoding = is_source ? WG_LIGHT_RGBE
                                                : is_grey && !geometry->is_coloured
                                                    ? WG_LIGHT_GREY
                                                    : WG_LIGHT_RGB };
  int n_layers = count_styles (bsp, face);

  if (is_decoupled && !wg_cursor_seek (&geometry->decoupled, face->row, NULL))
    return FALSE;

  gint64 offset = is_decoupled ? get_integer (&geometry->decoupled, "offset")
                               : get_integer (face, "light_offset");
  if (offset < 0 || n_layers == 0)
    return TRUE;
  if (is_grey && geometry->is_coloured)
    offset *= 3;
  if (!wg_cursor_seek (&geometry->info, get_integer (face, "texture_info"), NULL))
    return FALSE;
  if (is_source && (get_integer (&geometry->info, "flags") & SOURCE_NO_LIGHT))
    return TRUE;
  if (is_source && (get_integer (&geometry->info, "flags") & SOURCE_BUMPED))
    n_layers *= 4;
  if (!(is_source      ? measure_source_face (geometry, face, &block)
        : is_decoupled ? measure_decoupled_face (geometry, &block)
                       : measure_quake_face (geometry, face, &block)) ||
      offset + n_layers * wg_light_block_count_bytes (&block) > geometry->lump_size)
    return FALSE;
  for (; block.layer < n_layers; block.layer++)
    {
      block.offset = offset + block.layer * wg_light_block_count_bytes (&block);
      g_array_append_val (blocks, block);
    }
  return TRUE;
}

static gboolean
list_faces (WgLightBlocks *list, const WgBsp *bsp, const char *lump, guint64 size, GError **error)
{
  gboolean is_hdr = g_str_has_suffix (lump, "_HDR") && wg_bsp_find_lump (bsp, "FACES_HDR") != NULL;
  const char *name = is_hdr ? "FACES_HDR" : "FACES";
  g_autoptr (WgTable) faces = wg_map_load_records (bsp, name, error);
  g_auto (Geometry) geometry = { .lump_size = size,
                                 .is_coloured = g_str_equal (lump, WG_RGB_LIGHT_NAME) };

  if (faces == NULL || !geometry_load (&geometry, bsp, error))
    return FALSE;
  if (bsp->family->textures == WG_MIPTEX_WITH_SHIFT)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("The samples of light in %s are of an unknown form."), bsp->family->name);
  list->record_lump = wg_bsp_find_lump (bsp, name)->index;

  g_auto (WgRowWalk) walk = wg_row_walk_start (faces, NULL, 0, faces->n_rows);
  while (wg_row_walk_next (&walk))
    list->n_left_out += list->blocks->len >= WG_MAX_LIGHT_BLOCKS ||
                        !add_face (list->blocks, bsp, &geometry, &walk.cursor);
  return wg_row_walk_finish (&walk, error);
}

static void
list_quake3_pages (WgLightBlocks *list,
                   const WgBsp *bsp,
                   const WgLump *lump,
                   const WgRecordLayout *layout)
{
  int side = lround (sqrt (layout->stride / 3.0));

  for (int page = 0; page < MIN (wg_lump_count_records (bsp, lump), WG_MAX_LIGHT_BLOCKS); page++)
    g_array_append_vals (
        list->blocks,
        &(WgLightBlock){ page, 0, side, side, WG_LIGHT_RGB, (guint64) page * layout->stride }, 1);
}

/* Each page has the same number of bytes a texel. Those of the real-time lights end in data of
 * another size, which is not shown. */
static gboolean
list_respawn_pages (WgLightBlocks *list, const WgBsp *bsp, const WgLump *lump, GError **error)
{
  g_autoptr (WgTable) headers = wg_map_load_records (bsp, "LIGHTMAP_HEADERS", error);
  if (headers == NULL)
    return FALSE;

  g_auto (WgCursor) header = { headers };
  gboolean is_packed = lump->index == RESPAWN_COMPRESSED_LUMP,
           is_sky = lump->index == RESPAWN_SKY_LUMP,
           fits = headers->n_rows <= WG_MAX_LIGHT_BLOCKS / 2;
  guint64 size = wg_lump_get_size (bsp, lump), n_texels = 0, offset = 0;
  for (gint64 row = 0; fits && wg_cursor_seek (&header, row, NULL); row++)
    {
      gint64 width = get_integer (&header, "width"), height = get_integer (&header, "height");

      n_texels += width * height;
      fits = MIN (width, height) > 0 && MAX (width, height) <= WG_MAX_LIGHT_PAGE_SIDE &&
             (!is_packed || (width | height) % 4 == 0);
    }

  guint64 texel_bytes = fits && n_texels > 0 && size % n_texels == 0 ? size / n_texels : 0;
  if (is_packed ? texel_bytes != 2 : is_sky ? texel_bytes != 8 : texel_bytes < 4 || texel_bytes > 9)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("Its %" PRIu64
                       " bytes do not suit the pages of LIGHTMAP_HEADERS, so its pictures are "
                       "unknown. Give a width and a pixel format to see its bytes."),
                    size);
  list->record_lump = wg_bsp_find_lump (bsp, "LIGHTMAP_HEADERS")->index;
  for (int page = 0; wg_cursor_seek (&header, page, NULL); page++)
    {
      WgLightBlock block = { page, 0, get_integer (&header, "width"),
                             get_integer (&header, "height") };

      for (; block.layer < (is_packed ? 2 : (int) texel_bytes / 4); block.layer++)
        {
          block.encoding = is_packed                                          ? WG_LIGHT_BC7
                           : is_sky && block.layer == 0 && bsp->version >= 47 ? WG_LIGHT_SCALED
                                                                              : WG_LIGHT_UNKNOWN;
          block.offset = offset + block.layer * wg_light_block_count_bytes (&block);
          g_array_append_val (list->blocks, block);
        }
      offset += texel_bytes * block.width * block.height;
    }
  return TRUE;
}

WgLightBlocks *
wg_light_blocks_list (const WgBsp *bsp, const char *name, guint64 size, GError **error)
{
  g_return_val_if_fail (bsp != NULL && name != NULL, NULL);

  const WgLump *lump = wg_bsp_find_lump (bsp, name);
  g_autoptr (WgRecordLayout) layout = lump != NULL ? wg_lump_dup_layout (bsp, lump) : NULL;
  gboolean is_respawn = lump != NULL && bsp->family->style == WG_BSP_STYLE_RESPAWN;
  g_autoptr (WgLightBlocks) list = g_new (WgLightBlocks, 1);

  *list = (WgLightBlocks){ g_array_new (FALSE, FALSE, sizeof (WgLightBlock)),
                           layout != NULL || is_respawn, WG_NO_LUMP };
  if (layout != NULL)
    list_quake3_pages (list, bsp, lump, layout);
  else if (is_respawn ? !list_respawn_pages (list, bsp, lump, error)
                      : !list_faces (list, bsp, name, size, error))
    return NULL;
  return g_steal_pointer (&list);
}

void
wg_light_blocks_free (WgLightBlocks *blocks)
{
  g_return_if_fail (blocks != NULL);

  g_array_unref (blocks->blocks);
  g_free (blocks);
}

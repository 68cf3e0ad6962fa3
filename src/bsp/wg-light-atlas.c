#include "bsp/wg-light-atlas.h"

#include "image/dds/wg-pixels.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define PACKED_SIDE 2048
#define GAP 1
#define DISPLAY_GAMMA 2.2F
/* The game's own factor is unknown. This one suits the one map that is known. */
#define APEX_LIGHT_SCALE (1.0F / 8)

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return ((const WgAtlasPlace *) b)->block->height - ((const WgAtlasPlace *) a)->block->height;
}

/* Returns the texels that the places need. A damaged map's faces can claim the lump many times
 * over, so those beyond twice its size are left out. */
static guint64
list_places (WgLightAtlas *atlas)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  guint64 area = 0, n_bytes = 0;

  for (guint i = 0; i < atlas->list->blocks->len; i++)
    {
      WgLightBlock *block = &g_array_index (atlas->list->blocks, WgLightBlock, i);

      if (!g_hash_table_add (seen, &block->offset))
        continue;
      if ((n_bytes += wg_light_block_count_bytes (block)) > 2 * atlas->data.size)
        {
          atlas->list->n_left_out += block->layer == 0;
          continue;
        }
      g_array_append_vals (atlas->places, &(WgAtlasPlace){ block, atlas->places->len }, 1);
      area += (guint64) (block->width + GAP) * (block->height + GAP);
    }
  return area;
}

/* The tallest blocks come first, and fill one shelf after another. */
static void
pack_places (WgLightAtlas *atlas, guint64 area)
{
  WgAtlasPage page = { MIN (ceil (sqrt (area * 1.4)), PACKED_SIDE) };
  int x = 0, y = 0;

  g_array_sort (atlas->places, compare_heights);
  for (guint i = 0; i < atlas->places->len; i++)
    page.width = MAX (page.width, g_array_index (atlas->places, WgAtlasPlace, i).block->width);
  for (guint i = 0; i < atlas->places->len; i++, page.n_places++)
    {
      WgAtlasPlace *place = &g_array_index (atlas->places, WgAtlasPlace, i);

      if (x + place->block->width > page.width)
        x = 0, y = page.height + GAP;
      if (y + place->block->height > PACKED_SIDE)
        {
          g_array_append_val (atlas->pages, page);
          page = (WgAtlasPage){ page.width, .first_place = i };
          y = 0;
        }
      *place = (WgAtlasPlace){ place->block, atlas->pages->len, x, y };
      page.height = MAX (page.height, y + place->block->height);
      x += place->block->width + GAP;
    }
  g_array_append_val (atlas->pages, page);
}

WgLightAtlas *
wg_light_atlas_load (const WgBsp *bsp,
                     const char *name,
                     const WgLocation *data,
                     WgProblems *warnings,
                     GError **error)
{
  g_return_val_if_fail (bsp != NULL && name != NULL && data != NULL && data->source != NULL, NULL);

  WgLightBlocks *list = wg_light_blocks_list (bsp, name, data->size, error);
  if (list == NULL)
    return NULL;

  g_autoptr (WgLightAtlas) atlas = g_atomic_rc_box_new (WgLightAtlas);
  *atlas = (WgLightAtlas){ { wg_source_ref (data->source), data->offset, data->size },
                           list,
                           g_array_new (FALSE, FALSE, sizeof (WgAtlasPlace)),
                           g_array_new (FALSE, FALSE, sizeof (WgAtlasPage)) };
  guint64 area = list_places (atlas);
  if (list->n_left_out > 0)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), name,
                     WG_NO_OFFSET,
                     _ ("Faces whose lightmap does not fit in this lump, and is left out: %u."),
                     list->n_left_out);
  if (area == 0)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS,
               _ ("The map has no lightmap in this lump. Give a width and a pixel format to see "
                  "its bytes."));
      return NULL;
    }
  if (!list->has_pages)
    pack_places (atlas, area);
  for (guint i = 0; list->has_pages && i < atlas->places->len; i++)
    {
      const WgLightBlock *block = g_array_index (atlas->places, WgAtlasPlace, i).block;

      g_array_append_vals (atlas->pages, &(WgAtlasPage){ block->width, block->height, i, 1 }, 1);
    }
  return g_steal_pointer (&atlas);
}

WgLightAtlas *
wg_light_atlas_ref (WgLightAtlas *atlas)
{
  g_return_val_if_fail (atlas != NULL, NULL);

  return g_atomic_rc_box_acquire (atlas);
}

static void
atlas_clear (gpointer data)
{
  WgLightAtlas *atlas = data;

  g_array_unref (atlas->pages);
  g_array_unref (atlas->places);
  wg_light_blocks_free (atlas->list);
  wg_source_unref (atlas->data.source);
}

void
wg_light_atlas_unref (WgLightAtlas *atlas)
{
  g_return_if_fail (atlas != NULL);

  g_atomic_rc_box_release_full (atlas, atlas_clear);
}

static float
decode_channel (WgLightEncoding encoding, const guint8 *sample, int channel)
{
  float value = sample[encoding == WG_LIGHT_GREY ? 0 : channel] / 255.0F;

  if (encoding == WG_LIGHT_RGBE)
    return powf (ldexpf (value, (gint8) sample[3]), 1 / DISPLAY_GAMMA);
  if (encoding != WG_LIGHT_SCALED)
    return value;
  value = value <= 0.04045F ? value / 12.92F : powf ((value + 0.055F) / 1.055F, 2.4F);
  return powf (value * (sample[3] + 1) * APEX_LIGHT_SCALE, 1 / DISPLAY_GAMMA);
}

static void
draw_block (WgImage *image, const WgAtlasPlace *place, const guint8 *samples, float gain)
{
  const WgLightBlock *block = place->block;
  gsize count = (gsize) block->width * block->height,
        step = wg_light_block_count_bytes (block) / count;
  g_autofree WgColour *unpacked = block->encoding == WG_LIGHT_BC7 ? g_new (WgColour, count) : NULL;

  if (unpacked != NULL)
    {
      wg_pixels_decode (&(WgPixelFormat){ WG_CODEC_BC7 }, samples,
                        (gsize) block->width * WG_BLOCK_SIDE, block->width, block->height,
                        unpacked);
      samples = (const guint8 *) unpacked;
      step = sizeof *unpacked;
    }
  for (gsize i = 0; i < count; i++)
    {
      guint channels[3];

      for (int k = 0; k < 3; k++)
        channels[k] = lroundf (
            fminf (decode_channel (block->encoding, samples + i * step, k) * gain, 1) * 255);
      image->colours[(place->y + i / block->width) * image->width + place->x + i % block->width] =
          WG_RGB (channels[0], channels[1], channels[2]);
    }
}

typedef struct
{
  WgLightAtlas *atlas;
  const WgAtlasPage *page;
  float gain;
} PageTexture;

static void
page_texture_free (gpointer data)
{
  wg_light_atlas_unref (((PageTexture *) data)->atlas);
  g_free (data);
}

static WgImage *
decode_page (const WgTexture *texture, int mip, GError **error)
{
  const PageTexture *own = texture->data;
  const WgLocation *stored = &texture->mips[0].data;
  g_autoptr (GBytes) bytes = wg_location_read (stored, error);

  if (bytes == NULL)
    return NULL;

  WgImage *image = wg_image_new_rgba (texture->width, texture->height);
  memset (image->colours, 0, wg_image_count_texels (image) * sizeof (WgColour));
  for (guint i = 0; i < own->page->n_places; i++)
    {
      const WgAtlasPlace *place =
          &g_array_index (own->atlas->places, WgAtlasPlace, own->page->first_place + i);

      draw_block (image, place,
                  (const guint8 *) g_bytes_get_data (bytes, NULL) +
                      (own->atlas->data.offset + place->block->offset - stored->offset),
                  own->gain);
    }
  return image;
}

static const WgLightBlock *
get_first_block (const WgLightAtlas *atlas, const WgAtlasPage *page)
{
  return g_array_index (atlas->places, WgAtlasPlace, page->first_place).block;
}

WgTexture *
wg_light_atlas_open_page (WgLightAtlas *atlas, gint64 index, float gain, GError **error)
{
  g_return_val_if_fail (atlas != NULL, NULL);

  if (index < 0 || index >= atlas->pages->len)
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("There is no page %" PRId64 ": the lump has %u, counted from 0."), index,
               atlas->pages->len);
      return NULL;
    }

  const WgAtlasPage *page = &g_array_index (atlas->pages, WgAtlasPage, index);
  const WgLightBlock *block = get_first_block (atlas, page);
  WgTexture *texture = wg_texture_new (atlas->data.source, NULL, "RGB8");
  WgLocation stored = atlas->data;
  if (atlas->list->has_pages)
    stored = (WgLocation){ stored.source, stored.offset + block->offset,
                           wg_light_block_count_bytes (block) };
  texture->width = page->width;
  texture->height = page->height;
  texture->mips[texture->n_mips++] = (WgMip){ page->width, page->height, stored, 1 };
  texture->masked = !atlas->list->has_pages;
  texture->decode = decode_page;
  texture->data =
      g_memdup2 (&(PageTexture){ wg_light_atlas_ref (atlas), page, gain }, sizeof (PageTexture));
  texture->free_data = page_texture_free;
  return texture;
}

char *
wg_light_atlas_describe_page (const WgLightAtlas *atlas, guint index)
{
  static const char *const encodings[] = {
    N_ ("one byte a sample, as stored"),
    N_ ("RGB, as stored"),
    N_ ("RGB with an exponent, shown with a gamma of 2.2"),
    N_ ("sRGB with a multiplier in alpha, which is inferred from one map"),
    N_ ("four bytes of unknown meaning, of which three are shown as RGB"),
    N_ ("BC7, which is inferred from one map, shown without its alpha"),
  };

  g_return_val_if_fail (atlas != NULL && index < atlas->pages->len, NULL);

  const WgAtlasPage *page = &g_array_index (atlas->pages, WgAtlasPage, index);
  const WgLightBlock *block = get_first_block (atlas, page);
  const char *encoding = _ (encodings[block->encoding]);
  if (!atlas->list->has_pages)
    return g_strdup_printf (ngettext ("%u lightmap of a face, packed by height: %s.",
                                      "%u lightmaps of faces, packed by height: %s.",
                                      page->n_places),
                            page->n_places, encoding);
  if (atlas->list->record_lump == WG_NO_LUMP)
    return g_strdup_printf (_ ("Lightmap %d, %d × %d: %s."), block->record, page->width,
                            page->height, encoding);
  return g_strdup_printf (_ ("Lightmap %d, image %d, %d × %d: %s."), block->record, block->layer,
                          page->width, page->height, encoding);
}

/* A block is rows of square cells, which in all but BC7 are single samples. */
static guint
measure_cell (const WgLightBlock *block, int *side)
{
  *side = block->encoding == WG_LIGHT_BC7 ? WG_BLOCK_SIDE : 1;
  return wg_light_block_count_bytes (block) / block->width / block->height * *side * *side;
}

const WgAtlasPlace *
wg_light_atlas_locate (const WgLightAtlas *atlas, guint index, int x, int y, WgLocation *bytes)
{
  g_return_val_if_fail (atlas != NULL && index < atlas->pages->len && bytes != NULL, NULL);

  const WgAtlasPage *page = &g_array_index (atlas->pages, WgAtlasPage, index);
  for (guint i = 0; i < page->n_places; i++)
    {
      const WgAtlasPlace *place =
          &g_array_index (atlas->places, WgAtlasPlace, page->first_place + i);
      const WgLightBlock *block = place->block;
      int side;

      if (x < place->x || y < place->y || x >= place->x + block->width ||
          y >= place->y + block->height)
        continue;

      guint64 size = measure_cell (block, &side),
              cell = (y - place->y) / side * (block->width / side) + (x - place->x) / side;
      *bytes = (WgLocation){ atlas->data.source, atlas->data.offset + block->offset + cell * size,
                             size };
      return place;
    }
  return NULL;
}

const WgAtlasPlace *
wg_light_atlas_find (const WgLightAtlas *atlas, const WgLocation *byte, int *x, int *y)
{
  g_return_val_if_fail (atlas != NULL && byte != NULL && x != NULL && y != NULL, NULL);

  for (guint i = 0; byte->source == atlas->data.source && i < atlas->places->len; i++)
    {
      const WgAtlasPlace *place = &g_array_index (atlas->places, WgAtlasPlace, i);
      guint64 offset = byte->offset - atlas->data.offset - place->block->offset;
      int side;

      if (offset >= wg_light_block_count_bytes (place->block))
        continue;

      guint64 cell = offset / measure_cell (place->block, &side);
      *x = place->x + cell % (place->block->width / side) * side;
      *y = place->y + cell / (place->block->width / side) * side;
      return place;
    }
  return NULL;
}

#include "image/wg-image.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>

gboolean
wg_image_check_size (gint64 width, gint64 height, gint64 offset, GError **error)
{
  if (width < 1 || height < 1)
    return wg_fail_at (error, WG_ERROR_DAMAGED, offset,
                       _ ("A picture cannot be %" PRId64 " × %" PRId64 " texels."), width, height);
  if (width > WG_MAX_IMAGE_SIDE || height > WG_MAX_IMAGE_SIDE ||
      width * height > WG_MAX_IMAGE_TEXELS)
    return wg_fail_at (
        error, WG_ERROR_LIMIT, offset,
        _ ("%" PRId64 " × %" PRId64 " texels is above the limit of %d a side and %ld in all."),
        width, height, WG_MAX_IMAGE_SIDE, WG_MAX_IMAGE_TEXELS);
  return TRUE;
}

static WgImage *
image_new (int width, int height)
{
  static _Atomic guint64 last_id;
  WgImage *image = g_atomic_rc_box_new0 (WgImage);

  image->id = ++last_id;
  image->width = width;
  image->height = height;
  return image;
}

/* Otherwise page faults cost several times what it takes to decode a large picture. */
static void
ask_for_huge_pages (void *memory, gsize size)
{
  const gsize page = 2 * WG_MIB, skip = -(guintptr) memory % page;

  if (size >= 4 * page)
    madvise ((guint8 *) memory + skip, (size - skip) / page * page, MADV_HUGEPAGE);
}

WgImage *
wg_image_new_rgba (int width, int height)
{
  WgImage *image = image_new (width, height);

  image->colours = g_new (WgColour, wg_image_count_texels (image));
  ask_for_huge_pages (image->colours, wg_image_count_bytes (image));
  return image;
}

WgImage *
wg_image_new_indexed (int width, int height, const WgColour *palette)
{
  WgImage *image = image_new (width, height);

  image->indices = g_malloc (wg_image_count_texels (image));
  image->palette = g_new (WgColour, WG_PALETTE_SIZE);
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    image->palette[i] = palette != NULL ? palette[i] : WG_RGB (i, i, i);
  return image;
}

WgImage *
wg_image_ref (WgImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
image_clear (gpointer data)
{
  WgImage *image = data;

  g_free (image->indices);
  g_free (image->palette);
  g_free (image->colours);
}

void
wg_image_unref (WgImage *image)
{
  g_atomic_rc_box_release_full (image, image_clear);
}

gsize
wg_image_count_texels (const WgImage *image)
{
  return (gsize) image->width * image->height;
}

gsize
wg_image_count_bytes (const WgImage *image)
{
  if (image->indices != NULL)
    return wg_image_count_texels (image) + WG_PALETTE_SIZE * sizeof (WgColour);
  return wg_image_count_texels (image) * sizeof (WgColour);
}

WgColour
wg_image_get_colour (const WgImage *image, int x, int y)
{
  gsize at = (gsize) y * image->width + x;

  return image->indices != NULL ? image->palette[image->indices[at]] : image->colours[at];
}

void
wg_image_count_indices (const WgImage *image, guint counts[WG_PALETTE_SIZE])
{
  gsize n_texels = wg_image_count_texels (image);

  memset (counts, 0, WG_PALETTE_SIZE * sizeof *counts);
  for (gsize i = 0; i < n_texels; i++)
    counts[image->indices[i]]++;
}

/* Four to a store, since the stores wait for memory. */
static void
look_up_colours (WgColour *out, const guint8 *in, const WgColour *palette, gsize count)
{
  for (; count >= 4; count -= 4, in += 4, out += 4)
    {
      WgColour four __attribute__ ((vector_size (16))) = { palette[in[0]], palette[in[1]],
                                                           palette[in[2]], palette[in[3]] };

      memcpy (out, &four, sizeof four);
    }
  for (gsize i = 0; i < count; i++)
    out[i] = palette[in[i]];
}

WgImage *
wg_image_copy_to_rgba (const WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  WgImage *rgba = wg_image_new_rgba (image->width, image->height);

  if (image->indices != NULL)
    look_up_colours (rgba->colours, image->indices, image->palette, wg_image_count_texels (image));
  else
    memcpy (rgba->colours, image->colours, wg_image_count_bytes (image));
  return rgba;
}

WgImage *
wg_image_to_rgba (WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  return image->indices != NULL ? wg_image_copy_to_rgba (image) : wg_image_ref (image);
}

WgImage *
wg_image_mask (WgImage *image, int mask_index)
{
  if (image->indices == NULL || mask_index == WG_NO_INDEX)
    return wg_image_ref (image);

  WgImage *masked = wg_image_new_indexed (image->width, image->height, image->palette);
  memcpy (masked->indices, image->indices, wg_image_count_texels (image));
  masked->palette[mask_index] &= ~WG_OPAQUE;
  return masked;
}

WgImage *
wg_image_make_opaque (WgImage *image)
{
  gsize n_texels = wg_image_count_texels (image);

  if (image->indices == NULL)
    {
      WgImage *opaque = wg_image_new_rgba (image->width, image->height);

      for (gsize i = 0; i < n_texels; i++)
        opaque->colours[i] = image->colours[i] | WG_OPAQUE;
      return opaque;
    }

  WgImage *opaque = wg_image_new_indexed (image->width, image->height, image->palette);
  memcpy (opaque->indices, image->indices, n_texels);
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    opaque->palette[i] |= WG_OPAQUE;
  return opaque;
}

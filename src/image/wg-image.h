/* Pictures in memory, top row first, with no padding. The maker fills one in; from the moment it
 * is shared it never changes, so its id can key a cache and any thread may read it. */
#pragma once

#include <glib.h>

/* Red in the lowest byte, then green, blue and alpha: bytes R, G, B, A in memory. */
typedef guint32 WgColour;
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define WG_RGBA(r, g, b, a)                                                                        \
  ((WgColour) (r) | (WgColour) (g) << 8 | (WgColour) (b) << 16 | (WgColour) (a) << 24)
#define WG_RGB(r, g, b) WG_RGBA (r, g, b, 255)
#define WG_RED(colour) (255 & (colour))
#define WG_GREEN(colour) (255 & (colour) >> 8)
#define WG_BLUE(colour) (255 & (colour) >> 16)
#define WG_ALPHA(colour) ((colour) >> 24)
#define WG_OPAQUE 0xFF000000u

/* Stands for a palette entry that the file lacks. Magenta, so that nobody takes it for real. */
#define WG_MISSING_COLOUR WG_RGB (255, 0, 255)

#define WG_PALETTE_SIZE 256
#define WG_NO_INDEX (-1)

typedef struct
{
  guint64 id;
  int width;
  int height;
  guint8 *indices;   /* an indexed image has these, */
  WgColour *palette; /* and WG_PALETTE_SIZE colours; */
  WgColour *colours; /* any other has these */
} WgImage;

/* Says whether a file may ask for this size. `offset` is the byte to blame. */
gboolean wg_image_check_size (gint64 width, gint64 height, gint64 offset, GError **error);

/* The pixels are not cleared. A NULL palette gives a ramp of greys. */
WgImage *wg_image_new_rgba (int width, int height);
WgImage *wg_image_new_indexed (int width, int height, const WgColour *palette);
WgImage *wg_image_ref (WgImage *image);
void wg_image_unref (WgImage *image);

gsize wg_image_count_texels (const WgImage *image);
gsize wg_image_count_bytes (const WgImage *image);
WgColour wg_image_get_colour (const WgImage *image, int x, int y);
void wg_image_count_indices (const WgImage *image, guint counts[WG_PALETTE_SIZE]);

/* Returns a new image, which the caller may change. */
WgImage *wg_image_copy_to_rgba (const WgImage *image);
/* Each returns a new reference, which is to `image` itself when there is nothing to change. */
WgImage *wg_image_to_rgba (WgImage *image);
/* Entry `mask_index` of an indexed image keeps its colour and gets alpha 0. */
WgImage *wg_image_mask (WgImage *image, int mask_index);
WgImage *wg_image_make_opaque (WgImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgImage, wg_image_unref)

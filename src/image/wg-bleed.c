#include "image/wg-bleed.h"

#include "image/wg-resample.h"

enum
{
  EMPTY,
  FILLED,
  QUEUED = 2, /* and so is the border around the picture, which saves every check of bounds */
};

typedef struct
{
  guint16 x, y;
} Place;

typedef struct
{
  WgImage *image;
  guint8 *states; /* with a border of one */
  gssize stride;
  Place *queue;
  gsize length;
} Bleeder;

/* Gives the texel the mean of its filled neighbours, and queues the empty ones. */
static inline void
visit (Bleeder *bleeder, Place place)
{
  const gssize width = bleeder->image->width;
  guint8 *states = bleeder->states + place.y * bleeder->stride + place.x;
  WgColour *texel = bleeder->image->colours + place.y * width + place.x;
  guint red_and_blue = 0, green = 0, count = 0;

#pragma GCC unroll 9
  for (int i = 0; i < 9; i++)
    {
      const int dx = i % 3 - 1, dy = i / 3 - 1;
      guint8 *state = states + dy * bleeder->stride + dx;

      if (*state == FILLED)
        {
          red_and_blue += texel[dy * width + dx] & 0xFF00FF;
          green += WG_GREEN (texel[dy * width + dx]);
          count++;
        }
      else if (*state == EMPTY)
        {
          *state = QUEUED;
          bleeder->queue[bleeder->length++] = (Place){ place.x + dx, place.y + dy };
        }
    }

  /* The product with this gives the exact quotient of any sum of eight bytes. */
  static const guint reciprocals[] = { 0, 65537, 32769, 21846, 16385, 13108, 10923, 9363, 8193 };
  guint scale = reciprocals[count], half = count / 2;
  *texel = WG_RGBA (((red_and_blue & 0xFFFF) + half) * scale >> 16, (green + half) * scale >> 16,
                    ((red_and_blue >> 16) + half) * scale >> 16, WG_ALPHA (*texel));
}

static void
queue_first_ring (Bleeder *bleeder)
{
  const gssize stride = bleeder->stride;

  for (int y = 0; y < bleeder->image->height; y++)
    {
      guint8 *row = bleeder->states + y * stride, *end = row + bleeder->image->width;

      for (guint8 *at = row; (at = memchr (at, EMPTY, end - at)) != NULL; at++)
        if ((at[-stride - 1] | at[-stride] | at[-stride + 1] | at[-1] | at[1] | at[stride - 1] |
             at[stride] | at[stride + 1]) &
            FILLED)
          {
            *at = QUEUED;
            bleeder->queue[bleeder->length++] = (Place){ at - row, y };
          }
    }
}

void
wg_bleed_in_place (WgImage *image, guint least_alpha)
{
  g_return_if_fail (image != NULL && image->colours != NULL);

  if (!wg_has_transparency (image))
    return;

  const gsize width = image->width, stride = width + 2, size = stride * (image->height + 2);
  g_autofree guint8 *bordered = memset (g_malloc (size), QUEUED, size);
  guint8 *states = bordered + stride + 1;
  gsize n_filled = 0;

  for (gsize y = 0; y < (gsize) image->height; y++)
    {
      const WgColour *row = image->colours + y * width;

      for (gsize x = 0; x < width; x++)
        n_filled += states[y * stride + x] = WG_ALPHA (row[x]) >= least_alpha;
    }

  g_autofree Place *queue = g_new (Place, wg_image_count_texels (image) - n_filled + 1);
  Bleeder bleeder = { image, states, (gssize) stride, queue };
  queue_first_ring (&bleeder);
  for (gsize start = 0, end; start < (end = bleeder.length); start = end)
    {
      for (gsize i = start; i < end; i++)
        visit (&bleeder, queue[i]);
      for (gsize i = start; i < end; i++)
        states[queue[i].y * stride + queue[i].x] = FILLED;
    }
}

WgImage *
wg_bleed (const WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  WgImage *result = wg_image_copy_to_rgba (image);

  wg_bleed_in_place (result, 1);
  return result;
}

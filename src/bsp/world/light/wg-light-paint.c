#include "bsp/world/light/wg-light-paint.h"

#include "bsp/records/wg-light-samples.h"

#define QUAKE3_GAIN 4

/* Linear light goes through a table, by its square root so that the darks get enough steps. */
#define ROOT_STEPS 1024
#define N_ROOTS 2304 /* up to a root of 2.25 */

static const guint8 *
get_gamma_table (void)
{
  static guint8 table[N_ROOTS];
  static gsize is_filled;

  if (g_once_init_enter (&is_filled))
    {
      for (int i = 0; i < N_ROOTS; i++)
        table[i] = fmin (127.5 * pow ((double) i / ROOT_STEPS, 2 / WG_LIGHT_GAMMA) + 0.5, 255);
      g_once_init_leave (&is_filled, TRUE);
    }
  return table;
}

WgColour
wg_light_brighten_quake3 (const float stored[3])
{
  float most = fmaxf (stored[0], fmaxf (stored[1], stored[2])),
        gain = fminf (QUAKE3_GAIN, 255 / fmaxf (most, 1)) / 2;

  return WG_RGB (lrintf (stored[0] * gain), lrintf (stored[1] * gain), lrintf (stored[2] * gain));
}

/* `sum` has 1 for a byte of 255, or for linear light of 1. */
static WgColour
encode (WgMapEngine engine, const guint8 *gamma, float sum[3])
{
  guint channels[3];

  if (engine == WG_MAP_QUAKE3)
    return wg_light_brighten_quake3 ((float[]){ sum[0] * 255, sum[1] * 255, sum[2] * 255 });
  for (int i = 0; i < 3; i++)
    channels[i] =
        engine >= WG_MAP_SOURCE
            ? gamma[(int) MIN (sqrtf (sum[i]) * ROOT_STEPS + 0.5F, N_ROOTS - 1)]
            : (guint) MIN (sum[i] * (engine == WG_MAP_GOLDSRC ? 127.5F : 255) + 0.5F, 255);
  return WG_RGB (channels[0], channels[1], channels[2]);
}

void
wg_light_paint_tile (
    WgImage *atlas, const WgLightTile *tile, int step, WgMapEngine engine, const guint8 *samples)
{
  g_return_if_fail (atlas != NULL && tile != NULL && tile->block != NULL && samples != NULL);

  const guint8 *gamma = get_gamma_table ();
  int width = tile->block->width, height = tile->block->height;
  gsize sample_bytes = wg_light_block_count_bytes (tile->block) / width / height,
        pitch = atlas->width;
  /* Nobody knows how Titanfall encodes its pages, and Apex's way is the nearest that is known. */
  WgLightEncoding encoding = engine == WG_MAP_TITANFALL ? WG_LIGHT_SCALED : tile->block->encoding;
  WgColour *first = atlas->colours + tile->y * pitch + tile->x, *row = first;
  g_autofree float (*sums)[3] = g_malloc (width * sizeof *sums);

  for (gsize y = 0; y < (gsize) height; y++, row += pitch)
    {
      memset (sums, 0, width * sizeof *sums);
      for (int layer = 0; layer < tile->n_blocks; layer += step)
        wg_light_samples_add (
            encoding, samples + tile->block[layer].offset + y * width * sample_bytes, width, sums);
      for (int x = 0; x < width; x++)
        row[x] = encode (engine, gamma, sums[x]);
      row[-1] = row[0];
      row[width] = row[width - 1];
    }
  memcpy (first - pitch - 1, first - 1, (width + 2) * sizeof *row);
  memcpy (row - 1, row - pitch - 1, (width + 2) * sizeof *row);
}

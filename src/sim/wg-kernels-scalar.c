/* The reference: the rules as they are stated, a cell or a pixel at a time. */
#include "sim/wg-kernels.h"

static inline void
put_pixel (const WgWaterPass *pass, int x, int y, int slope)
{
  x &= pass->width - 1;
  y &= pass->height - 1;
  pass->pixels[y * pass->width + x] = pass->table[512 + slope];
}

static void
run_water (const WgWaterPass *given)
{
  /* This is a copy, so that the compiler need not fear that each byte stored has changed the sizes.
   */
  const WgWaterPass pass = *given;
  const int e = pass.e;
  const WgPlane p = wg_plane (pass.field, pass.width, pass.height, 1 - e);

  for (int y = 0; y < p.height; y++)
    for (int x = 0; x < p.width; x++)
      {
        guint8 *n = &pass.field[y * pass.width + e * p.width + x];
        int u = x + e, v = y + e;
        int k = wg_plane_at (&p, u - 1, v - 1) + wg_plane_at (&p, u, v - 1) +
                wg_plane_at (&p, u - 1, v) + wg_plane_at (&p, u, v) - 2 * *n;
        int g = wg_plane_slope (&p, u, v), g_left = wg_plane_slope (&p, u - 1, v);
        int upper = wg_plane_upper_slope (&p, u, u, v, pass.rounds_late);
        int upper_left = wg_plane_upper_slope (&p, u - 1, u, v, pass.rounds_late);

        *n = wg_water_table_at (k);
        put_pixel (&pass, 2 * x + e, 2 * y + e, 2 * g);
        put_pixel (&pass, 2 * x + e - 1, 2 * y + e, g_left + g);
        put_pixel (&pass, 2 * x + e, 2 * y + e - 1, upper);
        put_pixel (&pass, 2 * x + e - 1, 2 * y + e - 1, upper_left);
      }

  if (pass.source == NULL)
    return;
  for (gsize y = 0; y < (gsize) pass.height; y++)
    wg_refract_row (pass.pixels + y * pass.width, pass.source + y * pass.width, pass.width);
}

static void
run_fire (const WgFirePass *given)
{
  const WgFirePass pass = *given;
  const gsize width = pass.width, y_mask = pass.height - 1;
  const guint8 *before = memcpy (pass.scratch, pass.pixels, width * pass.height);
  /* Even in place, the last row of a fire that does not rise reads row 0 as it was before. */
  const guint8 *rows = pass.in_place ? pass.pixels : before;
  const guint8 *rows_below = pass.in_place && pass.rising ? pass.pixels : before;

  for (gsize y = 0; y <= y_mask; y++)
    {
      const guint8 *row = rows + ((y + pass.rising) & y_mask) * width;
      const guint8 *below = rows_below + ((y + pass.rising + 1) & y_mask) * width;

      for (int x = 0; x < pass.width; x++)
        pass.pixels[y * width + x] = pass.table[wg_fire_sum (row, below, pass.width, x)];
    }
}

const WgKernels wg_kernels_scalar = { "scalar", run_water, run_fire };

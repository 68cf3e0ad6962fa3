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
  /* A copy, so that the compiler need not fear that each byte stored has changed the sizes. */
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
        int m = wg_plane_mean_slope (&p, u, v), m_left = wg_plane_mean_slope (&p, u - 1, v);

        *n = wg_water_table_at (k);
        put_pixel (&pass, 2 * x + e, 2 * y + e, 2 * g);
        put_pixel (&pass, 2 * x + e - 1, 2 * y + e, g_left + g);
        put_pixel (&pass, 2 * x + e, 2 * y + e - 1, 2 * m);
        put_pixel (&pass, 2 * x + e - 1, 2 * y + e - 1, m_left + m);
      }

  if (pass.source == NULL)
    return;
  for (int y = 0; y < pass.height; y++)
    for (int x = 0; x < pass.width; x++)
      {
        guint8 *pixel = &pass.pixels[y * pass.width + x];

        *pixel = pass.source[y * pass.width + ((x + *pixel) & (pass.width - 1))];
      }
}

static void
run_fire (const WgFirePass *given)
{
  const WgFirePass pass = *given;

  for (int y = 0; y < pass.height; y++)
    for (int x = 0; x < pass.width; x++)
      pass.pixels[y * pass.width + x] = pass.table[wg_fire_sum (&pass, x, y)];
}

const WgKernels wg_kernels_scalar = { "scalar", run_water, run_fire };

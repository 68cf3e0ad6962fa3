/* The passes that touch every pixel, once for each instruction set. All give the same bytes as the
 * scalar reference. Sizes are powers of two, from 8 to WG_MAX_SIM_SIDE. */
#pragma once

#include <glib.h>

#define WG_RENDER_TABLE_SIZE 1024
#define WG_NO_WAVE_AMP (-1)

#if defined(__x86_64__) || defined(__i386__)
#define WG_X86 1
#else
#define WG_X86 0
#endif

typedef struct
{
  int width;
  int height;
  int e; /* 1 advances plane B from A, 0 the reverse */
  guint8 *field;
  guint8 *pixels;
  const guint8 *table;
  int wave_amp;         /* if TABLE is the refraction table for it; else WG_NO_WAVE_AMP */
  const guint8 *source; /* of the same size, and at most 256 wide; NULL for no refraction */
} WgWaterPass;

typedef struct
{
  int width;
  int height;
  int rising;
  int render_heat;
  const guint8 *table; /* the one for RENDER_HEAT */
  const guint8 *from;  /* with a readable byte before and after it */
  guint8 *pixels;
} WgFirePass;

typedef struct
{
  const char *name;
  void (*water) (const WgWaterPass *pass);
  void (*fire) (const WgFirePass *pass);
} WgKernels;

extern const WgKernels wg_kernels_scalar;
#if WG_X86
extern const WgKernels wg_kernels_sse2;
extern const WgKernels wg_kernels_avx2;
extern const WgKernels wg_kernels_avx512;
#endif

/* Those that this processor can run, from the reference at 0 to the fastest; then NULL. */
const WgKernels *wg_kernels_get (guint index);
const WgKernels *wg_kernels_get_best (void);

/* What follows is the rules themselves, shared by the reference and by the explanations. */

/* One of the two planes of a water field. Its coordinates wrap. */
typedef struct
{
  const guint8 *cells;
  int width;
  int height;
} WgPlane;

/* Plane A is 0 and B is 1; `width` and `height` are the texture's. */
static inline WgPlane
wg_plane (const guint8 *field, int width, int height, int which)
{
  return (WgPlane){ field + (gsize) which * (width / 2), width / 2, height / 2 };
}

static inline int
wg_plane_at (const WgPlane *plane, int x, int y)
{
  return plane->cells[(y & (plane->height - 1)) * 2 * plane->width + (x & (plane->width - 1))];
}

/* g (u, v) */
static inline int
wg_plane_slope (const WgPlane *plane, int u, int v)
{
  return wg_plane_at (plane, u, v) - wg_plane_at (plane, u - 2, v);
}

/* m (u, v) */
static inline int
wg_plane_mean_slope (const WgPlane *plane, int u, int v)
{
  return (wg_plane_slope (plane, u, v - 1) + wg_plane_slope (plane, u, v)) >> 1;
}

/* Entry `k` + 512 of the engine's water table. */
static inline int
wg_water_table_at (int k)
{
  return CLAMP ((k >> 1) + (k < 256), 0, 255);
}

/* The index into Fire's render table for one pixel. */
static inline int
wg_fire_sum (const WgFirePass *pass, int x, int y)
{
  int x_mask = pass->width - 1, y_mask = pass->height - 1;
  const guint8 *row = pass->from + (gsize) ((y + pass->rising) & y_mask) * pass->width;
  const guint8 *below = pass->from + (gsize) ((y + pass->rising + 1) & y_mask) * pass->width;

  return row[(x - 1) & x_mask] + row[x] + row[(x + 1) & x_mask] + below[x];
}

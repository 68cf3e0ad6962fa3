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
  int wave_amp;         /* if `table` is the refraction table for it; else WG_NO_WAVE_AMP */
  gboolean rounds_late; /* see WgEngineRules */
  const guint8 *source; /* of the same size; NULL for no refraction */
} WgWaterPass;

typedef struct
{
  int width;
  int height;
  int rising;
  gboolean in_place;
  int render_heat;
  const guint8 *table; /* the one for `render_heat` */
  guint8 *pixels;
  guint8 *scratch; /* of wg_fire_count_scratch_bytes (), for a copy of the pixels */
} WgFirePass;

/* The copy has room for this many bytes before it, and after each of its columns. */
#define WG_FIRE_MARGIN 64

static inline gsize
wg_fire_count_scratch_bytes (gsize width, gsize height)
{
  return WG_FIRE_MARGIN + width * (height + WG_FIRE_MARGIN);
}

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

/* The horizontal slope at a cell. */
static inline int
wg_plane_slope (const WgPlane *plane, int u, int v)
{
  return wg_plane_at (plane, u, v) - wg_plane_at (plane, u - 2, v);
}

/* The slope that a pixel between rows v - 1 and v looks up. Its columns may be the same one. */
static inline int
wg_plane_upper_slope (const WgPlane *plane, int left, int right, int v, gboolean rounds_late)
{
  int one = wg_plane_slope (plane, left, v - 1) + wg_plane_slope (plane, left, v);
  int other = wg_plane_slope (plane, right, v - 1) + wg_plane_slope (plane, right, v);

  return rounds_late ? (one + other) / 2 : (one >> 1) + (other >> 1);
}

/* Entry `k` + 512 of the engine's water table. */
static inline int
wg_water_table_at (int k)
{
  return CLAMP ((k >> 1) + (k < 256), 0, 255);
}

/* Replaces a row of displacements by the texels of the source's row that they point at. */
static inline void
wg_refract_row (guint8 *pixels, const guint8 *source, int width)
{
  for (int x = 0; x < width; x++)
    pixels[x] = source[(x + pixels[x]) & (width - 1)];
}

/* The index into Fire's render table for column `x`, from the two rows that it taps. */
static inline int
wg_fire_sum (const guint8 *row, const guint8 *below, int width, int x)
{
  return row[(x - 1) & (width - 1)] + row[x] + row[(x + 1) & (width - 1)] + below[x];
}

#include "render/cpu/wg-cpu-facets.h"

#include <stdbool.h>

/* Copies by value, so that the compiler knows that writing pixels cannot change them. */
typedef struct
{
  WgFacet facet;
  WgImage image;
  WgPaintParams params;
} Facet;

/* The depths, and the colours behind a paint that blends, cover the area. */
typedef struct
{
  WgImage *target;
  WgRect area;
  int *depths;
  WgColour *behind;
} Band;

static inline WgColour
fetch (const WgImage *image, int x, int y)
{
  gsize texel = (gsize) y * image->width + x;

  return image->indices != NULL ? image->palette[image->indices[texel]] : image->colours[texel];
}

#define PURE static inline __attribute__ ((always_inline))
#define FACET const Facet *
#define WORD(index) facet->facet.words[index]
#define PAINT(name) facet->params.name
#define TO_INT(value) ((int) (value))
#define TO_UINT(value) ((uint) (value))
#define FETCH(x, y) fetch (&facet->image, x, y)
#define DIVIDE(a, b, bits) ((uint) (((guint64) (a) << (bits)) / (b)))
#define MULTIPLY(a, b) ((int) ((gint64) (a) * (b) / (1 << UNIT_BITS)))
#define ROOT(a) ((uint) sqrt (4096.0 * (a)))

#include "shaders/blend.glsl"
#include "shaders/facet-pixel.glsl"
#include "shaders/sphere-pixel.glsl"

static Facet
prepare (const WgPaint *paint)
{
  static WgColour no_texel;

  return (Facet){ .image = paint->image != NULL ? *paint->image : (WgImage){ .colours = &no_texel },
                  .params = wg_paint_get_params (paint) };
}

/* Narrows the columns of a row from `start` to `end` to those that the edges cover. */
PURE void
find_span (const Facet *facet, int y, int *start, int *end)
{
  for (int edge = FACET_EDGE_0; edge <= FACET_EDGE_2; edge += 3)
    {
      int value = plane_at (facet, edge, 0, y), step = (int) facet->facet.words[edge + 1];

      if (value < 0 && step > 0)
        *start = MAX (*start, (-value - 1) / step + 1);
      else if (value < 0)
        *end = 0;
      else if (step < 0)
        *end = MIN (*end, value / -step + 1);
    }
}

PURE void
draw_facet (const Band *band, Facet own, gboolean is_sphere, int sampling)
{
  const Facet *facet = &own;
  WgRect box = wg_facet_get_box (&facet->facet), part = wg_rect_intersect (box, band->area);

  for (int y = part.y - box.y; y < part.y + part.height - box.y; y++)
    {
      gssize row = (gssize) (y + box.y - band->area.y) * band->area.width + box.x - band->area.x;
      WgColour *pixels = band->target->colours + (gsize) (y + box.y) * band->target->width + box.x;
      int start = part.x - box.x, end = start + part.width, *depths = band->depths;

      if (!is_sphere)
        find_span (facet, y, &start, &end);
      for (int x = start; x < end; x++)
        {
          int chord = is_sphere ? sphere_chord (facet, x, y) : 0;
          int depth = is_sphere ? sphere_depth (facet, x, y, chord) : facet_depth (facet, x, y);

          if (depth < 0 || depth > depths[row + x])
            continue;

          WgColour colour = is_sphere ? sphere_colour (facet, x, y, chord, sampling)
                                      : facet_colour (facet, x, y, sampling);
          if (colour == 0)
            continue;
          depths[row + x] = depth;
          pixels[x] =
              facet_finish (facet, colour, band->behind != NULL ? band->behind[row + x] : 0);
        }
    }
}

static void
keep_behind (Band *band)
{
  WgRect area = band->area;

  if (band->behind == NULL)
    band->behind = g_new (WgColour, (gsize) area.width * area.height);
  for (int y = 0; y < area.height; y++)
    memcpy (band->behind + (gsize) y * area.width,
            band->target->colours + (gsize) (area.y + y) * band->target->width + area.x,
            area.width * sizeof (WgColour));
}

static void
draw_batch (Band *band, const WgFacetBatch *batch, const WgFacet *items)
{
  Facet facet = prepare (&batch->paint);
  gboolean needs_behind = facet.params.blends;

  for (const WgFacet *next = items; next < items + batch->n_facets; next++)
    {
      int top = next->words[FACET_TOP], height = next->words[FACET_HEIGHT];

      if (top >= band->area.y + band->area.height || top + height <= band->area.y)
        continue;
      if (needs_behind)
        keep_behind (band);
      needs_behind = FALSE;
      facet.facet = *next;
      if (batch->is_spheres)
        draw_facet (band, facet, TRUE, facet.params.sampling);
      else if (facet.params.sampling == SAMPLING_NONE)
        draw_facet (band, facet, FALSE, SAMPLING_NONE);
      else if (facet.params.sampling == SAMPLING_ONE_LEVEL)
        draw_facet (band, facet, FALSE, SAMPLING_ONE_LEVEL);
      else
        draw_facet (band, facet, FALSE, SAMPLING_MIPS);
    }
}

void
wg_cpu_facets_draw (WgImage *target, WgRect area, const WgFacets *facets)
{
  gsize n_pixels = (gsize) area.width * area.height;

  if (n_pixels == 0)
    return;

  Band band = { target, area, memset (g_new (int, n_pixels), 0x7F, n_pixels * sizeof (int)) };
  for (guint i = 0; i < facets->batches->len; i++)
    {
      const WgFacetBatch *batch = &g_array_index (facets->batches, WgFacetBatch, i);

      if (batch->n_facets > 0)
        draw_batch (&band, batch, &g_array_index (facets->items, WgFacet, batch->first_facet));
    }
  g_free (band.depths);
  g_free (band.behind);
}

WgColour
wg_cpu_facets_sample (const WgPaint *paint, float u, float v, float level)
{
  Facet facet = prepare (paint);
  const int sides[] = { facet.params.width, facet.params.height };
  int coordinates[2];

  for (int i = 0; i < 2; i++)
    {
      double texels = fmod ((i == 0 ? u : v) * (float) sides[i], sides[i]);

      coordinates[i] = isfinite (texels)
                           ? (int) floor (ldexp (texels, TEXEL_BITS)) + (sides[i] << TEXEL_BITS)
                           : 0;
    }
  return fade_texel (&facet, sample_paint (&facet, coordinates[0], coordinates[1],
                                           (int) ldexp (fmax (0, fmin (level, 32)), SHADE_BITS),
                                           facet.params.sampling));
}

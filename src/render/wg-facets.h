/* Triangles, lines and spheres on screen, with depth. They are projected, clipped and turned into
 * integer planes here, once, so that no float decides a pixel on either back end. Each set of
 * facets has a depth buffer of its own, and of two things at one depth the later wins.
 *
 * A set belongs to its maker until it is given to a drawing. It holds the images of its paints. */
#pragma once

#include "render/wg-projection.h"

#include "shaders/facet-words.glsl"

typedef struct
{
  float position[3];
  float uv[2];     /* 0 to 1 across the image, from its first texel's outer corner; repeats */
  WgColour colour; /* multiplies the texel */
} WgFacetVertex;

typedef enum
{
  WG_ALPHA_OPAQUE,
  WG_ALPHA_STORED,  /* the picture gets the paint's alpha */
  WG_ALPHA_BLENDED, /* the nearest of what has this paint, over whatever was drawn before it */
} WgAlphaUse;

/* All zeros is plain colour. */
typedef struct
{
  WgImage *image;
  gboolean smooth;
  gboolean cut_out;      /* texels that are less than half opaque are not drawn */
  gboolean cull;         /* triangles that run clockwise on screen are not drawn */
  gboolean pure_corners; /* a smoothed texel is unmixed at its top left corner, not its centre */
  int mip_height;        /* unless 0, the image is a mip stack whose level 0 has so many rows */
  float fade;            /* of texels, towards white */
  WgAlphaUse alpha_use;
  int alpha;
} WgPaint;

/* A paint as the pixel functions take it. */
typedef struct
{
  int width, height, smoothed, cut_out, last_mip, fade, alpha, blends;
  int sampling;
} WgPaintParams;

typedef struct
{
  guint32 words[FACET_WORDS];
} WgFacet;

typedef struct
{
  WgPaint paint;
  guint first_facet;
  guint n_facets;
  gboolean is_spheres;
} WgFacetBatch;

typedef struct
{
  WgRect area;
  WgProjection projection;
  GArray *items;   /* WgFacet */
  GArray *batches; /* WgFacetBatch */
} WgFacets;

/* Nothing is drawn outside `area`, which must be inside the drawing. */
WgFacets *wg_facets_new (WgRect area, const WgProjection *projection);
void wg_facets_free (WgFacets *facets);

/* Sets the paint of the triangles that follow. */
void wg_facets_set_paint (WgFacets *facets, const WgPaint *paint);
/* A triangle with a corner that is not finite is left out. */
void wg_facets_add_triangle (WgFacets *facets, const WgFacetVertex corners[3]);
/* `width` is in pixels. The line is brought nearer by `lift`, a fraction of the range of depth: a
 * little shows it on a surface that it lies in, and 1 shows it over everything. */
void wg_facets_add_line (WgFacets *facets,
                         const float from[3],
                         const float to[3],
                         WgColour colour,
                         double width,
                         double lift);

/* These are for the makers of facets, and for the back ends. */
void wg_facets_add_facet (WgFacets *facets, const WgFacet *facet, gboolean is_sphere);
WgRect wg_facet_get_box (const WgFacet *facet);
WgPaintParams wg_paint_get_params (const WgPaint *paint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFacets, wg_facets_free)

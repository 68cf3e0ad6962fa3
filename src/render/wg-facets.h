/* Triangles, lines and spheres on screen, with depth. They are projected, clipped and turned into
 * integer planes here, once, so that no float decides a pixel on either back end. Each facets has a
 * depth buffer of its own; of two things at one depth, the later wins. A facets holds its images.
 */
#pragma once

#include "model/wg-vector.h"
#include "render/wg-layer.h"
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

/* It wears the paint's image by longitude and latitude, from the pole at its second axis. */
typedef struct
{
  WgVector centre;
  WgVector axes[3]; /* of unit length, and right-handed */
  double radius;
  double repeats;  /* of the image, both ways */
  WgColour colour; /* where there is no image */
  WgVector light;  /* towards it, as long as it is strong; with the ambient light at most 1 */
  double ambient;
} WgSphere;

/* The mip level at a point of the screen, which may be outside the triangle. */
typedef double (*WgLevelFunc) (double x, double y, gconstpointer data);

/* What the maker calls a triangle, for picking. A negative group cannot be picked. */
typedef struct
{
  int group;
  int item;
} WgTag;

#define WG_NO_TAG ((WgTag){ -1, -1 })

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
  GArray *tags;    /* a WgTag for each */
  GArray *batches; /* WgFacetBatch */
} WgFacets;

/* Nothing is drawn outside AREA, which must be inside the drawing. */
WgFacets *wg_facets_new (WgRect area, const WgProjection *projection);
void wg_facets_free (WgFacets *facets);

/* For the triangles that follow. */
void wg_facets_set_paint (WgFacets *facets, const WgPaint *paint);
/* One with a corner that is not finite is left out. */
void wg_facets_add_triangle (WgFacets *facets, const WgFacetVertex corners[3], WgTag tag);
/* For a paint with mips. */
void wg_facets_add_mipmapped_triangle (WgFacets *facets,
                                       const WgFacetVertex corners[3],
                                       WgLevelFunc level,
                                       gconstpointer data);
/* It is seen from outside only, and in perspective only. It cannot be picked. */
void wg_facets_add_sphere (WgFacets *facets, const WgSphere *sphere);
/* WIDTH is in pixels. The line is brought nearer by LIFT, a fraction of the range of depth: a
 * little shows it on a surface that it lies in, and 1 shows it over everything. */
void wg_facets_add_line (WgFacets *facets,
                         const float from[3],
                         const float to[3],
                         WgColour colour,
                         double width,
                         double lift);

/* For the makers of facets, and the back ends. */
void wg_facets_add_facet (WgFacets *facets, const WgFacet *facet, WgTag tag, gboolean is_sphere);
WgRect wg_facet_get_box (const WgFacet *facet);
WgPaintParams wg_paint_get_params (const WgPaint *paint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFacets, wg_facets_free)

/* Triangles and lines on screen, with depth. They are projected, clipped and turned into integer
 * planes here, once, so that no float decides a pixel on either back end. Each mesh has a depth
 * buffer of its own; of two things at one depth, the later wins. A mesh holds its images. */
#pragma once

#include "render/wg-layer.h"
#include "render/wg-projection.h"

#include "shaders/facet-words.glsl"

typedef struct
{
  float position[3];
  float uv[2];     /* 0 to 1 across the image, from its first texel's outer corner; repeats */
  WgColour colour; /* multiplies the texel */
} WgVertex;

/* All zeros is plain colour. */
typedef struct
{
  WgImage *image;
  gboolean smooth;
  gboolean cut_out; /* texels that are less than half opaque are not drawn */
  gboolean cull;    /* triangles that run clockwise on screen are not drawn */
} WgPaint;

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
} WgBatch;

typedef struct
{
  WgRect area;
  WgProjection projection;
  GArray *facets;  /* WgFacet */
  GArray *tags;    /* a WgTag for each */
  GArray *batches; /* WgBatch */
} WgMesh;

/* Nothing is drawn outside AREA, which must be inside the drawing. */
WgMesh *wg_mesh_new (WgRect area, const WgProjection *projection);
void wg_mesh_free (WgMesh *mesh);

/* For the triangles that follow. */
void wg_mesh_set_paint (WgMesh *mesh, const WgPaint *paint);
/* One with a corner that is not finite is left out. */
void wg_mesh_add_triangle (WgMesh *mesh, const WgVertex corners[3], WgTag tag);
/* WIDTH is in pixels. The line is brought nearer by LIFT, a fraction of the range of depth: a
 * little shows it on a surface that it lies in, and 1 shows it over everything. */
void wg_mesh_add_line (WgMesh *mesh,
                       const float from[3],
                       const float to[3],
                       WgColour colour,
                       double width,
                       double lift);

WgRect wg_facet_get_box (const WgFacet *facet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMesh, wg_mesh_free)

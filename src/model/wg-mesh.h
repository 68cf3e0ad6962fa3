/* Indexed triangles in a space of their own. A vertex stores only the attributes that its mesh was
 * made with, and a triangle takes 16 bytes, so that millions of them fit in memory.
 *
 * A mesh is reference-counted. Its maker fills it in. Once it is shared it never changes, so any
 * thread may read it and its id can key a cache. */
#pragma once

#include "image/wg-image.h"
#include "model/wg-space.h"

/* Every vertex has a position. These are what it may have as well. */
typedef enum
{
  WG_VERTEX_UV = 1 << 0,
  WG_VERTEX_NORMAL = 1 << 1,
  WG_VERTEX_LAYER_UV = 1 << 2,
  WG_VERTEX_LIGHT_UV = 1 << 3,
  WG_VERTEX_COLOUR = 1 << 4,
} WgVertexAttributes;

typedef struct
{
  float position[3];
  float uv[2];       /* for a material's base layer; v runs down the image */
  float normal[3];   /* need not be of unit length */
  float layer_uv[2]; /* for its other layers */
  float light_uv[2]; /* in texels of the batch's lightmap */
  WgColour colour;
} WgVertex;

typedef struct
{
  guint32 vertices[3]; /* anticlockwise as seen from the front */
} WgTriangle;

/* A face is what the file calls one: the thing that the user selects. */
typedef struct
{
  int face : 28;
  guint inner_edges : 3; /* bit N: the edge opposite corner N lies inside its polygon */
  guint continues : 1;   /* it belongs to the polygon of the triangle before it */
} WgTriangleInfo;

#define WG_NO_FACE (-1)
#define WG_NO_LIGHTMAP (-1)

/* A run of triangles that are drawn alike. It is never empty. */
typedef struct
{
  guint first;
  guint count;
  guint material;  /* counted from the first material of the part that shows the mesh */
  int lightmap;    /* one of the model's, or WG_NO_LIGHTMAP */
  WgVector centre; /* of its first polygon; blended batches are sorted by it */
} WgMeshBatch;

/* The order of a polygon's corners, as seen from its front. */
typedef enum
{
  WG_ANTICLOCKWISE,
  WG_CLOCKWISE,
} WgWinding;

typedef struct
{
  guint64 id;
  WgVertexAttributes attributes;
  GArray *vertices;  /* packed: the position, and then each attribute in the order above */
  GArray *triangles; /* WgTriangle */
  GArray *infos;     /* a WgTriangleInfo for each triangle */
  GArray *batches;   /* WgMeshBatch */
  WgBox bounds;      /* of its vertices; the maker may widen it */

  /*< private >*/
  guint vertex_size;
  WgMeshBatch next_batch;
  gboolean starts_batch;
  gpointer bvh;
} WgMesh;

WgMesh *wg_mesh_new (WgVertexAttributes attributes);
WgMesh *wg_mesh_ref (WgMesh *mesh);
void wg_mesh_unref (WgMesh *mesh);

/* The triangles that follow form a new batch. Until the first call they have material 0 and no
 * lightmap. */
void wg_mesh_start_batch (WgMesh *mesh, guint material, int lightmap);
/* Returns its index. */
guint wg_mesh_add_vertex (WgMesh *mesh, const WgVertex *vertex);
/* Its vertices must have been added already. */
void wg_mesh_add_triangle (WgMesh *mesh, WgTriangle triangle, int face);
/* Adds the corners of a convex polygon as new vertices, and a fan of triangles over them. */
void wg_mesh_add_polygon (
    WgMesh *mesh, const WgVertex *corners, guint n_corners, WgWinding winding, int face);

/* Returns where one attribute lies in a packed vertex, in bytes. The mesh must have it. */
gsize wg_mesh_get_offset (const WgMesh *mesh, WgVertexAttributes attribute);
/* Attributes that the mesh lacks are zero, except for the colour, which is white. */
WgVertex wg_mesh_get_vertex (const WgMesh *mesh, guint index);
/* Returns the batch that holds a triangle. It is borrowed. */
const WgMeshBatch *wg_mesh_find_batch (const WgMesh *mesh, guint triangle);
/* Returns how many triangles the polygon that starts at triangle `first` has. */
guint wg_mesh_measure_polygon (const WgMesh *mesh, guint first);

/* The rest are for inner loops, and check nothing. */

static inline const float *
wg_mesh_get_position (const WgMesh *mesh, guint vertex)
{
  return (const float *) (mesh->vertices->data + (gsize) vertex * mesh->vertex_size);
}

/* Returns the index of the vertex at one corner of a triangle. */
static inline guint
wg_mesh_get_corner (const WgMesh *mesh, guint triangle, int corner)
{
  return g_array_index (mesh->triangles, WgTriangle, triangle).vertices[corner];
}

static inline const float *
wg_mesh_get_corner_position (const WgMesh *mesh, guint triangle, int corner)
{
  return wg_mesh_get_position (mesh, wg_mesh_get_corner (mesh, triangle, corner));
}

static inline WgTriangleInfo
wg_mesh_get_info (const WgMesh *mesh, guint triangle)
{
  return g_array_index (mesh->infos, WgTriangleInfo, triangle);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMesh, wg_mesh_unref)

/* What the faces of every family of map come to, and the triangles of one face. In Titanfall and
 * Apex a face is a mesh. */
#pragma once

#include "model/wg-mesh.h"

#define WG_NO_RECORD (-1)

typedef enum
{
  WG_MAP_QUAKE,
  WG_MAP_GOLDSRC,
  WG_MAP_QUAKE2,
  WG_MAP_QUAKE3,
  WG_MAP_SOURCE,
  WG_MAP_TITANFALL,
  WG_MAP_APEX,
} WgMapEngine;

typedef enum
{
  WG_FACE_DRAWN,
  WG_FACE_SKY,
  WG_FACE_HIDDEN,
  WG_FACE_DROPPED, /* it is damaged, and has no triangles */
  WG_N_FACE_KINDS,
} WgFaceKind;

typedef enum
{
  WG_FORM_POLYGON,
  WG_FORM_TRIANGLES,
  WG_FORM_PATCH,
  WG_FORM_DISPLACEMENT,
  WG_N_FACE_FORMS,
} WgFaceForm;

typedef enum
{
  WG_FACE_FULLBRIGHT = 1 << 0, /* without a lightmap it has full light, and is not black */
  WG_FACE_BUMPED = 1 << 1,     /* each of its light styles has four blocks */
} WgFaceFlags;

/* The numbers are records of the map, or WG_NO_RECORD. */
typedef struct
{
  gint32 material; /* one of the geometry's, always */
  gint32 model;
  gint32 texture_info; /* or its material sort */
  gint32 displacement;
  gint32 page; /* of lightmaps, in the families that have pages */
  guint32 n_triangles;
  guint8 kind;    /* WgFaceKind */
  guint8 form;    /* WgFaceForm */
  guint8 flags;   /* WgFaceFlags */
  guint8 opacity; /* as its own flags give it, from 0 to 255 */
} WgMapFace;

/* The space is that of the face's model. Texture coordinates count texels in the families whose
 * faces are polygons, and repeats in the others. Light coordinates run from 0 to 1 over a page, or
 * over a displacement; a polygon has none, since they follow from its corners. */
typedef struct
{
  GArray *vertices;  /* WgVertex; those of a polygon run clockwise round it */
  GArray *triangles; /* WgTriangle */

  /*< private >*/
  GArray *records; /* the record of each vertex that triangles may share */
  guint *recent;   /* the vertex that a record last became, by the record's lowest bits */
} WgFaceShape;

/* A shape lives on the stack, and is reused from face to face. */
WgFaceShape wg_face_shape_make (void);
void wg_face_shape_clear (WgFaceShape *shape);
double wg_face_shape_measure_area (const WgFaceShape *shape);

/* The rest are for the readers of faces. */

void wg_face_shape_reset (WgFaceShape *shape);
/* Returns a new vertex, which is zero but for its white colour, until the next is added. */
WgVertex *wg_face_shape_add_vertex (WgFaceShape *shape);
/* Returns the number of the vertex for a record. `added` is that vertex if it is new and has to be
 * filled in, and otherwise NULL. A shape has only such vertices, or none. */
guint wg_face_shape_share_vertex (WgFaceShape *shape, guint32 record, WgVertex **added);
/* The corners run clockwise, as they do in every map. */
void wg_face_shape_add_triangle (WgFaceShape *shape, guint a, guint b, guint c);

static inline WgVertex *
wg_face_shape_get_vertex (const WgFaceShape *shape, guint index)
{
  return &g_array_index (shape->vertices, WgVertex, index);
}

static inline WgVector
wg_face_shape_get_corner (const WgFaceShape *shape, guint triangle, int corner)
{
  guint index = g_array_index (shape->triangles, WgTriangle, triangle).vertices[corner];

  return wg_vector (wg_face_shape_get_vertex (shape, index)->position);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgFaceShape, wg_face_shape_clear)

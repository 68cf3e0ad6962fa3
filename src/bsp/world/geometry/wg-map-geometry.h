/* The faces and models of a BSP map of any family, with nothing from outside the map. Every face is
 * checked as it is loaded, and one that is damaged is dropped. Triangles are not kept: they are
 * made again from the records for whoever asks.
 *
 * A geometry holds a reference on its map and never changes, so any thread may read it. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "bsp/world/geometry/wg-face-reader.h"

/* A run of faces. Model 0 is the world, and entities name the others. */
typedef struct
{
  guint first_face;
  guint n_faces;
} WgMapSubmodel;

/* These are of the world alone, and all but the first of its drawn faces. */
typedef struct
{
  guint n_faces[WG_N_FACE_KINDS];
  guint64 n_triangles;
  double area;
  guint n_curved; /* patches and displacements */
  double curved_area;
  WgBox bounds;
} WgMapTotals;

typedef struct
{
  WgBsp *bsp;
  WgMapEngine engine;
  GArray *faces;  /* a WgMapFace for each record */
  GArray *models; /* a WgMapSubmodel for each record */
  WgMapTotals totals;
  guint n_dropped; /* faces, of any model */

  WgFaceReader reader;
  WgRecordArray model_records;
} WgMapGeometry;

/* Whatever cannot be read is added to `problems`, which may be NULL, and is left out. It fails only
 * if it is cancelled. It may block. */
WgMapGeometry *wg_map_geometry_load (WgBsp *bsp,
                                     WgProblems *problems,
                                     GCancellable *cancellable,
                                     GError **error);
void wg_map_geometry_free (WgMapGeometry *geometry);

/* Replaces what `shape` holds with the triangles of one face. */
void wg_map_geometry_get_shape (const WgMapGeometry *geometry, guint face, WgFaceShape *shape);
/* Returns whether the texture coordinates of its shapes count texels. */
gboolean wg_map_geometry_counts_texels (const WgMapGeometry *geometry);

/* The results of these are borrowed. */

static inline const WgMapFace *
wg_map_geometry_get_face (const WgMapGeometry *geometry, guint face)
{
  return &g_array_index (geometry->faces, WgMapFace, face);
}

static inline const WgMapMaterial *
wg_map_geometry_get_material (const WgMapGeometry *geometry, guint material)
{
  return &g_array_index (geometry->reader.materials, WgMapMaterial, material);
}

static inline const WgRecordArray *
wg_map_geometry_get_face_records (const WgMapGeometry *geometry)
{
  return &geometry->reader.lumps[0];
}

static inline const WgRecordArray *
wg_map_geometry_get_info_records (const WgMapGeometry *geometry)
{
  return &geometry->reader.lumps[1];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMapGeometry, wg_map_geometry_free)

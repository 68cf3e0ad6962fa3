/* A level made ready to draw: its triangles, in batches of one material and one set of flags. It is
 * counted, holds its level, and never changes. */
#pragma once

#include "render/wg-world.h"
#include "unreal/levels/wg-lightmaps.h"

typedef struct
{
  int node;
  guint first; /* vertices */
  guint count;
  WgVector centre;
  double radius;
} WgPolygon;

/* Its surfaces are drawn alike. A blended surface has a batch to itself. */
typedef struct
{
  guint surface; /* the first of them */
  int atlas;     /* -1 if they are unlit */
  guint first_polygon;
  guint n_polygons;
} WgLevelBatch;

typedef struct
{
  WgLevel *level;
  GArray *places; /* WgLightPlace */
  WgGeometry *geometry;
  GArray *polygons;
  GArray *batches; /* opaque, then masked, then blended */
  WgVector centre; /* of the box around it all */
  double radius;
} WgLevelMesh;

/* Reads the level and its pictures, but builds no lightmap. */
WgLevelMesh *wg_level_mesh_load (WgGame *game,
                                 WgUePackage *package,
                                 WgProblems *problems,
                                 GCancellable *cancellable,
                                 GError **error);
WgLevelMesh *wg_level_mesh_ref (WgLevelMesh *mesh);
void wg_level_mesh_unref (WgLevelMesh *mesh);

/* The nearest drawn surface along a ray, or -1. HIT gets the point. */
int wg_level_mesh_cast (const WgLevelMesh *mesh, WgVector from, WgVector along, WgVector *hit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLevelMesh, wg_level_mesh_unref)

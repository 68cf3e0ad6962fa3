/* A vertex or skeletal mesh with all that it takes to pose it: its frames, or its animation from
 * whichever package has that. A mesh is counted, holds its game, and never changes. */
#pragma once

#include "core/wg-inspection.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

typedef struct
{
  WgGame *game;
  WgExport export;
  const WgUeMesh *data;    /* triangles, texture slots and the skeleton */
  int n_vertices;          /* of one frame, or the skeleton's points */
  const GArray *sequences; /* WgUeSequence: its own, or its animation's */

  GBytes *frames;                 /* the stored vertices; NULL in a skeletal mesh */
  const WgUeAnimation *animation; /* NULL in a vertex mesh, and where there is none */
  int *tracks;                    /* for each bone, the animation's bone of its name, or -1 */

  /*< private >*/
  WgUeObject *objects[2];
} WgUnrealMesh;

/* It may block. A skeletal mesh takes `animation`, or its default one if that is NULL. One that is
 * missing or damaged is added to `warnings`, which may be NULL, and leaves the reference pose. */
WgUnrealMesh *wg_unreal_mesh_load (WgGame *game,
                                   const WgExport *export,
                                   const WgExport *animation,
                                   WgProblems *warnings,
                                   GError **error);
WgUnrealMesh *wg_unreal_mesh_ref (WgUnrealMesh *mesh);
void wg_unreal_mesh_unref (WgUnrealMesh *mesh);

/* The position among `sequences` of the one with this name in any letter case, or -1. */
int wg_unreal_mesh_find_sequence (const WgUnrealMesh *mesh, const char *name);
/* Its frames a second, or the usual rate if what it stores is none. */
double wg_sequence_get_rate (const WgUeSequence *sequence);

/* The mesh capability says which export a node is, if it is a mesh that can be read. The game is
 * borrowed from the node. */
typedef struct
{
  WgGame *game;
  WgExport export;
} WgMeshSource;

/* Gives the inspection of a mesh or an animation its facts, its warnings and that capability. */
void wg_unreal_mesh_inspect (WgGame *game, const WgUeObject *object, WgInspection *inspection);

WG_DEFINE_CAPABILITY (WgMeshSource, unreal_mesh, g_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUnrealMesh, wg_unreal_mesh_unref)

/* The world of a map: its model, checked, and the materials of its surfaces. A world is
 * reference-counted, owns all of that, and holds its game. Once its maker has loaded the materials'
 * pictures, if it wants them, it never changes.
 */
#pragma once

#include "model/wg-vector.h"
#include "unreal/levels/wg-resolved-material.h"
#include "unreal/levels/wg-unreal-materials.h"
#include "unreal/package/wg-ue-object.h"

typedef struct
{
  float pan_speeds[2];
  guint8 ambient[3]; /* hue, saturation and brightness */
  int environment;   /* a reference to its EnvironmentMap, or 0 */
} WgZone;

typedef struct
{
  const WgUeSurface *stored;        /* if it is broken, the surface has no nodes and no vectors */
  const WgUnrealMaterial *material; /* NULL if it names none */
  const WgUeLightmap *lightmap;     /* NULL if it has none that can be used */
  WgVector base;
  WgVector normal;
  WgVector axes[2];
  int first_node; /* or -1; the level's next_node leads on */
} WgSurface;

typedef struct
{
  guint triangles;
  guint with_detail;
  guint with_macro;
  guint detail_on_portal;
  guint null_texture;
  guint unresolved_texture;
} WgUnrealWorldTotals;

typedef struct
{
  WgGame *game;
  WgExport records; /* the export that holds the surfaces' records */
  WgUeModel *model;
  WgSurface *surfaces;
  guint n_surfaces;
  int *next_node; /* by node: the next of the same surface, or -1 */
  GArray *zones;  /* WgZone; the last is the level's own */
  GArray *actors; /* int: the level's list of references, of which many are 0 */
  WgUnrealMaterials *materials;
  const WgUnrealMaterial *default_material; /* NULL if no surface needs it */
  WgUnrealWorldTotals totals;
  gboolean has_start;
  WgVector start;
  double start_yaw;
} WgUnrealWorld;

/* Returns the reference of `package`'s Level, or 0 if it is no map. */
int wg_unreal_world_find (const WgUePackage *package);
/* Returns whether `export` is a Level, its world, or the world's surfaces. It may read the Level.
 */
gboolean wg_unreal_world_includes (const WgExport *export);
WgUnrealWorld *wg_unreal_world_load (WgGame *game,
                                     WgUePackage *package,
                                     WgProblems *problems,
                                     GError **error);
WgUnrealWorld *wg_unreal_world_ref (WgUnrealWorld *world);
void wg_unreal_world_unref (WgUnrealWorld *world);
/* For its maker: gives it a default material, unless it has one. */
void wg_unreal_world_need_default (WgUnrealWorld *world, WgProblems *problems);

const WgUeNode *wg_unreal_world_get_node (const WgUnrealWorld *world, int node);
const float *wg_unreal_world_get_corner (const WgUnrealWorld *world,
                                         const WgUeNode *node,
                                         int corner);
/* Returns the level's own zone for a zone that is not there. */
const WgZone *wg_unreal_world_get_zone (const WgUnrealWorld *world, int zone);
WgResolvedMaterial wg_unreal_world_resolve (const WgUnrealWorld *world,
                                            const WgSurface *surface,
                                            const WgAnimationFrame *animation);
/* Returns the name as the map itself would spell it: without the package, if that is the map. It is
 * NULL for NULL. */
const char *wg_unreal_world_get_material_name (const WgUnrealWorld *world,
                                               const WgUnrealMaterial *material);

/* Returns u0 for axis 0, and v0 for axis 1. */
double wg_surface_project (const WgSurface *surface, int axis, WgVector point);
/* Returns the mapping to lightmap texels, whose centres are at a half. */
WgMapping wg_mapping_for_light (const WgUeLightmap *lightmap);

/* Returns a new object, or NULL unless `reference` is an export. */
WgUeObject *wg_actor_read (WgUePackage *package, int reference);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUnrealWorld, wg_unreal_world_unref)

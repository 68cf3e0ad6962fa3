/* The world of a map: its model, checked, and what its surfaces wear. A level is counted and holds
 * its game. Once its maker has loaded the materials' pictures, if it wants them, it never changes.
 */
#pragma once

#include "model/wg-vector.h"
#include "unreal/levels/wg-dress.h"
#include "unreal/package/wg-ue-object.h"

typedef struct
{
  float pan_speeds[2];
  guint8 ambient[3]; /* hue, saturation and brightness */
} WgZone;

typedef struct
{
  const WgUeSurface *stored;    /* if it is broken, the surface has no nodes and no vectors */
  const WgMaterial *material;   /* NULL if it names none */
  const WgUeLightmap *lightmap; /* NULL if it has none that can be used */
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
} WgLevelTotals;

typedef struct
{
  WgGame *game;
  WgExport records; /* the export that holds the surfaces' records */
  WgUeModel *model;
  WgSurface *surfaces;
  guint n_surfaces;
  int *next_node; /* by node: the next of the same surface, or -1 */
  GArray *zones;  /* WgZone; the last is the level's own */
  WgMaterials *materials;
  const WgMaterial *default_material; /* NULL if no surface needs it */
  WgLevelTotals totals;
  gboolean has_start;
  WgVector start;
  double start_yaw;
} WgLevel;

/* The reference of PACKAGE's Level, or 0 if it is no map. */
int wg_level_find (const WgUePackage *package);
/* Whether EXPORT is a Level, its world, or the world's surfaces. It may read the Level. */
gboolean wg_level_includes (const WgExport *export);
WgLevel *wg_level_load (WgGame *game, WgUePackage *package, WgProblems *problems, GError **error);
WgLevel *wg_level_ref (WgLevel *level);
void wg_level_unref (WgLevel *level);

const WgUeNode *wg_level_get_node (const WgLevel *level, int node);
const float *wg_level_get_corner (const WgLevel *level, const WgUeNode *node, int corner);
/* The level's own for a zone that is not there. */
const WgZone *wg_level_get_zone (const WgLevel *level, int zone);
WgDress wg_level_dress (const WgLevel *level, const WgSurface *surface, const WgMoment *moment);
/* As the map itself would spell it: without the package, if that is the map. NULL for NULL. */
const char *wg_level_get_material_name (const WgLevel *level, const WgMaterial *material);
/* The surface whose record holds that byte, or -1. */
int wg_level_find_surface (const WgLevel *level, const WgLocation *byte);

/* u0 for axis 0, and v0 for axis 1. */
double wg_surface_project (const WgSurface *surface, int axis, WgVector point);
/* To lightmap texels, whose centres are at a half. */
WgMapping wg_mapping_for_light (const WgUeLightmap *lightmap);

/* NULL unless REFERENCE is an export. */
WgUeObject *wg_actor_read (WgUePackage *package, int reference);
WgVector wg_actor_get_location (const WgUeObject *actor);
WgVector wg_actor_get_facing (const WgUeObject *actor);

/* A surface of some map that names a texture. */
typedef struct
{
  WgExport records;
  guint surface;
  WgLocation record;
} WgWearer;

/* An array of WgWearer. It reads every map of the game that mentions TEXTURE. */
GArray *wg_level_list_wearers (WgGame *game, const WgExport *texture, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLevel, wg_level_unref)

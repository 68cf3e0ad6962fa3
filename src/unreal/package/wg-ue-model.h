/* What follows the properties of a Level, a Model, and the exports that hold a Model's
 * arrays in version 61. Indices are kept as stored; wg_ue_model_check () judges them. The
 * caller owns what a parser returns, which is never NULL and holds what was read before a failure.
 */
#pragma once

#include "base/wg-problems.h"
#include "unreal/package/wg-ue-read.h"

#define WG_UE_MODEL_PARTS 5
#define WG_UE_MODEL_SURFACES_PART 3

typedef struct
{
  float at[3];
} WgUeVector;

/* One convex polygon. */
typedef struct
{
  float plane[4];
  int first_vertex; /* in the pool */
  int n_vertices;
  int surface;
  int zones[2]; /* behind and in front */
  WgLocation record;
  gboolean broken;
} WgUeNode;

typedef struct
{
  int texture;
  guint32 flags;
  int base;     /* a point */
  int normal;   /* a vector, */
  int axes[2];  /* as these are */
  int lightmap; /* or -1 */
  int pan[2];
  WgLocation record;
  gboolean broken;
} WgUeSurface;

typedef struct
{
  int bits; /* where its masks start */
  float pan[3];
  int size[2];
  float scale[2];
  int first_light; /* or -1 */
  int n_lights;    /* counted by the check */
  WgLocation record;
  gboolean broken;
} WgUeLightmap;

typedef struct
{
  GArray *vectors;   /* WgUeVector */
  GArray *points;    /* WgUeVector */
  GArray *nodes;     /* WgUeNode */
  GArray *surfaces;  /* WgUeSurface */
  GArray *pool;      /* int: a point each. Entries that no node uses are often stale. */
  GArray *zones;     /* int: a reference to an actor each */
  GArray *lightmaps; /* WgUeLightmap */
  GArray *lights;    /* int: references, in lists that end with 0 */
  WgLocation shadow_bits;
  int polys;                    /* a reference, which may be outside the tables */
  int parts[WG_UE_MODEL_PARTS]; /* version 61: where vectors, points, nodes, surfaces and pool are
                                 */
} WgUeModel;

typedef struct
{
  GArray *actors; /* int: references, of which many are 0 */
  int model;
} WgUeLevel;

/* Whether it is a Model, or one of a Model's parts. */
gboolean wg_ue_entry_holds_model (const WgUeEntry *entry);
/* A part gives a model with only its own arrays filled in; a Vectors fills in the vectors. */
WgUeModel *wg_ue_read_model (WgReader *reader, const WgUePackage *package, const WgUeEntry *entry);
void wg_ue_model_free (WgUeModel *model);
/* Marks the records that cannot be used, and adds why to `problems` under the name `node`. */
void wg_ue_model_check (WgUeModel *model,
                        const WgUePackage *package,
                        const char *node,
                        WgProblems *problems);

WgUeLevel *wg_ue_read_level (WgReader *reader, const WgUePackage *package);
void wg_ue_level_free (WgUeLevel *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUeModel, wg_ue_model_free)

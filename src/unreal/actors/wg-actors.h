/* The actors of a map, each with what the game would draw for it, and the sky. The caller owns the
 * set, which owns all that it names except for classes and textures: those are the world's. */
#pragma once

#include "unreal/actors/wg-mover.h"
#include "unreal/meshes/wg-mesh-faces.h"

typedef enum
{
  WG_ACTOR_HIDDEN,
  WG_ACTOR_UNKNOWN, /* its class is missing */
  WG_ACTOR_MESH,
  WG_ACTOR_SPRITE,
  WG_ACTOR_MOVER,
} WgActorKind;

typedef struct
{
  WgUnrealMesh *mesh;
  WgMeshFaces *faces;
} WgActorMesh;

typedef struct
{
  WgActorValues values;
  WgActorKind kind;
  WgObjectReference asset; /* its mesh, its texture or its brush */
  char *failure;           /* why it cannot be drawn, or NULL */
  char *lack;              /* the package to blame for that, or NULL */
  WgTransform place;       /* of its mesh; every actor has the origin and the axes */
  WgBox bounds;            /* in the level; empty unless it is drawn */

  /* One of these is set if it is drawn. */
  const WgActorMesh *mesh;
  const WgUnrealMaterial *sprite;
  WgMover *mover;
  WgPose *pose; /* of the mesh */
} WgActor;

#define WG_N_ZONES 256

typedef struct
{
  GArray *actors;    /* WgActor, in the order of the level's list, each once */
  GPtrArray *movers; /* those that the actors have */
  gboolean has_sky;
  WgTransform sky;                /* where the sky is seen from */
  guint8 is_sky_zone[WG_N_ZONES]; /* what can be seen from there */

  /*< private >*/
  GHashTable *meshes;
} WgActors;

/* It may block, and adds the textures of movers and sprites to the world's, which must outlive the
 * result. `problems` may be NULL. */
WgActors *wg_actors_load (WgUnrealWorld *world, WgProblems *problems, GCancellable *cancellable);
void wg_actors_free (WgActors *actors);

/* Returns the texture in a slot of its mesh, after MultiSkins and Skin. */
WgObjectReference wg_actor_get_skin (const WgActor *actor, int slot);
/* Returns the static English word for its kind, as in "mesh". */
const char *wg_actor_get_kind_name (const WgActor *actor);
/* "Package.Name". The caller owns it. */
char *wg_actor_dup_class_name (const WgActor *actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgActors, wg_actors_free)

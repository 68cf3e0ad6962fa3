/* Every place where a package's objects name another object. A package's uses are gathered once and
 * kept with it; together they are the index behind Used By. Any thread may call these functions,
 * which may block. */
#pragma once

#include "base/wg-parallel.h"
#include "unreal/package/wg-ue-mesh.h"

/* The value of an actor's Style that masks all that it draws. */
#define WG_STYLE_MASKED 2

/* In the order in which they are listed. */
typedef enum
{
  WG_USE_SURFACE,    /* `index` is the surface of the level */
  WG_USE_MOVER_FACE, /* the user is the actor, and `index` is the polygon */
  WG_USE_MESH_SLOT,  /* `index` is the slot */
  WG_USE_MESH_ANIMATION,
  WG_USE_FONT_PAGE, /* `index` is the page */
  WG_USE_ACTOR,     /* a property of an actor, with its array index */
  WG_USE_DEFAULT,   /* likewise, of a class */
  WG_USE_PROPERTY,  /* likewise, of any other object */
  WG_USE_PARENT,
  WG_USE_INSTANCE,
  WG_USE_DECLARATION, /* the type of a variable */
  WG_USE_CODE,        /* an object constant or a cast */
} WgUseKind;

typedef struct
{
  int target; /* references of the package that was asked */
  int user;
  WgUseKind kind;
  guint32 index;
  const char *property; /* the package's; NULL in the kinds that have none */
  guint32 offset;       /* the user's bytes that say so; the size may be 0 */
  guint32 size;
  /* The user draws the texture masked. For a parent or a class, the user sets the masked style. */
  gboolean is_masked;
} WgUse;

/* The WgUse of one export, in stored order. The caller owns the array. */
GArray *wg_uses_list_for_export (WgUePackage *package, int reference);
/* Those of all its exports, by target. They are borrowed, and NULL if the thread's job was
 * cancelled.
 */
const GArray *wg_uses_get (WgUePackage *package);
/* Gathers those of each of `packages` on every core. */
void wg_uses_gather (GPtrArray *packages, GCancellable *cancellable);
/* The first of `uses`, from wg_uses_get (), that has this target, or else the first with a higher.
 */
guint wg_uses_find (const GArray *uses, int target);
/* Returns a new set of the slots that the mesh's masked faces use, empty ones included. */
GHashTable *wg_uses_list_masked_slots (const WgUeMesh *mesh);

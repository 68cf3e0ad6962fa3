/* A brush that moves, such as a door or a lift: its polygons as surfaces, and its keys. A mover
 * owns its model and its polygons, and borrows its textures from the world. */
#pragma once

#include "unreal/actors/wg-actor-values.h"
#include "unreal/levels/wg-unreal-world.h"

#define WG_MOST_MOVER_KEYS 16

typedef struct
{
  WgVector location;
  int rotation[3];
} WgMoverKey;

typedef struct
{
  WgUeModel *model; /* for its lightmaps */
  WgUePolys *polys;
  WgSurface *surfaces; /* one for each polygon, in the brush's own space */
  guint n_surfaces;
  guint n_triangles;
  int zone;
  int n_keys;
  WgMoverKey keys[WG_MOST_MOVER_KEYS]; /* the first is where it was saved */
  int light_key;                       /* at which it was lit */

  /*< private >*/
  WgUeSurface *stored;
  WgVector pivot;
  WgVector scales[2]; /* before it is turned, and after */
} WgMover;

/* It may block, and adds the textures to the world's. `problems` may be NULL. */
WgMover *wg_mover_read (WgUnrealWorld *world,
                        const WgActorValues *actor,
                        WgProblems *problems,
                        GError **error);
void wg_mover_free (WgMover *mover);

/* Returns the transform from the brush's space to the level's at a key, or between two. The axes
 * may be of any length, and need not be square to each other. */
WgTransform wg_mover_place (const WgMover *mover, double key);
/* The same from the space in which it is turned as at key 0, and its pivot is the origin. Past its
 * last key it stays there. */
WgTransform wg_mover_move (const WgMover *mover, double key);
gboolean wg_mover_is_mirrored (const WgMover *mover);
/* Returns a corner of a polygon, in the brush's space. */
WgVector wg_mover_get_corner (const WgMover *mover, guint polygon, int corner);
/* Returns how many corners it has, which is 0 if it cannot be drawn. */
int wg_mover_count_corners (const WgMover *mover, guint polygon);
/* Returns the box round it at key 0. */
WgBox wg_mover_measure (const WgMover *mover);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMover, wg_mover_free)

/* A BSP map as a model with Z up. Its faces have the numbers of their records. */
#pragma once

#include "bsp/world/wg-map-world.h"
#include "model/wg-model.h"

/* The id of a part is the number of the entity that places it, or else one of these. */
#define WG_PART_WORLD (-1) /* which also stands for a model that no entity places */
#define WG_PART_OF_BODY(body) (-2 - (body)) /* and the other way round */

/* The marks of its materials. */
typedef enum
{
  WG_MAP_MARK_MISSING = 1 << 0,
  WG_MAP_MARK_ENTITY = 1 << 1,
  WG_MAP_MARK_HIDDEN = 1 << 2,
} WgMapMarks;

/* `world` must have its materials. `extent` becomes the box round all that is drawn but the sky.
 * `problems` may be NULL. The new model is only half done if it is cancelled. It may take long. */
WgModel *wg_map_model_new (const WgMapWorld *world,
                           WgBox *extent,
                           WgProblems *problems,
                           GCancellable *cancellable);

/* Adds the triangles of a face's shape to a mesh. */
void wg_map_mesh_add_shape (WgMesh *mesh, const WgFaceShape *shape, WgFaceForm form, int face);
/* Returns how the texture coordinates of a material's faces become repeats of its picture. */
WgMapping wg_map_world_get_mapping (const WgMapWorld *world, guint material);

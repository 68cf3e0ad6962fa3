/* A Nova world with the textures and meshes that it names. A scene is counted and never changes,
 * so any thread may read it, and undo is a list of them. From one to the next, whatever is
 * unchanged keeps its pointer. The functions that make one read files, and so may block. */
#pragma once

#include "scenes/wg-scene-asset.h"

typedef struct
{
  char *path;
  gboolean is_lone_mesh; /* the path is an OBJ's, and the world is made up around it */
  WgNovaWorld *world;
  GHashTable *assets[WG_N_ASSET_KINDS]; /* by the name that objects give */
  guint n_drawn; /* objects; those that follow would pass the limit on triangles */
} WgScene;

/* `path` need not exist: it says where the assets are. `base`, which may be NULL, lends those that
 * are not stale. */
WgScene *wg_scene_new (const char *path, WgNovaWorld *world, const WgScene *base);
/* A world file, or a lone OBJ. `problems` gets those of that file. */
WgScene *wg_scene_open (WgSource *source,
                        const WgScene *base,
                        WgProblems *problems,
                        GError **error);
/* `scene` with another world. It reads only assets that are new to it. `lent` may be NULL. */
WgScene *wg_scene_derive (const WgScene *scene, WgNovaWorld *world, WgAsset *lent);
/* One shape, with no platform, textured with `texture`. Its path is "". */
WgScene *wg_scene_new_for_shape (WgNovaType type,
                                 WgAsset *texture,
                                 WgNovaFilter filter,
                                 float texture_scale);
WgScene *wg_scene_ref (WgScene *scene);
void wg_scene_unref (WgScene *scene);

/* Borrowed, and NULL if `object` names none. */
WgAsset *wg_scene_get_asset (const WgScene *scene, const WgNovaObject *object, WgAssetKind kind);
/* NULL for a sphere, and for what is left out. */
WgMesh *wg_scene_get_mesh (const WgScene *scene, const WgNovaObject *object);
/* Whether a texture would show on that face, if `object` had one. */
gboolean wg_scene_can_show_texture (const WgScene *scene, const WgNovaObject *object, int face);
/* The texture that shows on a face, or NULL where the flat colour does. */
WgAsset *wg_scene_get_face_texture (const WgScene *scene, const WgNovaObject *object, int face);
/* Returns the materials that `object` shows in place of a texture, borrowed, or NULL. Only an OBJ
 * that is open by itself shows its own, and its vertex colours with them. */
const WgObjMaterials *wg_scene_get_own_materials (const WgScene *scene, const WgNovaObject *object);

/* Adds what is wrong with `object` and its files; with NULL, with every object. */
void wg_scene_check (const WgScene *scene, const WgNovaObject *object, WgProblems *problems);
/* Atomically, after any assets that the world would not find from `path`. If the file there has
 * comments or anything else that saving would lose, it is kept beside it, and `original`, which may
 * be NULL, gets that copy's path. */
gboolean wg_scene_save (const WgScene *scene, const char *path, char **original, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgScene, wg_scene_unref)

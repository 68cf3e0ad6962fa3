/* Where a change to a scene's files can happen, for a WgFileWatch. It is folders that are watched,
 * because an editor saves by replacing the file. */
#pragma once

#include "scenes/wg-scene-asset.h"

/* Returns the folders of the world file, and those that hold or may come to hold its assets. */
GStrv wg_scene_folders_list (const char *world_path);
/* Whether something of that name in one of them can be a part of the scene. */
gboolean wg_scene_folders_name_matters (const char *world_path, const char *name);
/* Returns a new array of the paths of the textures, or the meshes, that the world can name. */
GPtrArray *wg_scene_folders_list_assets (const char *world_path, WgAssetKind kind);

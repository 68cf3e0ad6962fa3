/* Watches a world file and the folders of its textures and meshes. "changed" comes shortly after
 * any of them was written, added or removed; once for a burst. */
#pragma once

#include <gio/gio.h>

#define WG_TYPE_SCENE_WATCH (wg_scene_watch_get_type ())
G_DECLARE_FINAL_TYPE (WgSceneWatch, wg_scene_watch, WG, SCENE_WATCH, GObject)

WgSceneWatch *wg_scene_watch_new (const char *world_path);

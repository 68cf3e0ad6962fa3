/* Plays a mesh's sequence round and round on a transport, whose steps are the sequence's frames,
 * and keeps its moving textures in time. A player owns its clock.
 *
 * Signals: "moved", for a new phase; "textures-changed". */
#pragma once

#include "shell/widgets/wg-transport.h"
#include "unreal/meshes/wg-mesh-view.h"

#define WG_TYPE_MESH_PLAYER (wg_mesh_player_get_type ())
G_DECLARE_FINAL_TYPE (WgMeshPlayer, wg_mesh_player, WG, MESH_PLAYER, GObject)

/* Both arguments are borrowed, and must outlive the player. */
WgMeshPlayer *wg_mesh_player_new (WgWorkspace *workspace, WgTransport *transport);
/* Borrowed. */
WgClock *wg_mesh_player_get_clock (WgMeshPlayer *self);
/* It sets the phase of `view` from now on, and replaces its animation, which `view` must hold.
 * `view` is borrowed until the next call, and may be NULL. Unless `rewinds`, the time stays as it
 * is. */
void wg_mesh_player_set_view (WgMeshPlayer *self, WgMeshViewSettings *view, gboolean rewinds);

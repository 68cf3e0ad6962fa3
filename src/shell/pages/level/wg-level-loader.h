/* Loads the level that a window has open, and keeps which of its faces is selected. The level page
 * shares it with any page that explains a face. The geometry arrives first, and the light after it.
 *
 * Signal: "changed". Properties, for a page to bind: "status", "has-face", "face-title",
 * "face-text", "has-texture", "has-face-page" and "has-face-picture". */
#pragma once

#include "core/level/wg-level.h"
#include "shell/wg-workspace.h"

#define WG_TYPE_LEVEL_LOADER (wg_level_loader_get_type ())
G_DECLARE_FINAL_TYPE (WgLevelLoader, wg_level_loader, WG, LEVEL_LOADER, GObject)

/* The loader owns all of this. Each pointer is NULL until it has loaded. */
typedef struct
{
  WgLevel *level;
  WgModel *first_frame;
  WgTable *table;   /* of the faces, with every name in full, to search */
  WgTable *summary; /* the same rows, narrow enough for a side panel */
  char *needs;
  gboolean is_lit;
  GError *error;
  int selected; /* or WG_NO_FACE */
} WgLevelState;

/* Returns the workspace's own, borrowed. */
WgLevelLoader *wg_level_loader_get (WgWorkspace *workspace);
/* Loads the level of the selected node, unless it has that already, and selects the face whose
 * record the selection is in. The node must have the level capability. */
void wg_level_loader_follow (WgLevelLoader *self);
const WgLevelState *wg_level_loader_get_state (WgLevelLoader *self);
/* Selects a face, and the bytes of its record. Only while the fields pane is open does that mean
 * going to the node that holds them. Any number that is no face selects none. */
void wg_level_loader_select (WgLevelLoader *self, int face);
/* Returns the address of the selected face's texture, which the caller owns, or NULL. */
WgAddress *wg_level_loader_locate_texture (WgLevelLoader *self);

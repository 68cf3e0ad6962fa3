/* Loads the level that a window has open, and keeps which of its items is selected. The level page
 * shares it with any page that explains a face. The geometry arrives first, and the light after it.
 *
 * It also watches the window's selection. Whatever is selected in a node that describes things in
 * the level, such as a table of faces, is selected in the level when that is next shown.
 *
 * The window's action "show-in-level" goes there at once. It is enabled for a node that has the
 * capability `level_path`.
 *
 * Signal: "changed". Property, for a page to bind: "status". */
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
  GPtrArray *tables;    /* a WgTable for each of its lists, with every name in full, to search */
  GPtrArray *summaries; /* the same rows, narrow enough for a side panel */
  char *needs;
  char *caveats;
  gboolean is_lit;
  GError *error;

  WgLevelItem selected;
  WgLevelCard *card; /* these two are NULL while nothing is selected */
  WgOverlay *highlight;
  gboolean has_point; /* it was selected by a click, at `point` */
  WgVector point;
  guint n_visits; /* it grows whenever the camera should go to what is selected */

  WgLevelLayer *changes;
  gboolean is_comparing;
} WgLevelState;

/* Returns the workspace's own, borrowed. */
WgLevelLoader *wg_level_loader_get (WgWorkspace *workspace);
/* Loads the level of the selected node, unless it has that already, and selects the item that the
 * selection is in. The node must have the level capability. */
void wg_level_loader_follow (WgLevelLoader *self);
const WgLevelState *wg_level_loader_get_state (WgLevelLoader *self);

/* Selects an item, and the bytes of its record. Only while the fields pane is open does that mean
 * going to the node that holds them. An item that the level does not have selects none. */
void wg_level_loader_select (WgLevelLoader *self, WgLevelItem item, gboolean goes_there);
/* The same for an item that was clicked at `point`. The camera stays. */
void wg_level_loader_pick (WgLevelLoader *self, WgLevelItem item, WgVector point);
/* Opens the level at `path`, and marks what is different in the one at `other`, which is the older
 * unless `is_newer`. With a NULL `other` it only takes the marks away. */
void wg_level_loader_show_changes (WgLevelLoader *self,
                                   const char *path,
                                   const char *other,
                                   gboolean is_newer);

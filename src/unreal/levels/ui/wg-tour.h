/* The level that a window has open, which the level page and the surface page share, and which of
 * its surfaces the selection is in. The geometry arrives first, and the light after it.
 *
 * Signal: "changed". */
#pragma once

#include "base/table/wg-table.h"
#include "shell/wg-workspace.h"
#include "unreal/levels/wg-level-mesh.h"

#define WG_TYPE_TOUR (wg_tour_get_type ())
G_DECLARE_FINAL_TYPE (WgTour, wg_tour, WG, TOUR, GObject)

/* Each is NULL until it has loaded. */
typedef struct
{
  WgLevelMesh *mesh;
  WgMoment *start;
  WgTable *table;   /* of the surfaces, with every name in full: to search */
  WgTable *summary; /* the same rows, narrow enough for a side panel */
  GPtrArray *atlases;
  GError *error;
  int selected; /* or -1 */
} WgTourState;

/* The workspace's own, borrowed. */
WgTour *wg_tour_get (WgWorkspace *workspace);
/* Loads the level of the selected node, unless it has it already, and follows the place. */
void wg_tour_follow (WgTour *self);
const WgTourState *wg_tour_get_state (WgTour *self);
/* Selects its record's bytes. Only while the fields pane is open does that mean going to the object
 * that holds them. -1 selects none. */
void wg_tour_select (WgTour *self, int surface);

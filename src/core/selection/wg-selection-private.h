/* Shared by wg-selection.c, which moves from node to node, and wg-selection-place.c, which keeps
 * the place inside the node. */
#pragma once

#include "core/selection/wg-node-watch.h"
#include "core/selection/wg-selection.h"

#define NO_PLACE ((WgSelectedPlace){ .texel = WG_NO_SPOT, .entry = WG_NO_INDEX })

struct _WgSelection
{
  GObject parent_instance;
  WgDocument *document;
  WgNode *node;
  WgInspection *inspection;
  GArray *field_map;
  GPtrArray *textures;
  WgSelectedPlace place;
  WgInspection *described; /* NULL while the fields are the inspection's */
  const char *wanted_page;
  const char *shown_page;

  GPtrArray *history; /* of WgAddress */
  int position;
  gboolean replacing;
  gboolean is_reload;
  gboolean needs_refresh;
  WgAddress *new_address; /* of the selected node, for that refresh */
  gboolean is_outdated;
  char *file_change;
  GCancellable *moving;
  WgNodeWatch *watch;
};

/* Selects in a node that has just arrived what `place` selected before. Its bytes have no source.
 */
void wg_selection_restore_place (WgSelection *self, const WgSelectedPlace *place);

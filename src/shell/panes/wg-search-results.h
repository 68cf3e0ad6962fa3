/* The nodes that match a search of everything open, found on a worker. */
#pragma once

#include "core/selection/wg-selection.h"

#include <adwaita.h>

#define WG_TYPE_SEARCH_RESULTS (wg_search_results_get_type ())
G_DECLARE_FINAL_TYPE (WgSearchResults, wg_search_results, WG, SEARCH_RESULTS, GtkBox)

void wg_search_results_attach (WgSearchResults *self, WgSelection *selection);
/* An empty query only stops the search under way. */
void wg_search_results_find (WgSearchResults *self, const char *query);
void wg_search_results_choose_first (WgSearchResults *self);

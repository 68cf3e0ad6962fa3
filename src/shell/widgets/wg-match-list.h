/* The lines that a search through many texts has found. The search runs on a worker.
 *
 * Signal: "followed" (const WgAddress *), when a line is chosen. */
#pragma once

#include "core/text/wg-text-content.h"

#include <adwaita.h>

#define WG_TYPE_MATCH_LIST (wg_match_list_get_type ())
G_DECLARE_FINAL_TYPE (WgMatchList, wg_match_list, WG, MATCH_LIST, GtkBox)

/* Takes the place of the search before. Everything is borrowed. */
void wg_match_list_search (WgMatchList *self,
                           const WgTextSearch *search,
                           WgNode *node,
                           const char *phrase);
void wg_match_list_clear (WgMatchList *self);

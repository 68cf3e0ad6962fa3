/* A list of WgRelation on screen: a card for each section, whose rows go to their address or open
 * into their parts. Long lists are shown a few rows at a time. */
#pragma once

#include "core/selection/wg-selection.h"

#include <adwaita.h>

#define WG_TYPE_RELATION_LIST (wg_relation_list_get_type ())
G_DECLARE_FINAL_TYPE (WgRelationList, wg_relation_list, WG, RELATION_LIST, GtkBox)

/* Takes a reference on `relations`, which may be NULL. `selection` is borrowed, and must outlive
 * the rows. `title` names the rows that have no section, for a screen reader. */
void wg_relation_list_show (WgRelationList *self,
                            WgSelection *selection,
                            GPtrArray *relations,
                            const char *title);

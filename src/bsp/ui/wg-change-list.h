/* The changes in one lump, or among the entities, with the old and the new record of the selected
 * change side by side.
 *
 * Signal: "ran-out" (int direction), when a step finds no further change here. */
#pragma once

#include "bsp/diff/wg-map-diff.h"
#include "core/selection/wg-selection.h"

#include <gtk/gtk.h>

#define WG_TYPE_CHANGE_LIST (wg_change_list_get_type ())
G_DECLARE_FINAL_TYPE (WgChangeList, wg_change_list, WG, CHANGE_LIST, GtkBox)

/* It takes a reference on `diff`, which owns `lump`. A NULL `lump` stands for the entities.
 * Links go through `selection`, which is borrowed. */
void wg_change_list_show (WgChangeList *self,
                          WgSelection *selection,
                          WgMapDiff *diff,
                          const WgLumpChange *lump);
/* Says `text` in place of any changes. */
void wg_change_list_show_message (WgChangeList *self, const char *text);
/* Selects the next change for 1, and the one before for -1, as soon as they have been listed. */
void wg_change_list_step (WgChangeList *self, int direction);

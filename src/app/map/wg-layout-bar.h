/* Where the user types a guess at how a lump's bytes divide into records. Emits "changed". */
#pragma once

#include "document/wg-node.h"

#include <gtk/gtk.h>

#define WG_TYPE_LAYOUT_BAR (wg_layout_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgLayoutBar, wg_layout_bar, WG, LAYOUT_BAR, GtkBox)

/* INSPECTION is borrowed until the next call, and may be NULL. Unless IS_NEW, what was typed stays,
 * since it is newer than what the inspection found. */
void wg_layout_bar_show (WgLayoutBar *self, const WgInspection *inspection, gboolean is_new);
void wg_layout_bar_set_text (WgLayoutBar *self, const char *text);
/* Goes back to the layout that the format gives, or to none. */
void wg_layout_bar_forget (WgLayoutBar *self);

guint64 wg_layout_bar_get_skip (WgLayoutBar *self);
/* The inspection's own table if nothing else is asked for. NULL with no error if there is none. */
WgTable *wg_layout_bar_make_table (WgLayoutBar *self, GError **error);

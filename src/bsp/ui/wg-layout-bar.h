/* Where the user types a guess at how a lump's bytes divide into records. What is typed is only a
 * preview, kept for as long as the window, until the user asks to have it remembered. It emits
 * "changed" when the preview changes, and "saved" with an error's message or NULL. */
#pragma once

#include "base/table/wg-table.h"
#include "core/wg-node.h"

#include <gtk/gtk.h>

#define WG_TYPE_LAYOUT_BAR (wg_layout_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgLayoutBar, wg_layout_bar, WG, LAYOUT_BAR, GtkBox)

/* `inspection` is borrowed until the next call, and may be NULL. Unless `is_new`, its remembered
 * layout is not taken, since one may have been saved after it was made. */
void wg_layout_bar_show (WgLayoutBar *self, const WgInspection *inspection, gboolean is_new);
void wg_layout_bar_set_text (WgLayoutBar *self, const char *text);
/* The result is borrowed. */
const char *wg_layout_bar_get_text (WgLayoutBar *self);
/* Has a worker guess the types in records of `stride` bytes, and previews them. */
void wg_layout_bar_propose_types (WgLayoutBar *self, guint stride);
/* Drops the preview, and goes back to the remembered layout, the format's, or none. */
void wg_layout_bar_revert (WgLayoutBar *self);

/* Returns whether what is on show is the remembered layout. */
gboolean wg_layout_bar_is_remembered (WgLayoutBar *self);
gboolean wg_layout_bar_can_remember (WgLayoutBar *self);
gboolean wg_layout_bar_can_forget (WgLayoutBar *self);
/* These two change layouts.ini. What is on show stays. */
void wg_layout_bar_remember (WgLayoutBar *self);
void wg_layout_bar_forget (WgLayoutBar *self);

/* Returns the bytes that are left after those that are skipped. */
WgLocation wg_layout_bar_get_bytes (WgLayoutBar *self);
/* Returns a new reference, on the inspection's own table if nothing else is asked for. It is NULL
 * without an error if there is none. */
WgTable *wg_layout_bar_make_table (WgLayoutBar *self, GError **error);

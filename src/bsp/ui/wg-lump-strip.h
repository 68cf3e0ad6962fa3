/* The rows of a map's overview as one bar, each as long as its bytes.
 *
 * Signal: "picked" (gint64 row). */
#pragma once

#include "bsp/wg-overview.h"

#include <adwaita.h>

#define WG_TYPE_LUMP_STRIP (wg_lump_strip_get_type ())
G_DECLARE_FINAL_TYPE (WgLumpStrip, wg_lump_strip, WG, LUMP_STRIP, GtkWidget)

/* With a `file`, the rows that are in it, where they are. Without, the lumps in use, largest first.
 * `table` is borrowed until the next call, and may be NULL. Returns the bytes that the bar stands
 * for. */
guint64 wg_lump_strip_show (WgLumpStrip *self, const WgTable *table, const WgSource *file);
void wg_lump_strip_select (WgLumpStrip *self, gint64 row);

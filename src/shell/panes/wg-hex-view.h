/* Bytes as hex and text, sixteen a line, coloured by field. It reads and draws only the lines in
 * sight, so a source may be of any size. It shows the selection's bytes, and sets them. */
#pragma once

#include "core/selection/wg-selection.h"

#include <adwaita.h>

#define WG_TYPE_HEX_VIEW (wg_hex_view_get_type ())
G_DECLARE_FINAL_TYPE (WgHexView, wg_hex_view, WG, HEX_VIEW, GtkWidget)

/* `adjustment` counts lines. */
void wg_hex_view_attach (WgHexView *self, WgSelection *selection, GtkAdjustment *adjustment);
/* The source on show, or NULL, and the byte that the cursor is on. */
WgSource *wg_hex_view_get_source (WgHexView *self);
guint64 wg_hex_view_get_cursor (WgHexView *self);
/* The highlighted bytes. */
WgLocation wg_hex_view_get_selected (WgHexView *self);

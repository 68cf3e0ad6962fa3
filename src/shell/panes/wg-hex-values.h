/* The bytes at the hex cursor, read as each kind of number. */
#pragma once

#include "core/wg-node.h"

#include <adwaita.h>

#define WG_TYPE_HEX_VALUES (wg_hex_values_get_type ())
G_DECLARE_FINAL_TYPE (WgHexValues, wg_hex_values, WG, HEX_VALUES, GtkGrid)

/* Shows only the readings that suit `node`. */
void wg_hex_values_set_node (WgHexValues *self, WgNode *node);
/* `source` may be NULL. */
void wg_hex_values_show (WgHexValues *self, WgSource *source, guint64 offset, gboolean big_endian);

/* The bytes at the hex cursor, read as each kind of number. */
#pragma once

#include "base/wg-source.h"

#include <adwaita.h>

#define WG_TYPE_HEX_VALUES (wg_hex_values_get_type ())
G_DECLARE_FINAL_TYPE (WgHexValues, wg_hex_values, WG, HEX_VALUES, GtkGrid)

/* `source` may be NULL. */
void wg_hex_values_show (WgHexValues *self, WgSource *source, guint64 offset, gboolean big_endian);

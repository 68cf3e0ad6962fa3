/* Colours as Nova writes them: hex digits, decimals, or the name or number of one of sixteen. */
#pragma once

#include "image/wg-image.h"

/* Leaves `colour` alone if `text` is none of those. */
gboolean wg_nova_colour_parse (const char *text, WgColour *colour);
/* #RRGGBB, with AA unless it is opaque. */
char *wg_nova_colour_format (WgColour colour);
/* Towards white, by `fade` from 0 to 1. Alpha stays. */
WgColour wg_nova_colour_fade (WgColour colour, float fade);

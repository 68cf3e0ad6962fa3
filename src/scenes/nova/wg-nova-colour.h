/* Colours as Nova writes them: hex digits, decimals, or the name or number of one of sixteen. */
#pragma once

#include "image/wg-image.h"

/* Leaves COLOUR alone if TEXT is none of those. */
gboolean wg_nova_colour_parse (const char *text, WgColour *colour);
/* #RRGGBB, with AA unless it is opaque. */
char *wg_nova_colour_format (WgColour colour);
/* Towards white, by FADE from 0 to 1. Alpha stays. */
WgColour wg_nova_colour_fade (WgColour colour, float fade);

/* Telling that a node's pictures lack their game's palette, so that the user can choose one. */
#pragma once

#include "core/wg-node.h"

/* The palette that was not found where the game has it. One may have been chosen since. */
WG_DEFINE_CAPABILITY (WgGamePalette, lacking_palette, g_free)

/* This is the subject's `annotate`. */
void wg_palette_offer_annotate (WgNode *node, WgInspection *inspection);

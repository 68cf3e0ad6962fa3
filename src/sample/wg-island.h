/* The sample game's made-up island, as an Apex Legends map with land and water bodies. */
#pragma once

#include <glib.h>

GBytes *wg_island_build (void);

/* The sample game's made-up courtyard, as a GoldSrc map with its textures inside. */
#pragma once

#include <glib.h>

/* A `revised` one has lost a crate, has gained another, and has one of its lamps elsewhere. */
GBytes *wg_keep_build (gboolean revised);

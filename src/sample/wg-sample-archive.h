/* The sample's archive: Quake 2 textures with their palette, and a Source material with its own. */
#pragma once

#include <glib.h>

GBytes *wg_sample_archive_build (void);

/* The sample game's HD pack: good replacements, and one of each fault. The faulty ones are all for
 * the package Cellar, which nothing else uses. */
#pragma once

#include <glib.h>

/* Takes ownership of `bytes`. */
typedef void (*WgSaveFunc) (const char *relative, GBytes *bytes);

void wg_sample_pack_save (guint version, WgSaveFunc save);

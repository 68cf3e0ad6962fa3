/* Telling apart files that have the same name in different folders. */
#pragma once

#include "core/wg-node.h"

/* Looks at the files that `nodes` are or lie in. Returns a new table from the path of each that
 * shares its name with another to the folders in which their paths differ, ready to be shown. */
GHashTable *wg_namesakes_find (const GPtrArray *nodes);

/* The names of the files that go beside an OBJ. */
#pragma once

#include <glib.h>

/* The start of those names, for the OBJ called `name`. OBJ cannot quote white space, so that is
 * replaced, and then the name's hash keeps the stem apart from those of other OBJs. */
char *wg_obj_dup_side_stem (const char *name);

/* What an object's class adds to its fields: the names of enums, the members of structs and arrays,
 * and a group of the values that it inherits. Everything is borrowed. */
#pragma once

#include "unreal/classes/wg-class.h"

/* `object` was read into `sink`. `class` is what wg_class_get_for_object () gave, and may be NULL.
 */
void wg_inherited_fields_add (WgGame *game,
                              const WgUeObject *object,
                              const WgClass *class,
                              WgField *sink);
/* Whether the object's defaults come from our own table, for want of the game's classes. */
gboolean wg_inherited_fields_are_built_in (const WgUeObject *object, const WgClass *class);

/* An inherited value's link is a reference of the package that set it. If `link` is such a one,
 * this returns TRUE with the depth of that class in the chain, and the reference. */
gboolean wg_inherited_link_split (int link, guint *depth, int *reference);

/* The declarations of a class's variables, wherever they lie, as they are needed to show its values
 * or an object's: enums by name, and structs and arrays by member. It borrows its game and its
 * class, and is for one thread. */
#pragma once

#include "unreal/classes/wg-class.h"

typedef struct _WgDeclarations WgDeclarations;

/* `class` may be NULL, and then nothing is declared. */
WgDeclarations *wg_declarations_new (WgGame *game, const WgClass *class);
void wg_declarations_free (WgDeclarations *declarations);

/* Completes the field of `property`, which was read from `package` with a sink. */
void wg_declarations_apply (WgDeclarations *declarations,
                            const WgUeProperty *property,
                            const WgUePackage *package);
/* Reads a value's tag again, and completes it. Returns the field that it has added to `sink`. */
WgField *wg_declarations_read (WgDeclarations *declarations, WgClassValue value, WgField *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDeclarations, wg_declarations_free)

/* What classes add to the inspection of an object: to any, the values that it inherits; to a class
 * or one of its members, its declaration and its script text. Everything is borrowed. */
#pragma once

#include "core/wg-inspection.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

/* `object` was read into the inspection's fields. Other packages are read only if it has fields. */
void wg_class_inspect (WgGame *game, const WgUeObject *object, WgInspection *inspection);

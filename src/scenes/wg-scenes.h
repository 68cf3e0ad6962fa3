/* Nova's worlds and OBJ meshes: showing, editing and sharing them. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_scenes_subject;

/* A level's actors as one of its lists. */
#pragma once

#include "core/level/wg-level-list.h"

/* It is static, and works on an Unreal level. A row is an actor's place among the level's. */
extern const WgLevelList wg_actor_list;

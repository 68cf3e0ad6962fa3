/* BSP maps, from Quake to Apex Legends: their lumps, entities and water. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_bsp_subject;

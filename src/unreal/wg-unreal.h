/* Unreal Engine 1: its packages, textures, water and levels. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_unreal_subject;

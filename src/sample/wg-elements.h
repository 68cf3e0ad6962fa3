/* The sample game's moving textures: a pool, a wave, a fire, an ice and an animation. */
#pragma once

#include "sample/wg-package-builder.h"

void wg_elements_add (WgPackageBuilder *builder);

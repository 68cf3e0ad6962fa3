/* The sample game's script packages. They are made up: the first two hold just enough of the
 * engine's classes for the level's actors, under the names that the engine gives them. */
#pragma once

#include "sample/wg-package-builder.h"

/* Core.u, Engine.u, and Pond.u, which has a class with its mesh and its sound, and a font. */
void wg_sample_core_add (WgPackageBuilder *builder);
void wg_sample_engine_add (WgPackageBuilder *builder);
void wg_sample_pond_add (WgPackageBuilder *builder);

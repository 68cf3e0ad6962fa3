/* Writes Wet, Wave, Fire and Ice textures into a package under construction. */
#pragma once

#include "sample/wg-texture-builder.h"
#include "sim/wg-sim-spec.h"

/* `spec`'s name is the object's path. Of its inputs only the references given here count; 0 is
 * none. Returns the texture's reference. */
int wg_package_builder_add_procedural (WgPackageBuilder *builder,
                                       const WgSimSpec *spec,
                                       int source,
                                       int glass);
/* One frame of an AnimNext chain, with its own palette. `next` and `rate` may be 0. */
int wg_package_builder_add_frame (
    WgPackageBuilder *builder, const char *path, WgImage *image, int next, float rate);

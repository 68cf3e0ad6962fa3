/* Writes palettes and textures into a package under construction. */
#pragma once

#include "image/wg-image.h"
#include "sample/wg-package-builder.h"

/* Returns the palette's reference. */
int wg_package_builder_add_palette (WgPackageBuilder *builder,
                                    const char *path,
                                    const WgColour *colours,
                                    int n_colours);

/* A texture is written in three steps: begin, any properties of the caller's, and its mips. */
void wg_package_builder_begin_texture (
    WgPackageBuilder *builder, int reference, int width, int height, int palette);
/* Ends the properties and adds `image`, which is indexed, with up to `max_mips` levels. */
void wg_package_builder_end_texture (WgPackageBuilder *builder,
                                     WgImage *image,
                                     gboolean masked,
                                     int max_mips);
/* One level. The caller ends the properties and writes the count. `data` may be empty. */
void wg_package_builder_add_mip (
    WgPackageBuilder *builder, int width, int height, const void *data, gsize size);

/* All of that for a plain texture with a full chain and its own palette. Returns its reference. */
int wg_package_builder_add_texture (WgPackageBuilder *builder,
                                    const char *path,
                                    WgImage *image,
                                    gboolean masked);

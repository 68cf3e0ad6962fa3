/* Opening any picture by its path, which may pass through archives: PNG, DDS, VTF, TGA, JPEG, PCX,
 * WAL, or a texture in a WAD. */
#pragma once

#include "image/wg-palette-finder.h"

/* Returns a new texture. Of a VTF it is the first frame and face. One whose game keeps the palette
 * apart gets it from `palettes`, and has a `palette_error` if there is none. `palettes` and
 * `warnings` may be NULL. It may block. */
WgTexture *wg_picture_file_open (const char *path,
                                 WgPaletteFinder *palettes,
                                 WgProblems *warnings,
                                 GError **error);

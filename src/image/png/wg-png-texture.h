/* A PNG file as a texture. */
#pragma once

#include "image/wg-texture.h"

/* Returns a new texture, which holds a reference on `source`. `warnings` may be NULL. */
WgTexture *wg_png_texture_open (WgSource *source, WgProblems *warnings, GError **error);

/* A PNG file as a texture. */
#pragma once

#include "image/wg-texture.h"

WgTexture *wg_png_texture_open (WgSource *source, WgProblems *warnings, GError **error);

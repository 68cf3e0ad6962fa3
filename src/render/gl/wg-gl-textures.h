/* Images on the GPU, uploaded once and kept by their id, within WG_GL_CACHE_BYTES. */
#pragma once

#include "image/wg-image.h"

typedef struct _WgGlTextures WgGlTextures;

WgGlTextures *wg_gl_textures_new (void);
void wg_gl_textures_free (WgGlTextures *textures);

/* Binds the texels to unit 0 and any palette to unit 1, both as unsigned integers. */
void wg_gl_textures_bind (WgGlTextures *textures, const WgImage *image);
/* Lets go of what has not been drawn lately. */
void wg_gl_textures_end_frame (WgGlTextures *textures);

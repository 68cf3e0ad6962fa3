/* The pictures in Quake's and GoldSrc's WADs, whose directory says what each one is, and the same
 * as files of their own: .lmp and .mip. */
#pragma once

#include "image/wg-picture-format.h"

extern const WgPictureFormat wg_wad_texture_format, wg_wad_picture_format, wg_wad_font_format,
    wg_wad_palette_format;
extern const WgPictureFormat wg_mip_format, wg_lmp_picture_format, wg_lmp_palette_format;

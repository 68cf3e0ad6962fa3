/* ZSoft's PCX, in which Quake 2 has its pictures, skins and palette: 1 to 8 bits of indices, or
 * planes of red, green, blue and alpha, in run lengths. */
#pragma once

#include "image/wg-picture-format.h"

extern const WgPictureFormat wg_pcx_format;

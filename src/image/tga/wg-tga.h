/* Truevision's TGA: indices, greys or colours, plain or in run lengths, from any corner. It is read
 * here rather than by gdk-pixbuf so that its fields and texels know their bytes. */
#pragma once

#include "image/wg-picture-format.h"

extern const WgPictureFormat wg_tga_format;

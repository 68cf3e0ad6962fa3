/* JPEG. Its segments are read here, for their fields and so that a file that is cut short or too
 * large is refused. gdk-pixbuf decodes the texels. They are taken as stored, as the games take
 * them: no orientation or colour profile is applied. */
#pragma once

#include "image/wg-picture-format.h"

extern const WgPictureFormat wg_jpeg_format;

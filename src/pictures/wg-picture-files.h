/* Gives each picture file its node. A DDS, a PNG and a VTF have more to say than the others. */
#pragma once

#include "core/wg-format.h"

extern const WgFormat wg_picture_file_format;

/* The texture archives of Quake (WAD2) and GoldSrc (WAD3). An entry has no extension, so its reader
 * goes by the format and the type in its WgEntryOrigin. */
#pragma once

#include "files/wg-archive.h"

extern const WgArchiveFormat wg_wad2_format;
extern const WgArchiveFormat wg_wad3_format;

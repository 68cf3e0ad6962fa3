/* The PAK archives of Quake, Quake 2 and GoldSrc. */
#pragma once

#include "files/wg-archive.h"

extern const WgArchiveFormat wg_pak_format;

/* Quake 2's texture: a name, four mips of indices into the game's palette, and surface flags. */
#pragma once

#include "image/wg-picture-format.h"

extern const WgPictureFormat wg_wal_format;

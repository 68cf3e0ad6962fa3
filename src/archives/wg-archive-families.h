/* The games that keep their files in archives, for the start page to find. */
#pragma once

#include "core/discovery/wg-game-family.h"

extern const WgGameFamily wg_wad_family, wg_pak_family, wg_pk3_family, wg_vpk_family,
    wg_respawn_family;

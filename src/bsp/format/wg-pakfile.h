/* The zip that a Source or Respawn map carries, which makes the map a folder in a path. */
#pragma once

#include "files/wg-archive.h"

extern const WgArchiveFormat wg_pakfile_format;

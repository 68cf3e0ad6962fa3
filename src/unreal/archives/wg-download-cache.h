/* The packages that a game has fetched from servers. Each is Cache/GUID.uxx, and Cache/cache.ini
 * has a line GUID=Name.utx for it. That file is read as an archive whose entries have the real
 * names. */
#pragma once

#include "files/wg-archive.h"

#define WG_DOWNLOAD_CACHE_INDEX "cache.ini"

extern const WgArchiveFormat wg_download_cache_format;

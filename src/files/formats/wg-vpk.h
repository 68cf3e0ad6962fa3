/* Valve's VPK, versions 1 and 2, and Respawn's, whose entries are runs of LZHAM chunks. The
 * directory is in NAME_dir.vpk or a lone NAME.vpk, and the data may be in NAME_000.vpk and up. */
#pragma once

#include "files/wg-archive.h"

#define WG_VPK_MAGIC 0x55AA1234

extern const WgArchiveFormat wg_vpk1_format;
extern const WgArchiveFormat wg_vpk2_format;
extern const WgArchiveFormat wg_respawn_format;

/* Whether the file is named as data files are. A lone VPK may be too. */
gboolean wg_vpk_has_data_name (const char *path);

/* Unreal's installers, .umod and its successors. Their members are stored as they are, and their
 * directory and signature are at the end. */
#pragma once

#include "files/wg-archive.h"

extern const WgArchiveFormat wg_umod_format;

/* Continues the checksum of an installer, CRC-32/BZIP2, from `crc`, which starts as 0. */
guint32 wg_umod_crc (guint32 crc, const guint8 *bytes, gsize size);

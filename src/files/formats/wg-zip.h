/* Zip files, also called PK3, with Zip64 and the variant on the Xbox 360. Entries may be stored,
 * deflated or LZMA. The directory is read by our own code so that its values know their bytes. */
#pragma once

#include "files/wg-archive.h"

extern const WgArchiveFormat wg_zip_format;

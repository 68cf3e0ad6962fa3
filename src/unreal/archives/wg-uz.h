/* The compressed downloads that Unreal servers offer, Name.utx.uz, as archives of one entry. */
#pragma once

#include "files/wg-archive.h"

extern const WgArchiveFormat wg_uz_format;

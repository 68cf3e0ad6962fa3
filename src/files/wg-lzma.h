/* LZMA as Source maps use it: five property bytes, then a raw LZMA1 stream. */
#pragma once

#include "base/wg-source.h"

/* PACKED starts at the property bytes. Fails unless it unpacks to exactly SIZE bytes. */
GBytes *wg_lzma_unpack (const WgLocation *packed, guint64 size, GError **error);

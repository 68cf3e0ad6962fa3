/* Writes LZHAM streams for the tests. It matches greedily, so it packs less tightly than the games'
 * own tool, but it uses every kind of item. */
#pragma once

#include "files/codecs/wg-lzham-code.h"

/* `data` has at most 1 MiB. A large one is split into blocks of every type and kind of restart. */
GBytes *wg_lzham_pack (GBytes *data, WgLzhamMode mode);

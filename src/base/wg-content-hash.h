/* A file's content as 32 hex digits, by MurmurHash3 (x64, 128 bits, seed 0). It tells versions of a
 * file apart and is no defence against forgery; SHA-256 would take longer than the whole audit. */
#pragma once

#include "base/wg-source.h"

char *wg_content_hash (WgSource *source, GError **error);
char *wg_content_hash_bytes (GBytes *bytes);

/* The table of archive formats. It starts with those in formats/, and a subject may add its own. */
#pragma once

#include "files/wg-archive.h"

/* `format` must be static. Call this at start-up, before any other thread reads files. */
void wg_archive_formats_register (const WgArchiveFormat *format);

/* Returns the format that `source` is in, or NULL. `head` is its start. */
const WgArchiveFormat *wg_archive_formats_detect (WgSource *source, const WgFileHead *head);
/* Returns the format that a file of this name claims to be in, or NULL. */
const WgArchiveFormat *wg_archive_formats_find_by_name (const char *path);
/* Returns the formats in turn, and then NULL. */
const WgArchiveFormat *wg_archive_formats_get (guint index);

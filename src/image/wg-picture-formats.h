/* The table of picture formats. */
#pragma once

#include "image/wg-picture-format.h"

/* Returns the format that `source` is in, or NULL. `head` is its start. */
const WgPictureFormat *wg_picture_formats_detect (WgSource *source, const WgFileHead *head);
/* Returns the format that a file of this name claims to be in, or NULL. */
const WgPictureFormat *wg_picture_formats_find_by_name (const char *path);

/* Opens `source` in whatever format it is, or says what else it is. The new texture may still need
 * its game's palette: see wg-picture-file.h. `warnings` may be NULL. */
WgTexture *wg_picture_formats_open (WgSource *source, WgProblems *warnings, GError **error);

extern const WgPictureFormat wg_dds_picture_format, wg_png_picture_format;

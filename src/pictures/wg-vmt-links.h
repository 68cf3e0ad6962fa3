/* The values of a material that name other files: its textures, and other materials. */
#pragma once

#include "base/wg-key-values.h"
#include "files/search/wg-search-path.h"

typedef struct
{
  const WgKeyValue *pair; /* borrowed */
  char *wanted;           /* the game's name for the file */
  char *path;             /* NULL if it was not found */
  gboolean is_needed;     /* on a PC of today, so that its absence is worth a warning */
} WgVmtLink;

/* Returns a new array of WgVmtLink, in the order of the text. It may block. */
GArray *wg_vmt_links_find (const WgKeyValue *root, const WgSearchPath *search);

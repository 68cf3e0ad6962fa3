/* Taking paths apart, showing them, and making safe ones from names that were found in files. A
 * path is in the file system's encoding, which need not be UTF-8, until it is displayed. Nothing
 * here looks at the disk; files/wg-file.h does that. A `char *` result belongs to the caller. */
#pragma once

#include <gio/gio.h>

/* One item of a folder's listing. */
typedef struct
{
  char *name;
  gboolean is_folder;
  guint64 size;
} WgFolderEntry;

char *wg_path_display (const char *path);
char *wg_path_display_name (const char *path);
/* Returns the last part of `path` up to its last dot. */
char *wg_path_dup_stem (const char *path);
/* Returns what follows the last dot of the last part, or "". */
const char *wg_path_get_extension (const char *path);
/* Whether that is one of `extensions`, which are separated by '|', in any letter case. */
gboolean wg_path_has_extension (const char *path, const char *extensions);
/* Returns what follows `folder` in `path`: "" for the folder itself, or NULL if it is outside. */
const char *wg_path_get_relative (const char *folder, const char *path);

/* Returns where the running program lies, so that it can find what was installed beside it. */
char *wg_path_dup_program_folder (void);

/* Returns `name` as one part of a path: it cannot climb, hide or be too long for a file system. */
char *wg_path_escape_name (const char *name);
/* Does only the last of those: a long name is cut, and ends in its hash. */
char *wg_path_shorten_name (const char *name);

/* Paths as the games see them, blind to case, and paths made safely from names in files.
 * A path is in the file system's encoding, which need not be UTF-8, until it is displayed. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *name;
  gboolean is_folder;
  guint64 size;
} WgFolderEntry;

char *wg_path_display (const char *path);
char *wg_path_display_name (const char *path);
/* The last part of PATH up to its last dot. */
char *wg_path_dup_stem (const char *path);
/* What follows the last dot of the last part, or "". */
const char *wg_path_get_extension (const char *path);
/* Whether that is one of `extensions`, which are separated by '|', in any letter case. */
gboolean wg_path_has_extension (const char *path, const char *extensions);
/* What follows FOLDER in PATH ("" for the folder itself), or NULL if PATH is elsewhere. */
const char *wg_path_get_relative (const char *folder, const char *path);

/* Where the running program lies, so that it can find what was installed beside it. */
char *wg_path_dup_program_folder (void);

/* The files and folders in FOLDER as WgFolderEntry, links followed, sorted as people sort. */
GPtrArray *wg_path_list (const char *folder, GError **error);
/* Follows RELATIVE, with either kind of slash, from FOLDER. Each part matches in any case; the
 * exact case wins, then the first in byte order. NULL if there is nothing there. */
char *wg_path_find (const char *folder, const char *relative);

/* NAME as one part of a path: it cannot climb, hide or be too long for a file system. */
char *wg_path_escape_name (const char *name);
/* Only the last of those: a long name is cut, and ends in its hash. */
char *wg_path_shorten_name (const char *name);

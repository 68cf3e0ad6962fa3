/* A game's files, by path. An archive is a folder in a path, at any depth, as in
 * "mod.zip/id1/pak0.pak/maps/e1m1.bsp", and what lies in one is found in any letter case.
 *
 * Directories are cached, and read again once their file has changed. Every function may block, and
 * any thread may call it. Results belong to the caller. */
#pragma once

#include "base/wg-path.h"
#include "files/wg-archive.h"

typedef enum
{
  WG_FILE_MISSING,
  WG_FILE_REGULAR, /* An archive is one too. */
  WG_FILE_FOLDER,  /* on the disk or inside an archive */
} WgFileType;

WgSource *wg_file_open (const char *path, GError **error);
/* Returns the WgFolderEntry of what is in a folder or an archive, sorted as people sort. */
GPtrArray *wg_file_list (const char *folder, GError **error);
/* Follows `relative`, with either kind of slash, from `folder`. Each part matches in any letter
 * case, and the exact case wins. Returns NULL if there is nothing there. */
char *wg_file_find (const char *folder, const char *relative);

WgFileType wg_file_query (const char *path);
gboolean wg_file_exists (const char *path);
gboolean wg_file_is_folder (const char *path);
/* Whether it is a folder or an archive. A map with a pakfile is neither. */
gboolean wg_file_is_container (const char *path);

/* Returns the absolute path, in its real spelling, of what a user means by `path`. Folders and
 * files on the way to an archive match in any letter case. A package in a download cache may be
 * called by either of its names. If there is no such file, the path is only made absolute. */
char *wg_file_resolve (const char *path);
/* Whether an index beside the file gives it its real name, as a download cache's does. */
gboolean wg_file_has_other_name (const char *path);
/* Returns the path of the one file that a wrapper such as "Name.uz" packs, or NULL. */
char *wg_file_unwrap (const char *path);
/* Returns the path on the disk that holds `path`: the outermost archive, or else `path` itself. */
char *wg_file_dup_disk_path (const char *path);
/* Whether the path passes through a file. It reads nothing, so the entry may not be there. */
gboolean wg_file_is_in_archive (const char *path);

/* Returns the archive that the file at `path` is or carries, even if its directory is damaged. */
WgArchive *wg_file_open_archive (const char *path, GError **error);
/* Returns the innermost archive that `path` lies in, and sets `item`, which is valid while the
 * archive is. Returns NULL for a path that is on the disk or leads nowhere. */
WgArchive *wg_file_find_archive (const char *path, WgArchiveItem *item);

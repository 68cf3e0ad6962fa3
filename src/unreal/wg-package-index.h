/* Which file a package name stands for, by the rules of the game that the folder holds. An index
 * lists files, and reads none but the ini and their signatures. Any thread may use it. */
#pragma once

#include "base/wg-problems.h"

typedef struct _WgPackageIndex WgPackageIndex;

/* Returns the game folder that a file or folder lies in, or NULL if it lies in none. What is in an
 * archive belongs to the game around that, unless the archive holds a whole game with its ini. */
char *wg_package_index_find_root (const char *path);
/* Whether a file is named like an Unreal package: .utx, .Ita_utx, .dx and so on. */
gboolean wg_package_index_is_package_name (const char *path);
/* Returns the extension without any language: "utx" for Name.Ita_utx. It points into `path`. */
const char *wg_package_index_get_plain_extension (const char *path);

/* With a NULL root, the index knows no game. */
WgPackageIndex *wg_package_index_new (const char *root);
void wg_package_index_free (WgPackageIndex *index);
/* Returns the file whose Paths it follows, borrowed, or NULL. */
const char *wg_package_index_get_ini (WgPackageIndex *index);

/* Returns the file for the package `name`, or NULL. `beside` is the folder of the file that asks.
 * It is searched first, unless it is one of the game's own; then come the archives that it lies in,
 * the game's folders, and the game's download cache. `warnings` may be NULL. */
char *wg_package_index_find (WgPackageIndex *index,
                             const char *name,
                             const char *beside,
                             WgProblems *warnings);
/* Returns every file that the above could give, but for downloads that are not installed. The
 * caller owns the array. */
GPtrArray *wg_package_index_list (WgPackageIndex *index, const char *beside);

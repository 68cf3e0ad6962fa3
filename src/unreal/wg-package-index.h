/* Which file a package name stands for, by the rules of the game that the folder holds. An index
 * lists files and reads none but the ini. It never changes once built. */
#pragma once

#include "base/wg-problems.h"

typedef struct _WgPackageIndex WgPackageIndex;

/* The game folder that a file or folder lies in, or NULL if it lies in none. */
char *wg_package_index_find_root (const char *path);
/* Whether a file is named like an Unreal package: .utx, .Ita_utx, .dx and so on. */
gboolean wg_package_index_is_package_name (const char *path);
/* The extension without any language: "utx" for Name.Ita_utx. */
const char *wg_package_index_get_plain_extension (const char *path);

/* With a NULL root, the index is empty. */
WgPackageIndex *wg_package_index_new (const char *root);
void wg_package_index_free (WgPackageIndex *index);
/* The file whose Paths it follows, or NULL. */
const char *wg_package_index_get_ini (WgPackageIndex *index);

/* The file for `name`, or NULL. `beside` is the folder of the file that asks; it is searched first,
 * unless it is one of the game's own. Files that differ only in case get a warning. */
char *wg_package_index_find (WgPackageIndex *index,
                             const char *name,
                             const char *beside,
                             WgProblems *warnings);
/* Every file that the above could give. */
GPtrArray *wg_package_index_list (WgPackageIndex *index, const char *beside);

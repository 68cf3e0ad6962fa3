/* The data files that lie beside an archive's directory, opened by name in any letter case. Any
 * thread may use them. */
#pragma once

#include "base/wg-source.h"

/* The folder may itself be in an archive, so the layer that resolves paths lends these two. */
typedef struct
{
  WgSource *(*open) (const char *path, GError **error);
  GPtrArray *(*list) (const char *folder, GError **error); /* of WgFolderEntry */
} WgFolderAccess;

typedef struct _WgVolumes WgVolumes;

/* Touches nothing yet. `access` must be static, and may be NULL if nothing is to be opened. */
WgVolumes *wg_volumes_new (const char *archive_path, const WgFolderAccess *access);
void wg_volumes_free (WgVolumes *volumes);
const WgFolderAccess *wg_volumes_get_access (WgVolumes *volumes);

/* Whether a file of that name, in any letter case, has been opened. */
gboolean wg_volumes_contains (WgVolumes *volumes, const char *name);
/* Returns a new reference. It is the same source each time, until the file changes. */
WgSource *wg_volumes_open (WgVolumes *volumes, const char *name, GError **error);

/* A viewer's folder: world.json, meshes in received/ and textures in received/textures/. Each file
 * appears whole or not at all, no link inside the folder is followed, and together they stay under
 * a total size: files that the world does not use make room, the oldest first. Only what a
 * viewer wrote, and nobody has changed since, is ever replaced or deleted. */
#pragma once

#include "scenes/sync/wg-sync-names.h"

#define WG_INBOX_WORLD "world.json"

typedef struct _WgInbox WgInbox;

/* Whether the world names the file `file`. */
typedef gboolean (*WgInUseFunc) (WgAssetKind kind, const char *file, gpointer data);

/* Touches nothing until the first file is stored. */
WgInbox *wg_inbox_new (
    const char *folder, guint64 most_bytes, gboolean overwrite, WgInUseFunc in_use, gpointer data);
void wg_inbox_free (WgInbox *inbox);

/* `file` is from wg_sync_name_to_file (). Lack of room under the total is WG_ERROR_LIMIT, and
 * somebody's file in the way is WG_ERROR_EXISTS. */
gboolean wg_inbox_store (
    WgInbox *inbox, WgAssetKind kind, const char *file, GBytes *bytes, GError **error);
gboolean wg_inbox_store_world (WgInbox *inbox, GBytes *bytes, GError **error);
/* Files come before the edit that names them, so each is spared until this is called. */
void wg_inbox_settle (WgInbox *inbox);
/* Deletes `file` if it is from an earlier visit and has not come again, since the host no longer
 * has it. Returns FALSE if it has to stay, because it is somebody's own. */
gboolean wg_inbox_drop_left_over (WgInbox *inbox, WgAssetKind kind, const char *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgInbox, wg_inbox_free)

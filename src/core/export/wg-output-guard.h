/* What no option may replace: a file that is being read, and a file of a game's. */
#pragma once

#include "core/export/wg-exporter.h"
#include "core/wg-document.h"

/* Protects the files that are open in `document` by themselves. It may block. */
WgGuard *wg_guard_new (WgDocument *document);
void wg_guard_free (WgGuard *guard);

/* Also protects the file at `path`, under any name that it has. Add inputs before checking. */
void wg_guard_add_input (WgGuard *guard, const char *path);
/* The same for the file that `node` is in, and every other file that it is shown from. */
void wg_guard_add_node (WgGuard *guard, WgNode *node);

/* Fails if writing to `path` would replace a protected file. It is a WgOutputGuard, whose `data` is
 * the guard. */
gboolean wg_guard_check (gpointer data, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGuard, wg_guard_free)

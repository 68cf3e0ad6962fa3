/* What a Flatpak sandbox and the document portal hide, so that "not permitted" is never told as
 * "not there". Outside a sandbox, only the portal's own paths are special. */
#pragma once

#include <gio/gio.h>

gboolean wg_sandbox_is_active (void);
/* Whether `folder` shows less than the user has there: at most the one file that was handed over.
 */
gboolean wg_sandbox_hides (const char *folder);
/* The real path of what the portal handed over, if that can be read, so that its neighbours are
 * seen and file monitors work. Otherwise a copy of `path`. */
char *wg_sandbox_resolve (const char *path);
/* The way back, since a real path is read-only in the sandbox: the portal's path for anything in or
 * at a path that was resolved, otherwise a copy of `path`. WgOutput applies this itself. */
char *wg_sandbox_dup_writable_path (const char *path);

/* For `path`, which was not found: sets `error` and gives FALSE if it may only be hidden. */
gboolean wg_sandbox_check_absence (const char *path, GError **error);
/* For `name`, which was not found around `file` or in `game_root` (which may be NULL): a sentence
 * if it may only be hidden, otherwise NULL. */
char *wg_sandbox_dup_denial (const char *file, const char *game_root, const char *name);
/* Fails, naming the option that would allow it, if a file at `path` cannot be written or would be
 * lost with the sandbox. */
gboolean wg_sandbox_check_output (const char *path, GError **error);

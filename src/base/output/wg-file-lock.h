/* Keeps other windows and processes away from a file while it is read, changed and saved, so that
 * none of them saves over a change that it never saw. */
#pragma once

#include <glib.h>

typedef struct _WgFileLock WgFileLock;

/* Waits until nobody else holds the lock for `path`, which need not exist yet. */
WgFileLock *wg_file_lock_acquire (const char *path);
void wg_file_lock_release (WgFileLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFileLock, wg_file_lock_release)

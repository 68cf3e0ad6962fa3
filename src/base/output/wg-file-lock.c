#include "base/output/wg-file-lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

struct _WgFileLock
{
  int fd;
};

/* Saving replaces the file, so the lock is on its folder. A folder that cannot be opened cannot be
 * saved into either, and the save reports that. */
WgFileLock *
wg_file_lock_acquire (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *folder = g_path_get_dirname (path);
  WgFileLock *lock = g_new (WgFileLock, 1);

  g_mkdir_with_parents (folder, 0777);
  lock->fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  while (lock->fd >= 0 && flock (lock->fd, LOCK_EX) != 0 && errno == EINTR)
    continue;
  return lock;
}

void
wg_file_lock_release (WgFileLock *lock)
{
  g_return_if_fail (lock != NULL);

  if (lock->fd >= 0)
    close (lock->fd);
  g_free (lock);
}

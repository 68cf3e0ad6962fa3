#include "base/wg-source.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "base/wg-text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/* No descriptor is kept: a game has more packages than a process may hold open. Each read opens
 * the file again, which also notices one that was replaced. */
struct _WgSource
{
  guint64 id;
  char *path;
  char *name;
  guint64 size;
  struct timespec modified;
  struct timespec changed; /* An unpacker can set the other time to anything. */
  GBytes *bytes;
  WgLocation parent;
  const WgSourceProvider *provider;
  gpointer provider_data;
};

static gboolean
fail_from_errno (GError **error, int code)
{
  const char *message = g_strerror (code);

  if (code == ENOENT)
    message = _ ("There is no such file. Check the path, and that its drive is connected.");
  else if (code == EACCES || code == EPERM)
    message = _ ("Reading this file is not permitted. Check its permissions.");
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), message);
  return FALSE;
}

static int
open_file (const char *path, struct stat *status, GError **error)
{
  /* Without O_NONBLOCK, a named pipe would hang us before we could refuse it. */
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

  if (fd >= 0 && fstat (fd, status) == 0)
    return fd;

  int code = errno;
  if (code != ENOENT || wg_sandbox_check_absence (path, error))
    fail_from_errno (error, code);
  if (fd >= 0)
    close (fd);
  return -1;
}

static WgSource *
source_new (const char *path, guint64 size)
{
  static _Atomic guint64 last_id;
  WgSource *source = g_atomic_rc_box_new0 (WgSource);

  source->id = ++last_id;
  source->path = g_strdup (path);
  source->name = wg_path_display_name (path);
  source->size = size;
  return source;
}

WgSource *
wg_source_open (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  struct stat status;
  int fd = open_file (path, &status, error);

  if (fd < 0)
    return NULL;
  close (fd);
  if (!S_ISREG (status.st_mode))
    {
      wg_fail (error, WG_ERROR_USAGE, _ ("This is not an ordinary file."));
      return NULL;
    }

  WgSource *source = source_new (path, status.st_size);
  source->modified = status.st_mtim;
  source->changed = status.st_ctim;
  return source;
}

WgSource *
wg_source_new_for_bytes (const char *path, GBytes *bytes, const WgLocation *parent)
{
  g_return_val_if_fail (path != NULL && bytes != NULL, NULL);

  WgSource *source = source_new (path, g_bytes_get_size (bytes));

  source->bytes = g_bytes_ref (bytes);
  if (parent != NULL)
    {
      source->parent = *parent;
      wg_source_ref (parent->source);
    }
  return source;
}

WgSource *
wg_source_new_for_provider (const char *path,
                            guint64 size,
                            const WgSourceProvider *provider,
                            gpointer data)
{
  g_return_val_if_fail (path != NULL && provider != NULL && data != NULL, NULL);

  WgSource *source = source_new (path, size);

  source->provider = provider;
  source->provider_data = data;
  return source;
}

WgSource *
wg_source_ref (WgSource *source)
{
  return g_atomic_rc_box_acquire (source);
}

static void
source_clear (gpointer data)
{
  WgSource *source = data;

  g_free (source->path);
  g_free (source->name);
  g_clear_pointer (&source->bytes, g_bytes_unref);
  g_clear_pointer (&source->parent.source, wg_source_unref);
  if (source->provider != NULL)
    source->provider->free (source->provider_data);
}

void
wg_source_unref (WgSource *source)
{
  g_atomic_rc_box_release_full (source, source_clear);
}

const char *
wg_source_get_path (const WgSource *source)
{
  return source->path;
}

const char *
wg_source_get_name (const WgSource *source)
{
  return source->name;
}

guint64
wg_source_get_size (const WgSource *source)
{
  return source->size;
}

guint64
wg_source_get_id (const WgSource *source)
{
  return source->id;
}

WgLocation
wg_source_get_whole (WgSource *source)
{
  return (WgLocation){ source, 0, source->size };
}

const WgLocation *
wg_source_get_parent (const WgSource *source)
{
  return source->parent.source != NULL ? &source->parent : NULL;
}

gpointer
wg_source_get_provider_data (const WgSource *source, const WgSourceProvider *provider)
{
  g_return_val_if_fail (source != NULL && provider != NULL, NULL);

  return source->provider == provider ? source->provider_data : NULL;
}

static gboolean
fail_changed (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("The file has changed since it was opened. Reload it."));
  return FALSE;
}

static gboolean
is_same_time (struct timespec a, struct timespec b)
{
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static int
reopen (const WgSource *source, GError **error)
{
  struct stat status;
  int fd = open_file (source->path, &status, error);

  if (fd < 0 || ((guint64) status.st_size == source->size &&
                 is_same_time (status.st_mtim, source->modified) &&
                 is_same_time (status.st_ctim, source->changed)))
    return fd;
  close (fd);
  fail_changed (error);
  return -1;
}

gboolean
wg_source_check (const WgSource *source, GError **error)
{
  g_return_val_if_fail (source != NULL, FALSE);

  if (source->bytes != NULL)
    return source->parent.source == NULL || wg_source_check (source->parent.source, error);
  if (source->provider != NULL)
    return source->provider->check (source->provider_data, error);

  int fd = reopen (source, error);
  if (fd >= 0)
    close (fd);
  return fd >= 0;
}

static gboolean
read_fully (int fd, guint64 offset, gsize size, guint8 *buffer, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      ssize_t count = pread (fd, buffer + done, size - done, offset + done);

      if (count == 0)
        return fail_changed (error);
      if (count < 0 && errno != EINTR)
        return fail_from_errno (error, errno);
      done += MAX (count, 0);
    }
  return TRUE;
}

static gboolean
check_range (const WgSource *source, guint64 offset, guint64 size, GError **error)
{
  if (offset <= source->size && size <= source->size - offset)
    return TRUE;
  return wg_fail_at (error, WG_ERROR_DAMAGED, offset,
                     _ ("%" PRIu64 " bytes are needed here, but the file ends at byte %" PRIu64
                        ". It may have been cut short: copy or download it again."),
                     size, source->size);
}

gboolean
wg_source_read (WgSource *source, guint64 offset, gsize size, void *buffer, GError **error)
{
  g_return_val_if_fail (source != NULL && (buffer != NULL || size == 0), FALSE);

  if (g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error) ||
      !check_range (source, offset, size, error))
    return FALSE;
  if (size == 0)
    return TRUE;
  if (source->bytes != NULL)
    {
      memcpy (buffer, (const guint8 *) g_bytes_get_data (source->bytes, NULL) + offset, size);
      return TRUE;
    }
  if (source->provider != NULL)
    return source->provider->read (source->provider_data, offset, size, buffer, error);

  int fd = reopen (source, error);
  if (fd < 0)
    return FALSE;

  gboolean ok = read_fully (fd, offset, size, buffer, error);
  close (fd);
  return ok;
}

GBytes *
wg_location_read (const WgLocation *location, GError **error)
{
  g_return_val_if_fail (location != NULL && location->source != NULL, NULL);

  if (!check_range (location->source, location->offset, location->size, error))
    return NULL;
  if (location->source->bytes != NULL)
    return g_bytes_new_from_bytes (location->source->bytes, location->offset, location->size);
  if (location->size > WG_MAX_UNPACKED_BYTES)
    {
      wg_fail_at (error, WG_ERROR_LIMIT, location->offset,
                  _ ("This is larger than the limit of %ld MiB for one piece of data."),
                  WG_MAX_UNPACKED_BYTES / WG_MIB);
      return NULL;
    }

  g_autofree guint8 *data = g_malloc (location->size);
  if (!wg_source_read (location->source, location->offset, location->size, data, error))
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), location->size);
}

GBytes *
wg_source_read_file (const char *path, GError **error)
{
  g_autoptr (WgSource) source = wg_source_open (path, error);

  return source != NULL ? wg_location_read (&(WgLocation){ source, 0, source->size }, error) : NULL;
}

gboolean
wg_source_check_size (WgSource *source, guint64 limit, GError **error)
{
  return source->size <= limit ||
         wg_fail (error, WG_ERROR_LIMIT,
                  _ ("The file is larger than the limit of %" PRIu64 " MiB for its kind."),
                  limit / WG_MIB);
}

char *
wg_source_read_text (WgSource *source, guint64 limit, GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  if (!wg_source_check_size (source, limit, error))
    return NULL;

  g_autoptr (GBytes) bytes = wg_location_read (&(WgLocation){ source, 0, source->size }, error);
  return bytes != NULL ? wg_text_from_file_contents (g_bytes_get_data (bytes, NULL), source->size)
                       : NULL;
}

gboolean
wg_location_contains (const WgLocation *location, const WgSource *source, guint64 offset)
{
  return location->source == source && offset >= location->offset &&
         offset - location->offset < location->size;
}

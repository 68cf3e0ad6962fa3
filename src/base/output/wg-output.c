#include "base/output/wg-output.h"

#include "base/wg-path.h"
#include "base/wg-sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

struct _WgOutput
{
  char *path;
  char *temporary;   /* NULL when writing in place, and after the commit */
  gboolean nameless; /* the file gets its temporary name at the commit */
  int fd;
};

static gboolean
fail_from_errno (const WgOutput *output, GError **error)
{
  int code = errno;
  g_autofree char *display = wg_path_display (output->path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               _ ("%s cannot be written (%s). Choose another place."), display, g_strerror (code));
  return FALSE;
}

static int
open_temporary (WgOutput *output)
{
  g_autofree char *folder = g_path_get_dirname (output->path);

  for (int attempt = 0; attempt < 2; attempt++)
    {
      g_autofree char *temporary = g_build_filename (folder, ".waterglass-XXXXXX", NULL);
      int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666);

      if (fd >= 0)
        {
          output->temporary = g_steal_pointer (&temporary);
          return fd;
        }
      if (errno != ENOENT || g_mkdir_with_parents (folder, 0777) != 0)
        break;
    }
  return -1;
}

static char *
dup_descriptor_path (int fd)
{
  return g_strdup_printf ("/proc/self/fd/%d", fd);
}

/* A file without a name vanishes with the process, so a long job that is killed leaves nothing
 * behind. Not every file system has them. */
static int
open_nameless (WgOutput *output)
{
  g_autofree char *folder = g_path_get_dirname (output->path);
  int fd = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  g_autofree char *descriptor = dup_descriptor_path (fd);

  output->nameless = fd >= 0 && access (descriptor, F_OK) == 0;
  if (output->nameless)
    return fd;
  if (fd >= 0)
    close (fd);
  return open_temporary (output);
}

static gboolean
give_name (WgOutput *output)
{
  g_autofree char *folder = g_path_get_dirname (output->path), *id = g_uuid_string_random ();
  g_autofree char *temporary = g_strdup_printf ("%s/.waterglass-%s", folder, id);
  g_autofree char *descriptor = dup_descriptor_path (output->fd);

  if (linkat (AT_FDCWD, descriptor, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) != 0)
    return FALSE;
  output->temporary = g_steal_pointer (&temporary);
  return TRUE;
}

/* The file that a write to `path` means: a link stays, and what it points to is replaced. */
static char *
dup_target (const char *path)
{
  char *target = g_strdup (path), *link;

  for (int depth = 0; depth < MAXSYMLINKS && (link = g_file_read_link (target, NULL)) != NULL;
       depth++)
    {
      g_autofree char *folder = g_path_get_dirname (target), *content = link;

      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }

  g_autofree char *followed = target;
  return wg_sandbox_dup_writable_path (followed);
}

/* Replacing needs only the folder's permission, so the file's own has to be asked for. */
static gboolean
check_permission (const char *path, GError **error)
{
  struct stat status;

  if (stat (path, &status) != 0 || ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 &&
                                    (access (path, W_OK) == 0 || errno != EACCES)))
    return TRUE;

  g_autofree char *display = wg_path_display (path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
               _ ("%s is read-only. Choose another name, or make it writable first."), display);
  return FALSE;
}

gboolean
wg_output_check_writable (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, FALSE);

  g_autofree char *target = dup_target (path);
  return check_permission (target, error);
}

static WgOutput *
open_output (const char *path, int (*open_new) (WgOutput *output), GError **error)
{
  g_autoptr (WgOutput) output = g_new0 (WgOutput, 1);
  struct stat status;
  gboolean exists = stat (path, &status) == 0, is_loop = !exists && errno == ELOOP;

  output->path = wg_output_is_stream (path) ? g_strdup (path) : dup_target (path);
  output->fd = -1;
  if (g_str_equal (path, "-"))
    output->fd = dup (STDOUT_FILENO);
  else if (is_loop || (exists && !S_ISREG (status.st_mode)))
    output->fd = open (path, O_WRONLY | O_CLOEXEC);
  else if (!wg_sandbox_check_output (output->path, error) ||
           (exists && !check_permission (output->path, error)))
    return NULL;
  else if ((output->fd = open_new (output)) >= 0 && exists)
    (void) fchmod (output->fd, status.st_mode & ACCESSPERMS);

  if (output->fd < 0)
    {
      fail_from_errno (output, error);
      return NULL;
    }
  return g_steal_pointer (&output);
}

WgOutput *
wg_output_open (const char *path, GError **error)
{
  return open_output (path, open_nameless, error);
}

gboolean
wg_output_write (WgOutput *output, const void *data, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      ssize_t count = write (output->fd, (const guint8 *) data + done, size - done);

      if (count < 0 && errno != EINTR)
        return fail_from_errno (output, error);
      done += MAX (count, 0);
    }
  return TRUE;
}

gboolean
wg_output_drain (WgOutput *output, GString *text, GError **error)
{
  gboolean written = wg_output_write (output, text->str, text->len, error);

  g_string_truncate (text, 0);
  return written;
}

gboolean
wg_output_commit (WgOutput *output, GError **error)
{
  g_return_val_if_fail (output != NULL, FALSE);

  if ((output->nameless && !give_name (output)) || close (g_steal_fd (&output->fd)) != 0 ||
      (output->temporary != NULL && g_rename (output->temporary, output->path) != 0))
    return fail_from_errno (output, error);
  g_clear_pointer (&output->temporary, g_free);
  return TRUE;
}

void
wg_output_free (WgOutput *output)
{
  g_return_if_fail (output != NULL);

  if (output->fd >= 0)
    close (output->fd);
  if (output->temporary != NULL)
    g_unlink (output->temporary);
  g_free (output->temporary);
  g_free (output->path);
  g_free (output);
}

gboolean
wg_output_save (const char *path, GBytes *bytes, GError **error)
{
  /* This is over in a moment, and bulk jobs call it for thousands of files. */
  g_autoptr (WgOutput) output = open_output (path, open_temporary, error);

  return output != NULL &&
         wg_output_write (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                          error) &&
         wg_output_commit (output, error);
}

gboolean
wg_output_save_text (const char *path, const GString *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text->str, text->len);

  return wg_output_save (path, bytes, error);
}

gboolean
wg_output_is_stream (const char *path)
{
  struct stat status;

  return g_str_equal (path, "-") || (stat (path, &status) == 0 && !S_ISREG (status.st_mode));
}

gboolean
wg_output_save_durably (const char *path, const char *text, GError **error)
{
  g_autoptr (WgOutput) output = wg_output_open (path, error);

  /* A pipe cannot be flushed, and need not be. */
  return output != NULL && wg_output_write (output, text, strlen (text), error) &&
         (fsync (output->fd) == 0 || errno == EINVAL || fail_from_errno (output, error)) &&
         wg_output_commit (output, error);
}

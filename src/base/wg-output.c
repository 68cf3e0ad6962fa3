#include "base/wg-output.h"

#include "base/wg-path.h"
#include "base/wg-sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct _WgOutput
{
  char *path;
  char *temporary; /* NULL when writing in place, and after the commit */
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

WgOutput *
wg_output_open (const char *path, GError **error)
{
  g_autoptr (WgOutput) output = g_new0 (WgOutput, 1);
  struct stat status;

  output->path = g_strdup (path);
  output->fd = -1;
  if (g_str_equal (path, "-"))
    output->fd = dup (STDOUT_FILENO);
  else if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    output->fd = open (path, O_WRONLY | O_CLOEXEC);
  else if (wg_sandbox_check_output (path, error))
    output->fd = open_temporary (output);
  else
    return NULL;

  if (output->fd < 0)
    {
      fail_from_errno (output, error);
      return NULL;
    }
  return g_steal_pointer (&output);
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
wg_output_commit (WgOutput *output, GError **error)
{
  int fd = output->fd;

  output->fd = -1;
  if (close (fd) != 0 ||
      (output->temporary != NULL && g_rename (output->temporary, output->path) != 0))
    return fail_from_errno (output, error);
  g_clear_pointer (&output->temporary, g_free);
  return TRUE;
}

void
wg_output_free (WgOutput *output)
{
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
  g_autoptr (WgOutput) output = wg_output_open (path, error);

  return output != NULL &&
         wg_output_write (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                          error) &&
         wg_output_commit (output, error);
}

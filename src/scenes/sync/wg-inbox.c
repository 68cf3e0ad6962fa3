#include "scenes/sync/wg-inbox.h"

#include "base/output/wg-output-record.h"
#include "base/output/wg-output.h"
#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The world's own file has a place beside those of the two kinds. */
#define WORLD WG_N_ASSET_KINDS

static const char *const places[][3] = {
  [WG_ASSET_TEXTURE] = { "received", "textures" },
  [WG_ASSET_MESH] = { "received" },
  [WORLD] = { NULL },
};

typedef struct
{
  int place;
  char *name;
  guint64 size;
  guint64 arrival;     /* counts up; 0 for a file from an earlier visit */
  gboolean is_foreign; /* it has been found to be somebody's own */
} Entry;

struct _WgInbox
{
  char *folder;
  guint64 most_bytes;
  gboolean overwrite;
  WgInUseFunc in_use;
  gpointer data;

  WgOutputRecord *record;
  gboolean counted;
  GHashTable *entries; /* a set */
  guint64 n_bytes;
  guint64 n_arrivals;
  guint64 n_settled;
};

static guint
entry_hash (gconstpointer entry)
{
  return g_str_hash (((const Entry *) entry)->name);
}

static gboolean
entry_equal (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return first->place == second->place && g_str_equal (first->name, second->name);
}

static void
entry_free (gpointer entry)
{
  g_free (((Entry *) entry)->name);
  g_free (entry);
}

WgInbox *
wg_inbox_new (
    const char *folder, guint64 most_bytes, gboolean overwrite, WgInUseFunc in_use, gpointer data)
{
  WgInbox *inbox = g_new (WgInbox, 1);

  *inbox = (WgInbox){ g_strdup (folder), most_bytes, overwrite, in_use, data };
  inbox->record = wg_output_record_load (folder);
  inbox->entries = g_hash_table_new_full (entry_hash, entry_equal, entry_free, NULL);
  return inbox;
}

void
wg_inbox_free (WgInbox *inbox)
{
  wg_output_record_compact (inbox->record);
  wg_output_record_free (inbox->record);
  g_hash_table_unref (inbox->entries);
  g_free (inbox->folder);
  g_free (inbox);
}

static Entry *
find (WgInbox *inbox, int place, const char *name)
{
  return g_hash_table_lookup (inbox->entries, &(Entry){ place, (char *) name });
}

static void
record (WgInbox *inbox, int place, const char *name, guint64 size, guint64 arrival)
{
  const Entry *earlier = find (inbox, place, name);
  Entry *entry = g_new (Entry, 1);

  *entry = (Entry){ place, g_strdup (name), size, arrival };
  inbox->n_bytes += size - (earlier != NULL ? earlier->size : 0);
  g_hash_table_add (inbox->entries, entry);
}

/* Returns a descriptor, or -1 with errno set. Everything is done through such descriptors, so a
 * link that is put in a folder's place, at any moment, leads nowhere. */
static int
open_place (WgInbox *inbox, int place)
{
  if (g_mkdir_with_parents (inbox->folder, 0777) != 0)
    return -1;

  int fd = open (inbox->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  for (const char *const *part = places[place]; *part != NULL && fd >= 0; part++)
    {
      int parent = fd;

      fd = mkdirat (parent, *part, 0777) == 0 || errno == EEXIST
               ? openat (parent, *part, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
               : -1;
      int code = errno;
      close (parent);
      errno = code;
    }
  return fd;
}

static char *
dup_relative_path (int place, const char *name)
{
  g_autofree char *inside = g_build_filenamev ((char **) places[place]);

  return g_build_filename (inside, name, NULL);
}

/* Whether the file that is there may make way for `bytes`, or be deleted if that is NULL. */
static gboolean
is_disposable (WgInbox *inbox, int place, const char *name, GBytes *bytes)
{
  g_autofree char *relative = dup_relative_path (place, name),
                  *path = g_build_filename (inbox->folder, relative, NULL);
  struct stat status;

  if (lstat (path, &status) != 0)
    return TRUE;

  g_autoptr (GBytes) existing = S_ISREG (status.st_mode) ? wg_source_read_file (path, NULL) : NULL;
  if (existing != NULL && bytes != NULL && g_bytes_equal (existing, bytes))
    return TRUE;
  return (!S_ISREG (status.st_mode) || wg_output_check_writable (path, NULL)) &&
         ((inbox->overwrite && bytes != NULL) ||
          (existing != NULL &&
           wg_output_record_matches (inbox->record, relative,
                                     wg_fingerprint_extend ((WgFingerprint){ 0 }, existing))));
}

static gboolean
fail (WgInbox *inbox, int place, const char *name, int code, GError **error)
{
  g_autofree char *relative = dup_relative_path (place, name);
  g_autofree char *path = g_build_filename (inbox->folder, relative, NULL);
  g_autofree char *display = wg_path_display (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               _ ("%s cannot be written (%s). Choose another place."), display,
               code == ENOTDIR || code == ELOOP ? _ ("a link or a file stands in for a folder")
                                                : g_strerror (code));
  return FALSE;
}

static gboolean
count_place (WgInbox *inbox, int place, GError **error)
{
  int fd = open_place (inbox, place);
  DIR *dir = fd >= 0 ? fdopendir (fd) : NULL;
  struct stat status;

  if (dir == NULL)
    return fail (inbox, place, NULL, errno, error);
  for (struct dirent *item; (item = readdir (dir)) != NULL;)
    if (fstatat (fd, item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG (status.st_mode))
      record (inbox, place, item->d_name, status.st_size, 0);
  closedir (dir);
  return TRUE;
}

static int
compare_arrivals (gconstpointer a, gconstpointer b)
{
  const Entry *first = *(Entry *const *) a, *second = *(Entry *const *) b;

  return (first->arrival > second->arrival) - (first->arrival < second->arrival);
}

static gboolean
is_listed (WgInbox *inbox, const Entry *entry)
{
  g_autofree char *relative = dup_relative_path (entry->place, entry->name);

  return wg_output_record_lists (inbox->record, relative);
}

/* The files that may go, the oldest first. `n_bytes` is their size together. */
static GPtrArray *
list_spare (WgInbox *inbox, const Entry *replaced, guint64 *n_bytes)
{
  GPtrArray *spare = g_ptr_array_new ();
  GHashTableIter iter;
  Entry *entry;

  g_hash_table_iter_init (&iter, inbox->entries);
  while (g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL))
    if (entry != replaced && entry->place != WORLD && entry->arrival <= inbox->n_settled &&
        !entry->is_foreign && is_listed (inbox, entry) &&
        !inbox->in_use (entry->place, entry->name, inbox->data))
      {
        g_ptr_array_add (spare, entry);
        *n_bytes += entry->size;
      }
  g_ptr_array_sort (spare, compare_arrivals);
  return spare;
}

static void
discard (WgInbox *inbox, Entry *entry)
{
  entry->is_foreign = !is_disposable (inbox, entry->place, entry->name, NULL);

  int folder = entry->is_foreign ? -1 : open_place (inbox, entry->place);
  if (folder < 0)
    return;
  if (unlinkat (folder, entry->name, 0) == 0 || errno == ENOENT)
    {
      inbox->n_bytes -= entry->size;
      g_hash_table_remove (inbox->entries, entry);
    }
  close (folder);
}

static gboolean
fits (WgInbox *inbox, const Entry *replaced, guint64 size, guint64 freed)
{
  return inbox->n_bytes - freed - (replaced != NULL ? replaced->size : 0) + size <=
         inbox->most_bytes;
}

static gboolean
has_room (WgInbox *inbox, const Entry *replaced, guint64 size)
{
  return fits (inbox, replaced, size, 0) &&
         (replaced != NULL || g_hash_table_size (inbox->entries) < WG_MAX_RECEIVED_FILES);
}

static gboolean
make_room (WgInbox *inbox, int place, const char *name, guint64 size, GError **error)
{
  const Entry *replaced = find (inbox, place, name);
  guint64 n_spare_bytes = 0;

  if (has_room (inbox, replaced, size))
    return TRUE;

  g_autoptr (GPtrArray) spare = list_spare (inbox, replaced, &n_spare_bytes);
  if (fits (inbox, replaced, size, n_spare_bytes))
    for (guint i = 0; i < spare->len && !has_room (inbox, replaced, size); i++)
      discard (inbox, spare->pdata[i]);
  if (has_room (inbox, replaced, size))
    return TRUE;

  g_autofree char *most = g_format_size_full (inbox->most_bytes, G_FORMAT_SIZE_IEC_UNITS);
  return wg_fail (
      error, WG_ERROR_LIMIT,
      _ ("“%s” was not kept: a received scene may take %s, in %d files at most. Ask the "
         "host for a smaller one."),
      name, most, WG_MAX_RECEIVED_FILES);
}

/* Returns 0, or the number of the error. */
static int
write_in (int folder, const char *name, GBytes *bytes)
{
  g_autofree char *temporary = g_strdup_printf (".waterglass-%08x", g_random_int ());
  int fd = openat (folder, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), code = 0;
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (fd < 0)
    return errno;
  for (gsize done = 0; done < size && code == 0;)
    {
      ssize_t count = write (fd, data + done, size - done);

      code = count < 0 && errno != EINTR ? errno : 0;
      done += MAX (count, 0);
    }
  if (close (fd) != 0 || (code == 0 && renameat (folder, temporary, folder, name) != 0))
    code = errno;
  if (code != 0)
    unlinkat (folder, temporary, 0);
  return code;
}

static gboolean
store (WgInbox *inbox, int place, const char *name, GBytes *bytes, GError **error)
{
  g_autofree char *relative = dup_relative_path (place, name);

  if (!is_disposable (inbox, place, name, bytes))
    {
      g_autofree char *path = g_build_filename (inbox->folder, relative, NULL),
                      *display = wg_path_display (path);

      return wg_fail (
          error, WG_ERROR_EXISTS,
          _ ("%s was left as it is: Waterglass did not write it, or it has been changed "
             "since. Choose another folder, or add --overwrite."),
          display);
    }
  inbox->counted = inbox->counted || (count_place (inbox, WG_ASSET_MESH, error) &&
                                      count_place (inbox, WG_ASSET_TEXTURE, error));
  if (!inbox->counted || !make_room (inbox, place, name, g_bytes_get_size (bytes), error))
    return FALSE;

  int folder = open_place (inbox, place);
  if (folder < 0)
    return fail (inbox, place, name, errno, error);

  int code = write_in (folder, name, bytes);
  close (folder);
  if (code != 0)
    return fail (inbox, place, name, code, error);
  wg_output_record_add (inbox->record, relative,
                        wg_fingerprint_extend ((WgFingerprint){ 0 }, bytes));
  record (inbox, place, name, g_bytes_get_size (bytes), ++inbox->n_arrivals);
  return TRUE;
}

gboolean
wg_inbox_store (WgInbox *inbox, WgAssetKind kind, const char *file, GBytes *bytes, GError **error)
{
  return store (inbox, kind, file, bytes, error);
}

gboolean
wg_inbox_store_world (WgInbox *inbox, GBytes *bytes, GError **error)
{
  return store (inbox, WORLD, WG_INBOX_WORLD, bytes, error);
}

void
wg_inbox_settle (WgInbox *inbox)
{
  inbox->n_settled = inbox->n_arrivals;
}

gboolean
wg_inbox_drop_left_over (WgInbox *inbox, WgAssetKind kind, const char *file)
{
  Entry *entry = find (inbox, kind, file);

  if (entry == NULL || entry->arrival > 0)
    return TRUE;
  discard (inbox, entry);
  return find (inbox, kind, file) == NULL;
}

#include "files/wg-file.h"

#include "base/wg-cache.h"
#include "base/wg-text.h"
#include "files/wg-archive-formats.h"
#include "files/wg-disk.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

/* Where a path has led. */
typedef struct
{
  char *path;
  WgFileType type;
  WgArchive *archive; /* NULL on the disk */
  WgArchiveItem item;
} Place;

static void
place_clear (Place *place)
{
  g_clear_pointer (&place->path, g_free);
  g_clear_pointer (&place->archive, wg_archive_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Place, place_clear)

static WgSource *open_exactly (const char *path, GError **error);

static const WgFolderAccess folder_access = { open_exactly, wg_file_list };
static WgCache archives = { WG_DIRECTORY_CACHE_BYTES, WG_MAX_ARCHIVE_DEPTH / 2,
                            (GBoxedCopyFunc) wg_archive_ref, (GDestroyNotify) wg_archive_unref };

static WgSource *
open_place (const Place *place, GError **error)
{
  if (place->archive == NULL)
    return wg_source_open (place->path, error);
  if (place->type == WG_FILE_REGULAR)
    return wg_archive_open_entry (place->archive, place->item.entry, error);
  wg_fail (error, WG_ERROR_USAGE, _ ("This is not an ordinary file."));
  return NULL;
}

static WgArchive *
read_archive (WgSource *source, GError **error)
{
  const WgEntryOrigin *origin = wg_entry_get_origin (source);
  WgLocation bytes = wg_source_get_whole (source);
  WgFileHead head;

  if (!wg_file_head_read (&head, source, error))
    return NULL;

  const WgArchiveFormat *format = wg_archive_formats_detect (source, &head);
  if (format == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                   _ ("%s is neither a folder nor an archive that Waterglass reads."),
                   wg_source_get_name (source));
      return NULL;
    }
  if (origin != NULL && origin->depth >= WG_MAX_ARCHIVE_DEPTH)
    {
      wg_fail (error, WG_ERROR_LIMIT,
               _ ("Archives nest deeper than the limit of %d here. Extract %s, and open it by "
                  "itself."),
               WG_MAX_ARCHIVE_DEPTH, wg_source_get_name (source));
      return NULL;
    }
  if (format->carried == NULL)
    return wg_archive_read (format, source, &bytes, &folder_access);

  g_autoptr (WgSource) holder = format->find_carried (source, &bytes, error);
  return holder != NULL ? wg_archive_read (format->carried, source, &bytes, &folder_access) : NULL;
}

/* A file can be replaced within one tick of the clock that dates it, so the key also has its inode,
 * or the number of the archive around it. */
static char *
make_key (const Place *place)
{
  struct stat status = { 0 };
  guint64 number = place->archive != NULL             ? wg_source_get_id (place->archive->source)
                   : stat (place->path, &status) == 0 ? status.st_ino
                                                      : 0;

  return g_strdup_printf ("%" G_GUINT64_FORMAT " %s", number, place->path);
}

static WgArchive *
open_archive (const Place *place, GError **error)
{
  g_autofree char *key = make_key (place);
  g_autoptr (WgArchive) known = wg_cache_lookup (&archives, key);

  if (known != NULL && wg_source_check (known->source, NULL) &&
      (known->bytes.source == known->source || wg_source_check (known->bytes.source, NULL)))
    return g_steal_pointer (&known);

  g_autoptr (WgSource) source = open_place (place, error);
  g_autoptr (WgArchive) archive = source != NULL ? read_archive (source, error) : NULL;

  /* What was read under a cancelled job may lack anything, and a failure of the disk may pass. */
  if (archive == NULL || g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
    return NULL;
  if (archive->error == NULL || archive->error->domain == WG_ERROR)
    wg_cache_insert (&archives, key, wg_archive_ref (archive), wg_archive_get_memory (archive));
  return g_steal_pointer (&archive);
}

static void
move_to_item (Place *place, const WgArchiveItem *item)
{
  g_free (place->path);
  place->path = g_strdup_printf ("%s%s%.*s", wg_source_get_path (place->archive->source),
                                 item->length > 0 ? "/" : "", (int) item->length, item->path);
  place->item = *item;
  place->type = item->entry >= 0 ? WG_FILE_REGULAR : WG_FILE_FOLDER;
}

/* Moves from a file to the top folder of the archive that it is. */
static gboolean
enter (Place *place, GError **error)
{
  WgArchive *archive = open_archive (place, error);

  if (archive == NULL)
    return FALSE;
  g_clear_pointer (&place->archive, wg_archive_unref);
  place->archive = archive;
  move_to_item (place, &(WgArchiveItem){ "", 0, -1 });
  return TRUE;
}

static gboolean
fail_not_in_archive (WgArchive *archive, const char *inner, GError **error)
{
  g_autofree char *shown = wg_path_display (inner);
  const char *name = wg_source_get_name (archive->source);

  if (archive->error != NULL)
    g_set_error (error, archive->error->domain, archive->error->code,
                 _ ("“%s” is not in the part of %s that can be read. %s"), shown, name,
                 archive->error->message);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("There is no “%s” in %s. List the archive to see what it holds."), shown, name);
  return FALSE;
}

/* Follows `rest` from a file, through it and any archives inside it. */
static gboolean
descend (Place *place, const char *rest, GError **error)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (rest), "\\", '/');
  g_autofree char *clean = g_canonicalize_filename (slashed + strspn (slashed, "/"), "/");

  for (char *inner = clean + 1; *inner != '\0';)
    {
      if (!enter (place, error))
        return FALSE;

      /* The longest start of the rest that this archive has is a file in it, or all of the rest. */
      WgArchiveIndex *index = wg_archive_get_index (place->archive);
      g_autofree char *start = g_strdup (inner);
      WgArchiveItem item;
      for (char *slash; !wg_archive_index_find (index, start, &item); *slash = '\0')
        if ((slash = strrchr (start, '/')) == NULL)
          return fail_not_in_archive (place->archive, inner, error);

      gsize length = strlen (start);
      if (item.entry < 0 && inner[length] != '\0')
        return fail_not_in_archive (place->archive, inner, error);
      move_to_item (place, &item);
      inner += length + (inner[length] != '\0');
    }
  return TRUE;
}

char *
wg_file_dup_disk_path (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *start = g_strdup (path);
  struct stat status;

  /* A long path inside an archive can exceed what the kernel takes. */
  while (stat (start, &status) != 0)
    {
      char *slash = strrchr (start, '/');

      if ((errno != ENOTDIR && errno != ENAMETOOLONG) || slash == NULL)
        return g_strdup (path);
      *slash = '\0';
    }
  return S_ISREG (status.st_mode) ? g_steal_pointer (&start) : g_strdup (path);
}

gboolean
wg_file_is_in_archive (const char *path)
{
  g_autofree char *on_disk = wg_file_dup_disk_path (path);

  return g_strcmp0 (on_disk, path) != 0;
}

/* A path that is missing on the disk is no failure here: opening it will say why. */
static gboolean
locate (Place *place, const char *path, GError **error)
{
  struct stat status;
  gboolean is_on_disk = stat (path, &status) == 0;

  *place = (Place){ is_on_disk ? g_strdup (path) : wg_file_dup_disk_path (path) };
  if (is_on_disk)
    place->type = S_ISDIR (status.st_mode) ? WG_FILE_FOLDER : WG_FILE_REGULAR;
  if (g_str_equal (place->path, path))
    return TRUE;
  place->type = WG_FILE_REGULAR;
  return descend (place, path + strlen (place->path), error);
}

static WgSource *
open_exactly (const char *path, GError **error)
{
  g_auto (Place) place;

  return locate (&place, path, error) ? open_place (&place, error) : NULL;
}

WgSource *
wg_file_open (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GError) cause = NULL;
  WgSource *source = open_exactly (path, &cause);

  if (source != NULL)
    return source;

  g_autofree char *meant = wg_file_exists (path) ? NULL : wg_file_resolve (path);
  if (meant != NULL && wg_file_exists (meant))
    return open_exactly (meant, error);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

static void
entry_free (gpointer data)
{
  g_free (((WgFolderEntry *) data)->name);
  g_free (data);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const WgFolderEntry *first = *(WgFolderEntry *const *) a, *second = *(WgFolderEntry *const *) b;

  return wg_text_compare_naturally (first->name, second->name)
             ?: strcmp (first->name, second->name);
}

static void
list_in_archive (const Place *folder, GPtrArray *entries)
{
  g_autoptr (GArray) items =
      wg_archive_index_list (wg_archive_get_index (folder->archive), &folder->item);
  gsize start = folder->item.length + (folder->item.length > 0);

  for (guint i = 0; i < items->len; i++)
    {
      const WgArchiveItem *item = &g_array_index (items, WgArchiveItem, i);
      WgFolderEntry entry = { g_strndup (item->path + start, item->length - start),
                              item->entry < 0 };

      if (!entry.is_folder)
        entry.size = wg_archive_get_entry (folder->archive, item->entry)->size;
      g_ptr_array_add (entries, g_memdup2 (&entry, sizeof entry));
    }
}

GPtrArray *
wg_file_list (const char *folder, GError **error)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (entry_free);
  g_auto (Place) place;

  if (!locate (&place, folder, error) || (place.type == WG_FILE_REGULAR && !enter (&place, error)))
    return NULL;
  /* A walk through archives that multiply without end has to stop somewhere. */
  if (place.archive != NULL && !wg_archive_check_expansion (place.archive, error))
    return NULL;
  if (place.archive != NULL)
    list_in_archive (&place, entries);
  else if (!wg_disk_list (folder, entries, error))
    return NULL;
  g_ptr_array_sort (entries, compare_entries);
  return g_steal_pointer (&entries);
}

char *
wg_file_find (const char *folder, const char *relative)
{
  g_return_val_if_fail (folder != NULL && relative != NULL, NULL);

  g_autofree char *path = g_strdup (folder);
  const char *rest = relative;

  while (path != NULL && *rest != '\0' && g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *parent = path, *part = g_strndup (rest, strcspn (rest, "/\\"));

      rest += strlen (part) + (rest[strlen (part)] != '\0');
      path = wg_disk_find (parent, part);
    }
  if (path == NULL)
    return NULL;

  /* What is left lies in an archive, unless it climbs out again. */
  g_autofree char *slashed = g_strdelimit (g_strdup (rest), "\\", '/'),
                  *joined = g_build_filename (path, slashed, NULL),
                  *whole = g_canonicalize_filename (joined, NULL);
  g_auto (Place) place;
  return locate (&place, whole, NULL) && place.type != WG_FILE_MISSING
             ? g_steal_pointer (&place.path)
             : NULL;
}

WgFileType
wg_file_query (const char *path)
{
  g_return_val_if_fail (path != NULL, WG_FILE_MISSING);

  g_auto (Place) place;

  return locate (&place, path, NULL) ? place.type : WG_FILE_MISSING;
}

gboolean
wg_file_exists (const char *path)
{
  return wg_file_query (path) != WG_FILE_MISSING;
}

gboolean
wg_file_is_folder (const char *path)
{
  return wg_file_query (path) == WG_FILE_FOLDER;
}

/* Reads the signature alone, and not the directory. */
static const WgArchiveFormat *
detect_format (const char *path)
{
  g_autoptr (WgSource) source = open_exactly (path, NULL);
  WgFileHead head;

  return source != NULL && wg_file_head_read (&head, source, NULL)
             ? wg_archive_formats_detect (source, &head)
             : NULL;
}

gboolean
wg_file_is_container (const char *path)
{
  WgFileType type = wg_file_query (path);
  const WgArchiveFormat *format = type == WG_FILE_REGULAR ? detect_format (path) : NULL;

  return type == WG_FILE_FOLDER || (format != NULL && format->carried == NULL);
}

WgArchive *
wg_file_open_archive (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_auto (Place) place;

  return locate (&place, path, error) ? open_archive (&place, error) : NULL;
}

WgArchive *
wg_file_find_archive (const char *path, WgArchiveItem *item)
{
  g_return_val_if_fail (path != NULL && item != NULL, NULL);

  g_auto (Place) place;

  if (!locate (&place, path, NULL))
    return NULL;
  *item = place.item;
  return g_steal_pointer (&place.archive);
}

char *
wg_file_unwrap (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  const WgArchiveFormat *format = detect_format (path);
  g_autoptr (WgArchive) archive =
      format != NULL && format->is_wrapper ? wg_file_open_archive (path, NULL) : NULL;

  return archive != NULL && archive->entries->len == 1 ? wg_archive_dup_entry_path (archive, 0)
                                                       : NULL;
}

/* Returns the index beside `path` that gives other names to the files there, or NULL. A file that
 * exists can only be one of those if it has their extension. */
static WgArchive *
open_index_beside (const char *path, gboolean exists)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const WgArchiveFormat *format;

  for (guint i = 0; (format = wg_archive_formats_get (i)) != NULL; i++)
    if (format->index_name != NULL &&
        (!exists || wg_path_has_extension (path, format->volume_extensions)))
      {
        g_autofree char *index = wg_file_find (folder, format->index_name);
        g_autoptr (WgArchive) archive = index != NULL ? wg_file_open_archive (index, NULL) : NULL;

        if (archive != NULL && archive->format == format)
          return g_steal_pointer (&archive);
      }
  return NULL;
}

gboolean
wg_file_has_other_name (const char *path)
{
  g_return_val_if_fail (path != NULL, FALSE);

  g_autoptr (WgArchive) index = open_index_beside (path, TRUE);
  g_autofree char *name = g_path_get_basename (path);

  return index != NULL && wg_volumes_contains (index->volumes, name);
}

/* Returns the entry of an index beside `path` that it stands for, or NULL. */
static char *
find_in_index (const char *path, gboolean exists)
{
  g_autoptr (WgArchive) index = open_index_beside (path, exists);
  g_autofree char *name = g_path_get_basename (path);

  if (index != NULL && !exists)
    return wg_file_find (wg_source_get_path (index->source), name);
  for (guint i = 0; index != NULL && i < index->entries->len; i++)
    {
      g_autofree char *volume =
          index->format->name_volume (index, wg_archive_get_entry (index, i)->volume);

      if (wg_text_case_equal (volume, name))
        return wg_archive_dup_entry_path (index, i);
    }
  return NULL;
}

char *
wg_file_resolve (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_auto (Place) place;
  g_autofree char *found = locate (&place, absolute, NULL) && place.type != WG_FILE_MISSING
                               ? g_strdup (place.path)
                               : wg_file_find ("/", absolute);
  char *entry = find_in_index (found ?: absolute, found != NULL);

  if (entry != NULL)
    return entry;

  /* Elsewhere on the disk, another letter case is another file. */
  gboolean is_other_file = found != NULL && place.type == WG_FILE_MISSING &&
                           g_file_test (found, G_FILE_TEST_EXISTS) &&
                           wg_archive_formats_find_by_name (found) == NULL;
  return found != NULL && !is_other_file ? g_steal_pointer (&found) : g_steal_pointer (&absolute);
}

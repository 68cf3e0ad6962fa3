#include "packs/wg-pack-zip.h"

#include "base/output/wg-output.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>
#include <zlib.h>

#define FILES_AT_ONCE 8
/* A field of this value says that the real one is in a zip64 record. */
#define TOO_LARGE 0xFFFFFFFFU
#define TOO_MANY 0xFFFFU

typedef struct
{
  char *name;
  char *path;
  GBytes *packed;
  guint32 crc, size;
  GError *error;
} Member;

static void
member_clear (gpointer data)
{
  Member *member = data;

  g_clear_error (&member->error);
  g_clear_pointer (&member->packed, g_bytes_unref);
  g_free (member->path);
  g_free (member->name);
}

static void
put (GString *out, guint64 value, gsize size)
{
  g_string_append_len (out, (const char *) &value, (gssize) size);
}

/* Blocks of DXT hardly gain from a longer search. */
static void
pack_member (guint index, gpointer members)
{
  Member *member = (Member *) members + index;
  g_autoptr (WgSource) source = wg_file_open (member->path, &member->error);
  WgLocation whole = source != NULL ? wg_source_get_whole (source) : (WgLocation){ NULL };
  g_autoptr (GBytes) bytes = source != NULL ? wg_location_read (&whole, &member->error) : NULL;

  if (bytes == NULL)
    return;

  z_stream stream = { (Bytef *) g_bytes_get_data (bytes, NULL), member->size = whole.size };
  member->crc = crc32 (0, stream.next_in, member->size);
  if (deflateInit2 (&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    g_error ("zlib is out of memory");
  stream.avail_out = deflateBound (&stream, member->size);

  guint8 *packed = stream.next_out = g_malloc (stream.avail_out);
  deflate (&stream, Z_FINISH);
  member->packed = g_bytes_new_take (packed, stream.total_out);
  deflateEnd (&stream);
}

/* These fields are in both of a member's headers. The date is fixed, so that one pack gives one
 * zip. */
static void
put_description (GString *out, const Member *member, guint version, guint extra_size)
{
  enum
  {
    NAMES_ARE_UTF8 = 0x800,
    FIRST_OF_JANUARY_1980 = 0x21
  };

  put (out, version, 2);
  put (out, g_utf8_validate (member->name, -1, NULL) ? NAMES_ARE_UTF8 : 0, 2);
  put (out, Z_DEFLATED, 2);
  put (out, FIRST_OF_JANUARY_1980 << 16, 4);
  put (out, member->crc, 4);
  put (out, g_bytes_get_size (member->packed), 4);
  put (out, member->size, 4);
  put (out, strlen (member->name), 2);
  put (out, extra_size, 2);
}

static void
put_directory_row (GString *out, const Member *member, guint64 offset)
{
  gboolean is_far = offset >= TOO_LARGE;

  g_string_append (out, "PK\1\2");
  put (out, 45, 2);
  put_description (out, member, is_far ? 45 : 20, is_far ? 12 : 0);
  put (out, 0, 6); /* the comment's length, the disk and the inner attributes */
  put (out, 0, 4);
  put (out, MIN (offset, TOO_LARGE), 4);
  g_string_append (out, member->name);
  if (!is_far)
    return;
  put (out, 1 | 8 << 16, 4);
  put (out, offset, 8);
}

/* `out` holds the directory, which starts at `offset`. */
static void
put_end (GString *out, guint n_members, guint64 offset)
{
  guint64 size = out->len;

  if (offset >= TOO_LARGE || n_members >= TOO_MANY)
    {
      g_string_append (out, "PK\6\6");
      put (out, 44, 8);
      put (out, 45 | 45 << 16, 4);
      put (out, 0, 8);
      put (out, n_members, 8);
      put (out, n_members, 8);
      put (out, size, 8);
      put (out, offset, 8);
      g_string_append (out, "PK\6\7");
      put (out, 0, 4);
      put (out, offset + size, 8);
      put (out, 1, 4);
    }
  g_string_append (out, "PK\5\6");
  put (out, 0, 4);
  put (out, MIN (n_members, TOO_MANY), 2);
  put (out, MIN (n_members, TOO_MANY), 2);
  put (out, size, 4);
  put (out, MIN (offset, TOO_LARGE), 4);
  put (out, 0, 2);
}

static gboolean
write_member (WgOutput *output, Member *member, GString *directory, guint64 *offset, GError **error)
{
  g_autoptr (GString) header = g_string_new ("PK\3\4");

  if (member->error != NULL)
    {
      g_propagate_prefixed_error (error, g_steal_pointer (&member->error), "%s: ", member->name);
      return FALSE;
    }
  put_description (header, member, 20, 0);
  g_string_append (header, member->name);
  put_directory_row (directory, member, *offset);

  g_autoptr (GBytes) packed = g_steal_pointer (&member->packed);
  *offset += header->len + g_bytes_get_size (packed);
  return wg_output_drain (output, header, error) &&
         wg_output_write (output, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed),
                          error);
}

static void
add_notes (GArray *members, const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (!entry->is_folder && entry->name[0] != '.' &&
          wg_path_has_extension (entry->name, "txt|md|"))
        g_array_append_vals (
            members,
            &(Member){ g_strdup (entry->name), g_build_filename (folder, entry->name, NULL) }, 1);
    }
}

static GArray *
list_members (const WgAudit *audit)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));
  const WgAuditFile *last = NULL;

  g_array_set_clear_func (members, member_clear);
  for (guint i = 0; i < audit->files->len; i++)
    {
      const WgAuditFile *file = audit->files->pdata[i];

      /* A rebuilt package has a row for each of its textures. */
      if (!file->is_in_place || wg_status_is_fault (file->status) ||
          (last != NULL && g_str_equal (last->file, file->file)))
        continue;
      last = file;
      g_array_append_vals (
          members,
          &(Member){ g_strconcat (file->object == NULL ? "Textures/" : "", file->place, NULL),
                     g_strdup (file->path) },
          1);
    }
  if (last != NULL && last->place != last->file)
    add_notes (members, audit->folder);
  return members;
}

gboolean
wg_pack_save_zip (const WgAudit *audit,
                  const char *path,
                  WgProgress *progress,
                  GCancellable *cancellable,
                  GError **error)
{
  g_return_val_if_fail (audit != NULL && path != NULL, FALSE);

  g_autoptr (GArray) members = list_members (audit);
  g_autoptr (GString) directory = g_string_new (NULL);
  guint64 offset = 0;

  if (members->len == 0)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("The game would use none of these files, so there is nothing to put in a "
                       "zip. Build the pack first."));

  g_autoptr (WgOutput) output = wg_output_open (path, error);
  wg_progress_expect (progress, (int) members->len);
  for (guint start = 0; output != NULL && start < members->len; start += FILES_AT_ONCE)
    {
      Member *batch = &g_array_index (members, Member, start);
      guint count = MIN (FILES_AT_ONCE, members->len - start);

      wg_parallel_for (count, pack_member, batch, NULL, NULL);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      for (guint i = 0; i < count; i++)
        if (!write_member (output, &batch[i], directory, &offset, error))
          return FALSE;
      wg_progress_advance (progress, (int) count);
    }
  put_end (directory, members->len, offset);
  return output != NULL && wg_output_drain (output, directory, error) &&
         wg_output_commit (output, error);
}

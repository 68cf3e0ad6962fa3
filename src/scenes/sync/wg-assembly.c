#include "scenes/sync/wg-assembly.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>

typedef struct
{
  char *name;
  GPtrArray *parts; /* of GBytes, NULL where one is yet to come */
  guint n_present;
  gsize n_bytes;
} Unfinished;

struct _WgAssembly
{
  GQueue files; /* the latest touched first */
  gsize n_bytes;
  gsize most_bytes;
};

WgAssembly *
wg_assembly_new (gsize most_bytes)
{
  WgAssembly *assembly = g_new0 (WgAssembly, 1);

  assembly->most_bytes = most_bytes;
  return assembly;
}

static void
forget (WgAssembly *assembly, Unfinished *file)
{
  g_queue_remove (&assembly->files, file);
  assembly->n_bytes -= file->n_bytes;
  g_ptr_array_unref (file->parts);
  g_free (file->name);
  g_free (file);
}

void
wg_assembly_free (WgAssembly *assembly)
{
  g_return_if_fail (assembly != NULL);

  while (assembly->files.head != NULL)
    forget (assembly, assembly->files.head->data);
  g_free (assembly);
}

static int
compare_name (gconstpointer file, gconstpointer name)
{
  return strcmp (((const Unfinished *) file)->name, name);
}

static Unfinished *
touch (WgAssembly *assembly, const char *name, guint total)
{
  GList *link = g_queue_find_custom (&assembly->files, name, compare_name);
  Unfinished *file = link != NULL ? link->data : NULL;

  if (file != NULL && file->parts->len == total)
    g_queue_delete_link (&assembly->files, link);
  else
    {
      if (file != NULL)
        forget (assembly, file);
      file = g_new0 (Unfinished, 1);
      file->name = g_strdup (name);
      file->parts = g_ptr_array_new_full (total, (GDestroyNotify) g_bytes_unref);
      g_ptr_array_set_size (file->parts, total);
    }
  g_queue_push_head (&assembly->files, file);
  return file;
}

static void
put_part (WgAssembly *assembly, Unfinished *file, guint index, GBytes *data)
{
  g_autoptr (GBytes) earlier = file->parts->pdata[index];
  gsize size = g_bytes_get_size (data), before = earlier != NULL ? g_bytes_get_size (earlier) : 0;

  /* A copy, or a small part would keep alive whatever else its frame held. */
  file->parts->pdata[index] = g_bytes_new (g_bytes_get_data (data, NULL), size);
  file->n_present += earlier == NULL;
  file->n_bytes = file->n_bytes - before + size;
  assembly->n_bytes = assembly->n_bytes - before + size;
}

static GBytes *
join_parts (Unfinished *file)
{
  GByteArray *whole = g_byte_array_sized_new (file->n_bytes);

  for (guint i = 0; i < file->parts->len; i++)
    {
      g_autoptr (GBytes) part = g_steal_pointer (&file->parts->pdata[i]);

      g_byte_array_append (whole, g_bytes_get_data (part, NULL), g_bytes_get_size (part));
    }
  return g_byte_array_free_to_bytes (whole);
}

GBytes *
wg_assembly_add (WgAssembly *assembly, const WgPacket *chunk, GError **error)
{
  if (chunk->total < 1 || chunk->total > WG_MAX_FILE_PARTS || chunk->index < 0 ||
      chunk->index >= chunk->total)
    {
      wg_fail (
          error, WG_ERROR_LIMIT,
          _ ("A part of “%s” was dropped: it claims to be number %d of %d, and a file has 1 to "
             "%d parts, counted from 0."),
          chunk->name, chunk->index, chunk->total, WG_MAX_FILE_PARTS);
      return NULL;
    }

  Unfinished *file = touch (assembly, chunk->name, chunk->total);
  put_part (assembly, file, chunk->index, chunk->data);
  if (file->n_present == file->parts->len && file->n_bytes <= assembly->most_bytes)
    {
      GBytes *whole = join_parts (file);

      forget (assembly, file);
      return whole;
    }

  while (assembly->files.length > WG_MAX_UNFINISHED_FILES ||
         assembly->n_bytes > assembly->most_bytes)
    {
      Unfinished *oldest = g_queue_peek_tail (&assembly->files);
      g_autofree char *most = g_format_size_full (assembly->most_bytes, G_FORMAT_SIZE_IEC_UNITS);

      g_clear_error (error);
      wg_fail (error, WG_ERROR_LIMIT,
               _ ("“%s” was given up: no more than %d files, or %s, can be on their way at once."),
               oldest->name, WG_MAX_UNFINISHED_FILES, most);
      forget (assembly, oldest);
    }
  return NULL;
}

void
wg_assembly_list (const WgAssembly *assembly, GArray *transfers)
{
  g_return_if_fail (assembly != NULL);

  for (const GList *link = assembly->files.head; link != NULL; link = link->next)
    {
      const Unfinished *file = link->data;
      WgTransfer transfer = { "", file->n_bytes, (double) file->n_present / file->parts->len };

      g_strlcpy (transfer.name, file->name, sizeof transfer.name);
      g_array_append_val (transfers, transfer);
    }
}

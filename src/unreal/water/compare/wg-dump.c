#include "unreal/water/compare/wg-dump.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "unreal/water/compare/wg-difference.h"

#include <glib/gi18n.h>
#include <inttypes.h>

/* This many files of one form with one number cannot be copies of a single step. */
#define MOST_NAMESAKES 2

static const struct
{
  const char *extension;
  WgDumpForm form;
} forms[] = {
  { "json", WG_DUMP_STATE },  { "raw", WG_DUMP_RAW }, { "bin", WG_DUMP_RAW },
  { "indices", WG_DUMP_RAW }, { "png", WG_DUMP_PNG },
};

static gboolean
parse_name (const char *name, WgDumpFile *file)
{
  g_autofree char *stem = wg_path_dup_stem (name);
  gsize end = strlen (stem), start;
  guint64 number;

  while (end > 0 && !g_ascii_isdigit (stem[end - 1]))
    end--;
  for (start = end; start > 0 && g_ascii_isdigit (stem[start - 1]);)
    start--;
  stem[end] = '\0';
  if (*name == '.' ||
      !g_ascii_string_to_unsigned (stem + start, 10, 0, WG_MAX_SIM_STEP, &number, NULL))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    if (g_ascii_strcasecmp (wg_path_get_extension (name), forms[i].extension) == 0)
      {
        *file = (WgDumpFile){ number, forms[i].form };
        return TRUE;
      }
  return FALSE;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const WgDumpFile *one = a, *other = b;

  return one->number != other->number ? (int) one->number - (int) other->number
                                      : (int) one->form - (int) other->form;
}

static void
file_clear (gpointer data)
{
  g_free (((WgDumpFile *) data)->path);
}

/* Names such as frame_0001_256x256.raw would otherwise all be compared with one step. */
static gboolean
check_numbers (const WgDump *dump, GError **error)
{
  const WgDumpFile *files = (const WgDumpFile *) dump->files->data;

  for (guint i = MOST_NAMESAKES; i < dump->files->len; i++)
    if (compare_files (&files[i - MOST_NAMESAKES], &files[i]) == 0)
      {
        g_autofree char *one = wg_path_display_name (files[i - 1].path),
                        *other = wg_path_display_name (files[i].path);

        return wg_fail (
            error, WG_ERROR_USAGE,
            _ ("%s, %s and more would all be step %u, since a file’s step is the last number in "
               "its name. "
               "End each name with its step, and give each texture a folder of its own."),
            one, other, files[i].number);
      }
  return TRUE;
}

WgDump *
wg_dump_open (const char *folder, GError **error)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autoptr (GPtrArray) entries = wg_file_list (folder, error);

  if (entries == NULL)
    return NULL;

  g_autoptr (WgDump) dump = g_atomic_rc_box_new0 (WgDump);
  dump->files = g_array_new (FALSE, FALSE, sizeof (WgDumpFile));
  g_array_set_clear_func (dump->files, file_clear);
  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      WgDumpFile file;

      if (entry->is_folder || !parse_name (entry->name, &file))
        continue;
      file.path = g_build_filename (folder, entry->name, NULL);
      g_array_append_val (dump->files, file);
    }
  g_array_sort (dump->files, compare_files);
  return check_numbers (dump, error) ? g_steal_pointer (&dump) : NULL;
}

WgDump *
wg_dump_ref (WgDump *dump)
{
  g_return_val_if_fail (dump != NULL, NULL);

  return g_atomic_rc_box_acquire (dump);
}

static void
dump_clear (gpointer data)
{
  g_array_unref (((WgDump *) data)->files);
}

void
wg_dump_unref (WgDump *dump)
{
  g_return_if_fail (dump != NULL);

  g_atomic_rc_box_release_full (dump, dump_clear);
}

const WgDumpFile *
wg_dump_find (const WgDump *dump, gint64 number)
{
  g_return_val_if_fail (dump != NULL, NULL);

  const WgDumpFile *files = (const WgDumpFile *) dump->files->data;
  guint low = 0, high = dump->files->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (files[middle].number < number)
        low = middle + 1;
      else
        high = middle;
    }
  return low < dump->files->len ? &files[low] : NULL;
}

const WgDumpFile *
wg_dump_get_next (const WgDump *dump, const WgDumpFile *file)
{
  g_return_val_if_fail (dump != NULL && file != NULL, NULL);

  return file + 1 < (const WgDumpFile *) dump->files->data + dump->files->len ? file + 1 : NULL;
}

/* Changes `image`, which may be NULL, and returns it. */
static WgImage *
turn_over_if (gboolean flipped, WgImage *image)
{
  if (!flipped || image == NULL)
    return image;

  guint8 *bytes = image->indices ?: (guint8 *) image->colours;
  gsize stride = image->width * (image->indices != NULL ? 1 : sizeof (WgColour));
  g_autofree guint8 *before = g_memdup2 (bytes, stride * image->height);

  for (int y = 0; y < image->height; y++)
    memcpy (bytes + y * stride, before + (image->height - 1 - y) * stride, stride);
  return image;
}

static WgImage *
read_raw (WgSource *source, const WgImage *ours, gboolean flipped, GError **error)
{
  g_autoptr (WgImage) theirs = wg_image_new_indexed (ours->width, ours->height, ours->palette);
  gsize size = wg_image_count_texels (ours);

  if (ours->indices == NULL)
    wg_fail (error, WG_ERROR_USAGE, _ ("This frame has no indices. Compare it with a PNG."));
  else if (wg_source_get_size (source) != size)
    wg_fail (
        error, WG_ERROR_USAGE,
        _ ("It has %" PRIu64
           " bytes, but %d × %d indices take %zu. Write one byte for each pixel and nothing else."),
        wg_source_get_size (source), ours->width, ours->height, size);
  else if (wg_source_read (source, 0, size, theirs->indices, error))
    return turn_over_if (flipped, g_steal_pointer (&theirs));
  return NULL;
}

/* A paletted or grey PNG may hold our indices under other colours, or our colours under other
 * indices. It is taken in whichever way fits better. */
static WgImage *
read_png (
    WgSource *source, const WgImage *ours, gboolean flipped, gboolean *in_colour, GError **error)
{
  g_autoptr (WgPng) png = wg_png_read (source, NULL, NULL, error);

  if (png == NULL)
    return NULL;
  if (png->width != ours->width || png->height != ours->height)
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("It is %d × %d, but the texture is %d × %d. Save frames unscaled."), png->width,
               png->height, ours->width, ours->height);
      return NULL;
    }

  g_autoptr (WgImage) theirs = turn_over_if (flipped, wg_png_decode (png, error));
  *in_colour = TRUE;
  if (theirs == NULL || ours->indices == NULL ||
      (theirs->indices == NULL && png->colour_type != WG_PNG_GREY))
    return g_steal_pointer (&theirs);

  g_autoptr (WgImage) indexed = wg_image_new_indexed (ours->width, ours->height, ours->palette);
  for (gsize i = 0; i < wg_image_count_texels (ours); i++)
    indexed->indices[i] =
        theirs->indices != NULL ? theirs->indices[i] : WG_RED (theirs->colours[i]);

  /* Under our own palette a wrong index is wrong even if its colour is the same. */
  *in_colour = wg_difference_count_texels (indexed, theirs, TRUE) > 0 &&
               wg_difference_count_texels (ours, theirs, TRUE) <
                   wg_difference_count_texels (ours, indexed, FALSE);
  return wg_image_ref (*in_colour ? theirs : indexed);
}

WgImage *
wg_dump_file_read_picture (const WgDumpFile *file,
                           const WgImage *ours,
                           gboolean flipped,
                           gboolean *in_colour,
                           GError **error)
{
  g_return_val_if_fail (file != NULL && file->form != WG_DUMP_STATE && ours != NULL, NULL);

  g_autoptr (WgSource) source = wg_file_open (file->path, error);

  if (source == NULL)
    return NULL;
  *in_colour = FALSE;

  WgImage *theirs = file->form == WG_DUMP_RAW ? read_raw (source, ours, flipped, error)
                                              : read_png (source, ours, flipped, in_colour, error);
  if (theirs == NULL)
    g_prefix_error (error, "%s: ", wg_source_get_name (source));
  return theirs;
}

#include "bsp/format/wg-lump-files.h"

#include "base/wg-path.h"
#include "base/wg-reader.h"
#include "base/wg-text.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

#define PATCH_HEADER_BYTES 20
#define SOURCE_LUMPS 64
#define MAX_PATCHES 128 /* as in the engine */
/* Every game applies the first series. Left 4 Dead has the others for some of its game modes. */
#define PATCH_SERIES "lhs"

/* In order of preference. Nothing in the games defines one, since they never ship two. */
static const char *const lump_suffixes[] = { ".bsp_lump", ".bsp_lump.client", ".bsp_lump.server" };

static char *
parse_separate_path (const char *path, int *index, gsize *rank)
{
  gsize length = strlen (path);

  for (*rank = 0; *rank < G_N_ELEMENTS (lump_suffixes); ++*rank)
    {
      gsize tail = strlen (".XXXX") + strlen (lump_suffixes[*rank]);

      if (length <= tail)
        continue;

      const char *dot = path + length - tail;
      if (*dot == '.' && strspn (dot + 1, "0123456789abcdefABCDEF") == 4 &&
          wg_text_case_equal (dot + 5, lump_suffixes[*rank]))
        {
          *index = g_ascii_strtoull (dot + 1, NULL, 16);
          return *index < WG_BSP_MAX_LUMPS ? g_strndup (path, length - tail) : NULL;
        }
    }
  return NULL;
}

/* For NAME_l_0.lmp, its path up to the end of NAME. Otherwise NULL. */
static char *
parse_patch_path (const char *path, char *series, guint *number)
{
  const char *last = strrchr (path, '_');

  if (last == NULL || last - path < 3 || last[-2] != '_')
    return NULL;

  gsize digits = strspn (last + 1, G_CSET_DIGITS);
  *series = g_ascii_tolower (last[-1]);
  *number = g_ascii_strtoull (last + 1, NULL, 10);
  return digits >= 1 && digits <= 3 && *number < MAX_PATCHES &&
                 strchr (PATCH_SERIES, *series) != NULL &&
                 wg_text_case_equal (last + 1 + digits, ".lmp")
             ? g_strndup (path, last - 2 - path)
             : NULL;
}

char *
wg_bsp_parse_lump_path (const char *path, int *index)
{
  g_return_val_if_fail (path != NULL && index != NULL, NULL);

  g_autofree char *stem = parse_patch_path (path, &(char){ 0 }, &(guint){ 0 });

  if (stem == NULL)
    return parse_separate_path (path, index, &(gsize){ 0 });

  g_autofree char *map = g_strconcat (stem, ".bsp", NULL);
  g_autofree char *folder = g_path_get_dirname (map), *name = g_path_get_basename (map);
  *index = WG_NO_LUMP;
  return wg_file_find (folder, name) ?: g_steal_pointer (&map);
}

gboolean
wg_lump_file_read_patch (WgLumpFile *file, WgSource *source, GError **error)
{
  g_return_val_if_fail (file != NULL && source != NULL, FALSE);

  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  guint32 offset = wg_read_u32 (&reader, "Offset"), index = wg_read_u32 (&reader, "Lump");
  file->version = wg_read_u32 (&reader, "Version");
  guint32 length = wg_read_u32 (&reader, "Length");
  file->map_revision = wg_read_u32 (&reader, "MapRevision");
  if (offset < PATCH_HEADER_BYTES || index >= SOURCE_LUMPS)
    wg_reader_fail_at (&reader, WG_ERROR_DAMAGED, 0,
                       _ ("The header claims lump %u at byte %u, which no Source map can have. "
                          "Copy or download the file again."),
                       index, offset);
  wg_reader_seek (&reader, offset);
  file->data = wg_read_span (&reader, _ ("the lump"), length);
  file->index = index;
  return wg_reader_finish (&reader, error);
}

/* Puts `copy` at `place` among the lump's copies. Where there are too many, the last is dropped. */
static void
insert_copy (WgLump *lump, int place, const WgLocation *copy)
{
  if (place == WG_BSP_MAX_COPIES)
    return;
  if (lump->n_copies == WG_BSP_MAX_COPIES)
    wg_source_unref (lump->copies[--lump->n_copies].source);
  for (int i = lump->n_copies++; i > place; i--)
    lump->copies[i] = lump->copies[i - 1];
  lump->copies[place] = (WgLocation){ wg_source_ref (copy->source), copy->offset, copy->size };
}

static void
add_separate_file (WgLump *lump, const char *path, WgProblems *warnings)
{
  g_autoptr (GError) error = NULL;

  if (lump->length == 0)
    {
      wg_problems_add (
          warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
          _ ("The map’s directory says that lump %s is empty, so the game ignores this file."),
          lump->name);
      return;
    }
  /* One place is kept for the bytes inside the map. */
  if (lump->n_copies == WG_BSP_MAX_COPIES - 1)
    return;

  WgSource *source = wg_file_open (path, &error);
  if (source != NULL)
    lump->copies[lump->n_copies++] = wg_source_get_whole (source);
  else
    wg_problems_add_error (warnings, path, NULL, error);
}

void
wg_lump_files_add_separate (WgBsp *bsp, WgProblems *warnings)
{
  g_return_if_fail (bsp != NULL);

  g_autofree char *folder = g_path_get_dirname (wg_source_get_path (bsp->source));
  g_autofree char *map_name = g_path_get_basename (wg_source_get_path (bsp->source));
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (gsize wanted = 0; entries != NULL && wanted < G_N_ELEMENTS (lump_suffixes); wanted++)
    for (guint i = 0; i < entries->len; i++)
      {
        const WgFolderEntry *entry = entries->pdata[i];
        int index;
        gsize rank;
        g_autofree char *owner = parse_separate_path (entry->name, &index, &rank);

        if (owner != NULL && rank == wanted && index < bsp->n_lumps &&
            wg_text_case_equal (owner, map_name))
          {
            g_autofree char *path = g_build_filename (folder, entry->name, NULL);
            add_separate_file (&bsp->lumps[index], path, warnings);
          }
      }
}

static void
add_patch (WgBsp *bsp, const char *path, gboolean applies, WgProblems *warnings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);
  WgLumpFile file;

  if (source == NULL || !wg_lump_file_read_patch (&file, source, &error))
    {
      wg_problems_add_error (warnings, path, NULL, error);
      return;
    }

  WgLump *lump = &bsp->lumps[file.index];
  if (file.map_revision != bsp->revision)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, path, NULL, PATCH_HEADER_BYTES - 4,
                     _ ("%s was made for revision %u of the map, which is at revision %u."),
                     wg_source_get_name (source), file.map_revision, bsp->revision);
  if (applies)
    {
      insert_copy (lump, 0, &file.data);
      lump->version = file.version;
      g_clear_error (&lump->error);
    }
  else if (lump->n_copies > 0)
    insert_copy (lump, lump->n_copies, &file.data);
}

/* The engine counts from 0 until a file is missing, and a later patch replaces an earlier one. The
 * folder's listing has them in that order. */
void
wg_lump_files_add_patches (WgBsp *bsp, WgProblems *warnings)
{
  g_return_if_fail (bsp != NULL);

  g_autofree char *folder = g_path_get_dirname (wg_source_get_path (bsp->source));
  g_autofree char *map_stem = wg_path_dup_stem (wg_source_get_path (bsp->source));
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);
  guint next = 0;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      char series;
      guint number;
      g_autofree char *stem = parse_patch_path (entry->name, &series, &number);

      if (stem == NULL || !wg_text_case_equal (stem, map_stem))
        continue;

      g_autofree char *path = g_build_filename (folder, entry->name, NULL);
      gboolean applies = series == PATCH_SERIES[0] && number == next;
      next += applies;
      add_patch (bsp, path, applies, warnings);
      if (series == PATCH_SERIES[0] && number > next)
        wg_problems_add (warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                         _ ("The game ignores patch number %u of this map, because number %u is "
                            "missing. Number the .lmp files from 0, without a gap."),
                         number, next);
    }
}

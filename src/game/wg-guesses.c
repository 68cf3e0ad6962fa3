#include "game/wg-guesses.h"

#include "base/wg-limits.h"
#include "base/wg-output.h"
#include "base/wg-path.h"

#include <glib/gi18n.h>

#define HEADER_GROUP "Waterglass Layouts"
#define VERSION 1

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "waterglass", "layouts.ini", NULL);
}

static char *
dup_group (const WgBsp *bsp, const WgLump *lump)
{
  return g_strdup_printf ("%s, lump %d, version %u", bsp->family->name, lump->index, lump->version);
}

static GKeyFile *
load (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *shown = wg_path_display (path);
  g_autoptr (WgSource) source = wg_source_open (path, NULL);
  g_autofree char *text =
      source != NULL ? wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, NULL) : NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_key_file_set_integer (file, HEADER_GROUP, "Version", VERSION);
  else if (text == NULL ||
           !g_key_file_load_from_data (file, text, -1, G_KEY_FILE_KEEP_COMMENTS, NULL) ||
           g_key_file_get_integer (file, HEADER_GROUP, "Version", NULL) != VERSION)
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED,
               _ ("The layout is not remembered, because %s is damaged or from a later Waterglass. "
                  "Mend it or move it away."),
               shown);
      return NULL;
    }
  return g_steal_pointer (&file);
}

WgRecordLayout *
wg_guesses_lookup (const WgBsp *bsp, const WgLump *lump, guint64 *skip)
{
  g_autofree char *path = dup_path (), *group = dup_group (bsp, lump);
  g_autoptr (GKeyFile) file = load (path, NULL);
  g_autofree char *text = file != NULL ? g_key_file_get_string (file, group, "Layout", NULL) : NULL;

  if (text == NULL)
    return NULL;
  *skip = g_key_file_get_uint64 (file, group, "Skip", NULL);
  return wg_record_layout_parse (text, bsp->family->big_endian, NULL);
}

gboolean
wg_guesses_remember (const WgBsp *bsp,
                     const WgLump *lump,
                     const WgRecordLayout *layout,
                     guint64 skip,
                     GError **error)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autofree char *path = dup_path (), *group = dup_group (bsp, lump);
  g_autoptr (GKeyFile) file = load (path, error);
  gsize size;

  if (file == NULL)
    return FALSE;
  if (layout == NULL)
    g_key_file_remove_group (file, group, NULL);
  else
    {
      g_key_file_set_string (file, group, "Layout", layout->text);
      g_key_file_set_uint64 (file, group, "Skip", skip);
    }

  char *text = g_key_file_to_data (file, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, size);
  return wg_output_save (path, bytes, error);
}

#include "formats/unreal/wg-ue-ini.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

/* Early games number their keys: Paths[0], Paths[1]. */
static gboolean
is_paths_key (const char *key)
{
  return g_ascii_strncasecmp (key, "Paths", 5) == 0 && (key[5] == '\0' || key[5] == '[');
}

static char *
clean_value (char *value)
{
  for (char *at = value; *at != '\0'; at++)
    if (*at == ';' && (at == value || g_ascii_isspace (at[-1])))
      {
        *at = '\0';
        break;
      }
  return g_strstrip (g_strdelimit (value, "\"", ' '));
}

static void
read_line (WgUeIni *ini, char *line, const char **section)
{
  char *equals = strchr (line, '=');

  if (*line == '[')
    {
      *section = g_strstrip (g_strdelimit (line + 1, "]", '\0'));
      return;
    }
  if (*line == ';' || equals == NULL)
    return;

  *equals = '\0';
  const char *key = g_strstrip (line), *value = clean_value (equals + 1);
  if (*value == '\0')
    return;
  if (wg_text_equal_blind (*section, "Core.System") && is_paths_key (key))
    g_ptr_array_add (ini->paths, g_strdup (value));
  else if (wg_text_equal_blind (*section, "Engine.Engine") &&
           wg_text_equal_blind (key, "Language") && ini->language == NULL)
    ini->language = g_strdup (value);
}

WgUeIni *
wg_ue_ini_read (WgSource *source, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);

  if (whole.size > WG_MAX_TEXT_FILE_BYTES)
    {
      wg_fail (error, WG_ERROR_LIMIT, _ ("The file is larger than the limit of %ld MiB for text."),
               WG_MAX_TEXT_FILE_BYTES / WG_MIB);
      return NULL;
    }

  g_autoptr (GBytes) bytes = wg_location_read (&whole, error);
  if (bytes == NULL)
    return NULL;

  g_autofree char *text = wg_text_from_file_contents (g_bytes_get_data (bytes, NULL), whole.size);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  const char *section = "";
  WgUeIni *ini = g_new0 (WgUeIni, 1);
  ini->paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; lines[i] != NULL; i++)
    read_line (ini, g_strstrip (lines[i]), &section);
  return ini;
}

void
wg_ue_ini_free (WgUeIni *ini)
{
  g_ptr_array_unref (ini->paths);
  g_free (ini->language);
  g_free (ini);
}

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
  g_autofree char *text = wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, error);

  if (text == NULL)
    return NULL;

  const char *section = "";
  g_autoptr (WgUeIni) ini = g_new0 (WgUeIni, 1);
  ini->paths = g_ptr_array_new_with_free_func (g_free);
  for (char *rest = text; rest != NULL;)
    read_line (ini, g_strstrip (strsep (&rest, "\n")), &section);
  if (ini->paths->len <= WG_MAX_SEARCH_PATHS)
    return g_steal_pointer (&ini);
  wg_fail (error, WG_ERROR_LIMIT, _ ("The file has more than the limit of %d Paths."),
           WG_MAX_SEARCH_PATHS);
  return NULL;
}

void
wg_ue_ini_free (WgUeIni *ini)
{
  g_ptr_array_unref (ini->paths);
  g_free (ini->language);
  g_free (ini);
}

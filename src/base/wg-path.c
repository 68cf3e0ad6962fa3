#include "base/wg-path.h"

#include "base/wg-text.h"

#define LONGEST_NAME 200

char *
wg_path_display (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *display = g_filename_display_name (path);

  return wg_text_make_visible (display);
}

char *
wg_path_display_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return wg_path_display (name);
}

char *
wg_path_dup_stem (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  char *name = g_path_get_basename (path);
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

const char *
wg_path_get_extension (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  const char *dot = strrchr (path, '.');

  return dot != NULL && strchr (dot, '/') == NULL ? dot + 1 : "";
}

gboolean
wg_path_has_extension (const char *path, const char *extensions)
{
  g_return_val_if_fail (path != NULL && extensions != NULL, FALSE);

  const char *extension = wg_path_get_extension (path);
  gsize length = strlen (extension);

  for (const char *at = extensions;; at++)
    {
      if (strcspn (at, "|") == length && g_ascii_strncasecmp (at, extension, length) == 0)
        return TRUE;
      if ((at = strchr (at, '|')) == NULL)
        return FALSE;
    }
}

const char *
wg_path_get_relative (const char *folder, const char *path)
{
  g_return_val_if_fail (folder != NULL && path != NULL, NULL);

  gsize length = strlen (folder);

  while (length > 0 && folder[length - 1] == '/')
    length--;
  if (strncmp (folder, path, length) != 0 || (path[length] != '/' && path[length] != '\0'))
    return NULL;
  return path + length + (path[length] == '/');
}

char *
wg_path_escape_name (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  GString *safe = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at++)
    if ((guchar) *at < 0x20 || strchr ("/\\:*?\"<>|%", *at) != NULL || (*at == '.' && at == name))
      g_string_append_printf (safe, "%%%02X", (guchar) *at);
    else
      g_string_append_c (safe, *at);

  if (safe->len == 0)
    g_string_append (safe, "%00");
  g_autofree char *whole = g_string_free (safe, FALSE);
  return wg_path_shorten_name (whole);
}

char *
wg_path_shorten_name (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  int cut = LONGEST_NAME;

  if (strlen (name) <= LONGEST_NAME)
    return g_strdup (name);
  while (cut > 0 && (name[cut] & 0xC0) == 0x80)
    cut--;
  return g_strdup_printf ("%.*s~%08x", cut, name, g_str_hash (name));
}

char *
wg_path_dup_program_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  return g_path_get_dirname (program ?: "/");
}

#include "model/wg-obj-names.h"

char *
wg_obj_dup_side_stem (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  gsize length = strlen (name) - (g_str_has_suffix (name, ".obj") ? strlen (".obj") : 0);
  g_autofree char *stem = g_strndup (name, length);
  gboolean is_changed = FALSE;

  for (char *at = stem; *at != '\0'; at++)
    if ((guchar) *at <= ' ' || *at == '#' || *at == '\\')
      {
        *at = '_';
        is_changed = TRUE;
      }
  return is_changed ? g_strdup_printf ("%s-%08x", stem, g_str_hash (name))
                    : g_steal_pointer (&stem);
}

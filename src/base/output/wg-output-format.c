#include "base/output/wg-output-format.h"

#include "base/output/wg-output.h"
#include "base/wg-error.h"
#include "base/wg-path.h"

#include <glib/gi18n.h>

static void
append_extension (GString *list, const WgOutputFormat *format)
{
  g_autofree char *item =
      g_strdup_printf (".%.*s", (int) strcspn (format->extensions, "|"), format->extensions);

  if (*format->extensions != '\0' && strstr (list->str, item) == NULL)
    g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", item);
}

int
wg_output_format_choose (const WgOutputFormat *formats, int asked, const char *path, GError **error)
{
  g_return_val_if_fail (formats != NULL && path != NULL, -1);

  g_autoptr (GString) possible = g_string_new (NULL);

  if (*wg_path_get_extension (path) == '\0' || wg_output_is_stream (path) ||
      (asked >= 0 && formats[asked].takes_any_name))
    return MAX (asked, 0);
  for (int i = 0; formats[i].name != NULL; i++)
    if (asked < 0 || i == asked)
      {
        if (wg_path_has_extension (path, formats[i].extensions))
          return i;
        append_extension (possible, &formats[i]);
      }

  g_autofree char *name = wg_path_display_name (path);
  wg_fail (error, WG_ERROR_USAGE,
           _ ("%s was not written, because its content would not be what its extension says. "
              "Give it a name that ends in %s."),
           name, possible->str);
  return -1;
}

gboolean
wg_output_format_check (const char *extensions, const char *path, GError **error)
{
  g_return_val_if_fail (extensions != NULL, FALSE);

  return wg_output_format_choose ((const WgOutputFormat[]){ { "", extensions }, { NULL } }, 0, path,
                                  error) == 0;
}

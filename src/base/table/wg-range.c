#include "base/table/wg-range.h"

#include <glib/gi18n.h>
#include <inttypes.h>

char *
wg_range_format (const WgRange *range)
{
  g_return_val_if_fail (range != NULL, NULL);

  g_autofree char *least = wg_datum_format (&range->least), *most = wg_datum_format (&range->most);
  GString *text = g_string_new (least);

  if (!g_str_equal (least, most))
    g_string_append_printf (text, " … %s", most);
  if (range->n_not_finite > 0)
    g_string_append_printf (g_string_append (text, text->len > 0 ? ", " : ""),
                            _ ("%" PRId64 " not finite"), range->n_not_finite);
  return g_string_free (text, FALSE);
}

char *
wg_range_format_fits (const WgRange *range)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < range->n_fits; i++)
    g_string_append_printf (text, "%s%s (%" PRId64 ")", i > 0 ? ", " : "", range->fits[i].name,
                            range->fits[i].count);
  return g_string_free (text, FALSE);
}

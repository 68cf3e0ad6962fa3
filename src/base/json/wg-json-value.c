#include "base/json/wg-json-value.h"

#include <inttypes.h>

void
wg_json_add_value (JsonBuilder *builder, const char *name, const WgValue *value)
{
  g_return_if_fail (value != NULL);

  if (value->kind == WG_VALUE_TEXT)
    wg_json_add_text (builder, name, value->text);
  else if (value->kind == WG_VALUE_FLOAT)
    wg_json_add_real (builder, name, value->real);
  else if (value->kind == WG_VALUE_BOOL)
    wg_json_add_bool (builder, name, value->integer);
  else if (value->kind == WG_VALUE_NONE)
    wg_json_add_null (builder, name);
  else if (value->kind == WG_VALUE_UINT && value->natural > G_MAXINT64)
    {
      /* json-glib's integers are signed. */
      g_autofree char *digits = g_strdup_printf ("%" PRIu64, value->natural);
      wg_json_add_text (builder, name, digits);
    }
  else
    wg_json_add_int (builder, name, value->integer);
}

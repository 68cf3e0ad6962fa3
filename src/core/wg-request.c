#include "core/wg-request.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>

gboolean
wg_request_has (const WgRequest *request, const char *option)
{
  g_return_val_if_fail (request != NULL && option != NULL, FALSE);

  return g_variant_dict_contains (request->options, option);
}

gboolean
wg_request_get_flag (const WgRequest *request, const char *option)
{
  g_return_val_if_fail (request != NULL && option != NULL, FALSE);

  gboolean value = FALSE;
  g_variant_dict_lookup (request->options, option, "b", &value);
  return value;
}

gint64
wg_request_get_integer (const WgRequest *request, const char *option, gint64 otherwise)
{
  g_return_val_if_fail (request != NULL && option != NULL, otherwise);

  gint32 narrow;
  if (g_variant_dict_lookup (request->options, option, "i", &narrow))
    return narrow;
  g_variant_dict_lookup (request->options, option, "x", &otherwise);
  return otherwise;
}

double
wg_request_get_number (const WgRequest *request, const char *option, double otherwise)
{
  g_return_val_if_fail (request != NULL && option != NULL, otherwise);

  g_variant_dict_lookup (request->options, option, "d", &otherwise);
  return otherwise;
}

const char *
wg_request_get_text (const WgRequest *request, const char *option)
{
  g_return_val_if_fail (request != NULL && option != NULL, NULL);

  const char *text = NULL;
  if (!g_variant_dict_lookup (request->options, option, "&s", &text))
    g_variant_dict_lookup (request->options, option, "^&ay", &text);
  return text;
}

int
wg_request_choose (const WgRequest *request,
                   const char *option,
                   const char *choices,
                   GError **error)
{
  g_autofree char *spelling = g_strconcat ("--", option, NULL);

  return wg_option_choose (spelling, wg_request_get_text (request, option), choices, error);
}

int
wg_option_choose (const char *option, const char *value, const char *choices, GError **error)
{
  g_return_val_if_fail (option != NULL && choices != NULL, -1);

  g_auto (GStrv) list = g_strsplit (choices, "|", -1);

  if (value == NULL)
    return 0;
  for (int i = 0; list[i] != NULL; i++)
    if (wg_text_case_equal (list[i], value))
      return i;
  wg_fail (error, WG_ERROR_USAGE, _ ("%s takes %s, not “%s”."), option, choices, value);
  return -1;
}

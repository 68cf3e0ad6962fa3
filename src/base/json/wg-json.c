#include "base/json/wg-json.h"

#include <math.h>

static JsonBuilder *
member (JsonBuilder *builder, const char *name)
{
  return name != NULL ? json_builder_set_member_name (builder, name) : builder;
}

void
wg_json_begin_object (JsonBuilder *builder, const char *name)
{
  json_builder_begin_object (member (builder, name));
}

void
wg_json_begin_array (JsonBuilder *builder, const char *name)
{
  json_builder_begin_array (member (builder, name));
}

void
wg_json_add_null (JsonBuilder *builder, const char *name)
{
  json_builder_add_null_value (member (builder, name));
}

void
wg_json_add_bool (JsonBuilder *builder, const char *name, gboolean value)
{
  json_builder_add_boolean_value (member (builder, name), value);
}

void
wg_json_add_int (JsonBuilder *builder, const char *name, gint64 value)
{
  json_builder_add_int_value (member (builder, name), value);
}

void
wg_json_add_figure (JsonBuilder *builder, const char *name, gint64 figure)
{
  if (figure >= 0)
    wg_json_add_int (builder, name, figure);
  else
    wg_json_add_null (builder, name);
}

void
wg_json_add_real (JsonBuilder *builder, const char *name, double value)
{
  if (isfinite (value))
    json_builder_add_double_value (member (builder, name), value);
  else
    wg_json_add_text (builder, name, isnan (value) ? "nan" : value > 0 ? "inf" : "-inf");
}

void
wg_json_add_text (JsonBuilder *builder, const char *name, const char *text)
{
  if (text == NULL)
    {
      wg_json_add_null (builder, name);
      return;
    }

  /* json-glib 1.6 forgets to escape U+001F, so its control picture stands in for it. */
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) string = g_string_new (valid);
  g_string_replace (string, "\x1F", "␟", 0);
  json_builder_add_string_value (member (builder, name), string->str);
}

/* JSON lets the control characters from 0x7F on pass, but a terminal obeys them. */
void
wg_json_append_string (GString *json, const char *text)
{
  g_return_if_fail (json != NULL && text != NULL);

  g_string_append_c (json, '"');
  for (const char *end; *text != '\0'; text = end)
    {
      for (end = text; *end >= ' ' && *end <= '~' && *end != '"' && *end != '\\';)
        end++;
      if (end > text)
        g_string_append_len (json, text, end - text);
      else if (g_unichar_iscntrl (g_utf8_get_char (text)))
        g_string_append_printf (json, "\\u%04x", g_utf8_get_char (text));
      else
        g_string_append_len (g_string_append (json, *text == '"' || *text == '\\' ? "\\" : ""),
                             text, g_utf8_next_char (text) - text);
      end = MAX (end, g_utf8_next_char (text));
    }
  g_string_append_c (json, '"');
}

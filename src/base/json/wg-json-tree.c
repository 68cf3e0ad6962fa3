#include "base/json/wg-json-tree.h"

#include "base/wg-text.h"

#include <math.h>

static void
member_clear (gpointer data)
{
  WgJsonMember *member = data;

  g_free (member->key);
  wg_json_unref (member->value);
}

WgJsonValue *
wg_json_new (WgJsonKind kind, const char *text)
{
  WgJsonValue *value = g_atomic_rc_box_new0 (WgJsonValue);

  value->kind = kind;
  value->text = g_strdup (kind == WG_JSON_NULL ? "null" : text);
  if (kind >= WG_JSON_ARRAY)
    {
      value->members = g_array_new (FALSE, FALSE, sizeof (WgJsonMember));
      g_array_set_clear_func (value->members, member_clear);
    }
  return value;
}

WgJsonValue *
wg_json_new_bool (gboolean value)
{
  return wg_json_new (WG_JSON_BOOL, value ? "true" : "false");
}

WgJsonValue *
wg_json_new_int (int value)
{
  g_autofree char *text = g_strdup_printf ("%d", value);

  return wg_json_new (WG_JSON_NUMBER, text);
}

WgJsonValue *
wg_json_new_real (float value)
{
  g_autofree char *text = wg_text_from_float (isfinite (value) ? value : 0);

  return wg_json_new (WG_JSON_NUMBER, g_strdelimit (text, "e", 'E'));
}

WgJsonValue *
wg_json_ref (WgJsonValue *value)
{
  g_return_val_if_fail (value != NULL, NULL);

  return g_atomic_rc_box_acquire (value);
}

static void
value_clear (gpointer data)
{
  WgJsonValue *value = data;

  g_free (value->text);
  g_clear_pointer (&value->members, g_array_unref);
}

void
wg_json_unref (WgJsonValue *value)
{
  g_return_if_fail (value != NULL);

  g_atomic_rc_box_release_full (value, value_clear);
}

void
wg_json_append (WgJsonValue *parent, const char *key, WgJsonValue *value)
{
  g_return_if_fail (parent != NULL);

  g_array_append_vals (parent->members, &(WgJsonMember){ g_strdup (key), value }, 1);
}

guint
wg_json_count (const WgJsonValue *parent)
{
  return parent != NULL && parent->members != NULL ? parent->members->len : 0;
}

WgJsonMember *
wg_json_get_member (const WgJsonValue *parent, guint index)
{
  g_return_val_if_fail (parent != NULL, NULL);

  return &g_array_index (parent->members, WgJsonMember, index);
}

static WgJsonMember *
find_member (const WgJsonValue *object, const char *key)
{
  for (guint i = wg_json_count (object); i-- > 0 && object->kind == WG_JSON_OBJECT;)
    if (wg_text_case_equal (wg_json_get_member (object, i)->key, key))
      return wg_json_get_member (object, i);
  return NULL;
}

WgJsonValue *
wg_json_with (const WgJsonValue *object, const char *key, WgJsonValue *value)
{
  g_return_val_if_fail (object != NULL, NULL);

  const WgJsonMember *replaced = find_member (object, key);
  WgJsonValue *copy = wg_json_new (WG_JSON_OBJECT, NULL);

  copy->offset = object->offset;
  copy->size = object->size;
  for (guint i = 0; i < wg_json_count (object); i++)
    {
      const WgJsonMember *member = wg_json_get_member (object, i);

      wg_json_append (copy, member->key, member == replaced ? value : wg_json_ref (member->value));
    }
  if (replaced == NULL)
    wg_json_append (copy, key, value);
  return copy;
}

void
wg_json_change (WgJsonValue **object, const char *key, WgJsonValue *value)
{
  WgJsonValue *old = *object;

  *object = wg_json_with (old, key, value);
  wg_json_unref (old);
}

WgJsonValue *
wg_json_unplace (const WgJsonValue *value)
{
  g_return_val_if_fail (value != NULL, NULL);

  WgJsonValue *copy = wg_json_new (value->kind, value->text);

  for (guint i = 0; i < wg_json_count (value); i++)
    wg_json_append (copy, wg_json_get_member (value, i)->key,
                    wg_json_unplace (wg_json_get_member (value, i)->value));
  return copy;
}

WgJsonValue *
wg_json_get (const WgJsonValue *object, const char *key)
{
  const WgJsonMember *member = find_member (object, key);

  return member != NULL ? member->value : NULL;
}

const char *
wg_json_find_text (const WgJsonValue *object, const char *key)
{
  const WgJsonValue *value = wg_json_get (object, key);

  return value != NULL && value->kind == WG_JSON_STRING ? value->text : NULL;
}

const char *
wg_json_get_text (const WgJsonValue *object, const char *key)
{
  return wg_json_find_text (object, key) ?: "";
}

double
wg_json_get_number (const WgJsonValue *object, const char *key)
{
  const WgJsonValue *value = wg_json_get (object, key);

  return value != NULL && value->kind == WG_JSON_NUMBER ? g_ascii_strtod (value->text, NULL) : 0;
}

gboolean
wg_json_get_bool (const WgJsonValue *object, const char *key)
{
  const WgJsonValue *value = wg_json_get (object, key);

  return value != NULL && value->kind == WG_JSON_BOOL && g_str_equal (value->text, "true");
}

gboolean
wg_json_equal (const WgJsonValue *a, const WgJsonValue *b)
{
  if (a == b || a->kind != b->kind || wg_json_count (a) != wg_json_count (b))
    return a == b;
  if (a->kind == WG_JSON_NUMBER)
    return g_ascii_strtod (a->text, NULL) == g_ascii_strtod (b->text, NULL);
  for (guint i = 0; i < wg_json_count (a); i++)
    if (g_strcmp0 (wg_json_get_member (a, i)->key, wg_json_get_member (b, i)->key) != 0 ||
        !wg_json_equal (wg_json_get_member (a, i)->value, wg_json_get_member (b, i)->value))
      return FALSE;
  return g_strcmp0 (a->text, b->text) == 0;
}

/* These are the escapes that .NET writes, so saving such a file changes only what was edited. */
static void
write_string (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree gunichar2 *units = g_utf8_to_utf16 (valid, -1, NULL, NULL, NULL);

  g_string_append_c (out, '"');
  for (const gunichar2 *unit = units; *unit != 0; unit++)
    if (*unit == '\\')
      g_string_append (out, "\\\\");
    else if (*unit < ' ' || *unit > '~' || strchr ("\"<>&", *unit) != NULL)
      g_string_append_printf (out, "\\u%04X", *unit);
    else
      g_string_append_c (out, (char) *unit);
  g_string_append_c (out, '"');
}

/* A negative depth writes no white space. */
static void
write_value (GString *out, const WgJsonValue *value, int depth)
{
  const char *brackets = value->kind == WG_JSON_ARRAY ? "[]" : "{}";

  if (value->kind == WG_JSON_STRING)
    write_string (out, value->text);
  else if (value->members == NULL)
    g_string_append (out, value->text);
  if (value->members == NULL)
    return;

  g_string_append_c (out, brackets[0]);
  for (guint i = 0; i < value->members->len; i++)
    {
      const WgJsonMember *member = wg_json_get_member (value, i);

      if (i > 0)
        g_string_append_c (out, ',');
      if (depth >= 0)
        g_string_append_printf (out, "\n%*s", 2 * depth + 2, "");
      if (member->key != NULL)
        {
          write_string (out, member->key);
          g_string_append (out, depth >= 0 ? ": " : ":");
        }
      write_value (out, member->value, depth + (depth >= 0));
    }
  if (depth >= 0 && value->members->len > 0)
    g_string_append_printf (out, "\n%*s", 2 * depth, "");
  g_string_append_c (out, brackets[1]);
}

char *
wg_json_write (const WgJsonValue *value, gboolean compact)
{
  GString *out = g_string_new (NULL);

  write_value (out, value, compact ? -1 : 0);
  return g_string_free (out, FALSE);
}

static void
describe_scalar (const WgJsonValue *value, WgField *field)
{
  gint64 whole;

  if (value->kind == WG_JSON_BOOL)
    wg_field_set_bool (field, g_str_equal (value->text, "true"));
  else if (value->kind != WG_JSON_NUMBER)
    wg_field_set_text (field, "%s", value->text);
  else if (g_ascii_string_to_signed (value->text, 10, G_MININT64, G_MAXINT64, &whole, NULL))
    wg_field_set_int (field, whole);
  else
    wg_field_set_float (field, (float) g_ascii_strtod (value->text, NULL));
}

void
wg_json_describe (const WgJsonValue *parent, WgSource *source, WgField *sink)
{
  static const char *const types[] = { "null", "bool", "number", "string", "list", "object" };

  for (guint i = 0; sink != NULL && i < wg_json_count (parent); i++)
    {
      const WgJsonMember *member = wg_json_get_member (parent, i);
      const WgJsonValue *value = member->value;
      WgField *field = wg_field_add (
          sink, member->key ?: "", types[value->kind],
          &(WgLocation){ value->size > 0 ? source : NULL, value->offset, value->size });

      if (member->key == NULL)
        wg_field_set_name (field, "%u", i);
      if (value->is_default)
        field->state = WG_FIELD_DEFAULT;
      if (value->members != NULL)
        wg_json_describe (value, source, field);
      else
        describe_scalar (value, field);
    }
}

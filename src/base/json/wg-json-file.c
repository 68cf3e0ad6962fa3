#include "base/json/wg-json-file.h"

#include "base/json/wg-json-tree.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>

static JsonNode *
convert_scalar (const WgJsonValue *value)
{
  JsonNode *node = json_node_alloc ();
  gint64 whole;

  if (value->kind == WG_JSON_NULL)
    return json_node_init_null (node);
  if (value->kind == WG_JSON_BOOL)
    return json_node_init_boolean (node, g_str_equal (value->text, "true"));
  if (value->kind == WG_JSON_STRING)
    return json_node_init_string (node, value->text);
  if (g_ascii_string_to_signed (value->text, 10, G_MININT64, G_MAXINT64, &whole, NULL))
    return json_node_init_int (node, whole);
  return json_node_init_double (node, g_ascii_strtod (value->text, NULL));
}

static JsonNode *
convert (const WgJsonValue *value, GError **error)
{
  if (value->kind != WG_JSON_ARRAY && value->kind != WG_JSON_OBJECT)
    return convert_scalar (value);
  /* json-glib searches all of an object's members for each one that repeats. */
  if (value->kind == WG_JSON_OBJECT && wg_json_count (value) > WG_MAX_JSON_MEMBERS)
    {
      wg_fail (error, WG_ERROR_LIMIT, _ ("An object has more than the limit of %d members."),
               WG_MAX_JSON_MEMBERS);
      return NULL;
    }

  g_autoptr (JsonArray) array = value->kind == WG_JSON_ARRAY ? json_array_new () : NULL;
  g_autoptr (JsonObject) object = array == NULL ? json_object_new () : NULL;
  for (guint i = 0; i < wg_json_count (value); i++)
    {
      const WgJsonMember *member = wg_json_get_member (value, i);
      JsonNode *child = convert (member->value, error);

      if (child == NULL)
        return NULL;
      if (array != NULL)
        json_array_add_element (array, child);
      else
        json_object_set_member (object, member->key, child);
    }
  return array != NULL ? json_node_init_array (json_node_alloc (), array)
                       : json_node_init_object (json_node_alloc (), object);
}

JsonNode *
wg_json_file_read (WgSource *source, gsize limit, GError **error)
{
  g_auto (WgSceneText) text;
  g_autoptr (WgJsonValue) root =
      wg_scene_text_load (&text, source, limit, NULL, error) ? wg_json_read (&text, error) : NULL;

  if (root == NULL)
    return NULL;

  /* Two files run together, or a bracket too many: to go on would be to lose the rest. */
  gsize end = root->offset + root->size;
  end += strspn (text.chars + end, " \t\r\n");
  if (end == text.size)
    return convert (root, error);
  wg_scene_text_fail (&text, error, WG_ERROR_DAMAGED, end,
                      _ ("Text follows the last bracket. Correct it in a text editor."));
  return NULL;
}

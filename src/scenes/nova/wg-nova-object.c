/* One object of a world. */
#include "scenes/nova/wg-nova-colour.h"
#include "scenes/nova/wg-nova-keys.h"
#include "scenes/nova/wg-nova-world.h"

#include "base/wg-text.h"

static const char *const type_keywords[] = { "cube",  "ramp",   "pyramid",     "cylinder",
                                             "cone",  "sphere", "flatpicture", "mesh",
                                             "light", "camera", NULL };
static const char *const shape_keywords[] = { "square", "rectangle", "circle", NULL };
static const char *const anchor_keywords[] = { "bottom", "center", "origin", NULL };
static const char *const axes[] = { "X", "Y", "Z" };

static int
find_keyword (const char *text, const char *const *keywords, int otherwise)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  for (int i = 0; keywords[i] != NULL; i++)
    if (wg_text_case_equal (trimmed, keywords[i]))
      return i;
  return otherwise;
}

const char *
wg_nova_type_get_keyword (WgNovaType type)
{
  return type < WG_NOVA_PLATFORM    ? type_keywords[type]
         : type == WG_NOVA_PLATFORM ? "platform"
                                    : "unknown";
}

WgNovaType
wg_nova_type_parse (const char *keyword)
{
  return find_keyword (keyword, type_keywords, WG_NOVA_UNKNOWN);
}

const char *const *
wg_nova_object_check_keyword (const WgNovaObject *object, const char **key)
{
  g_return_val_if_fail (object != NULL, NULL);

  gboolean is_platform = object->type == WG_NOVA_PLATFORM;
  const char *const *keywords = is_platform ? shape_keywords : anchor_keywords;
  const char *text = wg_json_get_text (object->json, *key = is_platform ? "Shape" : "Anchor");

  return (is_platform || object->type == WG_NOVA_MESH) && *text != '\0' &&
                 find_keyword (text, keywords, -1) < 0
             ? keywords
             : NULL;
}

WgJsonValue *
wg_nova_vector_new (const float vector[3])
{
  WgJsonValue *value = wg_json_new (WG_JSON_OBJECT, NULL);

  for (int i = 0; i < 3; i++)
    wg_json_append (value, axes[i], wg_json_new_real (vector[i]));
  return value;
}

static void
read_vector (const WgJsonValue *json, const char *key, float vector[3])
{
  for (int i = 0; i < 3; i++)
    vector[i] = (float) wg_json_get_number (wg_json_get (json, key), axes[i]);
}

static void
read_platform (WgNovaObject *object, const WgJsonValue *json)
{
  enum
  {
    SQUARE,
    RECTANGLE,
    CIRCLE
  };
  int shape = find_keyword (wg_json_get_text (json, "Shape"), shape_keywords, SQUARE);
  float share = shape == SQUARE ? 1 : 0.5F;

  object->size[0] =
      share * (float) wg_json_get_number (json, shape == RECTANGLE ? "Width" : "Size");
  object->size[1] = 1;
  object->size[2] =
      share * (float) wg_json_get_number (json, shape == RECTANGLE ? "Depth" : "Size");
  object->is_round = shape == CIRCLE;
  object->is_hidden = !wg_json_get_bool (json, "Enabled");
  object->colour = WG_RGB (255, 255, 0);
}

static void
read_object (WgNovaObject *object, const WgJsonValue *json)
{
  double filter = wg_json_get_number (json, "TextureFilter");
  float texture_scale = (float) wg_json_get_number (json, "TextureScale");

  object->id = (int) wg_json_get_number (json, "Id");
  object->type = wg_nova_type_parse (wg_json_get_text (json, "Type"));
  object->mesh = object->type == WG_NOVA_MESH ? wg_json_get_text (json, "Mesh") : "";
  read_vector (json, "Rotation", object->rotation);
  object->size[0] = object->size[1] = object->size[2] =
      (float) wg_json_get_number (json, object->type == WG_NOVA_SPHERE ? "Radius" : "Scale");
  object->fade = (float) CLAMP (wg_json_get_number (json, "ColorFade"), 0, 1);
  object->texture_scale = texture_scale > 0 ? texture_scale : 1;
  object->texture_face = (int) wg_json_get_number (json, "TextureFace");
  object->filter = filter >= 0 && filter <= WG_NOVA_MIPMAPPED ? (int) filter : WG_NOVA_NEAREST;
  object->anchor = find_keyword (wg_json_get_text (json, "Anchor"), anchor_keywords, 0);
}

WgNovaObject *
wg_nova_object_adopt (WgJsonValue *json, gboolean is_platform)
{
  WgNovaObject *object = g_atomic_rc_box_new (WgNovaObject);

  *object = (WgNovaObject){ json,
                            WG_NOVA_PLATFORM_ID,
                            WG_NOVA_PLATFORM,
                            .mesh = "",
                            .colour = WG_RGB (255, 255, 255),
                            .texture_scale = 1,
                            .texture_face = WG_NOVA_ALL_FACES };
  (is_platform ? read_platform : read_object) (object, json);
  read_vector (json, "Position", object->position);
  wg_nova_colour_parse (wg_json_get_text (json, "Color"), &object->colour);
  object->texture = g_strstrip (
      g_strdup (object->type <= WG_NOVA_MESH ? wg_json_get_text (json, "Texture") : ""));

  g_autofree char *name = g_strstrip (g_strdup (wg_json_get_text (json, "Name")));
  const char *keyword = wg_nova_type_get_keyword (object->type);
  object->label = *name != '\0' ? wg_text_make_visible (name)
                  : is_platform ? g_strdup (keyword)
                                : g_strdup_printf ("%s #%d", keyword, object->id);
  return object;
}

WgNovaObject *
wg_nova_object_new (WgJsonValue *json)
{
  return wg_nova_object_adopt (wg_nova_keys_complete (wg_nova_object_keys, json, NULL), FALSE);
}

WgNovaObject *
wg_nova_object_new_of_type (WgNovaType type, int id)
{
  g_autoptr (WgJsonValue) json = wg_json_new (WG_JSON_OBJECT, NULL);

  wg_json_append (json, "Id", wg_json_new_int (id));
  wg_json_append (json, "Type", wg_json_new (WG_JSON_STRING, wg_nova_type_get_keyword (type)));
  return wg_nova_object_new (json);
}

WgNovaObject *
wg_nova_object_with (const WgNovaObject *object, const char *key, WgJsonValue *value)
{
  g_return_val_if_fail (object != NULL, NULL);

  g_autoptr (WgJsonValue) json = wg_json_with (object->json, key, value);

  if (object->type != WG_NOVA_PLATFORM)
    return wg_nova_object_new (json);
  return wg_nova_object_adopt (wg_nova_keys_complete (wg_nova_platform_keys, json, NULL), TRUE);
}

WgNovaObject *
wg_nova_object_ref (WgNovaObject *object)
{
  g_return_val_if_fail (object != NULL, NULL);

  return g_atomic_rc_box_acquire (object);
}

static void
object_clear (gpointer data)
{
  WgNovaObject *object = data;

  wg_json_unref (object->json);
  g_free (object->label);
  g_free (object->texture);
}

void
wg_nova_object_unref (WgNovaObject *object)
{
  g_return_if_fail (object != NULL);

  g_atomic_rc_box_release_full (object, object_clear);
}

WgJsonValue *
wg_nova_object_dup_json (const WgNovaObject *object)
{
  g_return_val_if_fail (object != NULL, NULL);

  WgJsonValue *json = wg_json_ref (object->json);
  WgColour colour;

  if (object->type == WG_NOVA_PLATFORM)
    return json;
  if (wg_nova_colour_parse (wg_json_get_text (json, "Color"), &colour))
    {
      g_autofree char *text = wg_nova_colour_format (colour);

      wg_json_change (&json, "Color", wg_json_new (WG_JSON_STRING, text));
    }
  if (object->type == WG_NOVA_FLAT_PICTURE)
    wg_json_change (&json, "Collides", wg_json_new_bool (FALSE));
  wg_json_change (&json, "TextureScale", wg_json_new_real (object->texture_scale));
  wg_json_change (&json, "TextureFilter", wg_json_new_int (object->filter));
  return json;
}

gboolean
wg_nova_object_is_marker (const WgNovaObject *object)
{
  g_return_val_if_fail (object != NULL, FALSE);

  return object->type == WG_NOVA_LIGHT || object->type == WG_NOVA_CAMERA;
}

#include "scenes/nova/wg-nova-keys.h"

#include "base/wg-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

static const WgNovaKey vector[] = {
  { "X", KEY_REAL, "0" }, { "Y", KEY_REAL, "0" }, { "Z", KEY_REAL, "0" }, { NULL }
};

static const WgNovaKey graphics[] = {
  { "Shadows", KEY_FLAG, "true" },     { "Bvh", KEY_FLAG, "true" },
  { "ExtraLight", KEY_FLAG, "false" }, { "DisableCameraLight", KEY_FLAG, "false" },
  { "Renderer", KEY_TEXT, "cpu" },     { NULL },
};

const WgNovaKey wg_nova_platform_keys[] = {
  { "Enabled", KEY_FLAG, "true" },
  { "Name", KEY_TEXT, "" },
  { "Shape", KEY_TEXT, "square" },
  { "Size", KEY_REAL, "10" },
  { "Width", KEY_REAL, "20" },
  { "Depth", KEY_REAL, "20" },
  { "Color", KEY_TEXT, "Yellow" },
  { "Position", KEY_GROUP, NULL, vector },
  { "Collides", KEY_FLAG, "true" },
  { "Gravity", KEY_FLAG, "false" },
  { NULL },
};

static const WgNovaKey physics[] = {
  { "GravityEnabled", KEY_FLAG, "false" },
  { "GravityStrength", KEY_REAL, "9.8" },
  { "CollisionEnabled", KEY_FLAG, "true" },
  { "Restitution", KEY_REAL, "0" },
  { NULL },
};

const WgNovaKey wg_nova_object_keys[] = {
  { "Id", KEY_WHOLE, "0" },
  { "Name", KEY_TEXT, "" },
  { "Type", KEY_TEXT, "mesh" },
  { "Mesh", KEY_TEXT, NULL },
  { "Position", KEY_GROUP, NULL, vector },
  { "Rotation", KEY_GROUP, NULL, vector },
  { "Scale", KEY_REAL, "1" },
  { "Color", KEY_TEXT, "White" },
  { "ColorFade", KEY_REAL, "0" },
  { "Texture", KEY_TEXT, "" },
  { "TextureScale", KEY_REAL, "1" },
  { "TextureFace", KEY_WHOLE, "-1" },
  { "TextureFilter", KEY_WHOLE, "0" },
  { "Anchor", KEY_TEXT, "Bottom" },
  { "RotateSpeed", KEY_REAL, "0" },
  { "Collides", KEY_FLAG, "true" },
  { "Gravity", KEY_FLAG, "false" },
  { "Collider", KEY_TEXT, "aabb" },
  { "Mass", KEY_REAL, "1" },
  { "Restitution", KEY_REAL, "-1" },
  { "Friction", KEY_REAL, "0.5" },
  { "RollingFriction", KEY_REAL, "0.05" },
  { "Radius", KEY_REAL, "1" },
  { "Power", KEY_REAL, "500" },
  { "LightKind", KEY_TEXT, "point" },
  { "Direction", KEY_GROUP, "-1", vector },
  { "ConeAngle", KEY_REAL, "30" },
  { "LightSize", KEY_REAL, "1" },
  { "LightSpin", KEY_REAL, "0" },
  { "BeamCount", KEY_WHOLE, "1" },
  { "ConeShape", KEY_TEXT, "circle" },
  { "AreaShape", KEY_TEXT, "square" },
  { "ColorInfluence", KEY_REAL, "0.6" },
  { "CameraKind", KEY_TEXT, "fixed" },
  { "FollowTargetId", KEY_WHOLE, "-1" },
  { NULL },
};

static const WgNovaKey joint[] = {
  { "Id", KEY_WHOLE, "-1" },
  { "Kind", KEY_TEXT, "ballsocket" },
  { "BodyA", KEY_WHOLE, "-1" },
  { "BodyB", KEY_WHOLE, "-1" },
  { "AnchorA", KEY_GROUP, NULL, vector },
  { "AnchorB", KEY_GROUP, NULL, vector },
  { "Collide", KEY_FLAG, "false" },
  { "Axis", KEY_GROUP, NULL, vector },
  { "LimitEnabled", KEY_FLAG, "false" },
  { "LowerLimit", KEY_REAL, "0" },
  { "UpperLimit", KEY_REAL, "0" },
  { "MotorEnabled", KEY_FLAG, "false" },
  { "MotorTargetSpeed", KEY_REAL, "0" },
  { "MaxMotorTorque", KEY_REAL, "0" },
  { "RestLength", KEY_REAL, "0" },
  { "SpringEnabled", KEY_FLAG, "false" },
  { "Frequency", KEY_REAL, "0" },
  { "DampingRatio", KEY_REAL, "0" },
  { NULL },
};

const WgNovaKey wg_nova_world_keys[] = {
  { "Name", KEY_TEXT, "" },
  { "Graphics", KEY_GROUP, NULL, graphics },
  { "Platform", KEY_GROUP, NULL, wg_nova_platform_keys },
  { "Objects", KEY_LIST, NULL, wg_nova_object_keys },
  { "Physics", KEY_GROUP, NULL, physics },
  { "Joints", KEY_LIST, NULL, joint },
  { NULL },
};

static const WgJsonKind kinds[] = {
  [KEY_TEXT] = WG_JSON_STRING, [KEY_FLAG] = WG_JSON_BOOL,    [KEY_WHOLE] = WG_JSON_NUMBER,
  [KEY_REAL] = WG_JSON_NUMBER, [KEY_GROUP] = WG_JSON_OBJECT, [KEY_LIST] = WG_JSON_ARRAY,
};

static WgJsonValue *
make_default (const WgNovaKey *key)
{
  WgJsonValue *value =
      key->type == KEY_GROUP
          ? wg_nova_keys_complete (key->keys, NULL, NULL)
          : wg_json_new (key->type == KEY_TEXT && key->initial == NULL ? WG_JSON_NULL
                                                                       : kinds[key->type],
                         key->initial);

  if (key->type == KEY_GROUP && key->initial != NULL)
    {
      WgJsonValue *y = wg_json_get (value, "Y");

      g_free (y->text);
      y->text = g_strdup (key->initial);
    }
  value->is_default = TRUE;
  return value;
}

static gboolean
is_of_type (const WgJsonValue *value, WgNovaKeyType type)
{
  if (value->kind != kinds[type])
    return type == KEY_TEXT && value->kind == WG_JSON_NULL;
  if (type == KEY_WHOLE)
    return g_str_equal (value->text, "-0") ||
           g_ascii_string_to_signed (value->text, 10, G_MININT, G_MAXINT, NULL, NULL);
  return type != KEY_REAL || isfinite ((float) g_ascii_strtod (value->text, NULL));
}

static WgJsonValue *
convert_array (const WgJsonValue *array)
{
  WgJsonValue *converted = wg_json_new (WG_JSON_OBJECT, NULL);

  for (guint i = 0; i < wg_json_count (array); i++)
    wg_json_append (converted, vector[i].name, wg_json_ref (wg_json_get_member (array, i)->value));
  return converted;
}

/* What a value of the wrong type can only have meant, or NULL. */
static WgJsonValue *
convert (const WgNovaKey *key, const WgJsonValue *value)
{
  static const char *const filters[] = { "nearest", "bilinear", "mipmapped" };

  if (key->keys == vector && value->kind == WG_JSON_ARRAY && wg_json_count (value) == 3)
    return convert_array (value);
  if (value->text == NULL || value->kind == WG_JSON_NULL || key->keys != NULL)
    return NULL;
  if (key->type == KEY_TEXT)
    return wg_json_new (WG_JSON_STRING, value->text);
  for (gsize i = 0; i < G_N_ELEMENTS (filters) && g_str_equal (key->name, "TextureFilter"); i++)
    if (wg_text_case_equal (value->text, filters[i]))
      return wg_json_new_int (i);

  char *end;
  double number = g_ascii_strtod (value->text, &end);
  gboolean is_number = end > value->text && *end == '\0' && fabs (number) <= FLT_MAX;
  if (key->type == KEY_FLAG && is_number && (number == 0 || number == 1))
    return wg_json_new_bool (number == 1);
  if (key->type == KEY_FLAG &&
      (wg_text_case_equal (value->text, "true") || wg_text_case_equal (value->text, "false")))
    return wg_json_new_bool (wg_text_case_equal (value->text, "true"));
  if (key->type == KEY_WHOLE && is_number && number == floor (number) && fabs (number) <= G_MAXINT)
    return wg_json_new_int ((int) number);
  return key->type == KEY_REAL && is_number ? wg_json_new_real ((float) number) : NULL;
}

static void
remark (WgTextFile *text,
        const char *name,
        WgNovaKeyType type,
        const WgJsonValue *value,
        gboolean is_lost)
{
  const char *const wanted[] = {
    [KEY_TEXT] = _ ("text in quotation marks"),
    [KEY_FLAG] = _ ("true or false"),
    [KEY_WHOLE] = _ ("a whole number"),
    [KEY_REAL] = _ ("a number"),
    [KEY_GROUP] = _ ("keys in { }"),
    [KEY_LIST] = _ ("a list in [ ]"),
  };

  if (text != NULL && is_lost)
    wg_text_file_remark (text, WG_SEVERITY_PROBLEM, value->offset,
                         _ ("%s must be %s, so Nova cannot load this file, and the default is "
                            "used here. Correct it, or save the scene to keep the default."),
                         name, wanted[type]);
  else if (text != NULL)
    wg_text_file_remark (text, WG_SEVERITY_WARNING, value->offset,
                         _ ("%s must be %s, so Nova cannot load this file. It is understood here, "
                            "and saving the scene corrects it."),
                         name, wanted[type]);
}

static WgJsonValue *
place_at (WgJsonValue *value, const WgJsonValue *original)
{
  value->offset = original != NULL ? original->offset : 0;
  value->size = original != NULL ? original->size : 0;
  value->is_default = original != NULL && original->is_default;
  return value;
}

static WgJsonValue *
complete_list (const WgNovaKey *key, const WgJsonValue *list, WgTextFile *text)
{
  WgJsonValue *completed = place_at (wg_json_new (WG_JSON_ARRAY, NULL), list);

  for (guint i = 0; i < wg_json_count (list); i++)
    {
      WgJsonValue *item = wg_json_get_member (list, i)->value;

      /* It keeps its place, because the others are known by theirs. */
      if (item->kind != WG_JSON_OBJECT)
        remark (text, key->name, KEY_GROUP, item, TRUE);
      wg_json_append (
          completed, NULL,
          wg_nova_keys_complete (key->keys, item->kind == WG_JSON_OBJECT ? item : NULL, text));
    }
  return completed;
}

static WgJsonValue *
complete_value (const WgNovaKey *key, WgJsonValue *value, WgTextFile *text)
{
  g_autoptr (WgJsonValue) converted = NULL;

  if (value != NULL && !is_of_type (value, key->type))
    {
      converted = convert (key, value);
      remark (text, key->name, key->type, value, converted == NULL);
      value = converted != NULL ? place_at (converted, value) : NULL;
    }
  if (value == NULL)
    return make_default (key);
  if (key->type == KEY_LIST)
    return complete_list (key, value, text);
  return key->type == KEY_GROUP ? wg_nova_keys_complete (key->keys, value, text)
                                : wg_json_ref (value);
}

static gboolean
is_known (const WgNovaKey *keys, const char *name)
{
  while (keys->name != NULL && !wg_text_case_equal (keys->name, name))
    keys++;
  return keys->name != NULL;
}

WgJsonValue *
wg_nova_keys_complete (const WgNovaKey *keys, WgJsonValue *value, WgTextFile *text)
{
  WgJsonValue *completed = place_at (wg_json_new (WG_JSON_OBJECT, NULL), value);

  for (const WgNovaKey *key = keys; key->name != NULL; key++)
    wg_json_append (completed, key->name,
                    complete_value (key, wg_json_get (value, key->name), text));
  for (guint i = 0; i < wg_json_count (value); i++)
    {
      const WgJsonMember *member = wg_json_get_member (value, i);

      if (!is_known (keys, member->key))
        wg_json_append (completed, member->key, wg_json_ref (member->value));
    }
  return completed;
}

static void
warn_of_leniency (WgTextFile *text, gsize offset, const char *what, gboolean is_skipped)
{
  wg_text_file_remark (
      text, WG_SEVERITY_WARNING, offset,
      is_skipped
          /* Translators: such as "a comment". */
          ? _ ("Nova refuses a file with %s. Saving it from here leaves that out, and "
               "keeps the original beside it.")
          /* Translators: such as "a comma before a closing bracket". */
          : _ ("Nova refuses a file with %s. Saving it from here leaves that out."),
      what);
}

WgJsonValue *
wg_nova_json_read (WgTextFile *text, GError **error)
{
  return wg_json_read (text, warn_of_leniency, error);
}

#include "unreal/package/wg-ue-values.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define LONGEST_SUMMARY 400

/* Each member is a letter for its type (b byte, i int, u unsigned, f float, o object, v Vector,
 * c Color), a colon and its name. A struct stores its own members before those that it inherits,
 * which is why a Plane starts with W. */
static const char *const struct_layouts[][2] = {
  { "Vector", "f:X f:Y f:Z" },
  { "Color", "b:R b:G b:B b:A" },
  { "ADrop", "b:Type b:Depth b:X b:Y b:ByteA b:ByteB b:ByteC b:ByteD" },
  { "BoundingBox", "v:Min v:Max b:IsValid" },
  { "ColorParams", "c:Base c:Rand" },
  { "Coords", "v:Origin v:XAxis v:YAxis v:ZAxis" },
  { "FloatParams", "f:Base f:Rand" },
  { "Guid", "u:A u:B u:C u:D" },
  { "Plane", "f:W f:X f:Y f:Z" },
  { "PointRegion", "o:Zone i:iLeaf b:ZoneNumber" },
  { "Region", "i:X i:Y i:W i:H" },
  { "Rotator", "i:Pitch i:Yaw i:Roll" },
  { "Scale", "v:Scale f:SheerRate b:SheerAxis" },
};

const char *
wg_ue_type_get_name (WgUeType type)
{
  static const char *const names[16] = {
    "?",     "byte",  "int",    "bool",   "float",   "object", "name", "string",
    "class", "array", "struct", "vector", "rotator", "string", "map",  "array",
  };

  return names[type & 15];
}

static WgUeVariable engine_structs[G_N_ELEMENTS (struct_layouts)];

static WgUeVariable *
make_member (const char *word)
{
  WgUeVariable *member = g_new0 (WgUeVariable, 1);

  if (*word == 'v' || *word == 'c')
    *member = engine_structs[*word == 'c'];
  else
    member->type = *word == 'b'   ? WG_UE_TYPE_BYTE
                   : *word == 'f' ? WG_UE_TYPE_FLOAT
                   : *word == 'o' ? WG_UE_TYPE_OBJECT
                                  : WG_UE_TYPE_INT;
  member->name = g_intern_string (word + 2);
  member->n_elements = 1;
  member->is_hex = *word == 'u';
  return member;
}

static gpointer
make_engine_structs (gpointer unused)
{
  for (gsize i = 0; i < G_N_ELEMENTS (struct_layouts); i++)
    {
      g_auto (GStrv) words = g_strsplit (struct_layouts[i][1], " ", -1);
      GPtrArray *members = g_ptr_array_new ();

      for (guint j = 0; words[j] != NULL; j++)
        g_ptr_array_add (members, make_member (words[j]));
      engine_structs[i] = (WgUeVariable){ "", WG_UE_TYPE_STRUCT, 1, struct_layouts[i][0], members };
    }
  return NULL;
}

const WgUeVariable *
wg_ue_find_engine_struct (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  static GOnce once = G_ONCE_INIT;

  g_once (&once, make_engine_structs, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (engine_structs); i++)
    if (wg_text_case_equal (engine_structs[i].struct_name, name))
      return &engine_structs[i];
  return NULL;
}

void
wg_ue_show_enum (WgField *field, const WgUeVariable *variable)
{
  if (field != NULL && variable->enum_names != NULL &&
      field->value.natural < variable->enum_names->len)
    wg_field_set_note (field, "%s",
                       (const char *) variable->enum_names->pdata[field->value.natural]);
}

/* Makes the group's value a list of its children's, from `first` on. */
static void
summarise (WgField *group, guint first)
{
  g_autoptr (GString) summary = g_string_new (NULL);

  for (guint i = first; i < wg_field_count_children (group); i++)
    {
      const WgField *member = wg_field_get_child (group, i);
      g_autofree char *value = wg_field_format_value (member);

      g_string_append (summary, i > first ? ", " : "");
      if (summary->len > LONGEST_SUMMARY)
        {
          g_string_append (summary, "…");
          break;
        }
      g_string_append_printf (summary, member->children != NULL ? "(%s)" : "%s", value);
    }
  if (summary->len > 0)
    wg_field_set_text (group, "%s", summary->str);
}

typedef struct
{
  WgReader *reader;
  const WgUePackage *package;
  int *budget;
  int depth;
} Parser;

static void read_value (Parser *parser, const WgUeVariable *variable, const char *name);

static void
read_elements (Parser *parser, const WgUeVariable *variable, const char *name, int count)
{
  for (int i = 0; i < count && wg_reader_ok (parser->reader); i++)
    {
      read_value (parser, variable, name);
      if (count > 1 || *name == '\0')
        wg_field_set_name (wg_reader_last (parser->reader), "%s[%d]", name, i);
    }
}

static void
read_struct (Parser *parser, const WgUeVariable *variable, const char *name)
{
  const WgUeVariable *common = wg_ue_find_engine_struct (variable->struct_name);
  WgField *group =
      wg_reader_begin (parser->reader, name, common != NULL ? common->struct_name : "struct");

  for (guint i = 0; i < variable->members->len && wg_reader_ok (parser->reader); i++)
    {
      const WgUeVariable *member = variable->members->pdata[i];

      read_elements (parser, member, member->name, MAX (member->n_elements, 1));
    }
  summarise (group, 0);
  wg_reader_end (parser->reader);
}

static void
read_array (Parser *parser, const WgUeVariable *variable, const char *name)
{
  WgField *group = wg_reader_begin (parser->reader, name, "array");
  int count = wg_ue_read_count (parser->reader, "Count", 1, WG_MAX_VALUE_FIELDS);

  read_elements (parser, variable->members->pdata[0], "", count);
  summarise (group, 1);
  wg_field_set_note (group, ngettext ("%d element", "%d elements", count), count);
  wg_reader_end (parser->reader);
}

static void
read_value (Parser *parser, const WgUeVariable *variable, const char *name)
{
  WgReader *reader = parser->reader;
  gboolean is_too_much = parser->depth >= WG_MAX_STRUCT_DEPTH || *parser->budget <= 0;
  gboolean is_whole = variable->members != NULL ||
                      (variable->type != WG_UE_TYPE_STRUCT && variable->type != WG_UE_TYPE_ARRAY);

  *parser->budget -= !is_too_much;
  parser->depth++;
  switch (is_whole && !is_too_much ? variable->type : WG_UE_TYPE_UNKNOWN)
    {
    case WG_UE_TYPE_BYTE:
      wg_read_u8 (reader, name);
      wg_ue_show_enum (wg_reader_last (reader), variable);
      break;
    case WG_UE_TYPE_BOOL:
      {
        gboolean value = wg_read_u8 (reader, name);
        wg_field_set_bool (wg_reader_last (reader), value);
        break;
      }
    case WG_UE_TYPE_INT:
      if (variable->is_hex)
        wg_read_flags (reader, name);
      else
        wg_read_i32 (reader, name);
      break;
    case WG_UE_TYPE_FLOAT:
      wg_read_f32 (reader, name);
      break;
    case WG_UE_TYPE_OBJECT:
    case WG_UE_TYPE_CLASS:
      wg_ue_read_reference (reader, parser->package, name);
      break;
    case WG_UE_TYPE_NAME:
      wg_ue_read_name (reader, parser->package, name);
      break;
    case WG_UE_TYPE_STRING:
    case WG_UE_TYPE_OLD_STRING:
      g_free (wg_ue_read_string (reader, parser->package, name, WG_MAX_STRING_BYTES));
      break;
    case WG_UE_TYPE_STRUCT:
      read_struct (parser, variable, name);
      break;
    case WG_UE_TYPE_ARRAY:
      read_array (parser, variable, name);
      break;
    default:
      wg_reader_fail (reader, _ ("The value of %s cannot be decoded."), variable->name);
    }
  parser->depth--;
}

void
wg_ue_read_value (WgReader *reader,
                  const WgUePackage *package,
                  const WgUeVariable *variable,
                  const char *name,
                  int *budget)
{
  g_return_if_fail (reader != NULL && variable != NULL && name != NULL && budget != NULL);

  read_value (&(Parser){ reader, package, budget }, variable, name);
}

gboolean
wg_ue_value_fits (const WgUePackage *package,
                  const WgUeVariable *variable,
                  const WgLocation *payload,
                  int *budget)
{
  g_return_val_if_fail (payload != NULL, FALSE);

  g_auto (WgReader) trial;
  wg_reader_init (&trial, payload, NULL);
  wg_ue_read_value (&trial, package, variable, "Value", budget);
  return wg_reader_ok (&trial) && wg_reader_get_remaining (&trial) == 0;
}

#include "unreal/package/wg-ue-properties.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

static void
read_unknown (WgReader *reader, const char *name)
{
  wg_read_span (reader, name, wg_reader_get_remaining (reader));
  if (wg_reader_last (reader) != NULL)
    wg_reader_last (reader)->state = WG_FIELD_UNKNOWN;
}

static void
read_struct_payload (WgReader *reader,
                     const WgUePackage *package,
                     const char *struct_name,
                     WgUeProperty *property,
                     gboolean recording)
{
  const WgUeVariable *common = recording ? wg_ue_find_engine_struct (struct_name) : NULL;
  int budget = WG_MAX_VALUE_FIELDS;

  wg_read_bytes (reader, NULL, MIN (property->payload.size, sizeof property->bytes),
                 property->bytes);
  wg_reader_seek (reader, property->payload.offset);
  /* A mod may declare a struct of a known name with other members. */
  if (common != NULL && wg_ue_value_fits (package, common, &property->payload, &budget))
    wg_ue_read_value (reader, package, common, "Value", &budget);
  else
    {
      read_unknown (reader, "Value");
      wg_field_set_note (wg_reader_last (reader), "%s", struct_name);
    }
}

/* The type of the elements is in the variable's declaration, which may lie in another package. */
static void
read_array (WgReader *reader)
{
  WgField *group = wg_reader_begin (reader, "Value", "array");
  int count = wg_ue_read_index (reader, "Count");

  wg_field_set_note (group, ngettext ("%d element", "%d elements", ABS (count)), count);
  if (wg_reader_get_remaining (reader) > 0)
    read_unknown (reader, "Elements");
  wg_reader_end (reader);
}

/* The reader ends where the payload does. */
static void
read_payload (WgReader *reader,
              const WgUePackage *package,
              const char *struct_name,
              WgUeProperty *property,
              gboolean recording)
{
  switch (property->type)
    {
    case WG_UE_TYPE_BYTE:
      property->integer = wg_read_u8 (reader, "Value");
      break;
    case WG_UE_TYPE_INT:
      property->integer = wg_read_i32 (reader, "Value");
      break;
    case WG_UE_TYPE_FLOAT:
      property->real = wg_read_f32 (reader, "Value");
      break;
    case WG_UE_TYPE_OBJECT:
    case WG_UE_TYPE_CLASS:
      property->integer = wg_ue_read_reference (reader, package, "Value");
      break;
    case WG_UE_TYPE_NAME:
      property->text = wg_ue_read_name (reader, package, "Value");
      break;
    case WG_UE_TYPE_OLD_STRING:
      g_free (wg_read_chars (reader, "Value", property->payload.size));
      break;
    case WG_UE_TYPE_STRING:
      g_free (wg_ue_read_string (reader, package, "Value", WG_MAX_STRING_BYTES));
      break;
    case WG_UE_TYPE_ARRAY:
      read_array (reader);
      break;
    case WG_UE_TYPE_STRUCT:
      read_struct_payload (reader, package, struct_name, property, recording);
      break;
    case WG_UE_TYPE_VECTOR:
    case WG_UE_TYPE_ROTATOR:
      read_struct_payload (reader, package, wg_ue_type_get_name (property->type), property,
                           recording);
      break;
    default:
      read_unknown (reader, "Value");
    }
}

static void
show_info_bits (WgField *field, guint8 info)
{
  if (field == NULL)
    return;

  WgField *type = wg_field_add (field, "Type", "bits", &field->location);
  wg_field_set_note (field, "0x%02X", info);
  wg_field_set_uint (type, info & 15);
  wg_field_set_note (type, "%s", wg_ue_type_get_name (info & 15));
  wg_field_set_uint (wg_field_add (field, "SizeCode", "bits", &field->location), info >> 4 & 7);
  wg_field_set_bool (wg_field_add (field,
                                   (info & 15) == WG_UE_TYPE_BOOL ? "Value" : "HasArrayIndex",
                                   "bits", &field->location),
                     info >> 7);
}

static guint32
read_size (WgReader *reader, guint code)
{
  static const guint8 fixed_sizes[] = { 1, 2, 4, 12, 16 };

  if (code < G_N_ELEMENTS (fixed_sizes))
    return fixed_sizes[code];
  return code == 5   ? wg_read_u8 (reader, "Size")
         : code == 6 ? wg_read_u16 (reader, "Size")
                     : wg_read_u32 (reader, "Size");
}

/* Not a compact index: the top bits give the length, and the high byte comes first. */
static guint32
read_array_index (WgReader *reader)
{
  guint64 start = reader->offset;
  guint32 index = wg_read_u8 (reader, NULL);
  int further = index < 0x80 ? 0 : index < 0xC0 ? 1 : 3;

  if (further > 0)
    index &= 0x3F;
  for (int i = 0; i < further; i++)
    index = index << 8 | wg_read_u8 (reader, NULL);
  wg_field_set_uint (wg_reader_record (reader, "ArrayIndex", "array index", start), index);
  return index;
}

/* Makes a tag's group stand for its value. */
static void
show_value (WgField *group, const WgField *value)
{
  g_clear_pointer (&group->note, g_free);
  wg_field_copy_value (group, value);
  if (value->children != NULL)
    group->type = value->type;
  else if (value->value.kind == WG_VALUE_TEXT)
    g_clear_pointer (&group->note, g_free);
}

static void
read_tag_rest (WgReader *reader, const WgUePackage *package, WgUeProperty *property, WgField *group)
{
  guint8 info = wg_read_u8 (reader, "Info");

  show_info_bits (wg_reader_last (reader), info);
  property->type = info & 15;
  if (property->type == 0)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, reader->offset - 1,
                       _ ("The property %s has type 0, which does not exist."), property->name);

  const char *struct_name =
      property->type == WG_UE_TYPE_STRUCT ? wg_ue_read_name (reader, package, "StructName") : NULL;
  guint32 size = read_size (reader, info >> 4 & 7);
  if (group != NULL)
    group->type = wg_ue_type_get_name (property->type);
  if (property->type == WG_UE_TYPE_BOOL)
    {
      property->integer = info >> 7;
      wg_field_set_bool (group, property->integer);
      return;
    }
  if (info & 0x80)
    {
      property->array_index = read_array_index (reader);
      wg_field_set_name (group, "%s[%u]", property->name, property->array_index);
    }
  if (!wg_reader_check_count (reader, _ ("The size of a property"), size, 1, G_MAXINT32))
    return;

  guint64 object_end = reader->end;
  property->payload = (WgLocation){ reader->source, reader->offset, size };
  reader->end = reader->offset + size;
  read_payload (reader, package, struct_name, property, group != NULL);
  if (group != NULL && wg_reader_ok (reader))
    show_value (group, wg_reader_last (reader));
  if (wg_reader_get_remaining (reader) > 0)
    read_unknown (reader, _ ("Not understood"));
  reader->end = object_end;
}

gboolean
wg_ue_read_property (WgReader *reader, const WgUePackage *package, WgUeProperty *property)
{
  g_return_val_if_fail (reader != NULL && package != NULL && property != NULL, FALSE);

  WgField *group = wg_reader_begin (reader, "?", "property");
  *property = (WgUeProperty){ .tag = { reader->source, reader->offset }, .field = group };
  property->name = wg_ue_read_name (reader, package, "NameIndex");
  /* None is not always name 0, and can be in the table many times. */
  gboolean last = wg_text_case_equal (property->name, "None");

  if (wg_reader_ok (reader))
    wg_field_set_name (group, "%s", property->name);
  if (!last)
    read_tag_rest (reader, package, property, group);
  else if (group != NULL && wg_reader_ok (reader))
    {
      group->type = "tag";
      wg_field_set_note (group, "%s", _ ("end of properties"));
    }
  wg_reader_end (reader);
  property->tag.size = reader->offset - property->tag.offset;
  return !last && wg_reader_ok (reader);
}

void
wg_ue_read_properties (WgReader *reader, const WgUePackage *package, GArray *properties)
{
  g_return_if_fail (reader != NULL && properties != NULL);

  for (WgUeProperty property;
       wg_reader_ok (reader) && wg_ue_read_property (reader, package, &property);)
    {
      if (properties->len >= WG_MAX_PROPERTIES)
        wg_reader_fail_at (reader, WG_ERROR_LIMIT, reader->offset,
                           _ ("The object has more than the limit of %d properties."),
                           WG_MAX_PROPERTIES);
      g_array_append_val (properties, property);
    }
}

/* The size and the kind of such a value are known, so its bytes are labelled. */
static void
label_undecoded (const WgUeProperty *property, WgField *value, gboolean is_declared)
{
  WgField *span =
      property->type == WG_UE_TYPE_ARRAY ? wg_field_find_child (value, "Elements") : value;
  g_autofree char *what = g_strdup (value->note);

  if (span == NULL || span->state != WG_FIELD_UNKNOWN || what == NULL || is_declared)
    return;
  span->state = WG_FIELD_STORED;
  /* Translators: the name of a struct, or such as "3 elements". */
  wg_field_set_note (value, _ ("%s; its declaration was not found"), what);
  show_value (property->field, value);
}

void
wg_ue_property_apply_declaration (const WgUeProperty *property,
                                  const WgUePackage *package,
                                  const WgUeVariable *variable,
                                  int *budget)
{
  g_return_if_fail (property != NULL && package != NULL && budget != NULL);

  WgField *group = property->field, *value = wg_field_find_child (group, "Value");
  gboolean is_declared = variable != NULL && variable->type == property->type;

  if (value == NULL)
    return;
  if (is_declared && property->type == WG_UE_TYPE_BYTE)
    {
      wg_ue_show_enum (value, variable);
      wg_ue_show_enum (group, variable);
    }
  if (property->type != WG_UE_TYPE_STRUCT && property->type != WG_UE_TYPE_ARRAY)
    return;
  if (!is_declared || !wg_ue_value_fits (package, variable, &property->payload, budget))
    {
      label_undecoded (property, value, is_declared && variable->members != NULL);
      return;
    }

  g_auto (WgReader) reader;
  g_ptr_array_remove (group->children, value);
  wg_reader_init (&reader, &property->payload, group);
  wg_ue_read_value (&reader, package, variable, "Value", &(int){ WG_MAX_VALUE_FIELDS });
  if (wg_reader_ok (&reader))
    show_value (group, wg_reader_last (&reader));
}

const WgUeProperty *
wg_ue_properties_find (const GArray *properties, const char *name, guint32 array_index)
{
  g_return_val_if_fail (properties != NULL, NULL);

  for (guint i = properties->len; i-- > 0;)
    {
      const WgUeProperty *property = &g_array_index (properties, WgUeProperty, i);

      if (property->array_index == array_index && wg_text_case_equal (property->name, name))
        return property;
    }
  return NULL;
}

int
wg_ue_properties_get_int (const GArray *properties, const char *name, int fallback)
{
  const WgUeProperty *property = wg_ue_properties_find (properties, name, 0);

  return property != NULL && property->type <= WG_UE_TYPE_BOOL ? property->integer : fallback;
}

float
wg_ue_properties_get_float (const GArray *properties, const char *name, float fallback)
{
  const WgUeProperty *property = wg_ue_properties_find (properties, name, 0);

  return property != NULL && property->type == WG_UE_TYPE_FLOAT ? property->real : fallback;
}

gboolean
wg_ue_property_is_reference (const WgUeProperty *property)
{
  g_return_val_if_fail (property != NULL, FALSE);

  return property->type == WG_UE_TYPE_OBJECT || property->type == WG_UE_TYPE_CLASS;
}

int
wg_ue_properties_get_reference (const GArray *properties, const char *name)
{
  const WgUeProperty *property = wg_ue_properties_find (properties, name, 0);

  return property != NULL && wg_ue_property_is_reference (property) ? property->integer : 0;
}

char *
wg_ue_property_dup_label (const WgUeProperty *property)
{
  g_return_val_if_fail (property != NULL, NULL);

  return property->array_index > 0
             ? g_strdup_printf ("%s[%u]", property->name, property->array_index)
             : g_strdup (property->name);
}

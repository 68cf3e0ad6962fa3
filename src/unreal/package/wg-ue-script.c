#include "unreal/package/wg-ue-script.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

#define VARIABLE_REPLICATED 0x20
#define FUNCTION_REPLICATED 0x40

/* After its category, a variable has up to two references and then perhaps a number. */
static const struct
{
  const char *class_name;
  WgUeType type;
  const char *targets[2];
  const char *number;
} variables[] = {
  { "ByteProperty", WG_UE_TYPE_BYTE, { "Enum" } },
  { "IntProperty", WG_UE_TYPE_INT },
  { "BoolProperty", WG_UE_TYPE_BOOL },
  { "FloatProperty", WG_UE_TYPE_FLOAT },
  { "ObjectProperty", WG_UE_TYPE_OBJECT, { "PropertyClass" } },
  { "ClassProperty", WG_UE_TYPE_CLASS, { "PropertyClass", "MetaClass" } },
  { "NameProperty", WG_UE_TYPE_NAME },
  { "StrProperty", WG_UE_TYPE_STRING },
  { "StringProperty", WG_UE_TYPE_OLD_STRING, .number = "Capacity" },
  { "StructProperty", WG_UE_TYPE_STRUCT, { "Struct" } },
  { "ArrayProperty", WG_UE_TYPE_ARRAY, { "Element" } },
  { "FixedArrayProperty", WG_UE_TYPE_FIXED_ARRAY, { "Element" }, "Count" },
  { "MapProperty", WG_UE_TYPE_MAP, { "Key", "Value" } },
  { "PointerProperty", WG_UE_TYPE_UNKNOWN },
};

static int
find_variable (const WgUePackage *package, const WgUeEntry *entry)
{
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    if (wg_ue_entry_is_native (package, entry, variables[i].class_name))
      return i;
  return -1;
}

WgUeScriptKind
wg_ue_entry_get_script_kind (const WgUePackage *package, const WgUeEntry *entry)
{
  g_return_val_if_fail (package != NULL && entry != NULL, WG_UE_SCRIPT_NONE);

  static const char *const classes[] = {
    [WG_UE_SCRIPT_CONSTANT] = "Const", [WG_UE_SCRIPT_ENUM] = "Enum",
    [WG_UE_SCRIPT_STRUCT] = "Struct",  [WG_UE_SCRIPT_FUNCTION] = "Function",
    [WG_UE_SCRIPT_STATE] = "State",
  };

  if (wg_ue_entry_is_class (entry))
    return WG_UE_SCRIPT_CLASS;
  for (WgUeScriptKind kind = WG_UE_SCRIPT_CONSTANT; kind < WG_UE_SCRIPT_CLASS; kind++)
    if (wg_ue_entry_is_native (package, entry, classes[kind]))
      return kind;
  return find_variable (package, entry) >= 0 ? WG_UE_SCRIPT_VARIABLE : WG_UE_SCRIPT_NONE;
}

static void
read_variable (WgReader *reader, const WgUePackage *package, int row, WgUeScript *script)
{
  script->type = variables[row].type;
  script->n_elements = wg_read_i32 (reader, "ElementCount");
  script->flags = wg_read_flags (reader, "Flags");
  script->category = wg_ue_read_name (reader, package, "Category");
  if (script->flags & VARIABLE_REPLICATED)
    wg_read_u16 (reader, "ReplicationOffset");
  for (int i = 0; i < 2 && variables[row].targets[i] != NULL; i++)
    script->targets[i] = wg_ue_read_reference (reader, package, variables[row].targets[i]);
  if (variables[row].number != NULL)
    wg_read_i32 (reader, variables[row].number);
}

static GPtrArray *
read_names (WgReader *reader, const WgUePackage *package, const char *name)
{
  int count = wg_ue_begin_array (reader, name, 1, WG_MAX_PROPERTIES);
  GPtrArray *names = g_ptr_array_new ();

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      g_ptr_array_add (names, (gpointer) wg_ue_read_name (reader, package, "Name"));
      wg_field_set_name (wg_reader_last (reader), "[%d]", i);
    }
  wg_reader_end (reader);
  return names;
}

/* Returns whether what follows the code can be read. */
static gboolean
read_body (WgReader *reader, const WgUePackage *package, WgUeScript *script)
{
  script->text = wg_ue_read_reference (reader, package, "ScriptText");
  script->first_member = wg_ue_read_reference (reader, package, "FirstMember");
  wg_ue_read_name (reader, package, "FriendlyName");
  script->line = wg_read_i32 (reader, "Line");
  wg_read_i32 (reader, "TextPosition");
  script->mentions = g_array_new (FALSE, FALSE, sizeof (WgUeMention));
  return wg_ue_read_bytecode (reader, package, wg_read_i32 (reader, "CodeSize"), script->mentions,
                              &script->code_error);
}

static void
read_function (WgReader *reader, guint version, WgUeScript *script)
{
  if (version < 64)
    wg_read_u16 (reader, "ParametersSize");
  wg_read_u16 (reader, "NativeNumber");
  if (version < 64)
    wg_read_u8 (reader, "ParameterCount");
  wg_read_u8 (reader, "Precedence");
  if (version < 64)
    wg_read_u16 (reader, "ReturnValueOffset");
  script->flags = wg_read_flags (reader, "Flags");
  if (script->flags & FUNCTION_REPLICATED)
    wg_read_u16 (reader, "ReplicationOffset");
}

static void
read_state (WgReader *reader)
{
  wg_read_u64 (reader, "ProbeMask");
  wg_read_u64 (reader, "IgnoreMask");
  wg_read_u16 (reader, "LabelTableOffset");
  wg_read_flags (reader, "StateFlags");
}

static void
read_dependencies (WgReader *reader, const WgUePackage *package)
{
  int count = wg_ue_begin_array (reader, "Dependencies", 9, WG_MAX_PROPERTIES);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);

      wg_ue_read_loose_reference (reader, package, "Class");
      wg_field_copy_value (group, wg_reader_last (reader));
      wg_read_u32 (reader, "Deep");
      wg_read_flags (reader, "ScriptChecksum");
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
}

static void
read_class (WgReader *reader, const WgUePackage *package, WgUeScript *script, GArray *defaults)
{
  guint8 guid[16];

  if (package->version <= 61)
    wg_read_u32 (reader, "RecordSize");
  script->flags = wg_read_flags (reader, "ClassFlags");
  wg_read_bytes (reader, "Guid", sizeof guid, guid);
  read_dependencies (reader, package);
  g_ptr_array_unref (read_names (reader, package, "PackageImports"));
  if (package->version >= 62)
    {
      wg_ue_read_reference (reader, package, "Within");
      wg_ue_read_name (reader, package, "ConfigName");
    }
  wg_ue_read_properties (reader, package, defaults);
}

WgUeScript *
wg_ue_read_script (WgReader *reader,
                   const WgUePackage *package,
                   const WgUeEntry *entry,
                   GArray *defaults)
{
  g_return_val_if_fail (reader != NULL && defaults != NULL, NULL);

  WgUeScript *script = g_new0 (WgUeScript, 1);
  WgUeScriptKind kind = script->kind = wg_ue_entry_get_script_kind (package, entry);

  script->super = wg_ue_read_reference (reader, package, "Super");
  script->next = wg_ue_read_reference (reader, package, "Next");
  if (kind == WG_UE_SCRIPT_VARIABLE)
    read_variable (reader, package, find_variable (package, entry), script);
  else if (kind == WG_UE_SCRIPT_CONSTANT)
    script->literal = wg_ue_read_string (reader, package, "Value", WG_MAX_STRING_BYTES);
  else if (kind == WG_UE_SCRIPT_ENUM)
    script->names = read_names (reader, package, "Names");
  if (kind < WG_UE_SCRIPT_STRUCT || !read_body (reader, package, script))
    return script;

  if (kind == WG_UE_SCRIPT_FUNCTION)
    read_function (reader, package->version, script);
  if (kind >= WG_UE_SCRIPT_STATE)
    read_state (reader);
  if (kind == WG_UE_SCRIPT_CLASS)
    read_class (reader, package, script, defaults);
  return script;
}

void
wg_ue_script_free (WgUeScript *script)
{
  g_return_if_fail (script != NULL);

  g_clear_pointer (&script->names, g_ptr_array_unref);
  g_clear_pointer (&script->mentions, g_array_unref);
  g_clear_error (&script->code_error);
  g_free (script->literal);
  g_free (script);
}

/* Protected mods leave a length that runs past the object. That is no source, and no damage. */
void
wg_ue_read_text_buffer (WgReader *reader, const WgUePackage *package, WgUeTextBuffer *buffer)
{
  g_return_if_fail (reader != NULL && package != NULL && buffer != NULL);

  if (wg_reader_get_remaining (reader) > 8)
    {
      wg_read_i32 (reader, "Position");
      wg_read_i32 (reader, "Top");
    }

  gint64 length = package->version < 64 || wg_reader_get_remaining (reader) == 0
                      ? (gint64) wg_reader_get_remaining (reader)
                      : wg_ue_read_index (reader, "Length");
  guint64 unit = length < 0 ? 2 : 1, size = ABS (length) * unit;
  gboolean is_whole = size <= wg_reader_get_remaining (reader);
  WgLocation span =
      wg_read_span (reader, "Text", is_whole ? size : wg_reader_get_remaining (reader));
  int count = is_whole && span.size > 0 ? (int) (span.size / unit - 1) : 0;

  buffer->encoding = length < 0 ? WG_ENCODING_UTF16_LE : WG_ENCODING_CODE_PAGE;
  buffer->characters = (WgLocation){ span.source, span.offset, count * unit };
  if (is_whole)
    wg_field_set_note (wg_reader_last (reader), ngettext ("%d character", "%d characters", count),
                       count);
  else
    wg_field_set_note (wg_reader_last (reader), "%s", _ ("the text was taken out"));
}

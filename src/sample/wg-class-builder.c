#include "sample/wg-class-builder.h"

static int
declare (WgPackageBuilder *builder, int owner, const WgMemberPlan *plan)
{
  return plan != NULL && plan->class_name != NULL
             ? wg_package_builder_declare_in (builder, plan->class_name, owner, plan->name)
             : 0;
}

static void
put_body (WgPackageBuilder *builder, int reference, int text, const WgMemberPlan *plan)
{
  GByteArray *file = wg_package_builder_get_file (builder);

  wg_bytes_put_index (file, text);
  wg_bytes_put_index (file, declare (builder, reference, plan->members));
  wg_package_builder_put_name (builder, plan->name);
  wg_bytes_put_u32 (file, plan->line);
  wg_bytes_put_u32 (file, 0);
  wg_bytes_put_u32 (file, plan->code.memory_size);
  g_byte_array_append (file, plan->code.bytes, plan->code.size);
}

static void
put_variable (WgPackageBuilder *builder, int reference, const WgMemberPlan *plan)
{
  static const char *const with_target[] = { "ByteProperty", "ObjectProperty", "ClassProperty",
                                             "StructProperty", NULL };
  GByteArray *file = wg_package_builder_get_file (builder);

  wg_bytes_put_u32 (file, MAX (plan->n_elements, 1));
  wg_bytes_put_u32 (file, plan->flags);
  wg_package_builder_put_name (builder, plan->text ?: "None");
  if (plan->flags & 0x20)
    wg_bytes_put_u16 (file, 0);
  if (g_str_equal (plan->class_name, "ClassProperty"))
    wg_bytes_put_index (file, wg_package_builder_import (builder, "Class", "Core.Class"));
  if (g_strv_contains (with_target, plan->class_name))
    wg_bytes_put_index (file, plan->target);
  else if (g_str_equal (plan->class_name, "ArrayProperty"))
    wg_bytes_put_index (file, declare (builder, reference, plan->members));
}

static void
put_enum (WgPackageBuilder *builder, const char *text)
{
  g_auto (GStrv) names = g_strsplit (text, " ", -1);

  wg_bytes_put_index (wg_package_builder_get_file (builder), g_strv_length (names));
  for (guint i = 0; names[i] != NULL; i++)
    wg_package_builder_put_name (builder, names[i]);
}

#define STATE_BYTES 22

static void
add_members (WgPackageBuilder *builder, int owner, const WgMemberPlan *plan)
{
  GByteArray *file = wg_package_builder_get_file (builder);

  for (int reference; (reference = declare (builder, owner, plan)) != 0; plan++)
    {
      add_members (builder, reference, plan->members);
      wg_package_builder_begin (builder, reference);
      wg_package_builder_end_properties (builder);
      wg_bytes_put_index (file, g_str_equal (plan->class_name, "Struct") ? plan->target : 0);
      wg_bytes_put_index (file, declare (builder, owner, plan + 1));
      if (g_str_has_suffix (plan->class_name, "Property"))
        put_variable (builder, reference, plan);
      else if (g_str_equal (plan->class_name, "Enum"))
        put_enum (builder, plan->text);
      else if (g_str_equal (plan->class_name, "Const"))
        wg_package_builder_put_string (builder, plan->text);
      else
        put_body (builder, reference, 0, plan);

      if (g_str_equal (plan->class_name, "State"))
        wg_bytes_put_zeros (file, STATE_BYTES);
      if (g_str_equal (plan->class_name, "Function"))
        {
          wg_bytes_put_zeros (file, wg_package_builder_get_version (builder) < 64 ? 8 : 3);
          wg_bytes_put_u32 (file, plan->flags);
        }
    }
}

static int
add_text (WgPackageBuilder *builder, int class, const char *text)
{
  int reference = wg_package_builder_declare_in (builder, "TextBuffer", class, "ScriptText");

  wg_package_builder_begin (builder, reference);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_zeros (wg_package_builder_get_file (builder), 8);
  wg_package_builder_put_string (builder, text);
  return reference;
}

int
wg_package_builder_begin_class (WgPackageBuilder *builder, const WgClassPlan *plan)
{
  g_return_val_if_fail (builder != NULL && plan != NULL, 0);

  GByteArray *file = wg_package_builder_get_file (builder);
  guint version = wg_package_builder_get_version (builder);
  int reference = wg_package_builder_declare_instance (builder, 0, 0, plan->name);
  int text = plan->text != NULL ? add_text (builder, reference, plan->text) : 0;

  add_members (builder, reference, plan->members);
  wg_package_builder_set_super (builder, reference, plan->super);
  wg_package_builder_begin (builder, reference);
  wg_bytes_put_index (file, plan->super);
  wg_bytes_put_index (file, 0);
  put_body (builder, reference, text,
            &(WgMemberPlan){ .name = plan->name, .members = plan->members, .code = plan->code });
  wg_bytes_put_zeros (file, STATE_BYTES + (version <= 61 ? 4 : 0));
  wg_bytes_put_u32 (file, plan->flags);
  wg_bytes_put_zeros (file, 16);
  /* It depends on itself, and imports no package. */
  wg_bytes_put_index (file, 1);
  wg_bytes_put_index (file, reference);
  wg_bytes_put_zeros (file, 8);
  wg_bytes_put_index (file, 0);
  if (version >= 62)
    {
      wg_bytes_put_index (file, 0);
      wg_package_builder_put_name (builder, "System");
    }
  return reference;
}

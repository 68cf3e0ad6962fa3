#include "sample/wg-package-builder.h"

#define NAME_FLAGS 0x00070010
#define OBJECT_FLAGS 0x000F0004
#define TABLE_PLACES_OFFSET 12
#define GENERATION_OFFSET 56

typedef struct
{
  int class; /* a reference in an export, a name in an import */
  int outer;
  int name;
  guint32 flags;
  guint offset;
  guint size;
  int super;
} Row;

struct _WgPackageBuilder
{
  guint version;
  GByteArray *file;
  GPtrArray *names;
  GArray *imports;
  GArray *exports;
  int current;
};

static void
put_header (WgPackageBuilder *builder)
{
  GByteArray *file = builder->file;

  wg_bytes_put_u32 (file, 0x9E2A83C1);
  wg_bytes_put_u32 (file, builder->version);
  wg_bytes_put_u32 (file, 1);
  for (int i = 0; i < 6; i++)
    wg_bytes_put_u32 (file, 0);
  if (builder->version < 68)
    {
      wg_bytes_put_u32 (file, 1);
      wg_bytes_put_u32 (file, file->len + 4);
    }
  g_byte_array_append (file, (const guint8 *) "Waterglass built", 16);
  for (int i = 0; builder->version >= 68 && i < 3; i++)
    wg_bytes_put_u32 (file, 1);
}

WgPackageBuilder *
wg_package_builder_new (guint version)
{
  WgPackageBuilder *builder = g_new0 (WgPackageBuilder, 1);

  builder->version = version;
  builder->file = g_byte_array_new ();
  builder->names = g_ptr_array_new_with_free_func (g_free);
  builder->imports = g_array_new (FALSE, FALSE, sizeof (Row));
  builder->exports = g_array_new (FALSE, FALSE, sizeof (Row));
  put_header (builder);
  return builder;
}

void
wg_package_builder_free (WgPackageBuilder *builder)
{
  g_return_if_fail (builder != NULL);

  g_byte_array_unref (builder->file);
  g_ptr_array_unref (builder->names);
  g_array_unref (builder->imports);
  g_array_unref (builder->exports);
  g_free (builder);
}

guint
wg_package_builder_get_version (WgPackageBuilder *builder)
{
  g_return_val_if_fail (builder != NULL, 0);

  return builder->version;
}

GByteArray *
wg_package_builder_get_file (WgPackageBuilder *builder)
{
  g_return_val_if_fail (builder != NULL, NULL);

  return builder->file;
}

int
wg_package_builder_name (WgPackageBuilder *builder, const char *name)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (builder->names, name, g_str_equal, &index))
    return index;
  g_ptr_array_add (builder->names, g_strdup (name));
  return builder->names->len - 1;
}

/* The row's position, counted from 1. */
static int
find_or_add_row (GArray *table, const Row *row)
{
  for (guint i = 0; i < table->len; i++)
    {
      const Row *known = &g_array_index (table, Row, i);

      if (known->class == row->class && known->outer == row->outer && known->name == row->name)
        return i + 1;
    }
  g_array_append_vals (table, row, 1);
  return table->len;
}

int
wg_package_builder_import (WgPackageBuilder *builder, const char *class_name, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *outer_path = dot != NULL ? g_strndup (path, dot - path) : NULL;
  Row row = { .outer =
                  dot != NULL ? wg_package_builder_import (builder, "Package", outer_path) : 0 };

  row.class = wg_package_builder_name (builder, class_name);
  row.name = wg_package_builder_name (builder, dot != NULL ? dot + 1 : path);
  return -find_or_add_row (builder->imports, &row);
}

static const char *
get_class_package (const char *class_name)
{
  static const char *const core[] = { "Class",   "Const", "Enum",   "Function",   "Object",
                                      "Package", "State", "Struct", "TextBuffer", NULL };
  static const char *const fire[] = { "FireTexture", "IceTexture", "WaveTexture", "WetTexture",
                                      NULL };

  return g_strv_contains (core, class_name) || g_str_has_suffix (class_name, "Property") ? "Core"
         : g_strv_contains (fire, class_name)                                            ? "Fire"
                                                                                         : "Engine";
}

int
wg_package_builder_declare_in (WgPackageBuilder *builder,
                               const char *class_name,
                               int outer,
                               const char *name)
{
  g_return_val_if_fail (builder != NULL, 0);

  g_autofree char *class_path = g_strjoin (".", get_class_package (class_name), class_name, NULL);

  return wg_package_builder_declare_instance (
      builder, wg_package_builder_import (builder, "Class", class_path), outer, name);
}

int
wg_package_builder_declare_instance (WgPackageBuilder *builder,
                                     int class,
                                     int outer,
                                     const char *name)
{
  g_return_val_if_fail (builder != NULL && name != NULL, 0);

  return find_or_add_row (
      builder->exports,
      &(Row){ class, outer, wg_package_builder_name (builder, name), OBJECT_FLAGS });
}

void
wg_package_builder_set_super (WgPackageBuilder *builder, int reference, int super)
{
  g_return_if_fail (builder != NULL && reference > 0 && reference <= (int) builder->exports->len);

  g_array_index (builder->exports, Row, reference - 1).super = super;
}

int
wg_package_builder_declare (WgPackageBuilder *builder, const char *class_name, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *outer_path = dot != NULL ? g_strndup (path, dot - path) : NULL;
  int outer = dot != NULL ? wg_package_builder_declare (builder, "Package", outer_path) : 0;

  return wg_package_builder_declare_in (builder, class_name, outer, dot != NULL ? dot + 1 : path);
}

static Row *
get_current (WgPackageBuilder *builder)
{
  return &g_array_index (builder->exports, Row, builder->current - 1);
}

void
wg_package_builder_begin (WgPackageBuilder *builder, int reference)
{
  g_return_if_fail (builder != NULL);

  if (builder->current != 0)
    get_current (builder)->size = builder->file->len - get_current (builder)->offset;
  builder->current = reference;
  if (reference != 0)
    get_current (builder)->offset = builder->file->len;
}

void
wg_package_builder_add_state_frame (WgPackageBuilder *builder)
{
  g_return_if_fail (builder != NULL);

  get_current (builder)->flags |= WG_UE_FLAG_HAS_STATE_FRAME;
  wg_bytes_put_index (builder->file, get_current (builder)->class);
  wg_bytes_put_index (builder->file, get_current (builder)->class);
  for (int i = 0; i < 3; i++)
    wg_bytes_put_u32 (builder->file, G_MAXUINT32);
  wg_bytes_put_index (builder->file, -1);
}

static guint
choose_size_code (gsize size)
{
  switch (size)
    {
    case 1:
      return 0;
    case 2:
      return 1;
    case 4:
      return 2;
    case 12:
      return 3;
    case 16:
      return 4;
    default:
      return size <= G_MAXUINT8 ? 5 : size <= G_MAXUINT16 ? 6 : 7;
    }
}

static void
put_array_index (GByteArray *file, guint index)
{
  int further = index < 0x80 ? 0 : index < 0x4000 ? 1 : 3;

  wg_bytes_put_u8 (file, (further == 0 ? 0 : further == 1 ? 0x80 : 0xC0) | index >> 8 * further);
  while (further-- > 0)
    wg_bytes_put_u8 (file, index >> 8 * further);
}

void
wg_package_builder_add_tag (WgPackageBuilder *builder,
                            const char *name,
                            guint array_index,
                            WgUeType type,
                            const char *struct_name,
                            const void *payload,
                            gsize size)
{
  g_return_if_fail (builder != NULL);

  GByteArray *file = builder->file;
  guint code = choose_size_code (size);
  guint32 stored_size = size;

  wg_bytes_put_index (file, wg_package_builder_name (builder, name));
  wg_bytes_put_u8 (file, (array_index != 0 ? 0x80 : 0) | code << 4 | type);
  if (type == WG_UE_TYPE_STRUCT)
    wg_bytes_put_index (file, wg_package_builder_name (builder, struct_name));
  if (code >= 5)
    g_byte_array_append (file, (const guint8 *) &stored_size, 1 << (code - 5));
  if (array_index != 0)
    put_array_index (file, array_index);
  g_byte_array_append (file, payload, size);
}

void
wg_package_builder_add_byte (WgPackageBuilder *builder, const char *name, guint8 value)
{
  wg_package_builder_add_tag (builder, name, 0, WG_UE_TYPE_BYTE, NULL, &value, sizeof value);
}

void
wg_package_builder_add_int (WgPackageBuilder *builder, const char *name, gint32 value)
{
  wg_package_builder_add_tag (builder, name, 0, WG_UE_TYPE_INT, NULL, &value, sizeof value);
}

void
wg_package_builder_add_float (WgPackageBuilder *builder, const char *name, float value)
{
  wg_package_builder_add_tag (builder, name, 0, WG_UE_TYPE_FLOAT, NULL, &value, sizeof value);
}

void
wg_package_builder_add_bool (WgPackageBuilder *builder, const char *name, gboolean value)
{
  g_return_if_fail (builder != NULL);

  wg_bytes_put_index (builder->file, wg_package_builder_name (builder, name));
  wg_bytes_put_u8 (builder->file, value ? 0xD3 : 0x53);
  wg_bytes_put_u8 (builder->file, 0);
}

void
wg_package_builder_add_object (WgPackageBuilder *builder, const char *name, int reference)
{
  g_autoptr (GByteArray) payload = g_byte_array_new ();

  wg_bytes_put_index (payload, reference);
  wg_package_builder_add_tag (builder, name, 0, WG_UE_TYPE_OBJECT, NULL, payload->data,
                              payload->len);
}

void
wg_package_builder_put_name (WgPackageBuilder *builder, const char *name)
{
  g_return_if_fail (builder != NULL && name != NULL);

  wg_bytes_put_index (builder->file, wg_package_builder_name (builder, name));
}

void
wg_package_builder_put_string (WgPackageBuilder *builder, const char *text)
{
  g_return_if_fail (builder != NULL && text != NULL);

  if (builder->version >= 64)
    wg_bytes_put_index (builder->file, strlen (text) + 1);
  g_byte_array_append (builder->file, (const guint8 *) text, strlen (text) + 1);
}

void
wg_package_builder_put_lazy (WgPackageBuilder *builder, int count, const void *data, gsize size)
{
  g_return_if_fail (builder != NULL);

  guint start = builder->file->len;

  if (builder->version >= 62)
    wg_bytes_put_u32 (builder->file, 0);
  wg_bytes_put_index (builder->file, count);
  g_byte_array_append (builder->file, data, size);
  if (builder->version >= 62)
    wg_bytes_patch_u32 (builder->file, start, builder->file->len);
}

void
wg_package_builder_end_properties (WgPackageBuilder *builder)
{
  g_return_if_fail (builder != NULL);

  wg_package_builder_put_name (builder, "None");
}

static void
start_table (WgPackageBuilder *builder, int position, guint count)
{
  wg_bytes_patch_u32 (builder->file, TABLE_PLACES_OFFSET + 8 * position, count);
  wg_bytes_patch_u32 (builder->file, TABLE_PLACES_OFFSET + 8 * position + 4, builder->file->len);
}

static void
put_names (WgPackageBuilder *builder)
{
  start_table (builder, 0, builder->names->len);
  for (guint i = 0; i < builder->names->len; i++)
    {
      wg_package_builder_put_string (builder, builder->names->pdata[i]);
      wg_bytes_put_u32 (builder->file, NAME_FLAGS);
    }
}

static void
put_imports (WgPackageBuilder *builder)
{
  start_table (builder, 2, builder->imports->len);
  for (guint i = 0; i < builder->imports->len; i++)
    {
      const Row *row = &g_array_index (builder->imports, Row, i);

      wg_bytes_put_index (
          builder->file,
          wg_package_builder_name (builder, get_class_package (builder->names->pdata[row->class])));
      wg_bytes_put_index (builder->file, row->class);
      wg_bytes_put_u32 (builder->file, row->outer);
      wg_bytes_put_index (builder->file, row->name);
    }
}

static void
put_exports (WgPackageBuilder *builder)
{
  start_table (builder, 1, builder->exports->len);
  for (guint i = 0; i < builder->exports->len; i++)
    {
      const Row *row = &g_array_index (builder->exports, Row, i);

      wg_bytes_put_index (builder->file, row->class);
      wg_bytes_put_index (builder->file, row->super);
      wg_bytes_put_u32 (builder->file, row->outer);
      wg_bytes_put_index (builder->file, row->name);
      wg_bytes_put_u32 (builder->file, row->flags);
      wg_bytes_put_index (builder->file, row->size);
      if (row->size > 0)
        wg_bytes_put_index (builder->file, row->offset);
    }
}

GBytes *
wg_package_builder_finish (WgPackageBuilder *builder)
{
  /* What was declared and never written, such as a group, has no properties. */
  for (guint i = 0; i < builder->exports->len; i++)
    if (g_array_index (builder->exports, Row, i).offset == 0)
      {
        wg_package_builder_begin (builder, i + 1);
        wg_package_builder_end_properties (builder);
      }
  wg_package_builder_begin (builder, 0);
  for (guint i = 0; i < builder->imports->len; i++)
    wg_package_builder_name (
        builder,
        get_class_package (builder->names->pdata[g_array_index (builder->imports, Row, i).class]));

  put_names (builder);
  put_imports (builder);
  put_exports (builder);
  if (builder->version >= 68)
    {
      wg_bytes_patch_u32 (builder->file, GENERATION_OFFSET, builder->exports->len);
      wg_bytes_patch_u32 (builder->file, GENERATION_OFFSET + 4, builder->names->len);
    }
  return g_bytes_new (builder->file->data, builder->file->len);
}

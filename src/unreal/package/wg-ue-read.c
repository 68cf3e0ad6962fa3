#include "unreal/package/wg-ue-read.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>

int
wg_ue_read_index (WgReader *reader, const char *name)
{
  guint64 start = reader->offset;
  guint8 first = wg_read_u8 (reader, NULL);
  guint64 magnitude = first & 0x3F;
  gboolean more = first & 0x40;

  for (int shift = 6; more; shift += 7)
    {
      guint8 byte = wg_read_u8 (reader, NULL);
      gboolean last = shift == 27;

      magnitude |= (guint64) (last ? byte : byte & 0x7F) << shift;
      more = !last && (byte & 0x80);
    }

  gint64 value = first & 0x80 ? -(gint64) magnitude : (gint64) magnitude;
  if (value < G_MININT32 || value > G_MAXINT32)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, start,
                       _ ("A compact index is too large for 32 bits."));
  if (!wg_reader_ok (reader))
    return 0;
  wg_field_set_int (wg_reader_record (reader, name, "index", start), value);
  return (int) value;
}

int
wg_ue_read_count (WgReader *reader, const char *name, gsize least_size, gint64 limit)
{
  int count = wg_ue_read_index (reader, name);

  return wg_reader_check_count (reader, name, count, least_size, limit) ? count : 0;
}

static char *
read_terminated (WgReader *reader, gsize limit)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  wg_read_terminated (reader, NULL, limit, bytes);
  return wg_text_from_code_page ((const guint8 *) bytes->str, bytes->len);
}

static char *
read_counted (WgReader *reader, gsize limit)
{
  gint64 length = wg_ue_read_index (reader, NULL);
  gsize unit = length < 0 ? 2 : 1, size = ABS (length) * unit;

  if (length == 0 ||
      !wg_reader_check_count (reader, _ ("The length of a string"), ABS (length), unit, limit))
    return g_strdup ("");

  g_autofree guint8 *bytes = g_malloc (size);
  wg_read_bytes (reader, NULL, size, bytes);
  if (bytes[size - 1] == 0 && bytes[size - unit] == 0)
    size -= unit;
  return length < 0 ? wg_text_from_utf16 (bytes, size, FALSE)
                    : wg_text_from_code_page (bytes, size);
}

static char *
read_string (WgReader *reader, gboolean is_counted, const char *name, gsize limit)
{
  guint64 start = reader->offset;
  char *text = is_counted ? read_counted (reader, limit) : read_terminated (reader, limit);

  wg_field_set_text (wg_reader_record (reader, name, "string", start), "%s", text);
  return text;
}

char *
wg_ue_read_string (WgReader *reader, const WgUePackage *package, const char *name, gsize limit)
{
  return read_string (reader, package->version >= 64, name, limit);
}

char *
wg_ue_read_counted_string (WgReader *reader, const char *name, gsize limit)
{
  return read_string (reader, TRUE, name, limit);
}

void
wg_ue_show_name (WgField *field, const WgUePackage *package, int index)
{
  if (field == NULL)
    return;
  field->type = "name";
  wg_field_set_text (field, "%s", (const char *) package->names->pdata[index]);
  wg_field_set_note (field, "%d", index);
}

void
wg_ue_show_reference (WgField *field, const WgUePackage *package, int reference)
{
  if (field == NULL)
    return;

  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);
  if (field->children == NULL)
    {
      field->type = "reference";
      wg_field_set_note (field, "%d", reference);
    }
  wg_field_set_text (field, "%s", entry != NULL ? entry->path : reference == 0 ? "None" : "?");
  field->link = entry != NULL && !wg_ue_entry_is_dead (entry) ? reference : 0;
}

const char *
wg_ue_read_name (WgReader *reader, const WgUePackage *package, const char *name)
{
  guint64 start = reader->offset;
  int index = wg_ue_read_index (reader, name);

  if (index < 0 || (guint) index >= package->names->len)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, start,
                       _ ("Name %d is asked for, but the package has only %u names."), index,
                       package->names->len);
  if (!wg_reader_ok (reader))
    return "None";
  if (name != NULL)
    wg_ue_show_name (wg_reader_last (reader), package, index);
  return package->names->pdata[index];
}

int
wg_ue_read_reference (WgReader *reader, const WgUePackage *package, const char *name)
{
  guint64 start = reader->offset;
  int reference = wg_ue_read_index (reader, name);

  if (reference != 0 && wg_ue_package_get_entry (package, reference) == NULL)
    return wg_reader_fail_at (reader, WG_ERROR_DAMAGED, start,
                              _ ("The reference %d is outside the package’s tables."), reference);
  if (name != NULL)
    wg_ue_show_reference (wg_reader_last (reader), package, reference);
  return reference;
}

int
wg_ue_read_loose_reference (WgReader *reader, const WgUePackage *package, const char *name)
{
  int reference = wg_ue_read_index (reader, name);

  if (wg_reader_last (reader) != NULL &&
      (reference == 0 || wg_ue_package_get_entry (package, reference) != NULL))
    wg_ue_show_reference (wg_reader_last (reader), package, reference);
  return reference;
}

void
wg_ue_read_floats (WgReader *reader, const char *name, int count, float *values)
{
  static const char *const names[] = { "X", "Y", "Z", "W" };

  wg_reader_begin (reader, name, count == 3 ? "vector" : "plane");
  for (int i = 0; i < count; i++)
    values[i] = wg_read_f32 (reader, names[i]);
  wg_reader_end (reader);
}

void
wg_ue_read_box (WgReader *reader, const char *name)
{
  float corner[3];

  wg_reader_begin (reader, name, "struct");
  wg_ue_read_floats (reader, "Min", 3, corner);
  wg_ue_read_floats (reader, "Max", 3, corner);
  wg_read_u8 (reader, "Valid");
  wg_reader_end (reader);
}

static int
read_array_count (
    WgReader *reader, WgField *group, const char *name, gsize least_size, gint64 limit)
{
  int count = wg_ue_read_index (reader, "Count");

  wg_field_set_int (group, count);
  return wg_reader_check_count (reader, name, count, least_size, limit) ? count : 0;
}

int
wg_ue_begin_array (WgReader *reader, const char *name, gsize least_size, gint64 limit)
{
  return read_array_count (reader, wg_reader_begin (reader, name, "array"), name, least_size,
                           limit);
}

int
wg_ue_begin_lazy_array (WgReader *reader,
                        const WgUePackage *package,
                        const char *name,
                        gsize least_size,
                        gint64 limit,
                        guint32 *end)
{
  WgField *group = wg_reader_begin (reader, name, "array");

  *end = package->version >= 62 ? wg_read_u32 (reader, "LazyEnd") : 0;
  return read_array_count (reader, group, name, least_size, limit);
}

WgField *
wg_ue_begin_element (WgReader *reader, int index)
{
  WgField *group = wg_reader_begin (reader, "", "struct");

  wg_field_set_name (group, "[%d]", index);
  return group;
}

WgLocation
wg_ue_read_array_span (WgReader *reader, const char *name, gsize element_size)
{
  guint64 count = wg_ue_begin_array (reader, name, element_size, G_MAXINT32);
  WgLocation elements = wg_read_span (reader, count > 0 ? "Elements" : NULL, count * element_size);

  wg_reader_end (reader);
  return elements;
}

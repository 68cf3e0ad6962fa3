#include "base/wg-reader.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

void
wg_reader_init (WgReader *reader, const WgLocation *range, WgField *sink)
{
  memset (reader, 0, offsetof (WgReader, buffer));
  reader->source = range->source;
  reader->offset = range->offset;
  reader->end =
      MAX (range->offset, MIN (range->offset + range->size, wg_source_get_size (range->source)));
  reader->group = sink;
}

void
wg_reader_clear (WgReader *reader)
{
  g_clear_error (&reader->error);
}

gboolean
wg_reader_ok (const WgReader *reader)
{
  return reader->error == NULL;
}

gboolean
wg_reader_finish (WgReader *reader, GError **error)
{
  if (reader->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (reader->error));
  return FALSE;
}

G_GNUC_PRINTF (4, 0)
static void
fail (WgReader *reader, WgErrorCode code, guint64 offset, const char *format, va_list args)
{
  if (reader->error != NULL)
    return;

  g_autofree char *message = g_strdup_vprintf (format, args);
  wg_fail_at (&reader->error, code, offset, "%s", message);
}

gboolean
wg_reader_fail (WgReader *reader, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  fail (reader, WG_ERROR_DAMAGED, reader->offset, format, args);
  va_end (args);
  return FALSE;
}

gboolean
wg_reader_fail_at (WgReader *reader, WgErrorCode code, guint64 offset, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  fail (reader, code, offset, format, args);
  va_end (args);
  return FALSE;
}

guint64
wg_reader_get_remaining (const WgReader *reader)
{
  return reader->end - reader->offset;
}

gboolean
wg_reader_seek (WgReader *reader, guint64 offset)
{
  if (offset > reader->end)
    return wg_reader_fail (
        reader, _ ("The data goes on at byte %" PRIu64 ", past its end at byte %" PRIu64 "."),
        offset, reader->end);
  if (reader->error == NULL)
    reader->offset = offset;
  return reader->error == NULL;
}

gboolean
wg_reader_check_count (
    WgReader *reader, const char *name, gint64 count, gsize least_size, gint64 limit)
{
  if (count < 0 || (guint64) count > wg_reader_get_remaining (reader) / MAX (least_size, 1))
    return wg_reader_fail (
        reader, _ ("%s is %" PRId64 ", which does not fit in the %" PRIu64 " bytes that are left."),
        name, count, wg_reader_get_remaining (reader));
  if (count > limit)
    return wg_reader_fail_at (reader, WG_ERROR_LIMIT, reader->offset,
                              _ ("%s is %" PRId64 ", above the limit of %" PRId64 "."), name, count,
                              limit);
  return reader->error == NULL;
}

WgField *
wg_reader_begin (WgReader *reader, const char *name, const char *type)
{
  reader->group =
      wg_field_add (reader->group, name, type, &(WgLocation){ reader->source, reader->offset, 0 });
  return reader->group;
}

void
wg_reader_end (WgReader *reader)
{
  WgField *group = reader->group;

  if (group == NULL)
    return;
  group->location.size = reader->offset - MIN (reader->offset, group->location.offset);
  if (reader->error != NULL)
    group->state = WG_FIELD_FAILED;
  reader->group = group->parent;
  reader->last = group;
}

WgField *
wg_reader_record (WgReader *reader, const char *name, const char *type, guint64 start)
{
  if (name == NULL || reader->error != NULL)
    return NULL;
  reader->last = wg_field_add (reader->group, name, type,
                               &(WgLocation){ reader->source, start, reader->offset - start });
  return reader->last;
}

WgField *
wg_reader_last (const WgReader *reader)
{
  return reader->error == NULL ? reader->last : NULL;
}

static gboolean
has_room (WgReader *reader, const char *name, guint64 size)
{
  guint64 left = wg_reader_get_remaining (reader);

  if (G_LIKELY (size <= left))
    return reader->error == NULL;
  if (reader->end >= wg_source_get_size (reader->source))
    return wg_reader_fail (reader,
                           /* Translators: the name of a field, or such as "a value". */
                           _ ("The file ends in the middle of %s. It may have been cut short: copy "
                              "or download it again."),
                           name ?: C_ ("the file ends in the middle of", "a value"));
  return wg_reader_fail (
      /* Translators: the name of a field, or such as "the LZMA stream". */
      reader, _ ("There is no room for %s: it takes %" PRIu64 " bytes, and %" PRIu64 " are left."),
      name ?: C_ ("the file ends in the middle of", "a value"), size, left);
}

static gboolean
fetch (WgReader *reader, gsize size, void *out)
{
  if (size > sizeof reader->buffer)
    return wg_source_read (reader->source, reader->offset, size, out, &reader->error);

  if (reader->offset < reader->buffer_offset ||
      reader->offset + size > reader->buffer_offset + reader->buffer_size)
    {
      reader->buffer_offset = reader->offset;
      reader->buffer_size = MIN (sizeof reader->buffer, wg_reader_get_remaining (reader));
      if (!wg_source_read (reader->source, reader->offset, reader->buffer_size, reader->buffer,
                           &reader->error))
        return FALSE;
    }
  memcpy (out, reader->buffer + (reader->offset - reader->buffer_offset), size);
  return TRUE;
}

static gboolean
take_slowly (WgReader *reader, const char *name, gsize size, void *out)
{
  if (size == 0)
    return reader->error == NULL;
  if (!has_room (reader, name, size) || !fetch (reader, size, out))
    {
      memset (out, 0, size);
      return FALSE;
    }
  reader->offset += size;
  return TRUE;
}

/* Nearly every read is of a few bytes that are in the buffer already. */
static inline gboolean
take (WgReader *reader, const char *name, gsize size, void *out)
{
  guint64 at = reader->offset - reader->buffer_offset;

  if (G_UNLIKELY (reader->error != NULL || size == 0 || at >= reader->buffer_size ||
                  size > reader->buffer_size - at || size > wg_reader_get_remaining (reader)))
    return take_slowly (reader, name, size, out);
  memcpy (out, reader->buffer + at, size);
  reader->offset += size;
  return TRUE;
}

static inline guint64
read_number (WgReader *reader, const char *name, const char *type, guint size)
{
  guint64 start = reader->offset, value = 0;
  guint8 bytes[8];

  take (reader, name, size, bytes);
  for (guint i = 0; i < size; i++)
    value = value << 8 | bytes[reader->big_endian ? i : size - 1 - i];
  if (reader->group != NULL)
    wg_field_set_uint (wg_reader_record (reader, name, type, start), value);
  return value;
}

static WgField *
just_read (const WgReader *reader, const char *name)
{
  return name != NULL ? wg_reader_last (reader) : NULL;
}

guint8
wg_read_u8 (WgReader *reader, const char *name)
{
  return read_number (reader, name, "u8", 1);
}

guint16
wg_read_u16 (WgReader *reader, const char *name)
{
  return read_number (reader, name, "u16", 2);
}

guint32
wg_read_u32 (WgReader *reader, const char *name)
{
  return read_number (reader, name, "u32", 4);
}

guint64
wg_read_u64 (WgReader *reader, const char *name)
{
  return read_number (reader, name, "u64", 8);
}

gint16
wg_read_i16 (WgReader *reader, const char *name)
{
  gint16 value = (gint16) read_number (reader, name, "i16", 2);

  wg_field_set_int (just_read (reader, name), value);
  return value;
}

gint32
wg_read_i32 (WgReader *reader, const char *name)
{
  gint32 value = (gint32) read_number (reader, name, "i32", 4);

  wg_field_set_int (just_read (reader, name), value);
  return value;
}

float
wg_read_f32 (WgReader *reader, const char *name)
{
  guint32 bits = read_number (reader, name, "f32", 4);
  float value;

  memcpy (&value, &bits, sizeof value);
  wg_field_set_float (just_read (reader, name), value);
  return value;
}

guint32
wg_read_flags (WgReader *reader, const char *name)
{
  guint32 value = wg_read_u32 (reader, name);

  wg_field_set_note (just_read (reader, name), "0x%08X", value);
  return value;
}

guint32
wg_read_named_flags (WgReader *reader, const char *name, const char *const *names, guint n_names)
{
  guint32 flags = wg_read_flags (reader, name);
  WgField *field = name != NULL ? wg_reader_last (reader) : NULL;

  if (field == NULL)
    return flags;

  g_autoptr (GString) note = g_string_new (field->note);
  for (guint bit = 0; bit < n_names; bit++)
    if ((flags >> bit & 1) != 0 && names[bit] != NULL)
      g_string_append_printf (note, " %s", names[bit]);
  wg_field_set_note (field, "%s", note->str);
  return flags;
}

gboolean
wg_read_bytes (WgReader *reader, const char *name, gsize size, void *out)
{
  guint64 start = reader->offset;
  gboolean ok = take (reader, name, size, out);
  WgField *field = wg_reader_record (reader, name, "bytes", start);

  if (field != NULL && size <= 16)
    {
      g_autofree char *hex = wg_text_to_hex (out, size, " ");
      wg_field_set_text (field, "%s", hex);
    }
  return ok;
}

char *
wg_read_chars (WgReader *reader, const char *name, gsize size)
{
  guint64 start = reader->offset;

  if (!has_room (reader, name, size))
    return g_strdup ("");

  g_autofree char *bytes = g_malloc0 (size + 1);
  take (reader, name, size, bytes);
  char *text = wg_text_from_bytes ((const guint8 *) bytes, strlen (bytes));
  wg_field_set_text (wg_reader_record (reader, name, "text", start), "%s", text);
  return text;
}

gsize
wg_read_terminated (WgReader *reader, const char *name, gsize limit, GString *out)
{
  guint64 start = reader->offset;
  gsize before = out->len;

  /* Taking one byte fills the buffer, and the rest of the text is then searched for there. */
  for (guint8 first; take (reader, name, 1, &first) && first != 0;)
    {
      gsize at = reader->offset - 1 - reader->buffer_offset;
      const char *text = (const char *) reader->buffer + at;
      gsize length = strnlen (text, reader->buffer_size - at);

      g_string_append_len (out, text, length);
      reader->offset += length - 1;
      if (out->len - before > limit)
        wg_reader_fail_at (reader, WG_ERROR_LIMIT, start,
                           _ ("A string is longer than the limit of %zu bytes."), limit);
    }

  WgField *field = reader->group != NULL ? wg_reader_record (reader, name, "text", start) : NULL;
  if (field != NULL)
    {
      g_autofree char *text = wg_text_from_bytes ((guint8 *) out->str + before, out->len - before);
      wg_field_set_text (field, "%s", text);
    }
  return wg_reader_ok (reader) ? out->len - before : 0;
}

WgLocation
wg_read_span (WgReader *reader, const char *name, guint64 size)
{
  WgLocation span = { reader->source, reader->offset, 0 };

  if (has_room (reader, name, size))
    {
      span.size = size;
      reader->offset += size;
      wg_reader_record (reader, name, "bytes", span.offset);
    }
  return span;
}

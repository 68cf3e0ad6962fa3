#include "sample/wg-bytes.h"

void
wg_bytes_put_u8 (GByteArray *bytes, guint8 value)
{
  g_byte_array_append (bytes, &value, sizeof value);
}

void
wg_bytes_put_u16 (GByteArray *bytes, guint16 value)
{
  g_byte_array_append (bytes, (const guint8 *) &value, sizeof value);
}

void
wg_bytes_put_u32 (GByteArray *bytes, guint32 value)
{
  g_byte_array_append (bytes, (const guint8 *) &value, sizeof value);
}

void
wg_bytes_put_u64 (GByteArray *bytes, guint64 value)
{
  g_byte_array_append (bytes, (const guint8 *) &value, sizeof value);
}

void
wg_bytes_put_bytes (GByteArray *bytes, GBytes *value)
{
  g_byte_array_append (bytes, g_bytes_get_data (value, NULL), g_bytes_get_size (value));
}

void
wg_bytes_put_f32 (GByteArray *bytes, float value)
{
  g_byte_array_append (bytes, (const guint8 *) &value, sizeof value);
}

void
wg_bytes_put_index (GByteArray *bytes, int value)
{
  guint rest = ABS (value) >> 6;

  wg_bytes_put_u8 (bytes, (value < 0 ? 0x80 : 0) | (rest != 0 ? 0x40 : 0) | (ABS (value) & 0x3F));
  for (; rest != 0; rest >>= 7)
    wg_bytes_put_u8 (bytes, (rest > 0x7F ? 0x80 : 0) | (rest & 0x7F));
}

void
wg_bytes_patch_u32 (GByteArray *bytes, guint offset, guint32 value)
{
  memcpy (bytes->data + offset, &value, sizeof value);
}

void
wg_bytes_put_floats (GByteArray *bytes, const float *values, guint count)
{
  g_byte_array_append (bytes, (const guint8 *) values, count * sizeof *values);
}

void
wg_bytes_put_zeros (GByteArray *bytes, guint count)
{
  for (guint i = 0; i < count; i++)
    wg_bytes_put_u8 (bytes, 0);
}

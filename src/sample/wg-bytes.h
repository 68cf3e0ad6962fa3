/* Appending little-endian values to a file under construction. */
#pragma once

#include <glib.h>

void wg_bytes_put_u8 (GByteArray *bytes, guint8 value);
void wg_bytes_put_u16 (GByteArray *bytes, guint16 value);
void wg_bytes_put_u32 (GByteArray *bytes, guint32 value);
void wg_bytes_put_u64 (GByteArray *bytes, guint64 value);
void wg_bytes_put_bytes (GByteArray *bytes, GBytes *value);
void wg_bytes_put_f32 (GByteArray *bytes, float value);
void wg_bytes_put_floats (GByteArray *bytes, const float *values, guint count);
void wg_bytes_put_zeros (GByteArray *bytes, guint count);
/* Unreal's compact index. */
void wg_bytes_put_index (GByteArray *bytes, int value);
void wg_bytes_patch_u32 (GByteArray *bytes, guint offset, guint32 value);

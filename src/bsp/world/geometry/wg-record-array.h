/* The records of one lump in memory, for loops that read millions of them. Columns are found by
 * their names in the family's layout, so one loop serves every width and byte order. An array owns
 * its bytes and never changes, so any thread may read it. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/format/wg-lump.h"

#define WG_RECORD_ARRAY_COLUMNS 12

typedef struct
{
  const WgLump *lump; /* NULL if the map has none of that name */
  gint64 count;       /* 0 if it cannot be read */
  const WgColumn *columns[WG_RECORD_ARRAY_COLUMNS];

  /*< private >*/
  WgTable *table;
  const guint8 *bytes;
  gsize stride;
  gboolean big_endian;
} WgRecordArray;

/* `columns` has a word for each column that is wanted, which stands for the first of a vector. The
 * alternatives of a word are separated by '|', and a word that ends in '|' may be absent. A lump
 * that is empty has no records, and one that cannot be read is also added to `problems`. */
void wg_record_array_load (WgRecordArray *array,
                           const WgBsp *bsp,
                           const char *name,
                           const char *columns,
                           WgProblems *problems);
void wg_record_array_clear (WgRecordArray *array);

/* Returns a text cell as a new string. */
char *wg_record_array_dup_text (const WgRecordArray *array, gint64 row, int column);
/* Returns the bytes of a record. They have no source if there is no such record. */
WgLocation wg_record_array_locate (const WgRecordArray *array, gint64 row);

static inline gboolean
wg_record_array_has (const WgRecordArray *array, gint64 first, gint64 count)
{
  return first >= 0 && count >= 0 && first + count <= array->count;
}

/* The rest check nothing. `nth` counts the columns of one type that follow the named one. */

static inline guint32
wg_record_array_get_bits (const WgRecordArray *array, gint64 row, guint offset, guint size)
{
  const guint8 *at = array->bytes + row * array->stride + offset;
  guint32 word;

  if (size == 1)
    return at[0];
  if (size == 2)
    return array->big_endian ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
  memcpy (&word, at, sizeof word);
  return array->big_endian ? GUINT32_FROM_BE (word) : word;
}

static inline gint64
wg_record_array_get (const WgRecordArray *array, gint64 row, int column, int nth)
{
  const WgColumn *own = array->columns[column];
  gint64 bits = wg_record_array_get_bits (array, row, own->offset + nth * own->size, own->size),
         sign = own->kind == WG_VALUE_INT ? (gint64) 1 << (8 * own->size - 1) : 0;

  return (bits ^ sign) - sign;
}

static inline void
wg_record_array_get_floats (
    const WgRecordArray *array, gint64 row, int column, float *values, int count)
{
  for (int i = 0; i < count; i++)
    {
      guint32 bits = wg_record_array_get_bits (array, row, array->columns[column]->offset + 4 * i,
                                               sizeof bits);

      memcpy (&values[i], &bits, sizeof bits);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgRecordArray, wg_record_array_clear)

#include "base/table/wg-column-types.h"

#include "base/wg-limits.h"

#include <math.h>

#define SHORTEST_TEXT 8
/* Positions, directions and UVs lie between these. Integers read as floats are far smaller. */
#define SMALLEST_FLOAT 1e-20F
#define USUAL_SMALL_FLOAT 1e-5F
#define LARGEST_FLOAT 1e9F

typedef struct
{
  const guint8 *records;
  guint count;
  guint stride;
  gboolean big_endian;
} Sample;

typedef struct
{
  gint64 least; /* these two are of the values taken as signed */
  gint64 most;
  guint n_kinds[4]; /* how many different values each byte has, the lowest byte first */
} Spread;

static guint32
read_word (const Sample *sample, guint row, guint offset, guint size)
{
  const guint8 *bytes = sample->records + (gsize) row * sample->stride + offset;
  guint32 word = 0;

  for (guint i = 0; i < size; i++)
    word = word << 8 | bytes[sample->big_endian ? i : size - 1 - i];
  return word;
}

static Spread
measure_spread (const Sample *sample, guint offset, guint size)
{
  Spread spread = { G_MAXINT64, G_MININT64 };
  gboolean seen[4][256] = { { FALSE } };
  gint64 sign = (gint64) 1 << (8 * size - 1);

  for (guint row = 0; row < sample->count; row++)
    {
      guint32 word = read_word (sample, row, offset, size);

      spread.least = MIN (spread.least, (word ^ sign) - sign);
      spread.most = MAX (spread.most, (word ^ sign) - sign);
      for (guint i = 0; i < size; i++, word >>= 8)
        {
          spread.n_kinds[i] += !seen[i][word & 0xFF];
          seen[i][word & 0xFF] = TRUE;
        }
    }
  return spread;
}

static gboolean
is_float (const Sample *sample, guint offset)
{
  guint n_usual = 0, n_small = 0, n_wild = 0;

  for (guint row = 0; row < sample->count; row++)
    {
      union
      {
        guint32 bits;
        float real;
      } size = { read_word (sample, row, offset, 4) & G_MAXINT32 };

      if (size.real >= USUAL_SMALL_FLOAT && size.real <= LARGEST_FLOAT)
        n_usual++;
      else if (size.real >= SMALLEST_FLOAT && size.real < USUAL_SMALL_FLOAT)
        n_small++;
      else
        n_wild += size.bits != 0;
    }
  return n_usual > n_small && n_wild <= (n_usual + n_small) / 32;
}

/* In a number that counts something, the upper half varies only once the lower has run through. */
static gboolean
is_integer (const Spread *spread)
{
  gboolean is_small = spread->least >= G_MININT16 && spread->most <= G_MAXUINT16;

  return is_small || (spread->least > -(1 << 24) && spread->most < 1 << 24 &&
                      spread->n_kinds[2] > 1 && spread->n_kinds[1] > 2 * spread->n_kinds[2]);
}

/* Two bytes are one number unless the upper varies more than the lower, or repeats it. */
static gboolean
is_short (const Sample *sample, guint offset, const Spread *spread)
{
  guint n_repeats = 0;

  if (spread->least >= G_MININT8 && spread->most <= G_MAXUINT8)
    return TRUE;
  for (guint row = 0; row < sample->count; row++)
    {
      guint32 word = read_word (sample, row, offset, 2);

      n_repeats += word >> 8 == (word & 0xFF) && word != 0 && word != G_MAXUINT16;
    }
  return spread->n_kinds[1] > 1 && spread->n_kinds[1] <= spread->n_kinds[0] &&
         n_repeats <= sample->count / 4;
}

/* Four bytes that are no number, and whose last is always 255, are most likely an opaque colour. */
static gboolean
is_in_colour (const Sample *sample, guint offset)
{
  gboolean is_opaque = sample->stride % 4 == 0;

  for (guint row = 0; is_opaque && row < sample->count; row++)
    is_opaque = read_word (sample, row, offset | 3, 1) == G_MAXUINT8;
  return is_opaque;
}

/* Returns the size of a field of letters that zeros fill up, or 0 if there is none at `offset`. */
static guint
measure_text (const Sample *sample, guint offset)
{
  guint longest = 0, room = sample->stride - offset;
  gsize n_letters = 0;

  for (guint row = 0; row < sample->count; row++)
    {
      const guint8 *bytes = sample->records + (gsize) row * sample->stride + offset;
      guint length = 0;

      for (; length < room && g_ascii_isprint (bytes[length]); length++)
        n_letters += g_ascii_isalpha (bytes[length]);
      if (length < room && bytes[length] != 0)
        return 0;
      longest = MAX (longest, length);
    }
  if (n_letters < (gsize) 4 * sample->count || room < SHORTEST_TEXT)
    return 0;

  /* Such a field is nearly always a power of two long. */
  guint size = SHORTEST_TEXT;
  while (size <= longest)
    size *= 2;
  for (gboolean is_blank = TRUE; is_blank && 2 * size <= room; size *= is_blank ? 2 : 1)
    for (gsize i = 0; is_blank && i < (gsize) sample->count * size; i++)
      is_blank = sample->records[i / size * sample->stride + offset + size + i % size] == 0;
  return MIN (size, room);
}

/* Returns the code of the field at `offset`, which is '0' for a word that is always zero. */
static char
guess_field (const Sample *sample, guint offset, guint *size)
{
  if (offset % 4 == 0 && (*size = measure_text (sample, offset)) > 0)
    return 's';
  *size = 4;
  if (sample->stride % 4 == 0 && offset % 4 == 0)
    {
      Spread spread = measure_spread (sample, offset, 4);

      if (spread.least == 0 && spread.most == 0)
        return '0';
      if (is_float (sample, offset))
        return 'f';
      if (is_integer (&spread))
        return spread.least < 0 ? 'i' : 'I';
    }
  *size = 2;
  if (sample->stride % 2 == 0 && offset % 2 == 0 && !is_in_colour (sample, offset))
    {
      Spread spread = measure_spread (sample, offset, 2);

      /* An unsigned number that passes 32767 reads as one that is nearly as negative as can be. */
      if (is_short (sample, offset, &spread))
        return spread.least < 0 && spread.least > G_MININT16 * 7 / 8 ? 'h' : 'H';
    }
  *size = 1;
  return 'B';
}

char *
wg_column_types_guess (const guint8 *records, guint count, guint stride, gboolean big_endian)
{
  g_return_val_if_fail (stride > 0 && (records != NULL || count == 0), NULL);

  Sample sample = { records, count, stride, big_endian };
  GString *layout = g_string_new (NULL);
  guint offset = 0, n_columns = 0, n_alike = 0;
  char last = 'I';

  for (guint size; offset < stride && n_columns < WG_MAX_COLUMNS - 1; offset += size, n_columns++)
    {
      char code = count > 0 ? guess_field (&sample, offset, &size) : (size = 1, 'B');

      /* Zeros are of any type, and most likely of that of their neighbour. */
      if (code == '0')
        code = last == 'f' ? 'f' : 'I';
      if (n_alike > 0 && code != last)
        g_string_append_printf (layout, "%.0u%c ", n_alike > 1 ? n_alike : 0, last);
      if (code == 's')
        g_string_append_printf (layout, "%us ", size);
      n_alike = code == 's' ? 0 : code == last ? n_alike + 1 : 1;
      last = code;
    }
  if (n_alike > 0)
    g_string_append_printf (layout, "%.0u%c ", n_alike > 1 ? n_alike : 0, last);
  if (offset < stride)
    g_string_append_printf (layout, "%ur", stride - offset);
  return g_strchomp (g_string_free (layout, FALSE));
}

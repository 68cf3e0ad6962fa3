/* Each name is filed under its hash, and under that of every spelling that lacks one letter. */
#include "packs/wg-near-names.h"

#define LONGEST_COMPARED 64
#define MOST_A_BUCKET 4
#define MULTIPLIER 0x9E3779B1U

struct _WgNearNames
{
  GPtrArray *names;
  guint bits;
  /* This is a table with open addressing. A number counts the names from 1, and 0 is empty. */
  struct
  {
    guint32 hash, number;
  } slots[];
};

static const char *
cut_to_end (const char *name, guint *length)
{
  gsize whole = strlen (name);

  *length = MIN (whole, LONGEST_COMPARED);
  return name + whole - *length;
}

/* Returns how many hashes there are. */
static guint
hash_spellings (const char *name, guint32 hashes[LONGEST_COMPARED + 1])
{
  guint32 starts[LONGEST_COMPARED + 1] = { 0 }, end = 0, scale = 1;
  guint length;

  name = cut_to_end (name, &length);
  for (guint i = 0; i < length; i++)
    starts[i + 1] = starts[i] * MULTIPLIER + (guint8) g_ascii_tolower (name[i]);
  hashes[length] = starts[length];
  for (guint i = length; i-- > 0; scale *= MULTIPLIER)
    {
      hashes[i] = starts[i] * scale + end;
      end += (guint8) g_ascii_tolower (name[i]) * scale;
    }
  return length + 1;
}

static gsize
find_start (const WgNearNames *index, guint32 hash)
{
  return (hash ^ hash >> 15) * 0x9E3779B97F4A7C15ULL >> (64 - index->bits);
}

static gsize
step (const WgNearNames *index, gsize slot)
{
  return (slot + 1) & ((1UL << index->bits) - 1);
}

WgNearNames *
wg_near_names_new (const GPtrArray *names)
{
  g_return_val_if_fail (names != NULL, NULL);

  guint32 hashes[LONGEST_COMPARED + 1];
  gsize n_hashes = 1;

  for (guint i = 0; i < names->len; i++)
    n_hashes += MIN (strlen (names->pdata[i]), LONGEST_COMPARED) + 1;

  guint bits = g_bit_storage (n_hashes + n_hashes / 2);
  WgNearNames *index = g_malloc0 (sizeof *index + (sizeof *index->slots << bits));
  index->names = g_ptr_array_copy ((GPtrArray *) names, NULL, NULL);
  index->bits = bits;
  for (guint i = 0; i < names->len; i++)
    for (guint j = 0, count = hash_spellings (names->pdata[i], hashes); j < count; j++)
      {
        gsize slot = find_start (index, hashes[j]), n_alike = 0;

        for (; index->slots[slot].number != 0; slot = step (index, slot))
          n_alike += index->slots[slot].hash == hashes[j];
        if (n_alike >= MOST_A_BUCKET)
          continue;
        index->slots[slot].hash = hashes[j];
        index->slots[slot].number = i + 1;
      }
  return index;
}

void
wg_near_names_free (WgNearNames *index)
{
  g_return_if_fail (index != NULL);

  g_ptr_array_unref (index->names);
  g_free (index);
}

const char *
wg_near_names_find (const WgNearNames *index, const char *name, guint most)
{
  g_return_val_if_fail (index != NULL && name != NULL, NULL);

  guint32 hashes[LONGEST_COMPARED + 1];
  const char *best = NULL;
  guint least = most + 1;

  for (guint j = hash_spellings (name, hashes); j-- > 0 && least > 1;)
    for (gsize slot = find_start (index, hashes[j]); index->slots[slot].number != 0;
         slot = step (index, slot))
      if (index->slots[slot].hash == hashes[j])
        {
          const char *other = index->names->pdata[index->slots[slot].number - 1];
          guint distance = wg_near_names_measure (name, other);

          best = distance < least ? other : best;
          least = MIN (least, distance);
        }
  return best;
}

guint
wg_near_names_measure (const char *a, const char *b)
{
  g_return_val_if_fail (a != NULL && b != NULL, 0);

  guint row[LONGEST_COMPARED + 1], length;

  while (*a != '\0' && g_ascii_tolower (*a) == g_ascii_tolower (*b))
    {
      a++;
      b++;
    }
  a = cut_to_end (a, &length);
  b = cut_to_end (b, &length);
  for (guint j = 0; j <= length; j++)
    row[j] = j;
  for (; *a != '\0'; a++)
    {
      guint diagonal = row[0]++;

      for (guint j = 1; j <= length; j++)
        {
          guint changed = diagonal + (g_ascii_tolower (*a) != g_ascii_tolower (b[j - 1]));

          diagonal = row[j];
          row[j] = MIN (changed, MIN (row[j], row[j - 1]) + 1);
        }
    }
  return row[length];
}

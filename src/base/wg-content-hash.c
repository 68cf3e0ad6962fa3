#include "base/wg-content-hash.h"

#include "base/wg-limits.h"

#include <inttypes.h>

#define CHUNK (WG_MIB / 4)
#define BLOCK 16
#define C1 0x87C37B91114253D5ULL
#define C2 0x4CF5AD432745937FULL

static inline guint64
rotate (guint64 value, int bits)
{
  return value << bits | value >> (64 - bits);
}

static guint64
avalanche (guint64 value)
{
  value = (value ^ value >> 33) * 0xFF51AFD7ED558CCDULL;
  value = (value ^ value >> 33) * 0xC4CEB9FE1A85EC53ULL;
  return value ^ value >> 33;
}

char *
wg_content_hash (WgSource *source, GError **error)
{
  guint64 size = wg_source_get_size (source), first = 0, second = 0;
  g_autofree guint64 *words = g_malloc (CHUNK + BLOCK);

  for (guint64 offset = 0; offset < size; offset += CHUNK)
    {
      gsize length = MIN (CHUNK, size - offset);
      const guint64 *word = words, *end = words + length / BLOCK * 2;

      if (!wg_source_read (source, offset, length, words, error))
        return NULL;
      memset ((guint8 *) words + length, 0, BLOCK);
      for (; word < end; word += 2)
        {
          first = (rotate (first ^ rotate (word[0] * C1, 31) * C2, 27) + second) * 5 + 0x52DCE729;
          second = (rotate (second ^ rotate (word[1] * C2, 33) * C1, 31) + first) * 5 + 0x38495AB5;
        }
      /* The last, short block. Zeros change nothing. */
      first ^= rotate (word[0] * C1, 31) * C2;
      second ^= rotate (word[1] * C2, 33) * C1;
    }
  first = (first ^ size) + (second ^ size);
  second = avalanche ((second ^ size) + first);
  first = avalanche (first) + second;
  return g_strdup_printf ("%016" PRIx64 "%016" PRIx64, first, first + second);
}

char *
wg_content_hash_bytes (GBytes *bytes)
{
  g_return_val_if_fail (bytes != NULL, NULL);

  g_autoptr (WgSource) source = wg_source_new_for_bytes ("", bytes, NULL);

  return wg_content_hash (source, NULL);
}

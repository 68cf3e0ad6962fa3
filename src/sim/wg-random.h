/* The two tables that every water and fire texture shares. The engine has one random table for the
 * whole process; here it is a plain value, owned by whoever steps the textures. */
#pragma once

#include <glib.h>

#define WG_RANDOM_SIZE 512
#define WG_DEFAULT_SEED 1

typedef enum
{
  WG_GENERATOR_WORDS, /* It mixes four bytes at a time, in the first 256 of the table. */
  WG_GENERATOR_BYTES, /* It mixes single bytes, in the first 64. */
} WgGenerator;

typedef struct
{
  guint8 table[WG_RANDOM_SIZE];
  guint position; /* It has only the bits of wg_generator_get_position_mask (). */
} WgRandom;

void wg_random_seed (WgRandom *random, guint32 seed);

/* How many bytes of the table the generator uses. */
static inline guint
wg_generator_get_size (WgGenerator generator)
{
  return generator == WG_GENERATOR_BYTES ? 64 : 256;
}

static inline guint
wg_generator_get_position_mask (WgGenerator generator)
{
  return generator == WG_GENERATOR_BYTES ? 63 : 252;
}

static inline int
wg_random_draw (WgRandom *random, WgGenerator generator)
{
  if (generator == WG_GENERATOR_BYTES)
    {
      guint at = random->position = (random->position + 1) & 63;

      return random->table[(at + 31) & 63] ^= random->table[at];
    }

  guint from = (random->position + 128) & 252;
  guint to = (random->position + 4) & 252;
  guint32 word, mixed;

  memcpy (&word, random->table + from, 4);
  memcpy (&mixed, random->table + to, 4);
  mixed ^= word;
  memcpy (random->table + to, &mixed, 4);
  random->position = to;
  return random->table[from];
}

/* One period of a sine in 256 bytes, centred on 127. The table is static. */
const guint8 *wg_sine_table (void);

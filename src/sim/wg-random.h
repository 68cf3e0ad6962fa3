/* The two tables that every water and fire texture shares. The engine has one random table for the
 * whole process; here it is a plain value, owned by whoever steps the textures. */
#pragma once

#include <glib.h>

#define WG_RANDOM_SIZE 512
#define WG_DEFAULT_SEED 1

typedef struct
{
  guint8 table[WG_RANDOM_SIZE];
  guint position; /* a multiple of 4, below 256 */
} WgRandom;

void wg_random_seed (WgRandom *random, guint32 seed);

static inline int
wg_random_draw (WgRandom *random)
{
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

/* One period in 256 bytes, swinging about 127. */
const guint8 *wg_sine_table (void);

#include "sim/wg-random.h"

#include <math.h>

void
wg_random_seed (WgRandom *random, guint32 seed)
{
  g_return_if_fail (random != NULL);

  /* Each entry is the low byte of the Microsoft C library's rand (). */
  for (int i = 0; i < WG_RANDOM_SIZE; i++)
    {
      seed = 214013 * seed + 2531011;
      random->table[i] = seed >> 16;
    }
  random->position = 0;
}

const guint8 *
wg_sine_table (void)
{
  static guint8 table[256];
  static gsize ready;

  if (g_once_init_enter (&ready))
    {
      for (int i = 0; i < 256; i++)
        table[i] = floor (127.95 + 127.5 * sin (2 * G_PI * i / 256));
      g_once_init_leave (&ready, TRUE);
    }
  return table;
}

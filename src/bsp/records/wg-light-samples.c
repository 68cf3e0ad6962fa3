#include "bsp/records/wg-light-samples.h"

#include <math.h>

/* The game's own factor is unknown. This one suits the one map that is known. */
#define APEX_LIGHT_SCALE (1.0F / 8)

typedef struct
{
  float from_srgb[256];
  float powers[256]; /* of two, by a signed byte, over 255 */
} Tables;

static const Tables *
get_tables (void)
{
  static Tables tables;
  static gsize is_filled;

  if (g_once_init_enter (&is_filled))
    {
      for (int i = 0; i < 256; i++)
        {
          float value = i / 255.0F;

          tables.from_srgb[i] =
              value <= 0.04045F ? value / 12.92F : powf ((value + 0.055F) / 1.055F, 2.4F);
          tables.powers[i] = ldexpf (1 / 255.0F, (gint8) i);
        }
      g_once_init_leave (&is_filled, TRUE);
    }
  return &tables;
}

void
wg_light_samples_add (WgLightEncoding encoding,
                      const guint8 *samples,
                      gsize count,
                      float (*sums)[3])
{
  g_return_if_fail (samples != NULL && sums != NULL);

  const Tables *tables = get_tables ();
  gsize size = encoding == WG_LIGHT_GREY ? 1 : encoding == WG_LIGHT_RGB ? 3 : 4;

  for (gsize i = 0; i < count; i++, samples += size)
    for (int k = 0; k < 3; k++)
      if (encoding == WG_LIGHT_SCALED)
        sums[i][k] += tables->from_srgb[samples[k]] * (samples[3] + 1) * APEX_LIGHT_SCALE;
      else if (encoding == WG_LIGHT_RGBE)
        sums[i][k] += samples[k] * tables->powers[samples[3]];
      else
        sums[i][k] += samples[size > 1 ? k : 0] * (1 / 255.0F);
}

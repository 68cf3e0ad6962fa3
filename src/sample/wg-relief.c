#include "sample/wg-relief.h"

WgColour
wg_tint_to_colour (WgTint tint)
{
  return WG_RGB (CLAMP (tint[0], 0, 255), CLAMP (tint[1], 0, 255), CLAMP (tint[2], 0, 255));
}

static WgSpot *
spot_at (const WgRelief *relief, int x, int y)
{
  return &relief->spots[wg_wrap (y, relief->height) * relief->width + wg_wrap (x, relief->width)];
}

WgRelief
wg_relief_new (int width, int height, WgSpotFunc ground)
{
  WgRelief relief = {
    width, height, g_aligned_alloc0 ((gsize) width * height, sizeof (WgSpot), G_ALIGNOF (WgSpot))
  };

  for (int y = 0; ground != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      *spot_at (&relief, x, y) =
          ground (x + 0.5f, y + 0.5f, (x + 0.5f) / width, (y + 0.5f) / height);
  return relief;
}

void
wg_relief_put (WgRelief *relief, int x, int y, WgSpot spot)
{
  WgSpot *old = spot_at (relief, x, y);

  if (!old->solid || spot.z >= old->z)
    *old = spot;
}

void
wg_relief_dab (WgRelief *relief, float x, float y, float radius, WgSpot spot)
{
  float base = spot.z;

  for (int row = floorf (y - radius); row <= (int) (y + radius); row++)
    for (int column = floorf (x - radius); column <= (int) (x + radius); column++)
      {
        float distance = wg_length (column + 0.5f - x, row + 0.5f - y);

        if (distance > radius)
          continue;
        spot.z = base + sqrtf (radius * radius - distance * distance);
        wg_relief_put (relief, column, row, spot);
      }
}

/* Held to a limit, so that the edge of a thing that floats above another is not a cliff. */
static float
rise (const WgRelief *relief, int x, int y, float z)
{
  float step = spot_at (relief, x, y)->z - z;

  return CLAMP (step, -1.5f, 1.5f);
}

static WgTint
light (const WgRelief *relief, int x, int y)
{
  const WgTint sky = { 0.40f, 0.41f, 0.45f }, sun = { 0.86f, 0.82f, 0.74f };
  const WgSpot *spot = spot_at (relief, x, y);
  float nx = (rise (relief, x - 1, y, spot->z) - rise (relief, x + 1, y, spot->z)) / 2;
  float ny = (rise (relief, x, y - 1, spot->z) - rise (relief, x, y + 1, spot->z)) / 2;
  float norm = sqrtf (nx * nx + ny * ny + 1);
  float facing = MAX (0, (0.72f - 0.4f * nx - 0.57f * ny) / norm);
  float glint = wg_ease (0.93f, 1, (0.92f - 0.23f * nx - 0.32f * ny) / norm);
  float shadow = 0, buried = 0;

  for (int i = 1; i <= 5; i++)
    {
      float above = spot_at (relief, x - (2 * i + 1) / 3, y - i)->z - spot->z;

      shadow = MAX (shadow, above - i * 0.8f);
    }
  shadow = 0.7f * wg_ease (0, 4, shadow);
  for (int i = 0; i < 9; i++)
    buried += wg_ease (0, 6, spot_at (relief, x + i % 3 * 2 - 2, y + i / 3 * 2 - 2)->z - spot->z);
  return (spot->tint * (sky + sun * facing * (1 - shadow)) +
          sun * glint * spot->gloss * 255 * (1 - shadow)) *
         (1 - buried * 0.05f);
}

WgImage *
wg_relief_finish (WgRelief *relief)
{
  WgImage *image = wg_image_new_rgba (relief->width, relief->height);

  for (int y = 0, at = 0; y < relief->height; y++)
    for (int x = 0; x < relief->width; x++, at++)
      image->colours[at] = relief->spots[at].solid ? wg_tint_to_colour (light (relief, x, y)) : 0;
  g_clear_pointer (&relief->spots, g_aligned_free);
  return image;
}

WgImage *
wg_relief_paint (int width, int height, WgSpotFunc ground)
{
  WgRelief relief = wg_relief_new (width, height, ground);

  return wg_relief_finish (&relief);
}

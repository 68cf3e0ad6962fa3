/* The sample's greenery, laid down leaf by leaf. */
#include "sample/wg-paint.h"
#include "sample/wg-relief.h"

/* A leaf of five lobes, each with its vein, that points along `heading` from its stalk at `x`, `y`.
 */
static void
ivy_leaf (WgRelief *relief, float x, float y, float heading, float size, int id)
{
  float level = wg_chance (id, 1);
  WgTint green = wg_wash (wg_tint (0x24481F), 0x608A38, level);

  green = wg_wash (green, 0xACAC44, (wg_chance (id, 2) - 0.8f) * 3.5f);
  for (int row = floorf (y - size); row <= (int) (y + size); row++)
    for (int column = floorf (x - size); column <= (int) (x + size); column++)
      {
        float dx = column + 0.5f - x, dy = row + 0.5f - y, radius = wg_length (dx, dy);
        float angle = wg_repeat (wg_angle (dx, dy) - heading, 1),
              off = fabsf (wg_repeat (angle, 0.17f));
        float notch = off / 0.085f;
        float reach = size * (1 - 1.05f * fabsf (angle)) *
                      (1 - 0.5f * notch + 0.17f * notch * notch) *
                      (1 - 0.6f * wg_ease (0.42f, 0.5f, fabsf (angle)));

        if (radius > reach)
          continue;
        float from_vein = off * 6.28f * radius;
        WgTint tint = wg_wash (green, 0xB4CC84,
                               0.45f * wg_ease (0.9f, 0.1f, from_vein) +
                                   0.2f * wg_ease (0.65f, 1, radius / reach));
        float z = 6 + level * 16 + from_vein * 0.25f - radius * radius * 0.012f +
                  dx * (wg_chance (id, 3) - 0.5f) * 0.6f + dy * 0.15f;
        wg_relief_put (relief, column, row, (WgSpot){ tint, z, 0.1f, TRUE });
      }
}

WgImage *
wg_paint_ivy (void)
{
  WgRelief relief = wg_relief_new (256, 256, NULL);

  for (int vine = 0; vine < 9; vine++)
    for (int y = 0; y < 256; y++)
      {
        int id = vine * 256 + y;
        float x = vine * 256 / 9.f + 26 * wg_noise (0, y / 256.f, 1, 3, 2, vine);
        WgSpot bark = { wg_tint (0x6C5434) * (0.8f + 0.4f * wg_chance (id, 4)), 1, 0, TRUE };

        wg_relief_dab (&relief, x, y, 1.2f + wg_chance (vine, 5), bark);
        if ((y + vine) % 4 != 0 ||
            wg_chance (id, 6) > 0.56f + 0.6f * wg_noise (x / 256, y / 256.f, 4, 4, 1, 7))
          continue;
        float dx = (y & 4 ? 1 : -1) * (3 + 12 * wg_chance (id, 8)), dy = 10 * wg_chance (id, 9) - 6;
        for (int i = 0; i < 16; i++)
          wg_relief_dab (&relief, x + dx * i / 16, y + dy * i / 16, 0.8f, bark);
        ivy_leaf (&relief, x + dx, y + dy, 0.15f - dx * 0.007f + 0.2f * wg_chance (id, 10),
                  10 + 9 * wg_chance (id, 11), id);
      }
  return wg_relief_finish (&relief);
}

/* A narrow leaf that curves by `bend`, tapers, and pales at the tip. `teeth` notches its sides. */
static void
blade (WgRelief *relief,
       float x,
       float y,
       float heading,
       float bend,
       float length,
       float width,
       float teeth,
       WgSpot root)
{
  for (int i = 0; i < (int) (length * 2); i++)
    {
      float t = i / (length * 2);
      WgSpot spot = root;

      spot.tint = wg_wash (root.tint * (0.85f + 0.3f * t), 0xC0D068, t * t * 0.35f);
      spot.z += t * 2;
      wg_relief_dab (relief, x, y, 0.65f + width * (1 - t * t) * (1 - teeth * (i % 6 > 1)), spot);
      x += wg_cos (heading + bend * t) / 2;
      y += wg_sin (heading + bend * t) / 2;
    }
}

WgImage *
wg_paint_fern (void)
{
  /* From back to front: the lean and the bend in turns, and the length. */
  static const float fronds[][3] = { { -0.012f, 0.035f, 244 }, { -0.024f, -0.055f, 200 },
                                     { 0.025f, 0.07f, 184 },   { -0.036f, -0.16f, 112 },
                                     { 0.04f, 0.18f, 102 },    { 0.004f, -0.05f, 140 },
                                     { -0.07f, -0.26f, 70 },   { 0.075f, 0.27f, 64 } };
  WgRelief relief = wg_relief_new (128, 256, NULL);

  for (int frond = 0; frond < (int) G_N_ELEMENTS (fronds); frond++)
    {
      float x = 64 + fronds[frond][0] * 60, y = 252, length = fronds[frond][2];
      WgTint green =
          wg_wash (wg_tint (0x2C5C28), 0x68A03C, frond * 0.1f + 0.3f * wg_chance (frond, 1));

      for (int i = 0; i < (int) length; i++)
        {
          float t = i / length, heading = -0.25f + fronds[frond][0] + fronds[frond][1] * t * t;
          float span =
              (8 + length * 0.075f) * wg_ease (-0.05f, 0.4f, t) * MIN (1, 1.9f * (1.04f - t));

          wg_relief_dab (
              &relief, x, y, 1.4f - 0.7f * t,
              (WgSpot){ wg_wash (wg_tint (0x60482C), 0x9CB450, t * 2), 4 + frond * 4, 0, TRUE });
          for (int side = -1; side <= 1 && t > 0.16f && i % (length > 150 ? 7 : 5) == 0; side += 2)
            blade (&relief, x, y, heading + side * (0.22f - 0.08f * t), side * -0.05f,
                   span * (0.9f + 0.2f * wg_chance (i, side)), span * 0.09f, 0.5f,
                   (WgSpot){ green * (0.88f + 0.24f * wg_chance (i, frond + side)), 2 + frond * 4,
                             0.04f, TRUE });
          x += wg_cos (heading);
          y += wg_sin (heading);
        }
    }
  return wg_relief_finish (&relief);
}

static WgSpot
soil (float x, float y, float u, float v)
{
  return (WgSpot){ wg_wash (wg_tint (0x38501F), 0x5C5030, 0.4f + wg_noise (u, v, 24, 24, 3, 1)), 0,
                   0, TRUE };
}

WgImage *
wg_paint_grass (void)
{
  WgRelief relief = wg_relief_new (256, 256, soil);

  for (int tuft = 0; tuft < 2400; tuft++)
    {
      float u = wg_chance (tuft, 1), v = wg_chance (tuft, 2), lush = wg_noise (u, v, 5, 5, 2, 3);
      WgTint green =
          wg_wash (wg_tint (0x88983C), 0x487C30, 0.2f + 0.6f * (lush + wg_chance (tuft, 4)));

      for (int id = tuft * 4; id < tuft * 4 + 4; id++)
        {
          float lean = (wg_chance (id, 5) - 0.5f) * 0.3f + 0.1f * wg_noise (u, v, 6, 6, 1, 6);

          blade (&relief, u * 256, v * 256, lean - 0.25f, lean, 6 + 8 * wg_chance (id, 7), 0.25f, 0,
                 (WgSpot){ wg_wash (green, 0xC0AC64, (wg_chance (id, 8) - 0.9f) * 10),
                           1.5f * wg_chance (tuft, 9), 0, TRUE });
        }
    }
  for (int daisy = 0; daisy < 18; daisy++)
    {
      float x = 256 * wg_chance (daisy / 2, 20) + 30 * wg_chance (daisy, 21),
            y = 256 * wg_chance (daisy / 2, 22) + 30 * wg_chance (daisy, 23);

      for (int i = 0; i < 5; i++)
        wg_relief_dab (&relief, x + 1.9f * wg_cos (i / 5.f), y + 1.9f * wg_sin (i / 5.f), 1.1f,
                       (WgSpot){ wg_tint (daisy % 3 ? 0xF0EAD4 : 0xE8CC58), 4, 0, TRUE });
      wg_relief_dab (&relief, x, y, 1.1f, (WgSpot){ wg_tint (0xE8A830), 4.5f, 0, TRUE });
    }
  return wg_relief_finish (&relief);
}

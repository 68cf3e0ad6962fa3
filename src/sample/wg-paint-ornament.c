/* The sample's decorated things: glaze, mosaic, ironwork, cloth and the rune. */
#include "sample/wg-paint.h"
#include "sample/wg-relief.h"

#define COBALT 0x1F4888
#define TEAL 0x348E8A
#define CREAM 0xF0E4C4
#define GOLD 0xE0AC48

/* The cover of a shape at `distance` outside it, and of a line along its border. */
static float
fill (float distance)
{
  return wg_ease (0.7f, -0.7f, distance);
}

static float
line (float distance, float width)
{
  return fill (fabsf (distance) - width / 2);
}

/* The distance outside eight pointed petals, between radii `from` and `to`. */
static float
petals (float x, float y, float turn, float from, float to, float width)
{
  float radius = wg_length (x, y), t = (radius - from) / (to - from);

  return fabsf (wg_repeat (wg_angle (x, y) + turn, 0.125f)) * 6.28f * radius -
         width * 4 * t * (1 - t);
}

static WgSpot
glazed_tile (float x, float y, float u, float v)
{
  float dx = fabsf (wg_repeat (x - 64, 128)), dy = fabsf (wg_repeat (y - 64, 128));
  float radius = wg_length (dx, dy), corner = wg_length (64 - dx, 64 - dy);
  float star = fminf (MAX (dx, dy), (dx + dy) * 0.7071f) - 43;
  float flower = petals (dx, dy, 0, 6, 42, 6.5f),
        leaves = petals (64 - dx, 64 - dy, 0, 3, 22, 3.2f);
  float mottle = wg_noise (u, v, 14, 14, 3, 1);
  int id = (int) (x / 64) + 4 * (int) (y / 64);
  WgTint tint = wg_wash (wg_tint (TEAL), 0x186C78, wg_ease (12, 0, star) * 0.7f);

  tint = wg_wash (tint, COBALT, fill (star) + fill (leaves - 1.5f));
  tint = wg_wash (tint, 0x142C58, line (star, 8.5f));
  tint = wg_wash (tint, CREAM, line (star, 5) + fill (flower) + fill (leaves));
  tint = wg_wash (tint, 0x70B4D0, line (star + 7, 1.2f));
  tint = wg_wash (tint, TEAL, fill (petals (dx, dy, 0, 13, 33, 2.4f)));
  tint = wg_wash (tint, GOLD,
                  fill (petals (dx, dy, 0.0625f, 25, 36, 2.4f)) + fill (radius - 7) +
                      fill (corner - 5));
  tint = wg_wash (tint, CREAM, fill (wg_length (64 - MAX (dx, dy), MIN (dx, dy) - 27) - 3.5f));
  tint *= 0.93f + 0.13f * wg_chance (id, 2) + 0.06f * mottle;
  tint *= 1 - 0.13f * wg_ease (0.06f, 0, wg_cell_at (u + mottle * 0.004f, v, 18, 0.01f, id).edge);

  float edge = fminf (fabsf (wg_repeat (x, 64)), fabsf (wg_repeat (y, 64)));
  float chip =
      wg_ease (0.72f, 0.8f, wg_noise (u, v, 14, 14, 3, 6) + 0.22f - MIN (edge, 12) * 0.08f);
  tint = wg_wash (wg_wash (tint, 0xC0A07C, chip), 0x948870, fill (edge - 0.9f));
  float z = 1.5f * wg_ease (0, 3.5f, edge) + 0.5f * (line (star, 5) + fill (flower)) - chip * 0.7f;
  return (WgSpot){ tint, z + 0.8f * wg_noise (u, v, 9, 9, 1, id), 0.24f * (1 - chip), TRUE };
}

WgImage *
wg_paint_tiles (void)
{
  return wg_relief_paint (256, 256, glazed_tile);
}

/* The tesserae are laid in rings to make a sun, and in rows outside it. */
static WgSpot
mosaic (float x, float y, float u, float v)
{
  static const guint32 rings[] = { 0xF8D068, 0xF0B850, 0xFCF4DC, 0x2484BC, 0x2484BC, 0x2890C4,
                                   0x2C9CCC, 0x34A8D0, 0x38B4D4, 0xFCF4DC, 0x2478B4 };
  const float size = 128 / 28.f;
  float radius = wg_length (x - 64, y - 64) / size, edge;
  int ring = radius, id;
  guint32 colour;

  if (ring < (int) G_N_ELEMENTS (rings))
    {
      int count = ring == 0 ? 1 : 8 * (int) (ring * 0.785f + 0.9f);
      float along = wg_angle (x - 64, y - 64) * count,
            ray = fabsf (wg_repeat (roundf (along) / count, 0.125f));

      id = 1000 + ring * 100 + wg_wrap (roundf (along), count);
      edge = fabsf (wg_repeat (radius, 1));
      if (ring > 0)
        edge = fminf (edge, 0.5f - fabsf (wg_repeat (along, 1)));
      else
        edge = 1 - radius;
      colour = ring > 2 && ring < 8 && ray < (7.6f - ring) * 0.0115f ? 0xFCE49C : rings[ring];
    }
  else
    {
      int column = x / size, row = y / size,
          steps = MIN (column, 27 - column) + MIN (row, 27 - row);

      id = row * 28 + column;
      edge = fminf (radius - 11,
                    fminf (fabsf (wg_repeat (x / size, 1)), fabsf (wg_repeat (y / size, 1))));
      colour = steps == 0 ? 0xF8D068 : steps < 3 ? 0x2484BC : steps == 3 ? 0xFCF4DC : 0x40D0CC;
    }
  WgTint tint = wg_wash (wg_tint (colour), 0xC0F8E8, wg_chance (id, 1) * wg_chance (id, 2) * 0.45f);
  float face = wg_ease (0, 0.24f, edge);
  return (
      WgSpot){ wg_wash (tint * (0.9f + 0.15f * wg_chance (id, 3)), 0x287884, 0.55f * (1 - face)),
               face * 0.4f, 0.1f, TRUE };
}

WgImage *
wg_paint_pool_floor (void)
{
  return wg_relief_paint (128, 128, mosaic);
}

static void
forge (WgRelief *relief, float x, float y, float z, float radius)
{
  float rust = wg_ease (-0.1f, 0.6f, wg_noise (x / 128, y / 128, 6, 6, 4, 3));

  wg_relief_dab (relief, x, y, radius,
                 (WgSpot){ wg_wash (wg_tint (0x484A4C), 0x845838, rust * 0.7f), z,
                           0.38f - 0.3f * rust, TRUE });
}

WgImage *
wg_paint_grate (void)
{
  WgRelief relief = wg_relief_new (128, 128, NULL);

  for (int i = 0; i < 256; i++)
    {
      float along = i * 0.5f;

      forge (&relief, along, 0, 5, 3.6f);
      for (int bar = 0; bar < 2; bar++)
        {
          forge (&relief, bar * 64, along, 4, 3.2f);
          forge (&relief, bar * 64 + 32 + 0.7f * wg_sin (along / 8), along, 3, 1.9f);
        }
    }
  /* Each bay has two hearts of scrollwork, point to point. */
  for (int scroll = 0; scroll < 8; scroll++)
    {
      float middle = scroll & 4 ? 96 : 32, side = scroll & 1 ? 1 : -1, up = scroll & 2 ? 1 : -1;

      for (int i = 0; i <= 200; i++)
        {
          float t = i / 200.f, radius = 15.5f - 12.5f * t;

          forge (&relief, middle + side * (14.5f + radius * wg_cos (t * 1.6f)),
                 64 + up * (47 + radius * wg_sin (t * 1.6f)), 3, i == 200 ? 3.2f : 1.9f);
          forge (&relief, middle + side * (2 + 28 * wg_ease (0, 1, t)), 64 + up * 47 * t, 3, 2);
        }
      for (int i = -5; i <= 5; i++)
        wg_relief_dab (&relief, middle + i, 64 + up * 2, 2.3f,
                       (WgSpot){ wg_tint (0xA88444), 6, 0.4f, TRUE });
      wg_relief_dab (&relief, middle + 32, 0, 5.2f, (WgSpot){ wg_tint (0xA88444), 6, 0.4f, TRUE });
    }
  return wg_relief_finish (&relief);
}

/* The cover of gold thread: a drop in a ring of beads, over waves. */
static float
emblem (float x, float y)
{
  float radius = wg_length (x, y), bead = wg_repeat (wg_angle (x, y), 1 / 24.f) * 6.28f * radius;
  float drop = y > 2 ? wg_length (x, y - 2) - 12
                     : fabsf (x) - 12 * wg_sin ((y + 23) / 100) * MIN (1, (y + 33) / 32) +
                           MAX (0, -23 - y) * 2;
  float cover = fill (drop) - line (wg_length (x, y - 2) - 7.5f, 1.8f) * (x < 1 && y > 0);

  cover += line (radius - 30, 3.4f) + fill (wg_length (bead, radius - 36) - 1.9f);
  cover += line (y - 20 - 1.6f * wg_cos (x / 12), 2.4f) * (radius < 30);
  for (int i = 0; i < 3; i++)
    cover += line (y - 52 - i * 11 - 2.5f * wg_cos (x / 18), 3.4f) * fill (fabsf (x) - 32 + i * 9);
  return MIN (cover, 1);
}

static WgSpot
banner (float x, float y, float u, float v)
{
  float fold = wg_sin (u * 3.3f + 0.35f * wg_noise (u, v, 2, 2, 1, 4)) * (0.4f + v);
  float dx = x - 64 + fold * 1.1f, side = fabsf (dx), rod = fabsf (y - 10);
  float knob = wg_length (fabsf (x - 64) - 58, rod);
  float hem = (250 - side * 0.75f - y + fold * 1.5f) * 0.8f,
        edge = fminf (fminf (52 - side, hem - 6), y - 20);
  gboolean loop = y > 5 && y < 21 && side < 52 && fabsf (wg_repeat (side - 15, 30)) < 7;

  if (edge < 0 && !loop)
    {
      if (knob < 5.5f)
        return (WgSpot){ wg_tint (0xC09440), 8 + sqrtf (31 - knob * knob), 0.5f, TRUE };
      if (rod < 3 && side < 58)
        return (WgSpot){ wg_tint (0x74502C), 6 + sqrtf (9 - rod * rod), 0.2f, TRUE };
      if (hem < 6 && side < 52 && hem > 3 * wg_chance (x / 3, 1) - 3 && (int) x % 3 != 0)
        return (WgSpot){ wg_tint (GOLD) * (0.7f + 0.3f * wg_chance (x, 2)), 7, 0.1f, TRUE };
      return (WgSpot){ 0 };
    }

  float gold = emblem (dx, y - 100 + fold) + line (edge - 2.5f, 3) + line (edge - 11, 1.4f);
  gold += fill (side + fabsf (y - 46) * 0.7f - 5) +
          fill (fabsf (side - 17) + fabsf (y - 46) - 3.5f) +
          fill (side + fabsf (y - 202) * 0.7f - 6);
  WgTint tint = wg_wash (wg_tint (0x903028), 0xBC5C40, 0.35f * wg_noise (u, v, 4, 5, 4, 5));
  tint = wg_wash (tint, 0x1C4C60, fill (wg_length (dx, y - 100 + fold) - 30) + line (edge - 7, 8));
  tint = wg_wash (tint, GOLD, gold * (0.92f + 0.2f * wg_noise (u, v, 20, 40, 2, 6)));
  tint *=
      0.95f + 0.09f * fold + 0.05f * ((int) (x + y) % 2) + 0.06f * wg_noise (u, v, 60, 30, 1, 7);
  return (WgSpot){ tint, 9 + fold * 2.6f + gold * 0.6f + 3 * wg_ease (7, 0, rod), 0.18f * gold,
                   TRUE };
}

WgImage *
wg_paint_banner (void)
{
  return wg_relief_paint (128, 256, banner);
}

/* The distance from the rune's strokes and its ring; `x` and `y` are from the middle. */
static float
rune (float x, float y)
{
  float stem = wg_length (x, MAX (0, fabsf (y) - 15));
  float cup =
      y > -8 ? fabsf (wg_length (x, y + 8) - 10) : wg_length (fabsf (x) - 10, MIN (0, y + 11));
  float foot = wg_length ((y - 7 - fabsf (x)) * 0.7071f, MAX (0, fabsf (x) - 7));

  return fminf (fminf (stem, cup), fminf (foot, fabsf (wg_length (x, y) - 22.5f) + 0.4f));
}

static WgSpot
rune_stone (float x, float y, float u, float v)
{
  float rough = wg_noise (u, v, 6, 6, 4, 9), edge = 32 - fmaxf (fabsf (x - 32), fabsf (y - 32));
  float stud = wg_ease (4, 1, wg_length (fabsf (x - 32) - 23, fabsf (y - 32) - 23));
  float brass = fill (edge - 4) + fill (2 - stud * 6);
  float z = rough * 0.5f + 1.5f * wg_ease (0.5f, 3, rune (x - 32, y - 32)) +
            2 * (wg_ease (3, 0, fabsf (edge - 2.5f)) + stud);

  return (WgSpot){ wg_wash (wg_tint (0x384448), 0xA88444, brass) * (1 + 0.14f * rough), z,
                   0.05f + 0.25f * brass, TRUE };
}

WgImage *
wg_paint_beacon (int frame, int n_frames)
{
  g_return_val_if_fail (n_frames > 0, NULL);

  WgImage *image = wg_relief_paint (64, 64, rune_stone);
  float phase = (float) wg_wrap (frame, n_frames) / n_frames;

  for (int row = 0; row < 64; row++)
    for (int column = 0; column < 64; column++)
      {
        WgColour *texel = &image->colours[row * 64 + column];
        float x = column - 31.5f, y = row - 31.5f, distance = rune (x, y);
        float pulse = 0.68f - 0.32f * wg_cos (phase),
              sweep = 0.6f + 0.4f * wg_cos (2 * wg_angle (x, y) - phase);
        float power = pulse + (sweep - pulse) * wg_ease (16, 21, wg_length (x, y));
        WgTint tint = { WG_RED (*texel), WG_GREEN (*texel), WG_BLUE (*texel) };

        tint += wg_tint (0x14C8C0) * (power / (1 + distance * distance * 0.16f));
        *texel =
            wg_tint_to_colour (wg_wash (tint, 0xF0FFF4, fill (distance - 1.2f) * power * power));
      }
  return image;
}

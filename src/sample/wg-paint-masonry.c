/* What the sample's walls and floors are built of. */
#include "sample/wg-paint.h"
#include "sample/wg-relief.h"

/* The block in a course 256 texels long, of `count` blocks whose joints stray by up to `stray`. */
static WgCell
block_at (float along, float across, float depth, int course, int count, float stray)
{
  float pitch = 256.f / count, start = 0, end = 0;
  int i = -3;

  along -= pitch * (course % 2 * 0.5f + 0.2f);
  do
    {
      i++;
      start = end;
      end = pitch * (i + 1) + stray * (2 * wg_chance (wg_wrap (i + 1, count), course + 40) - 1);
    }
  while (end <= along);

  float side = MIN (along - start, end - along), top = MIN (across, depth - across);
  float corner = wg_length (MAX (0, 4 - side), MAX (0, 4 - top));
  return (WgCell){ course * count + wg_wrap (i, count), along - (start + end) / 2,
                   across - depth / 2, corner > 0 ? 4 - corner : MIN (side, top) };
}

static WgTint
pick (const guint32 choices[6], int id)
{
  return wg_wash (wg_tint (choices[(int) (wg_chance (id, 7) * 6)]), choices[0],
                  wg_chance (id, 8) * 0.5f);
}

/* The slope of a block or a flake that does not lie quite flat. */
static float
tilt (WgCell cell)
{
  return cell.dx * (wg_chance (cell.id, 3) - 0.5f) + cell.dy * (wg_chance (cell.id, 4) - 0.5f);
}

/* Sets a stone in mortar, with moss where it is `damp`, and most of it in the joints. */
static WgSpot
bed (WgSpot stone, float edge, guint32 mortar, float damp, float u, float v)
{
  float grit = wg_noise (u, v, 96, 96, 2, 11);
  float joint = wg_ease (0.6f, -0.4f, edge);
  float moss = wg_ease (
      0.3f, 0.65f, damp + 0.45f * wg_ease (8, 0, edge) + 0.22f * wg_noise (u, v, 28, 28, 3, 12));
  WgTint green = wg_wash (wg_tint (0x425226), 0x909844, 0.4f + 0.5f * grit);

  stone.tint = wg_wash (stone.tint, mortar, joint) * (1 + grit * (0.05f + 0.15f * joint));
  stone.tint = wg_wash (stone.tint, 0x66663A, wg_ease (-0.2f, 0.6f, damp) * 0.3f);
  stone.tint += (green - stone.tint) * moss * 0.9f;
  stone.z += moss * (0.6f + joint + 0.5f * grit) + joint * grit * 0.4f;
  stone.gloss *= 1 - MAX (moss, joint);
  return stone;
}

static WgSpot
ashlar (float x, float y, float u, float v)
{
  static const guint32 stones[] = { 0xC4AA80, 0xD8C298, 0xAC9470, 0xC8A070, 0xA89E88, 0xBC9874 };
  static const int courses[] = { 0, 48, 86, 136, 172, 218, 256 };
  int course = 0;

  while (y >= courses[course + 1])
    course++;
  WgCell block =
      block_at (x, y - courses[course], courses[course + 1] - courses[course], course, 3, 17);
  float rough = wg_noise (u, v, 16, 18, 4, block.id),
        patch = wg_noise (u, v, 6, 6, 3, block.id + 50);
  WgCell flake = wg_cell_at (u + rough * 0.012f, v + patch * 0.02f, 14, 0.01f, block.id);
  float edge = block.edge - 1.6f + rough * 0.7f - 3 * wg_ease (0.3f, 0.9f, patch);
  float pit = wg_ease (0.62f, 0.95f, wg_noise (u, v, 50, 70, 1, 3) + patch * 0.25f);
  float crack = wg_ease (0.05f, 0, flake.edge) * wg_ease (0.35f, 0.6f, patch);
  WgTint tint = pick (stones, block.id) *
                (1 + 0.07f * rough - 0.003f * block.dy - 0.3f * crack - 0.16f * pit);

  tint = wg_wash (tint, 0x94683C, patch * 0.3f);
  tint = wg_wash (tint, 0xE8DCBC, -patch * 0.3f);
  tint =
      wg_wash (tint, 0x54483A, 0.3f * wg_noise (u, v, 22, 3, 3, 5) + 0.12f * wg_ease (9, 2, edge));
  float face = 4 + rough * 0.55f + tilt (flake) * 9 * wg_ease (0, 0.3f, flake.edge) * 0.45f -
               pit * 0.8f - crack;
  return bed ((WgSpot){ tint, face * wg_ease (-1, 4.5f, edge), 0.03f, TRUE }, edge, 0x80735C,
              wg_noise (u, v, 4, 4, 2, 21) * 0.6f - 0.19f, u, v);
}

WgImage *
wg_paint_stone_wall (void)
{
  return wg_relief_paint (256, 256, ashlar);
}

static WgSpot
cobble (float x, float y, float u, float v)
{
  static const guint32 stones[] = { 0xA89880, 0xC4AE88, 0x8A8A80, 0xB08C6C, 0x867868, 0xB8AC98 };
  WgCell stone = wg_cell_at (u + 0.008f * wg_noise (u, v, 8, 8, 1, 1),
                             v + 0.008f * wg_noise (u, v, 8, 8, 1, 2), 8, 0.22f, 5);
  float rough = wg_noise (u, v, 20, 20, 4, stone.id), edge = stone.edge * 32 - 0.7f + rough * 0.4f;
  float rim = 1 - CLAMP (edge / 9, 0, 1), dome = 1 - rim * rim * rim;
  WgTint tint = pick (stones, stone.id) * (0.88f + 0.16f * dome + 0.08f * rough - 0.14f * stone.dy);

  tint = wg_wash (tint, 0xDCD0B0, wg_ease (0.4f, 0.8f, rough) * 0.35f);
  return bed (
      (WgSpot){ tint, dome * (4 + rough * 0.5f + tilt (stone) * 4) + edge * 0.12f, 0.07f, TRUE },
      edge, 0x62523C, wg_noise (u, v, 4, 4, 2, 8) * 0.5f - 0.17f, u, v);
}

WgImage *
wg_paint_cobbles (void)
{
  return wg_relief_paint (256, 256, cobble);
}

static WgSpot
brick (float x, float y, float u, float v)
{
  static const guint32 clays[] = { 0xAC5C3C, 0xC47848, 0x8C4430, 0xCC9060, 0x704438, 0xA8583C };
  int course = y / 16;
  WgCell block = block_at (x, y - course * 16, 16, course, 6, 2.5f);
  float rough = wg_noise (u, v, 28, 18, 3, block.id),
        patch = wg_noise (u, v, 12, 6, 3, block.id + 60);
  float edge = block.edge - 1.2f + rough * 0.5f - 1.5f * wg_ease (0.4f, 0.9f, patch);
  float spall = wg_ease (0.5f, 0.62f, patch);
  WgTint tint = wg_wash (pick (clays, block.id), 0xD09468, spall * 0.4f) * (1 + 0.1f * rough);

  tint = wg_wash (tint, 0x48302C, -patch * 0.35f);
  tint = wg_wash (tint, 0xDCCCB0, (wg_noise (u, v, 5, 2, 5, 9) - 0.2f) * 0.5f);
  float face = 2.4f + rough * 0.4f - spall * 0.6f + tilt (block) * 0.06f;
  return bed ((WgSpot){ tint, face * wg_ease (-0.6f, 2.2f, edge), 0.02f, TRUE }, edge, 0xB8A888,
              wg_noise (u, v, 8, 4, 1, 4) * 0.45f - 0.36f, u, v);
}

WgImage *
wg_paint_bricks (void)
{
  return wg_relief_paint (256, 128, brick);
}

static WgSpot
marble (float x, float y, float u, float v)
{
  float warp = wg_noise (u, v, 3, 3, 6, 31),
        cloud = wg_noise (u + warp * 0.08f, u + v, 3, 6, 5, 32);
  float vein = fabsf (wg_repeat (2 * (u + v) + 0.3f * warp, 1));
  float thread = fabsf (wg_repeat (u + 3 * v + 0.45f * wg_noise (u, v, 3, 2, 6, 33), 1));
  float strength = 0.55f + 0.6f * wg_noise (u, v, 4, 4, 2, 34);
  WgCell shard = wg_cell_at (u + warp * 0.05f, u + v + cloud * 0.04f, 6, 0.01f, 35);
  WgTint tint = wg_wash (wg_tint (0xEEE6D4), 0xCDBFA6, 0.25f + cloud * 0.4f + tilt (shard) * 0.5f);

  tint = wg_wash (tint, 0x9CA49A, wg_ease (0.22f, 0, vein) * 0.42f * strength);
  tint = wg_wash (tint, 0xD4B484, wg_ease (0.16f, 0, thread) * 0.3f);
  tint = wg_wash (tint, 0x988C7C, wg_ease (0.035f, 0, shard.edge) * (0.2f + cloud * 0.4f));
  tint = wg_wash (tint, 0xAC8448, wg_ease (0.022f, 0, thread) * (0.9f - strength * 0.7f));
  tint = wg_wash (tint, 0x5C6862, wg_ease (0.026f, 0, vein) * 0.85f * strength);
  return (WgSpot){ tint * (1 + 0.015f * wg_noise (u, v, 100, 100, 1, 36)), 0, 0, TRUE };
}

WgImage *
wg_paint_marble (void)
{
  return wg_relief_paint (256, 256, marble);
}

static WgSpot
plank (float x, float y, float u, float v)
{
  static const guint32 woods[] = { 0x9C6E42, 0xB48654, 0x805634, 0xA87040, 0x907454, 0x8C5C38 };
  int course = x / 32;
  WgCell board = block_at (y, x - course * 32, 32, course, 1, 44);
  float knot_x = board.dy - 16 * (wg_chance (course, 1) - 0.5f);
  float knot = wg_length (knot_x, 0.55f * (board.dx - 190 * (wg_chance (course, 2) - 0.5f)));
  float ring = board.dy * 0.17f + 1.5f * wg_noise (u, v, 10, 2, 2, course) + 22 / (knot + 5);
  float line = wg_ease (0.3f, 0, fabsf (wg_repeat (ring, 1))),
        fibre = wg_noise (u, v, 110, 7, 2, course);
  float split = wg_ease (0.7f, 0.95f,
                         wg_noise (u, v, 70, 3, 1, 9) + 0.3f * wg_ease (90, 128, fabsf (board.dx)));
  float nail = wg_length (fabsf (board.dy) - 8, fabsf (board.dx) - 120);
  WgTint tint =
      wg_wash (pick (woods, course + 3), 0xB8A484, 0.4f * wg_noise (u, v, 10, 3, 4, course + 20));

  tint = wg_wash (tint * (1 + 0.13f * fibre), 0x4C2C18,
                  0.34f * line + 0.5f * split + 0.7f * wg_ease (5, 1, knot));
  tint = wg_wash (tint, 0x382418,
                  0.4f * wg_ease (7, 1, nail) + 0.2f * wg_ease (7, 1, board.edge) +
                      wg_ease (1.4f, 0.2f, board.edge) * 0.7f);
  float z =
      (2.5f + 0.2f * fibre - 0.25f * line - split) * wg_ease (0, 3, board.edge + fibre * 0.5f);
  if (nail < 2.4f)
    return (WgSpot){ wg_tint (0x585450), 4.6f - nail * nail * 0.25f, 0.4f, TRUE };
  return (WgSpot){ tint, z, 0.04f, TRUE };
}

WgImage *
wg_paint_planks (void)
{
  return wg_relief_paint (256, 256, plank);
}

static WgSpot
grain (float x, float y, float u, float v)
{
  float rough = wg_noise (u, v, 12, 12, 4, 70),
        pit = wg_ease (0.5f, 0.9f, wg_noise (u, v, 36, 36, 1, 71));

  return (WgSpot){ wg_tint (0x808080) *
                       (1 + 0.08f * rough + 0.1f * wg_noise (u, v, 56, 56, 1, 72) - 0.15f * pit),
                   rough * 0.7f - pit * 0.7f, 0, TRUE };
}

WgImage *
wg_paint_grain (void)
{
  WgImage *image = wg_relief_paint (128, 128, grain);
  int n_texels = wg_image_count_texels (image), missing = 128 * n_texels;

  for (int i = 0; i < n_texels; i++)
    missing -= WG_GREEN (image->colours[i]);
  /* Sharing out what is missing makes the mean exact, so that the detail darkens nothing. */
  for (int i = 0; i < n_texels; i++)
    {
      int share = missing / (n_texels - i), grey = WG_GREEN (image->colours[i]) + share;

      missing -= share;
      image->colours[i] = WG_RGB (grey, grey, grey);
    }
  return image;
}

/* A block's colours are fitted with a line, whose ends are then refined by least squares. Each lane
 * of a vector works on a block of its own, so nothing here branches on a texel. */
#include "image/dds/wg-bc-encode.h"

#include "image/wg-resample.h"

#define LANES 4
#define REFINEMENTS 2

typedef float Floats __attribute__ ((vector_size (4 * LANES)));
typedef gint32 Ints __attribute__ ((vector_size (4 * LANES)));

typedef struct
{
  Floats colours[16][3];
  Floats weights[16]; /* 0 for a transparent texel of BC1, and otherwise 1 */
  Floats steps;       /* between the ends: 3, or 2 in a block with such a texel */
  Floats mean[3];
} Blocks;

/* The two ends of a line, with 8 bits a channel. */
typedef struct
{
  Floats from[3], to[3];
} Line;

/* Where the texels lie on a line, with the sums that give the best line for those places. */
typedef struct
{
  Line line;
  Ints places; /* two bits a texel */
  Floats error;
  Floats from_from, from_to, to_to, from_colour[3], to_colour[3];
} Fit;

static const int channel_bits[3] = { 5, 6, 5 };

static inline Floats
choose (Ints condition, Floats a, Floats b)
{
  return (Floats) ((condition & (Ints) a) | (~condition & (Ints) b));
}

static inline Floats
clamp (Floats value, Floats most)
{
  return choose (value > 0, choose (value < most, value, most), (Floats){ 0 });
}

static inline Ints
to_ints (Floats value)
{
  return __builtin_convertvector(value, Ints);
}

static inline Floats
to_floats (Ints value)
{
  return __builtin_convertvector(value, Floats);
}

static inline Floats
widen (Ints level, int bits)
{
  return to_floats (level << (8 - bits) | level >> (2 * bits - 8));
}

static void
load_blocks (Blocks *blocks, WgColour texels[LANES][16], gboolean is_bc1)
{
  Floats count = { 0 }, sums[3] = { 0 };

  for (int t = 0; t < 16; t++)
    {
      Ints packed = { (gint32) texels[0][t], (gint32) texels[1][t], (gint32) texels[2][t],
                      (gint32) texels[3][t] };

      blocks->weights[t] = to_floats (is_bc1 ? -(packed >> 31) : (Ints){ 0 } + 1);
      count += blocks->weights[t];
      for (int i = 0; i < 3; i++)
        {
          blocks->colours[t][i] = to_floats (packed >> 8 * i & 255);
          sums[i] += blocks->weights[t] * blocks->colours[t][i];
        }
    }
  blocks->steps = 3 + to_floats (count < 16);
  for (int i = 0; i < 3; i++)
    blocks->mean[i] = sums[i] / (count + 1e-6F);
}

/* Finds the line along which the colours spread most, and cuts it where they end. */
static Line
find_principal_line (const Blocks *blocks)
{
  Floats offsets[16][3], spread[3][3] = { 0 }, axis[3], least = { 0 }, most = { 0 };
  Line line;

  for (int t = 0; t < 16; t++)
    {
      for (int i = 0; i < 3; i++)
        offsets[t][i] = (blocks->colours[t][i] - blocks->mean[i]) * blocks->weights[t];
#pragma GCC unroll 9
      for (int i = 0; i < 9; i++)
        spread[i / 3][i % 3] += offsets[t][MIN (i / 3, i % 3)] * offsets[t][MAX (i / 3, i % 3)];
    }

  Ints is_red = (spread[0][0] > spread[1][1]) & (spread[0][0] > spread[2][2]),
       is_green = spread[1][1] > spread[2][2];
  Floats scale = 1 / (spread[0][0] + spread[1][1] + spread[2][2] + 1e-3F);
  for (int i = 0; i < 3; i++)
    axis[i] = choose (is_red, spread[0][i], choose (is_green, spread[1][i], spread[2][i])) * scale;
  for (int round = 0; round < 3; round++)
    {
      Floats next[3];

      for (int i = 0; i < 3; i++)
        next[i] =
            (spread[i][0] * axis[0] + spread[i][1] * axis[1] + spread[i][2] * axis[2]) * scale;
      memcpy (axis, next, sizeof axis);
    }

  for (int t = 0; t < 16; t++)
    {
      Floats along = offsets[t][0] * axis[0] + offsets[t][1] * axis[1] + offsets[t][2] * axis[2];

      least = choose (along < least, along, least);
      most = choose (along > most, along, most);
    }
  scale = 1 / (axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2] + 1e-12F);
  for (int i = 0; i < 3; i++)
    {
      line.from[i] = blocks->mean[i] + axis[i] * least * scale;
      line.to[i] = blocks->mean[i] + axis[i] * most * scale;
    }
  return line;
}

static void
fit_line (Fit *fit, const Blocks *blocks, const Line *line)
{
  Floats along[3], length = (Floats){ 0 } + 1e-6F;

  *fit = (Fit){ *line };
  for (int i = 0; i < 3; i++)
    {
      along[i] = line->to[i] - line->from[i];
      length += along[i] * along[i];
    }

  Floats scale = blocks->steps / length, step = 1 / blocks->steps;
  for (int t = 15; t >= 0; t--)
    {
      const Floats *colour = blocks->colours[t];
      Floats offset[3] = { colour[0] - line->from[0], colour[1] - line->from[1],
                           colour[2] - line->from[2] };
      Ints place = to_ints (clamp (
          (offset[0] * along[0] + offset[1] * along[1] + offset[2] * along[2]) * scale + 0.5F,
          blocks->steps));
      Floats to = to_floats (place) * step * blocks->weights[t], from = blocks->weights[t] - to;

      fit->places = (Ints) ((WgFour) fit->places << 2) | place;
      fit->from_from += from * from;
      fit->from_to += from * to;
      fit->to_to += to * to;
#pragma GCC unroll 3
      for (int i = 0; i < 3; i++)
        {
          Floats miss = offset[i] * blocks->weights[t] - to * along[i];

          fit->error += miss * miss;
          fit->from_colour[i] += from * colour[i];
          fit->to_colour[i] += to * colour[i];
        }
    }
}

/* Solves for the best ends. Each may be rounded up or down, and the best of the four pairs wins. */
static Line
refine_line (const Fit *fit)
{
  Floats determinant = fit->from_from * fit->to_to - fit->from_to * fit->from_to;
  Ints is_solvable = determinant > 0.01F;
  Floats scale = 1 / choose (is_solvable, determinant, (Floats){ 0 } + 1);
  Line line = fit->line;

  for (int i = 0; i < 3; i++)
    {
      Floats from = (fit->from_colour[i] * fit->to_to - fit->to_colour[i] * fit->from_to) * scale;
      Floats to = (fit->to_colour[i] * fit->from_from - fit->from_colour[i] * fit->from_to) * scale;
      Floats top = (Floats){ 0 } + (float) ((1 << channel_bits[i]) - 1),
             least = (Floats){ 0 } + G_MAXFLOAT;
      Ints low_from =
          to_ints (clamp (choose (is_solvable, from, fit->line.from[i]) * top / 255, top - 1));
      Ints low_to =
          to_ints (clamp (choose (is_solvable, to, fit->line.to[i]) * top / 255, top - 1));

      for (int pair = 0; pair < 4; pair++)
        {
          Floats a = widen (low_from + pair / 2, channel_bits[i]),
                 b = widen (low_to + pair % 2, channel_bits[i]);
          Floats error = a * (a * fit->from_from + 2 * (b * fit->from_to - fit->from_colour[i])) +
                         b * (b * fit->to_to - 2 * fit->to_colour[i]);

          line.from[i] = choose (error < least, a, line.from[i]);
          line.to[i] = choose (error < least, b, line.to[i]);
          least = choose (error < least, error, least);
        }
    }
  return line;
}

/* For each channel and value: the ends, at most three levels apart, whose first third is nearest.
 */
static gpointer
make_flat_table (gpointer unused)
{
  static guint8 table[3][256][2];

  for (int i = 0; i < 3; i++)
    for (int value = 0; value < 256; value++)
      for (int from = 0, least = G_MAXINT, count = 1 << channel_bits[i]; from < count; from++)
        for (int to = MAX (from - 3, 0); to < MIN (from + 4, count); to++)
          {
            Floats ends = widen ((Ints){ from, to }, channel_bits[i]);
            int error = 8 * ABS ((int) (2 * ends[0] + ends[1]) / 3 - value) + ABS (from - to);

            if (error < least)
              memcpy (table[i][value], (guint8[]){ (guint8) ends[0], (guint8) ends[1] }, 2);
            least = MIN (least, error);
          }
  return table;
}

/* A nearly flat block does best between two ends that are chosen for its mean alone. */
static Line
find_flat_line (const Blocks *blocks)
{
  static GOnce once = G_ONCE_INIT;
  guint8 (*table)[256][2] = g_once (&once, make_flat_table, NULL);
  Line line;

  for (int i = 0; i < 3; i++)
    for (int lane = 0; lane < LANES; lane++)
      {
        const guint8 *ends = table[i][to_ints (blocks->mean[i] + 0.5F)[lane]];

        line.from[i][lane] = ends[0];
        line.to[i][lane] = ends[1];
      }
  return line;
}

static void
keep_better (Fit *best, const Fit *fit)
{
  Ints is_better = fit->error < best->error;

  for (int i = 0; i < 3; i++)
    {
      best->line.from[i] = choose (is_better, fit->line.from[i], best->line.from[i]);
      best->line.to[i] = choose (is_better, fit->line.to[i], best->line.to[i]);
    }
  best->places = (is_better & fit->places) | (~is_better & best->places);
  best->error = choose (is_better, fit->error, best->error);
}

static guint64
pack_end (const Floats end[3], int lane)
{
  return (guint) end[0][lane] >> 3 << 11 | (guint) end[1][lane] >> 2 << 5 |
         (guint) end[2][lane] >> 3;
}

/* The larger end goes first, unless the block is to have a transparent entry. */
static guint64
pack_colours (const Fit *fit, const Blocks *blocks, int lane)
{
  static const guint8 selectors[2][2][4] = { { { 0, 2, 3, 1 }, { 1, 3, 2, 0 } },
                                             { { 0, 2, 1 }, { 1, 2, 0 } } };
  guint64 from = pack_end (fit->line.from, lane), to = pack_end (fit->line.to, lane);
  gboolean is_masked = blocks->steps[lane] < 3, is_swapped = is_masked ? from > to : from < to;
  guint64 bits = is_swapped ? to | from << 16 : from | to << 16;

  for (int t = 0; t < 16; t++)
    bits |=
        (guint64) (blocks->weights[t][lane] > 0
                       ? selectors[is_masked][is_swapped][(guint) fit->places[lane] >> 2 * t & 3]
                       : 3)
        << (32 + 2 * t);
  return bits;
}

static void
encode_colours (WgColour texels[LANES][16], gboolean is_bc1, guint64 bits[LANES])
{
  Blocks blocks;
  Fit best, fit;

  load_blocks (&blocks, texels, is_bc1);

  Line line = find_flat_line (&blocks);
  fit_line (&best, &blocks, &line);
  line = find_principal_line (&blocks);
  fit_line (&fit, &blocks, &line);
  for (int round = 0; round < REFINEMENTS; round++)
    {
      line = refine_line (&fit);
      fit_line (&fit, &blocks, &line);
      keep_better (&best, &fit);
    }
  for (int lane = 0; lane < LANES; lane++)
    bits[lane] = pack_colours (&best, &blocks, lane);
}

static guint64
encode_plain_alphas (const WgColour texels[16])
{
  guint64 bits = 0;

  for (int t = 0; t < 16; t++)
    bits |= (guint64) ((WG_ALPHA (texels[t]) + 8) / 17) << 4 * t;
  return bits;
}

static guint64
encode_ranged_alphas (const WgColour texels[16])
{
  int least = 255, most = 0, least_partial = 255, most_partial = 0;
  guint8 palette[8];

  for (int t = 0; t < 16; t++)
    {
      int alpha = WG_ALPHA (texels[t]);

      least = MIN (least, alpha);
      most = MAX (most, alpha);
      least_partial = MIN (least_partial, alpha > 0 ? alpha : 255);
      most_partial = MAX (most_partial, alpha < 255 ? alpha : 0);
    }

  /* The mode with five steps has 0 and 255 besides, which suits a mask's edge. */
  guint64 bits =
      least_partial <= most_partial && 7 * (most_partial - least_partial) < 5 * (most - least)
          ? least_partial | most_partial << 8
          : most | least << 8;
  wg_bc_expand_alphas (bits & 255, bits >> 8, palette);
  for (int t = 0; t < 16 && least < most; t++)
    {
      int alpha = WG_ALPHA (texels[t]), best = G_MAXINT;

      for (int entry = 0; entry < 8; entry++)
        {
          int miss = ABS (palette[entry] - alpha) + 2 * ((palette[entry] ^ alpha) & 128);

          best = MIN (best, miss << 3 | entry);
        }
      bits |= (guint64) (best & 7) << (16 + 3 * t);
    }
  return bits;
}

/* Past the picture's edge, its last row and column repeat. */
static void
gather_block (const WgImage *image, int left, int top, WgColour texels[16])
{
  for (gsize y = 0; y < WG_BLOCK_SIDE; y++)
    {
      const WgColour *row = image->colours + MIN (top + y, image->height - 1UL) * image->width;

      if (left + WG_BLOCK_SIDE <= image->width)
        memcpy (texels + y * WG_BLOCK_SIDE, row + left, WG_BLOCK_SIDE * sizeof *row);
      else
        for (int x = 0; x < WG_BLOCK_SIDE; x++)
          texels[y * WG_BLOCK_SIDE + x] = row[MIN (left + x, image->width - 1)];
    }
}

void
wg_bc_encode_row (WgCodec codec, const WgImage *image, int top, guint8 *blocks)
{
  g_return_if_fail (codec >= WG_CODEC_BC1 && codec <= WG_CODEC_BC3);
  g_return_if_fail (image != NULL && image->colours != NULL && blocks != NULL);

  gsize size = wg_bc_get_block_bytes (codec);

  for (int left = 0; left < image->width; left += LANES * WG_BLOCK_SIDE)
    {
      WgColour texels[LANES][16];
      guint64 colours[LANES];

      for (int lane = 0; lane < LANES; lane++)
        gather_block (image, left + lane * WG_BLOCK_SIDE, top, texels[lane]);
      encode_colours (texels, codec == WG_CODEC_BC1, colours);
      for (int lane = 0; lane < LANES && left + lane * WG_BLOCK_SIDE < image->width;
           lane++, blocks += size)
        {
          guint64 alphas = codec == WG_CODEC_BC3   ? encode_ranged_alphas (texels[lane])
                           : codec == WG_CODEC_BC2 ? encode_plain_alphas (texels[lane])
                                                   : 0;

          memcpy (blocks, &alphas, sizeof alphas);
          memcpy (blocks + size - sizeof *colours, &colours[lane], sizeof *colours);
        }
    }
}

#include "image/dds/wg-blocks.h"

typedef struct
{
  guint8 subsets, partition_bits, rotation_bits, selector_bits, colour_bits, alpha_bits;
  guint8 p_bits; /* for each subset: none, one shared, or one for each endpoint */
  guint8 index_bits, second_index_bits;
} Mode;

static const Mode modes[8] = {
  { 3, 4, 0, 0, 4, 0, 2, 3, 0 }, { 2, 6, 0, 0, 6, 0, 1, 3, 0 }, { 3, 6, 0, 0, 5, 0, 0, 2, 0 },
  { 2, 6, 0, 0, 7, 0, 2, 2, 0 }, { 1, 0, 2, 1, 5, 6, 0, 2, 3 }, { 1, 0, 2, 0, 7, 8, 0, 2, 2 },
  { 1, 0, 0, 0, 7, 7, 2, 4, 0 }, { 2, 6, 0, 0, 5, 5, 2, 2, 0 },
};

/* For two subsets and for three: each texel's subset in two bits, and a bit for each anchor. */
static const struct
{
  guint32 subsets[2];
  guint16 anchors[2];
} partitions[64] = {
  { { 0x50505050, 0xAA685050 }, { 0x8001, 0x8009 } },
  { { 0x40404040, 0x6A5A5040 }, { 0x8001, 0x0109 } },
  { { 0x54545454, 0x5A5A4200 }, { 0x8001, 0x8101 } },
  { { 0x54505040, 0x5450A0A8 }, { 0x8001, 0x8009 } },
  { { 0x50404000, 0xA5A50000 }, { 0x8001, 0x8101 } },
  { { 0x55545450, 0xA0A05050 }, { 0x8001, 0x8009 } },
  { { 0x55545040, 0x5555A0A0 }, { 0x8001, 0x8009 } },
  { { 0x54504000, 0x5A5A5050 }, { 0x8001, 0x8101 } },
  { { 0x50400000, 0xAA550000 }, { 0x8001, 0x8101 } },
  { { 0x55555450, 0xAA555500 }, { 0x8001, 0x8101 } },
  { { 0x55544000, 0xAAAA5500 }, { 0x8001, 0x8041 } },
  { { 0x54400000, 0x90909090 }, { 0x8001, 0x8041 } },
  { { 0x55555440, 0x94949494 }, { 0x8001, 0x8041 } },
  { { 0x55550000, 0xA4A4A4A4 }, { 0x8001, 0x8021 } },
  { { 0x55555500, 0xA9A59450 }, { 0x8001, 0x8009 } },
  { { 0x55000000, 0x2A0A4250 }, { 0x8001, 0x0109 } },
  { { 0x55150100, 0xA5945040 }, { 0x8001, 0x8009 } },
  { { 0x00004054, 0x0A425054 }, { 0x0005, 0x0109 } },
  { { 0x15010000, 0xA5A5A500 }, { 0x0101, 0x8101 } },
  { { 0x00405054, 0x55A0A0A0 }, { 0x0005, 0x8009 } },
  { { 0x00004050, 0xA8A85454 }, { 0x0005, 0x8009 } },
  { { 0x15050100, 0x6A6A4040 }, { 0x0101, 0x0109 } },
  { { 0x05010000, 0xA4A45000 }, { 0x0101, 0x8041 } },
  { { 0x40505054, 0x1A1A0500 }, { 0x8001, 0x0501 } },
  { { 0x00404050, 0x0050A4A4 }, { 0x0005, 0x0029 } },
  { { 0x05010100, 0xAAA59090 }, { 0x0101, 0x8101 } },
  { { 0x14141414, 0x14696914 }, { 0x0005, 0x0141 } },
  { { 0x05141450, 0x69691400 }, { 0x0005, 0x0441 } },
  { { 0x01155440, 0xA08585A0 }, { 0x0101, 0x8101 } },
  { { 0x00555500, 0xAA821414 }, { 0x0101, 0x8021 } },
  { { 0x15014054, 0x50A4A450 }, { 0x0005, 0x8401 } },
  { { 0x05414150, 0x6A5A0200 }, { 0x0005, 0x8101 } },
  { { 0x44444444, 0xA9A58000 }, { 0x8001, 0x8101 } },
  { { 0x55005500, 0x5090A0A8 }, { 0x8001, 0x8009 } },
  { { 0x11441144, 0xA8A09050 }, { 0x0041, 0x8009 } },
  { { 0x05055050, 0x24242424 }, { 0x0101, 0x0421 } },
  { { 0x05500550, 0x00AA5500 }, { 0x0005, 0x0441 } },
  { { 0x11114444, 0x24924924 }, { 0x0101, 0x0501 } },
  { { 0x41144114, 0x24499224 }, { 0x8001, 0x0301 } },
  { { 0x44111144, 0x50A50A50 }, { 0x8001, 0x8401 } },
  { { 0x15055054, 0x500AA550 }, { 0x0005, 0x8041 } },
  { { 0x01055040, 0xAAAA4444 }, { 0x0101, 0x8009 } },
  { { 0x05041050, 0x66660000 }, { 0x0005, 0x8101 } },
  { { 0x05455150, 0xA5A0A5A0 }, { 0x0005, 0x8021 } },
  { { 0x14414114, 0x50A050A0 }, { 0x0005, 0x8009 } },
  { { 0x50050550, 0x69286928 }, { 0x8001, 0x8041 } },
  { { 0x41411414, 0x44AAAA44 }, { 0x8001, 0x8041 } },
  { { 0x00141400, 0x66666600 }, { 0x0041, 0x8101 } },
  { { 0x00041504, 0xAA444444 }, { 0x0041, 0x8009 } },
  { { 0x00105410, 0x54A854A8 }, { 0x0005, 0x8009 } },
  { { 0x10541000, 0x95809580 }, { 0x0041, 0x8021 } },
  { { 0x04150400, 0x96969600 }, { 0x0101, 0x8021 } },
  { { 0x50410514, 0xA85454A8 }, { 0x8001, 0x8021 } },
  { { 0x41051450, 0x80959580 }, { 0x8001, 0x8101 } },
  { { 0x05415014, 0xAA141414 }, { 0x0005, 0x8021 } },
  { { 0x14054150, 0x96960000 }, { 0x0005, 0x8401 } },
  { { 0x41050514, 0xAAAA1414 }, { 0x8001, 0x8021 } },
  { { 0x41505014, 0xA05050A0 }, { 0x8001, 0x8401 } },
  { { 0x40011554, 0xA0A5A5A0 }, { 0x8001, 0x8101 } },
  { { 0x54150140, 0x96000000 }, { 0x8001, 0xA001 } },
  { { 0x50505500, 0x40804080 }, { 0x8001, 0x8009 } },
  { { 0x00555050, 0xA9A8A9A8 }, { 0x0005, 0x9001 } },
  { { 0x15151010, 0xAAAAAA44 }, { 0x0005, 0x8009 } },
  { { 0x54540404, 0x2A4A5254 }, { 0x8001, 0x0109 } },
};

typedef struct
{
  guint64 low;
  guint64 high;
} Bits;

static inline guint
take (Bits *bits, int count)
{
  guint value = bits->low & ((1U << count) - 1);

  if (count > 0)
    *bits = (Bits){ bits->low >> count | bits->high << (64 - count), bits->high >> count };
  return value;
}

static void
read_endpoints (Bits *bits, const Mode *mode, guint8 ends[6][4])
{
  int n_ends = 2 * mode->subsets;
  guint p_bit = 0;

  for (int channel = 0; channel < 4; channel++)
    for (int end = 0; end < n_ends; end++)
      ends[end][channel] = take (bits, channel < 3 ? mode->colour_bits : mode->alpha_bits);

  for (int end = 0; end < n_ends; end++)
    {
      int extra = mode->p_bits > 0;

      if (mode->p_bits == 2 || (mode->p_bits == 1 && end % 2 == 0))
        p_bit = take (bits, 1);
      for (int channel = 0; channel < 4; channel++)
        {
          int stored = channel < 3 ? mode->colour_bits : mode->alpha_bits;
          guint top = ((guint) ends[end][channel] << extra | p_bit) << (8 - stored - extra);

          ends[end][channel] = stored > 0 ? top | top >> (stored + extra) : 255;
        }
    }
}

static void
read_weights (Bits *bits, int index_bits, guint anchors, guint8 weights[16])
{
  static const guint8 two[16] = { 0, 21, 43, 64 }, three[16] = { 0, 9, 18, 27, 37, 46, 55, 64 };
  static const guint8 four[16] = { 0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64 };
  const guint8 *table = index_bits == 2 ? two : index_bits == 3 ? three : four;

  for (int texel = 0; texel < 16; texel++)
    weights[texel] = table[take (bits, index_bits - (anchors >> texel & 1))];
}

void
wg_bc7_decode_block (const guint8 *block, WgColour texels[16])
{
  Bits bits;
  guint8 ends[6][4] = { 0 }, weights[2][16] = { 0 };

  /* A block without a mode is reserved. */
  memset (texels, 0, 16 * sizeof *texels);
  if (block[0] == 0)
    return;

  int number = g_bit_nth_lsf (block[0], -1);
  const Mode *mode = &modes[number];
  memcpy (&bits, block, sizeof bits);
  take (&bits, number + 1);
  guint partition = take (&bits, mode->partition_bits);
  guint rotation = take (&bits, mode->rotation_bits);
  gboolean selector = take (&bits, mode->selector_bits) != 0;
  guint32 subsets = mode->subsets > 1 ? partitions[partition].subsets[mode->subsets - 2] : 0;
  guint anchors = mode->subsets > 1 ? partitions[partition].anchors[mode->subsets - 2] : 1;

  read_endpoints (&bits, mode, ends);
  read_weights (&bits, mode->index_bits, anchors, weights[0]);
  if (mode->second_index_bits > 0)
    read_weights (&bits, mode->second_index_bits, 1, weights[1]);
  else
    memcpy (weights[1], weights[0], sizeof weights[0]);

  for (int texel = 0; texel < 16; texel++)
    {
      guint first = 2 * (subsets >> 2 * texel & 3);

      for (guint channel = 0; channel < 4; channel++)
        {
          guint weight = weights[selector != (channel == 3)][texel];
          guint value =
              ((64 - weight) * ends[first][channel] + weight * ends[first + 1][channel] + 32) >> 6;
          guint place = rotation == 0             ? channel
                        : channel == 3            ? rotation - 1
                        : channel == rotation - 1 ? 3
                                                  : channel;

          texels[texel] |= value << 8 * place;
        }
    }
}

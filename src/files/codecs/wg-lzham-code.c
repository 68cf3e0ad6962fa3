#include "files/codecs/wg-lzham-code.h"

#include <string.h>

#define FIRST_PERIOD 8
#define MAX_TOTAL 32768
#define MAX_BITS WG_LZHAM_MAX_CODE_BITS
#define SYMBOL_BITS 9

/* By rising count, and then by number. The last order is nearly right, so insertion is quick. */
static void
sort_symbols (WgLzhamCode *code)
{
  guint32 keys[WG_LZHAM_MAX_SYMBOLS];

  for (guint i = 0; i < code->n_symbols; i++)
    {
      guint32 key = code->counts[code->by_count[i]] << SYMBOL_BITS | code->by_count[i];
      guint place = i;

      for (; place > 0 && keys[place - 1] > key; place--)
        keys[place] = keys[place - 1];
      keys[place] = key;
    }
  for (guint i = 0; i < code->n_symbols; i++)
    code->by_count[i] = keys[i] & ((1 << SYMBOL_BITS) - 1);
}

static void
find_polar_lengths (WgLzhamCode *code)
{
  guint8 powers[WG_LZHAM_MAX_SYMBOLS];
  guint32 total = 0, sum = 0;

  for (guint i = 0; i < code->n_symbols; i++)
    {
      guint32 count = code->counts[code->by_count[i]];

      powers[i] = g_bit_storage (count) - 1;
      total += count;
      sum += 1U << powers[i];
    }

  guint top = g_bit_storage (total - 1);
  while (sum < 1U << top)
    for (guint i = code->n_symbols; i-- > 0 && sum < 1U << top;)
      if (sum + (1U << powers[i]) <= 1U << top)
        sum += 1U << powers[i]++;
  for (guint i = 0; i < code->n_symbols; i++)
    code->lengths[code->by_count[i]] = top - powers[i];
}

/* The sorted symbols are one queue, and the joined nodes, which follow them, are the other. */
static void
find_huffman_lengths (WgLzhamCode *code)
{
  guint n = code->n_symbols, leaf = 0, node = n;
  guint32 weights[2 * WG_LZHAM_MAX_SYMBOLS] = { 0 };
  guint16 parents[2 * WG_LZHAM_MAX_SYMBOLS] = { 0 };
  guint8 depths[2 * WG_LZHAM_MAX_SYMBOLS] = { 0 };

  for (guint i = 0; i < n; i++)
    weights[i] = code->counts[code->by_count[i]];
  for (guint joined = n; joined < 2 * n - 1; joined++)
    for (int side = 0; side < 2; side++)
      {
        guint child =
            leaf < n && (node == joined || weights[leaf] <= weights[node]) ? leaf++ : node++;

        weights[joined] += weights[child];
        parents[child] = joined;
      }
  for (guint i = 2 * n - 2; i-- > 0;)
    depths[i] = depths[parents[i]] + 1;
  for (guint i = 0; i < n; i++)
    code->lengths[code->by_count[i]] = depths[i];
}

static void
limit_lengths (WgLzhamCode *code, guint longest)
{
  guint tally[MAX_BITS + 1] = { 0 }, fullness = 0, dealt = 1;
  guint8 old[WG_LZHAM_MAX_SYMBOLS];

  memcpy (old, code->lengths, sizeof old);
  for (guint symbol = 0; symbol < code->n_symbols; symbol++)
    {
      tally[MIN (old[symbol], MAX_BITS)]++;
      fullness += 1U << (MAX_BITS - MIN (old[symbol], MAX_BITS));
    }
  for (; fullness > 1U << MAX_BITS; fullness--)
    {
      guint length = MAX_BITS - 1;

      while (tally[length] == 0)
        length--;
      tally[MAX_BITS]--;
      tally[length]--;
      tally[length + 1] += 2;
    }
  for (guint length = 1; length <= longest; length++)
    for (guint symbol = 0; symbol < code->n_symbols; symbol++)
      if (old[symbol] == length)
        {
          while (tally[dealt] == 0)
            dealt++;
          tally[dealt]--;
          code->lengths[symbol] = dealt;
        }
}

static void
assign_codewords (WgLzhamCode *code)
{
  guint16 next[MAX_BITS + 1] = { 0 };
  guint filled = 0;

  for (guint symbol = 0; symbol < code->n_symbols; symbol++)
    next[code->lengths[symbol]]++;
  code->first[1] = code->start[1] = 0;
  for (guint length = 1; length <= MAX_BITS; length++)
    {
      code->first[length + 1] = code->first[length] + (next[length] << (MAX_BITS - length));
      code->start[length + 1] = code->start[length] + next[length];
      next[length] = code->start[length];
    }
  for (guint symbol = 0; symbol < code->n_symbols; symbol++)
    code->by_codeword[next[code->lengths[symbol]]++] = symbol;

  for (guint i = 0; i < code->start[WG_LZHAM_TABLE_BITS + 1]; i++)
    {
      guint symbol = code->by_codeword[i], length = code->lengths[symbol];

      for (guint end = filled + (1U << (WG_LZHAM_TABLE_BITS - length)); filled < end; filled++)
        code->table[filled] = symbol * 32 + length;
    }
  memset (code->table + filled, 0, sizeof code->table - filled * sizeof *code->table);
}

static void
build (WgLzhamCode *code, WgLzhamMode mode)
{
  guint longest = 0;

  sort_symbols (code);
  if (mode.is_polar)
    find_polar_lengths (code);
  else
    find_huffman_lengths (code);
  for (guint symbol = 0; symbol < code->n_symbols; symbol++)
    longest = MAX (longest, code->lengths[symbol]);
  if (longest > MAX_BITS)
    limit_lengths (code, longest);
  assign_codewords (code);
}

static void
halve (WgLzhamCode *code)
{
  for (guint symbol = 0; symbol < code->n_symbols; symbol++)
    code->counts[symbol] = (code->counts[symbol] + 1) / 2;
}

void
wg_lzham_code_init (WgLzhamCode *code, guint n_symbols, WgLzhamMode mode)
{
  g_return_if_fail (code != NULL && n_symbols >= 2 && n_symbols <= WG_LZHAM_MAX_SYMBOLS);

  code->n_symbols = n_symbols;
  code->period = code->countdown = FIRST_PERIOD;
  for (guint symbol = 0; symbol < n_symbols; symbol++)
    {
      code->counts[symbol] = 1;
      code->by_count[symbol] = symbol;
    }
  build (code, mode);
}

void
wg_lzham_code_update (WgLzhamCode *code, WgLzhamMode mode)
{
  g_return_if_fail (code != NULL);

  guint n = code->n_symbols, total = 0;

  for (guint symbol = 0; symbol < n; symbol++)
    total += code->counts[symbol];
  if (total >= MAX_TOTAL)
    halve (code);
  build (code, mode);
  code->period = mode.is_fast ? MIN (2 * code->period, 32 * (MAX (n, 64) + 6))
                              : MIN (5 * code->period / 4, 12 * (MAX (n, 24) + 6));
  code->countdown = code->period;
}

void
wg_lzham_code_soften (WgLzhamCode *code)
{
  g_return_if_fail (code != NULL);

  halve (code);
  code->period = code->countdown = FIRST_PERIOD;
}

/* LZHAM's adaptive prefix codes. Each counts the symbols that pass through it, and is rebuilt from
 * those counts at growing intervals. A code is a plain struct that owns no memory. */
#pragma once

#include <glib.h>

#define WG_LZHAM_MAX_SYMBOLS 314
#define WG_LZHAM_MAX_CODE_BITS 16
#define WG_LZHAM_TABLE_BITS 8

/* The two bits at the start of a stream, which hold for all of its codes. */
typedef struct
{
  gboolean is_fast;  /* Codes are rebuilt less often. */
  gboolean is_polar; /* Lengths come from polar coding, and not from Huffman's method. */
} WgLzhamMode;

typedef struct
{
  guint n_symbols;
  guint period;
  guint countdown;
  guint32 counts[WG_LZHAM_MAX_SYMBOLS];
  guint8 lengths[WG_LZHAM_MAX_SYMBOLS];
  guint16 by_count[WG_LZHAM_MAX_SYMBOLS];    /* the symbols, as they were last sorted */
  guint16 by_codeword[WG_LZHAM_MAX_SYMBOLS]; /* the symbols, by length and then by number */
  /* For each length: its first codeword, shifted up to 16 bits, and where its symbols start in
   * `by_codeword`. */
  guint32 first[WG_LZHAM_MAX_CODE_BITS + 2];
  guint16 start[WG_LZHAM_MAX_CODE_BITS + 2];
  /* By the next bits: a symbol times 32 plus its length, or 0 where the codeword is longer. */
  guint16 table[1 << WG_LZHAM_TABLE_BITS];
} WgLzhamCode;

void wg_lzham_code_init (WgLzhamCode *code, guint n_symbols, WgLzhamMode mode);
/* For when the countdown has reached 0. */
void wg_lzham_code_update (WgLzhamCode *code, WgLzhamMode mode);
/* Halves the counts and makes the next update come soon. The codewords stay until then. */
void wg_lzham_code_soften (WgLzhamCode *code);

static inline void
wg_lzham_code_count (WgLzhamCode *code, guint symbol, WgLzhamMode mode)
{
  code->counts[symbol]++;
  if (G_UNLIKELY (--code->countdown == 0))
    wg_lzham_code_update (code, mode);
}

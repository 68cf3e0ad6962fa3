/* What an LZHAM stream has learnt so far: the odds of its flags, and its codes. The decoder and the
 * test files' encoder keep one each, in step. */
#pragma once

#include "files/codecs/wg-lzham-code.h"

#define WG_LZHAM_STATES 12
/* The states from here up are those that follow a match. */
#define WG_LZHAM_AFTER_MATCH 7
#define WG_LZHAM_ODDS_BITS 11
#define WG_LZHAM_ODDS_SHIFT 5

typedef enum
{
  WG_LZHAM_FLAG_REPEAT,   /* The distance is one of the last four, */
  WG_LZHAM_FLAG_FIRST,    /* the latest of them, */
  WG_LZHAM_FLAG_ONE_BYTE, /* and the length is 1. */
  WG_LZHAM_FLAG_SECOND,
  WG_LZHAM_FLAG_THIRD,
  WG_LZHAM_FLAG_MATCH, /* There are 64 of these, by the last byte. */
  WG_LZHAM_N_FLAGS = WG_LZHAM_FLAG_MATCH + 64,
} WgLzhamFlag;

typedef enum
{
  WG_LZHAM_CODE_LITERAL = 0,         /* 64, by the last two bytes */
  WG_LZHAM_CODE_DELTA = 64,          /* 64, by the two bytes at the latest distance */
  WG_LZHAM_CODE_REPEAT_LENGTH = 128, /* 2, by whether a match came last */
  WG_LZHAM_CODE_LONG_LENGTH = 130,   /* 2, likewise */
  WG_LZHAM_CODE_MAIN = 132,
  WG_LZHAM_CODE_LOW_DISTANCE,
  WG_LZHAM_N_CODES,
} WgLzhamCodeId;

typedef struct
{
  WgLzhamMode mode;
  guint16 odds[WG_LZHAM_STATES][WG_LZHAM_N_FLAGS];
  /* A small file uses few of the codes, so each is built when it is first needed. */
  guint8 is_built[WG_LZHAM_N_CODES];
  WgLzhamCode codes[WG_LZHAM_N_CODES];
} WgLzhamModel;

/* Puts everything but the mode as it is at the start of a stream. */
void wg_lzham_model_reset (WgLzhamModel *model);
void wg_lzham_model_soften (WgLzhamModel *model);
void wg_lzham_model_build_code (WgLzhamModel *model, guint id);

static inline WgLzhamCode *
wg_lzham_model_get_code (WgLzhamModel *model, guint id)
{
  if (G_UNLIKELY (!model->is_built[id]))
    wg_lzham_model_build_code (model, id);
  return &model->codes[id];
}

static inline guint
wg_lzham_state_after_literal (guint state)
{
  return state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
}

/* Guessing how bytes of an unknown form divide into records. It reads only a sample of them, but
 * it reads, so it is for a worker. */
#pragma once

#include "base/wg-source.h"

typedef struct
{
  guint stride;
  gint64 count;
  /* The share of the bytes that their column and the record before them predict, from 0 to 1. */
  double regularity;
  char *layout; /* the types that its columns seem to have */
} WgStrideGuess;

/* Returns a new array with a WgStrideGuess for each record size that divides the length, the most
 * regular first. If `only` is not 0, it has one for that size alone. The array owns the layouts. */
GArray *wg_strides_rank (const WgLocation *data, guint only, gboolean big_endian, GError **error);

/* Two pictures with all their mips and differences, ready to be shown without touching a file.
 * Either may be lacking. Its maker fills it in; afterwards it never changes. */
#pragma once

#include "packs/findings/wg-comparison.h"

typedef enum
{
  WG_SIDE_ORIGINAL,
  WG_SIDE_OTHER,
  WG_SIDE_THIRD, /* shown between them and not compared: a package's compressed mips */
  WG_N_SIDES,
} WgSideIndex;

typedef struct
{
  char *label; /* NULL if there is no such side */
  WgTexture *texture;
  WgImage *mips[WG_MAX_MIPS]; /* RGBA, masked */
} WgSide;

/* The heat map's last colour stands for this many levels or more. */
#define WG_HEAT_RANGE 64
/* Besides the marks of an overlay, a mask difference has this index where both are opaque. */
#define WG_MARK_OPAQUE 3

typedef struct
{
  WgSide sides[WG_N_SIDES];
  WgCompareFlags flags; /* for the maker to set, where the rules call for any */
  /* A level is a mip of the longer chain, with the other's mip that is nearest in size. */
  int n_levels;
  WgImage *heat[WG_MAX_MIPS]; /* indexed by the largest difference of any channel */
  WgImage *masks[WG_MAX_MIPS];
  WgCompareResult *comparison; /* NULL, like those two, unless there are both sides */

  char *sentence; /* whether the game uses the file, or why there is nothing to compare */
  gboolean is_fault;
  char *watched; /* the file whose saving makes this stale, or NULL */
} WgPairing;

WgPairing *wg_pairing_new (void);
void wg_pairing_free (WgPairing *pairing);
/* Takes ownership of `texture`, which may be NULL. */
void wg_pairing_set_side (WgPairing *pairing,
                          WgSideIndex side,
                          const char *label,
                          WgTexture *texture);
void wg_pairing_add_sentence (WgPairing *pairing, const char *sentence, gboolean is_fault);
/* Decodes and compares the sides. One that cannot be decoded is dropped, with a sentence. */
void wg_pairing_load (WgPairing *pairing);

/* The image is borrowed, or NULL if there is no such side. */
WgImage *wg_pairing_get_image (const WgPairing *pairing, WgSideIndex side, int level);
/* Returns the larger of the two at that level. */
WgImage *wg_pairing_get_finest (const WgPairing *pairing, int level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPairing, wg_pairing_free)

/* The checks behind a comparison. Each judges against the original, and adds at most one finding.
 * Their thresholds are set by the accuracy test: see docs/verification.md. */
#pragma once

#include "image/wg-resample.h"
#include "image/wg-texture.h"
#include "packs/findings/wg-finding.h"

/* Two pictures under comparison. All are RGBA, and borrowed. */
typedef struct
{
  WgImage *original; /* these two are on one grid, no finer than either picture */
  WgImage *other;
  WgImage *fine; /* the other at its own size */
  gboolean has_transparency;
  gboolean want_overlays;
  GPtrArray *findings;
  /* Where `fine` had to be averaged down: the columns and the rows that the seam check looks at, as
   * they are stored. Otherwise NULL. */
  WgImage *seam_lines[2];
  const WgTexture *stored; /* in the same case, the file itself */
  gboolean wants_alpha;    /* the other is meant to be blended, so it may have alpha of its own */
} WgPair;

#define WG_SEAM_LINES 32

/* Two pictures averaged down to a grid on which added detail and compression no longer show, each
 * over only the texels that are visible in both. Those along the mask's edge are left out too, so
 * that a fringe is not taken for another picture or a tint. */
typedef struct
{
  WgImage *original;
  WgImage *other;
  gboolean is_all_edge; /* the shapes are too thin for that, so the edge is in */
} WgThumbnails;

WgThumbnails wg_thumbnails_make (const WgPair *pair);
/* The same with the edge in. Enlarging trades light between a narrow inside and its edge, so a
 * fault of the inside counts only if these have it too. */
WgThumbnails wg_thumbnails_make_with_edge (const WgPair *pair);
void wg_thumbnails_clear (WgThumbnails *small);
/* Returns an overlay that hatches the cells which differ by `least` levels or more. */
WgImage *wg_thumbnails_mark_differences (const WgThumbnails *small, int least);

/* Those that return a value say whether they found something. */
gboolean wg_find_content (const WgPair *pair, const WgThumbnails *small);
void wg_find_colour (const WgPair *pair, const WgThumbnails *small);
void wg_find_mask (const WgPair *pair);
void wg_find_fringe (const WgPair *pair, const WgThumbnails *small);
void wg_find_seam (const WgPair *pair);
/* Which of a picture's `n_fine` columns or rows is number `index` of those, where the pair's grid
 * has `n_lines`. */
int wg_seam_choose_line (int index, int n_lines, int n_fine);
/* `base` is level 0 at any size. */
gboolean wg_find_unlike_mip (const WgPair *pair, WgImage *base, WgImage *mip, int level);

/* Whether two pictures on one grid are transparent in the same places, but for rounded corners. */
gboolean wg_masks_agree (const WgImage *original, const WgImage *other);
/* An overlay of where they are not. */
WgImage *wg_mask_difference (const WgImage *original, const WgImage *other);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgThumbnails, wg_thumbnails_clear)

/* One texture judged against another, aligned in UV space whatever their sizes. */
#pragma once

#include "image/wg-metrics.h"
#include "image/wg-texture.h"
#include "packs/findings/wg-finding.h"

typedef enum
{
  WG_COMPARE_OVERLAYS = 1 << 0,
  /* For an audit: no picture is held at more than the sides in wg-limits.h. */
  WG_COMPARE_BOUNDED = 1 << 1,
  WG_COMPARE_NO_METRICS = 1 << 2,
  WG_COMPARE_MIPS_MADE = 1 << 3,    /* the renderer makes the mips that a file lacks */
  WG_COMPARE_ALPHA_WANTED = 1 << 4, /* a flags file asks for the replacement's own alpha */
} WgCompareFlags;

typedef struct
{
  WgMetrics metrics;
  GPtrArray *findings;
  /* Whether the original was taken as masked. A surface can mask a texture without bMasked, so that
   * is assumed where the other is transparent just where the original has its mask index. */
  gboolean masked;
} WgCompareResult;

WgCompareResult *wg_compare (const WgTexture *original,
                             const WgTexture *other,
                             WgCompareFlags flags,
                             GError **error);
void wg_compare_result_free (WgCompareResult *comparison);
/* About how much memory a bounded comparison takes. */
gsize wg_compare_estimate_bytes (const WgTexture *original, const WgTexture *other);

/* A mip as RGBA, past the image cache, and halved until neither side exceeds `max_side`. */
WgImage *wg_compare_load (
    const WgTexture *texture, int mip, gboolean mask, int max_side, GError **error);
/* For a masked texture whose CompMips are not: what is lost, as a sentence. Otherwise NULL. */
char *wg_compare_check_compressed_mask (const WgTexture *texture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCompareResult, wg_compare_result_free)

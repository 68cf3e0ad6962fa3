/* Measures how near two borrowed RGBA pictures of one size are. Colours are multiplied by alpha
 * first, so what lies under a mask does not count. */
#pragma once

#include "base/json/wg-json.h"
#include "image/wg-image.h"

typedef struct
{
  double psnr; /* in dB, over red, green, blue and, if either has any, alpha; infinite if equal */
  double ssim; /* of luma, the mean over windows of 8 × 8 texels that lie 4 apart */
} WgMetrics;

/* `has_transparency` says whether either has any. */
WgMetrics wg_metrics_measure (WgImage *a, WgImage *b, gboolean has_transparency);
/* Returns a new reference, which is to `image` itself if it is opaque. */
WgImage *wg_premultiply (WgImage *image);
/* Returns the method, as a static sentence for reports. */
const char *wg_metrics_describe (void);
/* Returns a new string, such as "PSNR 31.2 dB" or "Identical". */
char *wg_metrics_format_psnr (const WgMetrics *metrics);
/* Adds the members "psnr" and "ssim". `metrics` may be NULL. */
void wg_metrics_write_json (const WgMetrics *metrics, JsonBuilder *builder);

/* A level's light, rebuilt from its light actors and shadow bits. Where each lightmap lies in the
 * atlases is known before any is built, so that geometry never has to wait for them. */
#pragma once

#include "unreal/levels/wg-level.h"

#define WG_ATLAS_SIDE 1024

/* A lightmap's first texel. Its edges are repeated one texel further out. */
typedef struct
{
  int atlas; /* -1 for a surface without light */
  int x;
  int y;
} WgLightPlace;

/* An array of WgLightPlace, by surface. What is beyond the limits gets none, and a problem. */
GArray *wg_lightmaps_place (const WgLevel *level, WgProblems *problems);
/* The atlases, as RGBA images, built on every core. NULL if it fails or is cancelled. */
GPtrArray *wg_lightmaps_build (const WgLevel *level,
                               const GArray *places,
                               GCancellable *cancellable,
                               GError **error);
/* One surface's lightmap, cut from ATLASES; NULL if it has none. */
WgImage *wg_lightmaps_cut (const WgLevel *level,
                           const GArray *places,
                           const GPtrArray *atlases,
                           guint surface);

/* A level's light, rebuilt from its light actors and shadow bits. Where each lightmap lies in the
 * atlases is known before any is built, so that geometry never has to wait for them. The caller
 * owns each result. */
#pragma once

#include "unreal/actors/wg-mover.h"

#define WG_ATLAS_SIDE 1024

/* A lightmap's first texel. Its edges are repeated one texel further out. */
typedef struct
{
  int atlas; /* -1 for a surface without light */
  int x;
  int y;
} WgLightPlace;

/* Returns a WgLightPlace for each surface of the world, and then for those of each of `movers`,
 * which may be NULL. What is beyond the limits gets none, and a problem. */
GArray *wg_lightmaps_place (const WgUnrealWorld *world,
                            const GPtrArray *movers,
                            WgProblems *problems);
/* Returns the atlases, as RGBA images, built on every core, or NULL if it fails or is cancelled. */
GPtrArray *wg_lightmaps_build (const WgUnrealWorld *world,
                               const GPtrArray *movers,
                               const GArray *places,
                               GCancellable *cancellable,
                               GError **error);
/* Returns one surface's lightmap, cut from `atlases`, or NULL if it has none. */
WgImage *wg_lightmaps_cut (const WgUnrealWorld *world,
                           const GArray *places,
                           const GPtrArray *atlases,
                           guint surface);

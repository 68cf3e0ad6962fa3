/* How each face of a map is lit, and its lightmaps as atlases for the renderer. All of a face's
 * light styles are added up. A WgMapLight borrows its geometry, and never changes once it is
 * shared. */
#pragma once

#include "bsp/world/geometry/wg-map-geometry.h"
#include "bsp/world/light/wg-light-paint.h"

typedef enum
{
  WG_LIT_FULLY,
  WG_LIT_BLACK,
  WG_LIT_BY_BLOCK,
  WG_LIT_BY_PAGE,
  WG_LIT_BY_VERTICES,
  WG_LIT_BY_NORMALS, /* made up, so that a map without light still shows its shapes */
  WG_N_LIGHTINGS,
} WgLighting;

typedef struct
{
  const WgMapGeometry *geometry;
  WgLocation data;     /* the samples; it has no source if the map has none */
  const char *lump;    /* the name of the lump that they are in, or NULL for a file beside it */
  WgLightBlocks *list; /* may be NULL */
  GArray *tiles;       /* a WgLightTile for each face, or for each page */
  GArray *atlases;     /* the size of each, as two ints */

  /*< private >*/
  GBytes *samples;
} WgMapLight;

/* `coloured` is Quake's NAME.lit, or NULL. Light that cannot be read is absent, and is added to
 * `problems`, which may be NULL. It may block. */
WgMapLight *wg_map_light_load (const WgMapGeometry *geometry,
                               WgSource *coloured,
                               WgProblems *problems);
/* This is for a Quake 3 map that keeps its pages in files. `pages` has a WgImage or NULL for each,
 * and is borrowed. */
WgMapLight *wg_map_light_new_for_pages (const WgMapGeometry *geometry, const GPtrArray *pages);
void wg_map_light_free (WgMapLight *light);

WgLighting wg_map_light_get_lighting (const WgMapLight *light, guint face);
/* Returns NULL unless the face is lit by a block or a page. The result is borrowed. */
const WgLightTile *wg_map_light_get_tile (const WgMapLight *light, guint face);
/* Returns the atlas that a face is drawn with, or WG_NO_LIGHTMAP. */
int wg_map_light_get_atlas (const WgMapLight *light, guint face);
/* Gives the vertices of a face's shape their place in that atlas, or their light as a colour in
 * which 128 is full light. */
void wg_map_light_apply (const WgMapLight *light, guint face, WgFaceShape *shape);
/* Returns the samples in one block of each drawn face of the world, or -1 if it has no blocks. */
gint64 wg_map_light_count_samples (const WgMapLight *light);

/* Returns the atlases, as for wg_model_set_lightmaps (). It fails only if it is cancelled. */
GPtrArray *wg_map_light_paint (const WgMapLight *light, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMapLight, wg_map_light_free)

#include "render/wg-facets-mips.h"

#define TOLERANCE (1.0 / 128)
#define LEVEL_BOUND 24

typedef struct
{
  WgFacets *facets;
  WgMipFunc level;
  gconstpointer data;
  int last_mip;
} Cutter;

static WgFacet
crop (const WgFacet *facet, WgRect part)
{
  WgFacet tile = *facet;

  for (int plane = FACET_EDGE_0; plane <= FACET_BLUE; plane += 3)
    tile.words[plane] += tile.words[plane + 1] * part.x + tile.words[plane + 2] * part.y;
  tile.words[FACET_LEFT] += part.x;
  tile.words[FACET_TOP] += part.y;
  tile.words[FACET_WIDTH] = part.width;
  tile.words[FACET_HEIGHT] = part.height;
  return tile;
}

static gboolean
is_empty (const WgFacet *tile)
{
  for (const guint32 *edge = tile->words + FACET_EDGE_0; edge < tile->words + FACET_DEPTH;
       edge += 3)
    if ((int) (edge[0] + ((int) edge[1] > 0 ? edge[1] * (tile->words[FACET_WIDTH] - 1) : 0) +
               ((int) edge[2] > 0 ? edge[2] * (tile->words[FACET_HEIGHT] - 1) : 0)) < 0)
      return TRUE;
  return FALSE;
}

static void
cut (const Cutter *cutter, WgFacet tile)
{
  WgRect box = wg_facet_get_box (&tile);
  double half[] = { (box.width - 1) / 2.0, (box.height - 1) / 2.0 }, levels[3][3], worst = 0;

  if (is_empty (&tile))
    return;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      levels[row][column] =
          fmax (-LEVEL_BOUND, fmin (cutter->level (box.x + 0.5 + column * half[0],
                                                   box.y + 0.5 + row * half[1], cutter->data),
                                    LEVEL_BOUND));

  double across = (levels[1][2] - levels[1][0]) / 2, down = (levels[2][1] - levels[0][1]) / 2;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      {
        double flat = levels[1][1] + across * (column - 1) + down * (row - 1);

        worst = fmax (worst, fabs (CLAMP (flat, 0, cutter->last_mip) -
                                   CLAMP (levels[row][column], 0, cutter->last_mip)));
      }
  if (worst <= TOLERANCE || MAX (box.width, box.height) <= 2)
    {
      double plane[] = { levels[1][1] - across - down, across / MAX (half[0], 0.5),
                         down / MAX (half[1], 0.5) };

      for (int i = 0; i < 3; i++)
        tile.words[FACET_LEVEL + i] = lrint (plane[i] * (1 << SHADE_BITS));
      wg_facets_add_facet (cutter->facets, &tile, FALSE);
      return;
    }

  /* Across the greater bend; where neither explains the error, across the longer side. */
  double bend_across = fabs (levels[1][0] + across - levels[1][1]),
         bend_down = fabs (levels[0][1] + down - levels[1][1]);
  gboolean sideways = MIN (box.width, box.height) > 2 && fmax (bend_across, bend_down) > worst / 2
                          ? bend_across > bend_down
                          : box.width > box.height;
  WgRect first = { 0, 0, box.width >> sideways, box.height >> !sideways };
  WgRect second = { sideways * first.width, !sideways * first.height };

  second.width = box.width - second.x;
  second.height = box.height - second.y;
  cut (cutter, crop (&tile, first));
  cut (cutter, crop (&tile, second));
}

void
wg_facets_add_mipmapped_triangle (WgFacets *facets,
                                  const WgFacetVertex corners[3],
                                  WgMipFunc level,
                                  gconstpointer data)
{
  guint first = facets->items->len;

  wg_facets_add_triangle (facets, corners);

  WgFacetBatch *batch = &g_array_index (facets->batches, WgFacetBatch, facets->batches->len - 1);
  Cutter cutter = { facets, level, data, wg_paint_get_params (&batch->paint).last_mip };
  guint count = facets->items->len - first;
  if (count == 0)
    return;

  g_autofree WgFacet *whole =
      g_memdup2 (&g_array_index (facets->items, WgFacet, first), count * sizeof (WgFacet));
  g_array_set_size (facets->items, first);
  batch->n_facets -= count;
  for (guint i = 0; i < count; i++)
    cut (&cutter, whole[i]);
}

#include "render/cpu/wg-cpu-mesh.h"

#include <stdbool.h>

/* Copies by value, so that the compiler knows that writing pixels cannot change them. */
typedef struct
{
  WgFacet facet;
  WgImage image;
  int width;
  int height;
  int smoothed;
  int cut_out;
} Facet;

static inline WgColour
fetch (const WgImage *image, int x, int y)
{
  gsize texel = (gsize) y * image->width + x;

  return image->indices != NULL ? image->palette[image->indices[texel]] : image->colours[texel];
}

#define PURE static inline __attribute__ ((always_inline))
#define FACET const Facet *
#define WORD(index) facet->facet.words[index]
#define PAINT(name) facet->name
#define TO_INT(value) ((int) (value))
#define TO_UINT(value) ((uint) (value))
#define FETCH(x, y) fetch (&facet->image, x, y)
#define DIVIDE(a, b, bits) (((guint64) (a) << (bits)) / (b))

#include "shaders/facet-pixel.glsl"

static Facet
prepare (const WgPaint *paint)
{
  if (paint->image == NULL)
    return (Facet){ .width = 0 };
  return (Facet){
    .image = *paint->image, paint->image->width, paint->image->height, paint->smooth, paint->cut_out
  };
}

/* DEPTHS covers AREA. */
PURE void
draw_facet (WgImage *target, WgRect area, int *depths, const Facet *facet, int textured)
{
  WgRect box = wg_facet_get_box (&facet->facet), part = wg_rect_intersect (box, area);

  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      {
        if (!facet_covers (facet, x - box.x, y - box.y))
          continue;

        int depth = facet_depth (facet, x - box.x, y - box.y),
            *nearest = depths + (gsize) (y - area.y) * area.width + (x - area.x);
        WgColour colour =
            depth <= *nearest ? facet_colour (facet, x - box.x, y - box.y, textured) : 0;
        if (colour == 0)
          continue;
        *nearest = depth;
        target->colours[(gsize) y * target->width + x] = colour;
      }
}

void
wg_cpu_mesh_draw (WgImage *target, WgRect area, const WgMesh *mesh)
{
  gsize n_pixels = (gsize) area.width * area.height;

  if (n_pixels == 0)
    return;

  g_autofree int *depths = memset (g_new (int, n_pixels), 0x7F, n_pixels * sizeof (int));
  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgBatch *batch = &g_array_index (mesh->batches, WgBatch, i);
      Facet facet = prepare (&batch->paint);

      for (guint j = batch->first_facet; j < batch->first_facet + batch->n_facets; j++)
        {
          const WgFacet *next = &g_array_index (mesh->facets, WgFacet, j);
          int top = next->words[FACET_TOP], height = next->words[FACET_HEIGHT];

          if (top >= area.y + area.height || top + height <= area.y)
            continue;
          facet.facet = *next;
          if (facet.width > 0)
            draw_facet (target, area, depths, &facet, TRUE);
          else
            draw_facet (target, area, depths, &facet, FALSE);
        }
    }
}

WgTag
wg_cpu_mesh_pick (const WgMesh *mesh, int x, int y)
{
  WgTag found = WG_NO_TAG;
  int nearest = G_MAXINT;

  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgBatch *batch = &g_array_index (mesh->batches, WgBatch, i);
      Facet facet = prepare (&batch->paint);

      for (guint j = batch->first_facet; j < batch->first_facet + batch->n_facets; j++)
        {
          WgRect box = wg_facet_get_box (&g_array_index (mesh->facets, WgFacet, j));

          if (g_array_index (mesh->tags, WgTag, j).group < 0 || !wg_rect_contains (box, x, y))
            continue;
          facet.facet = g_array_index (mesh->facets, WgFacet, j);
          int depth = facet_depth (&facet, x - box.x, y - box.y);
          if (facet_covers (&facet, x - box.x, y - box.y) && depth <= nearest &&
              facet_colour (&facet, x - box.x, y - box.y, facet.width > 0) != 0)
            {
              nearest = depth;
              found = g_array_index (mesh->tags, WgTag, j);
            }
        }
    }
  return found;
}

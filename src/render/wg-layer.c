#include "render/wg-layer.h"

#include <math.h>

#define MOST_FRACTION_BITS 24
/* Far outside any screen, and small enough that sums of two stay in an int. */
#define FAR_AWAY 5e8

G_STATIC_ASSERT (sizeof (struct WgLayerParams) % 16 == 0);

WgRect
wg_rect_intersect (WgRect a, WgRect b)
{
  int left = MAX (a.x, b.x), top = MAX (a.y, b.y);

  return (WgRect){ left, top, MAX (0, MIN (a.x + a.width, b.x + b.width) - left),
                   MAX (0, MIN (a.y + a.height, b.y + b.height) - top) };
}

WgRect
wg_rect_grow (WgRect rect, int margin)
{
  return (WgRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                   rect.height + 2 * margin };
}

gboolean
wg_rect_contains (WgRect rect, int x, int y)
{
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static int
first_pixel_from (double edge)
{
  return (int) ceil (CLAMP (edge, -FAR_AWAY, FAR_AWAY) - 0.5);
}

WgRect
wg_placement_cover (const WgPlacement *placement, WgRect texels)
{
  int left = first_pixel_from (placement->x + texels.x * placement->zoom_x);
  int top = first_pixel_from (placement->y + texels.y * placement->zoom_y);
  int right = first_pixel_from (placement->x + (texels.x + texels.width) * placement->zoom_x);
  int bottom = first_pixel_from (placement->y + (texels.y + texels.height) * placement->zoom_y);

  return (WgRect){ left, top, right - left, bottom - top };
}

static void
set_axis (double offset, double zoom, int shift, int *base, int *first, int *step)
{
  double position = (offset + 0.5) / zoom;

  *base = (int) floor (position) - 1;
  *first = (int) ldexp (position - *base, shift);
  *step = (int) lround (ldexp (1 / zoom, shift));
}

WgLayer
wg_layer_make (WgImage *image, const WgPlacement *placement, WgRect area, const WgLayerStyle *style)
{
  /* The fewer texels are in view, the more bits are left for the fraction. */
  double span =
      MAX ((area.width + 1) / placement->zoom_x, (area.height + 1) / placement->zoom_y) + 3;
  gboolean indexed = image->indices != NULL;
  struct WgLayerParams params = {
    .left = area.x,
    .top = area.y,
    .shift = CLAMP (31 - (int) g_bit_storage ((gulong) span), 8, MOST_FRACTION_BITS),
    .width = image->width,
    .height = image->height,
    .wrap = style->wrap,
    .use_alpha = style->use_alpha,
    .mask_index = style->mask_index,
    .channel = style->channel == WG_CHANNEL_INDEX && !indexed ? WG_CHANNEL_ALL : style->channel,
    .lit_index = indexed ? style->lit_index : WG_NO_INDEX,
    .lit_colour = style->lit_colour,
    .grid = style->grid,
    .checker_shift = style->checker_shift,
    .backdrop_even = style->backdrop[0],
    .backdrop_odd = style->backdrop[1],
  };

  set_axis (area.x - placement->x, placement->zoom_x, params.shift, &params.base_x, &params.first_x,
            &params.step_x);
  set_axis (area.y - placement->y, placement->zoom_y, params.shift, &params.base_y, &params.first_y,
            &params.step_y);
  return (WgLayer){ image, style->smooth, params };
}

void
wg_layer_find_texel (const WgLayer *layer, int x, int y, int *texel_x, int *texel_y)
{
  const struct WgLayerParams *params = &layer->params;
  int column =
      params->base_x + ((params->first_x + (x - params->left) * params->step_x) >> params->shift);
  int row =
      params->base_y + ((params->first_y + (y - params->top) * params->step_y) >> params->shift);

  *texel_x = CLAMP (column, 0, params->width - 1);
  *texel_y = CLAMP (row, 0, params->height - 1);
}

WgRect
wg_rect_unite (WgRect a, WgRect b)
{
  int x = MIN (a.x, b.x), y = MIN (a.y, b.y);

  return (WgRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                   MAX (a.y + a.height, b.y + b.height) - y };
}

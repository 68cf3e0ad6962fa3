#include "render/wg-stack.h"

#include "render/wg-world-paint.h"

#include <math.h>

WgStack *
wg_stack_new (void)
{
  WgStack *stack = g_new0 (WgStack, 1);

  for (int i = 0; i < STACK_LAYERS; i++)
    stack->params.layers[i].strength = -1;
  stack->spans = g_array_new (FALSE, FALSE, sizeof (WgRect));
  return stack;
}

void
wg_stack_free (WgStack *stack)
{
  for (int i = 0; i < STACK_LAYERS; i++)
    g_clear_pointer (&stack->images[i], wg_image_unref);
  g_array_unref (stack->spans);
  g_free (stack);
}

static guint32
fix (double value, int layer)
{
  double turns = layer == STACK_LIGHT ? value / 65536 : value;

  return isfinite (turns) ? (guint32) llrint ((turns - floor (turns)) * 4294967296.0) : 0;
}

void
wg_stack_set_layer (WgStack *stack,
                    int layer,
                    WgImage *image,
                    WgGradient s,
                    WgGradient t,
                    int strength,
                    gboolean smooth)
{
  g_return_if_fail (stack != NULL);

  stack->images[layer] = wg_image_ref (image);
  stack->params.layers[layer] =
      (struct WgStackLayer){ fix (s.first + (s.across + s.down) / 2, layer),
                             fix (s.across, layer),
                             fix (s.down, layer),
                             image->width,
                             fix (t.first + (t.across + t.down) / 2, layer),
                             fix (t.across, layer),
                             fix (t.down, layer),
                             image->height,
                             strength,
                             smooth };
}

static int
first_pixel_from (double edge, int least, int most)
{
  return (int) fmin (fmax (ceil (edge - 0.5), least), most);
}

void
wg_stack_add_polygon (WgStack *stack, const double (*corners)[2], int n_corners, WgRect clip)
{
  double top = INFINITY, bottom = -INFINITY;

  for (int i = 0; i < n_corners; i++)
    {
      top = fmin (top, corners[i][1]);
      bottom = fmax (bottom, corners[i][1]);
    }
  for (int y = first_pixel_from (top, clip.y, clip.y + clip.height);
       y < first_pixel_from (bottom, clip.y, clip.y + clip.height); y++)
    {
      double left = INFINITY, right = -INFINITY;

      for (int i = 0; i < n_corners; i++)
        {
          /* Each edge is followed downwards, so that two polygons that share it agree on it. */
          const double *a = corners[i], *b = corners[(i + 1) % n_corners];
          const double *upper = a[1] < b[1] ? a : b, *lower = a[1] < b[1] ? b : a;

          if (upper[1] <= y + 0.5 && y + 0.5 < lower[1])
            {
              double x =
                  upper[0] + (lower[0] - upper[0]) * (y + 0.5 - upper[1]) / (lower[1] - upper[1]);

              left = fmin (left, x);
              right = fmax (right, x);
            }
        }

      int x = first_pixel_from (left, clip.x, clip.x + clip.width);
      WgRect span = { x, y, first_pixel_from (right, clip.x, clip.x + clip.width) - x, 1 };
      if (span.width > 0)
        g_array_append_val (stack->spans, span);
    }
}

WgColour
wg_stack_get_layer_colour (int layer)
{
  static const WgColour colours[STACK_LAYERS] = { WG_BASE_GRID_COLOUR,    WG_MACRO_GRID_COLOUR,
                                                  WG_RGB (255, 255, 255), WG_RGB (50, 220, 255),
                                                  WG_RGB (90, 240, 130),  WG_RGB (176, 150, 255) };

  g_return_val_if_fail (layer >= 0 && layer < STACK_LAYERS, 0);

  return colours[layer];
}

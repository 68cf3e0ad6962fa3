#include "image/wg-mip-stack.h"

int
wg_mip_stack_count_levels (int width, int height)
{
  return g_bit_storage (MAX (width, height));
}

static WgColour
average (WgColour a, WgColour b, WgColour c, WgColour d)
{
  const guint32 even = 0x00FF00FF, half = 0x00020002;
  guint32 low = (a & even) + (b & even) + (c & even) + (d & even) + half;
  guint32 high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + half;

  return (low >> 2 & even) | (high >> 2 & even) << 8;
}

WgImage *
wg_mip_stack_new (const WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  int n_levels = wg_mip_stack_count_levels (image->width, image->height);
  WgImage *stack =
      wg_image_new_rgba (image->width, WG_MIP_STACK_TOP (image->height, n_levels - 1) + 1);
  gsize stride = image->width;

  memset (stack->colours, 0, wg_image_count_bytes (stack));
  memcpy (stack->colours, image->colours, wg_image_count_bytes (image));
  for (int level = 1; level < n_levels; level++)
    {
      const WgColour *larger =
          stack->colours + stride * WG_MIP_STACK_TOP (image->height, level - 1);
      WgColour *smaller = stack->colours + stride * WG_MIP_STACK_TOP (image->height, level);
      gsize right = image->width >> level > 0, below = image->height >> level > 0 ? stride : 0;

      for (int y = 0; y < MAX (1, image->height >> level); y++)
        for (int x = 0; x < MAX (1, image->width >> level); x++)
          {
            const WgColour *at = larger + 2 * (y * stride + x);

            smaller[y * stride + x] = average (at[0], at[right], at[below], at[below + right]);
          }
    }
  return stack;
}

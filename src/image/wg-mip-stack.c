#include "image/wg-mip-stack.h"

#include "image/wg-resample.h"

int
wg_mip_stack_count_levels (int width, int height)
{
  return g_bit_storage (MAX (width, height));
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
      gsize below = image->height >> level > 0 ? stride : 0;

      for (int y = 0; y < MAX (1, image->height >> level); y++)
        {
          const WgColour *top = larger + 2 * (y * stride), *bottom = top + below;

          if (image->width >> level > 0)
            wg_resample_halve_rows (smaller + y * stride, top, bottom, image->width >> level);
          else
            wg_resample_halve_rows (smaller + y * stride, (WgColour[]){ *top, *top },
                                    (WgColour[]){ *bottom, *bottom }, 1);
        }
    }
  return stack;
}

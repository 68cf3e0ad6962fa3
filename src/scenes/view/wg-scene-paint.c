#include "scenes/view/wg-scene-paint.h"

#include "render/cpu/wg-cpu-facets.h"
#include "render/view/wg-label.h"
#include "scenes/nova/wg-nova-colour.h"

#define CHECKER_CELLS 6
#define CELL_SIDE 64

static void
paint_cell (WgImage *image, int column, int row)
{
  gboolean is_light = (column + row) % 2 == 0;
  int base = is_light ? 170 : 30;
  WgColour fill = WG_RGB (base + 16 * column, base + 16 * row, is_light ? 215 : 120);
  g_autoptr (WgImage) label =
      wg_label_render ((char[]){ 'A' + column, '1' + row, '\0' }, "Sans", 2,
                       is_light ? WG_RGB (0, 0, 0) : WG_RGB (255, 255, 255), fill);

  for (int y = 0; y < CELL_SIDE; y++)
    for (int x = 0; x < CELL_SIDE; x++)
      {
        int label_x = x - (CELL_SIDE - label->width) / 2,
            label_y = y - (CELL_SIDE - label->height) / 2;
        gboolean in_label =
            wg_rect_contains ((WgRect){ 0, 0, label->width, label->height }, label_x, label_y);
        WgColour ink = in_label ? wg_image_get_colour (label, label_x, label_y) : 0;

        image->colours[(row * CELL_SIDE + y) * image->width + column * CELL_SIDE + x] =
            WG_ALPHA (ink) > 0 ? ink : fill;
      }
}

WgAsset *
wg_scene_paint_get_checker (void)
{
  static WgAsset *checker;

  if (g_once_init_enter (&checker))
    {
      g_autoptr (WgImage) image =
          wg_image_new_rgba (CHECKER_CELLS * CELL_SIDE, CHECKER_CELLS * CELL_SIDE);

      for (int i = 0; i < CHECKER_CELLS * CHECKER_CELLS; i++)
        paint_cell (image, i % CHECKER_CELLS, i / CHECKER_CELLS);
      g_once_init_leave (&checker, wg_asset_new_for_image ("checker", image));
    }
  return checker;
}

WgPaint
wg_scene_paint_face (const WgScene *scene, const WgNovaObject *object, int face, gboolean checker)
{
  WgAsset *worn = checker && wg_scene_can_wear (scene, object, face)
                      ? wg_scene_paint_get_checker ()
                      : wg_scene_get_worn (scene, object, face);
  gboolean has_mips = object->filter == WG_NOVA_MIPMAPPED && object->type != WG_NOVA_SPHERE;

  if (worn == NULL)
    return (WgPaint){ .cull = TRUE };
  return (WgPaint){ has_mips ? wg_asset_get_chain (worn) : worn->image,
                    .smooth = object->filter != WG_NOVA_NEAREST,
                    .cull = TRUE,
                    .pure_corners = TRUE,
                    .mip_height = has_mips ? worn->image->height : 0,
                    .fade = checker ? 0 : object->fade };
}

WgColour
wg_scene_paint_hit (const WgPaint *paint,
                    const WgNovaObject *object,
                    const WgHit *hit,
                    double level)
{
  if (paint->image == NULL)
    return wg_nova_colour_fade (object->colour, object->fade);

  WgColour texel = wg_cpu_facets_sample (paint, (float) hit->uv[0] * object->texture_scale,
                                         (float) hit->uv[1] * object->texture_scale, (float) level);
  return (texel & ~WG_OPAQUE) | (object->colour & WG_OPAQUE);
}

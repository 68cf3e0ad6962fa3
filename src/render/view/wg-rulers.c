#include "render/view/wg-rulers.h"

#include <math.h>

#define LEFT_WIDTH 62
#define TICK 5
#define LEAST_SPACING 72

WgRect
wg_rulers_get_inside (const WgCanvas *canvas, WgRect area)
{
  int left = wg_canvas_scale (canvas, LEFT_WIDTH),
      top = wg_canvas_get_line_height (canvas) + wg_canvas_scale (canvas, TICK);

  return wg_rect_intersect (area, (WgRect){ area.x + left, area.y + top, area.width, area.height });
}

/* Steps are powers of two, like the grids that maps are built on. */
static void
draw_ruler (WgCanvas *canvas, WgRect inside, const WgProjection *plan, int axis)
{
  double scale = plan->rows[axis][axis], offset = plan->rows[axis][3];
  double step = exp2 (ceil (log2 (wg_canvas_scale (canvas, LEAST_SPACING) / fabs (scale))));
  int start = axis == 0 ? inside.x : inside.y, length = axis == 0 ? inside.width : inside.height;
  int tick = wg_canvas_scale (canvas, TICK), thin = wg_canvas_scale (canvas, 1),
      line = wg_canvas_get_line_height (canvas);
  double first = ceil (fmin ((start - offset) / scale, (start + length - offset) / scale) / step);
  WgRect whole = wg_canvas_get_area (canvas);

  for (int i = 0; i <= length / LEAST_SPACING; i++)
    {
      double world = (first + i) * step + 0.0, pixel = world * scale + offset;
      g_autofree char *text = g_strdup_printf ("%.9g", world);

      if (!(pixel >= start && pixel < start + length))
        continue;
      wg_drawing_add_rectangle (canvas->drawing,
                                axis == 0 ? (WgRect){ pixel, inside.y - tick, thin, tick }
                                          : (WgRect){ inside.x - tick, pixel, tick, thin },
                                NULL, canvas->theme.dim_text);
      if (axis == 0 && pixel + line < whole.width)
        wg_canvas_add_label (canvas, text, pixel, inside.y - line, WG_ALIGN_CENTRE,
                             canvas->theme.dim_text, NULL);
      else if (axis == 1)
        wg_canvas_add_label (canvas, text, inside.x - tick - 2 * thin, (int) pixel - line * 2 / 5,
                             WG_ALIGN_END, canvas->theme.dim_text, NULL);
    }
  wg_drawing_add_rectangle (canvas->drawing,
                            axis == 0 ? (WgRect){ inside.x, inside.y - thin, length, thin }
                                      : (WgRect){ inside.x - thin, inside.y, thin, length },
                            NULL, canvas->theme.checker[1]);
}

void
wg_rulers_draw (WgCanvas *canvas, WgRect inside, const WgProjection *plan)
{
  draw_ruler (canvas, inside, plan, 0);
  draw_ruler (canvas, inside, plan, 1);
}

/* Every mip at once, in rows: at their true sizes, or each enlarged to the size of the first. */
#include "core/pictures/wg-picture-views.h"

#include <math.h>

/* Gaps and captions keep their size on screen, so the layout depends on the zoom. */
#define GAP 16
#define CAPTION_WIDTH 76

typedef struct
{
  WgRect cells[WG_MAX_MIPS]; /* of the pictures, in pixels */
  int width;
  int height;
} Layout;

static Layout
lay_out (const WgCanvas *canvas,
         const WgPicture *picture,
         gboolean same_size,
         double zoom,
         int row_width)
{
  int gap = wg_canvas_scale (canvas, GAP), caption = wg_canvas_get_line_height (canvas);
  int x = 0, y = 0;
  Layout layout = { 0 };

  for (int mip = 0; mip < picture->texture->n_mips; mip++)
    {
      const WgImage *image = picture->mips[same_size ? 0 : mip];
      int width = MAX (1, (int) ceil (image->width * zoom)),
          height = MAX (1, (int) ceil (image->height * zoom));
      int room = MAX (width, wg_canvas_scale (canvas, CAPTION_WIDTH));

      if (x > 0 && x + room > row_width)
        {
          x = 0;
          y = layout.height + gap;
        }
      layout.cells[mip] = (WgRect){ x, y + caption, width, height };
      layout.width = MAX (layout.width, x + room);
      layout.height = MAX (layout.height, y + caption + height);
      x += room + gap;
    }
  return layout;
}

/* At true size, round zooms only: the point is to see the texels as they are. */
static double
fit (const WgCanvas *canvas, const WgPicture *picture, gboolean same_size, WgRect room)
{
  double zoom = 32;

  for (int tries = 0; tries < 200; tries++)
    {
      Layout layout = lay_out (canvas, picture, same_size, zoom, room.width);

      if ((layout.width <= room.width && layout.height <= room.height) || zoom < 0.01)
        break;
      zoom = same_size || zoom <= 1 ? zoom * 0.95 : zoom - 1;
    }
  return zoom;
}

static void
add_mip (WgCanvas *canvas,
         const WgPicture *picture,
         const WgViewSettings *settings,
         int mip,
         WgRect cell,
         double zoom)
{
  WgImage *image = picture->mips[mip];
  const WgImage *size = picture->mips[settings->same_size ? 0 : mip];
  WgPlacement placement = { cell.x, cell.y, zoom * size->width / image->width,
                            zoom * size->height / image->height };
  WgLayerStyle style = wg_view_get_style (canvas, settings, picture->texture->mask_index,
                                          MIN (placement.zoom_x, placement.zoom_y));
  gboolean chosen = mip == wg_picture_views_get_mip (picture, settings);
  g_autofree char *caption = g_strdup_printf ("%d · %d × %d", mip, image->width, image->height);

  style.wrap = FALSE;
  wg_canvas_add_label (canvas, caption, cell.x, cell.y - wg_canvas_get_line_height (canvas),
                       WG_ALIGN_START, chosen ? canvas->theme.accent : canvas->theme.dim_text,
                       NULL);
  if (chosen)
    wg_drawing_add_outline (
        canvas->drawing,
        wg_rect_grow (
            wg_placement_cover (&placement, (WgRect){ 0, 0, image->width, image->height }),
            wg_canvas_scale (canvas, 1)),
        wg_canvas_scale (canvas, 2), NULL, canvas->theme.accent);
  wg_canvas_add_panel (canvas, mip, image, &placement, NULL, &style);
  wg_canvas_extend_panel (canvas, (WgRect){ cell.x, cell.y - wg_canvas_get_line_height (canvas),
                                            wg_canvas_scale (canvas, CAPTION_WIDTH),
                                            2 * wg_canvas_get_line_height (canvas) });
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgPicture *picture = subject;
  WgRect area = wg_canvas_get_area (canvas),
         room = wg_rect_grow (area, -wg_canvas_scale (canvas, GAP));
  double fitted = fit (canvas, picture, settings->same_size, room);
  Layout layout = lay_out (canvas, picture, settings->same_size, fitted, room.width);

  if (picture->texture->n_mips == 0)
    return;
  if (canvas->zoom.scale == 0)
    canvas->zoom.scale = fitted;

  /* Zooming in scales the fitted layout, so that nothing jumps from row to row under the pointer.
   */
  double zoom = canvas->zoom.scale, spread = MAX (1, zoom / fitted);
  WgPlacement origin = wg_canvas_add_frame (canvas, area, layout.width * spread / zoom,
                                            layout.height * spread / zoom)
                           .placement;
  for (int mip = 0; mip < picture->texture->n_mips; mip++)
    add_mip (canvas, picture, settings, mip,
             (WgRect){ (int) (origin.x + layout.cells[mip].x * spread),
                       (int) (origin.y + layout.cells[mip].y * spread) },
             zoom);
  wg_canvas_mark (canvas, settings->texel);
}

const WgView wg_mips_view = { "mips", compose, wg_picture_views_probe };

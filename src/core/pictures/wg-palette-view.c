/* The 256 swatches, each with a bar for how much it is used, beside the picture that uses them. */
#include "core/pictures/wg-picture-views.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12
#define RULER_WIDTH 30
#define LARGEST_CELL 44

static WgImage *
make_swatches (const WgPalette *palette, gboolean stored_alpha)
{
  WgImage *image = wg_image_new_rgba (WG_PALETTE_SIDE, WG_PALETTE_SIDE);

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    {
      guint alpha = WG_ALPHA (palette->stored[i]);

      image->colours[i] = i >= palette->n_colours ? 0
                          : stored_alpha          ? WG_RGB (alpha, alpha, alpha)
                                                  : palette->stored[i] | WG_OPAQUE;
    }
  return image;
}

static WgColour
contrast_with (WgColour colour)
{
  return WG_RED (colour) + 2 * WG_GREEN (colour) + WG_BLUE (colour) > 4 * 128
             ? WG_RGB (0, 0, 0)
             : WG_RGB (255, 255, 255);
}

static WgRect
get_cell (const WgPlacement *grid, int index)
{
  return wg_placement_cover (grid,
                             (WgRect){ index % WG_PALETTE_SIDE, index / WG_PALETTE_SIDE, 1, 1 });
}

/* By the logarithm, or one common colour would flatten all the others. */
static void
add_usage_bars (WgCanvas *canvas,
                const WgPlacement *grid,
                const WgImage *swatches,
                const guint *usage)
{
  int inset = wg_canvas_scale (canvas, 3),
      thickness = wg_canvas_scale (canvas, grid->zoom_x >= wg_canvas_scale (canvas, 20) ? 3 : 2);
  guint most = 1;

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    most = MAX (most, usage[i]);
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    {
      WgRect cell = get_cell (grid, i);
      int length = (int) ceil ((cell.width - 2 * inset) * log1p (usage[i]) / log1p (most));

      wg_drawing_add_rectangle (
          canvas->drawing,
          (WgRect){ cell.x + inset, cell.y + cell.height - inset - thickness, length, thickness },
          NULL, contrast_with (swatches->colours[i]));
    }
}

/* A stepped corner, like a folded page. */
static void
mark_mask_entry (WgCanvas *canvas, WgRect cell, WgColour colour)
{
  int side = cell.width / 2;

  for (int row = 0; row < side; row++)
    wg_drawing_add_rectangle (canvas->drawing, (WgRect){ cell.x, cell.y + row, side - row, 1 },
                              NULL, contrast_with (colour));
}

static void
add_rulers (WgCanvas *canvas, const WgPlacement *grid)
{
  int line = wg_canvas_get_line_height (canvas),
      every = grid->zoom_x >= wg_canvas_scale (canvas, 18) ? 1 : 4;

  for (int i = 0; i < WG_PALETTE_SIDE; i += every)
    {
      WgRect cell = get_cell (grid, i * (WG_PALETTE_SIDE + 1));
      g_autofree char *column = g_strdup_printf ("%d", i),
                      *row = g_strdup_printf ("%d", i * WG_PALETTE_SIDE);

      wg_canvas_add_label (canvas, column, cell.x + cell.width / 2, (int) grid->y - line,
                           WG_ALIGN_CENTRE, canvas->theme.dim_text, NULL);
      wg_canvas_add_label (canvas, row, (int) grid->x - wg_canvas_scale (canvas, 6),
                           cell.y + cell.height / 2 - wg_canvas_scale (canvas, 8), WG_ALIGN_END,
                           canvas->theme.dim_text, NULL);
    }
}

static void
add_swatches (WgCanvas *canvas,
              const WgPicture *picture,
              const WgViewSettings *settings,
              const WgPlacement *grid)
{
  const WgTexture *texture = picture->texture;
  g_autoptr (WgImage) swatches = make_swatches (texture->palette, settings->stored_alpha);
  WgLayerStyle style = wg_view_get_style (
      canvas, &(WgViewSettings){ .mask = TRUE, .checker = TRUE }, WG_NO_INDEX, 1);
  WgRect whole = wg_placement_cover (grid, (WgRect){ 0, 0, WG_PALETTE_SIDE, WG_PALETTE_SIDE });
  int thin = wg_canvas_scale (canvas, 1);

  wg_canvas_add_panel (canvas, WG_PANEL_PALETTE, swatches, grid, NULL, &style);
  for (int i = 1; i < WG_PALETTE_SIDE; i++)
    {
      WgRect cell = get_cell (grid, i * (WG_PALETTE_SIDE + 1));

      wg_drawing_add_rectangle (canvas->drawing,
                                (WgRect){ cell.x - thin, whole.y, thin, whole.height }, NULL,
                                canvas->theme.background);
      wg_drawing_add_rectangle (canvas->drawing,
                                (WgRect){ whole.x, cell.y - thin, whole.width, thin }, NULL,
                                canvas->theme.background);
    }
  if (texture->n_mips > 0)
    add_usage_bars (canvas, grid, swatches,
                    picture->usage[wg_picture_views_get_mip (picture, settings)]);
  if (texture->mask_index != WG_NO_INDEX)
    mark_mask_entry (canvas, get_cell (grid, texture->mask_index),
                     swatches->colours[texture->mask_index]);
  add_rulers (canvas, grid);

  g_autofree char *corner =
      texture->mask_index != WG_NO_INDEX
          ? g_strdup_printf (_ ("Corner: index %d, which a mask hides"), texture->mask_index)
          : NULL;
  g_autofree char *key = texture->n_mips > 0
                             ? g_strjoin (" · ", _ ("Bars: use (log scale)"), corner, NULL)
                             : g_strdup (corner ?: "");
  wg_canvas_add_label (canvas, key, whole.x, whole.y + whole.height + 4 * thin, WG_ALIGN_START,
                       canvas->theme.dim_text, NULL);
  if (settings->entry != WG_NO_INDEX)
    wg_canvas_mark (canvas, (WgSpot){ WG_PANEL_PALETTE, settings->entry % WG_PALETTE_SIDE,
                                      settings->entry / WG_PALETTE_SIDE });
}

/* The swatches take the left of a wide area and the top of a tall one. The rest is left in `rest`.
 */
static WgPlacement
place_grid (const WgCanvas *canvas, gboolean alone, WgRect *rest)
{
  WgRect whole = wg_canvas_get_area (canvas), area = whole;
  int ruler = wg_canvas_scale (canvas, RULER_WIDTH), line = wg_canvas_get_line_height (canvas),
      margin = wg_canvas_scale (canvas, MARGIN);

  *rest = whole;
  if (!alone && whole.width > whole.height * 1.15)
    {
      area.width = rest->x = MIN (whole.width * 58 / 100, whole.height);
      rest->width -= area.width;
    }
  else if (!alone)
    {
      area.height = rest->y = MIN (whole.height * 58 / 100, whole.width);
      rest->height -= area.height;
    }

  int cell =
      MIN (area.width - ruler - 2 * margin, area.height - 2 * line - margin) / WG_PALETTE_SIDE;
  cell = CLAMP (cell, 2, wg_canvas_scale (canvas, LARGEST_CELL));
  int left = MAX (ruler + margin, (area.width - cell * WG_PALETTE_SIDE) / 2),
      top = (area.height + margin - cell * WG_PALETTE_SIDE) / 2;
  return (WgPlacement){ left, top, cell, cell };
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgPicture *picture = subject;
  int mip = wg_picture_views_get_mip (picture, settings);
  WgImage *image = picture->mips[mip];
  WgRect rest;
  WgPlacement grid = place_grid (canvas, image == NULL, &rest);

  if (picture->texture->palette != NULL)
    add_swatches (canvas, picture, settings, &grid);
  if (image == NULL)
    return;

  WgViewSettings plain = *settings;
  plain.tile = plain.smooth = FALSE;
  plain.channel = WG_CHANNEL_ALL;
  wg_view_add_image (canvas, rest, mip, image, image->width, image->height, &plain,
                     picture->texture->mask_index);
  wg_canvas_mark (canvas, settings->texel);
}

const WgView wg_palette_view = { "palette", compose, wg_picture_views_probe };

#include "render/view/wg-view.h"

#define LEAST_GRID_ZOOM 8
#define LIT_COLOUR WG_RGB (255, 228, 64)

WgLayerStyle
wg_view_get_style (const WgCanvas *canvas,
                   const WgViewSettings *settings,
                   int mask_index,
                   double zoom)
{
  const WgTheme *theme = &canvas->theme;

  return (WgLayerStyle){
    .smooth = settings->smooth,
    .wrap = settings->tile,
    .grid = settings->grid && zoom >= wg_canvas_scale (canvas, LEAST_GRID_ZOOM),
    .channel = settings->channel,
    .use_alpha = settings->mask || settings->channel == WG_CHANNEL_ALPHA,
    .mask_index = settings->mask ? mask_index : WG_NO_INDEX,
    .lit_index = settings->light_entry ? settings->entry : WG_NO_INDEX,
    .lit_colour = LIT_COLOUR,
    .backdrop = { settings->checker ? theme->checker[0] : theme->background,
                  settings->checker ? theme->checker[1] : theme->background },
    .checker_shift = theme->scale > 1 ? 4 : 3,
  };
}

void
wg_view_add_image (WgCanvas *canvas,
                   WgRect area,
                   int panel,
                   WgImage *image,
                   int width,
                   int height,
                   const WgViewSettings *settings,
                   int mask_index)
{
  int tiles = settings->tile ? 3 : 1;
  WgPlacement whole = wg_canvas_add_frame (canvas, area, tiles * width, tiles * height).placement;
  WgLayerStyle style =
      wg_view_get_style (canvas, settings, mask_index, whole.zoom_x * width / image->width);

  for (int row = 0; row < tiles; row++)
    for (int column = 0; column < tiles; column++)
      {
        WgPlacement tile = { whole.x + whole.zoom_x * width * column,
                             whole.y + whole.zoom_y * height * row,
                             whole.zoom_x * width / image->width,
                             whole.zoom_y * height / image->height };

        wg_canvas_add_panel (canvas, panel, image, &tile, &area, &style);
      }
}

void
wg_probe_add (GStrvBuilder *line, const char *label, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *value = g_strdup_vprintf (format, args);
  va_end (args);
  g_strv_builder_add_many (line, label, value, NULL);
}

void
wg_probe_add_colour (GStrvBuilder *line, WgColour colour)
{
  wg_probe_add (line, "RGBA", "%u %u %u %u", WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour),
                WG_ALPHA (colour));
}

WgSpot
wg_spot_nudge (WgSpot from, int panel, const WgImage *image, int dx, int dy)
{
  if (from.panel != panel)
    return (WgSpot){ panel, image->width / 2, image->height / 2 };
  return (WgSpot){ panel, CLAMP (from.x + dx, 0, image->width - 1),
                   CLAMP (from.y + dy, 0, image->height - 1) };
}

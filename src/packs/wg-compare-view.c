#include "packs/wg-compare-view.h"

#include <glib/gi18n.h>

#define GAP 8
#define HATCH_PITCH 6

typedef struct
{
  WgCanvas *canvas;
  const WgCompareScene *scene;
  WgViewSettings settings;
  WgImage *finest;
  int width, height; /* of one tile, in units of zoom */
  int tiles;
} Layout;

const char *
wg_compare_mode_get_name (WgCompareMode mode)
{
  static const char *const names[] = { "side by side", "wipe", "flicker", "difference",
                                       "mask difference" };

  return names[mode];
}

static int
get_level (const WgPairing *pairing, const WgViewSettings *settings)
{
  return CLAMP (settings->mip, 0, pairing->n_levels - 1);
}

static WgImage *
get_image (const Layout *layout, WgSideIndex side)
{
  return wg_pairing_get_image (layout->scene->pairing, side, layout->settings.mip);
}

/* Stretches `image` over each tile of the latest frame. */
static void
cover (const Layout *layout, WgImage *image, WgRect clip, gboolean is_overlay)
{
  const GArray *frames = layout->canvas->frames;
  WgPlacement whole = g_array_index (frames, WgFrame, frames->len - 1).placement;
  double width = whole.zoom_x * layout->width, height = whole.zoom_y * layout->height;
  WgLayerStyle style = is_overlay ? WG_LAYER_STYLE_PLAIN
                                  : wg_view_get_style (layout->canvas, &layout->settings,
                                                       WG_NO_INDEX, width / image->width);

  style.use_alpha = TRUE;

  for (int row = 0; row < layout->tiles; row++)
    for (int column = 0; column < layout->tiles; column++)
      wg_drawing_add_image (layout->canvas->drawing, image,
                            &(WgPlacement){ whole.x + width * column, whole.y + height * row,
                                            width / image->width, height / image->height },
                            &clip, &style);
}

/* Stripes the two kinds of mark in `marks`, one each way, so that colour is not all that shows
 * them.
 */
static void
hatch (const Layout *layout, const WgImage *marks, WgRect clip)
{
  const GArray *frames = layout->canvas->frames;
  WgPlacement whole = g_array_index (frames, WgFrame, frames->len - 1).placement;
  int scale = layout->canvas->theme.scale;
  g_autoptr (WgImage) stripes =
      wg_image_new_rgba (MAX (1, clip.width / scale), MAX (1, clip.height / scale));
  WgLayerStyle style = WG_LAYER_STYLE_PLAIN;

  memset (stripes->colours, 0, wg_image_count_bytes (stripes));
  for (int y = 0; y < stripes->height; y++)
    for (int rising = 0; rising < 2; rising++)
      for (int x = rising ? HATCH_PITCH - 1 - y % HATCH_PITCH : y % HATCH_PITCH; x < stripes->width;
           x += HATCH_PITCH)
        {
          double u = (clip.x + (x + 0.5) * scale - whole.x) / (whole.zoom_x * layout->width),
                 v = (clip.y + (y + 0.5) * scale - whole.y) / (whole.zoom_y * layout->height);

          if (u >= 0 && u < layout->tiles && v >= 0 && v < layout->tiles &&
              marks->indices[(gsize) (v * marks->height) % marks->height * marks->width +
                             (gsize) (u * marks->width) % marks->width] ==
                  (rising ? WG_MARK_FAULT : WG_MARK_GAINED))
            stripes->colours[(gsize) y * stripes->width + x] =
                rising ? WG_RGB (255, 255, 255) : WG_RGB (0, 0, 0);
        }
  style.use_alpha = TRUE;
  wg_drawing_add_image (layout->canvas->drawing, stripes,
                        &(WgPlacement){ clip.x, clip.y, scale, scale }, &clip, &style);
}

/* The finest picture lies under each frame, to be picked through what covers it. */
static void
add_frame (const Layout *layout, WgRect area, WgImage *image, gboolean with_overlay)
{
  const WgFinding *finding = layout->scene->finding;

  wg_view_add_image (layout->canvas, area, 0, layout->finest, layout->width, layout->height,
                     &layout->settings, WG_NO_INDEX);
  if (image != layout->finest)
    cover (layout, image, area, FALSE);
  if (with_overlay && finding != NULL && finding->overlay != NULL)
    {
      cover (layout, finding->overlay, area, TRUE);
      hatch (layout, finding->overlay, area);
    }
}

/* Takes a line from the top of `area`. */
static WgRect
take_heading (const WgCanvas *canvas, WgRect *area)
{
  WgRect heading = { area->x, area->y, area->width,
                     wg_canvas_get_line_height (canvas) + wg_canvas_scale (canvas, GAP) };

  area->y += heading.height;
  area->height = MAX (1, area->height - heading.height);
  return heading;
}

static void
add_caption (const Layout *layout, WgRect heading, WgSideIndex side, WgAlign align)
{
  WgCanvas *canvas = layout->canvas;
  const WgImage *image = get_image (layout, side);
  g_autofree char *text = g_strdup_printf (
      "%s · %d × %d", layout->scene->pairing->sides[side].label, image->width, image->height);
  WgRect room = wg_rect_grow (heading, -wg_canvas_scale (canvas, GAP));

  wg_canvas_add_label (canvas, text, room.x + room.width * (int) align / 2, room.y, align,
                       canvas->theme.text, &heading);
}

/* In a row or in a column, whichever lets the pictures be larger. */
static void
compose_side_by_side (const Layout *layout, WgRect whole)
{
  static const WgSideIndex order[] = { WG_SIDE_ORIGINAL, WG_SIDE_THIRD, WG_SIDE_OTHER };
  int count = 0, place = 0, gap = wg_canvas_scale (layout->canvas, GAP / 2);

  for (int side = 0; side < WG_N_SIDES; side++)
    count += get_image (layout, side) != NULL;
  count = MAX (count, 1);

  double across = (double) whole.width / layout->width,
         down = (double) whole.height / layout->height;
  gboolean in_row = 1.25 * MIN (across / count, down) >= MIN (across, down / count);
  for (int i = 0; i < WG_N_SIDES; i++)
    {
      WgSideIndex side = layout->scene->flicked && layout->scene->pairing->comparison != NULL
                             ? WG_SIDE_ORIGINAL
                             : order[i];
      int step = ((in_row ? whole.width : whole.height) + gap) / count;
      WgRect area = in_row ? (WgRect){ place * step, 0, MAX (1, step - gap), whole.height }
                           : (WgRect){ 0, place * step, whole.width, MAX (1, step - gap) };

      if (get_image (layout, order[i]) == NULL)
        continue;
      add_caption (layout, take_heading (layout->canvas, &area), side, WG_ALIGN_CENTRE);
      add_frame (layout, area, get_image (layout, side), side == WG_SIDE_OTHER);
      place++;
    }
}

static void
compose_wipe (const Layout *layout, WgRect area, WgRect heading)
{
  WgCanvas *canvas = layout->canvas;
  int x = (int) (area.width * layout->scene->wipe), thin = wg_canvas_scale (canvas, 1);

  add_frame (layout, area, get_image (layout, WG_SIDE_OTHER), TRUE);
  cover (layout, get_image (layout, WG_SIDE_ORIGINAL), (WgRect){ 0, area.y, x, area.height },
         FALSE);
  wg_drawing_add_rectangle (canvas->drawing, (WgRect){ x - thin, area.y, 2 * thin, area.height },
                            NULL, canvas->theme.accent);
  add_caption (layout, (WgRect){ 0, 0, heading.width / 2, heading.height }, WG_SIDE_ORIGINAL,
               WG_ALIGN_START);
  add_caption (layout, (WgRect){ heading.width / 2, 0, heading.width / 2, heading.height },
               WG_SIDE_OTHER, WG_ALIGN_END);
}

/* Swatches for the palette's entries from `first` to `last`, and then `text`. Returns where that
 * ends. */
static int
add_key (WgCanvas *canvas, int x, const WgImage *image, int first, int last, const char *text)
{
  int gap = wg_canvas_scale (canvas, GAP), side = wg_canvas_scale (canvas, 14),
      width = first == last ? side : wg_canvas_scale (canvas, 2);

  for (int entry = first; entry <= last; entry++, x += width)
    wg_drawing_add_rectangle (canvas->drawing, (WgRect){ x, gap, width, side }, NULL,
                              image->palette[entry]);
  return x + 2 * gap +
         wg_canvas_add_label (canvas, text, x + gap * 3 / 4, gap, WG_ALIGN_START,
                              canvas->theme.text, NULL);
}

static void
compose_difference (const Layout *layout, WgRect area)
{
  WgCanvas *canvas = layout->canvas;
  const WgPairing *pairing = layout->scene->pairing;
  gboolean is_heat = layout->scene->mode == WG_COMPARE_DIFFERENCE;
  WgImage *image = (is_heat ? pairing->heat : pairing->masks)[layout->settings.mip];
  g_autofree char *range =
      g_strdup_printf (_ ("From equal to %d levels apart, or more"), WG_HEAT_RANGE);
  int x = wg_canvas_scale (canvas, GAP);

  add_frame (layout, area, image, FALSE);
  if (is_heat)
    {
      add_key (canvas, x, image, 0, WG_HEAT_RANGE, range);
      return;
    }
  hatch (layout, image, area);
  x = add_key (canvas, x, image, WG_MARK_FAULT, WG_MARK_FAULT, _ ("Became opaque: white stripes"));
  x = add_key (canvas, x, image, WG_MARK_GAINED, WG_MARK_GAINED,
               _ ("Became transparent: black stripes"));
  add_key (canvas, x, image, WG_MARK_OPAQUE, WG_MARK_OPAQUE, _ ("Opaque in both"));
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgCompareScene *scene = subject;
  const WgPairing *pairing = scene->pairing;
  Layout layout = { canvas, scene, *settings, .tiles = settings->tile ? 3 : 1 };
  WgRect area = wg_canvas_get_area (canvas);

  if (pairing->n_levels == 0)
    return;
  layout.settings.mip = get_level (pairing, settings);
  layout.settings.mask = TRUE;
  layout.settings.channel = WG_CHANNEL_ALL;
  layout.settings.light_entry = FALSE;
  /* Grids of two pitches would be the largest difference in sight. */
  layout.settings.grid = FALSE;
  layout.finest = wg_pairing_get_finest (pairing, layout.settings.mip);

  /* A unit is a texel of the finest level 0, so that every mip takes the same room. The shape is
   * the original's, as in the game. */
  const WgImage *shape =
      pairing->sides[WG_SIDE_ORIGINAL].mips[0] ?: pairing->sides[WG_SIDE_OTHER].mips[0];
  layout.width = wg_pairing_get_finest (pairing, 0)->width;
  layout.height = MAX (1, layout.width * shape->height / shape->width);

  if (scene->mode == WG_COMPARE_SIDE_BY_SIDE || pairing->comparison == NULL)
    compose_side_by_side (&layout, area);
  else
    {
      WgRect heading = take_heading (canvas, &area);
      WgSideIndex side = scene->flicked ? WG_SIDE_ORIGINAL : WG_SIDE_OTHER;

      if (scene->flicked || scene->mode == WG_COMPARE_FLICKER)
        {
          add_caption (&layout, heading, side, WG_ALIGN_CENTRE);
          add_frame (&layout, area, get_image (&layout, side), !scene->flicked);
        }
      else if (scene->mode == WG_COMPARE_WIPE)
        compose_wipe (&layout, area, heading);
      else
        compose_difference (&layout, area);
    }
  wg_canvas_mark (canvas, settings->texel);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgPairing *pairing = ((const WgCompareScene *) subject)->pairing;
  const char *const names[] = { _ ("original"), _ ("other"), _ ("compressed") };
  const WgImage *finest =
      pairing->n_levels > 0 ? wg_pairing_get_finest (pairing, get_level (pairing, settings)) : NULL;

  if (finest == NULL || spot.panel != 0 || spot.x >= finest->width || spot.y >= finest->height)
    return;
  for (int side = 0; side < WG_N_SIDES; side++)
    {
      const WgImage *image = wg_pairing_get_image (pairing, side, get_level (pairing, settings));

      if (image == NULL)
        continue;

      int x = (int) ((spot.x + 0.5) * image->width / finest->width),
          y = (int) ((spot.y + 0.5) * image->height / finest->height);
      wg_probe_add (line, names[side], "%d, %d", x, y);
      wg_probe_add_colour (line, wg_image_get_colour (image, x, y));
    }
}

const WgView wg_compare_view = { "compare", compose, probe };

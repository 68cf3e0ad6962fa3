#include "render/view/wg-canvas.h"

#include "render/view/wg-label.h"

#include <math.h>

#define FIT_MARGIN 12
#define LINE_HEIGHT 20
#define SMALLEST_MARK 7
#define MOST_MARKER_LABELS 64
#define MARKER_REACH 9

typedef struct
{
  int id;
  WgPlacement placement;
  WgRect clip;
  int shape; /* its index in the drawing, or -1 if it is out of sight */
  WgRect extension;
  WgModel *model; /* in place of a shape */
  WgProjection projection;
  WgOverlay *overlay; /* its markers are picked, and the model only hides them */
} Panel;

/* Libadwaita's view colours, so that a viewport sits in its window. */
WgTheme
wg_theme_get (gboolean dark, int scale)
{
  static const WgTheme themes[] = {
    { WG_RGB (235, 235, 237),
      WG_RGB (46, 46, 50),
      WG_RGB (98, 98, 104),
      WG_RGB (28, 113, 216),
      { WG_RGB (255, 255, 255), WG_RGB (204, 204, 208) },
      "Sans" },
    { WG_RGB (24, 24, 26),
      WG_RGB (240, 240, 242),
      WG_RGB (166, 166, 172),
      WG_RGB (120, 174, 237),
      { WG_RGB (104, 104, 108), WG_RGB (72, 72, 76) },
      "Sans" },
  };
  WgTheme theme = themes[dark != FALSE];

  theme.scale = scale;
  theme.margin = FIT_MARGIN;
  return theme;
}

WgColour
wg_theme_get_series_colour (guint index)
{
  static const WgColour colours[] = {
    WG_RGB (86, 160, 227), WG_RGB (240, 166, 60),  WG_RGB (64, 186, 150), WG_RGB (214, 128, 180),
    WG_RGB (226, 208, 78), WG_RGB (150, 132, 226), WG_RGB (228, 116, 92), WG_RGB (128, 208, 226),
    WG_RGB (150, 190, 90), WG_RGB (176, 146, 120),
  };

  return colours[index % G_N_ELEMENTS (colours)];
}

static void
panel_clear (gpointer data)
{
  g_clear_pointer (&((Panel *) data)->model, wg_model_unref);
  g_clear_pointer (&((Panel *) data)->overlay, wg_overlay_unref);
}

WgCanvas *
wg_canvas_new (int width, int height, const WgTheme *theme, const WgZoom *zoom)
{
  g_return_val_if_fail (theme != NULL && zoom != NULL, NULL);

  WgCanvas *canvas = g_new (WgCanvas, 1);

  *canvas = (WgCanvas){ wg_drawing_new (width, height, theme->background), *theme, *zoom,
                        g_array_new (FALSE, FALSE, sizeof (WgFrame)),
                        g_array_new (FALSE, FALSE, sizeof (Panel)) };
  g_array_set_clear_func (canvas->panels, panel_clear);
  return canvas;
}

void
wg_canvas_free (WgCanvas *canvas)
{
  g_return_if_fail (canvas != NULL);

  wg_drawing_free (canvas->drawing);
  g_array_unref (canvas->frames);
  g_array_unref (canvas->panels);
  g_free (canvas);
}

WgRect
wg_canvas_get_area (const WgCanvas *canvas)
{
  return (WgRect){ 0, 0, canvas->drawing->width, canvas->drawing->height };
}

int
wg_canvas_scale (const WgCanvas *canvas, int pixels)
{
  g_return_val_if_fail (canvas != NULL, 0);

  return pixels * canvas->theme.scale;
}

int
wg_canvas_get_line_height (const WgCanvas *canvas)
{
  return wg_canvas_scale (canvas, LINE_HEIGHT);
}

WgFrame
wg_canvas_add_frame (WgCanvas *canvas, WgRect area, double width, double height)
{
  WgFrame frame = wg_zoom_frame (&canvas->zoom, area, width, height,
                                 wg_canvas_scale (canvas, canvas->theme.margin));

  g_array_append_val (canvas->frames, frame);
  return frame;
}

void
wg_canvas_add_panel (WgCanvas *canvas,
                     int id,
                     WgImage *image,
                     const WgPlacement *placement,
                     const WgRect *clip,
                     const WgLayerStyle *style)
{
  g_return_if_fail (canvas != NULL);

  gboolean visible = wg_drawing_add_image (canvas->drawing, image, placement, clip, style) != NULL;
  Panel panel = { id, *placement, clip != NULL ? *clip : wg_canvas_get_area (canvas),
                  visible ? (int) canvas->drawing->shapes->len - 1 : -1 };

  g_array_append_val (canvas->panels, panel);
}

void
wg_canvas_set_camera (WgCanvas *canvas, const WgCamera *camera)
{
  g_return_if_fail (canvas != NULL && camera != NULL);

  canvas->camera = *camera;
  canvas->has_camera = TRUE;
}

WgCamera
wg_canvas_use_camera (WgCanvas *canvas, const WgCamera *home)
{
  g_return_val_if_fail (canvas != NULL && home != NULL, (WgCamera){ 0 });

  if (!canvas->has_camera)
    wg_canvas_set_camera (canvas, home);
  canvas->uses_camera = TRUE;
  return canvas->camera;
}

void
wg_canvas_add_model (
    WgCanvas *canvas, int id, WgModel *model, const WgProjection *projection, WgRect area)
{
  g_return_if_fail (canvas != NULL && model != NULL && projection != NULL);

  Panel panel = { id, .clip = area, .shape = -1, .model = wg_model_ref (model),
                  .projection = *projection };

  g_array_append_val (canvas->panels, panel);
}

void
wg_canvas_extend_panel (WgCanvas *canvas, WgRect area)
{
  g_return_if_fail (canvas != NULL);

  g_array_index (canvas->panels, Panel, canvas->panels->len - 1).extension = area;
}

void
wg_canvas_mark (WgCanvas *canvas, WgSpot spot)
{
  int thin = wg_canvas_scale (canvas, 1);

  for (guint i = 0; i < canvas->panels->len; i++)
    {
      const Panel *panel = &g_array_index (canvas->panels, Panel, i);

      if (panel->id != spot.panel || panel->shape < 0)
        continue;

      WgRect texel = wg_placement_cover (&panel->placement, (WgRect){ spot.x, spot.y, 1, 1 });
      WgRect mark = wg_rect_grow (
          texel,
          MAX (0, wg_canvas_scale (canvas, SMALLEST_MARK) - MIN (texel.width, texel.height)) / 2);
      wg_drawing_add_outline (canvas->drawing, mark, 4 * thin, &panel->clip, WG_RGB (0, 0, 0));
      wg_drawing_add_outline (canvas->drawing, wg_rect_grow (mark, thin), 2 * thin, &panel->clip,
                              WG_RGB (255, 255, 255));
    }
}

int
wg_canvas_add_label (WgCanvas *canvas,
                     const char *text,
                     int x,
                     int y,
                     WgAlign align,
                     WgColour colour,
                     const WgRect *clip)
{
  g_return_val_if_fail (canvas != NULL, 0);

  g_autoptr (WgImage) image = wg_label_render (text, canvas->theme.font, canvas->theme.scale,
                                               colour, canvas->theme.background);
  int left = x - image->width * (int) align / 2;

  wg_drawing_add_image (canvas->drawing, image, &(WgPlacement){ left, y, 1, 1 }, clip,
                        &WG_LAYER_STYLE_PLAIN);
  return image->width;
}

void
wg_canvas_add_tag (WgCanvas *canvas, const char *text, int x, int y, WgAlign align, WgRect area)
{
  g_return_if_fail (canvas != NULL);

  g_autoptr (WgImage) image = wg_label_render (text, canvas->theme.font, canvas->theme.scale,
                                               canvas->theme.text, canvas->theme.background);
  int left = MIN (x - image->width * (int) align / 2, area.x + area.width - image->width),
      top = MIN (y, area.y + area.height - image->height);

  wg_drawing_add_image (canvas->drawing, image,
                        &(WgPlacement){ MAX (left, area.x), MAX (top, area.y), 1, 1 }, &area,
                        &WG_LAYER_STYLE_PLAIN);
}

void
wg_canvas_add_markers (WgCanvas *canvas,
                       const WgModel *model,
                       const WgProjection *projection,
                       WgRect area)
{
  g_return_if_fail (canvas != NULL && model != NULL && projection != NULL);

  int thin = wg_canvas_scale (canvas, 1), n_labels = 0, x, y;

  for (guint i = 0; i < model->markers->len; i++)
    {
      const WgMarker *marker = &g_array_index (model->markers, WgMarker, i);

      if (!wg_projection_locate (projection, marker->position, &x, &y) ||
          !wg_rect_contains (area, x, y))
        continue;

      WgRect dot = wg_rect_grow ((WgRect){ x, y, thin, thin }, 2 * thin);
      wg_drawing_add_rectangle (canvas->drawing, dot, &area, WG_RGB (255, 255, 255));
      wg_drawing_add_outline (canvas->drawing, dot, thin, &area, WG_RGB (20, 30, 45));
      if (n_labels++ < MOST_MARKER_LABELS)
        wg_canvas_add_tag (canvas, marker->label, x, y + 6 * thin, WG_ALIGN_CENTRE, area);
    }
}

static gboolean
pick_marker (const WgCanvas *canvas, const Panel *panel, int x, int y, WgSpot *spot)
{
  const WgOverlayMarker *marker =
      wg_rect_contains (panel->clip, x, y)
          ? wg_overlay_pick (panel->overlay, panel->model, &panel->projection, x, y,
                             wg_canvas_scale (canvas, MARKER_REACH))
          : NULL;

  if (marker != NULL)
    *spot = (WgSpot){ panel->id, 0, marker->id,
                      .hit = { .face = WG_NO_FACE, .point = marker->position } };
  return marker != NULL;
}

static gboolean
pick_model (const Panel *panel, int x, int y, WgSpot *spot)
{
  WgRay ray = wg_projection_cast (&panel->projection, x + 0.5, y + 0.5);
  WgHit hit;

  if (!wg_rect_contains (panel->clip, x, y) || !wg_model_pick (panel->model, &ray, &hit))
    return FALSE;
  *spot = (WgSpot){
    panel->id, hit.part, hit.face, ray, wg_projection_get_rays (&panel->projection).spread, hit
  };
  return TRUE;
}

WgSpot
wg_canvas_pick (const WgCanvas *canvas, int x, int y)
{
  for (guint i = canvas->panels->len; i-- > 0;)
    {
      const Panel *panel = &g_array_index (canvas->panels, Panel, i);
      const WgShape *shape = panel->shape >= 0
                                 ? &g_array_index (canvas->drawing->shapes, WgShape, panel->shape)
                                 : NULL;
      WgSpot spot = { panel->id };

      if (panel->overlay != NULL ? pick_marker (canvas, panel, x, y, &spot)
                                 : panel->model != NULL && pick_model (panel, x, y, &spot))
        return spot;
      if (shape != NULL && shape->kind != WG_SHAPE_LAYER && wg_rect_contains (shape->area, x, y))
        return (WgSpot){
          panel->id,
          CLAMP (floor ((x + 0.5 - panel->placement.x) / panel->placement.zoom_x), -1e9, 1e9),
          CLAMP (floor ((y + 0.5 - panel->placement.y) / panel->placement.zoom_y), -1e9, 1e9)
        };
      if (shape != NULL && wg_rect_contains (shape->area, x, y))
        {
          wg_layer_find_texel (&shape->layer, x, y, &spot.x, &spot.y);
          return spot;
        }
      if (wg_rect_contains (panel->extension, x, y))
        return spot;
    }
  return WG_NO_SPOT;
}

gboolean
wg_canvas_locate (const WgCanvas *canvas, WgSpot spot, WgRect *pixels)
{
  gint64 least = G_MAXINT64;

  for (guint i = 0; i < canvas->panels->len; i++)
    {
      const Panel *panel = &g_array_index (canvas->panels, Panel, i);
      WgRect texel = wg_placement_cover (&panel->placement, (WgRect){ spot.x, spot.y, 1, 1 });
      gint64 distance = (gint64) ABS (texel.x - canvas->drawing->width / 2) +
                        ABS (texel.y - canvas->drawing->height / 2);

      if (panel->id == spot.panel && panel->placement.zoom_x > 0 && distance < least)
        {
          least = distance;
          *pixels = texel;
        }
    }
  return least != G_MAXINT64;
}

const WgFrame *
wg_canvas_find_frame (const WgCanvas *canvas, int x, int y)
{
  g_return_val_if_fail (canvas != NULL, NULL);

  for (guint i = canvas->frames->len; i-- > 0;)
    if (i == 0 || wg_rect_contains (g_array_index (canvas->frames, WgFrame, i).area, x, y))
      return &g_array_index (canvas->frames, WgFrame, i);
  return NULL;
}

void
wg_canvas_add_overlay (WgCanvas *canvas, int id, WgOverlay *overlay)
{
  g_return_if_fail (canvas != NULL && canvas->panels->len > 0 && overlay != NULL);

  Panel panel = g_array_index (canvas->panels, Panel, canvas->panels->len - 1);

  g_return_if_fail (panel.model != NULL);

  panel.id = id;
  panel.overlay = wg_overlay_ref (overlay);
  wg_model_ref (panel.model);
  g_array_append_val (canvas->panels, panel);
}

void
wg_canvas_add_lattice (WgCanvas *canvas, int id, const WgPlacement *placement)
{
  g_return_if_fail (canvas != NULL);

  Panel lattice = { id, *placement, wg_canvas_get_area (canvas), canvas->drawing->shapes->len - 1 };

  g_array_append_val (canvas->panels, lattice);
}

int
wg_canvas_add_key (WgCanvas *canvas, const char *text, int x, int y, WgColour colour)
{
  g_return_val_if_fail (canvas != NULL, 0);

  int side = wg_canvas_get_line_height (canvas), inset = side / 4;
  g_autoptr (WgImage) label = wg_label_render (text, canvas->theme.font, canvas->theme.scale,
                                               canvas->theme.text, canvas->theme.background);
  WgRect swatch = { x + inset, y + inset, side - 2 * inset, side - 2 * inset };

  wg_drawing_add_rectangle (canvas->drawing, (WgRect){ x, y, side + label->width + inset, side },
                            NULL, canvas->theme.background);
  wg_drawing_add_rectangle (canvas->drawing, swatch, NULL, colour);
  wg_drawing_add_outline (canvas->drawing, swatch, canvas->theme.scale, NULL,
                          canvas->theme.dim_text);
  return side + inset +
         wg_canvas_add_label (canvas, text, x + side, y + (side - label->height) / 2,
                              WG_ALIGN_START, canvas->theme.text, NULL);
}

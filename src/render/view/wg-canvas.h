/* What a view composes on: a drawing, and a record of where its panels went. Because of that
 * record, zoom, pan, the camera and picking are written once and behave alike in every view.
 *
 * A canvas owns its drawing, and holds the images and models that are added to it. */
#pragma once

#include "model/wg-pick.h"
#include "render/wg-drawing.h"

typedef struct
{
  WgColour background;
  WgColour text;
  WgColour dim_text;
  WgColour accent;
  WgColour checker[2];
  const char *font; /* a Pango family; static or interned */
  int scale;        /* device pixels a logical pixel */
  int margin;       /* logical pixels left around a fitted picture */
} WgTheme;

/* A place in one of a view's panels, each of which the view gives an id. In a picture it is a
 * texel. In a model, `x` is the id of a part and `y` is a face. */
typedef struct
{
  int panel;
  int x;
  int y;

  /* For a spot of a model that the pointer has picked: */
  WgRay ray;
  double spread; /* the angle that a pixel takes, in perspective */
  WgHit hit;
} WgSpot;

#define WG_NO_PANEL (-1)
#define WG_NO_SPOT ((WgSpot){ WG_NO_PANEL, 0, 0 })

typedef enum
{
  WG_ALIGN_START,
  WG_ALIGN_CENTRE,
  WG_ALIGN_END,
} WgAlign;

typedef struct
{
  WgDrawing *drawing;
  WgTheme theme;
  WgZoom zoom;
  GArray *frames; /* WgFrame */
  GArray *panels;

  /* Whoever makes the canvas may set these before a view composes on it. */
  WgCamera camera;
  gboolean has_camera; /* without one, a view in 3D starts from its own */
  int reduction;       /* a world is drawn with so many times fewer pixels each way */

  gboolean uses_camera; /* the view is in 3D */
} WgCanvas;

WgTheme wg_theme_get (gboolean dark, int scale);
/* Returns a colour for telling things of one kind apart. Each shows on light and on dark, and can
 * carry dark text. */
WgColour wg_theme_get_series_colour (guint index);

WgCanvas *wg_canvas_new (int width, int height, const WgTheme *theme, const WgZoom *zoom);
void wg_canvas_free (WgCanvas *canvas);
void wg_canvas_set_camera (WgCanvas *canvas, const WgCamera *camera);

WgRect wg_canvas_get_area (const WgCanvas *canvas);
/* Converts logical pixels to device pixels. */
int wg_canvas_scale (const WgCanvas *canvas, int pixels);
/* Returns the room that a line of text takes. */
int wg_canvas_get_line_height (const WgCanvas *canvas);

/* Lays out content of this size in `area`, where the user can then zoom and pan it. */
WgFrame wg_canvas_add_frame (WgCanvas *canvas, WgRect area, double width, double height);
/* Returns the camera as the user has left it, or else `home`, and lets the user move it. If the
 * view also adds a frame, the camera only turns, and the wheel zooms that frame. Otherwise it moves
 * freely. */
WgCamera wg_canvas_use_camera (WgCanvas *canvas, const WgCamera *home);

/* Draws `image`, and lets it be picked as the panel `id`. `clip` may be NULL. */
void wg_canvas_add_panel (WgCanvas *canvas,
                          int id,
                          WgImage *image,
                          const WgPlacement *placement,
                          const WgRect *clip,
                          const WgLayerStyle *style);
/* Lets `model` be picked in `area` as the panel `id`. The view draws it, as facets or as a world.
 */
void wg_canvas_add_model (
    WgCanvas *canvas, int id, WgModel *model, const WgProjection *projection, WgRect area);
/* Lets the markers of `overlay`, which is drawn over that model, be picked as the panel `id`. The
 * `y` of such a spot is a marker's id. */
void wg_canvas_add_overlay (WgCanvas *canvas, int id, WgOverlay *overlay);
/* Lets the latest shape, which has no texels, be picked as the panel `id`, in cells that are laid
 * out as texels are. */
void wg_canvas_add_lattice (WgCanvas *canvas, int id, const WgPlacement *placement);
/* Lets the latest panel be picked in `area` too, as its first texel. This is for a panel that is
 * too small to hit. */
void wg_canvas_extend_panel (WgCanvas *canvas, WgRect area);

/* Marks a texel in every panel with its id, in black and white so that it shows on any colour. */
void wg_canvas_mark (WgCanvas *canvas, WgSpot spot);
/* Draws a model's markers as dots, and labels the first few dozen that are in `area`. */
void wg_canvas_add_markers (WgCanvas *canvas,
                            const WgModel *model,
                            const WgProjection *projection,
                            WgRect area);
/* Draws one entry of a legend: a swatch and its text. Returns its width. */
int wg_canvas_add_key (WgCanvas *canvas, const char *text, int x, int y, WgColour colour);
/* Draws text on the background colour, with its top at `y`. Returns its width. */
int wg_canvas_add_label (WgCanvas *canvas,
                         const char *text,
                         int x,
                         int y,
                         WgAlign align,
                         WgColour colour,
                         const WgRect *clip);
/* Labels a point of the picture. The text is moved as far as it takes to lie wholly in `area`. */
void wg_canvas_add_tag (
    WgCanvas *canvas, const char *text, int x, int y, WgAlign align, WgRect area);

WgSpot wg_canvas_pick (const WgCanvas *canvas, int x, int y);
/* Gets the pixels of a texel, in the panel with that id that is nearest the middle. */
gboolean wg_canvas_locate (const WgCanvas *canvas, WgSpot spot, WgRect *pixels);
/* Returns the frame at a pixel, or else the first. It is borrowed, and is NULL if the view has
 * nothing to zoom. */
const WgFrame *wg_canvas_find_frame (const WgCanvas *canvas, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCanvas, wg_canvas_free)

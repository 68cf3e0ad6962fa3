/* What a view composes on: a drawing, and a record of where its panels went. Because of that
 * record, zoom, pan and picking are written once and behave alike in every view. */
#pragma once

#include "render/wg-drawing.h"
#include "render/wg-zoom.h"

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

/* A texel of one of a view's panels. The view gives each panel its id. */
typedef struct
{
  int panel;
  int x;
  int y;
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
  WgZoom camera;
  GArray *frames; /* WgFrame */
  GArray *panels;
} WgCanvas;

WgTheme wg_theme_get (gboolean dark, int scale);
/* For telling things of one kind apart. Each shows on light and dark, and carries dark text. */
WgColour wg_theme_get_series_colour (guint index);

WgCanvas *wg_canvas_new (int width, int height, const WgTheme *theme, const WgZoom *camera);
void wg_canvas_free (WgCanvas *canvas);

WgRect wg_canvas_get_area (const WgCanvas *canvas);
/* Logical pixels as device pixels. */
int wg_canvas_scale (const WgCanvas *canvas, int pixels);
/* The room that a line of text takes. */
int wg_canvas_get_line_height (const WgCanvas *canvas);

/* Lays out content of this size in AREA through the camera, which the pointer then moves there. */
WgFrame wg_canvas_add_frame (WgCanvas *canvas, WgRect area, double width, double height);
/* Draws IMAGE, and lets it be picked as the panel ID. */
void wg_canvas_add_panel (WgCanvas *canvas,
                          int id,
                          WgImage *image,
                          const WgPlacement *placement,
                          const WgRect *clip,
                          const WgLayerStyle *style);
/* A frame for content in 3D, which a drag turns. */
WgFrame wg_canvas_add_turning_frame (WgCanvas *canvas, WgRect area, double width, double height);
/* Takes over MESH, and lets it be picked as the panel ID: a spot's x and y are a tag's group and
 * item. */
void wg_canvas_add_facets (WgCanvas *canvas, int panel, WgFacets *facets);
/* Lets the latest shape, which has no texels, be picked as PANEL, in cells laid out as texels are.
 */
void wg_canvas_add_lattice (WgCanvas *canvas, int panel, const WgPlacement *placement);
/* One entry of a legend: a swatch and its text. Returns its width. */
int wg_canvas_add_key (WgCanvas *canvas, const char *text, int x, int y, WgColour colour);
/* Lets the latest panel be picked in AREA too, as its first texel: for one too small to hit. */
void wg_canvas_extend_panel (WgCanvas *canvas, WgRect area);
/* Marks a texel in every panel with its id, in black and white so that it shows on any colour. */
void wg_canvas_mark (WgCanvas *canvas, WgSpot spot);
/* Y is the top of the text. It is drawn on the background colour. Returns its width. */
int wg_canvas_add_label (WgCanvas *canvas,
                         const char *text,
                         int x,
                         int y,
                         WgAlign align,
                         WgColour colour,
                         const WgRect *clip);

/* A label for a point of the picture. It is moved as far as it takes to lie wholly in AREA. */
void wg_canvas_add_tag (
    WgCanvas *canvas, const char *text, int x, int y, WgAlign align, WgRect area);

WgSpot wg_canvas_pick (const WgCanvas *canvas, int x, int y);
/* The pixels of a texel, in the panel with that id that is nearest the middle. */
gboolean wg_canvas_locate (const WgCanvas *canvas, WgSpot spot, WgRect *pixels);
/* The frame at a pixel, or else the first; NULL if the view has nothing to zoom. */
const WgFrame *wg_canvas_find_frame (const WgCanvas *canvas, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCanvas, wg_canvas_free)

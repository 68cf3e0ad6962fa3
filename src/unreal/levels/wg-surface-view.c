#include "unreal/levels/wg-surface-view.h"

#include "render/cpu/wg-cpu-stack.h"

#include <glib/gi18n.h>

#define PANEL 0
#define SPOTS_A_UNIT 16.0
#define CLOSEST_LINES 6
#define DASH_PERIOD 16
#define MOST_DASHES 1500 /* in one direction of a grid */
#define AXIS_PIXELS 56
#define BLACK WG_RGB (0, 0, 0)

WgSpot
wg_flat_surface_get_spot (double x, double y)
{
  return (WgSpot){ PANEL, CLAMP (x * SPOTS_A_UNIT, -1e9, 1e9),
                   CLAMP (y * SPOTS_A_UNIT, -1e9, 1e9) };
}

void
wg_flat_surface_locate (const WgFlatSurface *face, WgSpot spot, double point[2], double origin[2])
{
  point[0] = spot.x / SPOTS_A_UNIT;
  point[1] = spot.y / SPOTS_A_UNIT;
  for (int i = 0; i < 2; i++)
    origin[i] = face->axes[i][0] * point[0] + face->axes[i][1] * point[1] + face->offsets[i];
}

const char *
wg_layer_get_title (int layer)
{
  static const char *const titles[STACK_LAYERS] = { N_ ("Base"),     N_ ("Macro"),
                                                    N_ ("Light"),    N_ ("Detail 0"),
                                                    N_ ("Detail 1"), N_ ("Detail 2") };

  return _ (titles[layer]);
}

WgResolvedMaterial
wg_surface_view_resolve (const WgSurfaceViewSettings *view, WgUnrealMaterial copies[3])
{
  WgResolvedMaterial resolved =
      wg_resolve_material (view->flags, view->own, view->fallback, view->animation);
  const WgUnrealMaterial **slots[] = { &resolved.base, &resolved.macro, &resolved.detail };

  resolved.flags = wg_flags_settle ((view->flags | (view->own != NULL ? view->own->flags : 0)) ^
                                    view->flipped_flags);
  for (int i = 0; i < 3; i++)
    {
      const WgUnrealMaterial *material =
          i > 0 && view->attached[i - 1] != NULL ? view->attached[i - 1] : *slots[i];

      if (material == NULL)
        continue;
      copies[i] = *material;
      if (view->draw_scales[i] != 0)
        copies[i].draw_scale = view->draw_scales[i];
      *slots[i] = &copies[i];
    }
  return resolved;
}

gboolean
wg_surface_view_map (const WgSurfaceViewSettings *view,
                     const WgResolvedMaterial *resolved,
                     int layer,
                     WgMapping *mapping,
                     double pan[2])
{
  g_return_val_if_fail (view != NULL, FALSE);

  memcpy (pan, view->pan, sizeof view->pan);
  wg_pan_move (resolved->flags, view->face->pan_speeds, view->animation->tick, pan);
  if (layer == STACK_BASE)
    *mapping = wg_mapping_for_base (resolved->base, pan);
  else if (layer == STACK_MACRO && wg_resolved_material_draws_macro (resolved))
    *mapping = wg_mapping_for_macro (resolved->macro);
  else if (layer == STACK_LIGHT && view->face->light != NULL && !(resolved->flags & WG_FLAG_UNLIT))
    *mapping = view->face->light_mapping;
  else if (layer >= STACK_BAND && wg_resolved_material_draws_detail (resolved))
    *mapping = wg_mapping_for_detail (resolved->detail, layer - STACK_BAND);
  else
    return FALSE;
  return TRUE;
}

static WgGradient
get_gradient (
    const WgFlatSurface *face, const WgMapping *mapping, int axis, double x, double y, double scale)
{
  const double *along = face->axes[axis];

  return (WgGradient){
    wg_mapping_apply (mapping, axis, face->offsets[axis] - (along[0] * x + along[1] * y) / scale),
    mapping->scale[axis] * along[0] / scale, mapping->scale[axis] * along[1] / scale
  };
}

/* The nearest mip, with the engine's bias of -0.5. */
static WgImage *
choose_mip (const GPtrArray *mips, WgGradient s, WgGradient t)
{
  const WgImage *top = mips->pdata[0];
  double level = log2 (fmax (hypot (s.across * top->width, t.across * top->height),
                             hypot (s.down * top->width, t.down * top->height)));

  return mips->pdata[level > 0 ? (guint) fmin (level, mips->len - 1) : 0];
}

WgStack *
wg_surface_view_stack (const WgSurfaceViewSettings *view, double x, double y, double scale)
{
  WgUnrealMaterial copies[3];
  WgResolvedMaterial resolved = wg_surface_view_resolve (view, copies);
  WgStack *stack = wg_stack_new ();

  stack->params.blend_mode = resolved.flags & WG_FLAG_TRANSLUCENT ? STACK_TRANSLUCENT
                             : resolved.flags & WG_FLAG_MODULATED ? STACK_MODULATED
                                                                  : STACK_OPAQUE;
  stack->params.masked = (resolved.flags & WG_FLAG_MASKED) != 0;
  stack->params.backdrop_even = WG_RGB (96, 96, 96);
  stack->params.backdrop_odd = WG_RGB (64, 64, 64);
  for (int layer = 0; layer < STACK_LAYERS; layer++)
    {
      int strength =
          layer >= STACK_BAND ? wg_band_get_strength (layer - STACK_BAND, view->distance) : 255;
      WgMapping mapping;

      if ((view->hidden & 1U << layer) || strength < 0 ||
          !wg_surface_view_map (view, &resolved, layer, &mapping, (double[2]){ 0 }))
        continue;

      WgGradient s = get_gradient (view->face, &mapping, 0, x, y, scale),
                 t = get_gradient (view->face, &mapping, 1, x, y, scale);
      WgImage *image =
          layer == STACK_LIGHT
              ? view->face->light
              : choose_mip (view->animation->mips->pdata[copies[MIN (layer, 2)].index], s, t);
      wg_stack_set_layer (stack, layer, image, s, t, strength,
                          layer != STACK_BASE || !(resolved.flags & WG_FLAG_NO_SMOOTH));
    }
  return stack;
}

static void
add_line (WgFacets *facets, const double from[2], const double to[2], WgColour colour, double width)
{
  wg_facets_add_line (facets, (float[]){ from[0], from[1], 0.5F }, (float[]){ to[0], to[1], 0.5F },
                      colour, width, 0);
}

/* So that the grids differ by more than colour. A bit is an eighth of a period that is drawn. */
static const struct
{
  guint8 dashes;
  int width;
} strokes[STACK_LAYERS] = { { 0xFF, 3 }, { 0x1F, 3 }, { 0x03, 1 },
                            { 0xFF, 1 }, { 0x1F, 1 }, { 0x4F, 1 } };

static void
add_stroke (
    WgFacets *facets, const double from[2], const double to[2], int layer, double period, int scale)
{
  double length = hypot (to[0] - from[0], to[1] - from[1]);
  int count = strokes[layer].dashes == 0xFF ? 1 : (int) ceil (8 * length / period);

  for (int start = 0, end; start < count; start = end + 1)
    {
      for (end = start; end < count && (strokes[layer].dashes >> end % 8 & 1); end++)
        ;
      if (end > start)
        add_line (facets,
                  (double[]){ from[0] + (to[0] - from[0]) * start / count,
                              from[1] + (to[1] - from[1]) * start / count },
                  (double[]){ from[0] + (to[0] - from[0]) * end / count,
                              from[1] + (to[1] - from[1]) * end / count },
                  wg_stack_get_layer_colour (layer), strokes[layer].width * scale);
    }
}

/* The lines along which a coordinate is whole. FALSE if they lie too close to be told apart. */
static gboolean
add_grid (WgFacets *facets, WgGradient g, int layer, int scale)
{
  WgRect box = facets->area;
  double pace = hypot (g.across, g.down), reach = hypot (box.width, box.height) / 2,
         x = box.x + box.width / 2.0, y = box.y + box.height / 2.0;
  double middle = g.first + g.across * x + g.down * y;
  double period = fmax (DASH_PERIOD * scale, 4 * reach * reach * pace / MOST_DASHES);

  if (!(pace > 0 && pace * CLOSEST_LINES * MIN (strokes[layer].width, 2) * scale < 1 &&
        isfinite (middle)))
    return FALSE;
  for (int i = -(int) (reach * pace) - 1; i <= reach * pace + 1; i++)
    {
      double away = (i - fmod (middle, 1)) / pace, nx = g.across / pace, ny = g.down / pace;

      add_stroke (facets, (double[]){ x + away * nx - reach * ny, y + away * ny + reach * nx },
                  (double[]){ x + away * nx + reach * ny, y + away * ny - reach * nx }, layer,
                  period, scale);
    }
  return TRUE;
}

static void
add_arrow (WgFacets *facets, const double from[2], const double to[2], WgColour colour, int scale)
{
  double angle = atan2 (to[1] - from[1], to[0] - from[0]);

  for (int pass = 0; pass < 2; pass++)
    for (int barb = -1; barb <= 1; barb++)
      add_line (facets,
                barb == 0 ? from
                          : (double[]){ to[0] - 10 * scale * cos (angle + barb * 0.5),
                                        to[1] - 10 * scale * sin (angle + barb * 0.5) },
                to, pass == 0 ? BLACK : colour, (pass == 0 ? 4.0 : 2.0) * scale);
}

static WgFacets *
new_overlay (WgRect area)
{
  return wg_facets_new (
      area, &(WgProjection){ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } } });
}

/* The pan's arrow ends where the base's first texel has gone. */
static void
add_axes (WgCanvas *canvas,
          const WgFlatSurface *face,
          const double pan[2],
          WgRect area,
          const WgPlacement *at)
{
  const double (*axes)[2] = face->axes;
  double determinant = axes[0][0] * axes[1][1] - axes[0][1] * axes[1][0];
  int scale = canvas->theme.scale, line = wg_canvas_get_line_height (canvas),
      inset = (AXIS_PIXELS + 30) * scale;

  if (fabs (determinant) < 1e-12)
    return;

  double steps[2][2] = { { axes[1][1] / determinant, -axes[1][0] / determinant },
                         { -axes[0][1] / determinant, axes[0][0] / determinant } };
  double origin[2], tips[3][2];
  for (int i = 0; i < 2; i++)
    origin[i] = (i == 0 ? at->x : at->y) -
                at->zoom_x * (steps[0][i] * face->offsets[0] + steps[1][i] * face->offsets[1]);

  gboolean in_sight = fabs (origin[0]) + fabs (origin[1]) < 1e6 &&
                      wg_rect_contains (wg_rect_grow (area, 2), origin[0], origin[1]);
  if (!in_sight)
    {
      origin[0] = fmin (fmax (origin[0], area.x + inset), area.x + area.width - inset);
      origin[1] = fmin (fmax (origin[1], area.y + inset), area.y + area.height - inset);
    }

  const char *const names[] = { "U", "V", _ ("Pan") };
  const WgColour colours[] = { WG_RGB (255, 110, 90), WG_RGB (130, 230, 90),
                               wg_stack_get_layer_colour (STACK_BASE) };
  int n_arrows = pan[0] != 0 || pan[1] != 0 ? 3 : 2;
  WgFacets *facets = new_overlay (wg_canvas_get_area (canvas));
  for (int i = 0; i < 2; i++)
    {
      for (int axis = 0; axis < 2; axis++)
        tips[axis][i] = origin[i] + AXIS_PIXELS * scale * steps[axis][i] /
                                        hypot (steps[axis][0], steps[axis][1]);
      tips[2][i] =
          CLAMP (origin[i] - at->zoom_x * (steps[0][i] * pan[0] + steps[1][i] * pan[1]), -1e6, 1e6);
    }
  for (int i = n_arrows - 1; i >= 0; i--)
    add_arrow (facets, origin, tips[i], colours[i], scale);
  wg_drawing_add_facets (canvas->drawing, facets);
  for (int i = 0; i < n_arrows; i++)
    wg_canvas_add_tag (canvas, names[i], (int) tips[i][0] + 6 * scale, (int) tips[i][1] + 4 * scale,
                       WG_ALIGN_START, area);
  wg_canvas_add_tag (canvas, in_sight ? _ ("Origin") : _ ("Origin is out of sight"),
                     (int) origin[0] + 6 * scale, (int) origin[1] - line - 6 * scale,
                     origin[0] > area.width / 2.0 ? WG_ALIGN_END : WG_ALIGN_START, area);
}

/* A sample of a layer's line, and its name. Returns the room that they take. */
static int
add_key (WgCanvas *canvas, int layer, int x, int y)
{
  int scale = canvas->theme.scale, length = 2 * DASH_PERIOD * scale, gap = 5 * scale;
  WgRect ground = { x, y + 3 * scale, length + 4 * scale, 11 * scale };
  WgFacets *facets = new_overlay (wg_canvas_get_area (canvas));
  double middle = ground.y + ground.height / 2.0;

  wg_drawing_add_rectangle (canvas->drawing, ground, NULL, WG_RGB (48, 48, 52));
  add_stroke (facets, (double[]){ x + 2 * scale, middle },
              (double[]){ x + 2 * scale + length, middle }, layer, DASH_PERIOD * scale, scale);
  wg_drawing_add_facets (canvas->drawing, facets);
  return ground.width + 3 * gap +
         wg_canvas_add_label (canvas, wg_layer_get_title (layer), x + ground.width + gap, y,
                              WG_ALIGN_START, canvas->theme.text, NULL);
}

static void
add_overlays (WgCanvas *canvas,
              const WgSurfaceViewSettings *view,
              WgRect area,
              WgRect box,
              const WgPlacement *at)
{
  WgUnrealMaterial copies[3];
  WgResolvedMaterial resolved = wg_surface_view_resolve (view, copies);
  WgFacets *facets = new_overlay (box);
  guint drawn = 0;
  double pan[2];

  /* The macro's dashes go last, since its lines often lie on the base's. */
  static const int order[STACK_LAYERS] = { STACK_BAND + 2, STACK_BAND + 1, STACK_BAND,
                                           STACK_LIGHT,    STACK_BASE,     STACK_MACRO };
  for (int i = 0; i < STACK_LAYERS; i++)
    {
      int layer = order[i];
      WgMapping mapping;

      if (!wg_surface_view_map (view, &resolved, layer, &mapping, pan) ||
          !(view->grids & 1U << layer))
        continue;
      for (int axis = 0; axis < 2; axis++)
        drawn |= (guint) add_grid (
                     facets, get_gradient (view->face, &mapping, axis, at->x, at->y, at->zoom_x),
                     layer, canvas->theme.scale)
                 << layer;
    }
  wg_drawing_add_facets (canvas->drawing, facets);
  if (view->axes)
    add_axes (canvas, view->face, pan, area, at);
  for (int layer = 0, x = wg_canvas_scale (canvas, 12); layer < STACK_LAYERS; layer++)
    if (drawn & 1U << layer)
      x += add_key (canvas, layer, x, area.y + area.height + canvas->theme.scale);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgSurfaceViewSettings *view = subject;
  const WgFlatSurface *face = view->face;
  WgRect area = wg_canvas_get_area (canvas);

  if (view->grids != 0)
    area.height = MAX (area.height - wg_canvas_get_line_height (canvas) * 5 / 4, 1);

  WgFrame frame = wg_canvas_add_frame (canvas, area, fmax (face->most[0] - face->least[0], 1),
                                       fmax (face->most[1] - face->least[1], 1));
  double zoom = frame.placement.zoom_x;
  WgPlacement at = { frame.placement.x - face->least[0] * zoom,
                     frame.placement.y - face->least[1] * zoom, zoom, zoom };
  WgStack *stack = wg_surface_view_stack (view, at.x, at.y, zoom);
  const double *corner = (const double *) face->corners->data;

  for (guint i = 0; i < face->counts->len; i++)
    {
      int count = g_array_index (face->counts, int, i);
      double pixels[G_MAXUINT8][2];

      for (int j = 0; j < count; j++, corner += 2)
        {
          pixels[j][0] = at.x + corner[0] * zoom;
          pixels[j][1] = at.y + corner[1] * zoom;
        }
      wg_stack_add_polygon (stack, pixels, count, area);
    }

  WgRect box = wg_drawing_add_stack (canvas->drawing, stack);
  if (box.width == 0)
    return;
  wg_canvas_add_lattice (canvas, PANEL,
                         &(WgPlacement){ at.x, at.y, zoom / SPOTS_A_UNIT, zoom / SPOTS_A_UNIT });
  add_overlays (canvas, view, area, box, &at);
  wg_canvas_mark (canvas, view->pinned);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgSurfaceViewSettings *view = subject;
  double point[2], origin[2];
  WgStackTrace trace;

  if (spot.panel != PANEL)
    return;
  wg_flat_surface_locate (view->face, spot, point, origin);

  g_autoptr (WgStack) stack = wg_surface_view_stack_at (view, point);
  wg_probe_add (line, "u0, v0", "%.2f, %.2f", origin[0], origin[1]);
  wg_probe_add_colour (line, wg_cpu_stack_trace (stack, 0, 0, &trace));
}

WgStack *
wg_surface_view_stack_at (const WgSurfaceViewSettings *view, const double point[2])
{
  const double close_up = 65536;

  return wg_surface_view_stack (view, 0.5 - point[0] * close_up, 0.5 - point[1] * close_up,
                                close_up);
}

const WgView wg_surface_view = { "surface", compose, probe };

void
wg_surface_view_take_surface (WgSurfaceViewSettings *view,
                              const WgUnrealWorld *world,
                              guint surface)
{
  g_return_if_fail (view != NULL);

  const WgUeSurface *stored = world->surfaces[surface].stored;

  view->own = world->surfaces[surface].material;
  view->fallback = world->default_material;
  view->flags = stored->flags;
  view->pan[0] = stored->pan[0];
  view->pan[1] = stored->pan[1];
}

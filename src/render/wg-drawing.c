#include "render/wg-drawing.h"

static void
shape_clear (gpointer data)
{
  WgShape *shape = data;

  if (shape->kind == WG_SHAPE_LAYER)
    wg_image_unref (shape->layer.image);
  else if (shape->kind == WG_SHAPE_FACETS)
    wg_facets_free (shape->facets);
  else if (shape->kind == WG_SHAPE_STACK)
    wg_stack_free (shape->stack);
  else if (shape->kind == WG_SHAPE_WORLD)
    wg_world_free (shape->world);
}

WgDrawing *
wg_drawing_new (int width, int height, WgColour background)
{
  WgDrawing *drawing = g_new (WgDrawing, 1);

  *drawing = (WgDrawing){ width, height, background, g_array_new (FALSE, FALSE, sizeof (WgShape)) };
  g_array_set_clear_func (drawing->shapes, shape_clear);
  return drawing;
}

void
wg_drawing_free (WgDrawing *drawing)
{
  g_return_if_fail (drawing != NULL);

  g_array_unref (drawing->shapes);
  g_free (drawing);
}

static gboolean
clip_area (const WgDrawing *drawing, WgRect *area, const WgRect *clip)
{
  *area = wg_rect_intersect (*area, (WgRect){ 0, 0, drawing->width, drawing->height });
  if (clip != NULL)
    *area = wg_rect_intersect (*area, *clip);
  return area->width > 0 && area->height > 0;
}

void
wg_drawing_add_rectangle (WgDrawing *drawing, WgRect area, const WgRect *clip, WgColour colour)
{
  if (clip_area (drawing, &area, clip))
    g_array_append_vals (drawing->shapes,
                         &(WgShape){ WG_SHAPE_RECTANGLE, area, .colour = colour | WG_OPAQUE }, 1);
}

void
wg_drawing_add_outline (
    WgDrawing *drawing, WgRect area, int thickness, const WgRect *clip, WgColour colour)
{
  WgRect outer = wg_rect_grow (area, thickness);

  wg_drawing_add_rectangle (drawing, (WgRect){ outer.x, outer.y, outer.width, thickness }, clip,
                            colour);
  wg_drawing_add_rectangle (
      drawing, (WgRect){ outer.x, area.y + area.height, outer.width, thickness }, clip, colour);
  wg_drawing_add_rectangle (drawing, (WgRect){ outer.x, area.y, thickness, area.height }, clip,
                            colour);
  wg_drawing_add_rectangle (
      drawing, (WgRect){ area.x + area.width, area.y, thickness, area.height }, clip, colour);
}

const WgShape *
wg_drawing_add_image (WgDrawing *drawing,
                      WgImage *image,
                      const WgPlacement *placement,
                      const WgRect *clip,
                      const WgLayerStyle *style)
{
  WgShape shape = { WG_SHAPE_LAYER,
                    wg_placement_cover (placement, (WgRect){ 0, 0, image->width, image->height }) };

  if (!clip_area (drawing, &shape.area, clip))
    return NULL;
  shape.layer = wg_layer_make (wg_image_ref (image), placement, shape.area, style);
  g_array_append_val (drawing->shapes, shape);
  return &g_array_index (drawing->shapes, WgShape, drawing->shapes->len - 1);
}

gboolean
wg_drawing_add_facets (WgDrawing *drawing, WgFacets *facets)
{
  WgShape shape = { WG_SHAPE_FACETS, facets->area, .facets = facets };
  gboolean visible = facets->items->len > 0 && clip_area (drawing, &shape.area, NULL);

  if (visible)
    g_array_append_val (drawing->shapes, shape);
  else
    wg_facets_free (facets);
  return visible;
}

WgRect
wg_drawing_add_stack (WgDrawing *drawing, WgStack *stack)
{
  if (stack->spans->len == 0)
    {
      wg_stack_free (stack);
      return (WgRect){ 0 };
    }

  WgShape shape = { WG_SHAPE_STACK, g_array_index (stack->spans, WgRect, 0), .stack = stack };
  for (guint i = 1; i < stack->spans->len; i++)
    shape.area = wg_rect_unite (shape.area, g_array_index (stack->spans, WgRect, i));
  g_array_append_val (drawing->shapes, shape);
  return shape.area;
}

void
wg_drawing_add_world (WgDrawing *drawing, WgWorld *world)
{
  g_return_if_fail (drawing != NULL);

  WgShape shape = { WG_SHAPE_WORLD, world->area, .world = world };

  g_array_append_val (drawing->shapes, shape);
}

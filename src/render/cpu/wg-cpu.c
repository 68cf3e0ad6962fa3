#include "render/cpu/wg-cpu.h"

#include "base/wg-parallel.h"
#include "render/cpu/wg-cpu-facets.h"
#include "render/cpu/wg-cpu-stack.h"
#include "render/cpu/wg-cpu-world.h"

#define BAND_ROWS 32

/* A copy by value, so that the compiler knows that writing pixels cannot change it. */
typedef struct
{
  struct WgLayerParams params;
  WgImage image;
} Layer;

#define PURE static inline __attribute__ ((always_inline))
#define LAYER const Layer *
#define PARAM(name) layer->params.name
#define TO_UINT(value) ((uint) (value))
#define FETCH_COLOUR(x, y) layer->image.colours[(gsize) (y) *layer->image.width + (x)]
#define FETCH_INDEX(x, y) layer->image.indices[(gsize) (y) *layer->image.width + (x)]
#define FETCH_PALETTE(index) layer->image.palette[index]

#include "shaders/layer-pixel.glsl"

typedef struct
{
  const WgDrawing *drawing;
  WgImage *target;
  GPtrArray *worlds; /* their pictures, in order */
} Job;

static WgColour *
get_row (WgImage *target, int y)
{
  return target->colours + (gsize) y * target->width;
}

static void
fill (WgImage *target, WgRect area, WgColour colour)
{
  for (int y = area.y; y < area.y + area.height; y++)
    {
      WgColour *row = get_row (target, y);

      for (int x = area.x; x < area.x + area.width; x++)
        row[x] = colour;
    }
}

PURE void
draw_pixels (WgImage *target, WgRect area, const Layer *layer, int indexed, int filtered)
{
  for (int y = area.y; y < area.y + area.height; y++)
    {
      WgColour *row = get_row (target, y);

      for (int x = area.x; x < area.x + area.width; x++)
        row[x] = layer_pixel (layer, x, y, indexed, filtered) ?: row[x];
    }
}

static void
draw_layer (WgImage *target, WgRect area, const WgLayer *described)
{
  const Layer layer = { described->params, *described->image };

  if (layer.image.indices != NULL && described->smooth)
    draw_pixels (target, area, &layer, TRUE, TRUE);
  else if (layer.image.indices != NULL)
    draw_pixels (target, area, &layer, TRUE, FALSE);
  else if (described->smooth)
    draw_pixels (target, area, &layer, FALSE, TRUE);
  else
    draw_pixels (target, area, &layer, FALSE, FALSE);
}

static void
draw_band (guint index, gpointer data)
{
  const Job *job = data;
  const WgDrawing *drawing = job->drawing;
  int top = index * BAND_ROWS;
  WgRect band = { 0, top, drawing->width, MIN (BAND_ROWS, drawing->height - top) };

  guint n_worlds = 0;

  fill (job->target, band, drawing->background);
  for (guint i = 0; i < drawing->shapes->len; i++)
    {
      const WgShape *shape = &g_array_index (drawing->shapes, WgShape, i);
      WgRect area = wg_rect_intersect (shape->area, band);

      if (shape->kind == WG_SHAPE_RECTANGLE)
        fill (job->target, area, shape->colour);
      else if (shape->kind == WG_SHAPE_STACK)
        wg_cpu_stack_draw (job->target, area, shape->stack);
      else if (shape->kind == WG_SHAPE_WORLD)
        wg_cpu_world_copy (job->target, area, shape->world, job->worlds->pdata[n_worlds++]);
      else if (shape->kind == WG_SHAPE_FACETS)
        wg_cpu_facets_draw (job->target, area, shape->facets);
      else
        draw_layer (job->target, area, &shape->layer);
    }
}

WgImage *
wg_cpu_draw (const WgDrawing *drawing)
{
  g_return_val_if_fail (drawing != NULL, NULL);

  g_autoptr (GPtrArray) worlds = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);
  Job job = { drawing, wg_image_new_rgba (drawing->width, drawing->height), worlds };

  for (guint i = 0; i < drawing->shapes->len; i++)
    if (g_array_index (drawing->shapes, WgShape, i).kind == WG_SHAPE_WORLD)
      g_ptr_array_add (worlds,
                       wg_cpu_world_draw (g_array_index (drawing->shapes, WgShape, i).world));

  wg_parallel_for ((drawing->height + BAND_ROWS - 1) / BAND_ROWS, draw_band, &job, NULL, NULL);
  return job.target;
}

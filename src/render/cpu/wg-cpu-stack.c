#include "render/cpu/wg-cpu-stack.h"

typedef struct
{
  const WgStack *described;
  WgStackTrace *trace;
} Stack;

static inline void
record (const Stack *stack, int layer, WgColour colour, WgColour frame)
{
  stack->trace->samples[layer] = colour;
  stack->trace->frames[layer] = frame;
}

#define PURE static inline
#define STACK const Stack *
#define PARAM(name) stack->described->params.name
#define TO_UINT(value) ((uint) (value))
#define TO_INT(value) ((int) (value))
#define FETCH(layer, x, y) stack->described->images[layer]->colours[(gsize) (y) *width + (x)]
#define TRACE(layer, colour, frame) record (stack, layer, colour, frame)

#include "shaders/stack-pixel.glsl"

WgColour
wg_cpu_stack_trace (const WgStack *stack, int x, int y, WgStackTrace *trace)
{
  return stack_pixel (&(Stack){ stack, trace }, x, y) | WG_OPAQUE;
}

void
wg_cpu_stack_draw (WgImage *target, WgRect area, const WgStack *stack)
{
  WgStackTrace trace;

  for (guint i = 0; i < stack->spans->len; i++)
    {
      WgRect span = wg_rect_intersect (g_array_index (stack->spans, WgRect, i), area);

      for (int x = span.x; span.height > 0 && x < span.x + span.width; x++)
        target->colours[(gsize) span.y * target->width + x] =
            wg_cpu_stack_trace (stack, x, span.y, &trace);
    }
}

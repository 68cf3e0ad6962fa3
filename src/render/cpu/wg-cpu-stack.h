/* Stacks on the CPU back end, which can also say how a pixel came about. Every argument is
 * borrowed. */
#pragma once

#include "render/wg-stack.h"

/* Both are by layer. Without a macro the light is part of the base's pass, and its frame is their
 * product.
 */
typedef struct
{
  WgColour samples[STACK_LAYERS];
  WgColour frames[STACK_LAYERS]; /* the frame buffer after its pass */
} WgStackTrace;

void wg_cpu_stack_draw (WgImage *target, WgRect area, const WgStack *stack);
WgColour wg_cpu_stack_trace (const WgStack *stack, int x, int y, WgStackTrace *trace);

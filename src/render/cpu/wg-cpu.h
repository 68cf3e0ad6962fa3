/* The CPU back end: the reference for gputest, and what draws when there is no GL. The drawing is
 * borrowed, and the caller owns the picture. */
#pragma once

#include "render/wg-drawing.h"

WgImage *wg_cpu_draw (const WgDrawing *drawing);

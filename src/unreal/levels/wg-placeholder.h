/* What a surface shows when its texture cannot be had: a grey checker that says so. */
#pragma once

#include "image/wg-image.h"

/* Appends a whole chain of RGBA images to `mips`, which then owns them. Any thread may call it. */
void wg_placeholder_paint (const char *name, GPtrArray *mips);

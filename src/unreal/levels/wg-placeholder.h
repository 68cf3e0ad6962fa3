/* What a surface wears when its texture cannot be had: a grey checker that says so. */
#pragma once

#include "image/wg-image.h"

/* Appends a whole chain of RGBA images to MIPS. Any thread may call it. */
void wg_placeholder_paint (const char *name, GPtrArray *mips);

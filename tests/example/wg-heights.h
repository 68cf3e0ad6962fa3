/* The example of docs/contributing.md: a made-up format for height maps, with a view of its slopes.
 *
 * A file is "HMAP", its width and height as 16-bit numbers, and then a byte for each point. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_heights_subject;

/* The tuned passes, written once for any width of vector. The file that includes this defines:
 *
 *   TUNED                      the attribute that selects its instruction set
 *   Vector, V (op), VI (op)    the type, and its intrinsics without and with a "_siN" ending
 *   NARROWER                   the kernels that take textures less wide than a vector
 *   load_cells, store_cells    half a vector of bytes to and from 16-bit lanes
 *   magnitude                  of each 16-bit lane
 *   add_one_below              adds 1 to each lane that is less than a limit
 *   with_sign                  its first argument, negated where the second is negative
 *   interleave                 the two halves of every 16 bytes, a byte of each in turn
 *   refract_row                a row of displacements to the indices of a source row, in place
 *
 * and it may define:
 *
 *   PREPARES_SOURCE            if refract_row first takes a Refraction, which it keeps from row to
 *                              row, and prepare_source is to see each source row in advance
 *   HAS_LOOK_UP, look_up       the render table's entries for the slopes of even and odd pixels
 */
#pragma once

#define BYTES ((int) sizeof (Vector))
#define LANES (BYTES / 2)
#define LOAD(address) VI (loadu) ((const Vector *) (address))
#define STORE(address, vector) VI (storeu) ((Vector *) (address), (vector))
#define ALWAYS_INLINE inline __attribute__ ((always_inline))

#ifndef PREPARES_SOURCE
typedef int Refraction;
#define prepare_source(refraction, source, width) ((void) 0)
#define refract_row(refraction, pixels, source, width) refract_row (pixels, source, width)
#endif

#include "sim/wg-kernels-fire.h"
#include "sim/wg-kernels-water.h"

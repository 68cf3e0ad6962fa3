/* Giving freed memory back to the system. The C library keeps what each worker has freed in that
 * worker's own heap, between things that are still in use, so a window would grow for hours. */
#pragma once

/* For the main thread, after work that may have freed much. Calls that are close together count as
 * one. */
void wg_heap_trim_soon (void);

/* Bounds the pictures that audits and builds hold at once. However many cores there are, large
 * pictures wait their turn. The budget is the process's. */
#pragma once

#include <glib.h>

typedef struct _WgReservation WgReservation;

/* Waits until `bytes` fit, or nothing else is reserved. A thread may hold one reservation. */
WgReservation *wg_memory_budget_reserve (gsize bytes);
void wg_reservation_free (WgReservation *reservation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReservation, wg_reservation_free)

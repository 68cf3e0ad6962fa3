#include "packs/wg-memory-budget.h"

#include "base/wg-limits.h"

#include <malloc.h>

struct _WgReservation
{
  gsize bytes;
};

static GMutex mutex;
static GCond released;
static gsize reserved;

/* The C library would keep for each thread as much as it ever held, and on many cores that adds up
 * to more than the budget. These settings are the process's, and harm nothing else in it. */
static gpointer
limit_kept_memory (gpointer unused)
{
#ifdef __GLIBC__
  mallopt (M_ARENA_MAX, 8);
  mallopt (M_MMAP_THRESHOLD, 6 * WG_MIB);
  mallopt (M_TRIM_THRESHOLD, 16 * WG_MIB);
#endif
  return NULL;
}

WgReservation *
wg_memory_budget_reserve (gsize bytes)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  g_once (&once, limit_kept_memory, NULL);
  while (reserved > 0 && reserved + bytes > WG_AUDIT_WORKING_BYTES)
    g_cond_wait (&released, &mutex);
  reserved += bytes;
  return g_memdup2 (&(WgReservation){ bytes }, sizeof (WgReservation));
}

void
wg_reservation_free (WgReservation *reservation)
{
  g_return_if_fail (reservation != NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  reserved -= reservation->bytes;
  g_cond_broadcast (&released);
  g_free (reservation);
}

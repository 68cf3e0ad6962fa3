/* Doing something on a worker and then showing it, without the ceremony of a GTask for each. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* On a worker. It may touch only DATA. */
  void (*run) (gpointer data, GCancellable *cancellable);
  /* On the main thread, unless the work was cancelled or its owner is gone. */
  void (*done) (gpointer owner, gpointer data);
  /* Always, on the main thread. Frees what DATA holds; DATA itself goes to g_free (). */
  void (*clear) (gpointer data);
  int priority;
} WgWork;

/* Takes over DATA. If SLOT is not NULL, the work that it stood for is cancelled and this takes its
 * place; the slot is NULL again once the work is done. OWNER is a GObject that holds the slot. */
void wg_work_start (const WgWork *work, gpointer owner, GCancellable **slot, gpointer data);
/* For the owner's dispose. */
void wg_work_cancel (GCancellable **slot);
/* How much work has been started and not yet cleared, cancelled or not. */
guint wg_work_count (void);

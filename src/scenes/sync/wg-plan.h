/* The frames that take a peer from the offer that it has to another: files first, then the edits or
 * the world that name them. Chunks are cut only as they are asked for. */
#pragma once

#include "scenes/sync/wg-offer.h"

typedef struct _WgPlan WgPlan;

typedef struct
{
  const char *file; /* the one going out in chunks, or NULL; borrowed from the plan */
  guint64 n_bytes_done;
  guint64 n_bytes;
  guint n_files;
} WgPlanProgress;

/* `has` is NULL for a peer with nothing. With `whole_world`, edits will not do. */
WgPlan *wg_plan_new (const WgOffer *has, WgOffer *wants, gboolean whole_world);
void wg_plan_free (WgPlan *plan);

/* NULL after the last. */
GBytes *wg_plan_next_frame (WgPlan *plan);
WgPlanProgress wg_plan_get_progress (const WgPlan *plan);

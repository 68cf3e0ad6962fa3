/* The capabilities that any subject may give. A subject defines others for its own views. */
#pragma once

#include "base/table/wg-table.h"
#include "core/wg-node.h"
#include "image/wg-picture.h"
#include "sim/wg-timeline.h"

/* How to run a texture that moves. It is static, and so is not freed. */
typedef struct
{
  gboolean is_computed; /* by a simulation, rather than played from stored frames */
  /* It may block. `warnings` may be NULL. */
  WgTimeline *(*open) (WgNode *node, WgProblems *warnings, GError **error);
} WgTimelineSource;

/* A node has its picture only if it was inspected with WG_INSPECT_PIXELS. */
WG_DEFINE_CAPABILITY (WgPicture, picture, wg_picture_unref)
WG_DEFINE_CAPABILITY (WgTable, table, wg_table_unref)
WG_DEFINE_CAPABILITY (const WgTimelineSource, timeline, NULL)

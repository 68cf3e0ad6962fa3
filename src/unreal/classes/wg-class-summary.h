/* The class capability: a class's parents, effective defaults and members, ready to be shown. A
 * summary owns all that it holds. */
#pragma once

#include "base/table/wg-table.h"
#include "core/wg-node.h"
#include "unreal/classes/wg-class.h"

/* A list whose cells may lead somewhere. */
typedef struct
{
  WgTable *table;
  GPtrArray *links; /* a WgAddress or NULL for each cell, row by row */
  char *remark;     /* a sentence on what the list lacks; may be NULL */
} WgLinkedTable;

typedef struct
{
  GPtrArray *parents; /* WgRelation, the nearest first; a missing one has no address */
  gboolean is_abstract;
  WgLinkedTable defaults; /* from, name and value; equal neighbours in an array share a row */
  WgLinkedTable members;  /* kind, name, type and notes */
} WgClassSummary;

/* It reads the class's members, and the declarations of its values. */
WgClassSummary *wg_class_summary_new (WgGame *game, const WgClass *class);
void wg_class_summary_free (WgClassSummary *summary);
/* Borrowed, or NULL. */
const WgAddress *wg_linked_table_get_link (const WgLinkedTable *list, gint64 row, int column);

/* Sentences on which defaults are unknown and why, or NULL if none are. The caller owns them. */
char *wg_class_dup_gaps (const WgClass *class);

WG_DEFINE_CAPABILITY (WgClassSummary, class_summary, wg_class_summary_free)

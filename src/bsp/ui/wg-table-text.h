/* What the records page says about its table. Each function returns new text. */
#pragma once

#include "bsp/wg-map-content.h"

/* The size of the records, how sure their layout is, and what is left over. `table` may be NULL,
 * and `n_bytes` is how many it would have. */
char *wg_table_text_describe (const WgMapContent *map,
                              const WgTable *table,
                              guint64 n_bytes,
                              gboolean is_remembered);
/* An example of a filter, for the entry's placeholder. */
char *wg_table_text_suggest_filter (const WgTable *table);
/* Where a link leads, with the values of that record. It may be NULL. */
char *wg_table_text_describe_link (const WgMapContent *map,
                                   const WgTable *table,
                                   const WgLumpLink *link);

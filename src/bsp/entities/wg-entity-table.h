/* Entities as a table. Its columns are the commonest keys, and a filter or a sort may name any
 * other. A row's fields are all the entity's pairs, in their order. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/entities/wg-entities.h"

/* The new table holds a reference on `entities`. */
WgTable *wg_entities_tabulate (WgEntities *entities);
/* Returns those of such a table, borrowed. It is NULL for any other table, and for NULL. */
const WgEntities *wg_entity_table_get_entities (const WgTable *table);

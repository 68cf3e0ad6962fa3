/* Which entity of an old map is which in a new one. This is for wg-entity-diff.c. A matching
 * borrows the entities, and owns its partners. */
#pragma once

#include "bsp/entities/wg-entities.h"

typedef struct
{
  const WgEntities *sides[2];
  int *partners[2]; /* for each entity, its match on the other side, or -1 */
} WgEntityMatching;

/* The keys that moving an entity changes. The list ends with NULL. */
extern const char *const wg_entity_place_keys[];

WgEntityMatching wg_entity_matching_run (const WgEntities *old, const WgEntities *new);
void wg_entity_matching_clear (WgEntityMatching *matching);
/* Returns whether the entity may be among those that the other side could not read. */
gboolean wg_entity_matching_may_be_unread (const WgEntityMatching *matching, int side, guint index);

/* Returns a new tree from each key, which it borrows, to a GString of all that key's values. */
GTree *wg_entity_gather_keys (const WgEntities *entities, const WgEntity *entity);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgEntityMatching, wg_entity_matching_clear)

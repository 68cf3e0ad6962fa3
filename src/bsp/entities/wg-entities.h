/* The entities of a map or of an .ent file, each a list of keys and values.
 * Every pair is kept, in order, repeats included. Its maker adds parts; then it never changes.
 * It is counted, and owns its entities, their text and a reference on each source. */
#pragma once

#include "base/wg-source.h"

#define WG_ENTITIES_OF_LUMP "lump"

typedef struct
{
  const char *key;
  const char *value;
  /* Offsets from the entity's brace: to the key's opening quote, and to the value itself. */
  guint32 start;
  guint32 value_start;
  guint32 value_size;
} WgEntityPair;

typedef struct
{
  const char *part; /* WG_ENTITIES_OF_LUMP, or the name of a partition */
  guint index;      /* within its part */
  WgLocation location;
  guint first_pair;
  guint n_pairs;
} WgEntity;

typedef struct
{
  GArray *list;  /* WgEntity */
  GArray *pairs; /* WgEntityPair */
  GStringChunk *texts;
  GPtrArray *sources;
  /* The names of the parts that are missing or cut short, and so may have more entities. */
  GHashTable *incomplete;
  gboolean parts_unknown; /* the list of partitions is itself missing */

  /*< private >*/
  GHashTable *named;
} WgEntities;

WgEntities *wg_entities_new (void);
WgEntities *wg_entities_ref (WgEntities *entities);
void wg_entities_unref (WgEntities *entities);

/* These two are for the maker. An entity's pairs must have been added first. */
void wg_entities_add (WgEntities *entities, const WgEntity *entity);
void wg_entities_mark_incomplete (WgEntities *entities, const char *part);
/* Whether that part may have entities beyond those that were read. */
gboolean wg_entities_is_incomplete (const WgEntities *entities, const char *part);

const WgEntity *wg_entities_get (const WgEntities *entities, guint index);
const WgEntityPair *wg_entity_get_pair (const WgEntities *entities,
                                        const WgEntity *entity,
                                        guint index);
/* Returns the first pair with that key in any letter case, or NULL. */
const WgEntityPair *wg_entity_find_pair (const WgEntities *entities,
                                         const WgEntity *entity,
                                         const char *key);
/* Returns the value of the first such key, in any letter case, or NULL. */
const char *wg_entity_lookup (const WgEntities *entities, const WgEntity *entity, const char *key);
/* Whether the key's value is exactly `count` numbers. */
gboolean wg_entity_get_numbers (
    const WgEntities *entities, const WgEntity *entity, const char *key, float *numbers, int count);

/* Returns the numbers, as guint, of the entities that have this targetname in any letter case. The
 * array is borrowed, and NULL if there are none. */
const GArray *wg_entities_find_named (const WgEntities *entities, const char *name);
/* Returns the targetname that a pair refers to, as "target" does and as Source's outputs do, or
 * NULL for another kind of pair. No entity need have that name. */
char *wg_entity_pair_dup_target (const WgEntityPair *pair);
/* Returns N for the pair "model" "*N", which is a record of the lump MODELS, and otherwise -1. */
int wg_entity_pair_get_model (const WgEntityPair *pair);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgEntities, wg_entities_unref)

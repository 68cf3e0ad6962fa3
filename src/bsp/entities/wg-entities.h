/* Entity text: blocks of quoted keys and values, from a map's first lump or from an .ent file.
 * Every pair is kept, in order, repeats included. Its maker adds parts; then it never changes.
 * It is counted, and owns its entities, their text and a reference on each source. */
#pragma once

#include "base/table/wg-table.h"
#include "base/wg-problems.h"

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
} WgEntities;

WgEntities *wg_entities_new (void);
WgEntities *wg_entities_ref (WgEntities *entities);
void wg_entities_unref (WgEntities *entities);

/* Damage goes to `problems` under `node`, and reading goes on at the next entity. Unless
 * `has_escapes`, a backslash is an ordinary character wherever the text makes sense that way. */
void wg_entities_read (WgEntities *entities,
                       const char *part,
                       const WgLocation *text,
                       gboolean has_escapes,
                       const char *node,
                       WgProblems *problems);
/* The same for a whole .ent file, which a text editor may have saved. */
void wg_entities_read_file (WgEntities *entities,
                            const char *part,
                            WgSource *source,
                            WgProblems *problems);

/* For a part that could not be read at all. */
void wg_entities_mark_incomplete (WgEntities *entities, const char *part);
/* Whether that part may have entities beyond those that were read. */
gboolean wg_entities_is_incomplete (const WgEntities *entities, const char *part);

const WgEntity *wg_entities_get (const WgEntities *entities, guint index);
const WgEntityPair *wg_entity_get_pair (const WgEntities *entities,
                                        const WgEntity *entity,
                                        guint index);
/* The value of the first such key, in any letter case, or NULL. */
const char *wg_entity_lookup (const WgEntities *entities, const WgEntity *entity, const char *key);
/* Whether the key's value is exactly `count` numbers. */
gboolean wg_entity_get_numbers (
    const WgEntities *entities, const WgEntity *entity, const char *key, float *numbers, int count);

WgTable *wg_entities_tabulate (WgEntities *entities);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgEntities, wg_entities_unref)

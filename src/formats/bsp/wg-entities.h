/* Entity text: blocks of quoted keys and values, from a map's first lump or from an .ent file.
 * Every pair is kept, in order, repeats included. Its maker adds parts; then it never changes. */
#pragma once

#include "base/wg-problems.h"
#include "formats/bsp/wg-table.h"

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
  const char *part; /* "lump", or the name of a partition */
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
} WgEntities;

WgEntities *wg_entities_new (void);
WgEntities *wg_entities_ref (WgEntities *entities);
void wg_entities_unref (WgEntities *entities);

/* Damage goes to PROBLEMS under NODE, and reading goes on at the next entity. */
void wg_entities_read (WgEntities *entities,
                       const char *part,
                       const WgLocation *text,
                       const char *node,
                       WgProblems *problems);
/* The same for a whole .ent file, which a text editor may have saved. */
void wg_entities_read_file (WgEntities *entities,
                            const char *part,
                            WgSource *source,
                            WgProblems *problems);

const WgEntity *wg_entities_get (const WgEntities *entities, guint index);
const WgEntityPair *wg_entity_get_pair (const WgEntities *entities,
                                        const WgEntity *entity,
                                        guint index);
/* The value of the first such key, in any letter case, or NULL. */
const char *wg_entity_lookup (const WgEntities *entities, const WgEntity *entity, const char *key);
/* Whether the key's value is exactly COUNT numbers. */
gboolean wg_entity_get_numbers (
    const WgEntities *entities, const WgEntity *entity, const char *key, float *numbers, int count);

WgTable *wg_entities_tabulate (WgEntities *entities);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgEntities, wg_entities_unref)

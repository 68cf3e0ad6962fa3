/* What the inspection of a map, or of something in one, has beyond fields and pixels. It belongs to
 * the inspection. */
#pragma once

#include "bsp/format/wg-static-props.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-lump-link.h"
#include "bsp/records/wg-lump-names.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-bodies.h"
#include "core/wg-capabilities.h"

/* The key of the node that lists the models of the static props. */
#define WG_PROP_MODELS_KEY WG_STATIC_PROPS_ID "_models"

/* Each member may be NULL, and is owned. */
typedef struct
{
  WgBsp *bsp;
  const WgLump *lump;
  GArray *extents; /* WgExtent, for the map as a whole */
  WgTable *table;  /* what is known to be in it */
  WgLinker *linker;
  WgLumpNames *names;
  WgGuess guess; /* the layout that the user has had remembered for it */
  WgGameLump *game;
  WgStaticProps *props;
  WgWaterMap *water;
} WgMapContent;

/* Gives `inspection` a content that has only `bsp`, which may be NULL, and lends it to be filled
 * in. */
WgMapContent *wg_map_content_attach (WgInspection *inspection, WgBsp *bsp);
/* Says that the node describes things in its map's level, so that Show in Level is offered. */
void wg_map_content_lead_to_level (WgInspection *inspection, const WgBsp *bsp);
/* The result is borrowed. For a node that is in no map, every member is NULL. */
const WgMapContent *wg_map_content_get (const WgInspection *inspection);
/* Returns whether it is of something in a map that has bytes of its own to be read in other ways.
 */
gboolean wg_inspection_has_map_bytes (const WgInspection *inspection);
/* Takes ownership of `table`, which may be NULL, as the content's and as the node's capability.
 * Gives it the names of its indices, and adds its first rows to the fields. */
void wg_map_content_set_table (WgInspection *inspection, WgTable *table);
/* Returns a new table of the inspection's bytes in another layout, with the names of its indices.
 * It blocks only if the inspection was made without fields. */
WgTable *wg_map_content_new_records (const WgInspection *inspection,
                                     WgRecordLayout *layout,
                                     guint64 skip);

/* These return new addresses. */

/* It is that of a record, of a byte of a lump that has none, or with WG_NO_ROW of the lump. */
WgAddress *wg_map_make_address (const WgBsp *bsp, int index, gint64 record);
/* `bsp` is NULL for the entities of a file that was opened by itself. */
WgAddress *wg_map_make_entity_address (const WgBsp *bsp, const WgEntity *entity);
/* It is that of `bytes` in the part of the map that `key` names. */
WgAddress *wg_map_make_part_address (const WgBsp *bsp, const char *key, const WgLocation *bytes);
/* Returns NULL if `link`, which is from the content's own table, leads nowhere. */
WgAddress *wg_map_content_locate_link (const WgMapContent *content, const WgLumpLink *link);
/* This is the function `follow` of each kind of node that has a table. */
WgAddress *wg_map_content_follow (WgNode *node, int link, GError **error);

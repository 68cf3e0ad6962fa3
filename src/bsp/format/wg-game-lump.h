/* The game lump of a Source or Respawn map: a directory of further lumps, such as the static props.
 * A WgGameLump is counted, holds a reference on its source, and never changes. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/format/wg-lump.h"

#define WG_STATIC_PROPS_ID "sprp"

typedef struct
{
  char *id;  /* the right way round, and safe to show */
  char *key; /* the id, made unique within the map */
  guint flags;
  guint version;
  guint32 length; /* once it is unpacked */
  gboolean is_packed;
  WgLocation stored; /* it has no source if it lies outside the game lump */
} WgGameChild;

typedef struct
{
  WgTable *entries; /* the directory's own records */
  GArray *children; /* a WgGameChild for each of those */
} WgGameLump;

/* `data` is the unpacked bytes of `lump`. */
WgGameLump *wg_game_lump_read (const WgBsp *bsp,
                               const WgLump *lump,
                               const WgLocation *data,
                               GError **error);
/* The same for the map's own. Returns NULL without an error if the map has none. */
WgGameLump *wg_game_lump_load (const WgBsp *bsp, GError **error);
WgGameLump *wg_game_lump_ref (WgGameLump *game);
void wg_game_lump_unref (WgGameLump *game);

/* Returns the first child with that id, borrowed, or NULL. */
const WgGameChild *wg_game_lump_find (const WgGameLump *game, const char *id);
/* Returns a new list with a row for each child. */
WgTable *wg_game_lump_tabulate (const WgGameLump *game);

/* As wg_lump_open (). */
WgSource *wg_game_child_open (const WgGameChild *child, WgLocation *data, GError **error);
/* Returns what such a child holds, as translated static text, or NULL if that is unknown. */
const char *wg_game_child_describe (const WgGameChild *child);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGameLump, wg_game_lump_unref)

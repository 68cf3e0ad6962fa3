/* The static props of a Source or Respawn map: models that stand in the world and are no entities.
 * A WgStaticProps owns its tables and names, and never changes. */
#pragma once

#include "bsp/format/wg-game-lump.h"

typedef struct
{
  WgLocation bytes;  /* the whole child of the game lump, unpacked */
  WgTable *models;   /* records with one column, a model's path */
  WgTable *props;    /* records whose column "model" has those paths as its names */
  GHashTable *names; /* the same paths, as for wg_table_set_names () */
  /* A translated sentence on how far the records' fields are known, or NULL if they are. */
  const char *caveat;
} WgStaticProps;

typedef struct
{
  float origin[3];
  float angles[3]; /* pitch, yaw and roll, in degrees */
  float scale;
  const char *model; /* borrowed; NULL if its index is beyond the list */
} WgStaticProp;

/* `sink`, which may be NULL, gets the counts and the lists that come before the props. */
WgStaticProps *wg_static_props_read (const WgBsp *bsp,
                                     const WgGameChild *child,
                                     WgField *sink,
                                     GError **error);
/* The same for the map's own. Returns NULL without an error if the map has none. */
WgStaticProps *wg_static_props_load (const WgBsp *bsp, GError **error);
void wg_static_props_free (WgStaticProps *props);

/* Returns the prop that a cursor in `props` is on. */
WgStaticProp wg_static_prop_get (WgCursor *cursor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgStaticProps, wg_static_props_free)

/* What one lump of a family of maps is called and holds. Every WgLumpType is static. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_LUMP_PLAIN,
  WG_LUMP_ENTITIES,
  WG_LUMP_STRINGS,       /* each ends in a zero byte */
  WG_LUMP_MATERIALS,     /* a record each, whose "name" column holds its name or links to it */
  WG_LUMP_MATERIAL_USES, /* the same, but names repeat */
  WG_LUMP_MIP_TEXTURES,
  WG_LUMP_PAKFILE,
  WG_LUMP_WATER,
  WG_LUMP_WAVES,
  WG_LUMP_GAME,  /* a directory of further lumps */
  WG_LUMP_LIGHT, /* lightmaps */
} WgLumpContent;

typedef struct _WgLumpType WgLumpType;
struct _WgLumpType
{
  int index;
  const char *name;
  /* In the notation of wg-record-layout.h, or NULL. "v0 A|v1 B" gives one for each version of the
   * lump. */
  const char *layout;
  /* The map versions that this row is for. 0 leaves that end open. */
  guint16 first_version;
  guint16 last_version;
  WgLumpContent content;
  /* In a table's last row, which has no name: the table that has the other lumps, or NULL. */
  const WgLumpType *rest;
};

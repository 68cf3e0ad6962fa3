/* The families of BSP map, as data: how each is recognised, and what its lumps are called. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_BSP_STYLE_QUAKE,   /* one word, then entries of 8 bytes */
  WG_BSP_STYLE_ID,      /* magic and version, then entries of 8 bytes */
  WG_BSP_STYLE_SOURCE,  /* magic and version, entries of 16 bytes, revision */
  WG_BSP_STYLE_RESPAWN, /* magic, version, flags, revision, last index, entries of 16 bytes */
} WgBspStyle;

typedef struct
{
  int index;
  const char *name;
  /* The map versions that this row is for. 0 leaves that end open. */
  guint first_version;
  guint last_version;
} WgLumpType;

typedef struct
{
  const char *name;
  char magic[5];
  WgBspStyle style;
  gboolean big_endian;
  guint first_version;
  guint last_version;
  int n_lumps;
  const WgLumpType *lumps; /* ends with a NULL name; the first row that fits counts */
} WgBspFamily;

/* The family with this magic whose versions are nearest to VERSION, or NULL. */
const WgBspFamily *wg_bsp_family_find (const guint8 *magic, guint version);
/* NULL for an index that the family does not use. */
const WgLumpType *wg_bsp_family_find_lump (const WgBspFamily *family, guint version, int index);

/* The families of BSP map, as data: how each is recognised, and what its lumps hold. The families
 * are static, so nobody frees them. */
#pragma once

#include "bsp/format/wg-lump-type.h"
#include "image/quake/wg-miptex.h"

typedef enum
{
  WG_BSP_STYLE_QUAKE,   /* one word, then entries of 8 bytes */
  WG_BSP_STYLE_ID,      /* magic and version, then entries of 8 bytes */
  WG_BSP_STYLE_SOURCE,  /* magic and version, entries of 16 bytes, revision */
  WG_BSP_STYLE_RESPAWN, /* magic, version, flags, revision, last index, entries of 16 bytes */
} WgBspStyle;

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
  /* The name of the family that this one differs from in a few lumps only, or NULL. */
  const char *parent;
  gboolean version_first; /* an entry starts with the lump's version */
  WgMiptexForm textures;
} WgBspFamily;

/* The families with this magic and order of fields whose versions are nearest to `version`, the
 * commonest first. Only a map's content tells them apart. The array may be empty. */
GPtrArray *wg_bsp_family_list (const guint8 *magic, guint version, gboolean version_first);
/* The first of those with the usual order of fields, or NULL. */
const WgBspFamily *wg_bsp_family_find (const guint8 *magic, guint version);
/* The family's parent if that lump is the same in both, and otherwise the family itself. */
const WgBspFamily *wg_bsp_family_find_owner (const WgBspFamily *family, guint version, int index);
/* NULL for an index that the family does not use. */
const WgLumpType *wg_bsp_family_find_lump (const WgBspFamily *family, guint version, int index);
/* NULL if there is none for this version of the lump. `type` may be NULL. */
char *wg_bsp_family_dup_layout (const WgBspFamily *family,
                                const WgLumpType *type,
                                guint lump_version);

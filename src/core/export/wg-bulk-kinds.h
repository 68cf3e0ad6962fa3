/* Which kinds of thing the export of a folder or a file writes: textures, and those that the
 * subjects have registered. */
#pragma once

#include "core/export/wg-exporter.h"

#define WG_BULK_TEXTURES "textures"
#define WG_BULK_MESHES "meshes" /* a subject whose nodes are models registers this */
#define WG_BULK_ALL "all"

/* A set of kinds. It is a plain value. */
typedef struct
{
  gboolean textures;
  guint32 others; /* a bit for each, by its index */
} WgBulkKinds;

/* The registered kind with this index, which is static, or NULL past the last. */
const WgBulkKind *wg_bulk_kinds_get (guint index);
/* `list` is names that are separated by commas, in any letter case. NULL means textures. */
gboolean wg_bulk_kinds_parse (const char *list, WgBulkKinds *kinds, GError **error);
/* The one among `kinds`, textures apart, that includes `node`, or NULL. */
const WgBulkKind *wg_bulk_kinds_match (WgBulkKinds kinds, WgNode *node);
/* The kinds that `node` may have below it. A folder may have any. It reads nothing, and so looks
 * only at rows that are loaded already. */
WgBulkKinds wg_bulk_kinds_find_below (WgNode *node);

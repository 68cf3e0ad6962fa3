/* Puts files of one kind together from parts that come in any order and any size. Beyond the limits
 * on unfinished files, the one that has waited longest is forgotten. */
#pragma once

#include "scenes/sync/wg-packet.h"

typedef struct _WgAssembly WgAssembly;

/* A file on its way, or one that has arrived. */
typedef struct
{
  char name[256];
  guint64 n_bytes; /* so far */
  double fraction; /* 1 once it is whole */
} WgTransfer;

WgAssembly *wg_assembly_new (gsize most_bytes);
void wg_assembly_free (WgAssembly *assembly);

/* Returns the file if `chunk` completes it. `error` is set, and NULL returned, if the part was
 * dropped or an unfinished file forgotten; the assembly goes on all the same. */
GBytes *wg_assembly_add (WgAssembly *assembly, const WgPacket *chunk, GError **error);
/* Appends a WgTransfer for each unfinished file. */
void wg_assembly_list (const WgAssembly *assembly, GArray *transfers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAssembly, wg_assembly_free)

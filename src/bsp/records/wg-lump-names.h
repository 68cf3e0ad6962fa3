/* What the indices into a map's lumps stand for: a string, a texture or a material. It keeps each
 * lump's names once it has read them, so only one thread may use it at a time. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/format/wg-bsp.h"

typedef struct _WgLumpNames WgLumpNames;

/* It holds a reference on `bsp`, and has read nothing yet. */
WgLumpNames *wg_lump_names_new (WgBsp *bsp);
void wg_lump_names_free (WgLumpNames *names);

/* Reads the names in every lump, so that the next function no longer blocks. */
void wg_lump_names_load_all (WgLumpNames *names);
/* Gives a table that is not yet shared the names for each of its columns that links to some. */
void wg_lump_names_apply (WgLumpNames *names, WgTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLumpNames, wg_lump_names_free)

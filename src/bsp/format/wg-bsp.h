/* Loading a BSP map. It reads the header and the lump directory, finds where each lump's bytes
 * really are, and reads enough of the indices to tell which game's records the lumps hold. A map is
 * counted, and holds its own reference on each source. */
#pragma once

#include "bsp/format/wg-lump-files.h"
#include "files/wg-sniff.h"

gboolean wg_bsp_recognise (const WgFileHead *head);
/* `sink` and `warnings` may be NULL. */
WgBsp *wg_bsp_load (WgSource *source, WgField *sink, WgProblems *warnings, GError **error);
/* For a file whose path wg_bsp_parse_lump_path () takes. Returns its map with this copy in use or,
 * where there is no such map, one without a header that has only this lump. `lump` is borrowed from
 * the map. */
WgBsp *wg_bsp_load_for_lump (WgSource *source, const WgLump **lump, GError **error);
WgBsp *wg_bsp_ref (WgBsp *bsp);
void wg_bsp_unref (WgBsp *bsp);

/* Returns "48" or "0x30" as a number, and -1 for other text. */
int wg_bsp_parse_lump_index (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgBsp, wg_bsp_unref)

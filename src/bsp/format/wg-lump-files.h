/* The files beside a map that hold one of its lumps: Respawn's NAME.bsp.XXXX.bsp_lump, which is the
 * bare lump, and Source's NAME_l_0.lmp, which patches one. This is for the map's loader. */
#pragma once

#include "bsp/format/wg-bsp.h"

typedef struct
{
  WgLocation data; /* borrows the file's source */
  int index;
  guint32 version;
  guint32 map_revision;
} WgLumpFile;

/* Reads the header of an .lmp file. */
gboolean wg_lump_file_read_patch (WgLumpFile *file, WgSource *source, GError **error);

/* Both add copies to the map's lumps. The first comes before those inside the map are located, and
 * the second after. `warnings` may be NULL. */
void wg_lump_files_add_separate (WgBsp *bsp, WgProblems *warnings);
void wg_lump_files_add_patches (WgBsp *bsp, WgProblems *warnings);

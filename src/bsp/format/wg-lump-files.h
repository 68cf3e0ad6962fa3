/* The files beside a map that hold one of its lumps: Respawn's NAME.bsp.XXXX.bsp_lump, which is the
 * bare lump, and Source's NAME_l_0.lmp, which patches one. A map holds a reference on each
 * such file that it is given. */
#pragma once

#include "bsp/format/wg-lump.h"

typedef struct
{
  WgLocation data; /* borrows the file's source */
  int index;
  guint32 version;
  guint32 map_revision;
} WgLumpFile;

/* Returns the path of NAME.bsp for a file that holds one of its lumps, and otherwise NULL. `index`
 * becomes XXXX for NAME.bsp.XXXX.bsp_lump, and WG_NO_LUMP for NAME_l_0.lmp, whose header has it. */
char *wg_bsp_parse_lump_path (const char *path, int *index);

/* Reads the header of an .lmp file. */
gboolean wg_lump_file_read_patch (WgLumpFile *file, WgSource *source, GError **error);

/* Both add copies to the map's lumps. The first comes before those inside the map are located, and
 * the second after. `warnings` may be NULL. */
void wg_lump_files_add_separate (WgBsp *bsp, WgProblems *warnings);
void wg_lump_files_add_patches (WgBsp *bsp, WgProblems *warnings);

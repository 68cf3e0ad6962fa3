/* Wavefront OBJ, as Nova reads it: vertices, UVs, normals and faces, with v turned to run down. */
#pragma once

#include "scenes/nova/wg-solid.h"

/* Faulty faces are left out, and reported. NOVA_READS tells whether Nova would get the same shape
 * from the file. It, SINK and PROBLEMS may be NULL. */
WgSolid *wg_obj_read (
    WgSource *source, gboolean *nova_reads, WgField *sink, WgProblems *problems, GError **error);
/* Text from which Nova gets SOLID, with its box. */
char *wg_obj_write (const WgSolid *solid);

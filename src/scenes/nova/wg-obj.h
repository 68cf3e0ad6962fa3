/* Wavefront OBJ, as Nova reads it: vertices, UVs, normals and faces, with v turned to run down. */
#pragma once

#include "scenes/nova/wg-nova-shapes.h"

/* Returns a new mesh. Faulty faces are left out, and reported. `nova_reads` gets whether Nova would
 * get the same shape from the file. It, `sink` and `problems` may be NULL. */
WgMesh *wg_obj_read (
    WgSource *source, gboolean *nova_reads, WgField *sink, WgProblems *problems, GError **error);
/* Returns new text from which Nova gets `mesh`, with its bounds. */
char *wg_obj_write (WgMesh *mesh);

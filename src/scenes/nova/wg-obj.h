/* Wavefront OBJ, as Nova reads it: vertices, UVs, normals and faces, with v turned to run down. */
#pragma once

#include "scenes/nova/wg-nova-shapes.h"

/* Returns a new mesh. Faulty faces are left out, and reported. `nova_reads` gets whether Nova would
 * get the same shape from the file. It, `sink` and `problems` may be NULL. */
WgMesh *wg_obj_read (
    WgSource *source, gboolean *nova_reads, WgField *sink, WgProblems *problems, GError **error);

/* What a file says of its materials, which Nova ignores. Both arrays own their strings. */
typedef struct
{
  GPtrArray *libraries; /* what follows each "mtllib" */
  GPtrArray *materials; /* by their numbers in the mesh; the first, "", stands for none */
} WgObjNames;

/* The same, but the mesh keeps its vertex colours, and has a batch for each run of one material.
 * It fills in `names`, which the caller must clear even if the read fails. */
WgMesh *wg_obj_read_with_materials (WgSource *source,
                                    WgObjNames *names,
                                    gboolean *nova_reads,
                                    WgProblems *problems,
                                    GError **error);
void wg_obj_names_clear (WgObjNames *names);

/* Returns new text from which Nova gets `mesh`, with its bounds. */
char *wg_obj_write (WgMesh *mesh);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgObjNames, wg_obj_names_clear)

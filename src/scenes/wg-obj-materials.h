/* The materials of an OBJ, from its MTL libraries: a diffuse colour and a diffuse picture each.
 * Nova ignores them, so they are read only for an OBJ that is opened or imported. A set belongs to
 * the asset of its mesh, and never changes. */
#pragma once

#include "model/wg-material.h"
#include "scenes/nova/wg-obj.h"

typedef struct
{
  WgImage *image; /* RGBA */

  /*< private >*/
  WgImage *chain;
} WgObjPicture;

typedef struct
{
  char *name;
  gboolean is_defined; /* A library has it. */
  WgColour colour;
  WgObjPicture *texture; /* It is borrowed from the set, and may be NULL. */
  WgMapping mapping;
  gboolean is_masked;
} WgObjMaterial;

typedef struct
{
  GArray *items;        /* WgObjMaterial, by the numbers that the mesh gives them */
  GPtrArray *sources;   /* of the libraries and the pictures */
  GHashTable *pictures; /* by path; NULL for one that cannot be read */
  gboolean lacks_files;
} WgObjMaterials;

/* Reads the files that `names` lead to from the OBJ at `path`, and so may block. It never fails:
 * what cannot be read is left out, with a warning in `problems`. */
WgObjMaterials *wg_obj_materials_load (const char *path,
                                       const WgObjNames *names,
                                       WgProblems *problems);
void wg_obj_materials_free (WgObjMaterials *materials);

/* Whether loading them again could give something else. */
gboolean wg_obj_materials_are_stale (const WgObjMaterials *materials);
/* Returns the one that most of the triangles of `mesh` have, borrowed. */
const WgObjMaterial *wg_obj_materials_find_main (const WgObjMaterials *materials,
                                                 const WgMesh *mesh);
/* Returns its mip levels in one image, as wg_mip_stack_new () gives them. It is borrowed. */
WgImage *wg_obj_picture_get_chain (WgObjPicture *picture);

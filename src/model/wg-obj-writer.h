/* Writes a model as Wavefront OBJ, with its material library and its base textures. Hidden parts,
 * spheres and invisible materials are left out. Every argument is borrowed. */
#pragma once

#include "base/output/wg-output-folder.h"
#include "model/wg-model.h"

/* With all zeros, a part that has a name is an object, which lists its vertices and then its
 * triangles, in the model's own axes, with as many digits as it takes to read each number back. */
typedef struct
{
  const char *comment;      /* whole lines to start with, each with its "#" */
  const char *face_groups;  /* if set, each face is a group, named by this and its number */
  const char *picture_name; /* if set, every textured material shows the one picture of this name */
  gboolean y_up;            /* turn it to be right-handed with Y up, as modellers expect */
  gboolean rounds;          /* give positions four decimals, and texture coordinates six */
  gboolean omits_colours;   /* leave out those of vertices, which in a level are its light */
  /* Write a bare mesh for a reader that measures it by its vertices: the corners of its bounds, and
   * then each polygon after its own vertices, with relative indices and no materials. */
  gboolean is_bare;
} WgObjStyle;

/* Returns the OBJ alone, which the caller owns. */
char *wg_model_format_obj (const WgModel *model, const WgObjStyle *style);
/* Writes the OBJ at `path`, and beside it the library and the pictures, with names that start like
 * its own. `folder` is the one that `path` is in, or NULL to write the OBJ alone. */
gboolean wg_model_write_obj (const WgModel *model,
                             const WgObjStyle *style,
                             WgOutputFolder *folder,
                             const char *path,
                             GError **error);

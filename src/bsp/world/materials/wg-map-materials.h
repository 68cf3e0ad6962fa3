/* What a map's materials lead to: for each name, the picture that the game would find and the way
 * to blend it. Only those on drawn faces are looked for. The set owns its materials, borrows its
 * geometry, and never changes once it is shared. */
#pragma once

#include "bsp/world/geometry/wg-map-geometry.h"
#include "bsp/world/materials/wg-shader-script.h"
#include "core/wg-game-files.h"

/* Any of the pointers may be NULL. */
typedef struct
{
  guint n_faces; /* that are drawn, of any model */
  WgMapBlend blend;
  gboolean is_two_sided;
  char *definition; /* the path of its VMT or its shader script */
  guint line;       /* in that script */
  char *image;      /* the game's name for its picture, in lower case */
  char *path;       /* of that picture, unless it is in the map's own lump */
  char *failure;    /* a sentence on why it lacks the picture that it should have */

  /* These come with the pictures. */
  GPtrArray *mips;
  int size[2]; /* the texels in one repeat, where texture coordinates count texels */
} WgFoundMaterial;

typedef struct
{
  const WgMapGeometry *geometry;
  GArray *list;          /* a WgFoundMaterial for each of the geometry's materials */
  WgSearchPath *search;  /* where pictures were looked for; NULL if they cannot be read at all */
  char *palette_failure; /* why some are shown in greys, or NULL */
} WgMapMaterials;

/* Finds the files, and decodes none. `problems` may be NULL. It may block. */
WgMapMaterials *wg_map_materials_find (const WgMapGeometry *geometry,
                                       WgContext *context,
                                       WgProblems *problems,
                                       GCancellable *cancellable);
void wg_map_materials_free (WgMapMaterials *materials);

/* Returns a word for scripts, such as "mask". */
const char *wg_map_blend_get_name (WgMapBlend blend);
/* Returns new sentences on how many pictures are missing, where they were looked for and what to
 * do, or NULL if none is. */
char *wg_map_materials_describe_missing (const WgMapMaterials *materials);

static inline WgFoundMaterial *
wg_map_materials_get (const WgMapMaterials *materials, guint index)
{
  return &g_array_index (materials->list, WgFoundMaterial, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMapMaterials, wg_map_materials_free)

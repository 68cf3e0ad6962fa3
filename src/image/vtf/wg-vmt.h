/* Valve's material: a shader and its parameters, some of which name VTF files. A WgVmt owns its
 * members. The functions that take a search path may block. */
#pragma once

#include "base/wg-key-values.h"
#include "files/search/wg-search-path.h"

typedef enum
{
  WG_VMT_OPAQUE, /* The texture's alpha means something else, such as gloss. */
  WG_VMT_ALPHA_TEST,
  WG_VMT_TRANSLUCENT,
  WG_VMT_ADDITIVE,
} WgVmtBlend;

typedef struct
{
  char *shader;
  GHashTable *parameters; /* those at the top level, by name in any letter case */
  WgVmtBlend blend;
  gboolean is_two_sided;
} WgVmt;

/* Reads the material at `path`. A patch stands for the file that it includes, which is looked for
 * in `search`, with its own parameters laid over that. `warnings` may be NULL. */
WgVmt *wg_vmt_load (const char *path,
                    const WgSearchPath *search,
                    WgProblems *warnings,
                    GError **error);
void wg_vmt_free (WgVmt *vmt);
/* Lends the value of a parameter such as "$basetexture", or gives NULL. */
const char *wg_vmt_get (const WgVmt *vmt, const char *parameter);

/* These return the path of the VMT for a material's name, and of the VTF for a parameter's value,
 * or NULL. A name may have its extension already. */
char *wg_vmt_find_material (const WgSearchPath *search, const char *name);
char *wg_vmt_find_texture (const WgSearchPath *search, const char *name);
/* Returns what either looks for first, such as "materials/brick/wall.vtf". */
char *wg_vmt_dup_file_name (const char *name, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgVmt, wg_vmt_free)

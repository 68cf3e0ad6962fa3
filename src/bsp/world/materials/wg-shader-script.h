/* Quake 3's shader scripts, read as far as it takes to choose one picture for a surface and the way
 * to blend it. A shader owns its members. */
#pragma once

#include "base/wg-problems.h"

/* How a material is drawn, in every family of map. */
typedef enum
{
  WG_MAP_BLEND_OPAQUE,
  WG_MAP_BLEND_MASK,
  WG_MAP_BLEND_ALPHA,
  WG_MAP_BLEND_ADD,
  WG_MAP_BLEND_SKY,
  WG_MAP_BLEND_NONE, /* it is not drawn at all */
} WgMapBlend;

typedef struct
{
  char *path; /* of its script */
  guint line;
  WgMapBlend blend;
  gboolean is_two_sided;
  GPtrArray *images; /* the names that it gives, with the best to draw first */
} WgShader;

/* Returns a new table of shaders by name, in any letter case. It owns its keys and values. */
GHashTable *wg_shader_table_new (void);
/* Asks for a shader, by the name that a map gives it. */
void wg_shader_table_want (GHashTable *table, const char *name);
/* Returns that shader, borrowed, or NULL if no script has defined it. */
const WgShader *wg_shader_table_get (GHashTable *table, const char *name);

/* Adds the shaders of a script that are wanted and not yet defined. `text` is UTF-8 whose lines end
 * in LF. Damage that touches one of them goes to `warnings`, which may be NULL. */
void wg_shader_script_read (GHashTable *table,
                            const char *text,
                            const char *path,
                            WgProblems *warnings);

/* Returns the name of a shader or an image with forward slashes, and without its extension. */
char *wg_shader_dup_stem (const char *name);

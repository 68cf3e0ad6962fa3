/* Valve's KeyValues text, which VMT files, gameinfo.txt and Steam's manifests are written in: pairs
 * of a key and either a value or a block of further pairs. Quotes are optional, `//` starts a
 * comment, and letter case does not matter. Only Steam's .vdf and .acf files have escapes. A pair
 * owns those below it. */
#pragma once

#include "base/wg-problems.h"
#include "base/wg-source.h"

/* A run of the parsed text, in bytes. */
typedef struct
{
  gsize start;
  gsize end;
} WgTextRange;

typedef struct
{
  char *key;           /* NULL in the root */
  char *value;         /* NULL in a block */
  GPtrArray *children; /* of WgKeyValue; NULL unless it is a block */
  gboolean applies;    /* FALSE if a condition such as [$X360] rules it out on a PC */
  guint line;          /* of the key, counted from 1 */
  WgTextRange range;
  WgTextRange value_range; /* without its quotes */
} WgKeyValue;

/* Returns a block of the pairs at the top level of `text`, which is UTF-8. It fails only past a
 * limit. Slips that the games put up with go to `warnings`, which may be NULL, under `path`. */
WgKeyValue *wg_key_values_parse (const char *text,
                                 const char *path,
                                 WgProblems *warnings,
                                 GError **error);
/* The same for a whole file, in whatever encoding it was saved. */
WgKeyValue *wg_key_values_read (WgSource *source, WgProblems *warnings, GError **error);
void wg_key_value_free (WgKeyValue *pair);

/* These look at the pairs directly in `block` that apply, and lend the first that fits. `block` may
 * be NULL, and a NULL key stands for any. */
const char *wg_key_values_get (const WgKeyValue *block, const char *key);
const WgKeyValue *wg_key_values_get_block (const WgKeyValue *block, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgKeyValue, wg_key_value_free)

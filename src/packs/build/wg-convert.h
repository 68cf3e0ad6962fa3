/* Turns one source file into one file of a pack: mended, fitted to the target, with its mips, and
 * encoded. It writes nothing, and any thread may do it. */
#pragma once

#include "image/dds/wg-blocks.h"
#include "packs/mend/wg-mend.h"
#include "unreal/textures/wg-target.h"

/* Everything is borrowed. */
typedef struct
{
  const char *source;
  const WgTexture
      *original; /* NULL for a side file, or if it cannot be read; nothing is mended then */
  WgTarget target;
  WgMends mends;
  WgCompareFlags flags;
} WgConversion;

typedef struct
{
  GBytes *bytes;
  WgCodec codec; /* WG_CODEC_PLAIN if the bytes are the source's own */
  WgMends mended;
  char *remark; /* a sentence on what else was changed, or NULL */
} WgConverted;

/* A DDS that the target takes is copied, unless one of the mends finds its fault in it. */
WgConverted *wg_convert (const WgConversion *conversion, GError **error);
void wg_converted_free (WgConverted *converted);
/* Returns a new hash of all that decides the result, but for the source itself. */
char *wg_conversion_dup_recipe (const WgConversion *conversion);
/* Returns what the target and a flags file, which may be NULL, add to a comparison. */
WgCompareFlags wg_conversion_choose_flags (WgTarget target, const char *flags_path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgConverted, wg_converted_free)

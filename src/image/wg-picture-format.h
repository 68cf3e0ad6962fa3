/* What a format of picture files must supply. Formats are static, and wg-picture-formats.h has the
 * table of them. */
#pragma once

#include "base/wg-field.h"
#include "files/wg-sniff.h"
#include "image/wg-texture.h"

/* What tells a format's files from others, from the least certain up. */
typedef enum
{
  WG_PICTURE_BY_NAME,
  WG_PICTURE_BY_SIGNATURE,
  WG_PICTURE_BY_DIRECTORY, /* of the archive that it lies in */
} WgPictureEvidence;

typedef struct
{
  const char *id;    /* what `list` calls it */
  const char *title; /* marked for translation */
  const char
      *extensions; /* Files named so claim to be in it. They are split at '|'. May be NULL. */
  WgPictureEvidence evidence;
  /* `head` is the start of `source`. If this is NULL, the extension decides. */
  gboolean (*recognise) (WgSource *source, const WgFileHead *head);
  /* Returns a new texture, which may still need its game's palette. No texel is decoded yet. `sink`
   * and `warnings` may be NULL. */
  WgTexture *(*open) (WgSource *source, WgField *sink, WgProblems *warnings, GError **error);
  gboolean is_palette; /* Its texture has colours, and no mips. */
} WgPictureFormat;

/* For a format that packs its texels: fails unless `data` has the `least` bytes that a picture of
 * this size could be packed into, so that a small file cannot ask for much memory. */
gboolean wg_picture_check_room (
    const WgLocation *data, guint64 least, int width, int height, GError **error);
/* For such a format: says that `data` has ended after `n_rows`, and returns FALSE. */
gboolean wg_picture_fail_short (const WgLocation *data, int n_rows, int height, GError **error);

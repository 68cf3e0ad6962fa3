/* Writes archives of each format. A list of files ends with one that has no name, and is borrowed.
 */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  GBytes *data;
  /* In a zip, the method. In a WAD, the type. In Valve's VPK, how many bytes are preloaded. In
   * Respawn's, whether it is compressed. */
  guint option;
} WgPackedFile;

GBytes *wg_pak_build (const WgPackedFile *files);
/* `version` is 2 or 3. */
GBytes *wg_wad_build (int version, const WgPackedFile *files);
GBytes *wg_zip_build (const WgPackedFile *files, gboolean zip64);
GBytes *wg_umod_build (const WgPackedFile *files);

#define WG_VPK_RESPAWN 0x00030002
/* Returns the directory, and gives the content of data file 0 to `volume`. If that is NULL, the
 * data follows the directory, which only Valve's versions 1 and 2 allow. */
GBytes *wg_vpk_build (guint32 version, const WgPackedFile *files, GBytes **volume);

/* A raw deflate stream, and five LZMA properties followed by a raw stream. */
GBytes *wg_deflate_pack (GBytes *data);
GBytes *wg_lzma_pack (GBytes *data);

/* The zip file that a map carries as its pakfile. Its offsets count from the start of the lump. */
#pragma once

#include "base/wg-source.h"

typedef struct
{
  char *name;
  guint method;
  guint32 crc;
  guint32 packed_size;
  guint32 size;
  guint32 header_offset;
  WgLocation entry; /* its row in the zip's directory; borrows the zip's source */
} WgZipEntry;

/* The WgZipEntry that could be read: never NULL, even when ERROR is set. */
GArray *wg_zip_list (const WgLocation *zip, GError **error);
/* Gives a reference on the source that holds the entry's unpacked bytes, and their place in DATA.
 */
WgSource *wg_zip_open (const WgLocation *zip,
                       const WgZipEntry *entry,
                       WgLocation *data,
                       GError **error);
gboolean wg_zip_verify (const WgZipEntry *entry, const WgLocation *data, GError **error);

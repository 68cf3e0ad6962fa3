/* An archive's entry as a source. Its offsets count from its own first byte. Stored bytes are read
 * in place, and compressed ones are unpacked only as far as they are read. */
#pragma once

#include "base/wg-problems.h"
#include "files/codecs/wg-codec.h"

typedef enum
{
  WG_CRC_NONE,
  WG_CRC_BINDING,  /* A mismatch means damage. */
  WG_CRC_ADVISORY, /* The game does not mind a mismatch, so it is only a warning. */
} WgCrcKind;

/* Where an entry's source came from. It belongs to the source, and keeps its locations alive. */
typedef struct
{
  const char *format; /* the id of the archive's format, such as "wad3"; a static string */
  guint type;         /* what the directory calls its content: a WAD's type byte, or 0 */
  WgLocation row;     /* its row in the directory */
  GArray *chunks;     /* of WgChunk, in order; none of them is empty */
  WgCrcKind crc_kind;
  guint32 crc;
  guint depth;      /* how many archives it lies in */
  double allowance; /* what it may unpack to, should it be an archive too */
} WgEntryOrigin;

/* Adds a chunk that lies `offset` bytes into `data`, or fails if it is not all there. */
gboolean wg_entry_origin_add_chunk (WgEntryOrigin *origin,
                                    const WgLocation *data,
                                    guint64 offset,
                                    guint64 packed_size,
                                    guint64 size,
                                    const WgStreamCodec *codec,
                                    GError **error);

/* Takes ownership of `origin->chunks`, and takes references on all the sources. */
WgSource *wg_entry_source_new (const char *path, const WgEntryOrigin *origin);
/* Returns NULL unless `source` is the entry of an archive. */
const WgEntryOrigin *wg_entry_get_origin (const WgSource *source);

/* Checks that an entry unpacks, and holds it against its CRC if it has one. Any other source
 * passes. An advisory CRC that does not match goes to `warnings`, which may be NULL. */
gboolean wg_entry_verify (WgSource *source, WgProblems *warnings, GError **error);

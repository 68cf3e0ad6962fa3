/* An archive's directory, whatever its format, and what a format must supply. An archive is
 * reference-counted and any thread may use it. Most code wants wg-file.h instead, which treats
 * archives as folders and caches their directories. */
#pragma once

#include "base/wg-limits.h"
#include "base/wg-reader.h"
#include "files/wg-archive-index.h"
#include "files/wg-entry.h"
#include "files/wg-sniff.h"
#include "files/wg-volumes.h"

/* The volume of an entry whose data is in the archive's own file. */
#define WG_NO_VOLUME G_MAXUINT32

typedef struct
{
  const char *name; /* As stored: it may have any encoding, either slash, or "..". */
  guint64 size;     /* unpacked */
  guint64 packed_size;
  guint64 offset; /* of its data, in the archive or its volume */
  guint64 row_offset;
  guint32 row_size;
  guint32 crc;
  guint32 volume; /* the number of the data file beside the archive, or WG_NO_VOLUME */
  guint16 method; /* in the format's own numbering; 0 is stored */
  guint16 type;   /* a WAD's type byte, or 0 */
} WgArchiveEntry;

typedef struct _WgArchive WgArchive;
typedef struct _WgArchiveFormat WgArchiveFormat;

/* Only the first four members are required. */
struct _WgArchiveFormat
{
  const char *id;
  const char *title; /* marked for translation */
  /* `head` is the start of `source`. */
  gboolean (*recognise) (WgSource *source, const WgFileHead *head);
  /* Calls wg_archive_end_row () for each entry. Those added before the reader fails are kept. */
  void (*read_directory) (WgArchive *archive, WgReader *reader);

  /* Adds the entry's chunks to `origin`, where they are not one stored run. `data` is what the
   * entry's offset counts in. A data file is only opened for an entry that has packed bytes. */
  gboolean (*locate) (WgArchive *archive,
                      const WgArchiveEntry *entry,
                      const WgLocation *data,
                      WgEntryOrigin *origin,
                      GError **error);
  /* Returns the file name of a data file. */
  char *(*name_volume) (WgArchive *archive, guint32 volume);
  /* Holds the archive as a whole against its checksum. */
  gboolean (*verify) (WgArchive *archive, GError **error);

  const char *extensions; /* Files named so claim to be of this format. They are split at '|'. */
  WgCrcKind crc_kind;
  gboolean is_flat;    /* A slash in a name does not make a folder. */
  gboolean is_wrapper; /* It packs one file, and its path stands for that file. */
  /* The file name of an archive whose entries are whole files beside it, under other names. */
  const char *index_name;
  const char *volume_extensions; /* of those files */

  /* For a file of another kind that carries an archive, in place of `read_directory`: returns a
   * reference on the source that holds it and sets `bytes`, which are in the format `carried`. */
  WgSource *(*find_carried) (WgSource *source, WgLocation *bytes, GError **error);
  const WgArchiveFormat *carried;
};

/* Everything is read-only, except to a format while it reads the directory. */
struct _WgArchive
{
  const WgArchiveFormat *format;
  WgSource *source; /* the file */
  WgLocation bytes; /* all of the file, or the part that is the archive */
  GArray *entries;  /* of WgArchiveEntry, in the order of the directory */
  GError *error;    /* why entries may be missing, or NULL */
  WgProblems *warnings;
  WgVolumes *volumes;

  /*< private >*/
  GStringChunk *names;
  gsize names_size;
  guint entry_limit;
  GMutex mutex;
  WgArchiveIndex *index;
  double share; /* of the allowance, for each byte of an entry; 0 until it is known */
};

/* Reads the directory in `bytes`, which lie in `source` or were unpacked from it. Never returns
 * NULL: a damaged archive has an error, and the entries that could be read. `folders` is how it
 * reaches its data files, and may be NULL for a format that has none. */
WgArchive *wg_archive_read (const WgArchiveFormat *format,
                            WgSource *source,
                            const WgLocation *bytes,
                            const WgFolderAccess *folders);
WgArchive *wg_archive_ref (WgArchive *archive);
void wg_archive_unref (WgArchive *archive);
/* Roughly how much memory it takes once its entries are looked up by path. */
gsize wg_archive_get_memory (WgArchive *archive);
/* Adds the fields of the header and the directory to `sink`. A row's link is its entry plus one. */
void wg_archive_describe (WgArchive *archive, WgField *sink);

const WgArchiveEntry *wg_archive_get_entry (WgArchive *archive, guint index);
/* The entry's row in the directory. */
WgLocation wg_archive_get_row (WgArchive *archive, const WgArchiveEntry *entry);
/* The entries by path. The archive owns the index, and builds it on first use. */
WgArchiveIndex *wg_archive_get_index (WgArchive *archive);
/* Returns the entry's whole path, which starts with the archive's. */
char *wg_archive_dup_entry_path (WgArchive *archive, guint index);
/* Returns how many entries have their data in files that cannot be opened. If there are any,
 * `error` says what is wrong with the first. */
guint wg_archive_count_unreachable (WgArchive *archive, GError **error);
/* Fails if its entries together are beyond the limit, so that none of them can be opened. */
gboolean wg_archive_check_expansion (WgArchive *archive, GError **error);
WgSource *wg_archive_open_entry (WgArchive *archive, guint index, GError **error);

/* For a format: moves to the directory, `offset` bytes into the archive, or fails if it ends first.
 */
gboolean wg_archive_seek_directory (WgArchive *archive, WgReader *reader, guint64 offset);
/* For a format: starts the fields of a row of the directory, and returns a blank entry for it. */
WgArchiveEntry wg_archive_begin_row (WgReader *reader);
/* For a format: ends that row and adds its entry, with a copy of `name`. If that is NULL, the row
 * is no entry. Returns whether to go on, which is not so after a failure, or once enough entries
 * have fields. */
gboolean wg_archive_end_row (WgArchive *archive,
                             WgReader *reader,
                             const WgArchiveEntry *entry,
                             const char *name);
/* For a format: reads a name of `size` bytes into `name`, as it is stored. It ends at a NUL. */
void wg_archive_read_name (WgReader *reader, gsize size, GString *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgArchive, wg_archive_unref)

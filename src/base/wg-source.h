/* Where bytes come from: a file on the disk, bytes in memory, or a provider such as an archive's
 * entry. Sources are immutable, reference-counted, and safe to read from any thread. */
#pragma once

#include <gio/gio.h>

typedef struct _WgSource WgSource;

/* A run of bytes. It borrows its source, and a NULL source means "nowhere". */
typedef struct
{
  WgSource *source;
  guint64 offset;
  guint64 size;
} WgLocation;

/* What stands behind a source that is neither a file on the disk nor bytes in memory. */
typedef struct
{
  /* The range is within the source, and is not empty. */
  gboolean (*read) (gpointer data, guint64 offset, gsize size, guint8 *buffer, GError **error);
  gboolean (*check) (gpointer data, GError **error);
  GDestroyNotify free;
} WgSourceProvider;

/* Opens a file on the disk. That is right for the program's own files; a game's file may lie in an
 * archive, and is opened by wg_file_open (). */
WgSource *wg_source_open (const char *path, GError **error);
/* Takes a reference on `bytes`. `parent` is their packed form inside the same file, or NULL. */
WgSource *wg_source_new_for_bytes (const char *path, GBytes *bytes, const WgLocation *parent);
/* Takes ownership of `data`. `provider` must be static. */
WgSource *wg_source_new_for_provider (const char *path,
                                      guint64 size,
                                      const WgSourceProvider *provider,
                                      gpointer data);
WgSource *wg_source_ref (WgSource *source);
void wg_source_unref (WgSource *source);

/* The path is in the file system's encoding. The name is its last part, fit to show. */
const char *wg_source_get_path (const WgSource *source);
const char *wg_source_get_name (const WgSource *source);
guint64 wg_source_get_size (const WgSource *source);
/* No other source is ever given the same number, so it can be a key in a cache. */
guint64 wg_source_get_id (const WgSource *source);
WgLocation wg_source_get_whole (WgSource *source);
/* Returns NULL unless the bytes were unpacked from a part of their file. */
const WgLocation *wg_source_get_parent (const WgSource *source);
/* Returns NULL unless the source was made for `provider`. */
gpointer wg_source_get_provider_data (const WgSource *source, const WgSourceProvider *provider);

/* Fails if its file has changed or gone since it was opened. */
gboolean wg_source_check (const WgSource *source, GError **error);
/* Reads all `size` bytes or fails, also when the file has changed since it was opened, or the
 * thread's job has been cancelled. */
gboolean wg_source_read (
    WgSource *source, guint64 offset, gsize size, void *buffer, GError **error);

gboolean wg_source_check_size (WgSource *source, guint64 limit, GError **error);
/* Reads a text file of at most `limit` bytes, as wg_text_from_file_contents () gives it. */
char *wg_source_read_text (WgSource *source, guint64 limit, GError **error);
/* Reads the whole of the file on the disk at `path`. */
GBytes *wg_source_read_file (const char *path, GError **error);
GBytes *wg_location_read (const WgLocation *location, GError **error);
gboolean wg_location_contains (const WgLocation *location, const WgSource *source, guint64 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSource, wg_source_unref)

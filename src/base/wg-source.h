/* Where bytes come from: a file, or unpacked bytes that remember where they were packed.
 * Sources are immutable, counted, and safe to read from any thread. */
#pragma once

#include <gio/gio.h>

typedef struct _WgSource WgSource;

/* A run of bytes. It borrows its source; a NULL source means "nowhere". */
typedef struct
{
  WgSource *source;
  guint64 offset;
  guint64 size;
} WgLocation;

WgSource *wg_source_open (const char *path, GError **error);
/* PARENT, if not NULL, is the packed form of BYTES. */
WgSource *wg_source_new_for_bytes (const char *path, GBytes *bytes, const WgLocation *parent);
WgSource *wg_source_ref (WgSource *source);
void wg_source_unref (WgSource *source);

/* The path is in the file system's encoding; the name is its last part, fit to show. */
const char *wg_source_get_path (const WgSource *source);
const char *wg_source_get_name (const WgSource *source);
guint64 wg_source_get_size (const WgSource *source);
/* Never given to another source, so it can key a cache. */
guint64 wg_source_get_id (const WgSource *source);
WgLocation wg_source_get_whole (WgSource *source);
/* NULL unless the bytes were unpacked. */
const WgLocation *wg_source_get_parent (const WgSource *source);

/* Fails if its file has changed or gone since it was opened. */
gboolean wg_source_check (const WgSource *source, GError **error);
/* Reads all SIZE bytes or fails, also when the file has changed since it was opened, or the
 * thread's job has been cancelled. */
gboolean wg_source_read (
    WgSource *source, guint64 offset, gsize size, void *buffer, GError **error);

gboolean wg_source_check_size (WgSource *source, guint64 limit, GError **error);
/* The whole of a text file of at most LIMIT bytes, as wg_text_from_file_contents () gives it. */
char *wg_source_read_text (WgSource *source, guint64 limit, GError **error);
/* The whole of the file at `path`. */
GBytes *wg_file_read (const char *path, GError **error);
GBytes *wg_location_read (const WgLocation *location, GError **error);
/* The same, unless what the bytes claim to unpack to is over the limit. */
GBytes *wg_location_read_packed (const WgLocation *packed, guint64 unpacked_size, GError **error);
gboolean wg_location_contains (const WgLocation *location, const WgSource *source, guint64 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSource, wg_source_unref)

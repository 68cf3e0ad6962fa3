/* The one way a parser reads bytes. Every read is checked against the reader's range. The first
 * failure sticks, with its offset, and later reads give zeros, so a parser checks once at its end.
 * Given a field sink, a read that has a name is also recorded there. Readers live on the stack. */
#pragma once

#include "base/wg-error.h"
#include "base/wg-field.h"

typedef struct
{
  WgSource *source; /* borrowed */
  guint64 offset;
  guint64 end;
  gboolean big_endian;

  /*< private >*/
  WgField *group;
  WgField *last;
  GError *error;
  guint64 buffer_offset;
  gsize buffer_size;
  guint8 buffer[8192];
} WgReader;

/* `sink` may be NULL. */
void wg_reader_init (WgReader *reader, const WgLocation *range, WgField *sink);
void wg_reader_clear (WgReader *reader);

gboolean wg_reader_ok (const WgReader *reader);
/* Gives the first failure to `error`, if there was one. */
gboolean wg_reader_finish (WgReader *reader, GError **error);
/* These return FALSE. The short one blames the current offset, and calls the file damaged. */
gboolean wg_reader_fail (WgReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean wg_reader_fail_at (WgReader *reader,
                            WgErrorCode code,
                            guint64 offset,
                            const char *format,
                            ...) G_GNUC_PRINTF (4, 5);

guint64 wg_reader_get_remaining (const WgReader *reader);
gboolean wg_reader_seek (WgReader *reader, guint64 offset);
/* Fails unless `count` is within `limit`, and that many items of `least_size` bytes could follow.
 */
gboolean wg_reader_check_count (
    WgReader *reader, const char *name, gint64 count, gsize least_size, gint64 limit);

/* Fields read between the two become children of the one returned, which is NULL without a sink. */
WgField *wg_reader_begin (WgReader *reader, const char *name, const char *type);
void wg_reader_end (WgReader *reader);
/* Records what was read since `start` as one field: for values made of unnamed reads. */
WgField *wg_reader_record (WgReader *reader, const char *name, const char *type, guint64 start);
/* The field of the latest named read or ended group; NULL without a sink, or after a failure. */
WgField *wg_reader_last (const WgReader *reader);

/* A NULL name reads without recording. */
guint8 wg_read_u8 (WgReader *reader, const char *name);
guint16 wg_read_u16 (WgReader *reader, const char *name);
guint32 wg_read_u32 (WgReader *reader, const char *name);
guint64 wg_read_u64 (WgReader *reader, const char *name);
gint16 wg_read_i16 (WgReader *reader, const char *name);
gint32 wg_read_i32 (WgReader *reader, const char *name);
float wg_read_f32 (WgReader *reader, const char *name);
/* A u32 that is also shown in hex. */
guint32 wg_read_flags (WgReader *reader, const char *name);
/* The same, with the names of the bits that are set. `names` starts at the lowest, and may have
 * NULLs. */
guint32 wg_read_named_flags (WgReader *reader,
                             const char *name,
                             const char *const *names,
                             guint n_names);
gboolean wg_read_bytes (WgReader *reader, const char *name, gsize size, void *out);
/* `size` bytes of text, ending early at a NUL. The result is UTF-8 and never NULL. */
char *wg_read_chars (WgReader *reader, const char *name, gsize size);
/* Appends the bytes up to the next NUL to `out` as they are, and steps over that NUL. It fails if
 * there are more than `limit`. Returns how many there were, or 0 after a failure. */
gsize wg_read_terminated (WgReader *reader, const char *name, gsize limit, GString *out);
/* Steps over `size` bytes without loading them. */
WgLocation wg_read_span (WgReader *reader, const char *name, guint64 size);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgReader, wg_reader_clear)

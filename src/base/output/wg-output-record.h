/* Which files of a folder Waterglass wrote, and with what content. It is kept in a hidden file in
 * that folder, so that a later run can tell its own output from somebody's work. Any thread may use
 * a record. Paths are relative to the folder. */
#pragma once

#include <gio/gio.h>

#define WG_OUTPUT_RECORD_NAME ".waterglass-files"

typedef struct _WgOutputRecord WgOutputRecord;

/* What is remembered of a file's content. It starts as zeros. */
typedef struct
{
  guint32 crc;
  guint64 size;
} WgFingerprint;

/* Returns the fingerprint of the content so far followed by `more`. */
WgFingerprint wg_fingerprint_extend (WgFingerprint start, GBytes *more);

/* A record that is absent, damaged or of a later version lists nothing, which is the safe side. */
WgOutputRecord *wg_output_record_load (const char *folder);
void wg_output_record_free (WgOutputRecord *record);

/* Whether we once wrote `path`, whatever has become of it since. */
gboolean wg_output_record_lists (WgOutputRecord *record, const char *path);
/* Whether `content` is what we last wrote to `path`. */
gboolean wg_output_record_matches (WgOutputRecord *record, const char *path, WgFingerprint content);
/* Reaches the disk at once, so that a run that is killed still knows its files. */
void wg_output_record_add (WgOutputRecord *record, const char *path, WgFingerprint content);
/* Rewrites the record in order, without repeats and without the files that are gone. */
void wg_output_record_compact (WgOutputRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgOutputRecord, wg_output_record_free)

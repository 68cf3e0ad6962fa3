/* Telling what a file is from its first bytes, whatever it is called. */
#pragma once

#include "base/wg-source.h"

typedef struct
{
  guint8 bytes[16]; /* zeros past the end of a shorter file */
  gsize size;
} WgFileHead;

gboolean wg_file_head_read (WgFileHead *head, WgSource *source, GError **error);
gboolean wg_file_head_starts_with (const WgFileHead *head, const char *magic);
guint32 wg_file_head_get_u32 (const WgFileHead *head, gsize offset);

/* "JPEG", "PNG", "DDS" and so on, or NULL if this is no picture format that we know by sight. */
const char *wg_sniff_picture (const WgFileHead *head);
/* Whether the extension is that of a format that has no signature, and that no parser takes. */
gboolean wg_sniff_has_foreign_name (const char *path);
/* Whether the file starts as one does of a kind that we know, and do not read. */
gboolean wg_sniff_has_foreign_signature (const WgFileHead *head);
/* For a file that its parser does not take: sets `error` to what it really is, and what to do about
 * it. */
void wg_sniff_explain (const WgFileHead *head, const char *path, GError **error);
/* The same for a file that never claimed to be in one of our formats, and so is not damaged. */
void wg_sniff_explain_foreign (const WgFileHead *head, const char *path, GError **error);

/* Writing a file so that it appears whole or not at all. Missing folders are made, a symbolic
 * link is written through, and a read-only file is refused. The path "-" is standard output, and a
 * device or pipe is written in place. */
#pragma once

#include <gio/gio.h>

typedef struct _WgOutput WgOutput;

WgOutput *wg_output_open (const char *path, GError **error);
gboolean wg_output_write (WgOutput *output, const void *data, gsize size, GError **error);
/* Writes `text`, and empties it. */
gboolean wg_output_drain (WgOutput *output, GString *text, GError **error);
gboolean wg_output_commit (WgOutput *output, GError **error);
/* Without a commit, whatever was at the path stays. */
void wg_output_free (WgOutput *output);

gboolean wg_output_save (const char *path, GBytes *bytes, GError **error);
/* For the user's own work: it waits for the disk, so that a power cut leaves a whole file too. */
gboolean wg_output_save_durably (const char *path, const char *text, GError **error);
gboolean wg_output_save_text (const char *path, const GString *text, GError **error);
/* Fails if `path` is a file that is marked read-only. */
gboolean wg_output_check_writable (const char *path, GError **error);
/* Whether `path` is written in place, and so can have no files beside it. */
gboolean wg_output_is_stream (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgOutput, wg_output_free)

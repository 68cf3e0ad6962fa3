/* Writing a file so that it appears whole or not at all. Missing folders are made. The path "-"
 * is standard output, and a device or pipe is written in place. */
#pragma once

#include <gio/gio.h>

typedef struct _WgOutput WgOutput;

WgOutput *wg_output_open (const char *path, GError **error);
gboolean wg_output_write (WgOutput *output, const void *data, gsize size, GError **error);
gboolean wg_output_commit (WgOutput *output, GError **error);
/* Without a commit, whatever was at the path stays. */
void wg_output_free (WgOutput *output);

gboolean wg_output_save (const char *path, GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgOutput, wg_output_free)

/* Agreeing an output's format with the extension of its name, so that no file is written under a
 * name that lies about its content. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;       /* as after --as; NULL ends a list */
  const char *extensions; /* separated by '|' */
  gboolean takes_any_name;
} WgOutputFormat;

/* Returns the position in `formats` of the one to write to `path`, or -1 with `error` set. `asked`
 * is the position of the format that the user named, or -1. With neither that nor an extension, the
 * first is taken. */
int wg_output_format_choose (const WgOutputFormat *formats,
                             int asked,
                             const char *path,
                             GError **error);
/* The same for an output that has one format, with these extensions. */
gboolean wg_output_format_check (const char *extensions, const char *path, GError **error);

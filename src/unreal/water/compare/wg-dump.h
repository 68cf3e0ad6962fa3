/* A folder of frames or states that someone's own engine has written. A file's number is the last
 * one in its name. The listing is reference-counted and never changes, so any thread may use it. */
#pragma once

#include "image/wg-image.h"

#include <gio/gio.h>

/* A state comes first, since it can show a cause where a picture shows only the effect. */
typedef enum
{
  WG_DUMP_STATE,
  WG_DUMP_RAW,
  WG_DUMP_PNG,
} WgDumpForm;

typedef struct
{
  guint number;
  WgDumpForm form;
  char *path;
} WgDumpFile;

typedef struct
{
  GArray *files; /* of WgDumpFile, in order of number and then of form */
} WgDump;

/* Lists `folder`. It fails if the names of the files cannot be their steps. */
WgDump *wg_dump_open (const char *folder, GError **error);
WgDump *wg_dump_ref (WgDump *dump);
void wg_dump_unref (WgDump *dump);

/* Returns the first file whose number is at least `number`, or NULL. It belongs to the dump. */
const WgDumpFile *wg_dump_find (const WgDump *dump, gint64 number);
/* Returns the file after `file`, or NULL. */
const WgDumpFile *wg_dump_get_next (const WgDump *dump, const WgDumpFile *file);

/* Reads a raw or PNG file as a picture of the same size as `ours`, turned over if it is `flipped`.
 * `in_colour` is set if its colours, and not its indices, are what should be compared. */
WgImage *wg_dump_file_read_picture (const WgDumpFile *file,
                                    const WgImage *ours,
                                    gboolean flipped,
                                    gboolean *in_colour,
                                    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDump, wg_dump_unref)

/* Writing many files into a folder without losing anybody's work. A file that is there already is
 * left alone, unless it has the same bytes or is as Waterglass last wrote it. Any thread may save.
 */
#pragma once

#include "base/wg-source.h"

/* Fails for an existing file that nothing may replace, such as an input. */
typedef gboolean (*WgOutputGuard) (gpointer data, const char *path, GError **error);

typedef struct
{
  gboolean overwrite;    /* also replace files that are not ours, unless the guard objects */
  const char *confirmed; /* one path that the user has agreed to replace; may be NULL */
  WgOutputGuard guard;   /* may be NULL */
  gpointer guard_data;
} WgOutputPolicy;

typedef struct
{
  char *path;
  char *refusal; /* why even overwriting would not replace it, or NULL */
} WgKeptFile;

typedef struct _WgOutputFolder WgOutputFolder;

/* Touches nothing until the first file is saved. The policy's guard data must outlive the folder.
 */
WgOutputFolder *wg_output_folder_new (const char *path, const WgOutputPolicy *policy);
void wg_output_folder_free (WgOutputFolder *folder);
const char *wg_output_folder_get_path (const WgOutputFolder *folder);

/* `name` is relative to the folder. Leaving a file alone is no failure. */
gboolean wg_output_folder_save (WgOutputFolder *folder,
                                const char *name,
                                GBytes *bytes,
                                GError **error);
/* The same for content of any size, which is never held in memory whole. */
gboolean wg_output_folder_copy (WgOutputFolder *folder,
                                const char *name,
                                WgSource *content,
                                GError **error);
gboolean wg_output_folder_save_text (WgOutputFolder *folder,
                                     const char *name,
                                     const GString *text,
                                     GError **error);

/* These are for when all is saved. A file that had the right bytes already counts as written. */
guint wg_output_folder_count_written (const WgOutputFolder *folder);
/* The WgKeptFile of each file that was left alone, in order of path. Borrowed. */
const GArray *wg_output_folder_get_kept (WgOutputFolder *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgOutputFolder, wg_output_folder_free)

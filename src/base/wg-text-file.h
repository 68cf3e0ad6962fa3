/* A whole text file as UTF-8, whatever it was saved in, with messages that name a line of it. The
 * struct owns its source and characters until it is cleared. */
#pragma once

#include "base/wg-problems.h"
#include "base/wg-source.h"

typedef struct
{
  WgSource *source; /* the file, or its conversion to UTF-8; offsets count in this */
  char *chars;      /* UTF-8, ending in a NUL */
  gsize size;
  gsize start; /* past any byte order mark */
  gboolean is_converted;
  gint64 stray_byte;   /* the first that is no Unicode, from which a code page was guessed; or -1 */
  gboolean has_extras; /* comments or other text that the values read from it leave out */
  WgProblems *problems; /* borrowed; may be NULL */

  /*< private >*/
  guint n_remarks;
} WgTextFile;

gboolean wg_text_file_load (
    WgTextFile *text, WgSource *source, gsize limit, WgProblems *problems, GError **error);
/* Fails if a code page had to be guessed. For text that may be saved again. */
gboolean wg_text_file_check_unicode (const WgTextFile *text, GError **error);
void wg_text_file_clear (WgTextFile *text);

/* Both put the number of the line at `offset` first. After the first hundred, remarks are dropped.
 */
void wg_text_file_remark (WgTextFile *text,
                          WgSeverity severity,
                          gsize offset,
                          const char *format,
                          ...) G_GNUC_PRINTF (4, 5);
gboolean wg_text_file_fail (
    const WgTextFile *text, GError **error, WgErrorCode code, gsize offset, const char *cause);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgTextFile, wg_text_file_clear)

/* The text of a world or OBJ file, and remarks on places in it. */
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
} WgSceneText;

gboolean wg_scene_text_load (
    WgSceneText *text, WgSource *source, gsize limit, WgProblems *problems, GError **error);
/* Fails if a code page had to be guessed. For text that may be saved again. */
gboolean wg_scene_text_check_unicode (const WgSceneText *text, GError **error);
void wg_scene_text_clear (WgSceneText *text);

/* Both put the number of the line at `offset` first. After the first hundred, remarks are dropped.
 */
void wg_scene_text_remark (WgSceneText *text,
                           WgSeverity severity,
                           gsize offset,
                           const char *format,
                           ...) G_GNUC_PRINTF (4, 5);
gboolean wg_scene_text_fail (
    const WgSceneText *text, GError **error, WgErrorCode code, gsize offset, const char *cause);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgSceneText, wg_scene_text_clear)

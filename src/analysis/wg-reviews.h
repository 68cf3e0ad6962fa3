/* The user's verdicts on replacement files, kept under their data folder. A verdict belongs to a
 * file's content, so it follows the file wherever that moves. Any thread may use this. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_VERDICT_NONE,
  WG_VERDICT_ACCEPT,
  WG_VERDICT_REDO,
  WG_VERDICT_CHANGED, /* never stored: another version of the file was reviewed */
} WgVerdict;

typedef struct _WgReviews WgReviews;

/* Empty until loaded. */
WgReviews *wg_reviews_new (void);
WgReviews *wg_reviews_ref (WgReviews *reviews);
void wg_reviews_unref (WgReviews *reviews);
char *wg_reviews_dup_path (void);

/* No file is no error. One that is damaged, or of a later version, is; it is never overwritten. */
gboolean wg_reviews_load (WgReviews *reviews, GError **error);
/* Writes what was set, on top of whatever another window has saved meanwhile. The file is replaced
 * in one step, and flushed to the disk. */
gboolean wg_reviews_save (WgReviews *reviews, GError **error);

/* SUBJECT names the texture that the file is meant for, since the same bytes can be right for one
 * and wrong for another; for a file without one it is its path, and the verdict then holds under
 * any name. HASH may be NULL. NOTE, if not NULL, gets a new string or NULL. */
WgVerdict wg_reviews_get (WgReviews *reviews, const char *hash, const char *subject, char **note);
void wg_reviews_set (
    WgReviews *reviews, const char *hash, const char *subject, WgVerdict verdict, const char *note);

/* As files and reports spell it; NULL for none. */
const char *wg_verdict_get_name (WgVerdict verdict);
/* For people; empty for none. */
const char *wg_verdict_get_label (WgVerdict verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReviews, wg_reviews_unref)

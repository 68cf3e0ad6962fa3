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

/* What a review is filed under. The strings are borrowed. */
typedef struct
{
  const char *hash; /* NULL if the file cannot be read */
  /* The texture that the file is meant for, since the same bytes can be right for one and wrong for
   * another. For a file without one it is its path, and the verdict then holds under any name. */
  const char *subject;
  const char *file; /* its path in its pack; may be NULL */
  /* Another file has the texture's place, and is no later version of this one. */
  gboolean is_stray;
  /* Another file of the pack has the same bytes, and must not share this one's verdict. */
  gboolean is_copy;
} WgReviewKey;

typedef struct _WgReviews WgReviews;

/* Empty until loaded. */
WgReviews *wg_reviews_new (void);
WgReviews *wg_reviews_ref (WgReviews *reviews);
void wg_reviews_unref (WgReviews *reviews);
char *wg_reviews_dup_path (void);

/* No file is no error. One that is damaged, or of a later version, is; it is never overwritten. */
gboolean wg_reviews_load (WgReviews *reviews, GError **error);
/* Applies the changes made here to whatever the file holds by now, and learns of other windows'
 * verdicts on the way. The file is replaced in one step, and flushed to the disk. */
gboolean wg_reviews_save (WgReviews *reviews, GError **error);

/* `note`, if not NULL, gets a new string or NULL. */
WgVerdict wg_reviews_look_up (WgReviews *reviews, const WgReviewKey *key, char **note);

/* Each of these changes one part of a review, so that it keeps what another window has said about
 * the rest. The key must have a hash. */
void wg_reviews_set_verdict (WgReviews *reviews, const WgReviewKey *key, WgVerdict verdict);
/* Does nothing to a file that turns out to have a verdict. */
void wg_reviews_accept_unreviewed (WgReviews *reviews, const WgReviewKey *key);
/* The user has changed the text `before` into `after`. A note that they never saw is kept in
 * front of theirs. */
void wg_reviews_edit_note (WgReviews *reviews,
                           const WgReviewKey *key,
                           const char *before,
                           const char *after);

/* For a file that stands alone, whose hash and subject are its whole key. */
WgVerdict wg_reviews_get (WgReviews *reviews, const char *hash, const char *subject, char **note);
void wg_reviews_set (
    WgReviews *reviews, const char *hash, const char *subject, WgVerdict verdict, const char *note);

/* As files and reports spell it; NULL for none. */
const char *wg_verdict_get_name (WgVerdict verdict);
/* For people; empty for none. */
const char *wg_verdict_get_label (WgVerdict verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReviews, wg_reviews_unref)

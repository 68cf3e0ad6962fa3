/* The user's verdicts on replacement files, kept under their data folder. A verdict belongs to a
 * file's content, so it follows the file wherever that moves. Any thread may use this. */
#pragma once

#include "packs/wg-review-table.h"

typedef struct _WgReviews WgReviews;

/* A store is counted, and is empty until it is loaded. */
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

/* These are for a file that stands alone, whose hash and subject are its whole key. */
WgVerdict wg_reviews_get (WgReviews *reviews, const char *hash, const char *subject, char **note);
void wg_reviews_set (
    WgReviews *reviews, const char *hash, const char *subject, WgVerdict verdict, const char *note);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReviews, wg_reviews_unref)

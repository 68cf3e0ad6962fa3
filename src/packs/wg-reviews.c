#include "packs/wg-reviews.h"

#include "base/output/wg-file-lock.h"
#include "base/wg-job.h"

struct _WgReviews
{
  GMutex mutex; /* held briefly, and never over the disk */
  WgReviewTable *table;
  GPtrArray *unsaved; /* of WgReviewChange */
  GMutex file_mutex;
};

static void
change_free (gpointer data)
{
  WgReviewChange *change = data;

  g_free (change->note_before);
  g_free (change->note);
  g_free ((char *) change->key.file);
  g_free ((char *) change->key.subject);
  g_free ((char *) change->key.hash);
  g_free (change);
}

char *
wg_reviews_dup_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "waterglass", "reviews.json", NULL);
}

WgReviews *
wg_reviews_new (void)
{
  WgReviews *reviews = g_atomic_rc_box_new0 (WgReviews);

  g_mutex_init (&reviews->mutex);
  g_mutex_init (&reviews->file_mutex);
  reviews->table = wg_review_table_new ();
  reviews->unsaved = g_ptr_array_new_with_free_func (change_free);
  return reviews;
}

WgReviews *
wg_reviews_ref (WgReviews *reviews)
{
  g_return_val_if_fail (reviews != NULL, NULL);

  return g_atomic_rc_box_acquire (reviews);
}

static void
reviews_clear (gpointer data)
{
  WgReviews *reviews = data;

  g_ptr_array_unref (reviews->unsaved);
  wg_review_table_free (reviews->table);
  g_mutex_clear (&reviews->file_mutex);
  g_mutex_clear (&reviews->mutex);
}

void
wg_reviews_unref (WgReviews *reviews)
{
  g_return_if_fail (reviews != NULL);

  g_atomic_rc_box_release_full (reviews, reviews_clear);
}

/* Takes ownership of `table`, which holds the first `n_saved` of the changes already. */
static void
adopt_table (WgReviews *reviews, WgReviewTable *table, guint n_saved)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);

  g_ptr_array_remove_range (reviews->unsaved, 0, n_saved);
  for (guint i = 0; i < reviews->unsaved->len; i++)
    wg_review_table_apply (table, reviews->unsaved->pdata[i]);
  wg_review_table_free (reviews->table);
  reviews->table = table;
}

gboolean
wg_reviews_load (WgReviews *reviews, GError **error)
{
  g_return_val_if_fail (reviews != NULL, FALSE);

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GMutexLocker) file_locker = g_mutex_locker_new (&reviews->file_mutex);
  g_autofree char *path = wg_reviews_dup_path ();
  WgReviewTable *table = wg_review_table_read (path, error);

  if (table != NULL)
    adopt_table (reviews, table, 0);
  return table != NULL;
}

gboolean
wg_reviews_save (WgReviews *reviews, GError **error)
{
  g_return_val_if_fail (reviews != NULL, FALSE);

  g_autoptr (GMutexLocker) file_locker = g_mutex_locker_new (&reviews->file_mutex);
  g_autofree char *path = wg_reviews_dup_path ();
  g_autoptr (WgFileLock) lock = wg_file_lock_acquire (path);
  g_autoptr (WgReviewTable) table = wg_review_table_read (path, error);

  if (table == NULL)
    return FALSE;

  g_mutex_lock (&reviews->mutex);
  guint count = reviews->unsaved->len;
  for (guint i = 0; i < count; i++)
    wg_review_table_apply (table, reviews->unsaved->pdata[i]);
  g_mutex_unlock (&reviews->mutex);

  if (count > 0 && !wg_review_table_write (table, path, error))
    return FALSE;
  adopt_table (reviews, g_steal_pointer (&table), count);
  return TRUE;
}

WgVerdict
wg_reviews_look_up (WgReviews *reviews, const WgReviewKey *key, char **note)
{
  g_return_val_if_fail (key != NULL && key->subject != NULL, WG_VERDICT_NONE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  const char *stored_note;
  WgVerdict verdict = wg_review_table_look_up (reviews->table, key, &stored_note);

  if (note != NULL)
    *note = g_strdup (stored_note);
  return verdict;
}

static void
make_change (WgReviews *reviews,
             WgReviewChangeKind kind,
             const WgReviewKey *key,
             WgVerdict verdict,
             const char *note_before,
             const char *note)
{
  g_return_if_fail (key != NULL && key->hash != NULL && key->subject != NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  WgReviewChange *change = g_new (WgReviewChange, 1);

  *change = (WgReviewChange){ kind,
                              { g_strdup (key->hash), g_strdup (key->subject), g_strdup (key->file),
                                key->is_stray, key->is_copy },
                              verdict,
                              g_strdup (note ?: ""),
                              g_strdup (note_before ?: "") };
  wg_review_table_apply (reviews->table, change);
  g_ptr_array_add (reviews->unsaved, change);
}

void
wg_reviews_set_verdict (WgReviews *reviews, const WgReviewKey *key, WgVerdict verdict)
{
  make_change (reviews, WG_CHANGE_VERDICT, key, verdict, NULL, NULL);
}

void
wg_reviews_accept_unreviewed (WgReviews *reviews, const WgReviewKey *key)
{
  make_change (reviews, WG_CHANGE_VERDICT_IF_NONE, key, WG_VERDICT_ACCEPT, NULL, NULL);
}

void
wg_reviews_edit_note (WgReviews *reviews,
                      const WgReviewKey *key,
                      const char *before,
                      const char *after)
{
  make_change (reviews, WG_CHANGE_NOTE, key, WG_VERDICT_NONE, before, after);
}

WgVerdict
wg_reviews_get (WgReviews *reviews, const char *hash, const char *subject, char **note)
{
  return wg_reviews_look_up (reviews, &(WgReviewKey){ hash, subject }, note);
}

void
wg_reviews_set (
    WgReviews *reviews, const char *hash, const char *subject, WgVerdict verdict, const char *note)
{
  make_change (reviews, WG_CHANGE_BOTH, &(WgReviewKey){ hash, subject }, verdict, NULL, note);
}

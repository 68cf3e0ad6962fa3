#include "packs/wg-reviews.h"

#include "base/json/wg-json-tree.h"
#include "base/json/wg-json.h"
#include "base/output/wg-file-lock.h"
#include "base/output/wg-output.h"
#include "base/wg-error.h"
#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-source.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

/* Version 1 is the same without "stray" and "copy". */
#define FILE_VERSION 2
#define NOTE_SEPARATOR "; "

typedef struct
{
  char *hash;
  char *subject;
  char *stray; /* the path of a stray or a copy, otherwise NULL */
  gboolean is_copy;
  WgVerdict verdict;
  char *note;
} Review;

typedef enum
{
  CHANGE_VERDICT,
  CHANGE_VERDICT_IF_NONE,
  CHANGE_NOTE,
  CHANGE_BOTH,
} ChangeKind;

/* It is applied to the table in memory at once, and to the file's when that is saved. */
typedef struct
{
  ChangeKind kind;
  WgReviewKey key; /* owns its strings */
  WgVerdict verdict;
  char *note, *note_before;
} Change;

/* Where reviews share a key, the later one is found. */
typedef struct
{
  GPtrArray *all;
  GHashTable *by_both, *by_hash, *by_subject;
} Table;

struct _WgReviews
{
  GMutex mutex; /* held briefly, and never over the disk */
  Table *table;
  GPtrArray *unsaved; /* of Change */
  GMutex file_mutex;
};

const char *
wg_verdict_get_label (WgVerdict verdict)
{
  const char *const labels[] = { "", _ ("Accepted"), C_ ("verdict", "Redo"), _ ("Look again") };

  return labels[verdict];
}

const char *
wg_verdict_get_name (WgVerdict verdict)
{
  static const char *const names[] = { NULL, "accept", "redo", "changed" };

  return names[verdict];
}

static void
review_free (gpointer data)
{
  Review *review = data;

  g_free (review->note);
  g_free (review->stray);
  g_free (review->subject);
  g_free (review->hash);
  g_free (review);
}

static void
change_free (gpointer data)
{
  Change *change = data;

  g_free (change->note_before);
  g_free (change->note);
  g_free ((char *) change->key.file);
  g_free ((char *) change->key.subject);
  g_free ((char *) change->key.hash);
  g_free (change);
}

static Table *
table_new (void)
{
  Table *table = g_new (Table, 1);

  *table = (Table){ g_ptr_array_new_with_free_func (review_free),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                    g_hash_table_new (g_str_hash, g_str_equal),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return table;
}

static void
table_free (Table *table)
{
  g_hash_table_unref (table->by_subject);
  g_hash_table_unref (table->by_hash);
  g_hash_table_unref (table->by_both);
  g_ptr_array_unref (table->all);
  g_free (table);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Table, table_free)

/* Any part may be NULL. */
static char *
join_key (const char *hash, const char *subject, const char *file)
{
  g_autofree char *key = g_strjoin ("\n", hash ?: "", subject ?: "", file ?: "", NULL);

  return g_utf8_make_valid (key, -1);
}

static char *
dup_review_key (const Review *review)
{
  return join_key (review->hash, review->subject, review->is_copy ? review->stray : NULL);
}

static void
table_add (Table *table, const Review *given)
{
  Review *review = g_new (Review, 1);

  *review = (Review){ g_strdup (given->hash),
                      g_utf8_make_valid (given->subject, -1),
                      given->stray != NULL ? g_utf8_make_valid (given->stray, -1) : NULL,
                      given->is_copy && given->stray != NULL,
                      given->verdict,
                      given->note != NULL && *given->note != '\0' ? g_strdup (given->note) : NULL };
  g_ptr_array_add (table->all, review);
  g_hash_table_insert (table->by_both, dup_review_key (review), review);
  if (!review->is_copy && wg_text_equal_blind (wg_path_get_extension (review->subject), "dds"))
    g_hash_table_insert (table->by_hash, review->hash, review);
  g_hash_table_insert (table->by_subject, join_key (NULL, review->subject, review->stray), review);
}

static const Review *
find_in (GHashTable *index, const char *hash, const char *subject, const char *file)
{
  g_autofree char *key = join_key (hash, subject, file);

  return g_hash_table_lookup (index, key);
}

/* A review of these very bytes comes first, then one of an earlier version of the file. */
static WgVerdict
table_look_up (const Table *table, const WgReviewKey *key, const char **note)
{
  const Review *same = NULL;

  if (key->hash != NULL)
    {
      same = find_in (table->by_both, key->hash, key->subject, key->file);
      same = same ?: find_in (table->by_both, key->hash, key->subject, NULL);
      same = same ?: g_hash_table_lookup (table->by_hash, key->hash);
    }

  const Review *review = same ?: find_in (table->by_subject, NULL, key->subject, key->file);
  if (review == NULL && !key->is_stray)
    review = find_in (table->by_subject, NULL, key->subject, NULL);
  *note = review != NULL ? review->note : NULL;
  if (review == NULL || review->verdict == WG_VERDICT_NONE)
    return WG_VERDICT_NONE;
  return same != NULL ? review->verdict : WG_VERDICT_CHANGED;
}

static char *
merge_notes (const char *stored, const char *before, const char *after)
{
  if (stored == NULL || g_str_equal (stored, before))
    return g_strdup (after);

  g_autofree char *own = g_strconcat (NOTE_SEPARATOR, before, NULL);
  g_autofree char *unseen =
      g_strndup (stored, strlen (stored) - (g_str_has_suffix (stored, own) ? strlen (own) : 0));
  return g_strjoin (NOTE_SEPARATOR, unseen, *after != '\0' ? after : NULL, NULL);
}

static void
table_apply (Table *table, const Change *change)
{
  const WgReviewKey *key = &change->key;
  const char *stored_note;
  WgVerdict stored = table_look_up (table, key, &stored_note);

  if (change->kind == CHANGE_VERDICT_IF_NONE && stored != WG_VERDICT_NONE)
    return;

  WgVerdict verdict = change->kind == CHANGE_NOTE ? stored : change->verdict;
  g_autofree char *note = change->kind == CHANGE_NOTE
                              ? merge_notes (stored_note, change->note_before, change->note)
                              : g_strdup (change->kind == CHANGE_BOTH ? change->note : stored_note);
  g_autofree char *as_copy = join_key (key->hash, key->subject, key->file);

  /* A file that was once a copy would otherwise go on showing the verdict that it had then. */
  g_hash_table_remove (table->by_both, as_copy);
  table_add (table,
             &(Review){ (char *) key->hash, (char *) key->subject,
                        key->is_stray || key->is_copy ? (char *) key->file : NULL, key->is_copy,
                        verdict == WG_VERDICT_CHANGED ? WG_VERDICT_NONE : verdict, note });
}

char *
wg_reviews_dup_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "waterglass", "reviews.json", NULL);
}

/* "changed" is worked out, and never stored. */
static gboolean
parse_verdict (const char *name, WgVerdict *verdict)
{
  for (*verdict = WG_VERDICT_NONE; *verdict < WG_VERDICT_CHANGED; (*verdict)++)
    if (g_strcmp0 (name, wg_verdict_get_name (*verdict)) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
parse_reviews (Table *table, const WgJsonValue *list)
{
  if (list == NULL || list->kind != WG_JSON_ARRAY)
    return FALSE;
  for (guint i = 0; i < wg_json_count (list); i++)
    {
      const WgJsonValue *object = wg_json_get_member (list, i)->value;
      Review review = {
        .hash = (char *) wg_json_find_text (object, "hash"),
        .subject = (char *) wg_json_find_text (object, "subject"),
        .stray = (char *) wg_json_find_text (object, "stray"),
        .is_copy = wg_json_get_bool (object, "copy"),
        .note = (char *) wg_json_find_text (object, "note"),
      };

      if (review.hash == NULL || review.subject == NULL ||
          !parse_verdict (wg_json_find_text (object, "verdict"), &review.verdict))
        return FALSE;
      table_add (table, &review);
    }
  return TRUE;
}

static Table *
read_table (const char *path, GError **error)
{
  g_autoptr (Table) table = table_new ();
  g_autofree char *display = wg_path_display (path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&table);

  g_autoptr (GError) cause = NULL;
  g_autoptr (WgSource) source = wg_source_open (path, &cause);
  g_autoptr (WgJsonValue) root =
      source != NULL ? wg_json_read_file (source, WG_MAX_REVIEW_FILE_BYTES, &cause) : NULL;
  double version = wg_json_get_number (root, "version");

  if ((version == 1 || version == FILE_VERSION) &&
      parse_reviews (table, wg_json_get (root, "reviews")))
    return g_steal_pointer (&table);
  if (version > FILE_VERSION)
    wg_fail (
        error, WG_ERROR_UNSUPPORTED,
        _ ("The verdicts in %s were saved by a later Waterglass. Update this one to use them."),
        display);
  else
    wg_fail (error, WG_ERROR_DAMAGED,
             _ ("The verdicts in %s cannot be read, and the file is left as it is. %s Mend it, "
                "or move it away to start afresh."),
             display, cause != NULL ? cause->message : _ ("It is not a list of verdicts."));
  return NULL;
}

static gboolean
write_table (const Table *table, const char *path, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());

  wg_json_add_int (builder, "version", FILE_VERSION);
  wg_json_begin_array (builder, "reviews");
  for (guint i = 0; i < table->all->len; i++)
    {
      const Review *review = table->all->pdata[i];
      g_autofree char *key = dup_review_key (review);

      if (g_hash_table_lookup (table->by_both, key) != review)
        continue;
      wg_json_begin_object (builder, NULL);
      wg_json_add_text (builder, "hash", review->hash);
      wg_json_add_text (builder, "subject", review->subject);
      if (review->stray != NULL)
        {
          wg_json_add_text (builder, "stray", review->stray);
          wg_json_add_bool (builder, "copy", review->is_copy);
        }
      wg_json_add_text (builder, "verdict", wg_verdict_get_name (review->verdict));
      wg_json_add_text (builder, "note", review->note);
      json_builder_end_object (builder);
    }

  g_autoptr (JsonNode) root =
      json_builder_get_root (json_builder_end_object (json_builder_end_array (builder)));
  g_autofree char *text = json_to_string (root, TRUE);
  return wg_output_save_durably (path, text, error);
}

WgReviews *
wg_reviews_new (void)
{
  WgReviews *reviews = g_atomic_rc_box_new0 (WgReviews);

  g_mutex_init (&reviews->mutex);
  g_mutex_init (&reviews->file_mutex);
  reviews->table = table_new ();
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
  table_free (reviews->table);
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
adopt_table (WgReviews *reviews, Table *table, guint n_saved)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);

  g_ptr_array_remove_range (reviews->unsaved, 0, n_saved);
  for (guint i = 0; i < reviews->unsaved->len; i++)
    table_apply (table, reviews->unsaved->pdata[i]);
  table_free (reviews->table);
  reviews->table = table;
}

gboolean
wg_reviews_load (WgReviews *reviews, GError **error)
{
  g_return_val_if_fail (reviews != NULL, FALSE);

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GMutexLocker) file_locker = g_mutex_locker_new (&reviews->file_mutex);
  g_autofree char *path = wg_reviews_dup_path ();
  Table *table = read_table (path, error);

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
  g_autoptr (Table) table = read_table (path, error);

  if (table == NULL)
    return FALSE;

  g_mutex_lock (&reviews->mutex);
  guint count = reviews->unsaved->len;
  for (guint i = 0; i < count; i++)
    table_apply (table, reviews->unsaved->pdata[i]);
  g_mutex_unlock (&reviews->mutex);

  if (count > 0 && !write_table (table, path, error))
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
  WgVerdict verdict = table_look_up (reviews->table, key, &stored_note);

  if (note != NULL)
    *note = g_strdup (stored_note);
  return verdict;
}

static void
make_change (WgReviews *reviews,
             ChangeKind kind,
             const WgReviewKey *key,
             WgVerdict verdict,
             const char *note_before,
             const char *note)
{
  g_return_if_fail (key != NULL && key->hash != NULL && key->subject != NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  Change *change = g_new (Change, 1);

  *change = (Change){ kind,
                      { g_strdup (key->hash), g_strdup (key->subject), g_strdup (key->file),
                        key->is_stray, key->is_copy },
                      verdict,
                      g_strdup (note ?: ""),
                      g_strdup (note_before ?: "") };
  table_apply (reviews->table, change);
  g_ptr_array_add (reviews->unsaved, change);
}

void
wg_reviews_set_verdict (WgReviews *reviews, const WgReviewKey *key, WgVerdict verdict)
{
  make_change (reviews, CHANGE_VERDICT, key, verdict, NULL, NULL);
}

void
wg_reviews_accept_unreviewed (WgReviews *reviews, const WgReviewKey *key)
{
  make_change (reviews, CHANGE_VERDICT_IF_NONE, key, WG_VERDICT_ACCEPT, NULL, NULL);
}

void
wg_reviews_edit_note (WgReviews *reviews,
                      const WgReviewKey *key,
                      const char *before,
                      const char *after)
{
  make_change (reviews, CHANGE_NOTE, key, WG_VERDICT_NONE, before, after);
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
  make_change (reviews, CHANGE_BOTH, &(WgReviewKey){ hash, subject }, verdict, NULL, note);
}

#include "packs/wg-review-table.h"

#include "base/json/wg-json-tree.h"
#include "base/json/wg-json.h"
#include "base/output/wg-output.h"
#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"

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

/* Where reviews share a key, the later one is found. */
struct _WgReviewTable
{
  GPtrArray *all;
  GHashTable *by_both, *by_hash, *by_subject;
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

WgReviewTable *
wg_review_table_new (void)
{
  WgReviewTable *table = g_new (WgReviewTable, 1);

  *table = (WgReviewTable){ g_ptr_array_new_with_free_func (review_free),
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                            g_hash_table_new (g_str_hash, g_str_equal),
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return table;
}

void
wg_review_table_free (WgReviewTable *table)
{
  g_hash_table_unref (table->by_subject);
  g_hash_table_unref (table->by_hash);
  g_hash_table_unref (table->by_both);
  g_ptr_array_unref (table->all);
  g_free (table);
}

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
table_add (WgReviewTable *table, const Review *given)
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
  if (!review->is_copy && wg_text_case_equal (wg_path_get_extension (review->subject), "dds"))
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
WgVerdict
wg_review_table_look_up (const WgReviewTable *table, const WgReviewKey *key, const char **note)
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

void
wg_review_table_apply (WgReviewTable *table, const WgReviewChange *change)
{
  const WgReviewKey *key = &change->key;
  const char *stored_note;
  WgVerdict stored = wg_review_table_look_up (table, key, &stored_note);

  if (change->kind == WG_CHANGE_VERDICT_IF_NONE && stored != WG_VERDICT_NONE)
    return;

  WgVerdict verdict = change->kind == WG_CHANGE_NOTE ? stored : change->verdict;
  g_autofree char *note =
      change->kind == WG_CHANGE_NOTE
          ? merge_notes (stored_note, change->note_before, change->note)
          : g_strdup (change->kind == WG_CHANGE_BOTH ? change->note : stored_note);
  g_autofree char *as_copy = join_key (key->hash, key->subject, key->file);

  /* A file that was once a copy would otherwise go on showing the verdict that it had then. */
  g_hash_table_remove (table->by_both, as_copy);
  table_add (table,
             &(Review){ (char *) key->hash, (char *) key->subject,
                        key->is_stray || key->is_copy ? (char *) key->file : NULL, key->is_copy,
                        verdict == WG_VERDICT_CHANGED ? WG_VERDICT_NONE : verdict, note });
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
parse_reviews (WgReviewTable *table, const WgJsonValue *list)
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

WgReviewTable *
wg_review_table_read (const char *path, GError **error)
{
  g_autoptr (WgReviewTable) table = wg_review_table_new ();
  g_autofree char *display = wg_path_display (path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&table);

  g_autoptr (GError) cause = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &cause);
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

gboolean
wg_review_table_write (const WgReviewTable *table, const char *path, GError **error)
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

#include "analysis/wg-reviews.h"

#include "base/wg-error.h"
#include "base/wg-json.h"
#include "base/wg-limits.h"
#include "base/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-source.h"
#include "base/wg-text.h"
#include "formats/wg-json-file.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <unistd.h>

#define FILE_VERSION 1

typedef struct
{
  char *hash;
  char *subject;
  WgVerdict verdict;
  char *note;
} Review;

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
  GPtrArray *unsaved;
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

static Review *
review_new (const char *hash, const char *subject, WgVerdict verdict, const char *note)
{
  Review *review = g_new (Review, 1);

  *review = (Review){ g_strdup (hash), g_utf8_make_valid (subject, -1), verdict,
                      note != NULL && *note != '\0' ? g_strdup (note) : NULL };
  return review;
}

static void
review_free (gpointer data)
{
  Review *review = data;

  g_free (review->note);
  g_free (review->subject);
  g_free (review->hash);
  g_free (review);
}

static Table *
table_new (void)
{
  Table *table = g_new (Table, 1);

  *table = (Table){ g_ptr_array_new_with_free_func (review_free),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                    g_hash_table_new (g_str_hash, g_str_equal),
                    g_hash_table_new (g_str_hash, g_str_equal) };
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

static void
table_add (Table *table, const Review *given)
{
  Review *review = review_new (given->hash, given->subject, given->verdict, given->note);

  g_ptr_array_add (table->all, review);
  g_hash_table_insert (table->by_both, g_strconcat (review->hash, review->subject, NULL), review);
  if (wg_text_equal_blind (wg_path_get_extension (review->subject), "dds"))
    g_hash_table_insert (table->by_hash, review->hash, review);
  g_hash_table_insert (table->by_subject, review->subject, review);
}

static const Review *
table_find (const Table *table, const char *hash, const char *subject)
{
  g_autofree char *key = g_strconcat (hash, subject, NULL);

  return g_hash_table_lookup (table->by_both, key);
}

char *
wg_reviews_dup_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "waterglass", "reviews.json", NULL);
}

static const char *
get_text (JsonObject *object, const char *name)
{
  JsonNode *node = json_object_get_member (object, name);

  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : NULL;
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
parse_reviews (Table *table, JsonNode *list)
{
  if (list == NULL || !JSON_NODE_HOLDS_ARRAY (list))
    return FALSE;
  for (guint i = 0; i < json_array_get_length (json_node_get_array (list)); i++)
    {
      JsonNode *node = json_array_get_element (json_node_get_array (list), i);
      JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
      WgVerdict verdict;

      if (object == NULL || get_text (object, "hash") == NULL ||
          get_text (object, "subject") == NULL ||
          !parse_verdict (get_text (object, "verdict"), &verdict))
        return FALSE;
      table_add (table, &(Review){ (char *) get_text (object, "hash"),
                                   (char *) get_text (object, "subject"), verdict,
                                   (char *) get_text (object, "note") });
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
  g_autoptr (JsonNode) root =
      source != NULL ? wg_json_file_read (source, WG_MAX_REVIEW_FILE_BYTES, &cause) : NULL;
  JsonObject *object =
      root != NULL && JSON_NODE_HOLDS_OBJECT (root) ? json_node_get_object (root) : NULL;
  JsonNode *number = object != NULL ? json_object_get_member (object, "version") : NULL;
  double version =
      number != NULL && JSON_NODE_HOLDS_VALUE (number) ? json_node_get_double (number) : 0;

  if (version == FILE_VERSION && parse_reviews (table, json_object_get_member (object, "reviews")))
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

      if (table_find (table, review->hash, review->subject) != review)
        continue;
      wg_json_begin_object (builder, NULL);
      wg_json_add_text (builder, "hash", review->hash);
      wg_json_add_text (builder, "subject", review->subject);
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
  reviews->unsaved = g_ptr_array_new_with_free_func (review_free);
  return reviews;
}

WgReviews *
wg_reviews_ref (WgReviews *reviews)
{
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
  g_atomic_rc_box_release_full (reviews, reviews_clear);
}

/* With the mutex held. Returns how many there are. */
static guint
add_unsaved (const WgReviews *reviews, Table *table)
{
  for (guint i = 0; i < reviews->unsaved->len; i++)
    table_add (table, reviews->unsaved->pdata[i]);
  return reviews->unsaved->len;
}

gboolean
wg_reviews_load (WgReviews *reviews, GError **error)
{
  g_autoptr (GMutexLocker) file_locker = g_mutex_locker_new (&reviews->file_mutex);
  g_autofree char *path = wg_reviews_dup_path ();
  Table *table = read_table (path, error);

  if (table == NULL)
    return FALSE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  add_unsaved (reviews, table);
  table_free (reviews->table);
  reviews->table = table;
  return TRUE;
}

static gboolean
merge_into_file (WgReviews *reviews, const char *path, GError **error)
{
  g_autoptr (Table) table = read_table (path, error);

  if (table == NULL)
    return FALSE;
  g_mutex_lock (&reviews->mutex);
  guint count = add_unsaved (reviews, table);
  g_mutex_unlock (&reviews->mutex);
  if (count > 0 && !write_table (table, path, error))
    return FALSE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  g_ptr_array_remove_range (reviews->unsaved, 0, count);
  return TRUE;
}

gboolean
wg_reviews_save (WgReviews *reviews, GError **error)
{
  g_autoptr (GMutexLocker) file_locker = g_mutex_locker_new (&reviews->file_mutex);
  g_autofree char *path = wg_reviews_dup_path (), *folder = g_path_get_dirname (path);

  /* The lock keeps other processes out. It is on the folder, because the file is replaced. */
  g_mkdir_with_parents (folder, 0700);
  int lock = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0)
    flock (lock, LOCK_EX);
  gboolean saved = merge_into_file (reviews, path, error);
  if (lock >= 0)
    close (lock);
  return saved;
}

WgVerdict
wg_reviews_get (WgReviews *reviews, const char *hash, const char *subject, char **note)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  g_autofree char *valid = g_utf8_make_valid (subject, -1);
  const Table *table = reviews->table;
  const Review *same = hash == NULL ? NULL : table_find (table, hash, valid) ?: g_hash_table_lookup (table->by_hash, hash);
  const Review *review = same ?: g_hash_table_lookup (table->by_subject, valid);

  if (note != NULL)
    *note = review != NULL ? g_strdup (review->note) : NULL;
  if (review == NULL || review->verdict == WG_VERDICT_NONE)
    return WG_VERDICT_NONE;
  return same != NULL ? review->verdict : WG_VERDICT_CHANGED;
}

void
wg_reviews_set (
    WgReviews *reviews, const char *hash, const char *subject, WgVerdict verdict, const char *note)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reviews->mutex);
  Review *review =
      review_new (hash, subject, verdict == WG_VERDICT_CHANGED ? WG_VERDICT_NONE : verdict, note);

  table_add (reviews->table, review);
  g_ptr_array_add (reviews->unsaved, review);
}

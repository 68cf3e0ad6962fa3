#include "base/wg-problems.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgProblems
{
  GMutex mutex;
  GHashTable *items; /* a set of WgProblem */
  GSList *mended;
  guint counts[2];
};

static int
compare_problems (const WgProblem *a, const WgProblem *b)
{
  return ((int) b->severity - (int) a->severity) ?: strcmp (a->file, b->file) ?: (a->offset > b->offset) - (a->offset < b->offset) ?: g_strcmp0 (a->node, b->node) ?: strcmp (a->message, b->message);
}

static guint
problem_hash (gconstpointer data)
{
  const WgProblem *problem = data;

  return g_str_hash (problem->message) ^ g_str_hash (problem->file) ^
         g_str_hash (problem->node ?: "") ^ (guint) problem->offset;
}

static gboolean
problem_equal (gconstpointer a, gconstpointer b)
{
  return compare_problems (a, b) == 0;
}

static void
problem_free (gpointer data)
{
  WgProblem *problem = data;

  g_free (problem->file);
  g_free (problem->node);
  g_free (problem->message);
  g_free (problem);
}

WgProblems *
wg_problems_new (void)
{
  WgProblems *problems = g_atomic_rc_box_new0 (WgProblems);

  g_mutex_init (&problems->mutex);
  problems->items = g_hash_table_new_full (problem_hash, problem_equal, problem_free, NULL);
  return problems;
}

WgProblems *
wg_problems_ref (WgProblems *problems)
{
  g_return_val_if_fail (problems != NULL, NULL);

  return g_atomic_rc_box_acquire (problems);
}

static void
problems_clear (gpointer data)
{
  WgProblems *problems = data;

  g_slist_free_full (problems->mended, problem_free);
  g_hash_table_unref (problems->items);
  g_mutex_clear (&problems->mutex);
}

void
wg_problems_unref (WgProblems *problems)
{
  g_return_if_fail (problems != NULL);

  g_atomic_rc_box_release_full (problems, problems_clear);
}

void
wg_problems_add (WgProblems *problems,
                 WgSeverity severity,
                 const char *file,
                 const char *node,
                 gint64 offset,
                 const char *format,
                 ...)
{
  va_list args;

  /* A read that was cancelled says nothing about the file. */
  if (problems == NULL || wg_job_is_cancelled ())
    return;

  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);
  WgProblem *problem = g_new (WgProblem, 1);
  *problem = (WgProblem){ severity, g_strdup (file), g_strdup (node), offset,
                          wg_text_make_visible (message) };

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&problems->mutex);
  if (g_hash_table_contains (problems->items, problem))
    {
      problem_free (problem);
      return;
    }
  g_hash_table_add (problems->items, problem);
  problems->counts[severity]++;
}

WgSeverity
wg_error_get_severity (const GError *error)
{
  gboolean mild = g_error_matches (error, WG_ERROR, WG_ERROR_MISSING) ||
                  g_error_matches (error, WG_ERROR, WG_ERROR_NO_PIXELS);

  return mild ? WG_SEVERITY_WARNING : WG_SEVERITY_PROBLEM;
}

void
wg_problems_add_error (WgProblems *problems,
                       const char *file,
                       const char *node,
                       const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    wg_problems_add (problems, wg_error_get_severity (error), file, node,
                     wg_error_get_offset (error), "%s", error->message);
}

void
wg_problems_add_all (WgProblems *problems, WgProblems *from)
{
  g_autoptr (GPtrArray) list = wg_problems_list (from);

  for (guint i = 0; i < list->len; i++)
    {
      const WgProblem *problem = list->pdata[i];

      wg_problems_add (problems, problem->severity, problem->file, problem->node, problem->offset,
                       "%s", problem->message);
    }
}

void
wg_problems_drop_mended (WgProblems *problems, const char *file, WgProblems *fresh)
{
  g_return_if_fail (problems != NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&problems->mutex);
  GHashTableIter iter;
  WgProblem *problem;

  g_hash_table_iter_init (&iter, problems->items);
  while (g_hash_table_iter_next (&iter, (gpointer *) &problem, NULL))
    if (g_str_equal (problem->file, file) && !g_hash_table_contains (fresh->items, problem))
      {
        problems->counts[problem->severity]--;
        problems->mended = g_slist_prepend (problems->mended, problem);
        g_hash_table_iter_steal (&iter);
      }
}

guint
wg_problems_count (WgProblems *problems, WgSeverity severity)
{
  g_return_val_if_fail (problems != NULL, 0);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&problems->mutex);

  return problems->counts[severity];
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  return compare_problems (*(WgProblem *const *) a, *(WgProblem *const *) b);
}

GPtrArray *
wg_problems_list (WgProblems *problems)
{
  g_return_val_if_fail (problems != NULL, NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&problems->mutex);
  GPtrArray *list = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer problem;

  g_hash_table_iter_init (&iter, problems->items);
  while (g_hash_table_iter_next (&iter, &problem, NULL))
    g_ptr_array_add (list, problem);
  g_ptr_array_sort (list, compare_items);
  return list;
}

char *
wg_problem_format (const WgProblem *problem)
{
  g_return_val_if_fail (problem != NULL, NULL);

  g_autofree char *file = wg_path_display (problem->file);
  GString *line = g_string_new (file);

  if (problem->node != NULL)
    g_string_append_printf (line, ": %s", problem->node);
  if (problem->offset != WG_NO_OFFSET)
    g_string_append_printf (line, _ (": byte %" PRId64), problem->offset);
  g_string_append_printf (line, ": %s", problem->message);
  return g_string_free (line, FALSE);
}

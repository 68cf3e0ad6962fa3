#include "shell/widgets/wg-table-model.h"

#include "base/table/wg-sort.h"
#include "base/wg-job.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define POLL_MILLISECONDS 100

struct _WgTableModel
{
  GObject parent_instance;
  WgTable *table, *searched;
  char *filter, *order, *problem;
  WgRows *rows, *found;

  GCancellable *running;
  WgProgress *progress; /* the job's, so valid only while that runs */
  guint poll;
  gboolean is_slow; /* a query that is over at once is never announced */
  double fraction;
};

G_DEFINE_FINAL_TYPE (WgTableModel, wg_table_model, G_TYPE_OBJECT)

enum
{
  PROP_FILTER = 1,
  PROP_ORDER,
  PROP_BUSY,
  PROP_FRACTION,
  PROP_PROBLEM,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];
static guint changed_signal;

typedef struct
{
  WgTable *table, *searched;
  char *filter, *order;
  WgRows *rows, *found;
} Query;

static void
set_progress (WgTableModel *self, gboolean is_slow, double fraction)
{
  if (is_slow == self->is_slow && fraction == self->fraction)
    return;
  self->is_slow = is_slow;
  self->fraction = fraction;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FRACTION]);
}

static void
stop (WgTableModel *self)
{
  wg_job_cancel (&self->running);
  g_clear_handle_id (&self->poll, g_source_remove);
}

static void
set_problem (WgTableModel *self, const GError *error)
{
  g_free (self->problem);
  self->problem = error != NULL ? g_strdup (error->message) : NULL;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROBLEM]);
}

/* Takes ownership of both, which may be NULL. */
static void
set_rows (WgTableModel *self, WgRows *rows, WgRows *found)
{
  g_autoptr (WgRows) old_rows = self->rows, old_found = self->found;

  self->rows = rows;
  self->found = found;
  g_signal_emit (self, changed_signal, 0);
}

static void
query_run (gpointer data, WgJob *job)
{
  Query *query = data;

  wg_table_query (query->table, &(WgTableQuery){ query->filter, query->order, query->searched },
                  &query->rows, &query->found, &job->progress, &job->error);
}

static void
query_done (gpointer owner, gpointer data, const GError *error)
{
  WgTableModel *self = owner;
  Query *query = data;

  stop (self);
  set_progress (self, FALSE, 0);
  set_problem (self, error);
  if (error == NULL)
    set_rows (self, g_steal_pointer (&query->rows), g_steal_pointer (&query->found));
}

static void
query_clear (gpointer data)
{
  Query *query = data;

  g_clear_pointer (&query->rows, wg_rows_unref);
  g_clear_pointer (&query->found, wg_rows_unref);
  wg_table_unref (query->table);
  wg_table_unref (query->searched);
  g_free (query->filter);
  g_free (query->order);
}

static gboolean
poll_progress (gpointer self)
{
  set_progress (self, TRUE, wg_progress_get_fraction (WG_TABLE_MODEL (self)->progress));
  return G_SOURCE_CONTINUE;
}

static void
start (WgTableModel *self)
{
  static const WgJobType type = { query_run, query_done, query_clear };

  stop (self);
  if (self->table == NULL || (*self->filter == '\0' && *self->order == '\0'))
    {
      set_progress (self, FALSE, 0);
      set_problem (self, NULL);
      set_rows (self, NULL, NULL);
      return;
    }

  Query query = { wg_table_ref (self->table), wg_table_ref (self->searched ?: self->table),
                  g_strdup (self->filter), g_strdup (self->order) };
  self->progress = wg_job_start (&type, self, &self->running, g_memdup2 (&query, sizeof query));
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);
}

static gboolean
set_text (WgTableModel *self, char **slot, const char *text, guint property)
{
  if (g_str_equal (*slot, text ?: ""))
    return FALSE;

  g_autofree char *old = *slot;
  *slot = g_strdup (text ?: "");
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
  return TRUE;
}

void
wg_table_model_set_table (WgTableModel *self, WgTable *table, WgTable *searched)
{
  g_return_if_fail (WG_IS_TABLE_MODEL (self));
  g_return_if_fail (searched == NULL || (table != NULL && table->n_rows == searched->n_rows));

  g_autoptr (WgTable) old = self->table, old_searched = self->searched;
  self->table = table != NULL ? wg_table_ref (table) : NULL;
  self->searched = searched != NULL ? wg_table_ref (searched) : NULL;
  g_clear_pointer (&self->rows, wg_rows_unref);
  g_clear_pointer (&self->found, wg_rows_unref);
  if (table != NULL && wg_table_model_get_sorted_column (self, &(gboolean){ FALSE }) < 0)
    set_text (self, &self->order, "", PROP_ORDER);
  start (self);
  if (self->running != NULL)
    set_rows (self, NULL, NULL);
}

void
wg_table_model_set_filter (WgTableModel *self, const char *filter)
{
  g_return_if_fail (WG_IS_TABLE_MODEL (self));

  if (set_text (self, &self->filter, filter, PROP_FILTER))
    start (self);
}

void
wg_table_model_set_order (WgTableModel *self, const char *order)
{
  g_return_if_fail (WG_IS_TABLE_MODEL (self));

  if (set_text (self, &self->order, order, PROP_ORDER))
    start (self);
}

void
wg_table_model_turn_order (WgTableModel *self, int column)
{
  g_return_if_fail (WG_IS_TABLE_MODEL (self));

  gboolean descends, is_sorted = wg_table_model_get_sorted_column (self, &descends) == column;
  g_autofree char *order = column >= 0 && !(is_sorted && descends)
                               ? g_strconcat (is_sorted ? "-" : "+",
                                              wg_table_get_column (self->table, column)->name, NULL)
                               : NULL;
  wg_table_model_set_order (self, order);
}

WgTable *
wg_table_model_get_table (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  return self->table;
}

const char *
wg_table_model_get_filter (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  return self->filter;
}

const char *
wg_table_model_get_order (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  return self->order;
}

WgRows *
wg_table_model_get_rows (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  return self->rows;
}

WgRows *
wg_table_model_get_found (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  return self->found;
}

const char *
wg_table_model_get_problem (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  return self->problem;
}

gboolean
wg_table_model_is_busy (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), FALSE);

  return self->running != NULL;
}

int
wg_table_model_get_sorted_column (WgTableModel *self, gboolean *descends)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self) && descends != NULL, -1);

  const char *end = "";
  *descends = *self->order == '-';
  int column = self->table != NULL
                   ? wg_table_match_column (self->table,
                                            self->order + (*descends || *self->order == '+'), &end)
                   : -1;
  return *end == '\0' ? column : -1;
}

char *
wg_table_model_describe (WgTableModel *self)
{
  g_return_val_if_fail (WG_IS_TABLE_MODEL (self), NULL);

  if (self->is_slow)
    return g_strdup_printf (*self->order != '\0' ? _ ("Sorting… %d%%") : _ ("Filtering… %d%%"),
                            (int) (100 * self->fraction));
  if (self->problem != NULL || self->found == NULL)
    return g_strdup (self->problem);
  return g_strdup_printf (_ ("Rows found: %" PRId64 " of %" PRId64 "."),
                          wg_rows_count (self->found), self->table->n_rows);
}

static void
wg_table_model_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  (id == PROP_FILTER ? wg_table_model_set_filter : wg_table_model_set_order) (
      WG_TABLE_MODEL (object), g_value_get_string (value));
}

static void
wg_table_model_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WgTableModel *self = WG_TABLE_MODEL (object);

  if (id == PROP_BUSY)
    g_value_set_boolean (value, self->is_slow);
  else if (id == PROP_FRACTION)
    g_value_set_double (value, self->fraction);
  else
    g_value_set_string (value, id == PROP_FILTER  ? self->filter
                               : id == PROP_ORDER ? self->order
                                                  : self->problem);
}

static void
wg_table_model_finalize (GObject *object)
{
  WgTableModel *self = WG_TABLE_MODEL (object);

  stop (self);
  g_clear_pointer (&self->rows, wg_rows_unref);
  g_clear_pointer (&self->found, wg_rows_unref);
  g_clear_pointer (&self->table, wg_table_unref);
  g_clear_pointer (&self->searched, wg_table_unref);
  g_free (self->filter);
  g_free (self->order);
  g_free (self->problem);
  G_OBJECT_CLASS (wg_table_model_parent_class)->finalize (object);
}

static void
wg_table_model_class_init (WgTableModelClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS,
              writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  object_class->set_property = wg_table_model_set_property;
  object_class->get_property = wg_table_model_get_property;
  object_class->finalize = wg_table_model_finalize;
  properties[PROP_FILTER] = g_param_spec_string ("filter", NULL, NULL, "", writable);
  properties[PROP_ORDER] = g_param_spec_string ("order", NULL, NULL, "", writable);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, readable);
  properties[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, readable);
  properties[PROP_PROBLEM] = g_param_spec_string ("problem", NULL, NULL, NULL, readable);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
  changed_signal = g_signal_new ("changed", WG_TYPE_TABLE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_table_model_init (WgTableModel *self)
{
  self->filter = g_strdup ("");
  self->order = g_strdup ("");
}

#include "sim/wg-edit-log.h"

typedef struct
{
  guint step;
  WgSimEdit *edit;
} Entry;

struct _WgEditLog
{
  GArray *entries;
  GHashTable *by_step; /* to a GArray of indices into the entries */
};

WgEditLog *
wg_edit_log_new (void)
{
  WgEditLog *log = g_new (WgEditLog, 1);

  log->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  log->by_step = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return log;
}

static Entry *
get_entry (const WgEditLog *log, guint index)
{
  return &g_array_index (log->entries, Entry, index);
}

WgEditLog *
wg_edit_log_copy (const WgEditLog *log)
{
  g_return_val_if_fail (log != NULL, NULL);

  WgEditLog *copy = wg_edit_log_new ();

  for (guint i = 0; i < log->entries->len; i++)
    wg_edit_log_add (copy, get_entry (log, i)->step, get_entry (log, i)->edit);
  return copy;
}

void
wg_edit_log_free (WgEditLog *log)
{
  g_return_if_fail (log != NULL);

  for (guint i = 0; i < log->entries->len; i++)
    wg_sim_edit_free (get_entry (log, i)->edit);
  g_array_unref (log->entries);
  g_hash_table_unref (log->by_step);
  g_free (log);
}

guint
wg_edit_log_count (const WgEditLog *log)
{
  g_return_val_if_fail (log != NULL, 0);

  return log->entries->len;
}

const WgSimEdit *
wg_edit_log_add (WgEditLog *log, guint step, const WgSimEdit *edit)
{
  g_return_val_if_fail (log != NULL && edit != NULL, NULL);

  GArray *indices = g_hash_table_lookup (log->by_step, GUINT_TO_POINTER (step));
  Entry entry = { step, wg_sim_edit_copy (edit) };

  if (indices == NULL)
    {
      indices = g_array_new (FALSE, FALSE, sizeof (guint));
      g_hash_table_insert (log->by_step, GUINT_TO_POINTER (step), indices);
    }
  if (edit->kind == WG_EDIT_ADD)
    entry.edit->id = WG_FIRST_ADDED_ID + log->entries->len;
  g_array_append_val (indices, log->entries->len);
  g_array_append_val (log->entries, entry);
  return entry.edit;
}

void
wg_edit_log_replay (const WgEditLog *log, guint n_skipped, WgSimState *state)
{
  g_return_if_fail (log != NULL && state != NULL);

  const GArray *indices = g_hash_table_lookup (log->by_step, GUINT_TO_POINTER (state->step));

  for (guint i = 0; indices != NULL && i < indices->len; i++)
    if (g_array_index (indices, guint, i) >= n_skipped)
      wg_sim_edit_apply (get_entry (log, g_array_index (indices, guint, i))->edit, state);
}

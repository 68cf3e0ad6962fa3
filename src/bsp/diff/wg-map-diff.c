#include "bsp/diff/wg-map-diff.h"

#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-lump-table.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define BLOCK_BYTES 65536

typedef struct
{
  const WgBsp *maps[2];
  WgMapDiff *diff;
  WgProblems *problems;
  GCancellable *cancellable;
} Job;

static gboolean
find_first_difference (const Job *job, const WgLocation *data, gint64 *first, GError **error)
{
  g_autofree guint8 *old = g_malloc (BLOCK_BYTES), *new = g_malloc (BLOCK_BYTES);
  guint64 shared = MIN (data[0].size, data[1].size);

  for (guint64 at = 0; at < shared; at += BLOCK_BYTES)
    {
      gsize size = MIN (BLOCK_BYTES, shared - at), same = 0;

      if (g_cancellable_set_error_if_cancelled (job->cancellable, error) ||
          !wg_source_read (data[0].source, data[0].offset + at, size, old, error) ||
          !wg_source_read (data[1].source, data[1].offset + at, size, new, error))
        return FALSE;
      if (memcmp (old, new, size) == 0)
        continue;
      while (old[same] == new[same])
        same++;
      *first = at + same;
      return TRUE;
    }
  *first = data[0].size != data[1].size ? (gint64) shared : -1;
  return TRUE;
}

/* Numbers are compared by value, so that a wider or swapped form of the same is no change. */
static gboolean
is_same_datum (WgDatum a, WgDatum b)
{
  if (a.kind == WG_VALUE_TEXT || b.kind == WG_VALUE_TEXT)
    return a.kind == b.kind && g_str_equal (a.text, b.text);
  return a.kind == b.kind ? a.natural == b.natural
                          : wg_datum_get_number (&a) == wg_datum_get_number (&b);
}

static void
add_column (WgLumpChange *change, const WgTable *table, guint column, gint64 n_changed)
{
  g_array_append_vals (
      change->columns,
      &(WgColumnChange){ g_strdup (wg_table_get_column (table, column)->name), n_changed }, 1);
}

static gboolean
compare_records (
    const Job *job, WgLumpChange *change, const WgTable *old, const WgTable *new, GError **error)
{
  g_auto (WgCursor) before = { old }, after = { new };
  guint n_columns = old->columns->len;
  g_autofree int *partners = g_new (int, n_columns);
  g_autofree gint64 *counts = g_new0 (gint64, n_columns);
  gboolean alike = g_str_equal (old->layout->text, new->layout->text) &&
                   old->layout->big_endian == new->layout->big_endian;
  gint64 n_changed_elsewhere = 0;

  for (guint i = 0; i < n_columns; i++)
    partners[i] = alike ? (int) i : wg_table_find_column (new, wg_table_get_column (old, i)->name);
  change->n_changed_records = 0;
  for (gint64 row = 0; row < MIN (old->n_rows, new->n_rows); row++)
    {
      gboolean changed = FALSE;

      if (g_cancellable_set_error_if_cancelled (job->cancellable, error) ||
          !wg_cursor_seek (&before, row, error) || !wg_cursor_seek (&after, row, error))
        return FALSE;
      if (alike && memcmp (before.record, after.record, old->layout->stride) == 0)
        continue;
      for (guint i = 0; i < n_columns; i++)
        if (partners[i] >= 0 &&
            !is_same_datum (wg_cursor_get (&before, i), wg_cursor_get (&after, partners[i])))
          {
            counts[i]++;
            changed = TRUE;
          }
      /* Padding, and what follows the end of a text, are in no column. */
      n_changed_elsewhere += alike && !changed;
      change->n_changed_records += alike || changed;
    }
  for (guint i = 0; i < n_columns; i++)
    if (counts[i] > 0 || partners[i] < 0)
      add_column (change, old, i, partners[i] < 0 ? -1 : counts[i]);
  for (guint i = 0; i < new->columns->len; i++)
    if (wg_table_find_column (old, wg_table_get_column (new, i)->name) < 0)
      add_column (change, new, i, -1);
  if (n_changed_elsewhere > 0)
    g_array_append_vals (change->columns,
                         &(WgColumnChange){ g_strdup (_ ("other bytes")), n_changed_elsewhere }, 1);

  /* Skipped bytes and a remainder are in no record, and two guesses may leave out anything. */
  change->same_values =
      change->columns->len == 0 &&
      (alike ? (guint64) change->first_difference == MIN (change->length[0], change->length[1])
             : !change->is_guessed && old->remainder == 0 && new->remainder == 0);
  return TRUE;
}

/* A remembered layout serves where there is no other, or where it names the fields of a record of
 * which only the size is known. */
static WgTable *
open_records (const Job *job,
              const WgBsp *bsp,
              const WgLump *lump,
              const WgLocation *data,
              gboolean *is_guessed)
{
  g_autoptr (WgRecordLayout) known = wg_lump_dup_layout (bsp, lump);
  g_auto (WgGuess) guess = known == NULL || known->size_only
                               ? wg_guesses_lookup (bsp, lump, job->problems)
                               : (WgGuess){ NULL };

  if (guess.layout == NULL ||
      (known != NULL && (guess.layout->stride != known->stride || guess.skip != 0)))
    return known != NULL ? wg_table_new_records (data, known, 0) : NULL;
  *is_guessed = TRUE;
  return wg_table_new_records (data, guess.layout, guess.skip);
}

static WgTable *
open_side (const Job *job, WgLumpChange *change, int side, WgLocation *data)
{
  const WgBsp *bsp = job->maps[side];

  if (change->index[side] == WG_NO_LUMP)
    return NULL;

  const WgLump *lump = &bsp->lumps[change->index[side]];
  g_autoptr (GError) error = NULL;
  change->length[side] = wg_lump_get_size (bsp, lump);
  if (wg_lump_open (bsp, lump, data, &error) == NULL || lump->error != NULL)
    wg_problems_add_error (job->problems, wg_source_get_path (bsp->source), lump->name,
                           error ?: lump->error);

  WgTable *table =
      data->source != NULL ? open_records (job, bsp, lump, data, &change->is_guessed) : NULL;
  if (table == NULL)
    return NULL;
  change->records[side] = table->n_rows;
  change->stride[side] = table->layout->stride;
  return table;
}

static void
column_change_clear (gpointer data)
{
  g_free (((WgColumnChange *) data)->name);
}

static void
lump_change_clear (gpointer data)
{
  WgLumpChange *change = data;

  g_free (change->name);
  g_array_unref (change->columns);
}

static void
compare_lump (const Job *job, const char *name, int old_index, int new_index)
{
  WgLumpChange change = { WG_CHANGE_CHANGED,
                          { old_index, new_index },
                          g_strdup (name),
                          { 0, 0 },
                          { -1, -1 },
                          { -1, -1 },
                          -1,
                          -1,
                          g_array_new (FALSE, FALSE, sizeof (WgColumnChange)) };
  WgLocation data[2] = { { NULL }, { NULL } };
  g_autoptr (WgTable) old = open_side (job, &change, 0, &data[0]),
                      new = open_side (job, &change, 1, &data[1]);
  g_autoptr (WgSource) old_source = data[0].source, new_source = data[1].source;
  g_autoptr (GError) error = NULL;

  g_array_set_clear_func (change.columns, column_change_clear);
  if (old_index == WG_NO_LUMP || new_index == WG_NO_LUMP)
    change.change = old_index == WG_NO_LUMP ? WG_CHANGE_ADDED : WG_CHANGE_REMOVED;
  else if (old_source == NULL || new_source == NULL ||
           !find_first_difference (job, data, &change.first_difference, &error) ||
           (change.first_difference >= 0 && old != NULL && new != NULL &&
            !compare_records (job, &change, old, new, &error)))
    change.change = WG_CHANGE_UNREADABLE;
  if (error != NULL)
    wg_problems_add_error (job->problems, wg_source_get_path (job->maps[1]->source), name, error);

  if (change.change != WG_CHANGE_CHANGED || change.first_difference >= 0)
    g_array_append_val (job->diff->lumps, change);
  else
    {
      job->diff->n_same++;
      lump_change_clear (&change);
    }
}

/* Within one table of lumps an index can get another name from one version to the next. */
static int
find_partner (const WgBsp *bsp, const WgLump *lump, const WgBsp *other)
{
  for (int i = 0; i < other->n_lumps; i++)
    if (wg_lump_is_present (&other->lumps[i]) &&
        (bsp->family->lumps == other->family->lumps
             ? i == lump->index
             : g_str_equal (other->lumps[i].name, lump->name)))
      return i;
  return WG_NO_LUMP;
}

static gboolean
lacks_entities (const WgEntities *entities)
{
  return entities->parts_unknown || g_hash_table_size (entities->incomplete) > 0;
}

WgMapDiff *
wg_map_diff_run (const WgBsp *old,
                 const WgBsp *new,
                 WgProblems *problems,
                 WgProgress *progress,
                 GCancellable *cancellable)
{
  g_autoptr (WgMapDiff) diff = g_new0 (WgMapDiff, 1);
  Job job = { { old, new }, diff, problems, cancellable };
  g_autoptr (WgEntities) before = wg_map_load_entities (old, problems),
                         after = wg_map_load_entities (new, problems);

  diff->entities = wg_entity_diff_run (before, after);
  diff->lacks_entities = lacks_entities (before) || lacks_entities (after);
  diff->lumps = g_array_new (FALSE, FALSE, sizeof (WgLumpChange));
  g_array_set_clear_func (diff->lumps, lump_change_clear);
  g_atomic_int_set (&progress->total, MAX (old->n_lumps, new->n_lumps));
  for (int i = 0; i < MAX (old->n_lumps, new->n_lumps); i++)
    {
      if (wg_lump_is_present (&old->lumps[i]))
        compare_lump (&job, old->lumps[i].name, i, find_partner (old, &old->lumps[i], new));
      if (wg_lump_is_present (&new->lumps[i]) &&
          find_partner (new, &new->lumps[i], old) == WG_NO_LUMP)
        compare_lump (&job, new->lumps[i].name, WG_NO_LUMP, i);
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      g_atomic_int_set (&progress->done, i + 1);
    }
  return g_steal_pointer (&diff);
}

void
wg_map_diff_free (WgMapDiff *diff)
{
  g_return_if_fail (diff != NULL);

  g_clear_pointer (&diff->lumps, g_array_unref);
  g_array_unref (diff->entities);
  g_free (diff);
}

/* "12", or "12 → 15"; a side that is unknown is left out. */
static char *
format_pair (gint64 old, gint64 new)
{
  if (old >= 0 && new >= 0 && old != new)
    return g_strdup_printf ("%" PRId64 " → %" PRId64, old, new);
  return g_strdup_printf ("%" PRId64, MAX (old, new));
}

char *
wg_lump_change_summarise (const WgLumpChange *change)
{
  g_return_val_if_fail (change != NULL, NULL);

  g_autofree char *length = format_pair (change->index[0] >= 0 ? (gint64) change->length[0] : -1,
                                         change->index[1] >= 0 ? (gint64) change->length[1] : -1);
  g_autofree char *records = format_pair (change->records[0], change->records[1]),
                  *stride = format_pair (change->stride[0], change->stride[1]);
  GString *text = g_string_new (NULL);

  if ((change->stride[0] > 0 || change->index[0] < 0) &&
      (change->stride[1] > 0 || change->index[1] < 0))
    g_string_append_printf (text, _ ("count %s, stride %s"), records, stride);
  else
    g_string_append_printf (text, _ ("%s bytes"), length);
  if (change->is_guessed)
    g_string_append (text, _ (", by your remembered layout"));
  if (change->n_changed_records > 0)
    g_string_append_printf (text, _ ("; changed records: %" PRId64), change->n_changed_records);
  else if (change->same_values)
    g_string_append (text, _ ("; the records in both have the same values"));
  else if (change->first_difference >= 0)
    g_string_append_printf (text, _ ("; first difference at byte %" PRId64),
                            change->first_difference);
  for (guint i = 0; i < change->columns->len; i++)
    {
      const WgColumnChange *column = &g_array_index (change->columns, WgColumnChange, i);

      g_string_append (g_string_append (text, i == 0 ? _ ("; columns: ") : ", "), column->name);
      if (column->n_changed < 0)
        g_string_append (text, _ (" (in one map only)"));
      else
        g_string_append_printf (text, " (%" PRId64 ")", column->n_changed);
    }
  return g_string_free (text, FALSE);
}

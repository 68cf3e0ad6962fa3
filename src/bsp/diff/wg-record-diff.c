#include "bsp/diff/wg-record-diff.h"

#include "base/wg-text.h"
#include "bsp/diff/wg-align.h"

#include <glib/gi18n.h>

#define LONGEST_ROW_TEXT 1000

typedef struct
{
  const WgRecordDiff *diff;
  WgCursor cursors[2];
  gboolean has_names;     /* some column is compared by them, so equal bytes settle nothing */
  guint32 *signatures[2]; /* a hash of each column, unless the records themselves will do */
} Pair;

/* The order of a list of names is of no account, so an index into one is compared by its name. */
static gboolean
goes_by_name (const WgRecordDiff *diff, guint column)
{
  const char *name = wg_table_get_column (diff->tables[0], column)->name;

  return diff->partners[column] >= 0 &&
         (g_str_equal (name, "name") || g_str_equal (name, "model")) &&
         wg_table_has_names (diff->tables[0], column) &&
         wg_table_has_names (diff->tables[1], diff->partners[column]);
}

/* Where a string lies in its lump follows from those before it. */
static gboolean
is_compared (const WgRecordDiff *diff, guint column)
{
  return diff->partners[column] >= 0 &&
         (diff->tables[0]->layout != NULL ||
          !g_str_equal (wg_table_get_column (diff->tables[0], column)->name, "offset"));
}

static Pair
pair_start (const WgRecordDiff *diff)
{
  Pair pair = { diff, { { diff->tables[0] }, { diff->tables[1] } } };

  for (guint i = 0; i < diff->tables[0]->columns->len; i++)
    pair.has_names |= goes_by_name (diff, i);
  for (int side = 0; side < 2 && (pair.has_names || !diff->is_alike); side++)
    pair.signatures[side] = g_new0 (guint32, diff->tables[0]->columns->len);
  return pair;
}

static void
pair_clear (Pair *pair)
{
  for (int side = 0; side < 2; side++)
    {
      wg_cursor_clear (&pair->cursors[side]);
      g_free (pair->signatures[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, pair_clear)

/* `column` is the old table's. */
static WgDatum
get_compared (Pair *pair, int side, guint column)
{
  guint own = side == 0 ? column : (guint) pair->diff->partners[column];
  WgDatum datum = wg_cursor_get (&pair->cursors[side], own);
  const char *name = pair->has_names && goes_by_name (pair->diff, column)
                         ? wg_table_get_name (pair->diff->tables[side], own, &datum)
                         : NULL;

  return name != NULL ? (WgDatum){ WG_VALUE_TEXT, .text = name } : datum;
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

static gboolean
is_changed (Pair *pair, guint column)
{
  return is_compared (pair->diff, column) &&
         !is_same_datum (get_compared (pair, 0, column), get_compared (pair, 1, column));
}

static const guint8 *
read_signature (gpointer data, int side, gint64 row, GError **error)
{
  Pair *pair = data;

  if (!wg_cursor_seek (&pair->cursors[side], row, error))
    return NULL;
  if (pair->signatures[side] == NULL)
    return pair->cursors[side].record;
  for (guint i = 0; i < pair->diff->tables[0]->columns->len; i++)
    if (is_compared (pair->diff, i))
      {
        WgDatum datum = get_compared (pair, side, i);
        double number = wg_datum_get_number (&datum);
        guint64 bits;

        memcpy (&bits, &number, sizeof bits);
        bits = datum.kind == WG_VALUE_TEXT ? g_str_hash (datum.text) : bits ^ bits >> 32;
        pair->signatures[side][i] = bits * 0x9E3779B97F4A7C15 >> 32;
      }
  return (const guint8 *) pair->signatures[side];
}

static gboolean
seek_pair (Pair *pair, const gint64 rows[2], GError **error)
{
  return (rows[0] == WG_NO_ROW || wg_cursor_seek (&pair->cursors[0], rows[0], error)) &&
         (rows[1] == WG_NO_ROW || wg_cursor_seek (&pair->cursors[1], rows[1], error));
}

static gboolean
have_same_bytes (const Pair *pair)
{
  return pair->diff->is_alike && memcmp (pair->cursors[0].record, pair->cursors[1].record,
                                         pair->diff->tables[0]->layout->stride) == 0;
}

/* Padding, and what follows the end of a text, are in no column. */
static gboolean
differs_only_elsewhere (Pair *pair)
{
  if (!pair->diff->is_alike || have_same_bytes (pair))
    return FALSE;
  for (guint i = 0; i < pair->diff->tables[0]->columns->len; i++)
    if (!is_same_datum (wg_cursor_get (&pair->cursors[0], i), wg_cursor_get (&pair->cursors[1], i)))
      return FALSE;
  return TRUE;
}

static void
add_column (WgRecordDiff *diff, const char *name, gint64 n_changed)
{
  g_array_append_vals (diff->columns, &(WgColumnChange){ g_strdup (name), n_changed }, 1);
}

static gboolean
compare_pairs (WgRecordDiff *diff, Pair *pair, GError **error)
{
  const WgTable *old = diff->tables[0], *new = diff->tables[1];
  g_autofree gint64 *counts = g_new0 (gint64, old->columns->len);
  gint64 n_elsewhere = 0;

  for (guint n = 0; n < diff->runs->len; n++)
    for (gint64 i = 0; i < g_array_index (diff->runs, WgRun, n).count; i++)
      {
        const WgRun *run = &g_array_index (diff->runs, WgRun, n);
        gboolean differs = FALSE;

        diff->n_added--;
        diff->n_removed--;
        if (!seek_pair (pair, (gint64[]){ run->start[0] + i, run->start[1] + i }, error))
          return FALSE;
        if (!pair->has_names && have_same_bytes (pair))
          continue;
        for (guint column = 0; column < old->columns->len; column++)
          if (is_changed (pair, column))
            counts[column]++, differs = TRUE;
        if (!differs && (differs = differs_only_elsewhere (pair)))
          n_elsewhere++;
        if (differs)
          wg_rows_add (diff->changed, run->start[0] + i);
      }
  for (guint i = 0; i < old->columns->len; i++)
    if (counts[i] > 0 || diff->partners[i] < 0)
      add_column (diff, wg_table_get_column (old, i)->name, diff->partners[i] < 0 ? -1 : counts[i]);
  for (guint i = 0; i < new->columns->len; i++)
    if (wg_table_find_column (old, wg_table_get_column (new, i)->name) < 0)
      add_column (diff, wg_table_get_column (new, i)->name, -1);
  if (n_elsewhere > 0)
    add_column (diff, _ ("other bytes"), n_elsewhere);
  return TRUE;
}

static void
column_change_clear (gpointer data)
{
  g_free (((WgColumnChange *) data)->name);
}

WgRecordDiff *
wg_record_diff_run (WgTable *old, WgTable *new, GError **error)
{
  g_return_val_if_fail (old != NULL && new != NULL, NULL);

  g_autoptr (WgRecordDiff) diff = g_new (WgRecordDiff, 1);
  *diff = (WgRecordDiff){ { wg_table_ref (old), wg_table_ref (new) },
                          NULL,
                          wg_rows_new_set (old->n_rows),
                          new->n_rows,
                          old->n_rows,
                          g_array_new (FALSE, FALSE, sizeof (WgColumnChange)),
                          .partners = g_new (int, old->columns->len) };
  g_array_set_clear_func (diff->columns, column_change_clear);
  diff->is_alike = old->layout != NULL &&
                   new->layout != NULL &&g_str_equal (old->layout->text, new->layout->text) &&
                   old->layout->big_endian == new->layout->big_endian;
  for (guint i = 0; i < old->columns->len; i++)
    diff->partners[i] =
        diff->is_alike ? (int) i : wg_table_find_column (new, wg_table_get_column (old, i)->name);

  g_auto (Pair) pair = pair_start (diff);
  WgAlignInput input = { { old->n_rows, new->n_rows },
                         read_signature,
                         &pair,
                         pair.signatures[0] != NULL ? old->columns->len * sizeof (guint32)
                                                    : old->layout->stride };
  diff->runs = wg_align_rows (&input, &diff->is_aligned, error);
  return diff->runs != NULL && compare_pairs (diff, &pair, error) ? g_steal_pointer (&diff) : NULL;
}

void
wg_record_diff_free (WgRecordDiff *diff)
{
  g_return_if_fail (diff != NULL);

  wg_table_unref (diff->tables[0]);
  wg_table_unref (diff->tables[1]);
  g_clear_pointer (&diff->runs, g_array_unref);
  wg_rows_unref (diff->changed);
  g_array_unref (diff->columns);
  g_free (diff->partners);
  g_free (diff);
}

gint64
wg_record_diff_find_partner (const WgRecordDiff *diff, int side, gint64 row)
{
  g_return_val_if_fail (diff != NULL && (side == 0 || side == 1), WG_NO_ROW);

  for (guint low = 0, high = diff->runs->len; low < high;)
    {
      guint middle = (low + high) / 2;
      const WgRun *run = &g_array_index (diff->runs, WgRun, middle);

      if (row < run->start[side])
        high = middle;
      else if (row >= run->start[side] + run->count)
        low = middle + 1;
      else
        return row - run->start[side] + run->start[!side];
    }
  return WG_NO_ROW;
}

gboolean
wg_record_diff_get_change (const WgRecordDiff *diff, int side, gint64 row, WgChange *change)
{
  g_return_val_if_fail (diff != NULL && change != NULL, FALSE);

  gint64 partner = wg_record_diff_find_partner (diff, side, row);
  *change = partner != WG_NO_ROW ? WG_CHANGE_CHANGED
            : side == 0          ? WG_CHANGE_REMOVED
                                 : WG_CHANGE_ADDED;
  return partner == WG_NO_ROW || wg_rows_find (diff->changed, side == 0 ? row : partner) >= 0;
}

/* A column is -1 on a side that lacks it. */
static gboolean
visit_cell (
    Pair *pair, const gint64 rows[2], const int columns[2], WgCellChangeFunc func, gpointer data)
{
  WgCellChange cell = { WG_CHANGE_CHANGED, { rows[0], rows[1] } };

  for (int side = 0; side < 2; side++)
    if (columns[side] >= 0)
      {
        cell.column = wg_table_get_column (pair->diff->tables[side], columns[side])->name;
        if (rows[side] == WG_NO_ROW)
          continue;
        cell.values[side] = wg_cursor_get (&pair->cursors[side], columns[side]);
        cell.names[side] =
            wg_table_get_name (pair->diff->tables[side], columns[side], &cell.values[side]);
      }
  return func (&cell, data);
}

static gboolean
visit_changed_row (Pair *pair, const gint64 rows[2], WgCellChangeFunc func, gpointer data)
{
  for (int column = 0; column < (int) pair->diff->tables[0]->columns->len; column++)
    if (is_changed (pair, column) &&
        !visit_cell (pair, rows, (int[]){ column, pair->diff->partners[column] }, func, data))
      return FALSE;
  if (!differs_only_elsewhere (pair))
    return TRUE;

  gsize size = MIN (pair->diff->tables[0]->layout->stride, LONGEST_ROW_TEXT);
  g_autofree char *before = wg_text_to_hex (pair->cursors[0].record, size, ""),
                  *after = wg_text_to_hex (pair->cursors[1].record, size, "");
  return func (
      &(WgCellChange){ WG_CHANGE_CHANGED,
                       { rows[0], rows[1] },
                       _ ("other bytes"),
                       { { WG_VALUE_TEXT, .text = before }, { WG_VALUE_TEXT, .text = after } } },
      data);
}

static gboolean
visit_lone_row (Pair *pair, const gint64 rows[2], WgCellChangeFunc func, gpointer data)
{
  int side = rows[0] == WG_NO_ROW;
  WgCellChange cell = { side == 0 ? WG_CHANGE_REMOVED : WG_CHANGE_ADDED, { rows[0], rows[1] } };
  g_autofree char *text = wg_cursor_format_row (&pair->cursors[side], " ", LONGEST_ROW_TEXT);

  cell.values[side] = (WgDatum){ WG_VALUE_TEXT, .text = text };
  return func (&cell, data);
}

gboolean
wg_record_diff_visit (const WgRecordDiff *diff,
                      WgCellChangeFunc func,
                      gpointer data,
                      GError **error)
{
  g_return_val_if_fail (diff != NULL && func != NULL, FALSE);

  g_auto (Pair) pair = pair_start (diff);
  gint64 done[] = { 0, 0 }, position = 0, row;

  for (guint i = 0; i <= diff->runs->len; i++)
    {
      WgRun run = i < diff->runs->len
                      ? g_array_index (diff->runs, WgRun, i)
                      : (WgRun){ { diff->tables[0]->n_rows, diff->tables[1]->n_rows } };

      for (int side = 0; side < 2; done[side++] += run.count)
        for (; done[side] < run.start[side]; done[side]++)
          {
            gint64 rows[] = { side == 0 ? done[0] : WG_NO_ROW, side == 1 ? done[1] : WG_NO_ROW };

            if (!seek_pair (&pair, rows, error))
              return FALSE;
            if (!visit_lone_row (&pair, rows, func, data))
              return TRUE;
          }
      for (; position < wg_rows_count (diff->changed) &&
             (row = wg_rows_get (diff->changed, position)) < done[0];
           position++)
        {
          gint64 rows[] = { row, row - run.start[0] + run.start[1] };

          if (!seek_pair (&pair, rows, error))
            return FALSE;
          if (!visit_changed_row (&pair, rows, func, data))
            return TRUE;
        }
    }
  return TRUE;
}

gboolean
wg_record_diff_visit_row (const WgRecordDiff *diff,
                          const gint64 rows[2],
                          WgCellChangeFunc func,
                          gpointer data,
                          GError **error)
{
  g_return_val_if_fail (diff != NULL && rows != NULL && func != NULL, FALSE);

  g_auto (Pair) pair = pair_start (diff);
  gboolean goes_on = TRUE;

  if (!seek_pair (&pair, rows, error))
    return FALSE;
  for (int i = 0; goes_on && i < (int) diff->tables[0]->columns->len; i++)
    goes_on = visit_cell (&pair, rows, (int[]){ i, diff->partners[i] }, func, data);
  for (int i = 0; goes_on && i < (int) diff->tables[1]->columns->len; i++)
    if (wg_table_find_column (diff->tables[0], wg_table_get_column (diff->tables[1], i)->name) < 0)
      goes_on = visit_cell (&pair, rows, (int[]){ -1, i }, func, data);
  return TRUE;
}

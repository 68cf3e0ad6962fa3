#include "bsp/diff/wg-map-diff.h"

#include "base/wg-job.h"
#include "bsp/format/wg-static-props.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-lump-names.h"
#include "bsp/records/wg-lump-table.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define BLOCK_BYTES 65536

typedef struct
{
  WgMapDiff *diff;
  WgLumpNames *names[2];
  WgProblems *problems;
} Job;

static gboolean
find_first_difference (const WgLocation *data, gint64 *first, GError **error)
{
  g_autofree guint8 *old = g_malloc (BLOCK_BYTES), *new = g_malloc (BLOCK_BYTES);
  guint64 shared = MIN (data[0].size, data[1].size);

  for (guint64 at = 0; at < shared; at += BLOCK_BYTES)
    {
      gsize size = MIN (BLOCK_BYTES, shared - at), same = 0;

      if (!wg_source_read (data[0].source, data[0].offset + at, size, old, error) ||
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

/* A remembered layout serves where there is no other, or where it names the fields of a record of
 * which only the size is known. */
static WgTable *
open_rows (
    const Job *job, int side, const WgLump *lump, const WgLocation *data, gboolean *is_guessed)
{
  const WgBsp *bsp = job->diff->maps[side];

  if (lump->content == WG_LUMP_GAME)
    {
      g_autoptr (WgStaticProps) props = wg_static_props_load (bsp, NULL);

      return props != NULL ? wg_table_ref (props->props) : NULL;
    }

  g_autoptr (WgTable) known =
      lump->content != WG_LUMP_ENTITIES ? wg_lump_tabulate (bsp, lump, data, NULL) : NULL;
  g_auto (WgGuess) guess = known == NULL || (known->layout != NULL && known->layout->size_only)
                               ? wg_guesses_lookup (bsp, lump, job->problems)
                               : (WgGuess){ NULL };
  if (guess.layout == NULL ||
      (known != NULL && (guess.layout->stride != known->layout->stride || guess.skip != 0)))
    return g_steal_pointer (&known);
  *is_guessed = TRUE;
  return wg_table_new_records (data, guess.layout, guess.skip);
}

/* Returns a new reference on the source of `data`, or NULL. */
static WgSource *
open_side (const Job *job, WgLumpChange *change, int side, WgLocation *data)
{
  const WgBsp *bsp = job->diff->maps[side];

  if (change->index[side] == WG_NO_LUMP)
    return NULL;

  const WgLump *lump = &bsp->lumps[change->index[side]];
  g_autoptr (GError) error = NULL;
  WgSource *source = wg_lump_open (bsp, lump, data, &error);
  change->content = lump->content;
  change->length[side] = wg_lump_get_size (bsp, lump);
  if (source == NULL || lump->error != NULL)
    wg_problems_add_error (job->problems, wg_source_get_path (bsp->source), lump->name,
                           error ?: lump->error);
  return source;
}

static WgTable *
tabulate_side (const Job *job, WgLumpChange *change, int side, const WgLocation *data)
{
  WgTable *table = data->source != NULL
                       ? open_rows (job, side, &job->diff->maps[side]->lumps[change->index[side]],
                                    data, &change->is_guessed)
                       : NULL;

  if (table != NULL && table->layout != NULL)
    {
      wg_lump_names_apply (job->names[side], table);
      change->records[side] = table->n_rows;
      change->stride[side] = table->layout->stride;
    }
  return table;
}

/* A lump that only one map has is compared with a table of its records that has none. */
static WgTable *
new_empty_like (const WgTable *table)
{
  return table != NULL && table->layout != NULL
             ? wg_table_new_records (&(WgLocation){ NULL }, table->layout, 0)
             : NULL;
}

static gboolean
compare_rows (const Job *job, WgLumpChange *change, const WgLocation *data, GError **error)
{
  g_autoptr (WgTable) old = tabulate_side (job, change, 0, &data[0]),
                      new = tabulate_side (job, change, 1, &data[1]);

  if (change->change == WG_CHANGE_ADDED)
    old = new_empty_like (new);
  if (change->change == WG_CHANGE_REMOVED)
    new = new_empty_like (old);
  if (old == NULL || new == NULL)
    return TRUE;

  const WgRecordDiff *rows = change->rows = wg_record_diff_run (old, new, error);
  if (rows == NULL)
    return FALSE;
  change->n_added = rows->n_added;
  change->n_removed = rows->n_removed;
  change->n_changed = wg_rows_count (rows->changed);
  /* Skipped bytes and a remainder are in no record, and two guesses may leave out anything. */
  change->same_values =
      rows->columns->len == 0 && rows->runs->len > 0 && old->layout != NULL &&
      (rows->is_alike ? rows->n_added + rows->n_removed > 0
                      : !change->is_guessed && old->remainder == 0 && new->remainder == 0);
  return TRUE;
}

/* The lump's records are the entities that are in it, and not those of the partitions. */
static void
count_entities (const WgMapDiff *diff, WgLumpChange *change)
{
  change->n_added = change->n_removed = change->n_changed = 0;
  for (guint i = 0; i < diff->entities->len; i++)
    {
      const WgEntityChange *entity = &g_array_index (diff->entities, WgEntityChange, i);
      gboolean was_here = g_strcmp0 (entity->part[0], WG_ENTITIES_OF_LUMP) == 0,
               is_here = g_strcmp0 (entity->part[1], WG_ENTITIES_OF_LUMP) == 0;

      if (entity->change != WG_CHANGE_UNREADABLE && (was_here || is_here))
        ++*(!was_here ? &change->n_added : !is_here ? &change->n_removed : &change->n_changed);
    }
}

static void
lump_change_clear (gpointer data)
{
  WgLumpChange *change = data;

  g_free (change->name);
  g_clear_pointer (&change->rows, wg_record_diff_free);
}

static void
compare_lump (const Job *job, const char *name, int old_index, int new_index)
{
  WgLumpChange change = { old_index == WG_NO_LUMP   ? WG_CHANGE_ADDED
                          : new_index == WG_NO_LUMP ? WG_CHANGE_REMOVED
                                                    : WG_CHANGE_CHANGED,
                          { old_index, new_index },
                          .records = { -1, -1 },
                          { -1, -1 },
                          -1,
                          -1,
                          -1,
                          -1 };
  WgLocation data[2] = { { NULL }, { NULL } };
  g_autoptr (WgSource) old = open_side (job, &change, 0, &data[0]),
                       new = open_side (job, &change, 1, &data[1]);
  g_autoptr (GError) error = NULL;

  if (change.change == WG_CHANGE_CHANGED &&
      (old == NULL || new == NULL ||
       !find_first_difference (data, &change.first_difference, &error)))
    change.change = WG_CHANGE_UNREADABLE;
  if (change.change == WG_CHANGE_CHANGED && change.first_difference < 0)
    {
      job->diff->n_same++;
      return;
    }
  if (error == NULL && !compare_rows (job, &change, data, &error))
    change.change = WG_CHANGE_UNREADABLE;
  if (error != NULL)
    wg_problems_add_error (job->problems, wg_source_get_path (job->diff->maps[1]->source), name,
                           error);
  if (change.content == WG_LUMP_ENTITIES && change.rows == NULL &&
      change.change != WG_CHANGE_UNREADABLE)
    count_entities (job->diff, &change);
  change.name = g_strdup (name);
  g_array_append_val (job->diff->lumps, change);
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

static WgMapDiff *
diff_new (void)
{
  WgMapDiff *diff = g_atomic_rc_box_new0 (WgMapDiff);

  diff->lumps = g_array_new (FALSE, FALSE, sizeof (WgLumpChange));
  g_array_set_clear_func (diff->lumps, lump_change_clear);
  return diff;
}

WgMapDiff *
wg_map_diff_new_for_entities (WgEntities *old, WgEntities *new)
{
  g_return_val_if_fail (old != NULL && new != NULL, NULL);

  WgMapDiff *diff = diff_new ();
  diff->sides[0] = wg_entities_ref (old);
  diff->sides[1] = wg_entities_ref (new);
  diff->entities = wg_entity_diff_run (old, new);
  diff->lacks_entities = lacks_entities (old) || lacks_entities (new);
  return diff;
}

static WgMapDiff *
compare_entities (const WgBsp *old, const WgBsp *new, const char *only, WgProblems *problems)
{
  gboolean are_wanted = only == NULL || g_str_equal (only, "ENTITIES");
  g_autoptr (WgEntities) before =
      are_wanted ? wg_map_load_entities (old, problems) : wg_entities_new ();
  g_autoptr (WgEntities) after =
      are_wanted ? wg_map_load_entities (new, problems) : wg_entities_new ();

  return wg_map_diff_new_for_entities (before, after);
}

static gboolean
is_wanted (const WgLump *lump, const char *only)
{
  return wg_lump_is_present (lump) && (only == NULL || g_str_equal (lump->name, only));
}

WgMapDiff *
wg_map_diff_run (
    WgBsp *old, WgBsp *new, const char *only, WgProblems *problems, WgProgress *progress)
{
  g_return_val_if_fail (old != NULL && new != NULL, NULL);

  g_autoptr (WgMapDiff) diff = compare_entities (old, new, only, problems);
  g_autoptr (WgLumpNames) old_names = wg_lump_names_new (old), new_names = wg_lump_names_new (new);
  Job job = { diff, { old_names, new_names }, problems };

  diff->maps[0] = wg_bsp_ref (old);
  diff->maps[1] = wg_bsp_ref (new);
  wg_progress_expect (progress, MAX (old->n_lumps, new->n_lumps));
  for (int i = 0; i < MAX (old->n_lumps, new->n_lumps); i++)
    {
      if (is_wanted (&old->lumps[i], only))
        compare_lump (&job, old->lumps[i].name, i, find_partner (old, &old->lumps[i], new));
      if (is_wanted (&new->lumps[i], only) && find_partner (new, &new->lumps[i], old) == WG_NO_LUMP)
        compare_lump (&job, new->lumps[i].name, WG_NO_LUMP, i);
      if (wg_job_is_cancelled ())
        return NULL;
      wg_progress_advance (progress, 1);
    }
  return g_steal_pointer (&diff);
}

WgMapDiff *
wg_map_diff_ref (WgMapDiff *diff)
{
  g_return_val_if_fail (diff != NULL, NULL);

  return g_atomic_rc_box_acquire (diff);
}

static void
diff_clear (gpointer data)
{
  WgMapDiff *diff = data;

  g_array_unref (diff->lumps);
  g_array_unref (diff->entities);
  for (int side = 0; side < 2; side++)
    {
      wg_entities_unref (diff->sides[side]);
      g_clear_pointer (&diff->maps[side], wg_bsp_unref);
    }
}

void
wg_map_diff_unref (WgMapDiff *diff)
{
  g_return_if_fail (diff != NULL);

  g_atomic_rc_box_release_full (diff, diff_clear);
}

const WgLumpChange *
wg_map_diff_find_lump (const WgMapDiff *diff, const char *name)
{
  g_return_val_if_fail (diff != NULL && name != NULL, NULL);

  for (guint i = 0; i < diff->lumps->len; i++)
    if (g_str_equal (g_array_index (diff->lumps, WgLumpChange, i).name, name))
      return &g_array_index (diff->lumps, WgLumpChange, i);
  return NULL;
}

static WgTable *
open_bytes (const WgBsp *bsp, int index, GError **error)
{
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse ("B:byte", FALSE, NULL);
  WgLocation data;
  g_autoptr (WgSource) source = wg_lump_open (bsp, &bsp->lumps[index], &data, error);

  return source != NULL ? wg_table_new_records (&data, layout, 0) : NULL;
}

WgRecordDiff *
wg_map_diff_compare_bytes (const WgMapDiff *diff, const WgLumpChange *change, GError **error)
{
  g_return_val_if_fail (diff != NULL && change != NULL && change->change == WG_CHANGE_CHANGED,
                        NULL);

  g_autoptr (WgTable) old = open_bytes (diff->maps[0], change->index[0], error);
  g_autoptr (WgTable) new =
      old != NULL ? open_bytes (diff->maps[1], change->index[1], error) : NULL;
  return new != NULL ? wg_record_diff_run (old, new, error) : NULL;
}

/* Returns "12", or "12 → 15"; a side that is unknown is left out. */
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
    g_string_append_printf (text,
                            change->content == WG_LUMP_GAME ? _ ("static props %s, stride %s")
                                                            : _ ("count %s, stride %s"),
                            records, stride);
  else
    g_string_append_printf (text, _ ("%s bytes"), length);
  if (change->is_guessed)
    g_string_append (text, _ (", by your remembered layout"));
  if (change->rows != NULL && !change->rows->is_aligned)
    g_string_append (text, _ (", too many to align and so compared by position"));
  if (change->n_changed > 0)
    g_string_append_printf (text, _ ("; changed records: %" PRId64), change->n_changed);
  else if (change->same_values)
    g_string_append (text, _ ("; the records in both have the same values"));
  else if (change->first_difference >= 0)
    g_string_append_printf (text, _ ("; first difference at byte %" PRId64),
                            change->first_difference);
  for (guint i = 0; change->rows != NULL && i < change->rows->columns->len; i++)
    {
      const WgColumnChange *column = &g_array_index (change->rows->columns, WgColumnChange, i);

      g_string_append (g_string_append (text, i == 0 ? _ ("; columns: ") : ", "), column->name);
      if (column->n_changed < 0)
        g_string_append (text, _ (" (in one map only)"));
      else
        g_string_append_printf (text, " (%" PRId64 ")", column->n_changed);
    }
  return g_string_free (text, FALSE);
}

#include "bsp/diff/wg-match.h"

#include "base/wg-job.h"

#define MOST_EDITS 1024
#define WORK_AN_ITEM 32
#define MOST_DEPTH 4
#define MOST_ANCHORS (1 << 18)
/* Items that differ between two runs on one diagonal are pairs, if they are no more than this. */
#define SHORT_GAP 16
#define ABSENT (-1)
#define REPEATED (-2)

typedef struct
{
  guint32 *const *items;
  GArray *runs;
  gint64 end[2];  /* of the latest match */
  gint64 n_edits; /* before it */
} Matcher;

typedef struct
{
  int start[2];
  int count[2];
} Range;

void
wg_runs_append (GArray *runs, WgRun run, gint64 reach)
{
  WgRun *last = runs->len > 0 ? &g_array_index (runs, WgRun, runs->len - 1) : NULL;

  if (run.count == 0)
    return;
  if (last != NULL && run.start[1] - run.start[0] == last->start[1] - last->start[0] &&
      run.start[0] - last->start[0] - last->count <= reach)
    last->count = run.start[0] + run.count - last->start[0];
  else
    g_array_append_val (runs, run);
}

static void
add_match (Matcher *matcher, gint64 old, gint64 new, gint64 count)
{
  if (count == 0)
    return;
  matcher->n_edits += MAX (old - matcher->end[0], new - matcher->end[1]);
  matcher->end[0] = old + count;
  matcher->end[1] = new + count;
  wg_runs_append (matcher->runs, (WgRun){ { old, new }, count }, SHORT_GAP);
}

/* `reach` has, for each number of edits and each diagonal, how far along the old side those get.
 * Returns where `edits` get on `diagonal` before any equal items, and from which diagonal. */
static int
take_edit (const int *reach, int edits, int diagonal, const Range *range, int *from)
{
  int best = edits == 0 ? 0 : ABSENT;

  /* A change comes first, so that it wins a tie against a removal or an insertion. */
  for (const int *step = (int[]){ 0, 1, -1 }, *end = step + 3; edits > 0 && step < end; step++)
    {
      int other = diagonal + *step;
      int before = ABS (other) < edits ? reach[edits * (edits - 1) + other] : ABSENT;
      int after = before + (*step >= 0);

      if (before != ABSENT && after > best && after <= range->count[0] &&
          after + diagonal <= range->count[1])
        best = after, *from = other;
    }
  return best;
}

static void
add_path (Matcher *matcher, const int *reach, int edits, int diagonal, const Range *range)
{
  int from = 0, start = take_edit (reach, edits, diagonal, range, &from);

  if (edits > 0)
    add_path (matcher, reach, edits - 1, from, range);
  add_match (matcher, range->start[0] + start, range->start[1] + start + diagonal,
             reach[edits * (edits + 1) + diagonal] - start);
}

/* Finds the fewest changes, insertions and removals, as Ukkonen does, unless that takes too long.
 */
static gboolean
match_exactly (Matcher *matcher, const Range *range)
{
  const guint32 *old = matcher->items[0] + range->start[0],
                *new = matcher->items[1] + range->start[1];
  int goal = range->count[1] - range->count[0];
  gint64 work_left = WORK_AN_ITEM * ((gint64) range->count[0] + range->count[1]);
  g_autoptr (GArray) reach = g_array_new (FALSE, FALSE, sizeof (int));

  for (int edits = 0;
       edits <= MOST_EDITS && ABS (goal) <= MOST_EDITS && work_left > 0 && !wg_job_is_cancelled ();
       edits++)
    for (int diagonal = -edits; diagonal <= edits && work_left > 0; diagonal++)
      {
        int start = take_edit ((int *) reach->data, edits, diagonal, range, &(int){ 0 }),
            at = start;

        while (at != ABSENT && at < range->count[0] && at + diagonal < range->count[1] &&
               old[at] == new[at + diagonal])
          at++;
        work_left -= 1 + at - start;
        g_array_append_val (reach, at);
        if (diagonal == goal && at == range->count[0])
          {
            add_path (matcher, (int *) reach->data, edits, diagonal, range);
            return TRUE;
          }
      }
  return FALSE;
}

typedef struct
{
  guint64 hash;
  int at[2];
} Anchor;

/* Notes where each stretch of `length` items is. Of a long range it takes a sample, chosen by the
 * items themselves, so that both sides choose alike. */
static void
note_stretches (GArray *table, const guint32 *items, int count, int side, int length, guint step)
{
  const guint64 factor = 0x9E3779B97F4A7C15;
  guint64 hash = 0, oldest = 1;
  guint n_added = 0;

  for (int i = 0; i < length; i++)
    oldest *= factor;
  for (int i = 0; i < count; i++)
    {
      hash = (hash + items[i] - (i >= length ? items[i - length] * oldest : 0)) * factor;
      if (i + 1 < length || (guint32) (hash >> 20) % step != 0)
        continue;

      guint slot = hash >> 40 & (table->len - 1);
      Anchor *anchor;
      while ((anchor = &g_array_index (table, Anchor, slot))->at[0] != ABSENT &&
             anchor->hash != hash)
        slot = (slot + 1) & (table->len - 1);
      if (anchor->at[0] == ABSENT && (side == 1 || ++n_added > table->len / 2))
        continue;
      anchor->hash = hash;
      anchor->at[side] = anchor->at[side] == ABSENT ? i + 1 - length : REPEATED;
    }
}

static int
compare_anchors (gconstpointer a, gconstpointer b)
{
  return ((const Anchor *) a)->at[0] - ((const Anchor *) b)->at[0];
}

/* Keeps the longest chain of anchors that rises on the new side too. */
static void
keep_rising (GArray *anchors)
{
  Anchor *all = (Anchor *) anchors->data;
  g_autofree int *tails = g_new (int, anchors->len + 1), *before = g_new (int, anchors->len + 1);
  int length = 0;

  for (int i = 0; i < (int) anchors->len; i++)
    {
      int low = 0;

      for (int high = length, middle; low < high;)
        if (all[tails[middle = (low + high) / 2]].at[1] < all[i].at[1])
          low = middle + 1;
        else
          high = middle;
      before[i] = low > 0 ? tails[low - 1] : ABSENT;
      tails[low] = i;
      length = MAX (length, low + 1);
    }
  for (int place = length - 1; place > 0; place--)
    tails[place - 1] = before[tails[place]];
  for (int place = 0; place < length; place++)
    all[place] = all[tails[place]];
  g_array_set_size (anchors, length);
}

/* Returns the stretches that each side has exactly once, as the patience diff does with lines. */
static GArray *
find_anchors (const Matcher *matcher, const Range *range, int length)
{
  guint step = 1 + range->count[0] / MOST_ANCHORS, kept = 0;
  GArray *table = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (Anchor)),
                                    2U << g_bit_storage (range->count[0] / step));

  for (guint i = 0; i < table->len; i++)
    g_array_index (table, Anchor, i) = (Anchor){ 0, { ABSENT, ABSENT } };
  for (int side = 0; side < 2; side++)
    note_stretches (table, matcher->items[side] + range->start[side], range->count[side], side,
                    length, step);
  for (guint i = 0; i < table->len; i++)
    if (g_array_index (table, Anchor, i).at[0] >= 0 && g_array_index (table, Anchor, i).at[1] >= 0)
      g_array_index (table, Anchor, kept++) = g_array_index (table, Anchor, i);
  g_array_sort (g_array_set_size (table, kept), compare_anchors);
  keep_rising (table);
  return table;
}

static void match_range (Matcher *matcher, Range range, int depth);

/* A long stretch is seldom alike by chance, so single items are tried only where there is none. */
static void
match_by_anchors (Matcher *matcher, const Range *range, int depth)
{
  g_autoptr (GArray) anchors = find_anchors (matcher, range, 8);
  Range gap = { { range->start[0], range->start[1] } };

  if (anchors->len == 0)
    {
      g_array_unref (anchors);
      anchors = find_anchors (matcher, range, 1);
    }
  for (guint i = 0; anchors->len > 0 && i <= anchors->len; i++)
    {
      for (int side = 0; side < 2; side++)
        {
          gap.start[side] += gap.count[side];
          gap.count[side] = range->start[side] +
                            (i < anchors->len ? g_array_index (anchors, Anchor, i).at[side]
                                              : range->count[side]) -
                            gap.start[side];
        }
      match_range (matcher, gap, depth + 1);
    }
}

static void
match_range (Matcher *matcher, Range range, int depth)
{
  const guint32 *old = matcher->items[0] + range.start[0],
                *new = matcher->items[1] + range.start[1];
  int shorter = MIN (range.count[0], range.count[1]), head = 0, tail = 0;

  while (head < shorter && old[head] == new[head])
    head++;
  while (head + tail < shorter && old[range.count[0] - 1 - tail] == new[range.count[1] - 1 - tail])
    tail++;
  add_match (matcher, range.start[0], range.start[1], head);
  for (int side = 0; side < 2; side++)
    {
      range.start[side] += head;
      range.count[side] -= head + tail;
    }
  if (head + tail < shorter && !match_exactly (matcher, &range) && depth < MOST_DEPTH &&
      !wg_job_is_cancelled ())
    match_by_anchors (matcher, &range, depth);
  add_match (matcher, range.start[0] + range.count[0], range.start[1] + range.count[1], tail);
}

GArray *
wg_match_sequences (guint32 *const items[2], const gint64 counts[2])
{
  g_return_val_if_fail (items != NULL && counts != NULL && MAX (counts[0], counts[1]) <= G_MAXINT,
                        NULL);

  Matcher matcher = { items, g_array_new (FALSE, FALSE, sizeof (WgRun)) };
  gint64 by_position = ABS (counts[0] - counts[1]);

  match_range (&matcher, (Range){ { 0, 0 }, { counts[0], counts[1] } }, 0);
  matcher.n_edits += MAX (counts[0] - matcher.end[0], counts[1] - matcher.end[1]);
  for (gint64 i = 0; i < MIN (counts[0], counts[1]); i++)
    by_position += items[0][i] != items[1][i];
  return matcher.n_edits < by_position ? matcher.runs : g_array_set_size (matcher.runs, 0);
}

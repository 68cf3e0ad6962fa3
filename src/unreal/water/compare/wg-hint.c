#include "unreal/water/compare/wg-hint.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

/* Offsets up to this size are tried in both directions, besides those that priming would cause. */
#define NEAR_OFFSETS 8
/* A change that explains only part of a dump must bring this many more steps into agreement. */
#define LEAST_GAIN 3

/* Where builds agree equally, the one that most people run is named. */
static const WgEngine engines[] = { WG_ENGINE_UT469, WG_ENGINE_UT451_LINUX, WG_ENGINE_UT469_WINDOWS,
                                    WG_ENGINE_UT436 };
G_STATIC_ASSERT (G_N_ELEMENTS (engines) == WG_N_ENGINES);

typedef struct
{
  WgDump *dump;
  WgDumpReading reading;
  WgEngine engine;
  gint64 first_number;   /* of the first file that was compared */
  gint64 failing_number; /* of the first that differed */
  GCancellable *cancellable;
  WgHint best;
} Search;

guint
wg_hint_count_changes (const WgHint *hint)
{
  g_return_val_if_fail (hint != NULL, 0);

  return hint->changes_offset + hint->changes_flip + hint->changes_engine;
}

/* Nearly every wrong guess fails here, at the cost of one file. */
static gboolean
mends_failure (const Search *search, WgTimeline *timeline, WgReference *reference, int offset)
{
  if (search->first_number + offset < wg_timeline_get_first_step (timeline) ||
      !wg_timeline_seek (timeline, search->failing_number + offset, NULL, search->cancellable))
    return FALSE;

  g_autoptr (WgStepCheck) check =
      wg_reference_check (reference, wg_timeline_get_state (timeline), search->cancellable);
  return check != NULL && check->outcome == WG_STEP_AGREES;
}

static void
consider (Search *search, const WgHint *hint)
{
  WgHint *best = &search->best;
  gboolean is_equal = hint->n_agreeing == best->n_agreeing;

  if (hint->n_agreeing > best->n_agreeing ||
      (is_equal && wg_hint_count_changes (hint) < wg_hint_count_changes (best)))
    *best = *hint;
  else if (is_equal && best->changes_engine && hint->engine != best->engine &&
           hint->reading.step_offset == best->reading.step_offset &&
           hint->reading.flipped == best->reading.flipped)
    best->equal_engines |= 1u << hint->engine;
}

static void
try_reading (Search *search, WgTimeline *timeline, WgDumpReading reading)
{
  g_autoptr (WgReference) reference = wg_reference_new_for_dump (search->dump, reading);
  g_autoptr (WgComparison) comparison =
      mends_failure (search, timeline, reference, reading.step_offset)
          ? wg_comparison_run (timeline, reference, WG_MAX_SIM_STEP, FALSE, NULL,
                               search->cancellable)
          : NULL;

  if (comparison == NULL)
    return;

  const WgStepCheck *failing = comparison->first ?: comparison->first_unreadable;
  WgEngine engine = wg_timeline_get_state (timeline)->engine;
  consider (search, &(WgHint){
                        .reading = reading,
                        .engine = engine,
                        .changes_offset = reading.step_offset != search->reading.step_offset,
                        .changes_flip = reading.flipped != search->reading.flipped,
                        .changes_engine = engine != search->engine,
                        .explains_all = failing == NULL,
                        .n_agreeing = comparison->marks->len - (failing != NULL),
                        .next_failing = failing != NULL ? failing->step : 0,
                    });
}

static void
try_offset (Search *search, WgTimeline *timeline, int offset)
{
  try_reading (search, timeline, (WgDumpReading){ offset, FALSE });
  try_reading (search, timeline, (WgDumpReading){ offset, TRUE });
}

static void
try_engine (Search *search, const WgTimeline *ours, WgEngine engine)
{
  g_autoptr (WgTimeline) timeline = wg_timeline_copy (ours, engine);
  int prime_count = wg_timeline_get_schedule (timeline)->prime_count;
  const int far_offsets[] = { prime_count, prime_count + 1, WG_STILL_STEPS, WG_STILL_STEPS + 1,
                              search->reading.step_offset };

  /* They go 0, 1, -1, 2, -2 and so on, since the first of two that agree equally is kept. */
  for (int i = 0; i <= 2 * NEAR_OFFSETS; i++)
    try_offset (search, timeline, i % 2 != 0 ? (i + 1) / 2 : -i / 2);
  for (gsize i = 0; i < G_N_ELEMENTS (far_offsets); i++)
    if (ABS (far_offsets[i]) > NEAR_OFFSETS)
      try_offset (search, timeline, far_offsets[i]);
}

gboolean
wg_hint_find (WgHint *hint,
              const WgTimeline *timeline,
              WgDump *dump,
              WgDumpReading reading,
              const WgComparison *comparison,
              GCancellable *cancellable)
{
  g_return_val_if_fail (hint != NULL && comparison != NULL && comparison->first != NULL, FALSE);

  const WgStepMark *marks = (const WgStepMark *) comparison->marks->data;
  guint n_before = 0;
  Search search = {
    .dump = dump,
    .reading = reading,
    .engine = wg_timeline_get_state (timeline)->engine,
    .first_number = (gint64) marks[0].step - reading.step_offset,
    .failing_number = (gint64) comparison->first->step - reading.step_offset,
    .cancellable = cancellable,
  };

  while (marks[n_before].outcome != WG_STEP_DIFFERS)
    n_before++;
  try_engine (&search, timeline, search.engine);

  /* No other build can do better than a single change that explains everything. */
  gboolean is_settled = search.best.explains_all && wg_hint_count_changes (&search.best) == 1;
  for (gsize i = 0; i < G_N_ELEMENTS (engines) && !is_settled; i++)
    if (engines[i] != search.engine)
      try_engine (&search, timeline, engines[i]);
  *hint = search.best;
  return !g_cancellable_is_cancelled (cancellable) &&
         (hint->explains_all || hint->n_agreeing >= n_before + LEAST_GAIN);
}

static void
add_sentence (GString *text, char *sentence)
{
  g_string_append_printf (text, text->len > 0 ? " %s" : "%s", sentence);
  g_free (sentence);
}

static char *
describe_offset (int offset)
{
  if (offset == 0)
    return g_strdup (_ ("Your files seem to be numbered just as our steps are."));
  if (offset == 1)
    return g_strdup (_ ("Your files seem to be numbered from 0, but the first step is 1."));
  return g_strdup_printf (_ ("Your file N seems to be our step N %s %d."), offset > 0 ? "+" : "−",
                          ABS (offset));
}

static char *
describe_engines (const WgHint *hint)
{
  g_autoptr (GString) others = g_string_new (NULL);

  for (WgEngine engine = 0; engine < WG_N_ENGINES; engine++)
    if (hint->equal_engines >> engine & 1)
      g_string_append_printf (others, others->len > 0 ? ", %s" : "%s",
                              wg_engine_get_title (engine));
  if (others->len == 0)
    return g_strdup_printf (_ ("Your engine seems to follow the rules of %s."),
                            wg_engine_get_title (hint->engine));
  return g_strdup_printf (
      _ ("Your engine seems to follow the rules of %s. Those of %s fit equally well."),
      wg_engine_get_title (hint->engine), others->str);
}

char *
wg_hint_describe (const WgHint *hint)
{
  g_return_val_if_fail (hint != NULL, NULL);

  GString *text = g_string_new (NULL);

  if (hint->changes_offset)
    add_sentence (text, describe_offset (hint->reading.step_offset));
  if (hint->changes_flip)
    add_sentence (text,
                  g_strdup (hint->reading.flipped ? _ ("Your rows seem to be upside down.")
                                                  : _ ("Your rows seem to be the right way up.")));
  if (hint->changes_engine)
    add_sentence (text, describe_engines (hint));
  add_sentence (text, hint->explains_all
                          ? g_strdup (_ ("Taken that way, every file agrees."))
                          : g_strdup_printf (_ ("Taken that way, the files agree until step %u."),
                                             hint->next_failing));
  return g_string_free (text, FALSE);
}

#include "unreal/water/compare/wg-comparison.h"

#include "base/wg-path.h"

#include <glib/gi18n.h>

/* Takes ownership of `given`. */
static void
add_check (WgComparison *comparison, WgStepCheck *given)
{
  g_autoptr (WgStepCheck) check = given;
  WgStepMark mark = { check->step, check->outcome, check->difference.part,
                      check->difference.count };

  g_array_append_val (comparison->marks, mark);
  comparison->n_files += check->n_files;
  if (mark.outcome == WG_STEP_DIFFERS && comparison->n_differing++ == 0)
    comparison->first = g_steal_pointer (&check);
  else if (mark.outcome == WG_STEP_UNREADABLE && comparison->n_unreadable++ == 0)
    comparison->first_unreadable = g_steal_pointer (&check);
}

WgComparison *
wg_comparison_run (WgTimeline *timeline,
                   WgReference *reference,
                   guint last_step,
                   gboolean keep_going,
                   WgProgress *progress,
                   GCancellable *cancellable)
{
  g_return_val_if_fail (timeline != NULL && reference != NULL, NULL);

  g_autoptr (WgComparison) comparison = g_new0 (WgComparison, 1);
  guint first_step = wg_timeline_get_first_step (timeline), n_steps = 0;

  comparison->marks = g_array_new (FALSE, FALSE, sizeof (WgStepMark));
  for (guint step = first_step;
       progress != NULL && wg_reference_find_step (reference, &step) && step <= last_step; step++)
    n_steps++;
  wg_progress_expect (progress, n_steps);

  for (guint step = first_step; wg_reference_find_step (reference, &step) && step <= last_step;
       step++)
    {
      WgStepCheck *check =
          wg_timeline_seek (timeline, step, NULL, cancellable)
              ? wg_reference_check (reference, wg_timeline_get_state (timeline), cancellable)
              : NULL;

      if (check == NULL)
        return NULL;
      add_check (comparison, check);
      wg_progress_advance (progress, 1);
      if (!keep_going && comparison->n_differing + comparison->n_unreadable > 0)
        break;
    }
  return g_steal_pointer (&comparison);
}

void
wg_comparison_free (WgComparison *comparison)
{
  g_return_if_fail (comparison != NULL);

  g_clear_pointer (&comparison->first, wg_step_check_free);
  g_clear_pointer (&comparison->first_unreadable, wg_step_check_free);
  g_array_unref (comparison->marks);
  g_free (comparison);
}

const WgStepMark *
wg_comparison_find_fault (const WgComparison *comparison, guint step, int direction)
{
  g_return_val_if_fail (comparison != NULL, NULL);

  for (guint i = 0; i < comparison->marks->len; i++)
    {
      const WgStepMark *mark = &g_array_index (comparison->marks, WgStepMark,
                                               direction > 0 ? i : comparison->marks->len - 1 - i);

      if (mark->outcome != WG_STEP_AGREES &&
          (direction > 0 ? mark->step > step : mark->step < step))
        return mark;
    }
  return NULL;
}

char *
wg_comparison_summarise (const WgComparison *comparison)
{
  g_return_val_if_fail (comparison != NULL && comparison->marks->len > 0, NULL);

  guint n_steps = comparison->marks->len,
        last = g_array_index (comparison->marks, WgStepMark, n_steps - 1).step;
  guint n_files = comparison->n_files;
  g_autofree char *differing = NULL, *unreadable = NULL;

  if (comparison->first != NULL)
    differing = g_strdup_printf (ngettext ("%u step of %u differs, first at step %u.",
                                           "%u steps of %u differ, first at step %u.",
                                           comparison->n_differing),
                                 comparison->n_differing, n_steps, comparison->first->step);
  else if (n_files > 0 && comparison->n_unreadable == 0)
    differing = g_strdup_printf (ngettext ("No difference in %u file, up to step %u.",
                                           "No difference in %u files, up to step %u.", n_files),
                                 n_files, last);
  else if (comparison->n_unreadable < n_steps)
    differing = g_strdup_printf (_ ("No difference up to step %u."), last);
  if (comparison->n_unreadable > 0)
    unreadable = g_strdup_printf (
        ngettext ("%u step cannot be read.", "%u steps cannot be read.", comparison->n_unreadable),
        comparison->n_unreadable);
  return differing != NULL ? g_strjoin (" ", differing, unreadable, NULL)
                           : g_steal_pointer (&unreadable);
}

char *
wg_comparison_describe_empty (const char *folder, guint first_step)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autofree char *shown = wg_path_display (folder);

  return g_strdup_printf (
      _ ("%s has nothing to compare from step %u on. End each file’s name with its step, as in "
         "48.raw, frame_0048.png or state48.json."),
      shown, first_step);
}

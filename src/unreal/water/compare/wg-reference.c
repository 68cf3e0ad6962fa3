#include "unreal/water/compare/wg-reference.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "unreal/water/wg-state-file.h"

#include <glib/gi18n.h>

/* It has either a dump or a timeline. */
struct _WgReference
{
  WgDump *dump;
  WgDumpReading reading;
  WgTimeline *timeline;
};

WgReference *
wg_reference_new_for_dump (WgDump *dump, WgDumpReading reading)
{
  g_return_val_if_fail (dump != NULL, NULL);

  return g_memdup2 (&(WgReference){ wg_dump_ref (dump), reading }, sizeof (WgReference));
}

WgReference *
wg_reference_new_for_engine (const WgTimeline *ours, WgEngine engine)
{
  g_return_val_if_fail (ours != NULL, NULL);

  return g_memdup2 (&(WgReference){ .timeline = wg_timeline_copy (ours, engine) },
                    sizeof (WgReference));
}

void
wg_reference_free (WgReference *reference)
{
  g_return_if_fail (reference != NULL);

  g_clear_pointer (&reference->dump, wg_dump_unref);
  g_clear_pointer (&reference->timeline, wg_timeline_free);
  g_free (reference);
}

gboolean
wg_reference_find_step (const WgReference *reference, guint *step)
{
  g_return_val_if_fail (reference != NULL && step != NULL, FALSE);

  if (reference->dump != NULL)
    {
      const WgDumpFile *file =
          wg_dump_find (reference->dump, (gint64) *step - reference->reading.step_offset);

      if (file == NULL)
        return FALSE;
      *step = file->number + reference->reading.step_offset;
    }
  return *step <= WG_MAX_SIM_STEP;
}

void
wg_reference_edit (WgReference *reference, guint step, const WgSimEdit *edit)
{
  g_return_if_fail (reference != NULL && edit != NULL);

  if (reference->timeline == NULL)
    return;
  wg_timeline_seek (reference->timeline, step, NULL, NULL);
  wg_timeline_edit (reference->timeline, edit);
}

gboolean
wg_stage_can_be_compared (WgStage stage)
{
  return stage == WG_STAGE_RESULT || wg_stage_is_plane (stage) || stage == WG_STAGE_DISPLACEMENT ||
         stage == WG_STAGE_SPARKS;
}

/* Where two files of a step have the same stage, one that differs is the one to show. */
static void
show_stage (
    WgStepCheck *check, WgSimFrame *ours, WgStage stage, WgImage *theirs, gboolean in_colour)
{
  const WgImage *image = ours != NULL ? wg_sim_frame_get_image (ours, stage, FALSE) : NULL;

  if (image == NULL || theirs == NULL || check->stages[stage].count > 0 ||
      image->width != theirs->width || image->height != theirs->height)
    return;
  in_colour |= image->indices == NULL || theirs->indices == NULL;
  g_clear_pointer (&check->stages[stage].theirs, wg_image_unref);
  g_clear_pointer (&check->stages[stage].mask, wg_image_unref);
  check->stages[stage].theirs = wg_image_ref (theirs);
  check->stages[stage].mask = wg_difference_new_mask (image, theirs, in_colour);
  check->stages[stage].count = wg_difference_count_texels (image, theirs, in_colour);
  check->stages[stage].in_colour = in_colour;
}

static void
show_frame_stage (WgStepCheck *check, WgSimFrame *ours, WgSimFrame *theirs, WgStage stage)
{
  show_stage (check, ours, stage, wg_sim_frame_get_image (theirs, stage, FALSE), FALSE);
}

static gboolean
check_state (WgStepCheck *check,
             const WgDumpFile *file,
             const WgSimState *ours,
             WgSimFrame *shown,
             WgDifference *found,
             GError **error)
{
  WgStateContents contents;
  g_autoptr (WgSimState) state = wg_state_file_load_dump (ours, file->path, &contents, error);

  if (state == NULL)
    return FALSE;

  g_autoptr (WgSimFrame) frame =
      shown != NULL ? wg_sim_frame_new (state, &(WgSimTrace){ 0 }) : NULL;
  if (frame != NULL && contents.field)
    {
      show_frame_stage (check, shown, frame, WG_STAGE_PLANE_A);
      show_frame_stage (check, shown, frame, WG_STAGE_PLANE_B);
    }
  if (frame != NULL && (contents.pixels || frame->sim->kind == WG_SIM_ANIMATION))
    show_frame_stage (check, shown, frame, WG_STAGE_RESULT);
  return wg_difference_find_in_state (found, ours, state);
}

static gboolean
check_picture (WgStepCheck *check,
               const WgDumpFile *file,
               gboolean flipped,
               const WgSimState *ours,
               WgSimFrame *shown,
               WgDifference *found,
               GError **error)
{
  gboolean in_colour;
  g_autoptr (WgImage) picture = wg_sim_dup_picture (ours->textures[0]);
  g_autoptr (WgImage) theirs =
      wg_dump_file_read_picture (file, picture, flipped, &in_colour, error);

  if (theirs == NULL)
    return FALSE;
  show_stage (check, shown, WG_STAGE_RESULT, theirs, in_colour);
  return wg_difference_find_in_picture (found, picture, theirs, in_colour);
}

static void
check_files (WgStepCheck *check,
             const WgReference *reference,
             const WgSimState *ours,
             WgSimFrame *shown)
{
  gint64 number = (gint64) ours->step - reference->reading.step_offset;

  for (const WgDumpFile *file = wg_dump_find (reference->dump, number);
       file != NULL && file->number == number; file = wg_dump_get_next (reference->dump, file))
    {
      g_autoptr (GError) error = NULL;
      WgDifference found = { 0 };
      gboolean differs = file->form == WG_DUMP_STATE
                             ? check_state (check, file, ours, shown, &found, &error)
                             : check_picture (check, file, reference->reading.flipped, ours, shown,
                                              &found, &error);
      WgStepOutcome outcome = differs         ? WG_STEP_DIFFERS
                              : error != NULL ? WG_STEP_UNREADABLE
                                              : WG_STEP_AGREES;

      check->n_files += check->outcome != WG_STEP_DIFFERS;
      if (outcome <= check->outcome)
        continue;
      g_free (check->path);
      g_free (check->name);
      g_clear_error (&check->error);
      check->outcome = outcome;
      check->path = g_strdup (file->path);
      check->name = wg_path_display_name (file->path);
      check->error = g_steal_pointer (&error);
      check->difference = found;
    }
}

static void
check_engine (WgStepCheck *check, WgTimeline *timeline, const WgSimState *ours, WgSimFrame *shown)
{
  const WgSimState *theirs = wg_timeline_get_state (timeline);
  g_autoptr (WgImage) our_picture = wg_sim_dup_picture (ours->textures[0]);
  g_autoptr (WgImage) their_picture = wg_sim_dup_picture (theirs->textures[0]);
  g_autoptr (WgSimFrame) frame = shown != NULL ? wg_timeline_dup_frame (timeline) : NULL;
  gboolean differs = wg_difference_find_in_picture (&check->difference, our_picture, their_picture,
                                                    our_picture->indices == NULL);

  check->outcome = differs ? WG_STEP_DIFFERS : WG_STEP_AGREES;
  check->name = g_strdup (wg_engine_get_title (theirs->engine));
  for (guint i = 0; frame != NULL && i < frame->n_stages; i++)
    if (wg_stage_can_be_compared (frame->stages[i]))
      show_frame_stage (check, shown, frame, frame->stages[i]);
}

static WgStepCheck *
check_step (WgReference *reference,
            const WgSimState *ours,
            WgSimFrame *shown,
            GCancellable *cancellable)
{
  g_autoptr (WgStepCheck) check = g_new0 (WgStepCheck, 1);

  check->step = ours->step;
  if (reference->dump != NULL)
    check_files (check, reference, ours, shown);
  else if (wg_timeline_seek (reference->timeline, ours->step, NULL, cancellable))
    check_engine (check, reference->timeline, ours, shown);
  else
    return NULL;

  /* A read that was cancelled says nothing of the file. */
  return check->error != NULL && g_cancellable_is_cancelled (cancellable)
             ? NULL
             : g_steal_pointer (&check);
}

WgStepCheck *
wg_reference_check (WgReference *reference, const WgSimState *ours, GCancellable *cancellable)
{
  g_return_val_if_fail (reference != NULL && ours != NULL, NULL);

  return check_step (reference, ours, NULL, cancellable);
}

WgStepCheck *
wg_reference_show (WgReference *reference, WgSimFrame *ours, GCancellable *cancellable)
{
  g_return_val_if_fail (reference != NULL && ours != NULL, NULL);

  return check_step (reference, ours->state, ours, cancellable);
}

void
wg_step_check_free (WgStepCheck *check)
{
  g_return_if_fail (check != NULL);

  for (int stage = 0; stage < WG_N_STAGES; stage++)
    {
      g_clear_pointer (&check->stages[stage].theirs, wg_image_unref);
      g_clear_pointer (&check->stages[stage].mask, wg_image_unref);
    }
  g_clear_error (&check->error);
  g_free (check->path);
  g_free (check->name);
  g_free (check);
}

char *
wg_step_check_describe (const WgStepCheck *check)
{
  g_return_val_if_fail (check != NULL, NULL);

  switch (check->outcome)
    {
    case WG_STEP_DIFFERS:
      return wg_difference_describe (&check->difference, check->step, check->name);
    case WG_STEP_UNREADABLE:
      return g_strdup (check->error->message);
    case WG_STEP_AGREES:
      /* Translators: the second is the name of a file, or of a build of the engine. */
      return g_strdup_printf (_ ("Step %u agrees with %s."), check->step, check->name);
    default:
      return g_strdup_printf (_ ("There is no file for step %u."), check->step);
    }
}

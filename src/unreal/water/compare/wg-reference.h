/* What our simulation is compared with: a dump, or the same timeline under another build's rules.
 * One thread at a time may use a reference. */
#pragma once

#include "sim/wg-timeline.h"
#include "unreal/water/compare/wg-difference.h"
#include "unreal/water/compare/wg-dump.h"

/* How the files of a dump are to be taken. */
typedef struct
{
  int step_offset;  /* It is added to a file's number to give our step. */
  gboolean flipped; /* Its pictures have the bottom row first. */
} WgDumpReading;

typedef enum
{
  WG_STEP_ABSENT, /* The dump has no file for it. */
  WG_STEP_AGREES,
  WG_STEP_UNREADABLE,
  WG_STEP_DIFFERS,
} WgStepOutcome;

/* How one step compares. It owns its members, and never changes once it has been returned. */
typedef struct
{
  guint step;
  WgStepOutcome outcome;
  guint n_files;
  char *path;    /* of the file that decided the outcome, or NULL */
  char *name;    /* of that file or of the build, for people; NULL if the step is absent */
  GError *error; /* if it is unreadable */
  WgDifference difference; /* if it differs */

  /* These are filled in only by wg_reference_show (), for the stages that their side has. */
  struct
  {
    WgImage *theirs;
    WgImage *mask;
    guint count; /* of the texels that differ */
    gboolean in_colour;
  } stages[WG_N_STAGES];
} WgStepCheck;

/* The others are inputs, or are shown with less than their full range. */
gboolean wg_stage_can_be_compared (WgStage stage);

typedef struct _WgReference WgReference;

/* Takes a reference to `dump`. */
WgReference *wg_reference_new_for_dump (WgDump *dump, WgDumpReading reading);
/* Copies `ours`. Builds are compared by their pictures alone, since their random tables part at the
 * first draw. */
WgReference *wg_reference_new_for_engine (const WgTimeline *ours, WgEngine engine);
void wg_reference_free (WgReference *reference);

/* Moves `step` on to the first at or after it that can be compared, or returns FALSE. */
gboolean wg_reference_find_step (const WgReference *reference, guint *step);
/* Repeats an edit that was made to our timeline at `step`, if the reference is a build. */
void wg_reference_edit (WgReference *reference, guint step, const WgSimEdit *edit);

/* Both compare the first texture. They may return NULL if they are cancelled. */
WgStepCheck *wg_reference_check (WgReference *reference,
                                 const WgSimState *ours,
                                 GCancellable *cancellable);
WgStepCheck *wg_reference_show (WgReference *reference,
                                WgSimFrame *ours,
                                GCancellable *cancellable);

void wg_step_check_free (WgStepCheck *check);
/* Puts the outcome in a sentence or two. */
char *wg_step_check_describe (const WgStepCheck *check);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReference, wg_reference_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgStepCheck, wg_step_check_free)

/* The worker's side of a playback: a texture's timeline, what it is being compared with, and the
 * requests that change either. One thread at a time may use a runner. */
#pragma once

#include "unreal/water/compare/wg-reference.h"
#include "unreal/wg-object-node.h"

/* A timeline's start, build and edits at one moment. It is reference-counted and never changes, so
 * any thread may make its own timeline from it. */
typedef struct _WgTimelineSnapshot WgTimelineSnapshot;

WgTimelineSnapshot *wg_timeline_snapshot_ref (WgTimelineSnapshot *snapshot);
void wg_timeline_snapshot_unref (WgTimelineSnapshot *snapshot);
WgTimeline *wg_timeline_snapshot_open (const WgTimelineSnapshot *snapshot);

/* What is known after some requests. It owns its members. The frame is NULL until the texture has
 * loaded, or if it cannot be. */
typedef struct
{
  WgSimFrame *frame;
  WgStepCheck *check;           /* of that frame, or NULL if nothing is being compared */
  WgTimelineSnapshot *snapshot; /* It is the same object for as long as it would be equal. */
  WgSchedule schedule;
  WgFireLibrary library;
  guint first_step;
  guint n_edits;
  guint n_edits_aside;              /* of those */
  guint8 history[WG_HISTORY_STEPS]; /* of the watched cell, oldest first */
  guint n_history;
} WgPlaybackState;

void wg_playback_state_clear (WgPlaybackState *state);

typedef enum
{
  WG_SIM_REQUEST_LOOK,           /* It changes nothing. */
  WG_SIM_REQUEST_SEEK,           /* to step `amount` */
  WG_SIM_REQUEST_SEEK_STILL,     /* to the step that the thumbnail shows */
  WG_SIM_REQUEST_STEP,           /* by `amount` steps */
  WG_SIM_REQUEST_ADVANCE,        /* by `amount` seconds */
  WG_SIM_REQUEST_EDIT,           /* `edit` */
  WG_SIM_REQUEST_SOURCE,         /* The picture of `texture` becomes the source. */
  WG_SIM_REQUEST_SET_ASIDE,      /* The edits so far are kept, but no longer replayed. */
  WG_SIM_REQUEST_RESTORE,        /* They hold again. */
  WG_SIM_REQUEST_RESET,          /* to the texture as it was loaded */
  WG_SIM_REQUEST_LOAD,           /* the state at `path` */
  WG_SIM_REQUEST_ENGINE,         /* Follow the rules of `engine`. */
  WG_SIM_REQUEST_COMPARE_DUMP,   /* with `dump` under `reading`, or with nothing if that is NULL */
  WG_SIM_REQUEST_COMPARE_ENGINE, /* with `engine` */
} WgSimRequestKind;

typedef struct
{
  WgSimRequestKind kind;
  double amount;
  const WgSimEdit *edit;
  WgNode *texture;
  const char *path;
  WgEngine engine;
  WgDump *dump;
  WgDumpReading reading;
} WgSimRequest;

/* A copy owns its members, until it is cleared. */
WgSimRequest wg_sim_request_copy (const WgSimRequest *request);
void wg_sim_request_clear (WgSimRequest *request);

/* The cell whose history is kept. A negative `x` stands for none. */
typedef struct
{
  WgStage stage;
  int x;
  int y;
} WgWatchedCell;

typedef struct _WgSimRunner WgSimRunner;

/* Loads the texture, and so may block. */
WgSimRunner *wg_sim_runner_new (WgObjectNode *node, GError **error);
void wg_sim_runner_free (WgSimRunner *runner);
/* `seeking` cuts short only a request that does nothing but move. */
void wg_sim_runner_carry_out (WgSimRunner *runner,
                              const WgSimRequest *request,
                              WgProgress *progress,
                              GCancellable *seeking,
                              GError **error);
WgPlaybackState wg_sim_runner_dup_state (WgSimRunner *runner,
                                         WgWatchedCell watched,
                                         GCancellable *seeking);

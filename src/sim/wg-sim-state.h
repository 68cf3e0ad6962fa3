/* Everything that exists at one step: the textures of a timeline and the one random table that they
 * share. A state owns its textures; a checkpoint is a copy of one. */
#pragma once

#include "sim/wg-sim-step.h"

typedef struct
{
  guint step;
  WgEngine engine; /* of all its textures */
  WgRandom random;
  guint n_textures;
  guint n_roots; /* the first textures; the others step only as inputs */
  WgSim *textures[];
} WgSimState;

/* What one texture's latest step started from, which the state no longer holds. */
typedef struct
{
  guint texture;
  WgImage *previous; /* its picture before the step; NULL if no step has run */
  WgSim *midway;     /* see wg_sim_step () */
} WgSimTrace;

/* Loads `specs`, whose inputs may refer to each other by index, in any order and in circles. */
WgSimState *wg_sim_state_new (
    WgSimSpec *const *specs, guint n_specs, guint n_roots, WgEngine engine, GError **error);
WgSimState *wg_sim_state_copy (const WgSimState *state);
void wg_sim_state_free (WgSimState *state);
gsize wg_sim_state_count_bytes (const WgSimState *state);
/* See wg_sim_set_engine (). */
void wg_sim_state_set_engine (WgSimState *state, WgEngine engine);
/* Whether any of its textures names an input that could not be loaded. */
gboolean wg_sim_state_misses_input (const WgSimState *state);

/* Runs one step of each root in turn, its procedural inputs first. No texture steps twice. `trace`
 * may be NULL; if not, it must be empty but for the texture to follow. */
void wg_sim_state_step (WgSimState *state, const WgKernels *kernels, WgSimTrace *trace);
void wg_sim_trace_clear (WgSimTrace *trace);

/* Returns a sentence for each oddity of a texture and its inputs, saying what the engine would do
 * and what happens here. */
GPtrArray *wg_sim_state_list_notes (const WgSimState *state, guint texture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSimState, wg_sim_state_free)

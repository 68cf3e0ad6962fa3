#include "sim/wg-sim-state.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>

static gboolean
check_specs (WgSimSpec *const *specs, guint n_specs, GError **error)
{
  gint64 n_texels = 0;

  for (guint i = 0; i < n_specs; i++)
    {
      const WgSimSpec *spec = specs[i];

      if (spec->kind == WG_SIM_ANIMATION)
        {
          if (spec->film->len == 0)
            return wg_fail (error, WG_ERROR_NO_PIXELS, _ ("%s has no frames."), spec->name);
          continue;
        }
      if (spec->width < 1 || spec->height < 1)
        return wg_fail (error, WG_ERROR_DAMAGED,
                        _ ("%s is %d × %d, so the engine would have nothing to step or draw."),
                        spec->name, spec->width, spec->height);
      if (spec->width > WG_MAX_SIM_SIDE || spec->height > WG_MAX_SIM_SIDE)
        return wg_fail (error, WG_ERROR_LIMIT,
                        _ ("%s is %d × %d. The engine is made for procedural textures of up to 256 "
                           "a side, and Waterglass loads none above %d."),
                        spec->name, spec->width, spec->height, WG_MAX_SIM_SIDE);
      n_texels += (gint64) spec->width * spec->height;
    }
  if (n_specs > WG_MAX_SIM_TEXTURES || n_texels > WG_MAX_SIM_TEXELS)
    return wg_fail (
        error, WG_ERROR_LIMIT,
        _ ("More than %d procedural textures, or %ld texels of them, cannot run together."),
        WG_MAX_SIM_TEXTURES, WG_MAX_SIM_TEXELS);
  return TRUE;
}

static WgSimState *
state_alloc (guint n_textures)
{
  return g_malloc0 (sizeof (WgSimState) + n_textures * sizeof (WgSim *));
}

/* Inputs come first, since a palette is handed along a chain of sources. */
static void
connect_inputs (WgSimState *state, guint index, gboolean *seen)
{
  WgSim *sim = state->textures[index];

  seen[index] = TRUE;
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      const WgSimInput *input = &sim->spec->inputs[role];

      if ((guint) input->texture >= state->n_textures)
        {
          sim->inputs[role].texture = WG_SIM_NONE;
          continue;
        }
      if (!seen[input->texture])
        connect_inputs (state, input->texture, seen);

      /* The engine reads an animation's own texels, never its current frame's. */
      const WgSim *from = state->textures[input->texture];
      g_autoptr (WgImage) picture = wg_sim_dup_picture (from);
      wg_sim_set_input (sim, role, input->name, picture,
                        from->kind == WG_SIM_ANIMATION ? WG_SIM_NONE : input->texture);
    }
}

WgSimState *
wg_sim_state_new (
    WgSimSpec *const *specs, guint n_specs, guint n_roots, WgEngine engine, GError **error)
{
  gboolean seen[WG_MAX_SIM_TEXTURES] = { 0 };

  g_return_val_if_fail (n_roots >= 1 && n_roots <= n_specs, NULL);
  if (!check_specs (specs, n_specs, error))
    return NULL;

  WgSimState *state = state_alloc (n_specs);
  state->engine = engine;
  state->n_textures = n_specs;
  state->n_roots = n_roots;
  wg_random_seed (&state->random, WG_DEFAULT_SEED);
  for (guint i = 0; i < n_specs; i++)
    state->textures[i] = wg_sim_new (specs[i], engine);
  for (guint i = 0; i < n_specs; i++)
    if (!seen[i])
      connect_inputs (state, i, seen);
  return state;
}

WgSimState *
wg_sim_state_copy (const WgSimState *state)
{
  g_return_val_if_fail (state != NULL, NULL);

  WgSimState *copy = state_alloc (state->n_textures);

  *copy = *state;
  for (guint i = 0; i < state->n_textures; i++)
    copy->textures[i] = wg_sim_copy (state->textures[i]);
  return copy;
}

void
wg_sim_state_free (WgSimState *state)
{
  g_return_if_fail (state != NULL);

  for (guint i = 0; i < state->n_textures; i++)
    wg_sim_free (state->textures[i]);
  g_free (state);
}

gsize
wg_sim_state_count_bytes (const WgSimState *state)
{
  g_return_val_if_fail (state != NULL, 0);

  gsize size = sizeof *state;

  for (guint i = 0; i < state->n_textures; i++)
    size += wg_sim_count_bytes (state->textures[i]);
  return size;
}

void
wg_sim_state_set_engine (WgSimState *state, WgEngine engine)
{
  g_return_if_fail (state != NULL);

  state->engine = engine;
  state->random.position &=
      wg_generator_get_position_mask (wg_engine_get_rules (engine)->generator);
  for (guint i = 0; i < state->n_textures; i++)
    wg_sim_set_engine (state->textures[i], engine);
}

gboolean
wg_sim_state_misses_input (const WgSimState *state)
{
  g_return_val_if_fail (state != NULL, FALSE);

  for (guint i = 0; i < state->n_textures; i++)
    for (int role = 0; role < WG_SIM_N_ROLES; role++)
      if (wg_sim_misses_input (state->textures[i], role))
        return TRUE;
  return FALSE;
}

static void
step_texture (
    WgSimState *state, guint index, const WgKernels *kernels, WgSimTrace *trace, guint8 *seen)
{
  WgSim *sim = state->textures[index];

  if (seen[index])
    return;
  seen[index] = TRUE;
  for (int role = 0; role < WG_SIM_N_ROLES && wg_sim_runs (sim); role++)
    {
      int input = sim->inputs[role].texture;

      if (input == WG_SIM_NONE || sim->reads[role] == NULL)
        continue;
      step_texture (state, input, kernels, trace, seen);

      /* A smaller source was enlarged once, when it was loaded. */
      const WgSim *from = state->textures[input];
      if (from->width == sim->width && from->height == sim->height)
        {
          WgImage *picture = wg_sim_dup_picture (from);

          wg_image_unref (sim->reads[role]);
          sim->reads[role] = picture;
        }
    }
  wg_sim_step (sim, &state->random, kernels,
               trace != NULL && trace->texture == index ? &trace->midway : NULL);
}

void
wg_sim_state_step (WgSimState *state, const WgKernels *kernels, WgSimTrace *trace)
{
  g_return_if_fail (state != NULL && kernels != NULL);

  guint8 seen[WG_MAX_SIM_TEXTURES] = { 0 };

  if (trace != NULL)
    trace->previous = wg_sim_dup_picture (state->textures[trace->texture]);
  for (guint i = 0; i < state->n_roots; i++)
    step_texture (state, i, kernels, trace, seen);
  state->step++;
}

void
wg_sim_trace_clear (WgSimTrace *trace)
{
  g_return_if_fail (trace != NULL);

  g_clear_pointer (&trace->previous, wg_image_unref);
  g_clear_pointer (&trace->midway, wg_sim_free);
}

#include "sim/wg-checkpoints.h"

#define FIRST_COARSE_SPACING 256
#define FINE_PER_COARSE 16
/* Gaps are filled this far behind the focus, which is beyond the reach of a cell's history. */
#define LEAD 256
#define MOST_FINE_CHECKPOINTS 40
#define LEAST_COARSE_CHECKPOINTS 4

struct _WgCheckpoints
{
  GPtrArray *states; /* in the order of their steps */
  guint coarse_spacing;
};

static WgSimState *
get_state (const WgCheckpoints *checkpoints, guint index)
{
  return checkpoints->states->pdata[index];
}

static guint
get_fine_spacing (const WgCheckpoints *checkpoints)
{
  return checkpoints->coarse_spacing / FINE_PER_COARSE;
}

static guint
find_index (const WgCheckpoints *checkpoints, guint step)
{
  guint low = 0, high = checkpoints->states->len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      if (get_state (checkpoints, middle)->step <= step)
        low = middle;
      else
        high = middle;
    }
  return low;
}

WgCheckpoints *
wg_checkpoints_new (const WgSimState *first)
{
  g_return_val_if_fail (first != NULL, NULL);

  WgCheckpoints *checkpoints = g_new (WgCheckpoints, 1);

  checkpoints->states = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_sim_state_free);
  checkpoints->coarse_spacing = FIRST_COARSE_SPACING;
  g_ptr_array_add (checkpoints->states, wg_sim_state_copy (first));
  return checkpoints;
}

void
wg_checkpoints_free (WgCheckpoints *checkpoints)
{
  g_return_if_fail (checkpoints != NULL);

  g_ptr_array_unref (checkpoints->states);
  g_free (checkpoints);
}

gsize
wg_checkpoints_count_bytes (const WgCheckpoints *checkpoints)
{
  g_return_val_if_fail (checkpoints != NULL, 0);

  return checkpoints->states->len * wg_sim_state_count_bytes (get_state (checkpoints, 0));
}

const WgSimState *
wg_checkpoints_find (const WgCheckpoints *checkpoints, guint step)
{
  g_return_val_if_fail (checkpoints != NULL, NULL);

  return get_state (checkpoints, find_index (checkpoints, step));
}

const WgSimState *
wg_checkpoints_find_gap (const WgCheckpoints *checkpoints, guint focus, guint *end)
{
  g_return_val_if_fail (checkpoints != NULL && end != NULL, NULL);

  guint fine = get_fine_spacing (checkpoints), next = focus;

  for (int i = find_index (checkpoints, focus); i >= 0 && next + LEAD > focus; i--)
    {
      const WgSimState *start = get_state (checkpoints, i);

      if (next - start->step > fine)
        {
          *end = (start->step / fine + 1) * fine;
          return start;
        }
      next = start->step;
    }
  return NULL;
}

void
wg_checkpoints_insert (WgCheckpoints *checkpoints, WgSimState *state)
{
  g_return_if_fail (checkpoints != NULL && state != NULL);

  g_ptr_array_insert (checkpoints->states, find_index (checkpoints, state->step) + 1, state);
}

static gboolean
is_worth_keeping (const WgCheckpoints *checkpoints, guint step, guint focus)
{
  guint fine = get_fine_spacing (checkpoints);

  if (step % checkpoints->coarse_spacing == 0)
    return TRUE;
  return step % fine == 0 && step + LEAD + checkpoints->coarse_spacing >= focus &&
         step <= focus + 2 * fine;
}

void
wg_checkpoints_prune (WgCheckpoints *checkpoints, guint focus)
{
  g_return_if_fail (checkpoints != NULL);

  for (guint i = checkpoints->states->len - 1; i > 0; i--)
    if (!is_worth_keeping (checkpoints, get_state (checkpoints, i)->step, focus))
      g_ptr_array_remove_index (checkpoints->states, i);
}

void
wg_checkpoints_offer (WgCheckpoints *checkpoints,
                      const WgSimState *state,
                      guint focus,
                      gsize budget)
{
  g_return_if_fail (checkpoints != NULL && state != NULL);

  if (!is_worth_keeping (checkpoints, state->step, focus) ||
      wg_checkpoints_find (checkpoints, state->step)->step == state->step)
    return;
  wg_checkpoints_insert (checkpoints, wg_sim_state_copy (state));

  gssize room = budget / wg_sim_state_count_bytes (state);
  gssize n_coarse = (state->step - get_state (checkpoints, 0)->step) / checkpoints->coarse_spacing;
  if (n_coarse > MAX (room - MOST_FINE_CHECKPOINTS, LEAST_COARSE_CHECKPOINTS))
    {
      checkpoints->coarse_spacing *= 2;
      wg_checkpoints_prune (checkpoints, focus);
    }
}

WgSimState *
wg_checkpoints_cut (WgCheckpoints *checkpoints, guint step)
{
  g_return_val_if_fail (checkpoints != NULL, NULL);

  guint last = find_index (checkpoints, step);

  g_ptr_array_set_size (checkpoints->states, last + 1);
  return get_state (checkpoints, last);
}

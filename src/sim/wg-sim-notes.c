/* What to tell someone about a texture that the engine would refuse, garble or crash on. */
#include "sim/wg-sim-state.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

#define NOTE(...) g_ptr_array_add (notes, g_strdup_printf (__VA_ARGS__))

static gboolean
is_missing (const WgSim *sim, WgSimRole role)
{
  return sim->inputs[role].name != NULL && sim->inputs[role].picture == NULL;
}

static gboolean
is_pattern (const WgSim *sim, WgSimRole role)
{
  return g_strcmp0 (sim->inputs[role].name, WG_RAMP_NAME) == 0;
}

/* Returns why an input is missing, with its name in it once. */
static char *
dup_cause (const WgSim *sim, WgSimRole role)
{
  const char *name = sim->inputs[role].name, *cause = sim->spec->input_failures[role];

  if (cause == NULL)
    return g_strdup_printf (_ ("%s is missing or unreadable."), name);
  return strstr (cause, name) != NULL ? g_strdup (cause)
                                      : g_strdup_printf (_ ("%s: %s"), name, cause);
}

/* An Ice mostly lacks both of its inputs for one reason, which is then given once. */
static void
note_missing (GPtrArray *notes, const WgSim *sim)
{
  gboolean lacks_source = is_missing (sim, WG_SIM_SOURCE),
           lacks_glass = is_missing (sim, WG_SIM_GLASS);

  if (!lacks_source && !lacks_glass)
    return;

  g_autofree char *cause = dup_cause (sim, lacks_source ? WG_SIM_SOURCE : WG_SIM_GLASS),
                  *second = lacks_source && lacks_glass ? dup_cause (sim, WG_SIM_GLASS) : NULL;
  g_autofree char *effect =
      g_strdup_printf (second != NULL ? _ ("%s stays blank without its source and its glass.")
                       : lacks_source ? _ ("%s stays blank without its source.")
                                      : _ ("%s does not move without its glass."),
                       sim->spec->name);
  g_autoptr (GString) alike = g_string_new (cause);

  if (second != NULL)
    g_string_replace (alike, sim->inputs[WG_SIM_SOURCE].name, sim->inputs[WG_SIM_GLASS].name, 1);
  g_ptr_array_add (notes, g_strjoin (" ", effect, cause,
                                     g_strcmp0 (alike->str, second) != 0 ? second : NULL, NULL));
}

static void
note_patterns (GPtrArray *notes, const WgSim *sim)
{
  gboolean is_over = is_pattern (sim, WG_SIM_SOURCE), is_behind = is_pattern (sim, WG_SIM_GLASS);

  if (is_over || is_behind)
    NOTE (
        !is_behind
            ? _ ("%s is running over a test pattern (a ramp from left to right), not over its own "
                 "source.")
        : !is_over ? _ ("%s is running behind a test pattern (a ramp from left to right), not "
                        "behind its own "
                        "glass.")
                   : _ ("%s has a test pattern (a ramp from left to right) in place of its source "
                        "and its glass."),
        sim->spec->name);
}

static void
note_size (GPtrArray *notes, const WgSim *sim)
{
  const char *name = sim->spec->name;
  WgSizeVerdict verdict = wg_sim_judge_size (sim);

  if (verdict == WG_SIZE_SMALL)
    NOTE (_ ("%s is %d × %d, and the engine never steps a texture with a side under 8, so it stays "
             "blank."),
          name, sim->width, sim->height);
  else if (verdict == WG_SIZE_ODD)
    NOTE (_ ("%s is %d × %d, but the engine wraps coordinates with bit masks that suit only powers "
             "of two and would garble it, so it is not run."),
          name, sim->width, sim->height);
  else if (verdict == WG_SIZE_LARGE && sim->kind == WG_SIM_WET)
    NOTE (_ ("%s is %d wide, and this build’s refraction never finishes on a Wet wider than 256: "
             "the game would hang, so it is not run."),
          name, sim->width);
  else if (verdict == WG_SIZE_LARGE)
    NOTE (_ ("%s is %d × %d, but the engine’s positions and offsets are bytes and what it does "
             "beyond 256 a side is not known, so it is not run."),
          name, sim->width, sim->height);
}

static void
note_counts (GPtrArray *notes, const WgSim *sim)
{
  const WgSimSpec *spec = sim->spec;
  int n_drops = spec->properties[WG_SIM_NUM_DROPS];
  int n_sparks = spec->properties[WG_SIM_NUM_SPARKS];
  int limit = spec->properties[WG_SIM_SPARKS_LIMIT];
  int n_stored = spec->slots->len;

  if (wg_sim_kind_is_water (sim->kind) && n_drops > WG_DROP_SLOTS)
    NOTE (_ ("%s has NumDrops %d but only 256 slots: the engine would run the memory after them as "
             "drops, whereas here the 256 run."),
          spec->name, n_drops);
  if (wg_sim_kind_is_water (sim->kind) && n_drops < 0)
    NOTE (_ ("%s has NumDrops %d, which counts no slot, so no drop runs."), spec->name, n_drops);
  if (sim->kind != WG_SIM_FIRE)
    return;
  if (n_sparks < 0 || n_sparks > n_stored)
    NOTE (_ ("%s has NumSparks %d but stores %d: the engine does not check that and may overrun "
             "its memory, whereas here only stored sparks run."),
          spec->name, n_sparks, n_stored);
  if (limit > WG_MAX_SPARKS)
    NOTE (_ ("%s has SparksLimit %d: the engine would try to make room for them all, whereas here "
             "there is room for %d."),
          spec->name, limit, sim->n_slots);
  else if (n_stored > limit)
    NOTE (_ ("%s stores %d sparks but has SparksLimit %d, so the engine keeps at most %d, dropping "
             "particles first."),
          spec->name, n_stored, limit, sim->n_slots);
}

static void
note_strays (GPtrArray *notes, const WgSim *sim)
{
  const WgSimSpec *spec = sim->spec;
  gboolean is_fire = sim->kind == WG_SIM_FIRE;
  int scale = is_fire ? 1 : 2;
  guint n_live =
      CLAMP (spec->properties[is_fire ? WG_SIM_NUM_SPARKS : WG_SIM_NUM_DROPS], 0, spec->slots->len);
  guint n_strays = 0;

  for (guint i = 0; i < n_live; i++)
    {
      const WgSlot *slot = &g_array_index (spec->slots, WgSlot, i);

      n_strays += slot->x * scale >= sim->width || slot->y * scale >= sim->height;
    }
  if (n_strays > 0 && is_fire)
    NOTE (ngettext ("%s has %u spark outside the picture: the engine spills into another row or "
                    "corrupts memory, whereas here a store past the end is skipped.",
                    "%s has %u sparks outside the picture: the engine spills into another row or "
                    "corrupts memory, whereas here a store past the end is skipped.",
                    n_strays),
          spec->name, n_strays);
  else if (n_strays > 0)
    NOTE (ngettext ("%s has %u drop outside the field: the engine spills into another plane or row "
                    "or corrupts memory, whereas here a store past the end is skipped.",
                    "%s has %u drops outside the field: the engine spills into another plane or "
                    "row or corrupts memory, whereas here a store past the end is skipped.",
                    n_strays),
          spec->name, n_strays);
}

static void
note_source (GPtrArray *notes, const WgSim *sim)
{
  const char *name = sim->spec->name;
  const WgSimInput *input = &sim->inputs[WG_SIM_SOURCE];
  const WgImage *source = input->picture;

  if (input->name == NULL && source == NULL)
    NOTE (_ ("%s has no source, so the engine never steps it and it stays blank."), name);
  if (source == NULL || is_pattern (sim, WG_SIM_SOURCE))
    return;
  if (source->indices == NULL)
    NOTE (_ ("The source of %s, %s, is compressed or true colour, and the engine can only shift "
             "palette indices, so it is not run."),
          name, input->name);
  else if (source->width > sim->width || source->height > sim->height)
    NOTE (_ ("The source of %s, %s, is larger than it (%d × %d), so the engine discards the source "
             "and the texture stays blank."),
          name, input->name, source->width, source->height);
  else if (source->width == sim->width && source->height == sim->height)
    return;
  else if (sim->kind == WG_SIM_ICE)
    NOTE (_ ("The source of %s, %s, is smaller than it, so the engine shows the source enlarged "
             "and never moves it."),
          name, input->name);
  else if (input->texture != WG_SIM_NONE)
    NOTE (_ ("The source of %s, %s, is procedural and smaller than it, so the engine enlarges it "
             "once, while it is still blank."),
          name, input->name);
}

static void
note_glass (GPtrArray *notes, const WgSim *sim)
{
  const WgSimInput *input = &sim->inputs[WG_SIM_GLASS];

  if (sim->rules->misloads_ice && sim->spec->properties[WG_SIM_MOVE_ICE] != 0)
    NOTE (_ ("%s has MoveIce, but this build loads an Ice from the wrong properties, so its source "
             "slides instead of its glass."),
          sim->spec->name);
  if (sim->reads[WG_SIM_GLASS] != NULL || wg_sim_judge_size (sim) == WG_SIZE_SMALL)
    return;
  if (input->picture != NULL)
    NOTE (_ ("The glass of %s, %s, is not a paletted texture of the same size, so the engine drops "
             "it and nothing moves."),
          sim->spec->name, input->name);
  else if (input->name == NULL)
    NOTE (_ ("%s has no glass, so the engine moves nothing."), sim->spec->name);
}

static void
note_film (GPtrArray *notes, const WgSimSpec *spec)
{
  const WgFilmFrame *frames = (const WgFilmFrame *) spec->film->data;
  guint again = frames[spec->film->len - 1].next;

  if (again > 0 && again < spec->film->len)
    NOTE (_ ("The chain of %s loops back to %s, so the engine shows the frames before that one "
             "only once."),
          spec->name, frames[again].name);
  for (guint i = 1; i < spec->film->len; i++)
    if (frames[i].picture->width != frames[0].picture->width ||
        frames[i].picture->height != frames[0].picture->height)
      {
        NOTE (_ ("%s is not the size of %s; the engine shows each frame as it is."), frames[i].name,
              spec->name);
        break;
      }
}

enum
{
  UNSEEN,
  OPEN,
  DONE
};

static void
note_texture (GPtrArray *notes, const WgSimState *state, guint index, guint8 *marks)
{
  const WgSim *sim = state->textures[index];

  marks[index] = OPEN;
  note_size (notes, sim);
  note_counts (notes, sim);
  note_strays (notes, sim);
  if (sim->kind == WG_SIM_WET || sim->kind == WG_SIM_ICE)
    {
      note_missing (notes, sim);
      note_patterns (notes, sim);
      note_source (notes, sim);
    }
  if (sim->kind == WG_SIM_ICE)
    note_glass (notes, sim);
  if (sim->kind == WG_SIM_ANIMATION)
    note_film (notes, sim->spec);
  for (guint i = 0; i < sim->spec->notes->len; i++)
    NOTE ("%s", (char *) sim->spec->notes->pdata[i]);

  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      int input = sim->inputs[role].texture;

      if (input != WG_SIM_NONE && marks[input] == UNSEEN)
        note_texture (notes, state, input, marks);
      else if (input != WG_SIM_NONE && marks[input] == OPEN)
        NOTE (_ ("The inputs of %s lead back to it: the engine updates an input from inside each "
                 "step and may never return, whereas here each steps once and reads the other’s "
                 "latest picture."),
              sim->spec->name);
    }
  marks[index] = DONE;
}

GPtrArray *
wg_sim_state_list_notes (const WgSimState *state, guint texture)
{
  g_return_val_if_fail (state != NULL && texture < state->n_textures, NULL);

  GPtrArray *notes = g_ptr_array_new_with_free_func (g_free);
  guint8 marks[WG_MAX_SIM_TEXTURES] = { UNSEEN };

  note_texture (notes, state, texture, marks);
  return notes;
}

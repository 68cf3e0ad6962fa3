#include "support/test-sim.h"

#include "sim/wg-water.h"
#include "support/test-support.h"

WgImage *
test_noise (GRand *rand, int width, int height)
{
  WgImage *image = wg_image_new_indexed (width, height, NULL);

  for (int i = 0; i < width * height; i++)
    image->indices[i] = g_rand_int (rand);
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    image->palette[i] = g_rand_int (rand) | WG_OPAQUE;
  return image;
}

WgSimSpec *
test_random_spec (GRand *rand, WgSimKind kind, int width, int height, int n_slots)
{
  WgSimSpec *spec = wg_sim_spec_new (kind, wg_sim_kind_get_name (kind), width, height);
  gboolean is_fire = kind == WG_SIM_FIRE;

  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    if (wg_sim_property_applies (i, kind) &&
        wg_sim_property_get_info (i)->use != WG_SIM_USE_LOADING)
      wg_sim_spec_set (
          spec, i,
          g_rand_int_range (rand, 0, MIN (wg_sim_property_get_info (i)->maximum, 255) + 1));
  wg_sim_spec_set (spec, WG_SIM_PANNING_STYLE,
                   kind == WG_SIM_ICE ? g_rand_int_range (rand, 0, 5) : 0);
  wg_sim_spec_set (spec, is_fire ? WG_SIM_NUM_SPARKS : WG_SIM_NUM_DROPS, n_slots);
  wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, is_fire ? 4 * n_slots : 0);

  for (int i = 0; i < n_slots; i++)
    {
      guint32 bytes[2] = { g_rand_int (rand), g_rand_int (rand) };
      WgSlot slot;

      memcpy (&slot, bytes, sizeof slot);
      slot.type %= is_fire ? 0x1F : 0x14;
      slot.x %= MAX (is_fire ? width : width / 2, 1);
      slot.y %= MAX (is_fire ? height : height / 2, 1);
      /* An AreaClamp that covered the field would hide every other drop. */
      if (!is_fire && slot.type == 0x11)
        slot.d %= MAX (MIN (width, height) / 2, 1);
      wg_sim_spec_set_slot (spec, i, &slot, NULL);
    }
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    if (kind == WG_SIM_ICE || (kind == WG_SIM_WET && role == WG_SIM_SOURCE))
      {
        g_autoptr (WgImage) noise = test_noise (rand, width, height);

        wg_sim_input_set (&spec->inputs[role], "Noise", noise, WG_SIM_NONE);
      }
  for (int i = 0; kind == WG_SIM_ANIMATION && i < 3; i++)
    {
      g_autoptr (WgImage) noise = test_noise (rand, width, height);

      wg_sim_spec_add_frame (spec, "Noise", noise, i + 1);
    }
  return spec;
}

WgTimeline *
test_timeline (WgSimSpec *spec)
{
  g_autoptr (GError) error = NULL;
  WgTimeline *timeline = wg_timeline_new (&spec, 1, 1, WG_ENGINE_UT436, &error);

  g_assert_no_error (error);
  return timeline;
}

void
test_seek (WgTimeline *timeline, guint step)
{
  g_assert_true (wg_timeline_seek (timeline, step, NULL, NULL));
  g_assert_cmpuint (wg_timeline_get_step (timeline), ==, step);
}

WgTimeline *
test_small_timeline (WgSimKind kind, WgEngine engine)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (kind);
  g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, 16, 8, kind < WG_SIM_ICE ? 9 : 0);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, 16, 8, 9);

  if (kind == WG_SIM_ICE)
    wg_sim_input_set (&spec->inputs[WG_SIM_GLASS], "Fire", NULL, 1);
  return wg_timeline_new ((WgSimSpec *[]){ spec, fire }, kind == WG_SIM_ICE ? 2 : 1, 1, engine,
                          NULL);
}

void
test_save_step (WgTimeline *timeline, guint step, WgSimForm form, const char *relative)
{
  test_seek (timeline, step);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_assert_true (wg_sim_export_frame (frame, form, test_path (relative), NULL));
}

void
test_assert_same_sim (const WgSim *a, const WgSim *b)
{
  int n_slots = a->kind == WG_SIM_FIRE ? a->n_slots : a->n_live;

  g_assert_cmpuint (a->phase, ==, b->phase);
  g_assert_cmpuint (a->parity, ==, b->parity);
  g_assert_cmpint (a->n_live, ==, b->n_live);
  g_assert_cmpint (a->stars, ==, b->stars);
  g_assert_cmpint (a->last_u, ==, b->last_u);
  g_assert_cmpint (a->last_v, ==, b->last_v);
  g_assert_cmpint (a->force, ==, b->force);
  g_assert_cmpuint (a->film_index, ==, b->film_index);
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    g_assert_cmpfloat (a->properties[i], ==, b->properties[i]);
  for (int i = 0; i < a->n_live; i++)
    g_assert_cmphex (a->tags[i] & WG_TAG_OFF, ==, b->tags[i] & WG_TAG_OFF);
  g_assert_cmpmem (a->slots, n_slots * sizeof (WgSlot), b->slots, n_slots * sizeof (WgSlot));
  if (a->field != NULL)
    g_assert_cmpmem (a->field, wg_sim_count_pixels (a) / 2, b->field, wg_sim_count_pixels (b) / 2);
  g_assert_cmpmem (a->pixels, wg_sim_count_pixels (a), b->pixels, wg_sim_count_pixels (b));
}

void
test_assert_same_state (const WgSimState *a, const WgSimState *b)
{
  g_assert_cmpuint (a->step, ==, b->step);
  g_assert_cmpint (a->engine, ==, b->engine);
  g_assert_cmpuint (a->n_textures, ==, b->n_textures);
  g_assert_cmpmem (&a->random, sizeof a->random, &b->random, sizeof b->random);
  for (guint i = 0; i < a->n_textures; i++)
    test_assert_same_sim (a->textures[i], b->textures[i]);
}

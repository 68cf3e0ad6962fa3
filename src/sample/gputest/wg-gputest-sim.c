/* Every stage of every kind of moving texture. */
#include "sample/gputest/wg-gputest.h"
#include "sim/wg-timeline.h"
#include "unreal/water/wg-sim-view.h"

#define SIDE 64
#define N_SLOTS 20
#define N_STEPS 25

static WgImage *
make_noise (GRand *random, const WgColour *palette)
{
  WgImage *image = wg_image_new_indexed (SIDE, SIDE, palette);

  for (int i = 0; i < SIDE * SIDE; i++)
    image->indices[i] = g_rand_int (random);
  return image;
}

static WgSimSpec *
make_spec (WgSimKind kind)
{
  static const int properties[][2] = {
    { WG_SIM_NUM_DROPS, N_SLOTS },   { WG_SIM_NUM_SPARKS, N_SLOTS }, { WG_SIM_SPARKS_LIMIT, 256 },
    { WG_SIM_WAVE_AMP, 200 },        { WG_SIM_RENDER_HEAT, 230 },    { WG_SIM_PHONG_SIZE, 32 },
    { WG_SIM_HORIZ_PAN_SPEED, 255 },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (kind);
  WgSimSpec *spec = wg_sim_spec_new (kind, "Test", SIDE, SIDE);

  wg_sim_fill_water_palette (spec->palette);
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    if (wg_sim_property_applies (properties[i][0], kind))
      wg_sim_spec_set (spec, properties[i][0], properties[i][1]);
  for (int i = 0; i < N_SLOTS && kind <= WG_SIM_FIRE; i++)
    wg_sim_spec_set_slot (spec, i,
                          &(WgSlot){ i,
                                     { 250 },
                                     g_rand_int_range (random, 0, SIDE / 2),
                                     g_rand_int_range (random, 0, SIDE / 2),
                                     9,
                                     9,
                                     9,
                                     9 },
                          NULL);
  for (int i = 0; i < WG_SIM_N_ROLES; i++)
    {
      g_autoptr (WgImage) noise = make_noise (random, spec->palette);

      if (kind == WG_SIM_ANIMATION)
        wg_sim_spec_add_frame (spec, "Test.Frame", noise, i + 1);
      else if (kind == WG_SIM_ICE || (kind == WG_SIM_WET && i == WG_SIM_SOURCE))
        wg_sim_input_set (&spec->inputs[i], "Test.Noise", noise, WG_SIM_NONE);
    }
  return spec;
}

static void
compare (WgGputest *test, const WgSimScene *scene, const char *what, const WgZoom *camera)
{
  g_autofree char *kind = g_ascii_strdown (wg_sim_kind_get_name (scene->frame->sim->kind), -1);
  g_autofree char *name =
      g_strjoin (" ", wg_sim_kind_is_water (scene->frame->sim->kind) ? "water" : "simulation", kind,
                 what, scene->relief ? "relief" : NULL, NULL);

  wg_gputest_compare_view (test, name, &wg_sim_view, scene, &WG_VIEW_SETTINGS_DEFAULT, camera);
}

void
wg_gputest_run_sim (WgGputest *test)
{
  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgSimSpec) spec = make_spec (kind);
      g_autoptr (WgTimeline) timeline = wg_timeline_new (&spec, 1, 1, WG_ENGINE_UT436, NULL);

      wg_timeline_seek (timeline, N_STEPS, NULL, NULL);
      g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
      for (guint i = 0; i < frame->n_stages; i++)
        for (int relief = FALSE; relief <= wg_stage_is_plane (frame->stages[i]); relief++)
          compare (test,
                   &(WgSimScene){ frame, frame->stages[i], .relief = relief, .pinned = WG_NO_SPOT },
                   wg_stage_get_name (frame->stages[i]), NULL);
      compare (test,
               &(WgSimScene){ frame, WG_ALL_STAGES, .markers = TRUE,
                              .pinned = { WG_STAGE_RESULT, 30, 30 } },
               "side by side", &(WgZoom){ 4.3 });
    }
}

/* Made-up textures for the simulation's tests and benchmark. */
#pragma once

#include "unreal/water/wg-sim-export.h"

WgImage *test_noise (GRand *rand, int width, int height);
/* Random settings and inputs, and `n_slots` drops or sparks of random types. */
WgSimSpec *test_random_spec (GRand *rand, WgSimKind kind, int width, int height, int n_slots);
/* Of one texture. */
WgTimeline *test_timeline (WgSimSpec *spec);
void test_seek (WgTimeline *timeline, guint step);
/* It is 16 × 8, and always the same for a kind. An Ice has a Fire as its glass. */
WgTimeline *test_small_timeline (WgSimKind kind, WgEngine engine);
/* `relative` is in the test's scratch folder. */
void test_save_step (WgTimeline *timeline, guint step, WgSimForm form, const char *relative);

/* Compares all that a step reads or writes. */
void test_assert_same_sim (const WgSim *a, const WgSim *b);
void test_assert_same_state (const WgSimState *a, const WgSimState *b);

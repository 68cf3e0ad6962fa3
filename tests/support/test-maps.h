/* Maps with something in their lumps, for the tests of maps and for the mutation test. */
#pragma once

#include "support/test-files.h"

/* Packs values little-endian by a format of b, h, i (ints), f (doubles) and s (a string and its
 * NUL). */
GBytes *test_pack (const char *format, ...);
GBytes *test_text (const char *text);

/* An Apex map whose plan is still open to change. Body 0, "Bay", is WB over W., at height -8 from
 * tile (2, 3); body 1, "pond", is BB at height 40 from tile (-4, 0). */
void test_plan_water (WgBspPlan *plan, gboolean waves);
GBytes *test_build_water_map (void);
/* Slot 0 is "{fence", 8 x 8 with index 4 i + 3 at texel i; slot 1 is empty; slot 2, "far", is in a
 * WAD. Version 30 has the palette of test_pattern (). */
GBytes *test_build_textured_map (guint version);
/* Holds a.txt (stored) and b.txt (deflated), each "hello". */
GBytes *test_build_zip (void);
/* Materials "brick" and "glass", and that zip as its pakfile. */
GBytes *test_build_source_map (void);
/* A Source map with those materials, whose plan is still open to change. It has four entities: the
 * world, the door "gate", a button that targets it, and a door whose model is missing. Of its two
 * faces, the first is brick in 2 x 2 samples of red light, and the second glass in one of dim
 * green. Its static props are a barrel, a cart and a barrel, at an x of 0, 100 and 200. */
void test_plan_town (WgBspPlan *plan);

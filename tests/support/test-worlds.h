/* A room in any family of map, for the tests of maps in 3D and for the mutation test. */
#pragma once

#include "sample/wg-world-builder.h"
#include "support/test-files.h"

/* The room is 256 x 256 x 128 from the origin, and is lit evenly with 200 of 255. Its faces are the
 * walls at y = 0, x = 256, y = 256 and x = 0, the floor, and a sky. Model 1 is a door that stands
 * before the wall at x = 256 once its origin has moved it, and model 2 is a trigger. Its entities
 * are the world, a start that faces the door from (64, 128), the door "gate", the trigger that
 * targets it, and a light at (128, 160, 64). The materials are 16 texels a side. */
enum
{
  TEST_ROOM_FLOOR = 4,
  TEST_ROOM_SKY,
  TEST_ROOM_DOOR, /* its first face; the one that the start sees is three further on */
};

typedef struct
{
  const char *magic;
  guint version;
  gboolean is_unlit;
  const char *wall; /* these three are names of materials, or NULL for "wall", "floor", "door" */
  const char *floor;
  const char *door;
  const char *keys;   /* more of the door's, as text; may be NULL */
  WgImage *picture;   /* that every material has in the map; may be NULL */
  guint32 door_flags; /* as in a WgFacePlan */
  gboolean has_hill;  /* the floor rises to 32 in its middle, where the family has curves */
} TestRoom;

/* The plan is still open to change. */
void test_plan_room (WgBspPlan *plan, const TestRoom *room);
GBytes *test_build_room (const TestRoom *room);
/* Returns an indexed picture of 16 x 16 whose texels all have `index`, which stands for `colour`.
 */
WgImage *test_plain_picture (int index, WgColour colour);

/* Returns the middle pixel of what `render` draws of a map with these options. */
WgColour test_look (const char *map, const char *options);

#define test_assert_colour(colour, red, green, blue)                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    WgColour seen_ = (colour);                                                                     \
    g_assert_cmpfloat_with_epsilon ((double) WG_RED (seen_), red, 4);                              \
    g_assert_cmpfloat_with_epsilon ((double) WG_GREEN (seen_), green, 4);                          \
    g_assert_cmpfloat_with_epsilon ((double) WG_BLUE (seen_), blue, 4);                            \
  }                                                                                                \
  G_STMT_END

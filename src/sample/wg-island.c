#include "sample/wg-island.h"

#include "sample/wg-water-builder.h"

/* clang-format off */
static const char *const north_sea[] = {
  "........BBBBBBBBBBBBBB........",
  ".....BBBWWWWWWWWWWWWWWBBB.....",
  "...BBWWWWWWWWWWWWWWWWWWWWBB...",
  "..BWWWWWWWW...WWWWW..WWWWWWB..",
  ".BWWWWWW.......WWW.....WWWWWB.",
  ".BWWWW..........W.......WWWWB.",
  "BWWWW....................WWWWB",
  "BWWW......................WWWB",
  "BWWW.....................WWWWB",
  NULL,
};
static const char *const west_sea[] = {
  "BWWWW..........",
  "BWWWWW.........",
  "BWWWWWWW.......",
  "BWWWWWW........",
  ".BWWWW.........",
  ".BWWWWW........",
  "..BWWWWWW....WW",
  "...BBWWWWWWWWWW",
  ".....BBBWWWWWWW",
  "........BBBBBBB",
  NULL,
};
static const char *const east_sea[] = {
  ".........WWWWWB",
  "..........WWWWB",
  "...........WWWB",
  "..........WWWWB",
  "..WW.....WWWWB.",
  ".WWWW..WWWWWWB.",
  "WWWWWWWWWWWWB..",
  "WWWWWWWWWWBB...",
  "WWWWWWWBBB.....",
  "BBBBBBB........",
  NULL,
};
static const char *const lake[] = {
  ".WWW..",
  "WWBBW.",
  "WWBBWW",
  ".WWWW.",
  NULL,
};
static const char *const tarn[] = { "WW.", "WWW", NULL };
/* clang-format on */

static const WgBodyPlan bodies[] = {
  { "north_sea", "made_up/open_sea", -8, -15, 1, north_sea },
  { "west_sea", "made_up/reef", -8, -15, -9, west_sea },
  { "east_sea", "made_up/shallows", -8, 0, -9, east_sea },
  { "crater_lake", "made_up/fresh_water", 1400, -6, -1, lake },
  { "high_tarn", "made_up/melt_water", 2600, 3, 0, tarn },
};

GBytes *
wg_island_build (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 51 };

  wg_water_build (&plan, bodies, G_N_ELEMENTS (bodies),
                  "Made up for the Waterglass sample. Not game data.", TRUE);
  return wg_bsp_build (&plan);
}

#include "sample/wg-island.h"

#include "sample/wg-noise.h"
#include "sample/wg-water-builder.h"
#include "sample/wg-world-builder.h"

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

#define TILE WG_WATER_PLAN_NODE_SIZE
#define COLUMNS 30
#define ROWS 20
#define TILES_A_MESH 5

/* The ground's height at the middle of each tile, from the south-west corner. */
static float levels[ROWS][COLUMNS];

/* Returns how many tiles away the nearest of a body's is. */
static int
measure_distance (const WgBodyPlan *body, int x, int y)
{
  int n_rows = (int) g_strv_length ((char **) body->rows), least = COLUMNS;

  for (int row = 0; row < n_rows; row++)
    for (int column = 0; body->rows[row][column] != '\0'; column++)
      if (body->rows[row][column] != '.')
        least = MIN (
            least, MAX (ABS (body->left + column - x), ABS (body->bottom + n_rows - 1 - row - y)));
  return least;
}

/* The ground dips below each body's tiles, and stands above them all round. */
static float
choose_level (int x, int y)
{
  float level = wg_length ((x + 0.5F) / 15, y / 9.5F) > 0.85F ? -500 : 600;

  for (gsize i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      int distance = measure_distance (&bodies[i], x, y);

      if (distance == 0)
        return bodies[i].height - 250;
      if (level > 0)
        level = fmaxf (level, bodies[i].height + 1400 - 600.0F * distance);
    }
  return level;
}

static double
get_height (double x, double y)
{
  float column = CLAMP (x / TILE + (COLUMNS - 1) / 2.0, 0, COLUMNS - 1.001),
        row = CLAMP (y / TILE + (ROWS - 1) / 2.0, 0, ROWS - 1.001), height = 0;

  for (int i = 0; i < 4; i++)
    height += levels[(int) row + i / 2][(int) column + i % 2] *
              wg_ease (1 - i % 2, i % 2, column - floorf (column)) *
              wg_ease (i < 2, i >= 2, row - floorf (row));
  return height + 140 * wg_noise (column / COLUMNS, row / ROWS, 18, 12, 3, 5);
}

/* The game's textures are not in its maps, so the colours of the land are in its light. */
static WgColour
light (WgVector point, WgVector up)
{
  WgVector normal =
      wg_vector_unit ((WgVector){ point.z - get_height (point.x + 100, point.y),
                                  point.z - get_height (point.x, point.y + 100), 100 });
  WgVector colour = { 40, 90, 140 };
  const struct
  {
    float from, to;
    WgVector colour;
  } zones[] = { { -420, -40, { 240, 218, 160 } },
                { 120, 380, { 120, 180, 90 } },
                { 2000, 2900, { 205, 195, 185 } } };

  for (gsize i = 0; i < G_N_ELEMENTS (zones); i++)
    colour = wg_vector_add_scaled (colour, wg_vector_subtract (zones[i].colour, colour),
                                   wg_ease (zones[i].from, zones[i].to, point.z));
  colour = wg_vector_scale (
      colour,
      0.6 + 0.4 * fmax (wg_vector_dot (normal, wg_vector_unit ((WgVector){ -2, -1, 3 })), 0));
  return WG_RGB (colour.x, colour.y, colour.z);
}

static void
add_land (WgBspPlan *plan)
{
  static const WgMaterialPlan ground = { "made_up/ground", 512, 512 };
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (WgFacePlan));

  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++)
      {
        double x = (column - COLUMNS / 2.0) * TILE, y = (row - ROWS / 2.0) * TILE,
               side = TILES_A_MESH * TILE;
        WgFacePlan face = { { { x, y + side }, { x + side, y + side }, { x, y } },
                            .cells = 4 * TILES_A_MESH };

        levels[row][column] = choose_level (column - COLUMNS / 2, row - ROWS / 2);
        if (row % TILES_A_MESH == 0 && column % TILES_A_MESH == 0)
          g_array_append_val (faces, face);
      }
  wg_world_build (plan, &(WgWorldPlan){ (WgFacePlan *) faces->data, faces->len, &ground, 1, NULL,
                                        0.5, light, get_height, 256, 4 });
}

GBytes *
wg_island_build (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 51 };

  wg_water_build (&plan, bodies, G_N_ELEMENTS (bodies),
                  "Made up for the Waterglass sample. Not game data.", TRUE);
  add_land (&plan);
  return wg_bsp_build (&plan);
}

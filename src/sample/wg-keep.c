#include "sample/wg-keep.h"

#include "image/wg-resample.h"
#include "model/wg-space.h"
#include "sample/wg-paint.h"
#include "sample/wg-quantise.h"
#include "sample/wg-world-builder.h"

#define PICTURE_SIDE 128
#define MASK_INDEX 255
#define WALL_HEIGHT 224

enum
{
  STONE,
  COBBLES,
  BRICKS,
  MARBLE,
  PLANKS,
  GRATE,
  WATER,
  SKY,
  TRIGGER,
};

typedef struct
{
  WgBox box;
  int material;
  int model;
} Block;

/* The first crate is the one that the revision moves. */
static const Block blocks[] = {
  { { { 96, 96, 0 }, { 160, 160, 64 } }, PLANKS },
  { { { 168, 120, 0 }, { 216, 168, 48 } }, PLANKS },
  { { { -192, 176, 0 }, { -160, 208, 144 } }, BRICKS },
  { { { -32, 176, 0 }, { 0, 208, 144 } }, BRICKS },
  { { { 128, 176, 0 }, { 160, 208, 144 } }, BRICKS },
  { { { 288, 176, 0 }, { 320, 208, 144 } }, BRICKS },
  { { { -384, 168, 144 }, { 384, 288, 160 } }, PLANKS },
  { { { -32, -128, 0 }, { 160, -112, 24 } }, MARBLE },
  { { { -32, 0, 0 }, { 160, 16, 24 } }, MARBLE },
  { { { -32, -112, 0 }, { -16, 0, 24 } }, MARBLE },
  { { { 144, -112, 0 }, { 160, 0, 24 } }, MARBLE },
  { { { 48, -72, 0 }, { 80, -40, 72 } }, MARBLE },
  { { { 352, -96, 0 }, { 384, -64, 144 } }, BRICKS },
  { { { 352, 64, 0 }, { 384, 96, 144 } }, BRICKS },
  { { { 352, -112, 144 }, { 384, 112, 168 } }, MARBLE },
  { { { 368, -64, 0 }, { 376, 64, 144 } }, PLANKS, 1 },
  { { { 376, 120, 48 }, { 384, 136, 64 } }, MARBLE, 2 },
  { { { 0, 192, 0 }, { 128, 193, 128 } }, GRATE, 3 },
  { { { -16, -112, 1 }, { 144, 0, 18 } }, WATER, 4 },
  { { { 256, -64, 0 }, { 352, 64, 96 } }, TRIGGER, 5 },
};
static const WgBox yard = { { -384, -288, 0 }, { 384, 288, WALL_HEIGHT } };
static const WgVector lamps[] = { { -96, 248, 112 }, { 224, 248, 112 } };

/* Returns how far along `way` a ray is inside a box, from `enter` to the result. */
static double
find_exit (const WgBox *box, WgVector from, WgVector way, double *enter)
{
  const double mins[] = { WG_XYZ (box->mins) }, maxs[] = { WG_XYZ (box->maxs) },
               start[] = { WG_XYZ (from) }, steps[] = { WG_XYZ (way) };
  double exit = INFINITY;

  *enter = 0;
  for (int i = 0; i < 3; i++)
    {
      double a = (mins[i] - start[i]) / steps[i], b = (maxs[i] - start[i]) / steps[i];

      *enter = fmax (*enter, fmin (a, b));
      exit = fmin (exit, fmax (a, b));
    }
  return exit;
}

static gboolean
sees_the_sun (WgVector point, WgVector sun)
{
  double enter;

  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    if (blocks[i].model == 0 && find_exit (&blocks[i].box, point, sun, &enter) > enter)
      return FALSE;
  return point.z + sun.z * find_exit (&yard, point, sun, &enter) > WALL_HEIGHT - 1;
}

static WgColour
light (WgVector point, WgVector normal)
{
  WgVector sun = wg_vector_unit ((WgVector){ -0.5, -0.4, 0.75 }),
           sum = wg_vector_scale ((WgVector){ 108, 116, 136 }, 1 + 0.15 * normal.z);

  point = wg_vector_add_scaled (point, normal, 2);
  if (sees_the_sun (point, sun))
    sum = wg_vector_add_scaled (sum, (WgVector){ 210, 185, 130 },
                                fmax (wg_vector_dot (sun, normal), 0));
  for (gsize i = 0; i < G_N_ELEMENTS (lamps); i++)
    {
      WgVector way = wg_vector_subtract (lamps[i], point);

      sum = wg_vector_add_scaled (sum, (WgVector){ 230, 140, 50 },
                                  fmax (wg_vector_dot (wg_vector_unit (way), normal), 0) *
                                      fmax (1 - wg_vector_length (way) / 190, 0));
    }
  return WG_RGB (fmin (sum.x, 255), fmin (sum.y, 255), fmin (sum.z, 255));
}

/* Takes ownership of `painted`. GoldSrc's holes have the last index, where Unreal's have the first.
 */
static WgMaterialPlan
make_material (const char *name, WgImage *painted)
{
  g_autoptr (WgImage) large = painted, small = wg_image_shrink (large, PICTURE_SIDE);
  WgImage *picture = wg_quantise (small);

  if (name[0] == '{')
    {
      for (gsize i = 0; i < wg_image_count_texels (picture); i++)
        picture->indices[i]--;
      memmove (picture->palette, picture->palette + 1, MASK_INDEX * sizeof (WgColour));
      picture->palette[MASK_INDEX] = WG_RGB (0, 0, 255);
    }
  return (WgMaterialPlan){ name, picture->width, picture->height, picture };
}

static WgImage *
paint_plain (WgColour colour)
{
  WgImage *image = wg_image_new_rgba (16, 16);

  for (gsize i = 0; i < wg_image_count_texels (image); i++)
    image->colours[i] = colour;
  return image;
}

static char *
write_entities (gboolean revised)
{
  static const char *const entities[] = {
    "worldspawn|message|Made up for the Waterglass sample. Not game data.",
    "info_player_start|origin|-250 -190 44|angle|32",
    "func_door|model|*1|targetname|gate|speed|100",
    "func_button|model|*2|target|gate",
    "func_wall|model|*3|rendermode|4|renderamt|255",
    "func_water|model|*4|rendermode|2|renderamt|170",
    "trigger_once|model|*5|target|lamps",
    "light|targetname|lamps|origin|-96 248 112",
    "item_healthkit|origin|192 144 56",
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i <= G_N_ELEMENTS (entities); i++)
    {
      g_auto (GStrv) words = g_strsplit (i < G_N_ELEMENTS (entities) ? entities[i]
                                         : revised ? "light|targetname|lamps|origin|64 248 112"
                                                   : "light|targetname|lamps|origin|224 248 112",
                                         "|", -1);

      g_string_append_printf (text, "{\n\"classname\" \"%s\"\n", words[0]);
      for (char **word = words + 1; *word != NULL; word += 2)
        g_string_append_printf (text, "\"%s\" \"%s\"\n", word[0], word[1]);
      g_string_append (text, "}\n");
    }
  return g_string_free (text, FALSE);
}

GBytes *
wg_keep_build (gboolean revised)
{
  WgMaterialPlan materials[] = {
    make_material ("stone", wg_paint_stone_wall ()),
    make_material ("cobbles", wg_paint_cobbles ()),
    make_material ("bricks", wg_paint_bricks ()),
    make_material ("marble", wg_paint_marble ()),
    make_material ("planks", wg_paint_planks ()),
    make_material ("{grate", wg_paint_grate ()),
    make_material ("!water", paint_plain (WG_RGB (40, 130, 170))),
    make_material ("sky", paint_plain (WG_RGB (102, 153, 230))),
    make_material ("aaatrigger", paint_plain (WG_RGB (230, 90, 200))),
  };
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (WgFacePlan));
  g_autofree char *entities = write_entities (revised);
  g_auto (WgBspPlan) plan = { "\x1E", 30 };

  wg_face_plans_add_box (faces, yard.mins, yard.maxs, TRUE, (WgFacePlan){ .material = STONE });
  g_array_index (faces, WgFacePlan, 4).material = COBBLES;
  g_array_index (faces, WgFacePlan, 5).material = SKY;
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    {
      WgVector shift = revised && i == 0 ? (WgVector){ -176, -24, 0 } : (WgVector){ 0 };

      wg_face_plans_add_box (faces, wg_vector_add (blocks[i].box.mins, shift),
                             wg_vector_add (blocks[i].box.maxs, shift), FALSE,
                             (WgFacePlan){ .material = blocks[i].material, blocks[i].model });
    }
  wg_world_build (&plan, &(WgWorldPlan){ (WgFacePlan *) faces->data, faces->len, materials,
                                         G_N_ELEMENTS (materials), entities, 1, light });
  for (gsize i = 0; i < G_N_ELEMENTS (materials); i++)
    wg_image_unref (materials[i].picture);
  return wg_bsp_build (&plan);
}

#include "support/test-worlds.h"

#include "support/test-cli.h"

static WgColour
light_evenly (WgVector point, WgVector normal)
{
  return WG_RGB (200, 200, 200);
}

static double
get_hill_height (double x, double y)
{
  return 32 * (1 - fabs (x / 128 - 1)) * (1 - fabs (y / 128 - 1));
}

void
test_plan_room (WgBspPlan *plan, const TestRoom *room)
{
  const WgMaterialPlan materials[] = { { room->wall ?: "wall", 16, 16, room->picture },
                                       { room->floor ?: "floor", 16, 16, room->picture },
                                       { room->door ?: "door", 16, 16, room->picture },
                                       { "sky", 16, 16, room->picture } };
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (WgFacePlan));
  g_autofree char *entities = g_strdup_printf (
      "{\"classname\" \"worldspawn\" \"wad\" \"\\\\tools\\\\mine.wad;c:\\\\lost.wad\"}\n"
      "{\"classname\" \"info_player_start\" \"origin\" \"64 128 24\"}\n"
      "{%s \"classname\" \"func_door\" \"targetname\" \"gate\" \"model\" \"*1\" \"origin\" \"224 "
      "128 0\"}\n"
      "{\"classname\" \"trigger_once\" \"target\" \"gate\" \"model\" \"*2\"}\n"
      "{\"classname\" \"light\" \"origin\" \"128 160 64\"}\n",
      room->keys ?: "");

  *plan = (WgBspPlan){ room->magic, room->version };
  wg_face_plans_add_box (faces, (WgVector){ 0 }, (WgVector){ 256, 256, 128 }, TRUE,
                         (WgFacePlan){ 0 });
  wg_face_plans_add_box (faces, (WgVector){ 0, -32, 0 }, (WgVector){ 16, 32, 112 }, FALSE,
                         (WgFacePlan){ .material = 2, 1, room->door_flags });
  wg_face_plans_add_box (faces, (WgVector){ 96, 32, 0 }, (WgVector){ 112, 192, 112 }, FALSE,
                         (WgFacePlan){ .model = 2 });

  WgFacePlan *own = (WgFacePlan *) faces->data;
  own[TEST_ROOM_FLOOR].material = 1;
  own[TEST_ROOM_FLOOR].cells = room->has_hill ? 4 : 0;
  own[TEST_ROOM_SKY].material = 3;
  own[TEST_ROOM_SKY].flags = 4;
  wg_world_build (plan,
                  &(WgWorldPlan){ own, faces->len, materials, G_N_ELEMENTS (materials), entities,
                                  0.25, room->is_unlit ? NULL : light_evenly, get_hill_height, 4 });
}

GBytes *
test_build_room (const TestRoom *room)
{
  g_auto (WgBspPlan) plan;

  test_plan_room (&plan, room);
  return wg_bsp_build (&plan);
}

WgImage *
test_plain_picture (int index, WgColour colour)
{
  WgImage *image = wg_image_new_indexed (16, 16, NULL);

  memset (image->indices, index, wg_image_count_texels (image));
  image->palette[index] = colour;
  return image;
}

WgColour
test_look (const char *map, const char *options)
{
  g_autofree char *line = g_strdup_printf ("render %s -o @a.png --size 64x64 %s", map, options);

  test_expect (0, test_run_line (&(TestConfines){ NULL }, g_strstrip (line)));

  g_autoptr (WgImage) image = test_load_png (test_path ("a.png"));
  return wg_image_get_colour (image, image->width / 2, image->height / 2);
}

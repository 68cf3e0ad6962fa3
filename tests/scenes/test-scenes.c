/* Scenes of our own making: reading, saving, what is reported, and what is drawn. */
#include "image/png/wg-png.h"
#include "render/cpu/wg-cpu.h"
#include "sample/wg-showroom.h"
#include "scenes/nova/wg-obj.h"
#include "scenes/view/wg-scene-model.h"
#include "scenes/view/wg-scene-view.h"
#include "support/test-cli.h"
#include "support/test-sync.h"

#define RED WG_RGB (255, 0, 0)
#define GREEN WG_RGB (0, 255, 0)
#define BLUE WG_RGB (0, 0, 255)
#define YELLOW WG_RGB (255, 255, 0)

static WgScene *
open_path (const char *path)
{
  g_autoptr (WgSource) source = wg_source_open (path, NULL);
  WgScene *scene = wg_scene_open (source, NULL, NULL, NULL);

  g_assert_nonnull (scene);
  return scene;
}

/* Red and green above blue and yellow, with alpha that must never show. */
static void
write_quarters (const char *relative)
{
  g_autoptr (WgImage) image = wg_image_new_rgba (2, 2);

  memcpy (image->colours, (WgColour[]){ RED, GREEN & 0x80FFFFFF, BLUE, YELLOW & 0x00FFFFFF },
          4 * sizeof (WgColour));
  test_take (relative, wg_png_encode (image));
}

/* OBJECT, seen from 6 along +Z; or along -Z for a YAW of the other sign. */
static WgImage *
render (const char *object, double yaw)
{
  g_autofree char *objects = g_strdup_printf (
      "%s,{'Type':'camera','Name':'eye','Position':{'Y':50,'Z':%d},'Rotation':{'Y':%s1.5707964}}",
      object, yaw > 0 ? 6 : -6, yaw > 0 ? "" : "-");

  test_expect (0, test_run ("render", test_write_world (objects), "--camera", "EYE", "--unlit",
                            "--size", "101x101", "--backend", "cpu", "-o", test_path ("out.png")));
  return test_load_png (test_path ("out.png"));
}

static void
check_quarters (WgImage *picture, WgColour top_left, WgColour top_right, WgColour bottom_left)
{
  g_assert_cmphex (wg_image_get_colour (picture, 40, 40), ==, top_left);
  g_assert_cmphex (wg_image_get_colour (picture, 60, 40), ==, top_right);
  g_assert_cmphex (wg_image_get_colour (picture, 40, 60), ==, bottom_left);
  g_assert_cmphex (wg_image_get_colour (picture, 2, 2), ==, 0);
  wg_image_unref (picture);
}

#define AT "'Position':{'Y':50},'Texture':'quarters',"

static void
test_which_way_up (void)
{
  write_quarters ("host/textures/Quarters.PNG");
  check_quarters (render ("{" AT "'Type':'flatpicture'}", 1), RED, GREEN, BLUE);
  check_quarters (render ("{" AT "'Type':'flatpicture'}", -1), GREEN, RED, YELLOW);
  check_quarters (render ("{" AT "'Type':'cube'}", 1), BLUE, YELLOW, RED);
  check_quarters (render ("{" AT "'Type':'cube','TextureFace':5,'Color':'10,20,30,40'}", 1),
                  0x281E140A, 0x281E140A, 0x281E140A);
  check_quarters (render ("{" AT "'Type':'flatpicture','TextureScale':0.5,'ColorFade':0.5}", 1),
                  0xFF8080FF, 0xFF8080FF, 0xFF8080FF);
  /* The middle of the image faces +X, and turns with the sphere. */
  check_quarters (render ("{" AT "'Type':'sphere'}", 1), GREEN, GREEN, YELLOW);
  check_quarters (render ("{" AT "'Type':'sphere','Rotation':{'Y':-1.5707964}}", 1), GREEN, RED,
                  YELLOW);
}

/* Both back ends share their set-up, so it is held against rays cast in doubles. */
static void
test_pixels_are_the_rays (void)
{
  const char *name = "noise.png";
  g_autoptr (WgMesh) ring = wg_showroom_make_ring ();
  g_autofree char *mesh = wg_obj_write (ring);
  g_autoptr (WgNovaWorld) world = wg_showroom_make_world (
      &(WgShowroomTextures){ name, name, name, name, name, name, name, name });

  test_take ("textures/noise.png", test_noise_png (45, 27, 1));
  test_write_text ("models/" WG_SHOWROOM_MESH ".obj", mesh);

  g_autoptr (WgScene) scene = wg_scene_new (test_path ("worlds/showroom.json"), world, NULL);
  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (240, 160, &theme, &(WgZoom){ 0 });
  WgSceneViewSettings view = wg_scene_view_make_settings (scene);
  int seen[WG_NOVA_UNKNOWN] = { 0 }, wrong[WG_NOVA_UNKNOWN] = { 0 };

  wg_canvas_set_camera (
      canvas, &(WgCamera){ WG_AXES_Y_UP, .yaw = view.target.yaw - 0.3, view.target.pitch });
  view.shading = WG_SHADING_SURFACE;
  wg_scene_view.compose (canvas, &view, NULL);

  g_autoptr (WgImage) picture = wg_cpu_draw (canvas->drawing);
  for (int i = 0; i < picture->width * picture->height; i++)
    {
      WgSpot spot = wg_canvas_pick (canvas, i % picture->width, i / picture->width);
      const WgNovaObject *object = wg_scene_view_get_object (&view, spot);
      double level;

      if (object == NULL)
        continue;

      WgColour cast = wg_scene_view_sample (&view, spot, &level);
      seen[object->type]++;
      wrong[object->type] += abs ((int) WG_GREEN (cast) - (int) WG_GREEN (picture->colours[i])) > 1;
    }
  for (WgNovaType type = 0; type <= WG_NOVA_MESH; type++)
    {
      g_test_message ("%s: %d of %d", wg_nova_type_get_keyword (type), wrong[type], seen[type]);
      g_assert_cmpint (seen[type], >, 200);
      g_assert_cmpint (wrong[type], <=, seen[type] / 33);
    }
}

static void
test_blending (void)
{
  const char *path =
      test_write_world ("{'Type':'cube','Color':'#FF000080','Position':{'Y':50,'X':4}},"
                        "{'Type':'sphere','Color':'Blue','Position':{'Y':50,'X':8}},{'Type':'"
                        "camera','Name':'eye','Position':{'Y':50}}");
  g_autoptr (WgScene) scene = open_path (path);
  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (33, 33, &theme, &(WgZoom){ 0 });

  wg_scene_view.compose (
      canvas, &(WgSceneViewSettings){ scene, .camera = 3, WG_NO_OBJECT, WG_SHADING_UNLIT }, NULL);

  g_autoptr (WgImage) picture = wg_cpu_draw (canvas->drawing);
  g_assert_cmphex (wg_image_get_colour (picture, 16, 16), ==, WG_RGB (128, 0, 127));
}

static const char *
find_message (const TestRun *run, const char *severity, const char *node)
{
  JsonObject *found = test_json_find (run->json, severity, "node", node);

  return found != NULL ? json_object_get_string_member (found, "message") : NULL;
}

static void
test_reasons (void)
{
  g_autoptr (WgImage) indexed = test_pattern (4, 4);
  g_autoptr (GBytes) good = test_noise_png (4, 4, 1);

  test_write_text ("host/textures/photo.png", "\xFF\xD8\xFF\xE0 and so on");
  test_take ("host/textures/indexed.png", wg_png_encode (indexed));
  test_take ("host/textures/crc.png", test_patch (good, 30, 0));
  test_write_text ("host/models/bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");

  const char *path = test_write_world ("{'Name':'a','Type':'cube','Texture':'absent'},{'Name':'b','"
                                       "Type':'cube','Texture':'photo.png'},"
                                       "{'Name':'c','Type':'cube','Texture':'indexed.png'},{'Name':"
                                       "'d','Type':'cube','Texture':'../x.png'},"
                                       "{'Name':'e','Mesh':'bare','Texture':'crc.png'},{'Name':'f',"
                                       "'Mesh':'bare.obj'},{'Name':'g','Type':'torus'}");
  const TestRun *run = test_expect (1, test_run ("check", path, "--json"));
  test_assert_contains (find_message (run, "warnings", "a"), "absent.png");
  test_assert_contains (find_message (run, "problems", "b"), "really a JPEG");
  test_assert_contains (run->text, "Nova would not load it. Its colour type is 3");
  test_assert_contains (find_message (run, "warnings", "d"), "no folder");
  test_assert_contains (find_message (run, "warnings", "e"), "top left texel");
  test_assert_contains (find_message (run, "warnings", "f"), "without “.obj”");
  test_assert_contains (find_message (run, "warnings", "g"), "torus");

  g_autoptr (WgScene) scene = open_path (path);
  g_assert_nonnull (wg_scene_get_face_texture (scene, wg_nova_world_find (scene->world, 3), 0));
  g_assert_true (wg_scene_get_asset (scene, wg_nova_world_find (scene->world, 5), WG_ASSET_TEXTURE)
                     ->nova_reads);
  g_assert_null (wg_scene_get_face_texture (scene, wg_nova_world_find (scene->world, 5), 0));

  test_assert_contains (
      test_expect (2, test_run ("list", test_write_text ("cut.json",
                                                         "{\n\"Objects\": [\n{\"Type\" \"cube\"")))
          ->err,
      "Line 3: “\"” stands where a colon should be");
}

static void
test_fields_know_their_bytes (void)
{
  const char *path = test_write_text (
      "w.json", test_json ("{ 'objects': [ { 'name': 'Box', 'textureScale': 2.50 } ] }"));
  JsonObject *field =
      test_json_find (test_expect (0, test_run ("show", path, "box", "--json"))->json, "fields",
                      "name", "TextureScale");

  g_assert_cmpfloat (json_object_get_double_member (field, "value"), ==, 2.5);
  g_assert_cmpint (json_object_get_int_member (field, "offset"), ==, 48);
  g_assert_cmpint (json_object_get_int_member (field, "size"), ==, 4);
  g_assert_cmpstr (json_object_get_string_member (
                       test_expect (0, test_run ("list", path, "--json"))->json, "format"),
                   ==, "scene");
}

static void
test_saving_keeps_everything (void)
{
  const char *path = test_write_text (
      "worlds/w.json",
      test_json ("{'Mine':[1e3,{'a':null}],'Physics':{'engine':'old'},'Objects':[{'Type':'cube'},{'"
                 "Type':'flatpicture','Shiny':true,'Position':{'x':1,'W':2}},"
                 "{'Type':'torus','Name':'\\u00e9\\ud83d\\ude00<'},{'Type':'camera','"
                 "FollowTargetId':3}],'Joints':[{'BodyA':1,'BodyB':2},{'BodyA':2,'BodyB':3}]}"));
  g_autoptr (WgScene) scene = open_path (path);
  g_autoptr (WgNovaWorld) less = wg_nova_world_remove (scene->world, 1);
  g_autoptr (WgScene) edited = wg_scene_derive (scene, less, NULL);

  g_assert_true (wg_scene_save (edited, path, NULL, NULL));

  g_autoptr (WgScene) saved = open_path (path);
  g_autofree char *text = wg_nova_world_write (saved->world, WG_NOVA_COMPACT);
  static const char *const parts[] = {
    "{'Name':'w',",
    "'Mine':[1e3,{'a':null}]}",
    "'Restitution':0,'engine':'old'}",
    "'Position':{'X':1,'Y':0,'Z':0,'W':2}",
    "'RotateSpeed':0,'Collides':false",
    "'Shiny':true",
    "'Id':2,'Name':'\\u00E9\\uD83D\\uDE00\\u003C','Type':'torus'",
    "'FollowTargetId':2",
    "'Joints':[{'Id':6,'Kind':'ballsocket','BodyA':1,'BodyB':2,"
  };
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    test_assert_contains (text, test_json (parts[i]));
  g_assert_cmpuint (wg_json_count (wg_json_get (saved->world->json, "Joints")), ==, 1);
}

/* Waterglass 0.1.0 wrote the file, which stays as it is for good. It lies where a saved scene
 * does, and then where one that was joined does. */
static void
test_world_of_0_1_0 (void)
{
  static const char *const places[][3] = {
    { "saved/worlds/yard.json", "saved/textures/planks.png", "saved/models/sail.obj" },
    { "joined/world.json", "joined/received/textures/planks.png", "joined/received/sail.obj" },
  };
  g_autoptr (GBytes) sample =
      test_read (g_test_get_filename (G_TEST_DIST, "tests/scenes/world-0.1.0.json", NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      const char *path = test_take (places[i][0], g_bytes_ref (sample));

      test_take (places[i][1], test_noise_png (4, 4, 1));
      test_write_text (places[i][2], test_square_obj (1, 0));
      g_assert_cmpstr (test_expect (0, test_run ("check", path))->err, ==, "");

      g_autoptr (WgScene) scene = open_path (path);
      g_autofree char *text = wg_nova_world_write (scene->world, 0);
      const WgNovaObject *crate = wg_nova_world_find (scene->world, 1);
      g_assert_cmphex (crate->colour, ==, WG_RGB (255, 128, 64));
      g_assert_cmpint (crate->filter, ==, WG_NOVA_MIPMAPPED);
      g_assert_nonnull (wg_scene_get_face_texture (scene, crate, 0));
      g_assert_nonnull (wg_scene_get_mesh (scene, wg_nova_world_find (scene->world, 2)));
      g_assert_cmpstr (text, ==, g_bytes_get_data (sample, NULL));
    }
}

static void
test_saving_elsewhere_takes_the_files (void)
{
  g_autoptr (WgImage) pattern = test_pattern (8, 8);
  g_autoptr (WgAsset) lent = wg_asset_new_for_image ("Wall/../Brick", pattern);
  g_autoptr (WgScene) lone =
      open_path (test_write_text ("anywhere/Square.OBJ", test_square_obj (1, 0)));
  g_autoptr (WgNovaWorld) world = wg_nova_world_put (
      lone->world, wg_nova_object_with (lone->world->objects->pdata[0], "Texture",
                                        wg_json_new (WG_JSON_STRING, lent->name)));
  g_autoptr (WgScene) scene = wg_scene_derive (lone, world, lent);

  g_assert_true (wg_scene_save (scene, test_path ("nova/worlds/mine.json"), NULL, NULL));

  g_autoptr (WgScene) saved = open_path (test_path ("nova/worlds/mine.json"));
  const WgAsset *texture = wg_scene_get_face_texture (saved, saved->world->objects->pdata[0], 0);
  g_assert_true (texture->nova_reads);
  g_assert_true (g_str_has_prefix (wg_source_get_path (texture->source),
                                   test_path ("nova/textures/Wall____Brick-")));
  g_assert_cmphex (wg_image_get_colour (texture->image, 3, 0), ==, test_pattern_colour (3));
  g_assert_cmpuint (wg_scene_get_mesh (saved, saved->world->objects->pdata[0])->triangles->len, ==,
                    2);

  /* A folder of any other name gets its own copies, though it could see those above it. */
  g_assert_true (wg_scene_save (scene, test_path ("nova/apart/mine.json"), NULL, NULL));
  g_assert_true (g_file_test (test_path ("nova/apart/models/Square.obj"), G_FILE_TEST_EXISTS));

  /* Another mesh of that name is neither replaced nor silently taken for ours. */
  test_write_text ("other/models/Square.obj", test_square_obj (2, 0));
  g_assert_false (wg_scene_save (scene, test_path ("other/worlds/mine.json"), NULL, NULL));
  g_assert_false (g_file_test (test_path ("other/worlds"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (test_path ("other/textures"), G_FILE_TEST_EXISTS));
}

static void
test_texture_on_a_shape (void)
{
  test_expect (0, test_run ("render", test_take ("Pack.utx", test_build_package (69)), "Wall.Brick",
                            "--shape", "sphere", "--unlit", "--size", "64x64", "--backend", "cpu",
                            "-o", test_path ("out.png")));

  g_autoptr (WgImage) picture = test_load_png (test_path ("out.png"));
  WgColour middle = wg_image_get_colour (picture, 32, 32);
  g_assert_cmphex (middle, ==, test_pattern_colour (WG_RED (middle)));
  g_assert_cmphex (wg_image_get_colour (picture, 0, 0), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scenes/which-way-up", test_which_way_up);
  g_test_add_func ("/scenes/pixels-are-the-rays", test_pixels_are_the_rays);
  g_test_add_func ("/scenes/blending", test_blending);
  g_test_add_func ("/scenes/reasons", test_reasons);
  g_test_add_func ("/scenes/fields-know-their-bytes", test_fields_know_their_bytes);
  g_test_add_func ("/scenes/saving-keeps-everything", test_saving_keeps_everything);
  g_test_add_func ("/scenes/world-of-0.1.0", test_world_of_0_1_0);
  g_test_add_func ("/scenes/saving-elsewhere-takes-the-files",
                   test_saving_elsewhere_takes_the_files);
  g_test_add_func ("/scenes/texture-on-a-shape", test_texture_on_a_shape);
  return g_test_run ();
}

#include "scenes/cli/wg-cli-scene.h"

#include "base/wg-text.h"
#include "scenes/view/wg-scene-view.h"
#include "scenes/wg-scene-node.h"
#include "scenes/wg-scene-object-node.h"

#define SHAPES "cube|ramp|pyramid|cylinder|cone|sphere|flatpicture"

static char *camera_name, *shape_name;
static gboolean unlit, checker;

const GOptionEntry wg_cli_scene_options[] = {
  { "camera", 0, 0, G_OPTION_ARG_STRING, &camera_name,
    N_ ("The camera of a scene to look through (none: see it whole)"), "NAME" },
  { "unlit", 0, 0, G_OPTION_ARG_NONE, &unlit,
    N_ ("A scene’s plain surface colours, on a transparent background") },
  { "uv-checker", 0, 0, G_OPTION_ARG_NONE, &checker,
    N_ ("Put the UV checker in place of a scene’s textures") },
  { "shape", 0, 0, G_OPTION_ARG_STRING, &shape_name, N_ ("Draw a texture on this shape"), SHAPES },
  { 0 },
};

static gboolean
find_camera (const WgScene *scene, int *id)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < scene->world->objects->len; i++)
    {
      const WgNovaObject *object = scene->world->objects->pdata[i];

      if (object->type != WG_NOVA_CAMERA)
        continue;
      *id = object->id;
      if (wg_text_equal_blind (object->label, camera_name))
        return TRUE;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", object->label);
    }
  if (names->len > 0)
    wg_cli_fail (_ ("The scene has no camera called “%s”. It has: %s."), camera_name, names->str);
  else
    wg_cli_fail (_ ("The scene has no camera. Leave out --camera to see it whole."));
  return FALSE;
}

static void
compose (WgShot *shot, WgCanvas *canvas)
{
  shot->shading = unlit ? WG_SHADING_SURFACE : WG_SHADING_LIT;
  shot->checker = checker;
  wg_scene_view.compose (canvas, shot, &WG_VIEW_SETTINGS_DEFAULT);
}

gboolean
wg_cli_compose_scene (WgCli *cli, WgNode *node, WgCanvas *canvas)
{
  g_autoptr (GError) error = NULL;
  WgSceneNode *file = wg_scene_node_find_above (node);
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (file, &error);

  if (scene == NULL)
    {
      wg_cli_fail_with (node, error);
      return FALSE;
    }

  WgShot shot = wg_shot_make (scene);
  if (WG_IS_SCENE_OBJECT_NODE (node))
    shot.focus = wg_focus_find (
        scene, wg_nova_world_find (scene->world,
                                   wg_scene_object_node_get_id (WG_SCENE_OBJECT_NODE (node))));
  if (camera_name != NULL && !find_camera (scene, &shot.camera))
    return FALSE;
  wg_scene_node_check (file, cli->problems);
  compose (&shot, canvas);
  return TRUE;
}

gboolean
wg_cli_wants_shape (void)
{
  return shape_name != NULL;
}

gboolean
wg_cli_compose_shape (WgImage *image, gboolean smooth, WgCanvas *canvas)
{
  int type = wg_cli_choose ("--shape", shape_name, SHAPES);

  if (type < 0)
    return FALSE;

  g_autoptr (WgAsset) texture = wg_asset_new_for_image (NULL, image);
  g_autoptr (WgScene) scene =
      wg_scene_new_for_shape (type, texture, smooth ? WG_NOVA_BILINEAR : WG_NOVA_NEAREST, 1);
  WgShot shot = wg_shot_make (scene);
  compose (&shot, canvas);
  return TRUE;
}

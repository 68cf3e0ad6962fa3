#include "scenes/view/wg-scene-view-types.h"

#include "base/wg-text.h"
#include "core/pictures/wg-picture-request.h"
#include "core/pictures/wg-picture-view-types.h"
#include "scenes/view/wg-scene-view.h"
#include "scenes/wg-scene-node.h"
#include "scenes/wg-scene-object-node.h"

#include <glib/gi18n.h>

#define SHAPES "cube|ramp|pyramid|cylinder|cone|sphere|flatpicture"

/* The settings hold a reference on their scene. */
static void
settings_free (gpointer data)
{
  g_autofree WgSceneViewSettings *view = data;

  wg_scene_unref ((WgScene *) view->scene);
}

static WgSceneViewSettings *
settings_new (WgScene *scene, const WgRequest *request)
{
  WgSceneViewSettings view = wg_scene_view_make_settings (wg_scene_ref (scene));

  view.shading = wg_request_get_flag (request, "unlit") ? WG_SHADING_SURFACE : WG_SHADING_LIT;
  view.checker = wg_request_get_flag (request, "uv-checker");
  return g_memdup2 (&view, sizeof view);
}

static gboolean
find_camera (const WgScene *scene, const char *name, int *id, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < scene->world->objects->len; i++)
    {
      const WgNovaObject *object = scene->world->objects->pdata[i];

      if (object->type != WG_NOVA_CAMERA)
        continue;
      *id = object->id;
      if (wg_text_case_equal (object->label, name))
        return TRUE;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", object->label);
    }
  if (names->len > 0)
    return wg_fail (error, WG_ERROR_USAGE, _ ("The scene has no camera called “%s”. It has: %s."),
                    name, names->str);
  return wg_fail (error, WG_ERROR_USAGE,
                  _ ("The scene has no camera. Leave out --camera to see it whole."));
}

static gboolean
is_scene (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_scene (inspection) != NULL;
}

static gpointer
load_scene (const WgRequest *request, GError **error)
{
  WgScene *scene = wg_inspection_get_scene (request->inspection);
  const char *name = wg_request_get_text (request, "camera");
  int camera = WG_NO_OBJECT;

  if (name != NULL && !find_camera (scene, name, &camera, error))
    return NULL;

  WgSceneViewSettings *view = settings_new (scene, request);
  view->camera = camera;
  if (WG_IS_SCENE_OBJECT_NODE (request->node))
    view->target = wg_orbit_target_find (
        scene, wg_nova_world_find (scene->world, wg_scene_object_node_get_id (
                                                     WG_SCENE_OBJECT_NODE (request->node))));
  wg_scene_node_check (wg_scene_node_find_above (request->node), request->problems);
  return view;
}

static gpointer
load_shape (const WgRequest *request, GError **error)
{
  int type = wg_request_choose (request, "shape", SHAPES, error);
  const WgPicture *picture = type >= 0 ? wg_request_get_picture (request, error) : NULL;

  if (picture == NULL)
    return NULL;

  g_autoptr (WgAsset) texture =
      wg_asset_new_for_image (NULL, picture->mips[wg_request_get_integer (request, "mip", 0)]);
  g_autoptr (WgScene) scene = wg_scene_new_for_shape (
      type, texture, wg_request_get_flag (request, "smooth") ? WG_NOVA_BILINEAR : WG_NOVA_NEAREST,
      1);
  return settings_new (scene, request);
}

static const GOptionEntry options[] = {
  { "camera", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("The camera of a scene to look through (none: see it whole)"), "NAME" },
  { "unlit", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("A scene’s plain surface colours, on a transparent background") },
  { "uv-checker", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Put the UV checker in place of a scene’s textures") },
  { "shape", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Draw a texture on this shape"), SHAPES },
  { 0 },
};

const WgViewType wg_scene_view_type = {
  "scene",    N_ ("Scene"),  "wg-scene-symbolic", WG_RANK_WHOLE, is_scene,
  load_scene, settings_free, &wg_scene_view,      options,
};

const WgViewType wg_shape_view_type = {
  "shape",    N_ ("Shape"),  "wg-shape-symbolic", WG_RANK_TOOL + 40, wg_node_has_texels,
  load_shape, settings_free, &wg_scene_view,      options,           "shape",
};

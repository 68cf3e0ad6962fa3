#include "scenes/ui/wg-scene-adding.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "scenes/view/wg-scene-camera.h"
#include "scenes/wg-scene-import.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>

#define SPACING 2.5
#define PLACES_TRIED 400
#define LIGHT_HEIGHT 4

static WgScene *
get_scene (WgSceneManager *manager)
{
  return wg_scene_editor_get_scene (wg_scene_manager_get_editor (manager));
}

static gboolean
is_free (const WgScene *scene, WgVector place)
{
  for (guint i = 0; i < scene->n_drawn; i++)
    {
      WgBox box = WG_EMPTY_BOX;

      wg_scene_enclose (scene, scene->world->objects->pdata[i], &box);
      if (place.x + 1 > box.mins.x && place.x - 1 < box.maxs.x && place.z + 1 > box.mins.z &&
          place.z - 1 < box.maxs.z && place.y + 1 > box.mins.y && place.y - 1 < box.maxs.y)
        return FALSE;
    }
  return TRUE;
}

/* Along a spiral from `around`, so that a new object is not hidden inside another. */
static WgJsonValue *
find_place (const WgScene *scene, WgVector around)
{
  WgVector place = around;

  for (int i = 1; i < PLACES_TRIED && !is_free (scene, place); i++)
    {
      double angle = i * G_PI * (3 - sqrt (5)), reach = SPACING * sqrt (i) / 2;

      place = (WgVector){ round (2 * (around.x + reach * sin (angle))) / 2, around.y,
                          round (2 * (around.z + reach * cos (angle))) / 2 };
    }
  return wg_nova_vector_new ((float[]){ place.x, place.y, place.z });
}

static WgVector
find_middle (WgSceneManager *manager, double height)
{
  WgBox box = wg_orbit_target_find (get_scene (manager), NULL).box;

  return (WgVector){ round ((box.mins.x + box.maxs.x) / 2), height,
                     round ((box.mins.z + box.maxs.z) / 2) };
}

/* Takes ownership of `json` and `position`. `lent` may be NULL. */
static void
add_object (WgSceneManager *manager, WgJsonValue *json, WgJsonValue *position, WgAsset *lent)
{
  WgSceneEditor *editor = wg_scene_manager_get_editor (manager);
  const WgNovaWorld *world = wg_scene_editor_get_world (editor);
  g_autoptr (WgJsonValue) given = json, placed = wg_json_unplace (given);
  int id = wg_nova_world_get_free_id (world);

  wg_json_change (&placed, "Id", wg_json_new_int (id));
  wg_json_change (&placed, "Position", position);
  if (world->objects->len >= WG_MAX_SCENE_OBJECTS)
    {
      wg_workspace_say (wg_scene_manager_get_workspace (manager),
                        _ ("The scene has the limit of %d objects. Remove one first."),
                        WG_MAX_SCENE_OBJECTS);
      return;
    }
  wg_scene_editor_edit (editor, wg_nova_world_put (world, wg_nova_object_new (placed)), lent, NULL);
  wg_scene_manager_select (manager, id);
}

static float
tidy (double value)
{
  return (float) (round (value * 1000) / 1000);
}

/* A camera looks along X, until it is pitched about Z and then turned about Y. */
void
wg_scene_adding_add_camera (WgSceneManager *manager, const WgEye *eye)
{
  g_return_if_fail (WG_IS_SCENE_MANAGER (manager) && eye != NULL);

  g_autoptr (WgNovaObject) plain = wg_nova_object_new_of_type (WG_NOVA_CAMERA, 0);
  const float position[] = { tidy (eye->position.x), tidy (eye->position.y),
                             tidy (eye->position.z) },
              angles[] = { 0, tidy (atan2 (-eye->forward.z, eye->forward.x)),
                           tidy (asin (CLAMP (eye->forward.y, -1, 1))) };

  add_object (manager, wg_json_with (plain->json, "Rotation", wg_nova_vector_new (angles)),
              wg_nova_vector_new (position), NULL);
}

static void
on_add (GSimpleAction *action, GVariant *name, gpointer manager)
{
  gboolean is_mesh = g_str_equal (g_action_get_name (G_ACTION (action)), "add-mesh");
  WgNovaType type = is_mesh ? WG_NOVA_MESH : wg_nova_type_parse (g_variant_get_string (name, NULL));

  if (type == WG_NOVA_CAMERA)
    {
      WgOrbitTarget target = wg_orbit_target_find (get_scene (manager), NULL);
      WgEye eye = wg_orbit_target_get_eye (&target, NULL);

      wg_scene_adding_add_camera (manager, &eye);
    }
  if (type >= WG_NOVA_CAMERA)
    return;

  g_autoptr (WgNovaObject) plain = wg_nova_object_new_of_type (type, 0);
  WgJsonValue *json = wg_json_ref (plain->json);
  if (is_mesh)
    wg_json_change (&json, "Mesh", wg_json_new (WG_JSON_STRING, g_variant_get_string (name, NULL)));
  /* A mesh stands on its position, and the other shapes reach 1 below theirs. */
  WgVector middle = find_middle (manager, type == WG_NOVA_LIGHT ? LIGHT_HEIGHT : !is_mesh);
  add_object (manager, json, find_place (get_scene (manager), middle), NULL);
}

static void
on_duplicate (GSimpleAction *action, GVariant *parameter, gpointer manager)
{
  const WgNovaObject *object = wg_scene_manager_get_object (manager);
  const char *name = wg_json_get_text (object->json, "Name");
  g_autofree char *new_name =
      *name != '\0' ? g_strdup_printf (_ ("%s (copy)"), name) : g_strdup ("");

  add_object (manager, wg_json_with (object->json, "Name", wg_json_new (WG_JSON_STRING, new_name)),
              find_place (get_scene (manager), wg_vector (object->position)), NULL);
}

typedef struct
{
  WgSceneEditor *editor;
  WgScene *scene;
  char *path;
  WgImport import;
  GError *error;
} Importing;

static void
importing_run (gpointer data, WgJob *job)
{
  Importing *importing = data;

  wg_scene_import (importing->scene, importing->path, &importing->import, &importing->error);
}

static void
importing_done (gpointer workspace, gpointer data, const GError *error)
{
  const Importing *importing = data;
  const WgImport *import = &importing->import;
  WgSceneManager *manager = wg_scene_manager_get (workspace);
  g_autofree char *name = wg_path_display_name (importing->path);

  if (importing->error != NULL)
    wg_workspace_say (workspace, _ ("%s: %s"), name, importing->error->message);
  if (importing->error != NULL || importing->editor != wg_scene_manager_get_editor (manager))
    return;
  if (import->scale != 1)
    wg_workspace_say (workspace, _ ("%s is scaled by %g, to the size of the other shapes."), name,
                      import->scale);
  if (import->loses_materials)
    wg_workspace_say (workspace, "%s",
                      _ ("An object has one texture and one colour, so it takes the mesh’s main "
                         "material."));
  add_object (manager, wg_json_ref (import->json),
              find_place (get_scene (manager), find_middle (manager, 0)), import->mesh);
}

static void
importing_clear (gpointer data)
{
  Importing *importing = data;

  wg_import_clear (&importing->import);
  g_clear_error (&importing->error);
  wg_scene_unref (importing->scene);
  g_object_unref (importing->editor);
  g_free (importing->path);
}

static gboolean
can_add (WgSceneManager *manager)
{
  return wg_scene_manager_is_in_scene (manager) &&
         !wg_scene_editor_is_following (wg_scene_manager_get_editor (manager));
}

static void
start_importing (gpointer window, const char *path)
{
  static const WgJobType type = { importing_run, importing_done, importing_clear };
  WgSceneManager *manager = wg_scene_manager_get_for_window (window);

  if (!can_add (manager))
    return;

  Importing importing = { g_object_ref (wg_scene_manager_get_editor (manager)),
                          wg_scene_ref (get_scene (manager)),
                          g_canonicalize_filename (path, NULL) };
  wg_workspace_start_job (wg_scene_manager_get_workspace (manager), _ ("Reading the mesh"), &type,
                          g_memdup2 (&importing, sizeof importing));
}

static void
on_import (GSimpleAction *action, GVariant *path, gpointer manager)
{
  GtkWidget *window = GTK_WIDGET (wg_scene_manager_get_window (manager));

  if (path != NULL)
    start_importing (window, g_variant_get_string (path, NULL));
  else
    wg_compat_choose (window, WG_CHOOSE_FILE, _ ("Import an OBJ"), NULL, start_importing);
}

static const GActionEntry actions[] = {
  { "add-object", on_add, "s" },        { "add-mesh", on_add, "s" },
  { "choose-mesh", on_import },         { "import-mesh", on_import, "s" },
  { "duplicate-object", on_duplicate },
};

static void
update (WgSceneManager *manager)
{
  const WgNovaObject *object = wg_scene_manager_get_object (manager);
  gboolean can_duplicate = object != NULL && object->type != WG_NOVA_PLATFORM;

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    wg_workspace_enable_action (wg_scene_manager_get_workspace (manager), actions[i].name,
                                can_add (manager) &&
                                    (actions[i].activate != on_duplicate || can_duplicate));
}

void
wg_scene_adding_attach (WgSceneManager *manager)
{
  g_return_if_fail (WG_IS_SCENE_MANAGER (manager));

  g_action_map_add_action_entries (
      wg_workspace_get_actions (wg_scene_manager_get_workspace (manager)), actions,
      G_N_ELEMENTS (actions), manager);
  g_signal_connect (manager, "changed", G_CALLBACK (update), NULL);
  update (manager);
}

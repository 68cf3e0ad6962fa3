#include "scenes/ui/wg-new-scene.h"

#include "base/wg-path.h"
#include "scenes/wg-scene-object-node.h"
#include "shell/wg-opening.h"
#include "shell/wg-recent.h"

#include <glib/gi18n.h>

typedef struct
{
  WgScene *preview; /* or NULL */
  char *stem;
  char *path;
  GError *error;
} Making;

static WgScene *
copy_preview (const WgScene *preview, const char *stem)
{
  const WgNovaObject *object = preview->world->objects->pdata[0];
  g_autoptr (WgAsset) texture =
      wg_asset_new_for_image (stem, wg_scene_get_asset (preview, object, WG_ASSET_TEXTURE)->image);

  return wg_scene_new_for_shape (object->type, texture, object->filter, object->texture_scale);
}

/* Nova's own platform is bright yellow, beside which no texture can be judged. */
static WgScene *
make_cube (void)
{
  g_autoptr (WgNovaWorld) plain = wg_nova_world_new ();
  g_autoptr (WgNovaWorld) floor =
      wg_nova_world_put (plain, wg_nova_object_with (plain->platform, "Color",
                                                     wg_json_new (WG_JSON_STRING, "#5E5E66")));
  g_autoptr (WgNovaObject) cube = wg_nova_object_new_of_type (WG_NOVA_CUBE, 1);
  g_autoptr (WgNovaWorld) world = wg_nova_world_put (
      floor, wg_nova_object_with (cube, "Position", wg_nova_vector_new ((float[]){ 0, 1, 0 })));

  return wg_scene_new ("", world, NULL);
}

static void
making_run (gpointer data, WgJob *job)
{
  Making *making = data;
  g_autoptr (WgScene) scene =
      making->preview != NULL ? copy_preview (making->preview, making->stem) : make_cube ();
  g_autofree char *name = wg_path_escape_name (making->stem);

  for (int number = 1; making->path == NULL || g_file_test (making->path, G_FILE_TEST_EXISTS);
       number++)
    {
      g_autofree char *file = number > 1 ? g_strdup_printf ("%s-%d.json", name, number)
                                         : g_strconcat (name, ".json", NULL);

      g_free (making->path);
      making->path =
          g_build_filename (g_get_user_data_dir (), "waterglass", "scenes", "worlds", file, NULL);
    }
  wg_scene_save (scene, making->path, NULL, &making->error);
}

static void
making_done (gpointer workspace, gpointer data, const GError *error)
{
  const Making *making = data;
  g_autoptr (WgAddress) address = wg_scene_object_node_make_address (making->path, 1);
  WgSelection *selection = wg_workspace_get_selection (workspace);

  if (making->error != NULL)
    {
      wg_workspace_say (workspace, "%s", making->error->message);
      return;
    }

  g_autofree char *shown = wg_path_display (making->path);
  wg_workspace_say (workspace, _ ("Saved %s"), shown);
  if (wg_selection_get_document (selection) == NULL)
    {
      wg_open_paths (workspace, (const char *[]){ making->path, NULL }, NULL, address->key);
      return;
    }
  wg_recent_add (making->path);
  /* The results of a search would stand in front of the scene's objects. */
  g_action_group_activate_action (G_ACTION_GROUP (wg_workspace_get_actions (workspace)), "search",
                                  g_variant_new_string (""));
  wg_selection_go_to_address (selection, address);
}

static void
making_clear (gpointer data)
{
  Making *making = data;

  g_clear_pointer (&making->preview, wg_scene_unref);
  g_free (making->stem);
  g_free (making->path);
  g_clear_error (&making->error);
}

static void
start_making (WgWorkspace *workspace, Making making)
{
  static const WgJobType type = { making_run, making_done, making_clear };

  wg_workspace_start_job (workspace, _ ("Making the scene"), &type,
                          g_memdup2 (&making, sizeof making));
}

void
wg_new_scene_make (WgWorkspace *workspace, WgScene *preview, const char *stem)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace) && preview != NULL && stem != NULL);

  start_making (workspace, (Making){ wg_scene_ref (preview), g_strdup (stem) });
}

static void
on_create (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  start_making (workspace, (Making){ .stem = g_strdup (_ ("Scene")) });
}

void
wg_new_scene_attach (WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace));

  g_action_map_add_action_entries (wg_workspace_get_actions (workspace),
                                   &(GActionEntry){ "create-scene", on_create }, 1, workspace);
}

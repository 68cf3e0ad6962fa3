#include "scenes/ui/wg-scene-actions.h"

#include "base/wg-path.h"
#include "core/wg-formats.h"
#include "scenes/nova/wg-nova-keys.h"
#include "scenes/view/wg-scene-view.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>

static WgNovaWorld *
get_world (WgSceneManager *manager)
{
  return wg_scene_editor_get_world (wg_scene_manager_get_editor (manager));
}

static void
on_remove (GSimpleAction *action, GVariant *parameter, gpointer manager)
{
  const WgNovaObject *object = wg_scene_manager_get_object (manager);
  WgNovaWorld *world = wg_nova_world_remove (get_world (manager), object->id);
  gboolean had_joints = wg_json_count (wg_json_get (world->json, "Joints")) <
                        wg_json_count (wg_json_get (get_world (manager)->json, "Joints"));

  wg_workspace_say (wg_scene_manager_get_workspace (manager),
                    had_joints ? _ ("Removed “%s” and its joints. Ctrl+Z brings them back.")
                               : _ ("Removed “%s”. Ctrl+Z brings it back."),
                    object->label);
  wg_scene_editor_edit (wg_scene_manager_get_editor (manager), world, NULL, NULL);
  wg_scene_manager_select (manager, WG_NO_OBJECT);
}

static void
on_travel (GSimpleAction *action, GVariant *parameter, gpointer manager)
{
  g_autoptr (WgNovaWorld) before = wg_nova_world_ref (get_world (manager));

  wg_scene_editor_travel (wg_scene_manager_get_editor (manager),
                          g_str_equal (g_action_get_name (G_ACTION (action)), "undo") ? -1 : 1);

  /* An object that comes back is selected again. */
  GPtrArray *objects = get_world (manager)->objects;
  for (guint i = 0; i < objects->len && objects->len == before->objects->len + 1; i++)
    if (wg_nova_world_find (before, ((const WgNovaObject *) objects->pdata[i])->id) == NULL)
      wg_scene_manager_select (manager, ((const WgNovaObject *) objects->pdata[i])->id);
}

static void
on_texture (GSimpleAction *action, GVariant *name, gpointer manager)
{
  wg_scene_manager_set (manager, "Texture",
                        wg_json_new (WG_JSON_STRING, g_variant_get_string (name, NULL)), NULL);
}

/* For scripts: a key, and its value as JSON. */
static void
on_set (GSimpleAction *action, GVariant *pair, gpointer manager)
{
  const char *key, *value;
  g_variant_get (pair, "(&s&s)", &key, &value);
  g_autoptr (GBytes) bytes = g_bytes_new (value, strlen (value));
  g_autoptr (WgSource) source = wg_source_new_for_bytes (key, bytes, NULL);
  g_auto (WgTextFile) text = { NULL };
  g_autoptr (GError) error = NULL;
  g_autoptr (WgJsonValue) json =
      wg_text_file_load (&text, source, WG_MAX_TEXT_FILE_BYTES, NULL, &error)
          ? wg_nova_json_read (&text, &error)
          : NULL;

  if (json != NULL)
    wg_scene_manager_set (manager, key, wg_json_unplace (json), NULL);
  else
    wg_workspace_say (wg_scene_manager_get_workspace (manager), "%s", error->message);
}

typedef struct
{
  WgSceneEditor *editor;
  int id;
  char *stem;
  WgImage *image; /* or else: */
  WgNode *node;   /* or else: */
  char *path;
  char *world_path;

  WgAsset *asset;
  char *own_name; /* of a file that is among the scene's already */
  GError *error;
} Texturing;

static void
texturing_clear (gpointer data)
{
  Texturing *texturing = data;

  g_object_unref (texturing->editor);
  g_clear_pointer (&texturing->image, wg_image_unref);
  g_clear_object (&texturing->node);
  g_clear_pointer (&texturing->asset, wg_asset_unref);
  g_clear_error (&texturing->error);
  g_free (texturing->stem);
  g_free (texturing->path);
  g_free (texturing->world_path);
  g_free (texturing->own_name);
}

static void
read_picture (Texturing *texturing, WgNode *node)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_PIXELS);
  g_autoptr (GPtrArray) problems = wg_problems_list (inspection->problems);
  const WgPicture *picture = wg_inspection_get_picture (inspection);

  if (picture != NULL && picture->texture->n_mips > 0)
    texturing->image = wg_image_ref (picture->mips[0]);
  else
    wg_fail (&texturing->error, WG_ERROR_USAGE, _ ("%s: %s"), wg_node_get_info (node)->name,
             problems->len > 0 && !wg_node_has_flag (node, WG_NODE_HAS_CHILDREN)
                 ? ((WgProblem *) problems->pdata[0])->message
                 : _ ("Choose a PNG or DDS picture. To use a game’s texture, open the game "
                      "in this window, and find the texture in the list."));
}

static void
load_picture (Texturing *texturing)
{
  g_autofree char *name = g_path_get_basename (texturing->path),
                  *own = wg_asset_find (WG_ASSET_TEXTURE, texturing->world_path, name);

  if (g_strcmp0 (own, texturing->path) == 0 && g_utf8_validate (name, -1, NULL) &&
      g_ascii_strcasecmp (wg_path_get_extension (name), "png") == 0)
    {
      texturing->own_name = g_steal_pointer (&name);
      return;
    }

  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (WgNode) node = wg_formats_open (texturing->path, context);
  read_picture (texturing, node);
  wg_node_close (node);
}

static void
texturing_run (gpointer data, WgJob *job)
{
  Texturing *texturing = data;

  if (texturing->path != NULL)
    load_picture (texturing);
  else if (texturing->node != NULL)
    read_picture (texturing, texturing->node);
  if (texturing->image != NULL)
    texturing->asset = wg_asset_new_for_image (texturing->stem, texturing->image);
}

static void
texturing_done (gpointer workspace, gpointer data, const GError *error)
{
  const Texturing *texturing = data;
  WgSceneManager *manager = wg_scene_manager_get (workspace);

  if (texturing->error != NULL)
    wg_workspace_say (workspace, "%s", texturing->error->message);
  if (texturing->error != NULL || texturing->editor != wg_scene_manager_get_editor (manager))
    return;
  wg_scene_manager_select (manager, texturing->id);
  wg_scene_manager_set (manager, "Texture",
                        wg_json_new (WG_JSON_STRING, texturing->own_name ?: texturing->asset->name),
                        texturing->asset);
}

/* Takes ownership of `stem`. */
static void
start_texturing (
    WgSceneManager *manager, char *stem, WgImage *image, WgNode *node, const char *path)
{
  static const WgJobType type = { texturing_run, texturing_done, texturing_clear };
  WgSceneEditor *editor = wg_scene_manager_get_editor (manager);
  Texturing texturing = { g_object_ref (editor),
                          wg_scene_manager_get_object (manager)->id,
                          stem,
                          image != NULL ? wg_image_ref (image) : NULL,
                          node != NULL ? g_object_ref (node) : NULL,
                          g_strdup (path),
                          g_strdup (wg_scene_editor_get_scene (editor)->path) };

  wg_workspace_start_job (wg_scene_manager_get_workspace (manager), _ ("Reading the texture"),
                          &type, g_memdup2 (&texturing, sizeof texturing));
}

gboolean
wg_scene_actions_can_texture (WgSceneManager *manager)
{
  const WgNovaObject *object = wg_scene_manager_get_object (manager);

  return object != NULL && object->type <= WG_NOVA_MESH &&
         !wg_scene_editor_is_following (wg_scene_manager_get_editor (manager));
}

void
wg_scene_actions_apply_image (WgSceneManager *manager, const char *stem, WgImage *image)
{
  if (wg_scene_actions_can_texture (manager))
    start_texturing (manager, g_strdup (stem), image, NULL, NULL);
}

void
wg_scene_actions_apply_texture (WgSceneManager *manager, WgNode *node)
{
  g_return_if_fail (WG_IS_SCENE_MANAGER (manager));

  const WgNodeInfo *info = node != NULL ? wg_node_get_info (node) : NULL;

  if (!wg_scene_actions_can_texture (manager))
    return;
  if (info == NULL)
    wg_scene_manager_set (manager, "Texture", wg_json_new (WG_JSON_STRING, ""), NULL);
  else if (wg_node_has_flag (node, WG_NODE_FILE))
    start_texturing (manager, wg_path_dup_stem (info->file), NULL, NULL, info->file);
  else
    start_texturing (manager, g_strdup (info->name), NULL, node, NULL);
}

static void
on_picture_chosen (gpointer window, const char *path)
{
  WgSceneManager *manager = wg_scene_manager_get_for_window (window);

  if (wg_scene_actions_can_texture (manager))
    start_texturing (manager, wg_path_dup_stem (path), NULL, NULL, path);
}

static void
on_choose_texture (GSimpleAction *action, GVariant *parameter, gpointer manager)
{
  wg_compat_choose (GTK_WIDGET (wg_scene_manager_get_window (manager)), WG_CHOOSE_FILE,
                    _ ("Choose a Texture"), NULL, on_picture_chosen);
}

static void
update (WgSceneManager *manager)
{
  WgWorkspace *workspace = wg_scene_manager_get_workspace (manager);
  WgSceneEditor *editor = wg_scene_manager_get_editor (manager);
  gboolean can_edit =
      wg_scene_manager_is_in_scene (manager) && !wg_scene_editor_is_following (editor);
  const WgNovaObject *object = can_edit ? wg_scene_manager_get_object (manager) : NULL;
  gboolean is_listed = object != NULL && object->type != WG_NOVA_PLATFORM,
           can_texture = can_edit && wg_scene_actions_can_texture (manager);

  wg_workspace_enable_action (workspace, "undo",
                              can_edit && wg_scene_editor_can_travel (editor, -1));
  wg_workspace_enable_action (workspace, "redo",
                              can_edit && wg_scene_editor_can_travel (editor, 1));
  wg_workspace_enable_action (workspace, "remove-object", is_listed);
  wg_workspace_enable_action (workspace, "set-object", object != NULL);
  wg_workspace_enable_action (workspace, "object-texture", can_texture);
  wg_workspace_enable_action (workspace, "choose-texture", can_texture);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (
                                 wg_workspace_get_actions (workspace), "object-texture")),
                             g_variant_new_string (object != NULL ? object->texture : ""));
}

void
wg_scene_actions_add (WgSceneManager *manager)
{
  static const GActionEntry actions[] = {
    { "undo", on_travel },
    { "redo", on_travel },
    { "remove-object", on_remove },
    { "set-object", on_set, "(ss)" },
    { "object-texture", on_texture, "s", "''" },
    { "choose-texture", on_choose_texture },
  };

  g_action_map_add_action_entries (
      wg_workspace_get_actions (wg_scene_manager_get_workspace (manager)), actions,
      G_N_ELEMENTS (actions), manager);
  g_signal_connect (manager, "changed", G_CALLBACK (update), NULL);
  update (manager);
}

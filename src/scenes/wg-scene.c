#include "scenes/wg-scene.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"

typedef struct
{
  WgScene *scene;
  const WgScene *base;
  gboolean trusts_base;
  WgAsset *lent;
  gsize budget;
  GHashTable *by_file[WG_N_ASSET_KINDS]; /* for the several spellings of one name */
} Loader;

static const char *
get_name (const WgNovaObject *object, WgAssetKind kind)
{
  return kind == WG_ASSET_TEXTURE ? object->texture : object->mesh;
}

WgAsset *
wg_scene_get_asset (const WgScene *scene, const WgNovaObject *object, WgAssetKind kind)
{
  return g_hash_table_lookup (scene->assets[kind], get_name (object, kind));
}

static WgAsset *
obtain (Loader *loader, WgAssetKind kind, const char *name)
{
  WgAsset *known =
      loader->base != NULL ? g_hash_table_lookup (loader->base->assets[kind], name) : NULL;

  g_autofree char *file_name = g_strconcat (name, kind == WG_ASSET_MESH ? ".obj" : "", NULL);
  WgAsset *lent =
      loader->lent != NULL && loader->lent->kind != kind ? loader->lent->texture : loader->lent;

  if (lent != NULL && wg_text_case_equal (lent->name, file_name))
    return wg_asset_ref (lent);

  /* Once an imported mesh has been saved, its file is followed like any other. */
  g_autofree char *saved = known != NULL && known->is_unsaved && !loader->trusts_base
                               ? wg_asset_find (kind, loader->scene->path, known->name)
                               : NULL;
  if (saved != NULL)
    return wg_asset_load (kind, loader->scene->path, name, loader->budget);
  if (known != NULL && (loader->trusts_base || !wg_asset_is_stale (known)))
    return wg_asset_ref (known);
  if (known != NULL && kind == WG_ASSET_MESH && known->source != NULL &&
      g_str_equal (wg_source_get_path (known->source), loader->scene->path))
    {
      g_autoptr (WgSource) source = wg_file_open (loader->scene->path, NULL);

      return wg_asset_load_mesh (source ?: known->source);
    }
  return wg_asset_load (kind, loader->scene->path, name, loader->budget);
}

static void
load_asset (Loader *loader, WgAssetKind kind, const char *name)
{
  if (*name == '\0' || g_hash_table_contains (loader->scene->assets[kind], name))
    return;

  g_autofree char *file_name = wg_asset_dup_file_name (kind, name) ?: g_strdup (name);
  WgAsset *asset = g_hash_table_lookup (loader->by_file[kind], file_name);
  if (asset != NULL)
    wg_asset_ref (asset);
  else
    {
      asset = obtain (loader, kind, name);
      g_hash_table_insert (loader->by_file[kind], g_steal_pointer (&file_name), asset);
      if (asset->image != NULL)
        loader->budget -= MIN (loader->budget, wg_image_count_bytes (asset->image));
    }
  g_hash_table_insert (loader->scene->assets[kind], g_strdup (name), asset);
}

static WgScene *
load (Loader *loader, const char *path, WgNovaWorld *world)
{
  WgScene *scene = loader->scene = g_atomic_rc_box_new0 (WgScene);
  gsize n_triangles = 0;

  scene->path = g_strdup (path);
  scene->world = wg_nova_world_ref (world);
  loader->budget = WG_MAX_SCENE_TEXTURE_BYTES;
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    {
      scene->assets[kind] =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) wg_asset_unref);
      loader->by_file[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    }
  for (; scene->n_drawn < world->objects->len; scene->n_drawn++)
    {
      const WgNovaObject *object = world->objects->pdata[scene->n_drawn];

      for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
        load_asset (loader, kind, get_name (object, kind));

      const WgMesh *mesh = wg_scene_get_mesh (scene, object);
      WgAsset *texture = wg_scene_get_face_texture (scene, object, object->texture_face);
      if (mesh != NULL && (n_triangles += mesh->triangles->len) > WG_MAX_SCENE_TRIANGLES)
        break;
      /* Now, so that drawing need not wait for it. */
      if (texture != NULL && object->filter == WG_NOVA_MIPMAPPED)
        wg_asset_get_chain (texture);
    }
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    g_hash_table_unref (loader->by_file[kind]);
  return scene;
}

WgScene *
wg_scene_new (const char *path, WgNovaWorld *world, const WgScene *base)
{
  WgScene *scene = load (&(Loader){ .base = base }, path, world);

  scene->is_lone_mesh = base != NULL && base->is_lone_mesh && g_str_equal (base->path, path);
  return scene;
}

WgScene *
wg_scene_derive (const WgScene *scene, WgNovaWorld *world, WgAsset *lent)
{
  WgScene *derived =
      load (&(Loader){ .base = scene, .trusts_base = TRUE, .lent = lent }, scene->path, world);

  derived->is_lone_mesh = scene->is_lone_mesh;
  return derived;
}

/* Takes ownership of `object`, and gives it `asset` for its texture or mesh. */
static WgScene *
make_for_object (const char *path, WgNovaObject *object, WgAsset *asset)
{
  g_autoptr (WgNovaWorld) empty = wg_nova_world_new ();
  g_autoptr (WgNovaWorld) bare = wg_nova_world_put (
      empty, wg_nova_object_with (empty->platform, "Enabled", wg_json_new_bool (FALSE)));
  g_autoptr (WgNovaObject) plain = object;
  g_autofree char *name =
      asset->kind == WG_ASSET_MESH ? wg_path_dup_stem (asset->name) : g_strdup (asset->name);
  g_autoptr (WgNovaWorld) world = wg_nova_world_put (
      bare, wg_nova_object_with (plain, asset->kind == WG_ASSET_MESH ? "Mesh" : "Texture",
                                 wg_json_new (WG_JSON_STRING, name)));

  return load (&(Loader){ .lent = asset }, path, world);
}

WgScene *
wg_scene_new_for_shape (WgNovaType type, WgAsset *texture, WgNovaFilter filter, float texture_scale)
{
  g_autoptr (WgNovaObject) plain = wg_nova_object_new_of_type (type, 1);
  g_autoptr (WgJsonValue) json =
      wg_json_with (plain->json, "TextureFilter", wg_json_new_int (filter));

  wg_json_change (&json, "TextureScale", wg_json_new_real (texture_scale));
  wg_json_change (&json, "Position", wg_nova_vector_new ((float[]){ 0, 1, 0 }));
  return make_for_object ("", wg_nova_object_new (json), texture);
}

static WgScene *
open_mesh (WgSource *source, WgProblems *problems, GError **error)
{
  g_autoptr (WgAsset) mesh = wg_asset_load_mesh (source);
  g_autoptr (WgNovaObject) object = wg_nova_object_new_of_type (WG_NOVA_MESH, 1);
  g_autofree char *stem = wg_path_dup_stem (mesh->name);

  wg_problems_add_all (problems, mesh->problems);
  if (mesh->error != NULL)
    {
      g_propagate_error (error, g_error_copy (mesh->error));
      return NULL;
    }

  WgScene *scene = make_for_object (
      wg_source_get_path (source),
      wg_nova_object_with (object, "Name", wg_json_new (WG_JSON_STRING, stem)), mesh);
  scene->is_lone_mesh = TRUE;
  return scene;
}

WgScene *
wg_scene_open (WgSource *source, const WgScene *base, WgProblems *problems, GError **error)
{
  if (wg_text_case_equal (wg_path_get_extension (wg_source_get_path (source)), "obj"))
    return open_mesh (source, problems, error);

  g_autoptr (WgNovaWorld) world = wg_nova_world_read (source, 0, problems, error);
  return world != NULL ? wg_scene_new (wg_source_get_path (source), world, base) : NULL;
}

WgScene *
wg_scene_ref (WgScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
scene_clear (gpointer data)
{
  WgScene *scene = data;

  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    g_hash_table_unref (scene->assets[kind]);
  wg_nova_world_unref (scene->world);
  g_free (scene->path);
}

void
wg_scene_unref (WgScene *scene)
{
  g_atomic_rc_box_release_full (scene, scene_clear);
}

WgMesh *
wg_scene_get_mesh (const WgScene *scene, const WgNovaObject *object)
{
  const WgAsset *asset = wg_scene_get_asset (scene, object, WG_ASSET_MESH);

  return asset != NULL ? asset->mesh : wg_nova_shape_get_mesh (object);
}

WgAsset *
wg_scene_get_face_texture (const WgScene *scene, const WgNovaObject *object, int face)
{
  WgAsset *texture = wg_scene_get_asset (scene, object, WG_ASSET_TEXTURE);

  return texture != NULL && texture->image != NULL &&
                 wg_scene_can_show_texture (scene, object, face)
             ? texture
             : NULL;
}

gboolean
wg_scene_can_show_texture (const WgScene *scene, const WgNovaObject *object, int face)
{
  const WgMesh *mesh = wg_scene_get_mesh (scene, object);

  return object->type <= WG_NOVA_MESH && (mesh == NULL || (mesh->attributes & WG_VERTEX_UV)) &&
         (object->texture_face <= WG_NOVA_ALL_FACES ||
          object->texture_face == (object->type == WG_NOVA_MESH ? 0 : face));
}

const WgObjMaterials *
wg_scene_get_own_materials (const WgScene *scene, const WgNovaObject *object)
{
  g_return_val_if_fail (scene != NULL && object != NULL, NULL);

  const WgAsset *asset = wg_scene_get_asset (scene, object, WG_ASSET_MESH);

  return scene->is_lone_mesh && asset != NULL && asset->materials != NULL &&
                 *object->texture == '\0' &&
                 (asset->materials->items->len > 1 || (asset->mesh->attributes & WG_VERTEX_COLOUR))
             ? asset->materials
             : NULL;
}

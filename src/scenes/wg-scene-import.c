#include "scenes/wg-scene-import.h"

#include "base/wg-text.h"
#include "files/wg-file.h"
#include "scenes/nova/wg-nova-colour.h"

#include <glib/gi18n.h>
#include <math.h>

/* Nova's own shapes are so large. A mesh within this many times that keeps its size. */
#define SHAPE_SIDE 2
#define MOST_RATIO 8
#define LONGEST_STEM 80

static gboolean
is_taken (const WgScene *scene, const char *name, const char *path)
{
  g_autofree char *file_name = g_strconcat (name, ".obj", NULL),
                  *found = wg_asset_find (WG_ASSET_MESH, scene->path, file_name);
  GHashTableIter iter;
  gpointer known;

  if (found != NULL)
    return !g_str_equal (found, path);
  g_hash_table_iter_init (&iter, scene->assets[WG_ASSET_MESH]);
  while (g_hash_table_iter_next (&iter, &known, NULL))
    if (wg_text_case_equal (known, name))
      return TRUE;
  return FALSE;
}

/* Nova refuses a name with ".." in it, and Windows refuses several other characters. */
static char *
choose_name (const WgScene *scene, const char *path)
{
  g_autofree char *shown = wg_path_display_name (path), *stem = wg_path_dup_stem (shown);
  g_autofree char *safe =
      g_strdelimit (g_utf8_substring (stem, 0, MIN (g_utf8_strlen (stem, -1), LONGEST_STEM)),
                    "./\\:*?\"<>|", '_');
  char *name = g_strdup (*safe != '\0' ? safe : "_");

  for (int number = 2; is_taken (scene, name, path); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%d", safe, number);
    }
  return name;
}

/* It has one digit, so that it is easy to undo by hand. */
static double
choose_scale (const WgMesh *mesh)
{
  WgVector size = wg_vector_subtract (mesh->bounds.maxs, mesh->bounds.mins);
  double scale = SHAPE_SIDE / fmax (size.x, fmax (size.y, size.z)),
         unit = pow (10, floor (log10 (scale)));

  return scale > 1e-30 && scale < 1e30 && (scale > MOST_RATIO || scale < 1.0 / MOST_RATIO)
             ? round (scale / unit) * unit
             : 1;
}

static void
set_text (WgImport *import, const char *key, const char *text)
{
  wg_json_change (&import->json, key, wg_json_new (WG_JSON_STRING, text));
}

static void
describe_object (WgImport *import, const char *name)
{
  WgAsset *asset = import->mesh;
  const WgObjMaterial *material = wg_obj_materials_find_main (asset->materials, asset->mesh);
  g_autoptr (WgNovaObject) plain = wg_nova_object_new_of_type (WG_NOVA_MESH, 0);
  g_autofree char *colour = wg_nova_colour_format (material->colour);

  import->json = wg_json_ref (plain->json);
  import->scale = choose_scale (asset->mesh);
  import->loses_materials =
      asset->materials->items->len > 2 || (asset->mesh->attributes & WG_VERTEX_COLOUR);
  set_text (import, "Name", name);
  set_text (import, "Mesh", name);
  set_text (import, "Color", colour);
  wg_json_change (&import->json, "Scale", wg_json_new_real (import->scale));
  if (material->texture != NULL && (asset->mesh->attributes & WG_VERTEX_UV))
    {
      asset->texture = wg_asset_new_for_image (name, material->texture->image);
      set_text (import, "Texture", asset->texture->name);
    }
}

gboolean
wg_scene_import (const WgScene *scene, const char *path, WgImport *import, GError **error)
{
  g_return_val_if_fail (scene != NULL && path != NULL && import != NULL, FALSE);

  g_autoptr (WgSource) source = wg_file_open (path, error);
  g_autoptr (WgAsset) asset = source != NULL ? wg_asset_load_mesh (source) : NULL;

  *import = (WgImport){ NULL };
  if (asset != NULL && asset->error != NULL)
    g_propagate_error (error, g_error_copy (asset->error));
  if (asset == NULL || asset->error != NULL)
    return FALSE;
  if (asset->mesh->triangles->len == 0)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("It has no faces, so it would be invisible. Export it again as a mesh."));

  /* The scene holds a copy, so that it does not matter what becomes of the file. */
  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GBytes) bytes = wg_location_read (&whole, error);
  if (bytes == NULL)
    return FALSE;

  g_autofree char *name = choose_name (scene, path);
  wg_source_unref (asset->source);
  asset->source = wg_source_new_for_bytes (path, bytes, NULL);
  asset->is_unsaved = TRUE;
  g_free (asset->name);
  asset->name = g_strconcat (name, ".obj", NULL);
  import->mesh = wg_asset_ref (asset);
  describe_object (import, name);
  g_clear_pointer (&asset->materials, wg_obj_materials_free);
  return TRUE;
}

void
wg_import_clear (WgImport *import)
{
  g_return_if_fail (import != NULL);

  g_clear_pointer (&import->mesh, wg_asset_unref);
  g_clear_pointer (&import->json, wg_json_unref);
}

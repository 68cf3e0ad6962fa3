#include "scenes/wg-scene-asset.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "image/wg-mip-stack.h"
#include "image/wg-resample.h"
#include "scenes/nova/wg-obj.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define HASH_DIGITS 12
#define LONGEST_STEM 80

char *
wg_asset_dup_file_name (WgAssetKind kind, const char *name)
{
  if (*name == '\0' || strpbrk (name, "/\\") != NULL || strstr (name, "..") != NULL)
    return NULL;
  if (kind == WG_ASSET_MESH)
    return g_strconcat (name, ".obj", NULL);
  return g_strconcat (name, wg_text_case_equal (wg_path_get_extension (name), "png") ? "" : ".png",
                      NULL);
}

static void
add_folder (GStrvBuilder *folders, const char *parent, const char *relative)
{
  g_autofree char *path =
      wg_file_find (parent, relative) ?: g_build_filename (parent, relative, NULL);

  g_strv_builder_add (folders, path);
}

GStrv
wg_asset_list_folders (WgAssetKind kind, const char *world_path)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();
  g_autofree char *absolute = g_canonicalize_filename (world_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute), *root = g_path_get_dirname (folder);
  g_autofree char *folder_name = g_path_get_basename (folder),
                  *file_name = g_path_get_basename (absolute),
                  *received = g_build_filename (folder, "received", NULL);
  const char *own = kind == WG_ASSET_TEXTURE ? "textures" : "models";

  /* What a host names must never be taken from files of our own. */
  if (g_str_equal (file_name, "world.json") && wg_file_is_folder (received))
    add_folder (folders, folder, kind == WG_ASSET_TEXTURE ? "received/textures" : "received");
  else
    {
      if (!wg_text_case_equal (folder_name, "worlds") &&
          !wg_text_case_equal (folder_name, "models"))
        add_folder (folders, folder, own);
      add_folder (folders, root, own);
    }
  return g_strv_builder_end (folders);
}

static char *
find_in (char **folders, const char *file_name, const char **folder)
{
  char *path = NULL;

  for (; path == NULL && *folders != NULL; folders++)
    path = wg_file_find (*folder = *folders, file_name);
  return path;
}

char *
wg_asset_find (WgAssetKind kind, const char *world_path, const char *file_name)
{
  g_auto (GStrv) folders = wg_asset_list_folders (kind, world_path);
  const char *folder;

  return find_in (folders, file_name, &folder);
}

static WgAsset *
asset_new (WgAssetKind kind, char *name)
{
  WgAsset *asset = g_atomic_rc_box_new (WgAsset);

  *asset = (WgAsset){ kind, name, .problems = wg_problems_new () };
  return asset;
}

static gboolean
fits_budget (WgAsset *asset, gsize n_texels, gsize budget)
{
  return n_texels * sizeof (WgColour) <= budget ||
         wg_fail (&asset->error, WG_ERROR_LIMIT,
                  _ ("With it the scene’s textures pass the limit of %d MiB. Use smaller ones."),
                  (int) (WG_MAX_SCENE_TEXTURE_BYTES / WG_MIB));
}

static void
read_texture (WgAsset *asset, gsize budget)
{
  g_autoptr (GError) refusal = NULL;
  WgPngVerdict verdict;
  g_autoptr (WgImage) image = fits_budget (asset, 1, budget)
                                  ? wg_png_decode_as_nova (asset->source, &verdict, &refusal)
                                  : NULL;

  asset->nova_reads = image != NULL;
  if (refusal != NULL)
    {
      g_autoptr (WgPng) png = wg_png_read (asset->source, NULL, NULL, NULL);

      if (png != NULL && fits_budget (asset, (gsize) png->width * png->height, budget))
        image = wg_png_decode (png, NULL);
      if (image != NULL)
        wg_problems_add (asset->problems, WG_SEVERITY_WARNING, wg_source_get_path (asset->source),
                         NULL, wg_error_get_offset (refusal),
                         _ ("It is shown here, but Nova would not load it. %s"), refusal->message);
      else if (asset->error == NULL)
        asset->error = g_steal_pointer (&refusal);
    }
  if (image != NULL && fits_budget (asset, wg_image_count_texels (image), budget))
    asset->image = wg_image_to_rgba (image);
}

static gboolean
leaves_folder (const char *folder, const char *path)
{
  g_autofree char *root = g_path_get_dirname (folder);
  char *real_root = realpath (root, NULL), *real_path = realpath (path, NULL);
  g_autofree char *name = g_path_get_basename (folder),
                  *real_folder = g_build_filename (real_root ?: root, name, NULL);
  gboolean leaves = real_path == NULL || wg_path_get_relative (real_folder, real_path) == NULL;

  free (real_root);
  free (real_path);
  return leaves;
}

static void
open_file (WgAsset *asset, const char *world_path)
{
  g_auto (GStrv) folders = wg_asset_list_folders (asset->kind, world_path);
  const char *folder;
  g_autofree char *path = find_in (folders, asset->name, &folder);

  if (path != NULL)
    {
      asset->source = wg_file_open (path, &asset->error);
      /* An archive has no links. */
      asset->is_outside = !wg_file_is_in_archive (path) && leaves_folder (folder, path);
      return;
    }

  g_autofree char *shown = wg_path_display (folders[0]), *lower = g_ascii_strdown (asset->name, -1);
  wg_fail (&asset->error, WG_ERROR_MISSING,
           g_str_has_suffix (lower, ".obj.obj")
               ? _ ("There is no such file in %s. Name the mesh without “.obj”, which is added.")
               : _ ("There is no such file in %s. Put it there, or choose another."),
           shown);
}

static void
read_mesh (WgAsset *asset)
{
  asset->mesh =
      wg_obj_read (asset->source, &asset->nova_reads, NULL, asset->problems, &asset->error);
}

WgAsset *
wg_asset_load (WgAssetKind kind, const char *world_path, const char *name, gsize budget)
{
  char *file_name = wg_asset_dup_file_name (kind, name);
  WgAsset *asset = asset_new (kind, file_name ?: g_strdup (name));

  if (file_name != NULL)
    open_file (asset, world_path);
  else
    wg_fail (&asset->error, WG_ERROR_MISSING,
             _ ("A name must be that of a file alone, with no folder and no “..” in it."));
  if (asset->source != NULL && kind == WG_ASSET_TEXTURE)
    read_texture (asset, budget);
  else if (asset->source != NULL)
    read_mesh (asset);
  return asset;
}

WgAsset *
wg_asset_load_mesh (WgSource *source)
{
  /* Nova looks for the extension in lower case. */
  g_autofree char *stem = wg_path_dup_stem (wg_source_get_name (source));
  WgAsset *asset = asset_new (WG_ASSET_MESH, g_strconcat (stem, ".obj", NULL));
  g_auto (WgObjNames) names = { NULL };

  asset->source = wg_source_ref (source);
  asset->mesh = wg_obj_read_with_materials (source, &names, &asset->nova_reads, asset->problems,
                                            &asset->error);
  if (asset->mesh != NULL)
    asset->materials = wg_obj_materials_load (wg_source_get_path (source), &names, asset->problems);
  return asset;
}

static WgImage *
fit_for_nova (WgImage *image)
{
  int side = MAX (image->width, image->height);

  if (side <= WG_PNG_NOVA_SIDE && wg_image_count_texels (image) <= WG_PNG_NOVA_TEXELS)
    return wg_image_to_rgba (image);
  return wg_image_shrink (image, WG_PNG_NOVA_SIDE / 4);
}

WgAsset *
wg_asset_new_for_image (const char *stem, WgImage *image)
{
  if (stem == NULL)
    {
      WgAsset *unnamed = asset_new (WG_ASSET_TEXTURE, g_strdup ("unnamed.png"));

      unnamed->image = wg_image_to_rgba (image);
      return unnamed;
    }

  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *safe = g_strndup (stem, LONGEST_STEM);
  WgImage *rgba = fit_for_nova (image);

  g_checksum_update (checksum, (const guchar *) &rgba->width, sizeof rgba->width);
  g_checksum_update (checksum, (const guchar *) rgba->colours, wg_image_count_bytes (rgba));
  g_strcanon (safe, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_');

  WgAsset *asset = asset_new (WG_ASSET_TEXTURE, g_strdup_printf ("%s-%.*s.png", safe, HASH_DIGITS,
                                                                 g_checksum_get_string (checksum)));
  asset->image = rgba;
  return asset;
}

WgAsset *
wg_asset_new_for_mesh (const char *name, WgMesh *mesh)
{
  WgAsset *asset = asset_new (WG_ASSET_MESH, g_strconcat (name, ".obj", NULL));

  asset->mesh = wg_mesh_ref (mesh);
  return asset;
}

WgAsset *
wg_asset_ref (WgAsset *asset)
{
  return g_atomic_rc_box_acquire (asset);
}

static void
asset_clear (gpointer data)
{
  WgAsset *asset = data;

  g_free (asset->name);
  g_clear_pointer (&asset->source, wg_source_unref);
  g_clear_pointer (&asset->image, wg_image_unref);
  g_clear_pointer (&asset->chain, wg_image_unref);
  g_clear_pointer (&asset->mesh, wg_mesh_unref);
  g_clear_pointer (&asset->materials, wg_obj_materials_free);
  g_clear_pointer (&asset->texture, wg_asset_unref);
  g_clear_error (&asset->error);
  wg_problems_unref (asset->problems);
}

void
wg_asset_unref (WgAsset *asset)
{
  g_atomic_rc_box_release_full (asset, asset_clear);
}

gboolean
wg_asset_is_stale (const WgAsset *asset)
{
  return asset->error != NULL ||
         (asset->source != NULL && !wg_source_check (asset->source, NULL)) ||
         (asset->materials != NULL && wg_obj_materials_are_stale (asset->materials));
}

GBytes *
wg_asset_encode (const WgAsset *asset, GError **error)
{
  if (asset->error != NULL)
    {
      g_propagate_error (error, g_error_copy (asset->error));
      return NULL;
    }

  /* The read fails if the file has changed since we decoded it. */
  WgLocation whole = asset->nova_reads ? wg_source_get_whole (asset->source) : (WgLocation){ NULL };
  GBytes *stored =
      asset->nova_reads && whole.size <= WG_MAX_OBJ_BYTES ? wg_location_read (&whole, NULL) : NULL;
  if (stored != NULL)
    return stored;
  if (asset->mesh != NULL)
    {
      char *text = wg_obj_write (asset->mesh);

      return g_bytes_new_take (text, strlen (text));
    }

  g_autoptr (WgImage) fitted = fit_for_nova (asset->image);
  return wg_png_encode (fitted);
}

WgImage *
wg_asset_get_chain (WgAsset *asset)
{
  if (g_once_init_enter (&asset->chain))
    g_once_init_leave (&asset->chain, wg_mip_stack_new (asset->image));
  return asset->chain;
}

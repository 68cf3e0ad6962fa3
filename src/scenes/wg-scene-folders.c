#include "scenes/wg-scene-folders.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"

#include <stdlib.h>

static void
add_parent (GStrvBuilder *folders, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);

  g_strv_builder_add (folders, parent);
}

GStrv
wg_scene_folders_list (const char *world_path)
{
  g_return_val_if_fail (world_path != NULL, NULL);

  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();
  g_autofree char *absolute = g_canonicalize_filename (world_path, NULL),
                  *target = realpath (world_path, NULL);

  add_parent (folders, absolute);
  add_parent (folders, target ?: absolute);
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    {
      g_auto (GStrv) own = wg_asset_list_folders (kind, world_path);

      for (guint i = 0; own[i] != NULL; i++)
        {
          add_parent (folders, own[i]);
          g_strv_builder_add (folders, own[i]);
        }
    }
  return g_strv_builder_end (folders);
}

gboolean
wg_scene_folders_name_matters (const char *world_path, const char *name)
{
  g_return_val_if_fail (world_path != NULL && name != NULL, FALSE);

  g_autofree char *target = realpath (world_path, NULL);
  const char *paths[] = { world_path, target ?: world_path, "textures", "models", "received" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *own = g_path_get_basename (paths[i]);

      if (wg_text_case_equal (own, name))
        return TRUE;
    }
  return wg_path_has_extension (name, "png|obj|mtl");
}

GPtrArray *
wg_scene_folders_list_assets (const char *world_path, WgAssetKind kind)
{
  g_return_val_if_fail (world_path != NULL, NULL);

  g_auto (GStrv) folders = wg_asset_list_folders (kind, world_path);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (char **folder = folders; *folder != NULL; folder++)
    {
      g_autoptr (GPtrArray) entries = wg_file_list (*folder, NULL);

      for (guint i = 0; entries != NULL && i < entries->len; i++)
        {
          const WgFolderEntry *entry = entries->pdata[i];

          if (!entry->is_folder && g_utf8_validate (entry->name, -1, NULL) &&
              wg_path_has_extension (entry->name, kind == WG_ASSET_TEXTURE ? "png" : "obj"))
            g_ptr_array_add (paths, g_build_filename (*folder, entry->name, NULL));
        }
    }
  return paths;
}

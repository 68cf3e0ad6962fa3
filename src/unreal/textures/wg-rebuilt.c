#include "unreal/textures/wg-rebuilt.h"

#include "files/wg-file.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <glib/gi18n.h>

/* This reaches Pack/Textures/Name.utx from the folder that holds Pack. */
#define DEEPEST 3

static gboolean
list_folder (GPtrArray *paths, const char *top, const char *relative, int depth, GError **error)
{
  g_autofree char *folder = g_build_filename (top, relative, NULL);
  g_autoptr (GPtrArray) entries = wg_file_list (folder, error);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *child = g_build_filename (relative, entry->name, NULL);

      if (entry->is_folder && depth < DEEPEST)
        list_folder (paths, top, child, depth + 1, NULL);
      else if (!entry->is_folder && entry->name[0] != '.' &&
               wg_package_index_is_package_name (child))
        g_ptr_array_add (paths, g_steal_pointer (&child));
    }
  return entries != NULL;
}

GPtrArray *
wg_rebuilt_list (const char *folder, GError **error)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  return list_folder (paths, folder, "", 1, error) ? g_steal_pointer (&paths) : NULL;
}

/* Returns how large the texture is on a surface, along one axis. */
static double
measure_span (const WgExport *export, const char *size)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);

  return (double) wg_ue_properties_get_int (object->properties, size, 0) *
         wg_ue_properties_get_float (object->properties, "DrawScale", 1);
}

static const char *
describe_form (const WgTexture *texture, const WgExport *original, const WgExport *rebuilt)
{
  if (measure_span (original, "USize") != measure_span (rebuilt, "USize") ||
      measure_span (original, "VSize") != measure_span (rebuilt, "VSize"))
    return _ ("Its logical size has changed and DrawScale does not make up for that, so it will "
              "have another size on surfaces.");
  if (texture->compressed_error != NULL)
    return _ ("Its compressed mips (CompMips) cannot be decoded here, so its ordinary mips are "
              "judged instead.");
  return texture->compressed != NULL
             ? _ ("Its compressed mips (CompMips) are what is drawn and judged.")
             : NULL;
}

WgReplacement *
wg_rebuilt_open (WgGame *game, const WgExport *original, const char *path)
{
  g_return_val_if_fail (game != NULL && original != NULL && path != NULL, NULL);

  g_autoptr (GError) error = NULL;
  g_autofree char *name = wg_export_dup_full_path (original);
  const WgUeEntry *entry = wg_export_get_entry (original);
  WgReplacement *replacement =
      g_memdup2 (&(WgReplacement){ WG_TARGET_PACKAGES }, sizeof *replacement);
  WgExport rebuilt = { wg_game_get_package (game, path, &error) };

  if (rebuilt.package != NULL && (rebuilt.reference = wg_ue_package_find (
                                      rebuilt.package, entry->path, entry->class_name, 0)) == 0)
    wg_fail (
        &error, WG_ERROR_MISSING,
        _ ("It has no %s called %s, so a map that uses that will not load. Add it to the package."),
        entry->class_name, entry->path);

  g_autoptr (WgTexture) texture =
      error == NULL ? wg_unreal_texture_open (game, &rebuilt, NULL, &error) : NULL;
  if (texture == NULL)
    {
      replacement->status = WG_STATUS_REJECTED;
      replacement->message = g_strdup (error->message);
      return replacement;
    }
  replacement->texture = wg_texture_ref (texture->compressed ?: texture);
  replacement->caveat = describe_form (texture, original, &rebuilt);
  wg_replacement_approve (replacement, name);
  return replacement;
}

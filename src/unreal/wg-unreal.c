#include "unreal/wg-unreal.h"

#include "files/wg-file.h"
#include "unreal/archives/wg-download-cache.h"
#include "unreal/archives/wg-umod.h"
#include "unreal/archives/wg-uz.h"
#include "unreal/classes/wg-class-report.h"
#include "unreal/classes/wg-script-types.h"
#include "unreal/fonts/wg-font-view.h"
#include "unreal/levels/wg-surface-view-type.h"
#include "unreal/meshes/wg-mesh-report.h"
#include "unreal/meshes/wg-mesh-types.h"
#include "unreal/package/wg-ue-package.h"
#include "unreal/sounds/wg-sound-types.h"
#include "unreal/wg-object-node.h"
#include "unreal/wg-package-index.h"
#include "unreal/wg-package-node.h"

#include <glib/gi18n.h>

static gboolean
holds_packages (const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    if (wg_package_index_is_package_name (((const WgFolderEntry *) entries->pdata[i])->name))
      return TRUE;
  return FALSE;
}

/* The ini files and the replacements of an Unreal game lie in or below a folder of its packages. */
static gboolean
is_in_unreal_game (const char *path)
{
  static const char *const folders[] = { "system", "system64", "textures", "maps",
                                         "sounds", "music",    NULL };
  g_autofree char *folder = g_path_get_dirname (path), *parent = g_path_get_dirname (folder),
                  *name = g_path_get_basename (folder), *folded = g_ascii_strdown (name, -1);

  if (g_strv_contains (folders, folded))
    for (const char *const *sibling = folders; *sibling != NULL; sibling++)
      {
        g_autofree char *found = wg_file_find (parent, *sibling);

        if (found != NULL && holds_packages (found))
          return TRUE;
      }
  return !g_str_equal (folder, parent) && is_in_unreal_game (folder);
}

static gboolean
is_game_file (const char *path)
{
  return wg_package_index_is_package_name (path) || is_in_unreal_game (path);
}

static void
annotate (WgNode *node, WgInspection *inspection)
{
  if (WG_IS_OBJECT_NODE (node) && wg_inspection_get_text (inspection) != NULL)
    wg_inspection_get_text (inspection)->search = &wg_script_search;
}

static gboolean
show (const WgRequest *request, JsonBuilder *report, gboolean is_json, GError **error)
{
  if (WG_IS_OBJECT_NODE (request->node))
    wg_class_report (request, wg_object_node_get_game (WG_OBJECT_NODE (request->node)),
                     wg_object_node_get_export (WG_OBJECT_NODE (request->node)), report, is_json);
  wg_sound_report (request, report);
  return wg_mesh_report (request, report, is_json, error);
}

static const WgGameFamily family = { N_ ("Unreal Engine 1"), "Textures|Maps",
                                     wg_package_index_is_package_name, wg_ue_package_is_supported };

const WgSubject wg_unreal_subject = {
  WG_FORMATS (&wg_package_format),
  WG_VIEWS (&wg_surface_view_type, &wg_font_view_type, &wg_mesh_view_type),
  WG_EXPORTERS (
      &wg_script_exporter, &wg_mesh_glb_exporter, &wg_mesh_obj_exporter, WG_SOUND_EXPORTERS),
  WG_FAMILIES (&family),
  WG_ARCHIVES (&wg_uz_format, &wg_download_cache_format, &wg_umod_format),
  .annotate = annotate,
  .is_game_file = is_game_file,
  .show = show,
  .show_options = wg_pose_options,
  .bulk_kinds = WG_BULK_KINDS (&wg_meshes_kind, &wg_sounds_kind, &wg_music_kind, &wg_scripts_kind),
};

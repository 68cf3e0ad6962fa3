#include "packs/wg-pack-scan.h"

#include "base/wg-content-hash.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "core/wg-formats.h"
#include "files/wg-file.h"
#include "unreal/wg-package-index.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <sys/stat.h>

typedef struct
{
  const char *top;
  GPtrArray *files;
  GHashTable *above;  /* the folders that we are inside, by device and inode */
  GHashTable *visits; /* how often each was entered: links between folders multiply the paths */
  WgProblems *problems;
  GCancellable *cancellable;
} Scan;

/* A picture in a format that we do not read is listed too, so that its author learns why it is left
 * out. Hidden ones are other programs' thumbnails and forks. */
static gboolean
is_wanted (const char *path, const char *relative)
{
  if (wg_path_has_extension (path, "dds"))
    return TRUE;
  if (*relative == '.' || strstr (relative, "/.") != NULL ||
      wg_package_index_is_package_name (path))
    return FALSE;
  if (wg_path_has_extension (path, "flags|png|jpg|jpeg|tga|bmp|pcx|webp|tif|tiff|avif|jxl|gif|exr"))
    return TRUE;

  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (WgNode) node = wg_formats_open_listed (path, context);
  return node != NULL && wg_node_has_flag (node, WG_NODE_TEXTURE);
}

static gboolean
scan_folder (Scan *scan, const char *relative, GError **error)
{
  g_autofree char *folder = g_build_filename (scan->top, relative, NULL);
  g_autoptr (GPtrArray) entries = wg_file_list (folder, error);
  g_autofree char *inside = g_build_filename (folder, ".", NULL);
  struct stat status = { 0 };

  if (entries == NULL)
    return FALSE;
  /* A folder can be listed and yet not entered, and would then pass for empty. */
  gboolean is_on_disk = g_file_test (folder, G_FILE_TEST_IS_DIR);
  if (is_on_disk && stat (inside, &status) != 0)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("The folder cannot be entered. Check its permissions."));

  g_autofree char *id = is_on_disk
                            ? g_strdup_printf ("%" PRIu64 " %" PRIu64, (guint64) status.st_dev,
                                               (guint64) status.st_ino)
                            : g_strdup (folder);
  guint visits = GPOINTER_TO_UINT (g_hash_table_lookup (scan->visits, id));
  if (g_hash_table_contains (scan->above, id) || visits >= WG_MAX_FOLDER_VISITS ||
      g_hash_table_size (scan->above) >= WG_MAX_FOLDER_DEPTH)
    {
      if (visits > 0)
        wg_problems_add (
            scan->problems, WG_SEVERITY_WARNING, folder, NULL, WG_NO_OFFSET,
            _ ("This link leads to a folder that was read already, so it is not followed."));
      else
        wg_problems_add (scan->problems, WG_SEVERITY_WARNING, folder, NULL, WG_NO_OFFSET,
                         _ ("This folder lies deeper than the limit of %d, so it is left out."),
                         WG_MAX_FOLDER_DEPTH);
      return TRUE;
    }
  g_hash_table_insert (scan->visits, g_strdup (id), GUINT_TO_POINTER (visits + 1));
  g_hash_table_add (scan->above, id);

  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled (scan->cancellable); i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *child = g_build_filename (relative, entry->name, NULL);
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);
      g_autoptr (GError) failure = NULL;

      if (entry->is_folder && !scan_folder (scan, child, &failure))
        wg_problems_add (scan->problems, WG_SEVERITY_PROBLEM, path, NULL, WG_NO_OFFSET, "%s",
                         failure->message);
      else if (!entry->is_folder && is_wanted (path, child))
        g_ptr_array_add (scan->files, g_steal_pointer (&child));
    }
  g_hash_table_remove (scan->above, id);
  return TRUE;
}

GPtrArray *
wg_pack_scan (const char *folder, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) above = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) visits = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *display = wg_path_display (folder);

  if (scan_folder (&(Scan){ folder, files, above, visits, problems, cancellable }, "", error))
    return g_steal_pointer (&files);
  g_prefix_error (error, "%s: ", display);
  return NULL;
}

gboolean
wg_pack_is_picture (const char *path)
{
  return !wg_path_has_extension (path, "dds|flags") && !wg_package_index_is_package_name (path);
}

WgTexture *
wg_pack_open_picture (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (WgNode) node = wg_formats_open (path, context);

  return wg_node_open_texture (node, NULL, error);
}

char *
wg_pack_hash_file (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (WgSource) source = wg_file_open (path, NULL);

  return source != NULL ? wg_content_hash (source, NULL) : NULL;
}

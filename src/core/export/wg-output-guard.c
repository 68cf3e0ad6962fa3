#include "core/export/wg-output-guard.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "scenes/wg-scene-node.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

struct _WgGuard
{
  char *root;         /* of the game that the user named; may be NULL */
  GHashTable *inputs; /* a set of what dup_identity () gives */
};

/* What stays the same under links and other spellings of a path. NULL unless it is a file. */
static char *
dup_identity (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

WgGuard *
wg_guard_new (WgDocument *document)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (document), NULL);

  g_autoptr (GPtrArray) roots = wg_document_list_roots (document);
  const char *root = wg_document_get_game_root (document);
  WgGuard *guard = g_new (WgGuard, 1);

  guard->root = root != NULL ? g_canonicalize_filename (root, NULL) : NULL;
  guard->inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < roots->len; i++)
    wg_guard_add_input (guard, wg_node_get_info (roots->pdata[i])->file);
  return guard;
}

void
wg_guard_free (WgGuard *guard)
{
  g_return_if_fail (guard != NULL);

  g_hash_table_unref (guard->inputs);
  g_free (guard->root);
  g_free (guard);
}

void
wg_guard_add_input (WgGuard *guard, const char *path)
{
  g_return_if_fail (guard != NULL && path != NULL);

  char *identity = dup_identity (path);
  if (identity != NULL)
    g_hash_table_add (guard->inputs, identity);
}

void
wg_guard_add_node (WgGuard *guard, WgNode *node)
{
  g_return_if_fail (guard != NULL && WG_IS_NODE (node));

  WgSceneNode *file = wg_scene_node_find_above (node);
  g_autoptr (WgScene) scene = file != NULL ? wg_scene_node_dup_scene (file, NULL) : NULL;

  wg_guard_add_input (guard, wg_node_get_info (node)->file);
  for (int kind = 0; scene != NULL && kind < WG_N_ASSET_KINDS; kind++)
    {
      GHashTableIter iter;
      WgAsset *asset;

      g_hash_table_iter_init (&iter, scene->assets[kind]);
      while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &asset))
        if (asset->source != NULL)
          wg_guard_add_input (guard, wg_source_get_path (asset->source));
    }
}

static gboolean
has_extension_among (const char *path, const char *const *extensions)
{
  g_autofree char *extension = g_ascii_strdown (wg_path_get_extension (path), -1);

  return g_strv_contains (extensions, extension);
}

/* Entity partitions, lump files and lighting are named after the map that they lie beside. */
static gboolean
belongs_to_map (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autoptr (GPtrArray) entries = wg_path_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const char *other = ((const WgFolderEntry *) entries->pdata[i])->name;
      g_autofree char *stem = wg_path_dup_stem (other);

      if (wg_text_equal_blind (wg_path_get_extension (other), "bsp") &&
          g_ascii_strncasecmp (name, stem, strlen (stem)) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
holds_packages (const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_path_list (folder, NULL);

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
        g_autofree char *found = wg_path_find (parent, *sibling);

        if (found != NULL && holds_packages (found))
          return TRUE;
      }
  return !g_str_equal (folder, parent) && is_in_unreal_game (folder);
}

static gboolean
is_game_file (WgGuard *guard, const char *path)
{
  /* Games keep none of their own work in these, and users do export them into a game's folder. */
  static const char *const reports[] = { "png", "apng", "rgba", "raw",  "bin", "csv", "tsv",
                                         "obj", "mtl",  "json", "html", "htm", "",    NULL };
  static const char *const containers[] = { "bsp", "bsp_lump", "client", "server", "lmp",
                                            "pak", "pk3",      "wad",    "vpk",    "rpak",
                                            "uz",  "umod",     "uxx",    NULL };

  if (has_extension_among (path, reports))
    return FALSE;
  return has_extension_among (path, containers) || wg_package_index_is_package_name (path) ||
         (guard->root != NULL && wg_path_get_relative (guard->root, path) != NULL) ||
         is_in_unreal_game (path) || belongs_to_map (path);
}

gboolean
wg_guard_check (gpointer data, const char *path, GError **error)
{
  g_return_val_if_fail (data != NULL && path != NULL, FALSE);

  WgGuard *guard = data;
  g_autofree char *identity = dup_identity (path), *name = wg_path_display_name (path);

  /* Joined to the names of many files, it would mean the root of the disk. */
  if (*path == '\0')
    return wg_fail (error, WG_ERROR_USAGE, _ ("Give a name to what is to be written."));
  if (identity == NULL)
    return TRUE;

  g_autofree char *absolute = g_canonicalize_filename (path, NULL), *real = realpath (path, NULL);
  if (g_hash_table_contains (guard->inputs, identity) || is_game_file (guard, absolute) ||
      (real != NULL && is_game_file (guard, real)))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("%s is a game’s file, or one that is being read, and Waterglass never "
                       "changes those. Choose another name."),
                    name);
  return TRUE;
}

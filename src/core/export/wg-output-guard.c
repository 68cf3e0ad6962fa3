#include "core/export/wg-output-guard.h"

#include "base/wg-path.h"
#include "core/wg-registry.h"
#include "files/wg-file.h"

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
  WgGuard *guard = g_new (WgGuard, 1);

  guard->root = g_strdup (wg_document_get_game_root (document));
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

  g_autofree char *on_disk = wg_file_dup_disk_path (path);
  char *identity = dup_identity (on_disk);
  if (identity != NULL)
    g_hash_table_add (guard->inputs, identity);
}

void
wg_guard_add_node (WgGuard *guard, WgNode *node)
{
  g_return_if_fail (guard != NULL && WG_IS_NODE (node));

  WgNode *file = wg_node_get_file (node);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  wg_guard_add_input (guard, wg_node_get_info (node)->file);
  if (file != NULL && WG_NODE_GET_CLASS (file)->list_inputs != NULL)
    WG_NODE_GET_CLASS (file)->list_inputs (file, paths);
  for (guint i = 0; i < paths->len; i++)
    wg_guard_add_input (guard, paths->pdata[i]);
}

static gboolean
is_game_file (WgGuard *guard, const char *path)
{
  /* Games keep none of their own work in these, and users do export them into a game's folder. */
  if (wg_path_has_extension (path, "png|apng|rgba|raw|bin|csv|tsv|obj|mtl|glb|json|html|htm|"))
    return FALSE;
  if (wg_path_has_extension (path, "pak|pk3|wad|vpk|rpak|uz|umod|uxx") ||
      (guard->root != NULL && wg_path_get_relative (guard->root, path) != NULL))
    return TRUE;
  for (const WgSubject *const *subject = wg_registry_get_subjects (); *subject != NULL; subject++)
    if ((*subject)->is_game_file != NULL && (*subject)->is_game_file (path))
      return TRUE;
  return FALSE;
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

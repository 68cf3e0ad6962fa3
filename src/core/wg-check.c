#include "core/wg-check.h"

#include "core/wg-folder-node.h"
#include "files/wg-file.h"

typedef struct
{
  GPtrArray *files;
  gboolean mark_rows;
  WgProblems *problems;
  GCancellable *cancellable;
} Check;

static void
inspect (WgNode *node, WgProblems *problems)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_PIXELS);

  wg_problems_add_all (problems, inspection->problems);
}

void
wg_check_collect_files (WgNode *node,
                        GPtrArray *files,
                        WgProblems *problems,
                        GCancellable *cancellable)
{
  g_return_if_fail (WG_IS_NODE (node));

  if (!wg_node_has_flag (node, WG_NODE_FOLDER))
    {
      g_ptr_array_add (files, g_object_ref (node));
      return;
    }

  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  inspect (node, problems);
  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled (cancellable); i++)
    wg_check_collect_files (children->pdata[i], files, problems, cancellable);
}

static gboolean
verify_file (const char *path, WgProblems *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);

  if (source != NULL && wg_entry_verify (source, problems, &error))
    return TRUE;
  wg_problems_add_error (problems, path, NULL, error);
  return g_error_matches (error, WG_ERROR, WG_ERROR_UNSUPPORTED);
}

/* The files of an archive that are shown as rows of other files have no node to be verified by. */
static void
verify_parts (const char *folder, WgProblems *problems)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      if (!entry->is_folder && wg_formats_is_part (path))
        verify_file (path, problems);
    }
}

/* Holds an archive, or what lies in one, against its checksums. */
static void
verify (WgNode *node, WgProblems *problems)
{
  const char *path = wg_node_get_info (node)->file;
  g_autoptr (WgArchive) archive =
      wg_node_has_flag (node, WG_NODE_ARCHIVE) ? wg_file_open_archive (path, NULL) : NULL;
  g_autoptr (GError) error = NULL;

  if (archive != NULL && archive->error == NULL && archive->format->verify != NULL &&
      !archive->format->verify (archive, &error))
    wg_node_report (node, problems, error);
  if (wg_node_has_flag (node, WG_NODE_FOLDER) &&
      wg_node_has_flag (node, WG_NODE_ARCHIVE | WG_NODE_IN_ARCHIVE))
    verify_parts (path, problems);
  if ((wg_node_has_flag (node, WG_NODE_IN_ARCHIVE) &&
       wg_node_has_flag (node, WG_NODE_FILE | WG_NODE_ARCHIVE) && !verify_file (path, problems)) ||
      error != NULL)
    wg_node_mark_damaged (node);
}

static void
verify_folders (WgNode *node, WgProblems *problems, GCancellable *cancellable)
{
  if (!wg_node_has_flag (node, WG_NODE_FOLDER))
    return;

  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  verify (node, problems);
  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled (cancellable); i++)
    verify_folders (children->pdata[i], problems, cancellable);
}

/* Returns whether anything in it is damaged. */
static gboolean
check_node (Check *check, WgNode *node)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);

  inspect (node, check->problems);
  verify (node, check->problems);

  gboolean damaged = wg_node_is_damaged (node);
  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled (check->cancellable); i++)
    damaged |= check_node (check, children->pdata[i]);
  return damaged;
}

static void
check_file (guint index, gpointer data)
{
  Check *check = data;
  WgNode *file = check->files->pdata[index], *copy = wg_folder_node_copy_file (file);

  if (copy == NULL || (check_node (check, copy) && check->mark_rows))
    check_node (check, file);
  g_clear_pointer (&copy, wg_folder_node_drop_copy);
}

guint
wg_check_run (GPtrArray *nodes,
              gboolean mark_rows,
              WgProblems *problems,
              WgProgress *progress,
              GCancellable *cancellable)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < nodes->len; i++)
    {
      wg_check_collect_files (nodes->pdata[i], files, problems, cancellable);
      verify_folders (nodes->pdata[i], problems, cancellable);
    }
  wg_parallel_for (files->len, check_file, &(Check){ files, mark_rows, problems, cancellable },
                   progress, cancellable);
  return files->len;
}

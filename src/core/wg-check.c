#include "core/wg-check.h"

#include "core/wg-folder-node.h"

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

/* Returns whether anything in it is damaged. */
static gboolean
check_node (Check *check, WgNode *node)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);

  inspect (node, check->problems);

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
    wg_check_collect_files (nodes->pdata[i], files, problems, cancellable);
  wg_parallel_for (files->len, check_file, &(Check){ files, mark_rows, problems, cancellable },
                   progress, cancellable);
  return files->len;
}

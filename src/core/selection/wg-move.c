#include "core/selection/wg-move.h"

#include "base/wg-field-map.h"
#include "base/wg-path.h"
#include "core/selection/wg-node-watch.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

WgMove *
wg_move_new (WgDocument *document)
{
  WgMove *move = g_new0 (WgMove, 1);

  move->document = g_object_ref (document);
  move->place = WG_NO_PLACE;
  return move;
}

void
wg_move_clear (gpointer data)
{
  WgMove *move = data;

  g_clear_pointer (&move->textures, g_ptr_array_unref);
  g_clear_pointer (&move->field_map, g_array_unref);
  g_clear_pointer (&move->inspection, wg_inspection_unref);
  g_clear_pointer (&move->address, wg_address_free);
  g_clear_object (&move->node);
  g_clear_object (&move->document);
  g_clear_error (&move->error);
  g_strfreev (move->paths);
}

/* A file that has gone from an open folder must not come back as a root of its own. */
static void
fall_back_to_folder (WgMove *move)
{
  g_autofree char *name = wg_path_display_name (move->address->file);

  while (!wg_file_exists (move->address->file) &&
         !g_strv_contains ((const char *const *) move->paths, move->address->file))
    {
      g_autoptr (WgAddress) gone = move->address;
      g_autofree char *folder = g_path_get_dirname (gone->file);

      move->address = wg_address_new (folder, NULL);
      move->place = WG_NO_PLACE;
      if (move->error == NULL)
        wg_fail (&move->error, WG_ERROR_MISSING, _ ("%s is no longer there."), name);
    }
}

static void
find_destination (WgMove *move)
{
  if (move->is_reload && move->paths != NULL)
    fall_back_to_folder (move);
  for (guint i = 0; move->paths != NULL && move->paths[i] != NULL; i++)
    wg_document_open (move->document, move->paths[i]);
  if (move->link != 0)
    {
      g_autoptr (WgNode) from = g_steal_pointer (&move->node);
      move->address = wg_node_follow (from, move->link, &move->error);
    }
  if (move->address == NULL)
    return;

  if (move->address->size > 0)
    move->place.bytes = (WgLocation){ NULL, move->address->offset, move->address->size };
  move->node = wg_document_resolve (move->document, move->address,
                                    move->error == NULL ? &move->error : NULL);
  /* A new document has to show something. */
  if (move->node == NULL && move->paths != NULL)
    move->node = g_object_ref (wg_document_open (move->document, move->address->file));
}

void
wg_move_run (gpointer data, WgJob *job)
{
  WgMove *move = data;

  find_destination (move);
  if (move->node == NULL || g_cancellable_is_cancelled (job->cancellable))
    return;

  move->inspection = wg_node_inspect (move->node, WG_INSPECT_ALL);
  move->is_outdated = wg_node_watch_check (move->node, move->inspection);
  move->field_map = wg_field_map_new (move->inspection->fields);
  move->textures = g_ptr_array_new_with_free_func (g_object_unref);
  for (WgNode *node = move->node; node != NULL; node = wg_node_get_parent (node))
    g_ptr_array_unref (wg_node_load_children (node));
  if (!wg_node_has_flag (move->node,
                         WG_NODE_FOLDER | WG_NODE_TEXTURE | WG_NODE_MODEL | WG_NODE_NO_GALLERY))
    wg_node_collect (move->node, WG_NODE_TEXTURE | WG_NODE_MODEL, move->textures, job->cancellable);
  wg_problems_add_all (wg_document_get_problems (move->document), move->inspection->problems);
}

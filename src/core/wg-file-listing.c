#include "core/wg-file-listing.h"

WgFileListing *
wg_file_listing_new (WgNode *folder)
{
  g_return_val_if_fail (WG_IS_NODE (folder), NULL);

  WgFileListing listing = { g_object_ref (folder),
                            g_ptr_array_new_with_free_func (g_object_unref) };
  return g_memdup2 (&listing, sizeof listing);
}

void
wg_file_listing_run (gpointer data, WgJob *job)
{
  WgFileListing *listing = data;

  wg_node_collect (listing->folder, WG_NODE_FILE, listing->files, job->cancellable);
}

void
wg_file_listing_clear (gpointer data)
{
  WgFileListing *listing = data;

  g_ptr_array_unref (listing->files);
  g_object_unref (listing->folder);
}

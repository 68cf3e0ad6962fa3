/* Finding every file below a folder, as a job. */
#pragma once

#include "base/wg-job.h"
#include "core/wg-node.h"

/* It owns both members. */
typedef struct
{
  WgNode *folder;
  GPtrArray *files;
} WgFileListing;

WgFileListing *wg_file_listing_new (WgNode *folder);
/* These two are a WgJobType's run and clear. */
void wg_file_listing_run (gpointer data, WgJob *job);
void wg_file_listing_clear (gpointer data);

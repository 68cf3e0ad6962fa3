/* Decides which of a folder's files go into a pack, and where. */
#pragma once

#include "base/wg-parallel.h"
#include "packs/wg-file-name.h"
#include "packs/wg-reviews.h"

/* One file of the folder. The plan owns it and its strings. */
typedef struct
{
  char *file; /* relative to the folder */
  char *path;
  WgFileName name;
  char *place; /* relative to the pack; NULL if it names no texture */
  char *hash;
  WgVerdict verdict;
  char *objection;        /* why it is left out, or NULL */
  const char *flags_path; /* the flags file that goes with it, or NULL */
} WgPlannedFile;

/* Everything is borrowed. */
typedef struct
{
  WgGame *game;
  WgCatalogue *catalogue;
  const char *folder;
  WgTarget target;
  gboolean encodes_refused; /* a DDS that the target refuses is encoded anew */
  WgReviews *reviews;
} WgPlanner;

/* `paths` are relative to the folder. Returns a new array with a WgPlannedFile for each. */
GPtrArray *wg_build_plan (const WgPlanner *planner,
                          const GPtrArray *paths,
                          WgProgress *progress,
                          GCancellable *cancellable);

/* One move of the selection: where it is to go, and then what a worker found there. */
#pragma once

#include "base/wg-job.h"
#include "core/selection/wg-selected-place.h"
#include "core/wg-document.h"

/* It owns every member. */
typedef struct
{
  WgDocument *document;
  GStrv paths; /* to open first */
  WgAddress *address;
  WgNode *node;
  int link; /* to follow from the node */
  int travel;
  gboolean is_reload;
  WgSelectedPlace place; /* to select on arrival; its bytes have no source yet */

  WgInspection *inspection;
  GArray *field_map;
  GPtrArray *textures;
  gboolean is_outdated;
  GError *error;
} WgMove;

WgMove *wg_move_new (WgDocument *document);
/* These two are a WgJobType's run and clear. */
void wg_move_run (gpointer data, WgJob *job);
void wg_move_clear (gpointer data);

/* A view, as a subject registers it. `render` draws it, and the window gives it a page: a plain one
 * with zoom and a probe, unless the subject has a page with controls for it. */
#pragma once

#include "core/wg-request.h"
#include "render/view/wg-view.h"

/* A node opens on the view or page of the lowest rank that accepts it. Add to these to order those
 * of one kind. */
enum
{
  WG_RANK_WHOLE = 100,   /* the thing itself, such as a level or a scene */
  WG_RANK_GALLERY = 200, /* what is inside it */
  WG_RANK_PICTURE = 300,
  WG_RANK_DATA = 400,
  WG_RANK_TOOL = 500, /* something to do with it */
  WG_RANK_LAST = 600,
};

/* In the order of WgChannel. */
#define WG_CHANNEL_CHOICES "all|red|green|blue|alpha|index"

typedef struct
{
  const char *name;  /* of the page, and after --view */
  const char *title; /* untranslated */
  const char *icon;
  int rank;
  gboolean (*accepts) (WgNode *node, const WgInspection *inspection);
  /* Makes the subject of `view`. It may block, and may borrow from the request's inspection. */
  gpointer (*load) (const WgRequest *request, GError **error);
  GDestroyNotify free; /* may be NULL */
  const WgView *view;

  const GOptionEntry *options; /* may be NULL */
  const char *implied_by;      /* an option that asks for this view by itself; may be NULL */
} WgViewType;

/* A page of the window's middle: a view with its controls. A page is made when it is first needed,
 * and is told of the selection only while it is the one on show. Its "name" property is that of
 * its registration, for templates to bind to. */
#pragma once

#include "core/wg-view-type.h"
#include "shell/wg-workspace.h"
#include "shell/widgets/wg-viewport.h"

/* Which panes start open beside a page. The window remembers the user's choice for each. */
typedef enum
{
  WG_LAYOUT_WIDE,    /* neither fields nor hex */
  WG_LAYOUT_PICTURE, /* fields */
  WG_LAYOUT_DATA,    /* fields and hex */
  WG_LAYOUT_TABLE,   /* hex */
  WG_LAYOUT_WHOLE,   /* not even the tree */
  WG_N_LAYOUTS,
} WgLayout;

/* A page, as a subject registers it. One that shows a registered view names that, and takes its
 * name, title, icon and rank from it. */
typedef struct
{
  const char *name;
  const char *title;
  const char *icon;
  WgLayout layout;
  GType (*get_type) (void);
  /* With a view, this may be NULL, or narrow what the view accepts. */
  gboolean (*can_show) (WgSelection *selection);
  int rank;
  const WgViewType *view;
  const char *replaces;   /* a page that is not offered where this one is; may be NULL */
  gboolean says_warnings; /* so the window's notice bar need not */
  /* If set, it has a tab only where there is a file with one of these flags. */
  WgNodeFlags is_for_files;
} WgPageInfo;

gboolean wg_page_info_can_show (const WgPageInfo *info, WgSelection *selection);

#define WG_TYPE_PAGE (wg_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (WgPage, wg_page, WG, PAGE, GtkBox)

/* All but show_node are optional. */
struct _WgPageClass
{
  GtkBoxClass parent_class;

  /* Once, when the workspace is known. */
  void (*set_up) (WgPage *page);
  /* A node that it can show is selected. It may be the same as before the page was last hidden. */
  void (*show_node) (WgPage *page, gboolean is_new);
  /* The page is hidden, or the node is about to go. */
  void (*leave) (WgPage *page);
  /* The place or a view setting has changed. Also called after show_node. */
  void (*update) (WgPage *page);
  /* For the zoom actions. */
  WgViewport *(*get_viewport) (WgPage *page);
  /* What Copy and Export take, in place of the selection's picture. A new reference. */
  WgImage *(*dup_image) (WgPage *page);
  /* Ctrl+G. Returns whether the page has somewhere of its own to go to. */
  gboolean (*go_to) (WgPage *page);
  /* Ctrl+E, with a NULL path. Returns whether the page has something of its own to export there. */
  gboolean (*export) (WgPage *page, const char *path);
  /* Adds what the page shows, such as a pose, to the options of every export. */
  void (*add_export_options) (WgPage *page, GVariantDict *options);
};

WgPage *wg_page_new (const WgPageInfo *info, WgWorkspace *workspace);
/* The page on show in the window that `widget` is or lies in. It is borrowed, and may be NULL. */
WgPage *wg_page_find_current (gpointer widget);
const WgPageInfo *wg_page_get_info (gpointer page);
/* For a class that serves several pages: whether it was made for this registration. */
gboolean wg_page_is (gpointer page, const WgPageInfo *info);
WgWorkspace *wg_page_get_workspace (gpointer page);
WgSelection *wg_page_get_selection (gpointer page);

/* While it waits for a worker, the header bar's spinner turns. */
void wg_page_set_busy (gpointer page, gboolean busy);
/* Why it cannot show the node, for the notice bar; NULL for no reason. */
void wg_page_set_problem (gpointer page, const char *message);
/* What matters more on this page than the node's other warnings; NULL for nothing. */
void wg_page_set_warning (gpointer page, const char *message);
/* Reloads when another program saves `path`, until the page is left. `path` may be NULL. A page
 * that is out of sight follows nothing. */
void wg_page_follow_file (gpointer page, const char *path);

/* For the page stack and the window. A change in the first three emits the workspace's
 * "status-changed". */
gboolean wg_page_is_busy (WgPage *page);
const char *wg_page_get_problem (WgPage *page);
const char *wg_page_get_warning (WgPage *page);
void wg_page_show_node (WgPage *page);
void wg_page_leave (WgPage *page);
void wg_page_update (WgPage *page);
WgViewport *wg_page_get_viewport (WgPage *page);

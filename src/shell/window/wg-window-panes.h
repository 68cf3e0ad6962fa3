/* Which of the tree, the fields and the hex pane stand beside a page, and how large they are. The
 * user's choice is remembered for each layout. */
#pragma once

#include "shell/pages/wg-page.h"

typedef enum
{
  WG_PANE_TREE,
  WG_PANE_FIELDS,
  WG_PANE_HEX,
  WG_N_PANES,
} WgPane;

typedef struct
{
  GtkWidget *area; /* that holds the panes and the page */
  GtkWidget *widgets[WG_N_PANES];
  gboolean shown[WG_N_LAYOUTS][WG_N_PANES];
  WgLayout layout;
  int width; /* of the area, when the panes last had their sizes */
  guint restoring;
} WgWindowPanes;

/* AREA and WIDGETS are set already. Adds "show-tree", "show-fields" and "show-hex" to `actions`. */
void wg_window_panes_attach (WgWindowPanes *self, GActionMap *actions);
void wg_window_panes_set_layout (WgWindowPanes *self, WgLayout layout);

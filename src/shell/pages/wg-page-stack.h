/* The list of pages, and the choice of one for the selected node. Signal: "page-changed". */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_PAGE_STACK (wg_page_stack_get_type ())
G_DECLARE_FINAL_TYPE (WgPageStack, wg_page_stack, WG, PAGE_STACK, AdwBin)

/* Adds the action "page", whose state is the name of the page on show, and keeps a button for each
 * page in `tabs`. */
void wg_page_stack_attach (WgPageStack *self, WgWorkspace *workspace, GtkBox *tabs);
/* NULL until something is selected. */
WgPage *wg_page_stack_get_page (WgPageStack *self);
/* For a window that is closing: the pages go, and their work with them. */
void wg_page_stack_leave (WgPageStack *self);

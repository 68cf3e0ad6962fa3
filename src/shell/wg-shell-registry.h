/* What subjects add to the window. The window names none of them, and asks here. */
#pragma once

#include "base/wg-reader.h"
#include "shell/pages/wg-page.h"

/* A way to read the bytes at the hex pane's cursor, beside integers and floats. */
typedef struct
{
  const char *title; /* untranslated */
  char *(*read) (WgReader *reader);
  gboolean (*suits) (WgNode *node);
} WgHexReading;

/* Everything is static, and any member may be NULL. */
typedef struct
{
  const WgPageInfo *const *pages; /* it ends with NULL */
  /* For each new window, before it has a page. `bars` is the box at the window's foot. */
  void (*attach) (WgWorkspace *workspace, GtkBox *bars);
  const WgHexReading *hex_reading;
} WgSubjectUi;

#define WG_PAGES(...) ((const WgPageInfo *const[]){ __VA_ARGS__, NULL })

/* Call it before the first window is made. */
void wg_shell_registry_add (const WgSubjectUi *subject);

/* The list is borrowed, and ends with NULL. */
const WgSubjectUi *const *wg_shell_registry_get_subjects (void);
/* Every page in order of rank, and NULL past the last. A view that has no page gets a plain one. */
const WgPageInfo *wg_shell_registry_get_page (guint index);
guint wg_shell_registry_count_pages (void);
/* Whether `page` can show the selected node, and no other that can takes its place. */
gboolean wg_shell_registry_offers (const WgPageInfo *page, WgSelection *selection);

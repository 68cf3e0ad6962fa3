/* What the parts of the audit page share. wg-audit-page.c keeps the lists, wg-audit-run.c runs the
 * audit that fills them, and wg-audit-review.c follows what is selected and takes verdicts. */
#pragma once

#include "packs/ui/wg-audit-item.h"
#include "packs/ui/wg-audit-page.h"
#include "packs/ui/wg-compare-pane.h"
#include "packs/ui/wg-coverage-pane.h"

typedef struct _WgAuditRun WgAuditRun;
typedef void (*WgAuditPageFunc) (WgAuditPage *self, const char *path);

struct _WgAuditPage
{
  WgPage parent_instance;
  GtkEditable *search, *note;
  GtkDropDown *filters;
  GtkLabel *pack_label, *status;
  GtkStack *stack;
  GtkColumnView *table;
  GtkGridView *grid;
  WgComparePane *pane;
  WgCoveragePane *coverage;
  AdwStatusPage *empty;
  GtkWidget *review_bar, *paned;
  WgJobRow *progress_row; /* weak */

  WgDocument *document; /* weak; a reload makes another */
  char *root;           /* the game's */
  char *folder;         /* the pack's, or NULL for the game's own */
  char *results;        /* an upscaler's, while the user chooses where to collect them */
  WgAudit *audit;
  WgAuditRun *run; /* NULL unless it is running */
  GCancellable *auditing;
  guint poll;
  char *outcome;  /* why the audit did not run to its end, or NULL */
  GQueue waiting; /* what is to be done once the audit is up to date */

  GListStore *items;
  GHashTable *animations; /* name -> its first item */
  GtkFilter *row_filter, *cell_filter;
  GtkSingleSelection *rows;
  GtkSelectionModel *cells;
  const char *view; /* interned */
  char *folded_search;

  WgReviews *reviews;
  char *shown; /* the file in the pane, which a new audit comes back to */
  guint shown_row;
  GCancellable *loading;
  char *note_text; /* what the entry held before its latest change */
  gboolean filling_note, saving, unsaved;
};

/* `folder` may be the page's own. */
void wg_audit_page_start (WgAuditPage *self, const char *folder);
/* Ends the audit early, and keeps the files so far. */
void wg_audit_page_stop (WgAuditPage *self);
/* Ends it, and hears no more of it. */
void wg_audit_page_abandon (WgAuditPage *self);
/* Calls `func` once the page shows the files and the verdicts as they are on the disk, auditing
 * again if need be; never, if the user stops that or goes to another pack. `path` may be NULL. */
void wg_audit_page_when_current (WgAuditPage *self, WgAuditPageFunc func, const char *path);
void wg_audit_page_forget_waiting (WgAuditPage *self);
void wg_audit_page_show_status (WgAuditPage *self);

void wg_audit_review_set_up (WgAuditPage *self);
/* After the selection or the view has changed. */
void wg_audit_review_follow (WgAuditPage *self);
/* After the verdicts have been read again. */
void wg_audit_review_refresh (WgAuditPage *self);
/* Writes what is not yet written, without a worker: for when the window closes. */
void wg_audit_review_flush (WgAuditPage *self);

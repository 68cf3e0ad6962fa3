/* One audited file with its verdict, as an item of the audit's lists. Signal: "changed". */
#pragma once

#include "packs/wg-audit.h"
#include "packs/wg-reviews.h"

#include <adwaita.h>

#define WG_TYPE_AUDIT_ITEM (wg_audit_item_get_type ())
G_DECLARE_FINAL_TYPE (WgAuditItem, wg_audit_item, WG, AUDIT_ITEM, GObject)

struct _WgAuditItem
{
  GObject parent_instance;
  WgAudit *audit; /* a reference, which keeps the file alive */
  const WgAuditFile *file;
  char *name;  /* the file's path, fit to show */
  char *kinds; /* of its findings */
  WgVerdict verdict;
  char *note;
  GPtrArray
      *frames; /* the items of its animation, borrowed, or itself alone; the first stands for all */
};

WgAuditItem *wg_audit_item_new (WgAudit *audit, const WgAuditFile *file, WgReviews *reviews);
/* Takes `file` as its own, looks its verdict up again, and emits "changed". */
void wg_audit_item_update (WgAuditItem *self, const WgAuditFile *file, WgReviews *reviews);
/* The same for its own file, if its verdict or note is no longer what it shows. */
void wg_audit_item_refresh (WgAuditItem *self, WgReviews *reviews);
void wg_audit_item_join (WgAuditItem *self, WgAuditItem *first_frame);

/* These are translated. `css_class` gets "success", "warning", "error" or "dim-label". */
const char *wg_audit_status_get_label (WgStatus status, const char **css_class);
const char *wg_audit_verdict_get_label (WgVerdict verdict, const char **css_class);
/* Gives `label` this text, in that one of those classes. */
void wg_audit_set_label (GtkWidget *label, const char *text, const char *css_class);
/* Returns a new line with the counts of a list of items. */
char *wg_audit_items_summarise (GListModel *items);

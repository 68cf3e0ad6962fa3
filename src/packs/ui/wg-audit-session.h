/* The audit that a window has on show: it runs the audit, fills a list with its files as they are
 * finished, and saves the user's verdicts. It lives on the main thread, and has no widgets.
 *
 * Property: "summary". Signals: "starting", with whether the pack is the same, before the list is
 * emptied; "changed", when files or verdicts have; "finished", when the audit has ended; and
 * "built", which a build emits just before its pack is audited. */
#pragma once

#include "packs/ui/wg-audit-item.h"
#include "shell/wg-workspace.h"

#define WG_TYPE_AUDIT_SESSION (wg_audit_session_get_type ())
G_DECLARE_FINAL_TYPE (WgAuditSession, wg_audit_session, WG, AUDIT_SESSION, GObject)

/* Others may read the first group of members. */
struct _WgAuditSession
{
  GObject parent_instance;
  WgWorkspace *workspace; /* borrowed, and for the owner to set */
  char *root;             /* of the game */
  char *folder;           /* of the pack, or NULL for the game's own */
  WgTarget target;
  WgAudit *audit; /* NULL until one is started */
  WgReviews *reviews;
  GListStore *items; /* of WgAuditItem */
  char *outcome;     /* why the audit did not run to its end, or NULL */

  /*< private >*/
  GCancellable *auditing;
  GCancellable *stop;     /* unlike the job's own, it lets the files so far be shown */
  WgJobRow *progress_row; /* weak */
  guint poll;
  guint pack_serial;      /* changes with the pack */
  GHashTable *animations; /* a name -> its first item */
  GQueue waiting;         /* what is to be done once the audit is up to date */
  gboolean saving, unsaved;
};

/* `data` is what was given with the function, and `text` may be NULL. */
typedef void (*WgAuditSessionFunc) (gpointer data, const char *text);

/* The strings may be the session's own. */
void wg_audit_session_start (WgAuditSession *self,
                             const char *root,
                             const char *folder,
                             WgTarget target);
void wg_audit_session_restart (WgAuditSession *self);
/* Ends the audit early, and keeps the files so far. */
void wg_audit_session_stop (WgAuditSession *self);
/* Says whether files are still being judged. */
gboolean wg_audit_session_is_running (WgAuditSession *self);
/* Says whether every file that was judged is in the list, and no more will come. */
gboolean wg_audit_session_is_settled (WgAuditSession *self);
/* Calls `func` once the list has the files and the verdicts as they are on the disk, auditing again
 * if need be. It is never called if the user stops that or goes to another pack. `data` must live
 * until the session is disposed of. */
void wg_audit_session_when_current (WgAuditSession *self,
                                    WgAuditSessionFunc func,
                                    gpointer data,
                                    const char *text);
/* Gives `item` the result that wg_audit_judge_again () has made for it. */
void wg_audit_session_update_item (WgAuditSession *self,
                                   WgAuditItem *item,
                                   const WgAuditFile *file);
/* Judges anew the files with these paths, relative to the pack, after they have been rewritten. */
void wg_audit_session_rejudge (WgAuditSession *self, const GPtrArray *files);
/* Saves what has been changed in `reviews`, and shows it. */
void wg_audit_session_save_reviews (WgAuditSession *self);

/* What the panes and pages of one window share: its selection, its view settings, and the one way
 * to say something or to run a long job. The window owns it, and it outlives them all.
 *
 * Signals: "settings-changed"; "status-changed", when a page is busy or has a problem;
 * "modified-changed"; "opening"; "closing". */
#pragma once

#include "core/selection/wg-selection.h"
#include "shell/widgets/wg-job-row.h"

#define WG_TYPE_WORKSPACE (wg_workspace_get_type ())
G_DECLARE_FINAL_TYPE (WgWorkspace, wg_workspace, WG, WORKSPACE, GObject)

/* Adds a stateful action to `actions` for each view setting. */
WgWorkspace *wg_workspace_new (GActionMap *actions, AdwToastOverlay *toasts, GtkBox *jobs);
/* For a window that is closing. What outlasts it still finds its actions, disabled. */
void wg_workspace_close (WgWorkspace *self);

/* That of the window that `widget` is or lies in, borrowed. */
WgWorkspace *wg_workspace_find (gpointer widget);
WgSelection *wg_workspace_get_selection (WgWorkspace *self);
const WgViewSettings *wg_workspace_get_settings (WgWorkspace *self);
/* The window's, so that a page can add actions of its own under "win.". */
GActionMap *wg_workspace_get_actions (WgWorkspace *self);
/* The formats that the selection can be exported as. It is borrowed, and kept up to date. */
GMenu *wg_workspace_get_export_menu (WgWorkspace *self);
/* Adds actions that are disabled until something is open. */
void wg_workspace_add_document_actions (WgWorkspace *self,
                                        const GActionEntry *entries,
                                        gsize n_entries,
                                        gpointer data);
/* Puts a page's `actions` among the window's, or takes them out: for names that pages share. */
void wg_workspace_lend_actions (WgWorkspace *self, GSimpleActionGroup *actions, gboolean lent);
void wg_workspace_enable_action (WgWorkspace *self, const char *name, gboolean enabled);
/* The state of a switch among the window's actions. */
gboolean wg_workspace_is_on (WgWorkspace *self, const char *name);
/* For a handler that serves several actions. */
gboolean wg_action_is_named (GSimpleAction *action, const char *name);
/* Changes the setting whose action has this name. */
void wg_workspace_set (WgWorkspace *self, const char *name, int value);

/* For a subject whose files can be edited. `settle` asks the user about unsaved edits, and invokes
 * `then` with the window unless they cancel. `data` must live as long as the workspace. */
void wg_workspace_set_settler (WgWorkspace *self,
                               void (*settle) (gpointer data, GClosure *then),
                               gpointer data);
/* Before what is open goes. It sinks `then`. */
void wg_workspace_settle (WgWorkspace *self, GClosure *then);
/* Whether there are unsaved edits in the selected file, and whether there are in any. */
void wg_workspace_set_modified (WgWorkspace *self, gboolean here, gboolean anywhere);
gboolean wg_workspace_is_modified (WgWorkspace *self, gboolean anywhere);

/* Shows plain text for a few seconds. */
void wg_workspace_say (WgWorkspace *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* The same for the outcome of a job. With `has_problems`, a button opens the list of problems. */
void wg_workspace_report (WgWorkspace *self, const char *text, gboolean has_problems);
/* Takes ownership of `data`. The job's done function gets the workspace. */
void wg_workspace_start_job (WgWorkspace *self,
                             const char *title,
                             const WgJobType *type,
                             gpointer data);
/* The same row for work that the caller runs itself. See wg_job_row_watch (). */
WgJobRow *wg_workspace_watch_job (WgWorkspace *self,
                                  const char *title,
                                  WgProgress *progress,
                                  GCancellable *stop);

/* The texture pack page of a window, seen through its audit and not through its labels. */
#pragma once

#include "packs/ui/wg-audit-session.h"
#include "support/test-window.h"

/* Opens `game` on that page, and waits until its audit has ended. */
WgWindow *test_open_pack_page (const char *game);
/* The page must be on show. The session is borrowed. */
WgAuditSession *test_session (WgWindow *window);
/* Waits until an audit has ended with these numbers of files: in all, with findings, and reviewed.
 */
void test_wait_for_counts (WgWindow *window, guint n_files, guint n_flagged, guint n_reviewed);
/* Selects the row of that name with the pointer. */
void test_select_file (WgWindow *window, const char *name);
/* Acts as test_act () does. Each ~ stands for the test's scratch folder. */
void test_act_in_scratch (WgWindow *window, const char *detailed);

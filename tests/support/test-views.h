/* For tests of every view. They find the views for themselves, so a new page, or a new kind of file
 * in the sample game, is tested without a line being added. */
#pragma once

#include "support/test-window.h"

/* A copy of the sample game, with a small file in Extras/ of each kind that it lacks. A second call
 * puts every file back as it was. */
const char *test_write_full_game (const char *relative);

/* A WgAddress, with its page set, for each page and each type of node in `game` that it can show.
 * Of several nodes it takes the one with the longest name. It fails if some page can show none. The
 * test owns the list. */
GPtrArray *test_list_views (const char *game);
/* Selects `view`, and waits until the workers have nothing left to do for it. */
void test_show_view (WgWindow *window, const WgAddress *view);

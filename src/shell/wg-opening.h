/* Opening files in a window in place of what it has, after asking about any unsaved edits. The
 * workspace emits "opening" when it begins, with whether that is the sample. */
#pragma once

#include "shell/wg-workspace.h"

/* `game_root` and `key` may be NULL. The paths join the recent ones. */
void wg_open_paths (WgWorkspace *workspace,
                    const char *const *paths,
                    const char *game_root,
                    const char *key);
/* With a NULL `key` it starts at the sample's pool. */
void wg_open_sample (WgWorkspace *workspace, const char *key);
/* Opens the manual in the user's browser. `parent` may be NULL. */
void wg_open_manual (GtkWindow *parent);

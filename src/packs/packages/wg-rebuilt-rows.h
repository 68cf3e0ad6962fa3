/* What there is to judge in a pack of rebuilt packages. */
#pragma once

#include "packs/wg-audit-file.h"

/* `paths` lie in `folder`. Returns an array of new WgAuditFile, which does not free them: one for
 * each texture that a package or the game's own has, or one for a package that replaces none. */
GPtrArray *wg_rebuilt_rows_list (WgGame *game, const char *folder, const GPtrArray *paths);

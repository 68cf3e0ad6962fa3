/* Goes from a file of a pack to a surface that uses it, with HD switched on. */
#pragma once

#include "packs/ui/wg-audit-session.h"

/* The maps are searched on a worker. If none uses the texture, a toast says so. */
void wg_show_in_level (WgAuditSession *session, WgAuditItem *item);

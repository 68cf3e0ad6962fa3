/* The sortable columns of a list of WgAuditItem. */
#pragma once

#include "packs/ui/wg-audit-item.h"

void wg_audit_table_add_columns (GtkColumnView *view);

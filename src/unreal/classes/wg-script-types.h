/* What script text registers: its export, alone and in bulk, and its search. All are static. */
#pragma once

#include "core/export/wg-exporter.h"
#include "core/text/wg-text-content.h"

extern const WgExporter wg_script_exporter;
extern const WgBulkKind wg_scripts_kind;
/* Its node must be a WgObjectNode. */
extern const WgTextSearch wg_script_search;

/* What every level gets, whichever subject loads it: the view from inside, and the exports. All
 * are static. */
#pragma once

#include "core/export/wg-exporter.h"
#include "core/wg-view-type.h"

extern const WgViewType wg_level_view_type;
extern const WgExporter wg_level_obj_exporter, wg_level_glb_exporter;

/* Gets the time that --time asks for, which is 0 without it. */
gboolean wg_request_get_tick (const WgRequest *request, guint *tick, GError **error);

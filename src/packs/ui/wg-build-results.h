/* What the latest build did with each file. Those that it left out come first, with the reason. */
#pragma once

#include <adwaita.h>

#define WG_TYPE_BUILD_RESULTS (wg_build_results_get_type ())
G_DECLARE_FINAL_TYPE (WgBuildResults, wg_build_results, WG, BUILD_RESULTS, AdwBin)

/* `files` holds WgBuiltFile and is borrowed. NULL shows what a build would do. */
void wg_build_results_show (WgBuildResults *self, const GPtrArray *files);

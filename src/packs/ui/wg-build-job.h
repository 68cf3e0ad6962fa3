/* Runs a build from the window, with a progress bar. */
#pragma once

#include "packs/build/wg-build.h"
#include "shell/wg-workspace.h"

/* `files` is borrowed, and is NULL if the build failed or was stopped; the user has been told. */
typedef void (*WgBuiltFunc) (gpointer owner,
                             const char *root,
                             const char *output,
                             GPtrArray *files);

/* Only the folder, target, mends and reviews of `options` are used. If `output` holds other things,
 * the pack goes into a new folder in it. `built` is called unless `owner`, a widget, has gone. */
void wg_build_job_start (WgWorkspace *workspace,
                         const char *root,
                         const WgBuild *options,
                         const char *output,
                         WgBuiltFunc built,
                         gpointer owner);

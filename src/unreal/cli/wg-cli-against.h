/* The part of `simulate` that compares, and reports what it finds. */
#pragma once

#include "commands/wg-cli.h"
#include "unreal/water/compare/wg-reference.h"

/* Both borrow `timeline`, and leave it at the last step that they compared. */
WgExit wg_cli_compare_with_folder (WgCli *cli,
                                   WgTimeline *timeline,
                                   const char *folder,
                                   WgDumpReading reading,
                                   gboolean keep_going);
WgExit wg_cli_compare_with_engine (
    WgCli *cli, WgTimeline *timeline, WgEngine engine, guint n_steps, gboolean keep_going);

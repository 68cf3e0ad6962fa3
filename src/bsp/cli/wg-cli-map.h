/* The commands that work on maps, and what they share. */
#pragma once

#include "bsp/wg-map-content.h"
#include "commands/wg-cli.h"

extern const WgCommand wg_records_command, wg_diff_command, wg_water_bodies_command,
    wg_map_surfaces_command;

/* Returns a new reference on the map that `node` is, or is in. It prints why it fails. */
WgBsp *wg_cli_load_map (WgCli *cli, WgNode *node);

/* The commands that work on Unreal's packages. */
#pragma once

#include "commands/wg-cli.h"

extern const WgCommand wg_simulate_command, wg_surfaces_command, wg_actors_command;
extern const WgCommand wg_find_script_command;

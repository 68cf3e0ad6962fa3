/* The command that draws built-in cases on both back ends. */
#pragma once

#include "commands/wg-cli.h"

extern const WgCommand wg_gputest_command;

/* The command line as a whole: it chooses the command, parses its options, runs it, and prints what
 * it leaves behind. */
#pragma once

#include "commands/wg-cli.h"

/* `commands` ends with NULL. Returns the exit status. */
int wg_cli_run (const WgCommand *const *commands, int argc, char **argv);

/* What host and join share: both run until something ends them, and speak as they go. */
#pragma once

#include "commands/wg-cli.h"

extern const WgCommand wg_host_command, wg_join_command;

/* From now on SIGINT and SIGTERM call `func` from the main loop, until its next call with NULL. */
void wg_cli_catch_interrupts (GSourceFunc func, gpointer data);
/* A line on standard error, at once. They fit a signal whose argument is a sentence. */
void wg_cli_tell (gpointer source, const char *sentence);
void wg_cli_warn (gpointer source, const char *sentence);

/* The commands that work on texture packs, and what they share. These print why they fail. */
#pragma once

#include "commands/wg-cli.h"
#include "packs/wg-reviews.h"
#include "unreal/wg-game.h"

extern const WgCommand wg_compare_command, wg_audit_command, wg_collect_command;

/* The game in the folder `root`, borrowed. */
WgGame *wg_cli_open_game (WgCli *cli, const char *root);
/* The user's verdicts; none, with a warning, if they cannot be read. */
WgReviews *wg_cli_load_reviews (WgCli *cli);

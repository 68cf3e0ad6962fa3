/* The commands that work on texture packs, and what they share. These print why they fail. */
#pragma once

#include "commands/wg-cli.h"
#include "packs/packages/wg-package-diff.h"
#include "packs/wg-reviews.h"
#include "unreal/textures/wg-target.h"
#include "unreal/wg-game.h"

extern const WgCommand wg_compare_command, wg_audit_command, wg_collect_command,
    wg_package_diff_command;

/* The game in the folder `root`, borrowed. */
WgGame *wg_cli_open_game (WgCli *cli, const char *root);
/* The user's verdicts; none, with a warning, if they cannot be read. */
WgReviews *wg_cli_load_reviews (WgCli *cli);
/* Reads --target, which may be one of `choices`, and is OpenHP1 unless it was given. */
gboolean wg_cli_choose_target (const char *name, const char *choices, WgTarget *target);
/* Returns a new array of the WgObjectChange between the packages that are the two arguments, or
 * NULL. `game` gets the first one's, borrowed. */
GArray *wg_cli_diff_packages (WgCli *cli, WgGame **game);

#define WG_TARGET_OPTION(variable, choices)                                                        \
  {                                                                                                \
    "target", 0, 0, G_OPTION_ARG_STRING, variable,                                                 \
        N_ ("The renderer whose rules apply (openhp1)"), choices                                   \
  }

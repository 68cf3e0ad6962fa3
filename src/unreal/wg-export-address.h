/* Where the node of an export is. The caller owns the results. */
#pragma once

#include "core/wg-address.h"
#include "unreal/wg-game.h"

/* Returns "Group.Name:Class", with "#row" after it in the rare package where that is not enough. */
char *wg_export_make_key (const WgExport *export);
/* For reference 0, it is the address of the package. */
WgAddress *wg_export_make_address (const WgExport *export);

/* How an export is named among the rows of the tree. The caller owns what is returned. */
#pragma once

#include "core/wg-address.h"
#include "unreal/wg-game.h"

/* "Group.Name:Class", with "#row" after it in the rare package where that is not enough. */
char *wg_export_make_key (const WgExport *export);
/* The address of an export's node, or of its package's for reference 0. */
WgAddress *wg_export_make_address (const WgExport *export);
/* The same, with `bytes` to be selected there. */
WgAddress *wg_export_make_address_at (const WgExport *export, const WgLocation *bytes);
/* The address of what `reference` means in `package`. It is NULL for 0, and if that is missing. */
WgAddress *wg_reference_make_address (WgGame *game, WgUePackage *package, int reference);
/* "Package.Group.Name" for any reference of `package`, or "None". */
char *wg_reference_dup_full_path (const WgUePackage *package, int reference);

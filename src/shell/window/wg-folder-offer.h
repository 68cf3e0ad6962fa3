/* A bar that shows while a file is open whose neighbours the sandbox hides, and offers to choose
 * its folder. Actions: "choose-neighbours", and "neighbours-in" with a folder's path. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_FOLDER_OFFER (wg_folder_offer_get_type ())
G_DECLARE_FINAL_TYPE (WgFolderOffer, wg_folder_offer, WG, FOLDER_OFFER, GtkBox)

void wg_folder_offer_attach (WgFolderOffer *self, WgWorkspace *workspace);

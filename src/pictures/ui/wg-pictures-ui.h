/* What pictures add to the window: choosing a palette for those whose game's own is not found. The
 * actions are "choose-palette", and "palette-at" with a file's path. */
#pragma once

#include "shell/wg-shell-registry.h"

extern const WgSubjectUi wg_pictures_ui;

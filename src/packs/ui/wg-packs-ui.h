/* The pages that compare and audit replacements. */
#pragma once

#include "shell/wg-shell-registry.h"

extern const WgSubjectUi wg_packs_ui;

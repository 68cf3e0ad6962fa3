/* The pages that build, review and compare replacements. */
#pragma once

#include "shell/wg-shell-registry.h"

extern const WgSubjectUi wg_packs_ui;

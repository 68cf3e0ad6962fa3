/* The pages of Unreal's levels and water. */
#pragma once

#include "shell/wg-shell-registry.h"

extern const WgSubjectUi wg_unreal_ui;

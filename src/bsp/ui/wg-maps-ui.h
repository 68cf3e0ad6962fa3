/* The pages of BSP maps. */
#pragma once

#include "shell/wg-shell-registry.h"

extern const WgSubjectUi wg_bsp_ui;

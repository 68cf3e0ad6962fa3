/* The pages of scenes, and a window's editing, sharing and joining of them. */
#pragma once

#include "shell/wg-shell-registry.h"

extern const WgSubjectUi wg_scenes_ui;

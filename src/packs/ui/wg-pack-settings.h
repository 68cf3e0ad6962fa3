/* What the window remembers of each game's pack. The keys are those of wg-pack-choices.h, and
 * these. */
#pragma once

#include "shell/wg-workspace.h"
#include "unreal/textures/wg-pack-choices.h"

#define WG_CHOICE_SOURCES "sources"
#define WG_CHOICE_OUTPUT "output"

/* Gives a window's selection what is remembered, so that HD and Compare follow it. */
void wg_pack_settings_apply (WgWorkspace *workspace);
/* Returns a new string, or NULL. */
char *wg_pack_settings_dup (const char *root, const char *key);
WgTarget wg_pack_settings_get_target (const char *root, WgTarget otherwise);
/* `value` may be NULL. Other views follow once the selection is reloaded. */
void wg_pack_settings_set (WgWorkspace *workspace,
                           const char *root,
                           const char *key,
                           const char *value);

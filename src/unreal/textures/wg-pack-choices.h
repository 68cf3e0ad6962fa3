/* What the user has chosen for each game's pack, as the window remembers it: a GVariant that maps a
 * game's folder to texts by key. A context carries it as its option WG_PACK_CHOICES. */
#pragma once

#include "unreal/textures/wg-target.h"

#define WG_PACK_CHOICES "packs"
#define WG_PACK_CHOICES_TYPE G_VARIANT_TYPE ("a{sa{ss}}")

/* These are the keys. */
#define WG_CHOICE_TARGET "target"
#define WG_CHOICE_PACK "pack" /* the folder that HD shows, if it is not the game's own */

/* Returns a new string, or NULL if nothing is chosen. `choices` may be NULL. */
char *wg_pack_choices_dup (GVariant *choices, const char *root, const char *key);
/* Returns `otherwise` if no target is chosen. */
WgTarget wg_pack_choices_get_target (GVariant *choices, const char *root, WgTarget otherwise);
/* Returns a floating copy with one choice changed. A NULL `value` takes it back. */
GVariant *wg_pack_choices_with (GVariant *choices,
                                const char *root,
                                const char *key,
                                const char *value);

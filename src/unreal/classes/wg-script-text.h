/* A class's source, as the package holds it. The caller owns what is returned. */
#pragma once

#include "core/text/wg-text-content.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

/* The text in the buffer that `reference` names, which may be any reference. Never NULL: where the
 * source was taken out or cannot be read, the text is empty and says why. */
WgTextContent *wg_script_text_read (WgUePackage *package, int reference);
/* Links the parent's name and the objects that the script names, as in Texture'Name'. */
void wg_script_text_add_links (WgTextContent *content, WgGame *game, WgUePackage *package);

/* Searches the scripts of the game around `package`, as a WgTextSearch does. */
char *wg_script_text_search (WgGame *game,
                             WgUePackage *package,
                             const char *phrase,
                             GPtrArray *matches,
                             GCancellable *cancellable);

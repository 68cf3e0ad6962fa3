/* Text files: a game's scripts and settings, which open on the Text page. */
#pragma once

#include "core/text/wg-text-content.h"
#include "core/wg-file-node.h"

/* The id of the highlighting for scripts of words, quotes and braces. */
#define WG_GAME_SCRIPT_LANGUAGE "gamescript"

extern const WgFormat wg_text_format;

/* For a format that is text: whether a file whose name says so can be shown as text. */
gboolean wg_text_node_accepts (const WgCandidate *file);
/* For a file whose name says nothing: whether it starts as text does. It may block. */
gboolean wg_text_node_sniff (WgSource *source);
/* For inspect: gives `inspection` the text of `source`, and lends it. If that cannot be read, it
 * reports why and returns NULL. */
WgTextContent *wg_text_node_show (WgNode *node, WgSource *source, WgInspection *inspection);

/* The list of formats, and the making of the right node for a path. */
#pragma once

#include "core/wg-node.h"
#include "files/wg-sniff.h"
#include "unreal/wg-games.h"

/* What a format's node is made from: INFO has the file's name, path and size filled in. */
typedef WgNode *(*WgFileNodeFunc) (WgNodeInfo *info, WgSource *source, WgGames *games);

/* A node for any file. One that cannot be read gets a node that says why. */
WgNode *wg_formats_open (const char *path, WgGames *games);
/* The same for a file met in a folder, but NULL if it neither is nor claims to be one of ours. */
WgNode *wg_formats_open_listed (const char *path, WgGames *games);
/* For a file that no format takes: sets `error` to what it is, and what to do about it. */
void wg_formats_explain (const WgFileHead *head, const char *path, GError **error);

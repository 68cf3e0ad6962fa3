/* Making the right node for a path, by asking each registered format. */
#pragma once

#include "core/wg-context.h"
#include "core/wg-node.h"
#include "files/wg-sniff.h"

/* A node for any file. One that cannot be read gets a node that says why. */
WgNode *wg_formats_open (const char *path, WgContext *context);
/* The same for a file met in a folder, but NULL if it neither is nor claims to be one of ours. */
WgNode *wg_formats_open_listed (const char *path, WgContext *context);
/* For a file that no format takes: sets `error` to what it is, and what to do about it. */
void wg_formats_explain (const WgFileHead *head, const char *path, GError **error);

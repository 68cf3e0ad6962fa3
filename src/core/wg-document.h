/* What is open in one window or one command: some files and folders, and what is wrong with them.
 * A document never reloads. To see changes on disk, make a new one. */
#pragma once

#include "core/wg-context.h"
#include "core/wg-node.h"

#define WG_TYPE_DOCUMENT (wg_document_get_type ())
G_DECLARE_FINAL_TYPE (WgDocument, wg_document, WG, DOCUMENT, GObject)

/* `game_root` names the game folder. If it is NULL, each file finds its own. */
WgDocument *wg_document_new (const char *game_root);
/* These three lend what the document owns. */
const char *wg_document_get_game_root (WgDocument *self);
WgContext *wg_document_get_context (WgDocument *self);
WgProblems *wg_document_get_problems (WgDocument *self);

/* These may block, and any thread may call them. */

/* Returns the node for `path`, borrowed: one below a folder that is open already, or else a new
 * root. The path is taken as wg_file_resolve () takes it, and Name.uz stands for the file that it
 * packs. */
WgNode *wg_document_open (WgDocument *self, const char *path);
/* Returns a new reference. */
WgNode *wg_document_resolve (WgDocument *self, const WgAddress *address, GError **error);
/* The caller owns the array, which holds a reference on each node. */
GPtrArray *wg_document_list_roots (WgDocument *self);

/* For the main thread: the roots as a model, brought up to date by wg_document_publish (). */
GListModel *wg_document_get_model (WgDocument *self);
/* It also emits "problems-changed" if there are new problems. */
void wg_document_publish (WgDocument *self);

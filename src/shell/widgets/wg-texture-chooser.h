/* The popover in which every page picks a texture: a search entry over a list of thumbnails. It
 * offers the textures of everything that is open in its window, and finds them on a worker.
 *
 * Properties: "none-label" adds a button that chooses no texture; "file-action" adds one that
 * activates that action, for a picture that is not in the list.
 * Signal: "chosen", with the node, borrowed, or with NULL for no texture. */
#pragma once

#include "core/wg-node.h"

#include <adwaita.h>

#define WG_TYPE_TEXTURE_CHOOSER (wg_texture_chooser_get_type ())
G_DECLARE_FINAL_TYPE (WgTextureChooser, wg_texture_chooser, WG, TEXTURE_CHOOSER, GtkPopover)

/* Widens or narrows what is offered. The first two run on a worker, and either may be NULL. */
typedef struct
{
  /* Returns a new array of paths, whose textures come first, whether they are open or not. */
  GPtrArray *(*list_files) (gpointer data);
  gboolean (*accepts) (gpointer data, WgNode *texture);
  GBoxedCopyFunc ref;
  GDestroyNotify unref;
} WgTextureScope;

/* Takes a reference on `data`. If that is NULL, it offers what is open again. */
void wg_texture_chooser_set_scope (WgTextureChooser *self,
                                   const WgTextureScope *scope,
                                   gpointer data);
/* Puts `query` in the entry, selected, so that typing replaces it. */
void wg_texture_chooser_set_query (WgTextureChooser *self, const char *query);

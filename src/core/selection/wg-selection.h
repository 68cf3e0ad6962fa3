/* A window's one selection: a node, and a place inside it. Every pane follows it and any may set
 * it, so panes never know each other. It lives on the main thread and reads on workers.
 *
 * Signals: "document-changed"; "node-changed", once the node has been inspected; "place-changed";
 * "marks-changed"; "files-found", once a folder has been looked through;
 * "busy-changed"; "file-changed", when the selected file has changed on the disk; and "failed",
 * with a message, when something asked for cannot be reached. */
#pragma once

#include "core/selection/wg-selected-place.h"
#include "core/wg-capabilities.h"
#include "core/wg-document.h"

#define WG_TYPE_SELECTION (wg_selection_get_type ())
G_DECLARE_FINAL_TYPE (WgSelection, wg_selection, WG, SELECTION, GObject)

WgSelection *wg_selection_new (void);

/* Opens `paths` as a new document and selects `key`, if not NULL, in the first. */
void wg_selection_open (WgSelection *self,
                        const char *const *paths,
                        const char *game_root,
                        const char *key);
/* Reads everything again, and comes back to the same place. */
void wg_selection_reload (WgSelection *self);
/* The same, as part of the game in the folder `game_root`. With NULL, each file finds its own. */
void wg_selection_reload_in (WgSelection *self, const char *game_root);
/* Inspects the node again after an edit; if the selection is on its way, once it has arrived. */
void wg_selection_refresh (WgSelection *self);
/* The same after an edit that gave the node another address. It never overrides a move. */
void wg_selection_refresh_at (WgSelection *self, const WgAddress *address);
/* Whether the latest "node-changed" was one of those, so that views may keep their zoom. */
gboolean wg_selection_is_reload (WgSelection *self);
/* Whether what is shown is no longer what is on the disk, so that a reload is called for. */
gboolean wg_selection_is_outdated (WgSelection *self);
/* What "file-changed" was about, or NULL. A change from before the move is in the inspection. */
const char *wg_selection_get_file_change (WgSelection *self);
gboolean wg_selection_is_busy (WgSelection *self);
/* Whether DDS replacements apply, in all that is open and all that is opened later. It reloads. */
void wg_selection_set_replacing (WgSelection *self, gboolean replacing);
/* Sets one of the context's options, for the next reload and all that is opened later. `value` may
 * be floating. */
void wg_selection_set_option (WgSelection *self, const char *name, GVariant *value);

void wg_selection_go_to_node (WgSelection *self, WgNode *node);
void wg_selection_go_to_address (WgSelection *self, const WgAddress *address);
/* The same, and then selects `size` bytes at `offset` of the node's source. */
void wg_selection_go_to_bytes (WgSelection *self,
                               const WgAddress *address,
                               guint64 offset,
                               guint64 size);
void wg_selection_follow (WgSelection *self, const WgField *field);
/* `direction` is -1 for back and 1 for forward. */
gboolean wg_selection_can_travel (WgSelection *self, int direction);
void wg_selection_travel (WgSelection *self, int direction);

/* These are borrowed, and NULL until something is open. */
WgDocument *wg_selection_get_document (WgSelection *self);
WgNode *wg_selection_get_node (WgSelection *self);
WgInspection *wg_selection_get_inspection (WgSelection *self);
/* NULL also for a node without one. */
WgPicture *wg_selection_get_picture (WgSelection *self);
/* What holds the fields on show: the inspection, until a page gives others. */
WgInspection *wg_selection_get_described (WgSelection *self);
/* Takes ownership of `fields`, for records beyond the inspection's or of another layout. Emits
 * "fields-changed". The selected bytes stay. */
void wg_selection_set_fields (WgSelection *self, WgField *fields);
const GArray *wg_selection_get_field_map (WgSelection *self);
/* The page that the latest move asked for, or NULL. */
const char *wg_selection_get_wanted_page (WgSelection *self);
/* The static name of the page on show, which going back will ask for again. */
void wg_selection_note_page (WgSelection *self, const char *name);
/* The textures and meshes inside the node, if it is part of a file or a whole one. */
GPtrArray *wg_selection_get_textures (WgSelection *self);

/* Whether the node is in a file with one of `flags`, or is a folder known to hold one. */
gboolean wg_selection_has_files (WgSelection *self, WgNodeFlags flags);

/* Marks nodes for the commands that take several, until the selection moves. Takes ownership of
 * `nodes`, which may be NULL. */
void wg_selection_set_marked (WgSelection *self, GPtrArray *nodes);
/* Borrowed, and NULL while there are none. */
GPtrArray *wg_selection_get_marked (WgSelection *self);

const WgSelectedPlace *wg_selection_get_place (WgSelection *self);
/* An array of WgPlace: the bytes behind what is selected, then the node's own. */
GArray *wg_selection_list_places (WgSelection *self);
void wg_selection_select_texel (WgSelection *self, WgSpot texel);
void wg_selection_select_entry (WgSelection *self, int entry);
void wg_selection_select_field (WgSelection *self, const WgField *field);
/* The source must be one that the inspection keeps alive. NULL selects nothing. */
void wg_selection_select_bytes (WgSelection *self, const WgLocation *bytes);

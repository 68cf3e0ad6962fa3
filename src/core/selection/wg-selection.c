#include "core/selection/wg-selection.h"

#include "base/wg-field-map.h"
#include "base/wg-job.h"
#include "base/wg-path.h"
#include "core/selection/wg-move.h"
#include "core/selection/wg-node-watch.h"
#include "core/wg-file-listing.h"

#include <glib/gi18n.h>

#define HISTORY_LENGTH 200

struct _WgSelection
{
  GObject parent_instance;
  WgDocument *document;
  WgNode *node;
  WgInspection *inspection;
  GArray *field_map;
  GPtrArray *textures;
  GPtrArray *marked;
  WgNodeFlags file_flags;
  GCancellable *listing;
  WgSelectedPlace place;
  WgInspection *described; /* NULL while the fields are the inspection's */
  const char *wanted_page;
  const char *shown_page;

  GPtrArray *history; /* of WgAddress */
  int position;
  gboolean replacing;
  GVariant *options;
  gboolean is_reload;
  gboolean needs_refresh;
  WgAddress *new_address; /* of the selected node, for that refresh */
  gboolean is_outdated;
  char *file_change;
  GCancellable *moving;
  WgNodeWatch *watch;
};

G_DEFINE_FINAL_TYPE (WgSelection, wg_selection, G_TYPE_OBJECT)

enum
{
  DOCUMENT_CHANGED,
  NODE_CHANGED,
  PLACE_CHANGED,
  BUSY_CHANGED,
  FIELDS_CHANGED,
  FILE_CHANGED,
  MARKS_CHANGED,
  FILES_FOUND,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

WgInspection *
wg_selection_get_described (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->described ?: self->inspection;
}

void
wg_selection_set_fields (WgSelection *self, WgField *fields)
{
  g_return_if_fail (self != NULL);

  g_autoptr (WgInspection) old = self->described;

  self->described = wg_inspection_new (0);
  self->described->fields = fields;
  g_array_unref (self->field_map);
  self->field_map = wg_field_map_new (fields);
  self->place.field = wg_field_find_at (fields, self->place.bytes.source, self->place.bytes.offset);
  g_signal_emit_by_name (self, "fields-changed");
}

const GArray *
wg_selection_get_field_map (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->field_map;
}

const WgSelectedPlace *
wg_selection_get_place (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return &self->place;
}

GArray *
wg_selection_list_places (WgSelection *self)
{
  g_return_val_if_fail (WG_IS_SELECTION (self), NULL);

  return wg_selected_place_list_bytes (&self->place, self->inspection);
}

void
wg_selection_select_texel (WgSelection *self, WgSpot texel)
{
  g_return_if_fail (WG_IS_SELECTION (self));

  if (wg_selected_place_from_texel (&self->place, wg_selection_get_described (self)->fields,
                                    wg_selection_get_picture (self), texel))
    g_signal_emit (self, signals[PLACE_CHANGED], 0);
}

void
wg_selection_select_entry (WgSelection *self, int entry)
{
  g_return_if_fail (WG_IS_SELECTION (self));

  if (wg_selected_place_from_entry (&self->place, wg_selection_get_described (self)->fields,
                                    wg_selection_get_picture (self), entry))
    g_signal_emit (self, signals[PLACE_CHANGED], 0);
}

void
wg_selection_select_field (WgSelection *self, const WgField *field)
{
  g_return_if_fail (WG_IS_SELECTION (self));

  self->place = wg_selected_place_from_field (field, wg_selection_get_picture (self));
  g_signal_emit (self, signals[PLACE_CHANGED], 0);
}

void
wg_selection_select_bytes (WgSelection *self, const WgLocation *bytes)
{
  g_return_if_fail (WG_IS_SELECTION (self));

  self->place = bytes != NULL
                    ? wg_selected_place_from_bytes (wg_selection_get_described (self)->fields,
                                                    wg_selection_get_picture (self), bytes)
                    : WG_NO_PLACE;
  g_signal_emit (self, signals[PLACE_CHANGED], 0);
}

/* Selects in a node that has just arrived what `place` selected before. Its bytes have no source.
 */
static void
restore_place (WgSelection *self, const WgSelectedPlace *place)
{
  WgSource *source = self->inspection->bytes.source
                         ?: self->inspection->places->len > 0
                            ? g_array_index (self->inspection->places, WgPlace, 0).location.source
                            : NULL;

  if (place->texel.panel != WG_NO_PANEL)
    wg_selection_select_texel (self, place->texel);
  else if (place->entry != WG_NO_INDEX)
    wg_selection_select_entry (self, place->entry);
  else if (source != NULL && place->bytes.size > 0 &&
           place->bytes.offset + place->bytes.size <= wg_source_get_size (source))
    wg_selection_select_bytes (self,
                               &(WgLocation){ source, place->bytes.offset, place->bytes.size });
}

static void
remember (WgSelection *self, const WgMove *move)
{
  if (self->history->len > 0)
    {
      WgAddress *left = self->history->pdata[self->position];
      gboolean is_own = self->place.bytes.source == self->inspection->bytes.source;

      left->page = self->shown_page;
      left->offset = self->place.bytes.offset;
      left->size = is_own ? self->place.bytes.size : 0;
    }
  if (move->is_reload || move->travel != 0 || move->node == self->node)
    {
      self->position += move->travel;
      return;
    }
  g_ptr_array_set_size (self->history, move->paths != NULL ? 0 : self->position + 1);
  if (self->history->len == HISTORY_LENGTH)
    g_ptr_array_remove_index (self->history, 0);
  g_ptr_array_add (self->history, wg_node_dup_address (move->node));
  self->position = self->history->len - 1;
}

void
wg_selection_set_marked (WgSelection *self, GPtrArray *nodes)
{
  g_return_if_fail (WG_IS_SELECTION (self));

  g_autoptr (GPtrArray) old = self->marked;

  if (nodes != NULL && nodes->len == 0)
    g_clear_pointer (&nodes, g_ptr_array_unref);
  self->marked = nodes;
  if (old != NULL || nodes != NULL)
    g_signal_emit (self, signals[MARKS_CHANGED], 0);
}

GPtrArray *
wg_selection_get_marked (WgSelection *self)
{
  return self->marked;
}

gboolean
wg_selection_has_files (WgSelection *self, WgNodeFlags flags)
{
  return (self->file_flags & flags) != 0;
}

static void
listing_done (gpointer owner, gpointer data, const GError *error)
{
  WgSelection *self = owner;
  const GPtrArray *files = ((WgFileListing *) data)->files;

  self->file_flags = 0;
  for (guint i = 0; i < files->len; i++)
    self->file_flags |= wg_node_get_info (files->pdata[i])->flags;
  g_signal_emit (self, signals[FILES_FOUND], 0);
}

/* A large folder takes long to look through, so a move does not wait for it. */
static void
find_files (WgSelection *self)
{
  static const WgJobType type = { wg_file_listing_run, listing_done, wg_file_listing_clear };
  WgNode *file = wg_node_get_file (self->node);

  wg_job_cancel (&self->listing);
  if (!wg_node_has_flag (self->node, WG_NODE_FOLDER))
    self->file_flags = file != NULL ? wg_node_get_info (file)->flags : 0;
  else
    wg_job_start (&type, self, &self->listing, wg_file_listing_new (self->node));
}

#define SWAP(a, b)                                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    typeof (a) kept_ = (a);                                                                        \
    (a) = (b);                                                                                     \
    (b) = kept_;                                                                                   \
  }                                                                                                \
  G_STMT_END

static void
arrive (WgSelection *self, WgMove *move)
{
  g_autoptr (WgInspection) described = g_steal_pointer (&self->described);

  remember (self, move);
  if (!move->is_reload)
    g_clear_pointer (&self->new_address, wg_address_free);
  self->wanted_page = move->address != NULL ? move->address->page : NULL;
  /* The move takes the old state away with it, after every pane has let go of that. */
  SWAP (self->document, move->document);
  SWAP (self->node, move->node);
  SWAP (self->inspection, move->inspection);
  SWAP (self->field_map, move->field_map);
  SWAP (self->textures, move->textures);
  self->place = WG_NO_PLACE;
  self->is_reload = move->is_reload;
  self->is_outdated = move->is_outdated;
  g_clear_pointer (&self->file_change, g_free);
  wg_node_watch_follow (self->watch, self->node, self->inspection);
  wg_selection_set_marked (self, NULL);
  find_files (self);

  for (WgNode *node = self->node; node != NULL; node = wg_node_get_parent (node))
    wg_node_publish (node);
  wg_document_publish (self->document);
  if (self->document != move->document)
    g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
  g_signal_emit (self, signals[NODE_CHANGED], 0);
  restore_place (self, &move->place);
}

static void
move_done (gpointer owner, gpointer data, const GError *error)
{
  WgSelection *self = owner;
  WgMove *move = data;

  /* A closing window disposes of its selection, and something may yet have asked it to move. */
  if (self->watch == NULL)
    return;
  if (move->node != NULL)
    arrive (self, move);
  if (move->error != NULL)
    g_signal_emit (self, signals[FAILED], 0, move->error->message);
  if (self->needs_refresh && self->node != NULL)
    wg_selection_refresh (self);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

static void
on_file_changed (WgSelection *self, const char *path, const GError *error)
{
  g_autofree char *name = wg_path_display_name (path);

  /* A move looks for itself, and may be the reload that is called for. */
  if (self->moving != NULL)
    return;
  wg_problems_add_error (wg_document_get_problems (self->document), path, NULL, error);
  wg_document_publish (self->document);
  g_free (self->file_change);
  self->file_change = g_strdup_printf (_ ("%s: %s"), name, error->message);
  self->is_outdated = TRUE;
  g_signal_emit (self, signals[FILE_CHANGED], 0);
}

gboolean
wg_selection_is_outdated (WgSelection *self)
{
  return self->is_outdated;
}

const char *
wg_selection_get_file_change (WgSelection *self)
{
  return self->file_change;
}

static void
start (WgSelection *self, WgMove *move)
{
  static const WgJobType type = { wg_move_run, move_done, wg_move_clear, G_PRIORITY_HIGH };

  if (move->paths != NULL)
    {
      wg_context_set_replacing (wg_document_get_context (move->document), self->replacing);
      wg_context_set_options (wg_document_get_context (move->document), self->options);
    }
  wg_job_start (&type, self, &self->moving, move);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

void
wg_selection_open (WgSelection *self,
                   const char *const *paths,
                   const char *game_root,
                   const char *key)
{
  g_autoptr (WgDocument) document = wg_document_new (game_root);
  WgMove *move = wg_move_new (document);

  move->paths = g_strdupv ((char **) paths);
  move->address = wg_address_new (paths[0], key);
  start (self, move);
}

void
wg_selection_reload (WgSelection *self)
{
  wg_selection_reload_in (self, wg_document_get_game_root (self->document));
}

void
wg_selection_reload_in (WgSelection *self, const char *game_root)
{
  g_autoptr (WgDocument) document = wg_document_new (game_root);
  g_autoptr (GPtrArray) roots = wg_document_list_roots (self->document);
  WgMove *move = wg_move_new (document);

  move->paths = g_new0 (char *, roots->len + 1);
  for (guint i = 0; i < roots->len; i++)
    move->paths[i] = g_strdup (wg_node_get_info (roots->pdata[i])->file);
  move->address = wg_node_dup_address (self->node);
  move->place = self->place;
  move->is_reload = TRUE;
  start (self, move);
}

void
wg_selection_refresh (WgSelection *self)
{
  if (self->moving != NULL)
    {
      self->needs_refresh = TRUE;
      return;
    }

  WgMove *move = wg_move_new (self->document);
  move->place = self->new_address != NULL ? WG_NO_PLACE : self->place;
  move->address = g_steal_pointer (&self->new_address) ?: wg_node_dup_address (self->node);
  move->is_reload = TRUE;
  self->needs_refresh = FALSE;
  start (self, move);
}

void
wg_selection_refresh_at (WgSelection *self, const WgAddress *address)
{
  g_clear_pointer (&self->new_address, wg_address_free);
  self->new_address = wg_address_new (address->file, address->key);
  wg_selection_refresh (self);
}

void
wg_selection_set_replacing (WgSelection *self, gboolean replacing)
{
  self->replacing = replacing;
  if (self->document != NULL)
    wg_selection_reload (self);
}

void
wg_selection_set_option (WgSelection *self, const char *name, GVariant *value)
{
  g_return_if_fail (WG_IS_SELECTION (self) && name != NULL && value != NULL);

  g_autoptr (GVariant) old = self->options;
  g_autoptr (GVariantDict) options = g_variant_dict_new (old);

  g_variant_dict_insert_value (options, name, value);
  self->options = g_variant_ref_sink (g_variant_dict_end (options));
}

gboolean
wg_selection_is_reload (WgSelection *self)
{
  return self->is_reload;
}

void
wg_selection_note_page (WgSelection *self, const char *name)
{
  self->shown_page = name;
}

gboolean
wg_selection_is_busy (WgSelection *self)
{
  return self->moving != NULL;
}

void
wg_selection_go_to_node (WgSelection *self, WgNode *node)
{
  if (node == self->node && self->moving == NULL)
    return;

  WgMove *move = wg_move_new (self->document);
  move->node = g_object_ref (node);
  start (self, move);
}

void
wg_selection_go_to_bytes (WgSelection *self, const WgAddress *address, guint64 offset, guint64 size)
{
  WgMove *move = wg_move_new (self->document);

  move->address = wg_address_new (address->file, address->key);
  move->address->page = address->page;
  move->place.bytes = (WgLocation){ NULL, offset, size };
  start (self, move);
}

void
wg_selection_go_to_address (WgSelection *self, const WgAddress *address)
{
  wg_selection_go_to_bytes (self, address, address->offset, address->size);
}

void
wg_selection_follow (WgSelection *self, const WgField *field)
{
  WgMove *move = wg_move_new (self->document);

  move->node = g_object_ref (self->node);
  move->link = field->link;
  start (self, move);
}

gboolean
wg_selection_can_travel (WgSelection *self, int direction)
{
  return self->position + direction >= 0 && self->position + direction < (int) self->history->len;
}

void
wg_selection_travel (WgSelection *self, int direction)
{
  if (!wg_selection_can_travel (self, direction))
    return;

  const WgAddress *address = self->history->pdata[self->position + direction];
  WgMove *move = wg_move_new (self->document);
  move->address = wg_address_new (address->file, address->key);
  move->address->page = address->page;
  move->place.bytes = (WgLocation){ NULL, address->offset, address->size };
  move->travel = direction;
  start (self, move);
}

WgDocument *
wg_selection_get_document (WgSelection *self)
{
  return self->document;
}

WgNode *
wg_selection_get_node (WgSelection *self)
{
  return self->node;
}

WgInspection *
wg_selection_get_inspection (WgSelection *self)
{
  return self->inspection;
}

WgPicture *
wg_selection_get_picture (WgSelection *self)
{
  return self->inspection != NULL ? wg_inspection_get_picture (self->inspection) : NULL;
}

const char *
wg_selection_get_wanted_page (WgSelection *self)
{
  return self->wanted_page;
}

GPtrArray *
wg_selection_get_textures (WgSelection *self)
{
  return self->textures;
}

static void
wg_selection_dispose (GObject *object)
{
  wg_job_cancel (&WG_SELECTION (object)->moving);
  wg_job_cancel (&WG_SELECTION (object)->listing);
  g_clear_object (&WG_SELECTION (object)->watch);
  G_OBJECT_CLASS (wg_selection_parent_class)->dispose (object);
}

static void
wg_selection_finalize (GObject *object)
{
  WgSelection *self = WG_SELECTION (object);

  wg_move_clear (&(WgMove){ .document = self->document,
                            .node = self->node,
                            .inspection = self->inspection,
                            .field_map = self->field_map,
                            .textures = self->textures });
  g_clear_pointer (&self->described, wg_inspection_unref);
  g_clear_pointer (&self->new_address, wg_address_free);
  g_clear_pointer (&self->marked, g_ptr_array_unref);
  g_ptr_array_unref (self->history);
  g_clear_pointer (&self->options, g_variant_unref);
  g_free (self->file_change);
  G_OBJECT_CLASS (wg_selection_parent_class)->finalize (object);
}

static void
wg_selection_class_init (WgSelectionClass *class)
{
  static const char *const names[] = { "document-changed", "node-changed",   "place-changed",
                                       "busy-changed",     "fields-changed", "file-changed",
                                       "marks-changed",    "files-found" };

  G_OBJECT_CLASS (class)->dispose = wg_selection_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_selection_finalize;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    signals[i] = g_signal_new (names[i], WG_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", WG_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
wg_selection_init (WgSelection *self)
{
  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_address_free);
  self->place = WG_NO_PLACE;
  self->watch = g_object_new (WG_TYPE_NODE_WATCH, NULL);
  g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (on_file_changed), self);
}

WgSelection *
wg_selection_new (void)
{
  return g_object_new (WG_TYPE_SELECTION, NULL);
}

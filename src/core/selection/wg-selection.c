#include "base/wg-field-map.h"
#include "base/wg-job.h"
#include "base/wg-path.h"
#include "core/selection/wg-selection-private.h"

#include <glib/gi18n.h>

#define HISTORY_LENGTH 200

G_DEFINE_FINAL_TYPE (WgSelection, wg_selection, G_TYPE_OBJECT)

enum
{
  DOCUMENT_CHANGED,
  NODE_CHANGED,
  PLACE_CHANGED,
  BUSY_CHANGED,
  FIELDS_CHANGED,
  FILE_CHANGED,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

/* One move of the selection: where to, and then what the worker found there. */
typedef struct
{
  WgDocument *document;
  GStrv paths; /* to open first */
  WgAddress *address;
  WgNode *node;
  int link; /* to follow from the node */
  int travel;
  gboolean is_reload;
  WgSelectedPlace place; /* to select on arrival; its bytes have no source yet */

  WgInspection *inspection;
  GArray *field_map;
  GPtrArray *textures;
  gboolean is_outdated;
  GError *error;
} Move;

static Move *
move_new (WgDocument *document)
{
  Move *move = g_new0 (Move, 1);

  move->document = g_object_ref (document);
  move->place = NO_PLACE;
  return move;
}

static void
move_clear (gpointer data)
{
  Move *move = data;

  g_clear_pointer (&move->textures, g_ptr_array_unref);
  g_clear_pointer (&move->field_map, g_array_unref);
  g_clear_pointer (&move->inspection, wg_inspection_unref);
  g_clear_pointer (&move->address, wg_address_free);
  g_clear_object (&move->node);
  g_clear_object (&move->document);
  g_clear_error (&move->error);
  g_strfreev (move->paths);
}

/* A file that has gone from an open folder must not come back as a root of its own. */
static void
fall_back_to_folder (Move *move)
{
  g_autofree char *name = wg_path_display_name (move->address->file);

  while (!g_file_test (move->address->file, G_FILE_TEST_EXISTS) &&
         !g_strv_contains ((const char *const *) move->paths, move->address->file))
    {
      g_autoptr (WgAddress) gone = move->address;
      g_autofree char *folder = g_path_get_dirname (gone->file);

      move->address = wg_address_new (folder, NULL);
      move->place = NO_PLACE;
      if (move->error == NULL)
        wg_fail (&move->error, WG_ERROR_MISSING, _ ("%s is no longer there."), name);
    }
}

static void
find_destination (Move *move)
{
  if (move->is_reload && move->paths != NULL)
    fall_back_to_folder (move);
  for (guint i = 0; move->paths != NULL && move->paths[i] != NULL; i++)
    wg_document_open (move->document, move->paths[i]);
  if (move->link != 0)
    {
      g_autoptr (WgNode) from = g_steal_pointer (&move->node);
      move->address = wg_node_follow (from, move->link, &move->error);
    }
  if (move->address == NULL)
    return;

  if (move->address->size > 0)
    move->place.bytes = (WgLocation){ NULL, move->address->offset, move->address->size };
  move->node = wg_document_resolve (move->document, move->address,
                                    move->error == NULL ? &move->error : NULL);
  /* A new document has to show something. */
  if (move->node == NULL && move->paths != NULL)
    move->node = g_object_ref (wg_document_open (move->document, move->address->file));
}

static void
move_run (gpointer data, WgJob *job)
{
  Move *move = data;

  find_destination (move);
  if (move->node == NULL || g_cancellable_is_cancelled (job->cancellable))
    return;

  move->inspection = wg_node_inspect (move->node, WG_INSPECT_ALL);
  move->is_outdated = wg_node_watch_check (move->node, move->inspection);
  move->field_map = wg_field_map_new (move->inspection->fields);
  move->textures = g_ptr_array_new_with_free_func (g_object_unref);
  for (WgNode *node = move->node; node != NULL; node = wg_node_get_parent (node))
    g_ptr_array_unref (wg_node_load_children (node));
  if (!wg_node_has_flag (move->node, WG_NODE_FOLDER | WG_NODE_TEXTURE | WG_NODE_NO_GALLERY))
    wg_node_collect (move->node, WG_NODE_TEXTURE, move->textures, job->cancellable);
  wg_problems_add_all (wg_document_get_problems (move->document), move->inspection->problems);
}

static void
remember (WgSelection *self, const Move *move)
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

#define SWAP(a, b)                                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    typeof (a) kept_ = (a);                                                                        \
    (a) = (b);                                                                                     \
    (b) = kept_;                                                                                   \
  }                                                                                                \
  G_STMT_END

static void
arrive (WgSelection *self, Move *move)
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
  self->place = NO_PLACE;
  self->is_reload = move->is_reload;
  self->is_outdated = move->is_outdated;
  g_clear_pointer (&self->file_change, g_free);
  wg_node_watch_follow (self->watch, self->node, self->inspection);

  for (WgNode *node = self->node; node != NULL; node = wg_node_get_parent (node))
    wg_node_publish (node);
  wg_document_publish (self->document);
  if (self->document != move->document)
    g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
  g_signal_emit (self, signals[NODE_CHANGED], 0);
  wg_selection_restore_place (self, &move->place);
}

static void
move_done (gpointer owner, gpointer data, const GError *error)
{
  WgSelection *self = owner;
  Move *move = data;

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
start (WgSelection *self, Move *move)
{
  static const WgJobType type = { move_run, move_done, move_clear, G_PRIORITY_HIGH };

  if (move->paths != NULL)
    wg_context_set_replacing (wg_document_get_context (move->document), self->replacing);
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
  Move *move = move_new (document);

  move->paths = g_strdupv ((char **) paths);
  move->address = wg_address_new (paths[0], key);
  start (self, move);
}

void
wg_selection_reload (WgSelection *self)
{
  g_autoptr (WgDocument) document = wg_document_new (wg_document_get_game_root (self->document));
  g_autoptr (GPtrArray) roots = wg_document_list_roots (self->document);
  Move *move = move_new (document);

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

  Move *move = move_new (self->document);
  move->place = self->new_address != NULL ? NO_PLACE : self->place;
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

  Move *move = move_new (self->document);
  move->node = g_object_ref (node);
  start (self, move);
}

void
wg_selection_go_to_bytes (WgSelection *self, const WgAddress *address, guint64 offset, guint64 size)
{
  Move *move = move_new (self->document);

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
  Move *move = move_new (self->document);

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
  Move *move = move_new (self->document);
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
  g_clear_object (&WG_SELECTION (object)->watch);
  G_OBJECT_CLASS (wg_selection_parent_class)->dispose (object);
}

static void
wg_selection_finalize (GObject *object)
{
  WgSelection *self = WG_SELECTION (object);

  move_clear (&(Move){ .document = self->document,
                       .node = self->node,
                       .inspection = self->inspection,
                       .field_map = self->field_map,
                       .textures = self->textures });
  g_clear_pointer (&self->described, wg_inspection_unref);
  g_clear_pointer (&self->new_address, wg_address_free);
  g_ptr_array_unref (self->history);
  g_free (self->file_change);
  G_OBJECT_CLASS (wg_selection_parent_class)->finalize (object);
}

static void
wg_selection_class_init (WgSelectionClass *class)
{
  static const char *const names[] = { "document-changed", "node-changed",   "place-changed",
                                       "busy-changed",     "fields-changed", "file-changed" };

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
  self->place = NO_PLACE;
  self->watch = g_object_new (WG_TYPE_NODE_WATCH, NULL);
  g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (on_file_changed), self);
}

WgSelection *
wg_selection_new (void)
{
  return g_object_new (WG_TYPE_SELECTION, NULL);
}

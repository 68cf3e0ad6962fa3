/* A row of the tree: a folder, a file, or something inside a file. A node reads nothing until it
 * is asked to. The functions that read may block, and any thread may call them.
 *
 * A node holds its parent, so a worker needs only the node that it works on. That makes a cycle
 * with the parent's children, which wg_node_close () on the root breaks. */
#pragma once

#include "base/json/wg-json.h"
#include "core/wg-inspection.h"
#include "core/wg-relation.h"
#include "image/wg-texture.h"

typedef enum
{
  WG_NODE_HAS_CHILDREN = 1 << 0,
  WG_NODE_FOLDER = 1 << 1,
  WG_NODE_FILE = 1 << 2,
  WG_NODE_TEXTURE = 1 << 3,
  WG_NODE_COMPUTED = 1 << 4, /* a texture that stores no picture, because the game draws it */
  WG_NODE_PALETTE = 1 << 5,
  WG_NODE_EDITABLE = 1 << 6,    /* a file whose editor follows changes on the disk by itself */
  WG_NODE_NO_GALLERY = 1 << 7,  /* finding its textures would read far more than its directory */
  WG_NODE_REPLACEABLE = 1 << 8, /* a file whose textures the DDS files around it replace */
  WG_NODE_LOCALISED = 1 << 9,   /* a file that only its extension tells from another language's */
  WG_NODE_ARCHIVE = 1 << 10,    /* a folder that is a file on the disk, or in another archive */
  WG_NODE_IN_ARCHIVE = 1 << 11, /* a file or a folder that lies in one */
  WG_NODE_CARRIES_FILES = 1 << 12, /* not a folder, but with files below it, as a map's pakfile */
  WG_NODE_FOREIGN = 1 << 13,       /* a file of a kind that we do not read, which is no damage */
  WG_NODE_MODEL = 1 << 14,         /* a mesh, which a gallery shows beside the textures */
} WgNodeFlags;

typedef struct
{
  const char *name;
  const char *kind; /* its class, or what sort of file it is */
  const char *icon;
  const char *file;
  const char *key; /* names it inside its file, for wg_node_find (); NULL for a file or folder */
  gint64 size;     /* or -1 */
  WgNodeFlags flags;
  int prominence; /* a gallery shows files with a higher one first */
} WgNodeInfo;

#define WG_TYPE_NODE (wg_node_get_type ())
G_DECLARE_DERIVABLE_TYPE (WgNode, wg_node, WG, NODE, GObject)

/* All are optional. */
struct _WgNodeClass
{
  GObjectClass parent_class;

  /* Calls wg_node_add_child () for each. */
  void (*load_children) (WgNode *node);
  void (*inspect) (WgNode *node, WgInspection *inspection);
  WgTexture *(*open_texture) (WgNode *node, WgProblems *warnings, GError **error);
  /* Where a link in one of its fields leads. */
  WgAddress *(*follow) (WgNode *node, int link, GError **error);
  /* Adds a WgRelation for each thing that it uses, or for each that uses it. */
  void (*list_relations) (WgNode *node,
                          gboolean users,
                          GPtrArray *relations,
                          GCancellable *cancellable);
  gboolean finds_users; /* whether that function can list those that use it */
  /* See the functions of the same names. */
  const char *(*describe_relation_scope) (WgNode *node, gboolean users);
  char *(*dup_edited_path) (WgNode *node);

  /* For files: */
  /* Adds the path of each other file that it is shown from. */
  void (*list_inputs) (WgNode *node, GPtrArray *paths);
  WgNode *(*find) (WgNode *node, const char *key);
  gboolean (*list) (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error);
  WgTexture *(*open_cover) (WgNode *node);
  /* FALSE spares a search the making of its children. */
  gboolean (*may_contain) (WgNode *node, const char *folded_word);
};

gpointer wg_node_new (GType type, const WgNodeInfo *info);
/* Takes ownership of `child` and returns it. For load_children, on the node or on what it has just
 * added. */
WgNode *wg_node_add_child (WgNode *node, gpointer child);
/* For the main thread, and a node that can be edited: takes ownership of `children`, some of which
 * may be its own already, in place of those that it has. */
void wg_node_replace_children (WgNode *node, GPtrArray *children);
void wg_node_close (WgNode *node);

const WgNodeInfo *wg_node_get_info (WgNode *node);
gboolean wg_node_has_flag (WgNode *node, WgNodeFlags flags);
WgNode *wg_node_get_parent (WgNode *node);
/* The node of the file that it is in, or NULL for a folder. */
WgNode *wg_node_get_file (WgNode *node);
/* Its key, as a user would write it in a message; NULL for a file. */
char *wg_node_dup_label (WgNode *node);

/* A node is marked as soon as anything finds it damaged. */
gboolean wg_node_is_damaged (WgNode *node);
void wg_node_mark_damaged (WgNode *node);
/* For the main thread, after an edit. Emits "changed" if that is news. */
void wg_node_set_damaged (WgNode *node, gboolean damaged);

GPtrArray *wg_node_load_children (WgNode *node);
/* For the main thread: the children as a model, which is empty until wg_node_publish (). */
GListModel *wg_node_get_model (WgNode *node);
/* For the main thread: shows what workers have found out, and emits "changed". */
void wg_node_publish (WgNode *node);
gboolean wg_node_is_published (WgNode *node);

/* Adds to `found` the nodes with any of `flags`, from `node` down, without looking inside those. */
void wg_node_collect (WgNode *node, WgNodeFlags flags, GPtrArray *found, GCancellable *cancellable);
/* What `key` names inside a file, in any letter case. A new reference. */
WgNode *wg_node_find (WgNode *node, const char *key, GError **error);

/* The same, without the shorter spellings that a format accepts. */
WgNode *wg_node_find_by_key (WgNode *node, const char *key);
/* Returns the file or folder at `path`, from `node` down, or NULL. It is borrowed. */
WgNode *wg_node_find_by_path (WgNode *node, const char *path);

WgInspection *wg_node_inspect (WgNode *node, WgInspectFlags flags);
WgTexture *wg_node_open_texture (WgNode *node, WgProblems *warnings, GError **error);
/* Its own picture, or one that stands for it. NULL if there is none. */
WgTexture *wg_node_open_cover (WgNode *node);
WgAddress *wg_node_follow (WgNode *node, int link, GError **error);
GPtrArray *wg_node_list_relations (WgNode *node, gboolean users, GCancellable *cancellable);
/* A sentence on where that search has not looked, so that a short list is not taken for the whole.
 * NULL if it has looked everywhere. */
const char *wg_node_describe_relation_scope (WgNode *node, gboolean users);
/* The file that an artist saves to change its picture, even if there is none yet. May be NULL. */
char *wg_node_dup_edited_path (WgNode *node);
/* Adds the members that `list` prints for a file. */
gboolean wg_node_list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error);
/* Adds `error` to `problems` under the node's file and label. */
void wg_node_report (WgNode *node, WgProblems *problems, const GError *error);

WgAddress *wg_node_dup_address (WgNode *node);

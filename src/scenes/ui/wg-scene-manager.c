#include "scenes/ui/wg-scene-manager.h"

#include "scenes/nova/wg-nova-match.h"
#include "scenes/view/wg-scene-view.h"
#include "scenes/wg-scene-node.h"
#include "scenes/wg-scene-object-node.h"
#include "shell/window/wg-window.h"

/* Fields and notices follow an edit this much later, so that dragging a value stays smooth. */
#define REFRESH_MILLISECONDS 150

struct _WgSceneManager
{
  GObject parent_instance;
  WgWorkspace *workspace;
  WgSelection *selection;
  GHashTable *editors; /* a GWeakRef by path */
  GPtrArray *modified; /* keeps those alive that have something to lose */
  WgSceneEditor *editor;
  gboolean is_in_scene;
  int object;
  gboolean must_select;
  guint refresh;
};

G_DEFINE_FINAL_TYPE (WgSceneManager, wg_scene_manager, G_TYPE_OBJECT)

static guint changed_signal;

static WgSceneNode *
get_node (WgSceneEditor *editor)
{
  return g_object_get_data (G_OBJECT (editor), "node");
}

static void
refresh (gpointer data)
{
  WgSceneManager *self = data;

  self->refresh = 0;
  if (self->is_in_scene)
    wg_selection_refresh (self->selection);
}

static void
update_problems (WgSceneManager *self, WgSceneNode *node)
{
  WgDocument *document = wg_selection_get_document (self->selection);
  g_autoptr (WgProblems) fresh = wg_problems_new ();

  wg_scene_node_check (node, fresh);
  wg_problems_drop_mended (wg_document_get_problems (document),
                           wg_node_get_info (WG_NODE (node))->file, fresh);
  wg_problems_add_all (wg_document_get_problems (document), fresh);
  wg_document_publish (document);
}

/* A world that was read anew may have numbered its objects anew. */
static void
follow_object (WgSceneManager *self, const WgScene *before, const WgScene *after)
{
  if (before->world->source == after->world->source || self->must_select ||
      self->object == WG_NO_OBJECT)
    return;

  const WgNovaObject *object = wg_nova_world_find_again (before->world, after->world, self->object);
  g_autoptr (WgAddress) address = object != NULL
                                      ? wg_scene_object_node_make_address (after->path, object->id)
                                      : wg_address_new (after->path, NULL);
  if (self->is_in_scene && (object == NULL || object->id != self->object))
    wg_selection_refresh_at (self->selection, address);
  self->object = object != NULL ? object->id : WG_NO_OBJECT;
}

/* Returns whether the node showed something else. */
static gboolean
update_node (WgSceneManager *self, WgSceneEditor *editor)
{
  WgSceneNode *node = get_node (editor);
  g_autoptr (WgScene) shown = node != NULL ? wg_scene_node_dup_scene (node, NULL) : NULL;

  if (node == NULL || shown == wg_scene_editor_get_scene (editor))
    return FALSE;
  wg_scene_node_show (node, wg_scene_editor_get_scene (editor),
                      wg_scene_editor_get_remarks (editor));
  update_problems (self, node);
  return TRUE;
}

static void
select_when_ready (WgSceneManager *self)
{
  WgScene *scene = wg_scene_editor_get_scene (self->editor);

  if (!self->must_select || scene->world != wg_scene_editor_get_world (self->editor))
    return;

  g_autoptr (WgAddress) address = wg_scene_object_node_make_address (scene->path, self->object);
  self->must_select = FALSE;
  wg_selection_go_to_address (self->selection, address);
}

static void
on_editor_changed (WgSceneManager *self, WgSceneEditor *editor)
{
  g_autoptr (WgSceneEditor) held = g_object_ref (editor);

  g_ptr_array_remove (self->modified, editor);
  if (wg_scene_editor_is_modified (editor))
    g_ptr_array_add (self->modified, g_object_ref (editor));

  WgSceneNode *node = get_node (editor);
  g_autoptr (WgScene) shown = node != NULL ? wg_scene_node_dup_scene (node, NULL) : NULL;
  gboolean is_new = update_node (self, editor);
  if (editor != self->editor)
    return;
  if (shown != NULL)
    follow_object (self, shown, wg_scene_editor_get_scene (editor));
  if (is_new && self->refresh == 0)
    self->refresh = g_timeout_add_once (REFRESH_MILLISECONDS, refresh, self);
  select_when_ready (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_notice (WgSceneManager *self, const char *sentence)
{
  wg_workspace_say (self->workspace, "%s", sentence);
}

WgSceneEditor *
wg_scene_manager_dup_editor_for (WgSceneManager *self, WgScene *scene)
{
  GWeakRef *known = g_hash_table_lookup (self->editors, scene->path);
  WgSceneEditor *editor = known != NULL ? g_weak_ref_get (known) : NULL;

  if (editor != NULL)
    return editor;
  editor = wg_scene_editor_new (scene);
  known = g_new (GWeakRef, 1);
  g_weak_ref_init (known, editor);
  g_hash_table_insert (self->editors, g_strdup (scene->path), known);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "notice", G_CALLBACK (on_notice), self, G_CONNECT_SWAPPED);
  return editor;
}

static void
enter_scene (WgSceneManager *self, WgNode *node)
{
  WgSceneNode *file = wg_scene_node_find_above (node);
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (file, NULL);
  g_autoptr (WgSceneEditor) editor = wg_scene_manager_dup_editor_for (self, scene);

  if (editor != self->editor)
    {
      if (self->editor != NULL)
        on_editor_changed (self, self->editor);
      g_set_object (&self->editor, editor);
      self->must_select = FALSE;
    }
  if (!self->must_select)
    self->object = WG_IS_SCENE_OBJECT_NODE (node)
                       ? wg_scene_object_node_get_id (WG_SCENE_OBJECT_NODE (node))
                   : scene->is_lone_mesh ? 1
                                         : WG_NO_OBJECT;
  /* After a reload the node is a new one, which knows only the file. */
  if (get_node (editor) == file)
    return;
  g_object_set_data_full (G_OBJECT (editor), "node", g_object_ref (file), g_object_unref);
  if (update_node (self, editor) && self->refresh == 0)
    self->refresh = g_timeout_add_once (0, refresh, self);
}

static void
follow_node (WgSceneManager *self)
{
  self->is_in_scene =
      wg_inspection_get_scene (wg_selection_get_inspection (self->selection)) != NULL;
  if (self->is_in_scene)
    enter_scene (self, wg_selection_get_node (self->selection));
  g_signal_emit (self, changed_signal, 0);
}

static void
forget_node (gpointer path, gpointer known, gpointer data)
{
  g_autoptr (GObject) editor = g_weak_ref_get (known);

  if (editor != NULL)
    g_object_set_data (editor, "node", NULL);
}

static void
follow_document (WgSceneManager *self)
{
  g_hash_table_foreach (self->editors, forget_node, NULL);
  if (!wg_selection_is_reload (self->selection))
    g_clear_object (&self->editor);
}

WgSceneManager *
wg_scene_manager_get_for_window (GtkWindow *window)
{
  return wg_scene_manager_get (wg_window_get_workspace (WG_WINDOW (window)));
}

WgWorkspace *
wg_scene_manager_get_workspace (WgSceneManager *self)
{
  return self->workspace;
}

GtkWindow *
wg_scene_manager_get_window (WgSceneManager *self)
{
  return GTK_WINDOW (wg_workspace_get_actions (self->workspace));
}

WgSceneEditor *
wg_scene_manager_get_editor (WgSceneManager *self)
{
  return self->editor;
}

gboolean
wg_scene_manager_is_in_scene (WgSceneManager *self)
{
  return self->is_in_scene && self->editor != NULL;
}

WgNovaObject *
wg_scene_manager_get_object (WgSceneManager *self)
{
  return self->editor != NULL
             ? wg_nova_world_find (wg_scene_editor_get_world (self->editor), self->object)
             : NULL;
}

WgSceneEditor *
wg_scene_manager_find_modified (WgSceneManager *self)
{
  if (self->editor != NULL && wg_scene_editor_is_modified (self->editor))
    return self->editor;
  return self->modified->len > 0 ? self->modified->pdata[0] : NULL;
}

void
wg_scene_manager_select (WgSceneManager *self, int id)
{
  self->object = id;
  self->must_select = TRUE;
  select_when_ready (self);
  g_signal_emit (self, changed_signal, 0);
}

void
wg_scene_manager_set (WgSceneManager *self, const char *key, WgJsonValue *value, WgAsset *lent)
{
  g_autoptr (WgJsonValue) wanted = value;
  const WgNovaObject *object = wg_scene_manager_get_object (self);
  const WgJsonValue *old = object != NULL ? wg_json_get (object->json, key) : NULL;

  if (old == NULL || wg_json_equal (old, wanted) || g_ascii_strcasecmp (key, "Id") == 0)
    return;

  g_autofree char *gesture = g_strdup_printf ("%d %s", object->id, key);
  gboolean is_dragged = wanted->kind != WG_JSON_STRING;
  wg_scene_editor_edit (
      self->editor,
      wg_nova_world_put (wg_scene_editor_get_world (self->editor),
                         wg_nova_object_with (object, key, g_steal_pointer (&wanted))),
      lent, is_dragged ? gesture : NULL);
}

static void
free_weak_ref (gpointer known)
{
  g_weak_ref_clear (known);
  g_free (known);
}

static void
wg_scene_manager_dispose (GObject *object)
{
  WgSceneManager *self = WG_SCENE_MANAGER (object);

  g_clear_handle_id (&self->refresh, g_source_remove);
  g_clear_object (&self->editor);
  g_ptr_array_set_size (self->modified, 0);
  G_OBJECT_CLASS (wg_scene_manager_parent_class)->dispose (object);
}

static void
wg_scene_manager_finalize (GObject *object)
{
  g_hash_table_unref (WG_SCENE_MANAGER (object)->editors);
  g_ptr_array_unref (WG_SCENE_MANAGER (object)->modified);
  G_OBJECT_CLASS (wg_scene_manager_parent_class)->finalize (object);
}

static void
wg_scene_manager_class_init (WgSceneManagerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_scene_manager_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_scene_manager_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_SCENE_MANAGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_scene_manager_init (WgSceneManager *self)
{
  self->editors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_weak_ref);
  self->modified = g_ptr_array_new_with_free_func (g_object_unref);
  self->object = WG_NO_OBJECT;
}

WgSceneManager *
wg_scene_manager_get (WgWorkspace *workspace)
{
  WgSceneManager *self = g_object_get_data (G_OBJECT (workspace), "scene-manager");

  if (self != NULL)
    return self;
  self = g_object_new (WG_TYPE_SCENE_MANAGER, NULL);
  self->workspace = workspace;
  self->selection = wg_workspace_get_selection (workspace);
  g_object_set_data_full (G_OBJECT (workspace), "scene-manager", self, g_object_unref);
  g_signal_connect_object (self->selection, "document-changed", G_CALLBACK (follow_document), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "closing", G_CALLBACK (g_object_run_dispose), self,
                           G_CONNECT_SWAPPED);
  return self;
}

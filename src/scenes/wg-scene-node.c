#include "scenes/wg-scene-node.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "scenes/nova/wg-obj.h"
#include "scenes/wg-scene-object-node.h"

#include <glib/gi18n.h>

struct _WgSceneNode
{
  WgFileNode parent_instance;

  GMutex mutex;
  WgScene *scene;
  WgProblems *remarks; /* NULL until the file has been read */
  GError *error;
};

G_DEFINE_FINAL_TYPE (WgSceneNode, wg_scene_node, WG_TYPE_FILE_NODE)

static gboolean
has_extension (WgSource *source, const char *extension)
{
  return wg_text_case_equal (wg_path_get_extension (wg_source_get_path (source)), extension);
}

/* Neither format has a signature, so a file that is listed in a folder must look the part. */
static gboolean
recognise (WgSource *source, const WgFileHead *head, gboolean listed)
{
  g_autofree char *folder = g_path_get_dirname (wg_source_get_path (source));
  g_autofree char *folder_name = g_path_get_basename (folder);
  gboolean is_utf16 =
      wg_file_head_starts_with (head, "\xFF\xFE") || wg_file_head_starts_with (head, "\xFE\xFF");

  /* A compiler's object file has the same extension. */
  if (has_extension (source, "obj"))
    return !listed || is_utf16 || memchr (head->bytes, 0, head->size) == NULL;
  return has_extension (source, "json") && (!listed || wg_text_case_equal (folder_name, "worlds") ||
                                            wg_nova_world_recognise (source));
}

WgSceneNode *
wg_scene_node_find_above (WgNode *node)
{
  WgNode *file = wg_node_get_file (node);

  return WG_IS_SCENE_NODE (file) ? WG_SCENE_NODE (file) : NULL;
}

WgScene *
wg_scene_node_dup_scene (WgSceneNode *self, GError **error)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->remarks == NULL)
    {
      self->remarks = wg_problems_new ();
      self->scene =
          wg_scene_open (wg_file_node_get_source (self), NULL, self->remarks, &self->error);
    }
  if (self->scene != NULL)
    return wg_scene_ref (self->scene);
  g_propagate_error (error, g_error_copy (self->error));
  return NULL;
}

static const WgNovaObject *
get_row (const WgScene *scene, guint index)
{
  return index > 0 ? scene->world->objects->pdata[index - 1] : scene->world->platform;
}

/* A mesh by itself has no use for a platform. */
static guint
get_first_row (const WgScene *scene)
{
  return scene->is_lone_mesh;
}

/* NULL asks about every object. */
static gboolean
has_problems (const WgScene *scene, const WgNovaObject *object)
{
  g_autoptr (WgProblems) problems = wg_problems_new ();

  wg_scene_check (scene, object, problems);
  return wg_problems_count (problems, WG_SEVERITY_PROBLEM) > 0;
}

static WgScene *
dup_shown_scene (WgNode *node)
{
  return wg_scene_node_dup_scene (WG_SCENE_NODE (node), NULL);
}

static void
load_children (WgNode *node)
{
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (WG_SCENE_NODE (node), NULL);

  if (scene == NULL)
    return;
  for (guint i = get_first_row (scene); i <= scene->world->objects->len; i++)
    {
      WgNode *row = wg_node_add_child (
          node, wg_scene_object_node_new (scene, get_row (scene, i), dup_shown_scene));

      if (has_problems (scene, get_row (scene, i)))
        wg_node_mark_damaged (row);
    }
}

static GPtrArray *
match_rows (WgSceneNode *self, const WgScene *scene)
{
  g_autoptr (GPtrArray) old = wg_node_load_children (WG_NODE (self));
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < old->len; i++)
    g_hash_table_insert (by_id, GINT_TO_POINTER (wg_scene_object_node_get_id (old->pdata[i])),
                         old->pdata[i]);
  for (guint i = get_first_row (scene); i <= scene->world->objects->len; i++)
    {
      const WgNovaObject *object = get_row (scene, i);
      WgNode *row = g_hash_table_lookup (by_id, GINT_TO_POINTER (object->id));

      g_hash_table_remove (by_id, GINT_TO_POINTER (object->id));
      if (row != NULL && wg_scene_object_node_suits (WG_SCENE_OBJECT_NODE (row), object))
        g_object_ref (row);
      else
        row = wg_scene_object_node_new (scene, object, dup_shown_scene);
      wg_node_set_damaged (row, has_problems (scene, object));
      g_ptr_array_add (rows, row);
    }
  return rows;
}

void
wg_scene_node_show (WgSceneNode *self, WgScene *scene, WgProblems *remarks)
{
  g_mutex_lock (&self->mutex);
  g_autoptr (WgScene) old = self->scene;
  g_autoptr (WgProblems) old_remarks = remarks != NULL ? self->remarks : NULL;
  self->scene = wg_scene_ref (scene);
  if (remarks != NULL)
    self->remarks = wg_problems_ref (remarks);
  g_mutex_unlock (&self->mutex);

  wg_node_set_damaged (WG_NODE (self),
                       has_problems (scene, NULL) ||
                           wg_problems_count (self->remarks, WG_SEVERITY_PROBLEM) > 0);
  wg_node_replace_children (WG_NODE (self), match_rows (self, scene));
}

void
wg_scene_node_check (WgSceneNode *self, WgProblems *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (self, &error);

  g_mutex_lock (&self->mutex);
  wg_problems_add_all (problems, self->remarks);
  g_mutex_unlock (&self->mutex);
  if (scene != NULL)
    wg_scene_check (scene, NULL, problems);
  else
    wg_node_report (WG_NODE (self), problems, error);
}

static void
describe_world (const WgScene *scene, WgInspection *inspection)
{
  const WgNovaWorld *world = scene->world;

  wg_inspection_add_fact (inspection, _ ("Objects"), "%u", world->objects->len);
  wg_inspection_add_fact (inspection, _ ("Textures"), "%u",
                          g_hash_table_size (scene->assets[WG_ASSET_TEXTURE]));
  wg_inspection_add_fact (inspection, _ ("Joints"), "%u",
                          wg_json_count (wg_json_get (world->json, "Joints")));
  wg_json_describe (world->json, world->source, inspection->fields);

  /* Each object's own keys are in its row. */
  WgField *list =
      inspection->fields != NULL ? wg_field_find_child (inspection->fields, "Objects") : NULL;
  for (guint i = 0; list != NULL && i < world->objects->len; i++)
    {
      const WgNovaObject *object = world->objects->pdata[i];
      WgField *field = wg_field_add (list, object->label, "object",
                                     &(WgLocation){ object->json->size > 0 ? world->source : NULL,
                                                    object->json->offset, object->json->size });

      wg_field_set_text (field, "%s", wg_json_get_text (object->json, "Type"));
      field->link = object->id;
    }
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgSceneNode *self = WG_SCENE_NODE (node);
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (self, NULL);
  WgLocation whole =
      wg_source_get_whole (scene != NULL ? scene->world->source ?: wg_file_node_get_source (self)
                                         : wg_file_node_get_source (self));

  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  wg_scene_node_check (self, inspection->problems);
  wg_inspection_set_scene (inspection, scene != NULL ? wg_scene_ref (scene) : NULL);
  if (scene != NULL && !scene->is_lone_mesh)
    describe_world (scene, inspection);
  else if (scene != NULL && inspection->fields != NULL)
    {
      g_autoptr (WgMesh) mesh =
          wg_obj_read (wg_file_node_get_source (self), NULL, inspection->fields, NULL, NULL);

      if (mesh != NULL)
        wg_inspection_add_fact (inspection, _ ("Triangles"), "%u", mesh->triangles->len);
    }
}

static WgAddress *
follow (WgNode *node, int link, GError **error)
{
  return wg_scene_object_node_make_address (wg_node_get_info (node)->file, link);
}

/* By name, then by id. An address whose object an edit has removed leads to the scene. */
static WgNode *
find (WgNode *node, const char *key)
{
  g_autoptr (GPtrArray) rows = wg_node_load_children (node);
  gboolean is_address = *key == ':';
  gint64 id;

  for (guint i = 0; i < rows->len && !is_address; i++)
    if (wg_text_case_equal (wg_node_get_info (rows->pdata[i])->name, key))
      return g_object_ref (rows->pdata[i]);
  if (!g_ascii_string_to_signed (key + (is_address || *key == '#'), 10, G_MININT, G_MAXINT, &id,
                                 NULL))
    return NULL;
  for (guint i = 0; i < rows->len; i++)
    if (wg_scene_object_node_get_id (rows->pdata[i]) == id)
      return g_object_ref (rows->pdata[i]);
  return is_address ? g_object_ref (node) : NULL;
}

static void
list_object (JsonBuilder *builder, const WgScene *scene, const WgNovaObject *object)
{
  const WgMesh *mesh = object->type <= WG_NOVA_MESH ? wg_scene_get_mesh (scene, object) : NULL;

  wg_json_begin_object (builder, NULL);
  wg_json_add_int (builder, "id", object->id);
  wg_json_add_text (builder, "name", object->label);
  wg_json_add_text (builder, "type", wg_nova_type_get_keyword (object->type));
  wg_json_add_text (builder, "mesh", *object->mesh != '\0' ? object->mesh : NULL);
  wg_json_add_text (builder, "texture", *object->texture != '\0' ? object->texture : NULL);
  wg_json_add_int (builder, "triangles", mesh != NULL ? mesh->triangles->len : 0);
  json_builder_end_object (builder);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (WG_SCENE_NODE (node), error);

  if (scene == NULL)
    return FALSE;
  wg_scene_node_check (WG_SCENE_NODE (node), warnings);
  wg_json_add_text (builder, "format", "scene");
  wg_json_begin_array (builder, "objects");
  for (guint i = 0; i < scene->world->objects->len; i++)
    list_object (builder, scene, scene->world->objects->pdata[i]);
  json_builder_end_array (builder);
  return TRUE;
}

static void
list_inputs (WgNode *node, GPtrArray *paths)
{
  g_autoptr (WgScene) scene = wg_scene_node_dup_scene (WG_SCENE_NODE (node), NULL);

  for (int kind = 0; scene != NULL && kind < WG_N_ASSET_KINDS; kind++)
    {
      GHashTableIter iter;
      WgAsset *asset;

      g_hash_table_iter_init (&iter, scene->assets[kind]);
      while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &asset))
        {
          const GPtrArray *others = asset->materials != NULL ? asset->materials->sources : NULL;

          if (asset->source != NULL)
            g_ptr_array_add (paths, g_strdup (wg_source_get_path (asset->source)));
          for (guint i = 0; others != NULL && i < others->len; i++)
            g_ptr_array_add (paths, g_strdup (wg_source_get_path (others->pdata[i])));
        }
    }
}

static void
wg_scene_node_finalize (GObject *object)
{
  WgSceneNode *self = WG_SCENE_NODE (object);

  g_clear_pointer (&self->scene, wg_scene_unref);
  g_clear_pointer (&self->remarks, wg_problems_unref);
  g_clear_error (&self->error);
  g_mutex_clear (&self->mutex);
  G_OBJECT_CLASS (wg_scene_node_parent_class)->finalize (object);
}

static void
wg_scene_node_class_init (WgSceneNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_scene_node_finalize;
  WG_NODE_CLASS (class)->load_children = load_children;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->follow = follow;
  WG_NODE_CLASS (class)->find = find;
  WG_NODE_CLASS (class)->list = list;
  WG_NODE_CLASS (class)->list_inputs = list_inputs;
}

static void
wg_scene_node_init (WgSceneNode *self)
{
  g_mutex_init (&self->mutex);
}

static WgNode *
open_scene_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = has_extension (source, "obj") ? _ ("Mesh") : _ ("Scene");
  info->icon = "wg-scene-symbolic";
  info->flags |= WG_NODE_HAS_CHILDREN | WG_NODE_EDITABLE;
  return wg_file_node_new (WG_TYPE_SCENE_NODE, info, source);
}

static WgMatch
match_scene (const WgCandidate *file)
{
  return recognise (file->source, &file->head, file->is_listed) ? WG_MATCH_LIKELY : WG_MATCH_NONE;
}

const WgFormat wg_scene_format = { match_scene, open_scene_node };

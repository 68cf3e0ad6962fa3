#include "unreal/wg-object-node.h"

#include "core/wg-capabilities.h"
#include "unreal/classes/wg-class-inspect.h"
#include "unreal/classes/wg-inherited-fields.h"
#include "unreal/fonts/wg-font.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/levels/wg-unreal-world.h"
#include "unreal/meshes/wg-mesh-cover.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/sounds/wg-sound-inspect.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/textures/wg-still.h"
#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/usage/wg-used-by.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgObjectNode
{
  WgNode parent_instance;
  WgGame *game;
  WgExport export;
  const GError *layout_error; /* the package's, if it was known from the start to apply */
};

G_DEFINE_FINAL_TYPE (WgObjectNode, wg_object_node, WG_TYPE_NODE)

static WgTimeline *
open_timeline (WgNode *node, WgProblems *warnings, GError **error)
{
  WgObjectNode *self = WG_OBJECT_NODE (node);

  return wg_unreal_timeline_new (self->game, &self->export, 1, NULL, warnings, error);
}

static const WgTimelineSource simulation = { TRUE, open_timeline },
                              animation = { FALSE, open_timeline };

/* The editor gives every actor of a map one of these. Its class may be missing, and cannot tell. */
static gboolean
is_in_level (const WgUeObject *object)
{
  return wg_ue_package_find (object->package, "MyLevel", "Level", 0) != 0 &&
         (wg_ue_properties_find (object->properties, "Region", 0) != NULL ||
          wg_ue_properties_find (object->properties, "Location", 0) != NULL);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  const WgExport *export = &WG_OBJECT_NODE (node)->export;
  g_autoptr (WgUeObject) object =
      wg_ue_object_read (export->package, export->reference, inspection->fields);
  const WgUeEntry *entry = object->entry,
                  *class = wg_ue_package_get_entry (export->package, entry->class_reference);
  g_autofree char *path = wg_export_dup_full_path (export);
  const GError *layout_error = object->error != NULL
                                   ? wg_ue_object_blame_layout (export->package, export->reference)
                                   : WG_OBJECT_NODE (node)->layout_error;

  /* As a problem of the whole file, it is listed once for all the objects that share it. */
  if (layout_error != NULL)
    wg_problems_add_error (inspection->problems, wg_node_get_info (node)->file, NULL, layout_error);
  else if (object->error != NULL)
    wg_node_report (node, inspection->problems, object->error);
  if (layout_error != NULL && object->error != NULL)
    wg_inspection_add_fact (inspection, _ ("Cannot be read"), "%s", object->error->message);
  if (object->error == NULL && wg_ue_entry_is_procedural (entry))
    wg_inspection_set_timeline (inspection, &simulation);
  else if (object->error == NULL && object->texture != NULL &&
           wg_ue_properties_get_reference (object->properties, "AnimNext") != 0)
    wg_inspection_set_timeline (inspection, &animation);
  if (wg_unreal_world_includes (export))
    wg_inspection_set_unreal_level (inspection, WG_OBJECT_NODE (node)->game, export->package);
  else if (is_in_level (object))
    wg_inspection_set_level_path (inspection, g_strdup (wg_node_get_info (node)->file));
  if (object->error == NULL && object->model != NULL && wg_ue_entry_is_a (entry, "Model") &&
      object->model->parts[0] == 0)
    wg_ue_model_check (object->model, export->package, entry->path, inspection->problems);
  if (entry->data.size > 0)
    wg_inspection_set_bytes (inspection, _ ("Object"), &entry->data);
  wg_inspection_add_place (inspection, _ ("Its row in the export table"), &entry->entry);

  wg_inspection_add_fact (inspection, _ ("Path"), "%s", path);
  wg_inspection_add_fact (inspection, _ ("Class"), "%s",
                          class != NULL ? class->path : entry->class_name);
  wg_inspection_add_fact (inspection, C_ ("row of the export table", "Export"),
                          _ ("Number %d, flags 0x%08X"), export->reference, entry->flags);
  wg_inspection_add_fact (inspection, _ ("Bytes"), _ ("%" PRIu64 " at offset 0x%" PRIX64),
                          entry->data.size, entry->data.offset);
  wg_inspection_add_fact (inspection, _ ("Stored properties"), "%u", object->properties->len);
  wg_class_inspect (WG_OBJECT_NODE (node)->game, object, inspection);
  wg_sound_inspect (object, inspection);
  wg_font_inspect (WG_OBJECT_NODE (node)->game, object, inspection);
  wg_unreal_mesh_inspect (WG_OBJECT_NODE (node)->game, object, inspection);
}

static WgAddress *
follow (WgNode *node, int link, GError **error)
{
  WgObjectNode *self = WG_OBJECT_NODE (node);
  WgExport target = self->export;
  guint depth;

  if (wg_inherited_link_split (link, &depth, &link))
    {
      const WgClass *class =
          wg_class_get (self->game, target.package,
                        wg_export_get_entry (&target)->class_reference ?: target.reference, error);

      if (class == NULL)
        return NULL;
      target = wg_class_get_link (class, depth)->export;
    }
  return wg_game_resolve (self->game, target.package, link, &target, NULL, error)
             ? wg_export_make_address (&target)
             : NULL;
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  WgObjectNode *self = WG_OBJECT_NODE (node);

  return wg_pack_provide_texture (self->game, &self->export, warnings, error);
}

static WgTexture *
open_cover (WgNode *node)
{
  WgObjectNode *self = WG_OBJECT_NODE (node);

  if (wg_node_has_flag (node, WG_NODE_MODEL))
    return wg_mesh_open_cover (&(WgMeshSource){ self->game, self->export });
  if (!wg_node_has_flag (node, WG_NODE_TEXTURE))
    return NULL;
  return wg_node_open_texture (node, NULL, NULL)
             ?: wg_still_open_over_pattern (self->game, &self->export);
}

static void
list_relations (WgNode *node, gboolean users, GPtrArray *relations, GCancellable *cancellable)
{
  WgObjectNode *self = WG_OBJECT_NODE (node);

  if (users)
    wg_used_by_list_users (self->game, &self->export, relations, cancellable);
  else
    wg_used_by_list_used (self->game, &self->export, relations);
}

static const char *
describe_relation_scope (WgNode *node, gboolean users)
{
  const WgExport *export = &WG_OBJECT_NODE (node)->export;
  WgUeScriptKind kind = wg_ue_entry_get_script_kind (export->package, wg_export_get_entry (export));

  if (!users)
    return kind == WG_UE_SCRIPT_CLASS
               ? _ ("What its code uses is listed with each of its functions.")
               : NULL;
  if (kind == WG_UE_SCRIPT_VARIABLE || kind == WG_UE_SCRIPT_CONSTANT ||
      kind == WG_UE_SCRIPT_FUNCTION || kind == WG_UE_SCRIPT_STATE)
    return _ (
        "Calls, and the variables that code reads or sets, are not indexed. Look for its name "
        "with Find in All Scripts, on the Text page of its class.");
  return _ (
      "An actor that only inherits it is listed under its class. What a script or an ini file "
      "loads by name, or a struct holds, is not found.");
}

static char *
dup_edited_path (WgNode *node)
{
  WgObjectNode *self = WG_OBJECT_NODE (node);
  WgPack *pack = wg_game_get_replacing (self->game) ? wg_pack_get_shown (self->game) : NULL;
  g_autofree char *wanted = wg_pack_dup_relative_path (&self->export);

  if (pack == NULL || wanted == NULL || wg_pack_get_folder (pack) == NULL)
    return NULL;
  return wg_pack_locate (pack, &self->export)
             ?: g_build_filename (wg_pack_get_folder (pack), wanted, NULL);
}

static void
wg_object_node_finalize (GObject *object)
{
  wg_game_unref (WG_OBJECT_NODE (object)->game);
  G_OBJECT_CLASS (wg_object_node_parent_class)->finalize (object);
}

static void
wg_object_node_class_init (WgObjectNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_object_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->follow = follow;
  WG_NODE_CLASS (class)->open_texture = open_texture;
  WG_NODE_CLASS (class)->open_cover = open_cover;
  WG_NODE_CLASS (class)->list_relations = list_relations;
  WG_NODE_CLASS (class)->describe_relation_scope = describe_relation_scope;
  WG_NODE_CLASS (class)->finds_users = TRUE;
  WG_NODE_CLASS (class)->dup_edited_path = dup_edited_path;
}

static void
wg_object_node_init (WgObjectNode *self)
{
}

WgNode *
wg_object_node_new (WgGame *game, const WgExport *export, const GError *layout_error)
{
  g_return_val_if_fail (game != NULL && export != NULL && export->reference > 0, NULL);

  const WgUeEntry *entry = wg_export_get_entry (export);
  g_autofree char *key = wg_export_make_key (export);
  WgNodeInfo info = { entry->name,
                      entry->class_name,
                      "wg-object-symbolic",
                      wg_source_get_path (export->package->source),
                      key,
                      entry->data.size };

  if (wg_ue_entry_is_texture (entry))
    {
      info.flags = WG_NODE_TEXTURE | (wg_ue_entry_is_a (entry, "Texture") ? 0 : WG_NODE_COMPUTED);
      info.icon =
          wg_ue_entry_is_procedural (entry) ? "wg-water-symbolic" : "image-x-generic-symbolic";
    }
  else if (wg_ue_entry_is_a (entry, "Palette"))
    {
      info.flags = WG_NODE_PALETTE;
      info.icon = "wg-palette-symbolic";
    }
  else if (wg_ue_entry_is_class (entry))
    info.icon = "wg-class-symbolic";
  else if (wg_ue_entry_is_mesh (export->package, entry))
    {
      info.flags = entry->data.size > 0 ? WG_NODE_MODEL : 0;
      info.icon = "wg-shape-symbolic";
    }
  else if (wg_ue_entry_is_sound (export->package, entry))
    info.icon = "audio-x-generic-symbolic";
  else if (wg_ue_entry_is_native (export->package, entry, "Font"))
    info.icon = "font-x-generic-symbolic";
  else if (wg_ue_entry_is_a (entry, "Package"))
    {
      info.kind = _ ("Group");
      info.icon = "folder-symbolic";
      info.size = -1;
    }

  /* It has no picture to offer, and each attempt would be one more report. */
  if (layout_error != NULL)
    info.flags = 0;

  WgObjectNode *self = wg_node_new (WG_TYPE_OBJECT_NODE, &info);
  self->layout_error = layout_error;
  self->game = wg_game_ref (game);
  self->export = *export;
  if (entry->error != NULL || layout_error != NULL)
    wg_node_mark_damaged (WG_NODE (self));
  return WG_NODE (self);
}

WgGame *
wg_object_node_get_game (WgObjectNode *self)
{
  g_return_val_if_fail (WG_IS_OBJECT_NODE (self), NULL);

  return self->game;
}

const WgExport *
wg_object_node_get_export (WgObjectNode *self)
{
  g_return_val_if_fail (WG_IS_OBJECT_NODE (self), NULL);

  return &self->export;
}

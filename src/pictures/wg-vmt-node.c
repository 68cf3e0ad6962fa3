#include "pictures/wg-vmt-node.h"

#include "base/wg-path.h"
#include "core/text/wg-text-node.h"
#include "core/wg-game-files.h"
#include "image/vtf/wg-vmt.h"
#include "image/wg-picture-file.h"
#include "pictures/wg-vmt-links.h"

#include <glib/gi18n.h>

/* A gallery shows the textures themselves first. */
#define PROMINENCE (-1)

G_DECLARE_FINAL_TYPE (WgVmtNode, wg_vmt_node, WG, VMT_NODE, WgFileNode)

struct _WgVmtNode
{
  WgFileNode parent_instance;
  WgContext *context;
};

G_DEFINE_FINAL_TYPE (WgVmtNode, wg_vmt_node, WG_TYPE_FILE_NODE)

static WgSearchPath *
dup_search_path (WgNode *node)
{
  return wg_game_files_dup_search_path (WG_VMT_NODE (node)->context, WG_ENGINE_SOURCE,
                                        wg_node_get_info (node)->file);
}

static WgVmt *
load (WgNode *node, WgProblems *warnings, GError **error)
{
  g_autoptr (WgSearchPath) search = dup_search_path (node);

  return wg_vmt_load (wg_node_get_info (node)->file, search, warnings, error);
}

/* Returns the WgVmtLink of the file as it is written, and sets `root` to what they point into. */
static GArray *
read_links (WgNode *node, WgKeyValue **root, WgProblems *warnings, GError **error)
{
  g_autoptr (WgSearchPath) search = dup_search_path (node);

  *root = wg_key_values_read (wg_file_node_get_source (node), warnings, error);
  return *root != NULL ? wg_vmt_links_find (*root, search) : NULL;
}

/* A walk through the pairs in the order of the text, which keeps its place among the bytes. */
typedef struct
{
  WgTextContent rest;
  gsize position;
  const GArray *links;
  guint next_link;
} Walk;

static WgLocation
locate (Walk *walk, WgTextRange range)
{
  WgLocation bytes = wg_text_content_locate (&walk->rest, range.start - walk->position,
                                             range.end - walk->position);

  walk->rest.text += range.start - walk->position;
  walk->rest.bytes.offset = bytes.offset;
  walk->position = range.start;
  return bytes;
}

static void
add_fields (Walk *walk, const WgKeyValue *block, WgField *parent)
{
  for (guint i = 0; i < block->children->len; i++)
    {
      const WgKeyValue *pair = block->children->pdata[i];
      WgLocation bytes = locate (walk, pair->range);
      WgField *field =
          wg_field_add (parent, pair->key, pair->children != NULL ? "struct" : "text", &bytes);
      const WgVmtLink *link = walk->next_link < walk->links->len
                                  ? &g_array_index (walk->links, WgVmtLink, walk->next_link)
                                  : NULL;

      if (link != NULL && link->pair == pair)
        {
          walk->next_link++;
          field->link = link->path != NULL ? (int) walk->next_link : 0;
        }
      if (!pair->applies)
        wg_field_set_note (field, "%s", _ ("not on a PC"));
      if (pair->children != NULL)
        add_fields (walk, pair, field);
      else
        wg_field_set_text (field, "%s", pair->value);
    }
}

/* A material is one block, whose parameters are better shown than folded away. */
static void
add_all_fields (Walk *walk, const WgKeyValue *root, WgField *parent)
{
  const WgKeyValue *shader = root->children->len == 1 ? root->children->pdata[0] : root;

  if (shader == root || shader->children == NULL || shader->children->len == 0)
    {
      add_fields (walk, root, parent);
      return;
    }

  const WgKeyValue *first = shader->children->pdata[0];
  WgLocation bytes = locate (walk, (WgTextRange){ shader->range.start, first->range.start });
  wg_field_set_text (wg_field_add (parent, "Shader", "text", &bytes), "%s", shader->key);
  add_fields (walk, shader, parent);
}

static void
warn_of_missing (WgNode *node, const WgVmtLink *link, WgProblems *warnings)
{
  g_autoptr (WgSearchPath) search = dup_search_path (node);
  g_autofree char *where = wg_search_path_describe (search),
                  *name = wg_text_make_visible (link->wanted);

  wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_node_get_info (node)->file, NULL, WG_NO_OFFSET,
                   _ ("Line %u: %s was not found. %s"), link->pair->line, name, where);
}

static void
add_facts (WgNode *node, WgInspection *inspection)
{
  static const char *const blends[] = { [WG_VMT_OPAQUE] = N_ ("Opaque"),
                                        [WG_VMT_ALPHA_TEST] = N_ ("Alpha test"),
                                        [WG_VMT_TRANSLUCENT] = N_ ("Translucent"),
                                        [WG_VMT_ADDITIVE] = N_ ("Additive") };
  g_autoptr (GError) error = NULL;
  g_autoptr (WgVmt) vmt = load (node, NULL, &error);

  /* What is missing has its own warning, at its line. */
  if (vmt == NULL && !g_error_matches (error, WG_ERROR, WG_ERROR_MISSING))
    wg_node_report (node, inspection->problems, error);
  if (vmt == NULL)
    return;

  g_autofree char *shader = wg_text_make_visible (vmt->shader);
  wg_inspection_add_fact (inspection, _ ("Shader"), "%s", shader);
  wg_inspection_add_fact (inspection, _ ("Blending"), "%s", _ (blends[vmt->blend]));
  wg_inspection_add_fact (inspection, _ ("Two-sided"), "%s",
                          vmt->is_two_sided ? _ ("Yes") : _ ("No"));
}

static void
add_links (WgNode *node, const WgKeyValue *root, WgTextContent *content, WgInspection *inspection)
{
  g_autoptr (WgSearchPath) search = dup_search_path (node);
  g_autoptr (GArray) links = wg_vmt_links_find (root, search);

  add_all_fields (&(Walk){ *content, .links = links }, root, inspection->fields);
  for (guint i = 0; i < links->len; i++)
    {
      const WgVmtLink *link = &g_array_index (links, WgVmtLink, i);

      if (link->path != NULL)
        wg_text_content_add_link (content, link->pair->value_range.start,
                                  link->pair->value_range.end, wg_address_new (link->path, NULL));
      else if (link->is_needed)
        warn_of_missing (node, link, inspection->problems);
    }
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgTextContent *content =
      wg_text_node_show (node, wg_file_node_show_bytes (node, inspection), inspection);
  g_autoptr (GError) error = NULL;

  if (content == NULL)
    return;
  content->language = WG_GAME_SCRIPT_LANGUAGE;

  g_autoptr (WgKeyValue) root = wg_key_values_parse (content->text, wg_node_get_info (node)->file,
                                                     inspection->problems, &error);
  if (root == NULL)
    {
      wg_node_report (node, inspection->problems, error);
      return;
    }
  add_facts (node, inspection);
  if (inspection->fields != NULL)
    add_links (node, root, content, inspection);
}

static WgAddress *
follow (WgNode *node, int link, GError **error)
{
  g_autoptr (WgKeyValue) root = NULL;
  g_autoptr (GArray) links = read_links (node, &root, NULL, error);

  if (links == NULL)
    return NULL;
  if (link >= 1 && (guint) link <= links->len &&
      g_array_index (links, WgVmtLink, link - 1).path != NULL)
    return wg_address_new (g_array_index (links, WgVmtLink, link - 1).path, NULL);
  wg_fail (error, WG_ERROR_USAGE, _ ("This field leads nowhere."));
  return NULL;
}

static void
list_relations (WgNode *node, gboolean users, GPtrArray *relations, GCancellable *cancellable)
{
  g_autoptr (WgKeyValue) root = NULL;
  g_autoptr (GArray) links = users ? NULL : read_links (node, &root, NULL, NULL);

  for (guint i = 0; links != NULL && i < links->len; i++)
    {
      const WgVmtLink *link = &g_array_index (links, WgVmtLink, i);
      g_autofree char *name = wg_text_make_visible (link->wanted),
                      *key = wg_text_make_visible (link->pair->key);
      g_autofree char *how =
          g_strjoin (" · ", key, link->path == NULL ? _ ("not found") : NULL, NULL);

      wg_relations_add (relations, name, how,
                        link->path != NULL ? wg_address_new (link->path, NULL) : NULL);
    }
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  static const char *const blends[] = { [WG_VMT_OPAQUE] = "opaque",
                                        [WG_VMT_ALPHA_TEST] = "alphatest",
                                        [WG_VMT_TRANSLUCENT] = "translucent",
                                        [WG_VMT_ADDITIVE] = "additive" };
  g_autoptr (WgKeyValue) root = NULL;
  g_autoptr (GArray) links = read_links (node, &root, warnings, error);
  g_autoptr (GError) cause = NULL;
  g_autoptr (WgVmt) vmt = links != NULL ? load (node, NULL, &cause) : NULL;

  if (links == NULL)
    return FALSE;
  if (cause != NULL)
    wg_node_report (node, warnings, cause);
  wg_json_add_text (builder, "format", "vmt");
  wg_json_add_text (builder, "shader", vmt != NULL ? vmt->shader : NULL);
  wg_json_add_text (builder, "blend", vmt != NULL ? blends[vmt->blend] : NULL);
  wg_json_begin_array (builder, "uses");
  for (guint i = 0; i < links->len; i++)
    {
      const WgVmtLink *link = &g_array_index (links, WgVmtLink, i);

      wg_json_begin_object (builder, NULL);
      wg_json_add_text (builder, "parameter", link->pair->key);
      wg_json_add_text (builder, "name", link->wanted);
      wg_json_add_text (builder, "file", link->path);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  return TRUE;
}

static WgTexture *
open_cover (WgNode *node)
{
  g_autoptr (WgSearchPath) search = dup_search_path (node);
  g_autoptr (WgVmt) vmt = load (node, NULL, NULL);
  const char *name = vmt != NULL ? wg_vmt_get (vmt, "$basetexture") : NULL;
  g_autofree char *path = name != NULL ? wg_vmt_find_texture (search, name) : NULL;
  WgTexture *texture = path != NULL ? wg_picture_file_open (path, NULL, NULL, NULL) : NULL;

  if (texture != NULL)
    texture->masked = vmt->blend == WG_VMT_ALPHA_TEST || vmt->blend == WG_VMT_TRANSLUCENT;
  return texture;
}

static void
wg_vmt_node_finalize (GObject *object)
{
  wg_context_unref (WG_VMT_NODE (object)->context);
  G_OBJECT_CLASS (wg_vmt_node_parent_class)->finalize (object);
}

static void
wg_vmt_node_class_init (WgVmtNodeClass *class)
{
  WgNodeClass *node_class = WG_NODE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_vmt_node_finalize;
  node_class->inspect = inspect;
  node_class->follow = follow;
  node_class->list_relations = list_relations;
  node_class->list = list;
  node_class->open_cover = open_cover;
}

static void
wg_vmt_node_init (WgVmtNode *self)
{
}

static WgMatch
match (const WgCandidate *file)
{
  return wg_path_has_extension (file->path, "vmt") && wg_text_node_accepts (file) ? WG_MATCH_LIKELY
                                                                                  : WG_MATCH_NONE;
}

static WgNode *
open_material (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = _ ("Material");
  info->icon = "wg-layers-symbolic";
  info->prominence = PROMINENCE;

  WgVmtNode *self = wg_file_node_new (wg_vmt_node_get_type (), info, source);
  self->context = wg_context_ref (context);
  return WG_NODE (self);
}

const WgFormat wg_vmt_format = { match, open_material, "vmt" };

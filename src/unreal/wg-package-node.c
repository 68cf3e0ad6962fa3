#include "unreal/wg-package-node.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "core/level/wg-level-cover.h"
#include "core/wg-search.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/levels/wg-unreal-world.h"
#include "unreal/package/wg-ue-texture.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/wg-games.h"
#include "unreal/wg-neighbours.h"
#include "unreal/wg-object-node.h"
#include "unreal/wg-package-tree.h"

#include <glib/gi18n.h>

#define COVER_ATTEMPTS 8

struct _WgPackageNode
{
  WgNode parent_instance;
  WgContext *context;
};

G_DEFINE_FINAL_TYPE (WgPackageNode, wg_package_node, WG_TYPE_NODE)

/* In the order in which a gallery shows them. */
static const struct
{
  const char *extension;
  const char *kind;
  const char *icon;
} kinds[] = {
  { "utx", N_ ("Textures"), "wg-package-symbolic" },
  { "unr", N_ ("Level"), "wg-map-symbolic" },
  { "dx", N_ ("Level"), "wg-map-symbolic" },
  { "run", N_ ("Level"), "wg-map-symbolic" },
  { "u", N_ ("Code"), "wg-package-symbolic" },
  { "uax", N_ ("Sounds"), "audio-x-generic-symbolic" },
  { "umx", N_ ("Music"), "audio-x-generic-symbolic" },
  { NULL, N_ ("Package"), "wg-package-symbolic" },
};

static gsize
find_kind (const char *path)
{
  gsize i = 0;

  while (kinds[i].extension != NULL &&
         !wg_text_case_equal (kinds[i].extension, wg_package_index_get_plain_extension (path)))
    i++;
  return i;
}

static WgGame *
get_game (WgNode *node)
{
  return wg_games_get_for_file (WG_PACKAGE_NODE (node)->context, wg_node_get_info (node)->file);
}

WgGame *
wg_package_node_get_game (WgPackageNode *self)
{
  g_return_val_if_fail (WG_IS_PACKAGE_NODE (self), NULL);

  return get_game (WG_NODE (self));
}

static WgUePackage *
get_package (WgNode *node, GError **error)
{
  WgUePackage *package =
      wg_game_get_package (get_game (node), wg_node_get_info (node)->file, error);

  for (int i = 0; i < WG_UE_N_SECTIONS; i++)
    if (package == NULL || package->errors[i] != NULL)
      wg_node_mark_damaged (node);
  return package;
}

static void
load_children (WgNode *node)
{
  WgUePackage *package = get_package (node, NULL);

  if (package != NULL)
    wg_package_tree_build (node, get_game (node), package);
}

static void
report_tables (const WgUePackage *package, WgProblems *problems)
{
  const char *path = wg_source_get_path (package->source);

  for (int i = 0; i < WG_UE_N_SECTIONS; i++)
    if (package->errors[i] != NULL)
      wg_problems_add_error (problems, path, NULL, package->errors[i]);
  for (guint i = 0; i < package->imports->len && package->errors[WG_UE_SECTION_NAMES] == NULL; i++)
    {
      const WgUeEntry *entry = &g_array_index (package->imports, WgUeEntry, i);

      if (entry->error != NULL)
        wg_problems_add_error (problems, path, entry->path, entry->error);
    }
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;
  WgUePackage *package = get_package (node, &error);

  if (package == NULL)
    {
      wg_node_report (node, inspection->problems, error);
      return;
    }

  WgLocation whole = wg_source_get_whole (package->source);
  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  wg_ue_package_read_section (package, WG_UE_SECTION_HEADER, inspection->fields);
  wg_inspection_add_fact (inspection, _ ("Version"), _ ("%u, licensee %u"), package->version,
                          package->licensee);
  report_tables (package, inspection->problems);
  if (package->errors[WG_UE_SECTION_HEADER] != NULL)
    return;

  if (wg_unreal_world_find (package) != 0)
    wg_inspection_set_unreal_level (inspection, get_game (node), package);

  g_autofree char *root = wg_path_display (
      wg_game_get_root (get_game (node)) ?: _ ("None found; only its own folder is searched"));
  g_array_unref (wg_game_list_dependencies (get_game (node), package, inspection->problems));
  wg_inspection_add_fact (inspection, _ ("Tables"), _ ("%u names, %u imports, %u exports"),
                          package->names->len, package->imports->len, package->exports->len);
  wg_inspection_add_fact (inspection, _ ("Game folder"), "%s", root);

  const char *ini = wg_game_get_ini (get_game (node));
  g_autofree char *shown_ini = ini != NULL ? wg_path_display (ini) : NULL;
  if (ini != NULL)
    wg_inspection_add_fact (inspection, _ ("Search paths from"), "%s", shown_ini);
}

static WgAddress *
follow (WgNode *node, int link, GError **error)
{
  WgUePackage *package = get_package (node, error);
  WgExport target;

  return package != NULL && wg_game_resolve (get_game (node), package, link, &target, NULL, error)
             ? wg_export_make_address (&target)
             : NULL;
}

static void
list_dependencies (WgNode *node, const WgUePackage *package, GPtrArray *relations)
{
  g_autoptr (GArray) list = wg_game_list_dependencies (get_game (node), package, NULL);

  for (guint i = 0; i < list->len; i++)
    {
      const WgDependency *dependency = &g_array_index (list, WgDependency, i);
      g_autofree char *file =
          dependency->file != NULL ? wg_path_display_name (dependency->file) : NULL;
      g_autofree char *subtitle = g_strdup_printf (
          ngettext ("%u object · %s", "%u objects · %s", dependency->needs->len),
          dependency->needs->len,
          file
              ?: dependency->is_engine_code ? _ ("engine classes, not needed to view it")
                                            : _ ("not found"));

      wg_relations_add (relations, dependency->name, subtitle,
                        file != NULL ? wg_address_new (dependency->file, NULL) : NULL);
    }
}

static void
list_dependents (WgNode *node,
                 WgUePackage *package,
                 GPtrArray *relations,
                 GCancellable *cancellable)
{
  g_autoptr (GPtrArray) others = wg_neighbours_load (get_game (node), package, cancellable);

  for (guint i = 0; i < others->len; i++)
    {
      const WgUePackage *other = others->pdata[i];
      guint count = 0;

      for (int reference = -1; reference >= -(int) other->imports->len; reference--)
        count += !wg_ue_entry_is_a (wg_ue_package_get_entry (other, reference), "Package") &&
                 wg_text_case_equal (wg_ue_package_get_import_root (other, reference)->name,
                                     package->name);
      if (count > 0)
        {
          g_autofree char *subtitle =
              g_strdup_printf (ngettext ("%u object", "%u objects", count), count);
          wg_relations_add (relations, wg_source_get_name (other->source), subtitle,
                            wg_address_new (wg_source_get_path (other->source), NULL));
        }
    }
}

static void
list_relations (WgNode *node, gboolean users, GPtrArray *relations, GCancellable *cancellable)
{
  WgUePackage *package = get_package (node, NULL);

  if (package != NULL && users)
    list_dependents (node, package, relations, cancellable);
  else if (package != NULL)
    list_dependencies (node, package, relations);
}

static const char *
describe_relation_scope (WgNode *node, gboolean users)
{
  return users ? _ ("Only imports were searched. A script or an ini file may load it by name.")
               : NULL;
}

/* Where objects share a path, the texture is meant. */
static int
find_by_path (const WgUePackage *package, const char *path)
{
  for (int next = 0; (next = wg_ue_package_find (package, path, NULL, next)) != 0;)
    if (wg_ue_entry_is_texture (wg_ue_package_get_entry (package, next)))
      return next;
  return wg_ue_package_find (package, path, NULL, 0);
}

static WgNode *
find (WgNode *node, const char *key)
{
  WgUePackage *package = get_package (node, NULL);
  int reference = package != NULL ? find_by_path (package, key) : 0;

  if (reference == 0)
    return NULL;

  g_autoptr (WgAddress) address = wg_export_make_address (&(WgExport){ package, reference });
  return wg_node_find_by_key (node, address->key);
}

static void
list_objects (const WgUePackage *package, JsonBuilder *builder, WgProblems *problems)
{
  wg_json_begin_array (builder, "objects");
  for (guint i = 0; i < package->exports->len; i++)
    {
      const WgUeEntry *entry = &g_array_index (package->exports, WgUeEntry, i);

      if (wg_ue_entry_is_dead (entry))
        continue;
      wg_json_begin_object (builder, NULL);
      wg_json_add_text (builder, "path", entry->path);
      wg_json_add_text (builder, "class", entry->class_name);
      wg_json_add_int (builder, "offset", entry->data.offset);
      wg_json_add_int (builder, "size", entry->data.size);
      if (entry->error != NULL)
        {
          wg_json_add_text (builder, "error", entry->error->message);
          wg_problems_add_error (problems, wg_source_get_path (package->source), entry->path,
                                 entry->error);
        }
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  const WgUePackage *package = get_package (node, error);

  if (package == NULL)
    return FALSE;
  for (int i = 0; i < WG_UE_N_SECTIONS && package->exports->len == 0; i++)
    if (package->errors[i] != NULL)
      {
        g_propagate_error (error, g_error_copy (package->errors[i]));
        return FALSE;
      }

  g_autoptr (GArray) dependencies = wg_game_list_dependencies (get_game (node), package, warnings);
  report_tables (package, warnings);
  wg_json_add_text (builder, "format", "unreal");
  wg_json_add_int (builder, "version", package->version);
  wg_json_add_int (builder, "licensee", package->licensee);
  wg_json_add_int (builder, "name_count", package->counts[WG_UE_SECTION_NAMES]);
  wg_json_add_int (builder, "import_count", package->counts[WG_UE_SECTION_IMPORTS]);
  wg_json_add_int (builder, "export_count", package->counts[WG_UE_SECTION_EXPORTS]);
  wg_json_add_text (builder, "ini", wg_game_get_ini (get_game (node)));
  wg_json_begin_array (builder, "missing_packages");
  for (guint i = 0; i < dependencies->len; i++)
    if (g_array_index (dependencies, WgDependency, i).file == NULL)
      wg_json_add_text (builder, NULL, g_array_index (dependencies, WgDependency, i).name);
  json_builder_end_array (builder);
  list_objects (package, builder, warnings);
  return TRUE;
}

/* A level's Screenshot, or else the largest textures, which tend to be the finest. */
static int
compare_covers (gconstpointer a, gconstpointer b, gpointer package)
{
  const WgUeEntry *first = wg_ue_package_get_entry (package, *(const int *) a),
                  *second = wg_ue_package_get_entry (package, *(const int *) b);

  return (wg_text_case_equal (second->name, "Screenshot") -
          wg_text_case_equal (first->name, "Screenshot"))
             ?: (second->data.size > first->data.size) - (second->data.size < first->data.size);
}

static WgTexture *
open_cover (WgNode *node)
{
  WgUePackage *package = get_package (node, NULL);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (int));
  WgTexture *cover = NULL;

  for (int reference = 1; package != NULL && reference <= (int) package->exports->len; reference++)
    if (wg_ue_entry_is_texture (wg_ue_package_get_entry (package, reference)))
      g_array_append_val (candidates, reference);
  g_array_sort_with_data (candidates, compare_covers, package);
  if (package != NULL && wg_unreal_world_find (package) != 0 &&
      (candidates->len == 0 ||
       !wg_text_case_equal (
           wg_ue_package_get_entry (package, g_array_index (candidates, int, 0))->name,
           "Screenshot")))
    return wg_level_open_cover (node, package->source);
  for (guint i = 0; cover == NULL && i < MIN (candidates->len, COVER_ATTEMPTS); i++)
    cover = wg_pack_provide_texture (
        get_game (node), &(WgExport){ package, g_array_index (candidates, int, i) }, NULL, NULL);
  return cover;
}

static gboolean
may_contain (WgNode *node, const char *folded_word)
{
  const WgUePackage *package = get_package (node, NULL);

  for (guint i = 0; package != NULL && i < package->names->len; i++)
    if (wg_search_text_contains (package->names->pdata[i], folded_word))
      return TRUE;
  return wg_search_text_contains (_ ("Group"), folded_word);
}

static void
wg_package_node_finalize (GObject *object)
{
  wg_context_unref (WG_PACKAGE_NODE (object)->context);
  G_OBJECT_CLASS (wg_package_node_parent_class)->finalize (object);
}

static void
wg_package_node_class_init (WgPackageNodeClass *class)
{
  WgNodeClass *node_class = WG_NODE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_package_node_finalize;
  node_class->load_children = load_children;
  node_class->inspect = inspect;
  node_class->follow = follow;
  node_class->list_relations = list_relations;
  node_class->describe_relation_scope = describe_relation_scope;
  node_class->finds_users = TRUE;
  node_class->find = find;
  node_class->list = list;
  node_class->open_cover = open_cover;
  node_class->may_contain = may_contain;
}

static void
wg_package_node_init (WgPackageNode *self)
{
}

static WgNode *
open_package_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = _ (kinds[find_kind (info->file)].kind);
  info->icon = kinds[find_kind (info->file)].icon;
  info->prominence = G_N_ELEMENTS (kinds) - 1 - find_kind (info->file);
  info->flags |= WG_NODE_HAS_CHILDREN | WG_NODE_REPLACEABLE;
  if (wg_package_index_get_plain_extension (info->file) != wg_path_get_extension (info->file))
    info->flags |= WG_NODE_LOCALISED;

  WgPackageNode *self = wg_node_new (WG_TYPE_PACKAGE_NODE, info);
  self->context = wg_context_ref (context);
  return WG_NODE (self);
}

/* .usa is also the extension of American English text. */
static gboolean
claims_name (const char *path)
{
  return wg_package_index_is_package_name (path) &&
         !wg_text_case_equal (wg_path_get_extension (path), "usa");
}

static WgMatch
match_package (const WgCandidate *file)
{
  return wg_ue_package_recognise (&file->head) ? WG_MATCH_SIGNATURE : WG_MATCH_NONE;
}

const WgFormat wg_package_format = { match_package, open_package_node, .claims_name = claims_name };

#include "unreal/wg-package-tree.h"

#include "base/wg-text.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define WG_TYPE_SECTION_NODE (wg_section_node_get_type ())
G_DECLARE_FINAL_TYPE (WgSectionNode, wg_section_node, WG, SECTION_NODE, WgNode)

/* The header, or one of the tables. */
struct _WgSectionNode
{
  WgNode parent_instance;
  WgUePackage *package; /* kept alive by the parent's game */
  WgUeSection section;
};

G_DEFINE_FINAL_TYPE (WgSectionNode, wg_section_node, WG_TYPE_NODE)

static void
inspect_section (WgNode *node, WgInspection *inspection)
{
  WgSectionNode *self = WG_SECTION_NODE (node);
  const WgLocation *bytes = &self->package->sections[self->section];

  if (self->package->errors[self->section] != NULL)
    wg_problems_add_error (inspection->problems, wg_node_get_info (node)->file, NULL,
                           self->package->errors[self->section]);
  if (inspection->fields != NULL)
    wg_ue_package_read_section (self->package, self->section, inspection->fields);
  wg_inspection_set_bytes (inspection, wg_node_get_info (node)->name, bytes);
  if (self->section != WG_UE_SECTION_HEADER)
    wg_inspection_add_fact (inspection, _ ("Rows"), "%d", self->package->counts[self->section]);
  wg_inspection_add_fact (inspection, _ ("Bytes"), _ ("%" PRIu64 " at offset 0x%" PRIX64),
                          bytes->size, bytes->offset);
}

static void
wg_section_node_class_init (WgSectionNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect_section;
}

static void
wg_section_node_init (WgSectionNode *self)
{
}

static void
add_sections (WgNode *node, WgUePackage *package)
{
  static const char *const names[WG_UE_N_SECTIONS][2] = {
    { N_ ("Header"), ":header" },
    { N_ ("Names"), ":names" },
    { N_ ("Imports"), ":imports" },
    { N_ ("Exports"), ":exports" },
  };
  const char *file = wg_node_get_info (node)->file;
  gboolean refused = package->errors[WG_UE_SECTION_HEADER] != NULL;
  WgNode *parent =
      refused ? node
              : wg_node_add_child (
                    node, wg_node_new (WG_TYPE_NODE,
                                       &(WgNodeInfo){ _ ("Tables"), C_ ("list of tables", "Index"),
                                                      "view-list-symbolic", file, ":tables", -1 }));

  for (int i = 0; i < (refused ? 1 : WG_UE_N_SECTIONS); i++)
    {
      WgSectionNode *section = wg_node_new (
          WG_TYPE_SECTION_NODE, &(WgNodeInfo){ _ (names[i][0]), _ ("Table"), "view-list-symbolic",
                                               file, names[i][1], package->sections[i].size });

      section->package = package;
      section->section = i;
      wg_node_add_child (parent, section);
      if (package->errors[i] != NULL)
        wg_node_mark_damaged (WG_NODE (section));
    }
}

static int
rank_object (WgNode *node)
{
  const WgUeEntry *entry = wg_export_get_entry (wg_object_node_get_export (WG_OBJECT_NODE (node)));

  return wg_ue_entry_is_a (entry, "Package")        ? 0
         : wg_node_has_flag (node, WG_NODE_TEXTURE) ? 1
         : wg_node_has_flag (node, WG_NODE_PALETTE) ? 3
                                                    : 2;
}

/* Groups, textures, other objects, palettes; each by name, with Light9 before Light10. */
static int
compare_objects (gconstpointer a, gconstpointer b)
{
  WgNode *first = *(WgNode *const *) a, *second = *(WgNode *const *) b;

  return (rank_object (first) - rank_object (second))
             ?: wg_text_compare_naturally (wg_node_get_info (first)->name,
                                           wg_node_get_info (second)->name);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return wg_text_compare_naturally (a, b);
}

/* A level has thousands of objects and no groups, so it is arranged by class. */
static WgNode *
get_class_group (GTree *groups, WgNode *object)
{
  const WgNodeInfo *info = wg_node_get_info (object);
  WgNode *group = g_tree_lookup (groups, info->kind);

  if (group == NULL)
    {
      g_autofree char *key = g_strconcat (":class=", info->kind, NULL);

      group = wg_node_new (WG_TYPE_NODE, &(WgNodeInfo){ info->kind, _ ("Class group"),
                                                        "folder-symbolic", info->file, key, -1 });
      g_tree_insert (groups, (gpointer) info->kind, group);
    }
  return group;
}

static gboolean
add_class_group (gpointer key, gpointer group, gpointer parent)
{
  wg_node_add_child (parent, group);
  return FALSE;
}

void
wg_package_tree_build (WgNode *node, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (WG_IS_NODE (node));

  g_autofree WgNode **by_reference = g_new0 (WgNode *, package->exports->len + 1);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_autoptr (GTree) class_groups = g_tree_new (compare_names);
  gboolean is_level = FALSE, is_suspect = !wg_ue_package_try_pictures (package);

  for (int reference = 1; reference <= (int) package->exports->len; reference++)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

      is_level |= wg_ue_entry_is_a (entry, "Level");
      if (wg_ue_entry_is_dead (entry))
        continue;
      by_reference[reference] =
          wg_object_node_new (game, &(WgExport){ package, reference },
                              is_suspect ? wg_ue_object_blame_layout (package, reference) : NULL);
      g_ptr_array_add (objects, by_reference[reference]);
    }

  g_ptr_array_sort (objects, compare_objects);
  for (guint i = 0; i < objects->len; i++)
    {
      WgNode *object = objects->pdata[i];
      int outer = wg_export_get_entry (wg_object_node_get_export (WG_OBJECT_NODE (object)))->outer;
      WgNode *parent =
          outer > 0 && outer <= (int) package->exports->len ? by_reference[outer] : NULL;

      if (parent == NULL && is_level && rank_object (object) > 0)
        parent = get_class_group (class_groups, object);
      wg_node_add_child (parent ?: node, object);
    }
  g_tree_foreach (class_groups, add_class_group, node);
  add_sections (node, package);
}

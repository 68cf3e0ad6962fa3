#include "packs/wg-originals-export.h"

#include "base/wg-text.h"
#include "core/export/wg-bulk-export.h"
#include "core/export/wg-common-exporters.h"
#include "core/wg-view-type.h"
#include "unreal/levels/wg-unreal-world.h"
#include "unreal/wg-object-node.h"
#include "unreal/wg-package-node.h"

#include <glib/gi18n.h>

typedef struct
{
  WgGame *game;
  WgProblems *problems;
  GArray *found;
  GHashTable *seen; /* of entries */
} Search;

static void
add_reference (Search *search, WgUePackage *package, int reference)
{
  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);
  g_autoptr (GError) error = NULL;
  WgExport texture;

  if (entry == NULL || !wg_ue_entry_is_texture (entry) ||
      (reference > 0 && wg_ue_entry_is_dead (entry)))
    return;
  if (!wg_game_resolve (search->game, package, reference, &texture, search->problems, &error))
    wg_problems_add_error (search->problems, wg_source_get_path (package->source), NULL, error);
  else if (texture.reference > 0 &&
           g_hash_table_add (search->seen, (gpointer) wg_export_get_entry (&texture)))
    g_array_append_val (search->found, texture);
}

static GArray *
list_used (WgGame *game, WgUePackage *map, WgProblems *problems)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Search search = { game, problems, g_array_new (FALSE, FALSE, sizeof (WgExport)), seen };

  for (int reference = -(int) map->imports->len; reference <= (int) map->exports->len; reference++)
    add_reference (&search, map, reference);
  for (guint i = 0; i < search.found->len; i++)
    {
      WgExport texture = g_array_index (search.found, WgExport, i);
      g_autoptr (WgUeObject) object = wg_ue_object_read (texture.package, texture.reference, NULL);

      for (guint j = 0; j < object->properties->len; j++)
        if (wg_ue_property_is_reference (&g_array_index (object->properties, WgUeProperty, j)))
          add_reference (&search, texture.package,
                         g_array_index (object->properties, WgUeProperty, j).integer);
    }
  return search.found;
}

static gboolean
is_replaceable (const WgExport *export)
{
  return wg_ue_entry_is_a (wg_export_get_entry (export), "Texture");
}

static gboolean
has_textures (WgUePackage *package)
{
  for (int reference = 1; reference <= (int) package->exports->len; reference++)
    if (is_replaceable (&(WgExport){ package, reference }))
      return TRUE;
  return FALSE;
}

static int
compare_packages (gconstpointer a, gconstpointer b)
{
  return wg_text_compare_naturally ((*(WgUePackage *const *) a)->name,
                                    (*(WgUePackage *const *) b)->name);
}

GPtrArray *
wg_originals_list_packages (WgGame *game, WgOriginalsScope scope, GCancellable *cancellable)
{
  g_return_val_if_fail (game != NULL, NULL);

  GPtrArray *packages = scope != WG_ORIGINALS_OF_GAME
                            ? wg_game_load_packages (game, NULL, cancellable)
                            : g_ptr_array_new ();

  for (guint i = packages->len; i-- > 0;)
    if (scope == WG_ORIGINALS_OF_MAP ? wg_unreal_world_find (packages->pdata[i]) == 0
                                     : !has_textures (packages->pdata[i]))
      g_ptr_array_remove_index_fast (packages, i);
  g_ptr_array_sort (packages, compare_packages);
  return packages;
}

static int
compare_textures (gconstpointer first, gconstpointer second)
{
  const WgExport *a = first, *b = second;

  return compare_packages (&a->package, &b->package)
             ?: wg_text_compare_naturally (wg_export_get_entry (a)->path,
                                           wg_export_get_entry (b)->path);
}

GArray *
wg_originals_list (WgGame *game,
                   WgOriginalsScope scope,
                   WgUePackage *package,
                   GCancellable *cancellable)
{
  g_return_val_if_fail (game != NULL, NULL);

  g_autoptr (GArray) used =
      scope == WG_ORIGINALS_OF_MAP && package != NULL ? list_used (game, package, NULL) : NULL;
  g_autoptr (GPtrArray) packages = scope == WG_ORIGINALS_OF_GAME
                                       ? wg_game_load_packages (game, NULL, cancellable)
                                       : g_ptr_array_new ();
  GArray *textures = g_array_new (FALSE, FALSE, sizeof (WgExport));

  if (scope == WG_ORIGINALS_OF_PACKAGE && package != NULL)
    g_ptr_array_add (packages, package);
  for (guint i = 0; i < packages->len; i++)
    for (WgExport export = { packages->pdata[i], 1 };
         export.reference <= (int) export.package->exports->len; export.reference++)
      if (is_replaceable (&export))
        g_array_append_val (textures, export);
  for (guint i = 0; used != NULL && i < used->len; i++)
    if (is_replaceable (&g_array_index (used, WgExport, i)))
      g_array_append_val (textures, g_array_index (used, WgExport, i));
  g_array_sort (textures, compare_textures);
  return textures;
}

gboolean
wg_originals_export (WgGame *game,
                     const GArray *textures,
                     const WgRequest *request,
                     WgExportTarget *target,
                     GError **error)
{
  g_return_val_if_fail (game != NULL && textures != NULL && request != NULL && target != NULL,
                        FALSE);

  /* Nodes give the files their names. These are in a document of their own, out of the user's
   * sight. */
  g_autoptr (WgDocument) document = wg_document_new (wg_game_get_root (game));
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_object_unref);
  WgExportOptions options;

  if (!wg_export_options_read (request, WG_EXPORT_PNG, &options, error))
    return FALSE;
  for (guint i = 0; i < textures->len; i++)
    {
      g_autoptr (WgAddress) address =
          wg_export_make_address (&g_array_index (textures, WgExport, i));
      g_autoptr (GError) failure = NULL;
      WgNode *node = wg_document_resolve (document, address, &failure);

      if (node != NULL)
        g_ptr_array_add (nodes, node);
      else
        wg_problems_add_error (request->problems, address->file, address->key, failure);
      target->n_damaged += node == NULL;
    }
  return wg_bulk_export_nodes (nodes, request, &options, target, error);
}

static gboolean
is_asked_for (const WgRequest *request, GError **error)
{
  return wg_request_get_flag (request, "used");
}

static gboolean
write_used (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const char *path = wg_node_get_info (request->node)->file;
  WgGame *game = WG_IS_PACKAGE_NODE (request->node)
                     ? wg_package_node_get_game (WG_PACKAGE_NODE (request->node))
                     : NULL;
  WgUePackage *map = game != NULL ? wg_game_get_package (game, path, NULL) : NULL;

  if (map == NULL || wg_unreal_world_find (map) == 0)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("--used is for an Unreal map. Name one, such as a .unr file."));

  g_autoptr (GArray) textures = list_used (game, map, request->problems);
  return wg_originals_export (game, textures, request, target, error);
}

static const GOptionEntry options[] = {
  { "used", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Write every texture that a map uses, from whatever package") },
  { 0 },
};

const WgExporter wg_used_textures_exporter = {
  "png",
  N_ ("Textures That It _Uses…"),
  .output = WG_WRITES_FOLDER,
  WG_RANK_WHOLE - 1,
  is_asked_for,
  write_used,
  options,
};

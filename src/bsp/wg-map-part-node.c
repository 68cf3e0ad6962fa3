#include "bsp/wg-map-part-node.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "bsp/format/wg-bsp-extent.h"
#include "bsp/wg-map-content.h"
#include "bsp/wg-map-texture.h"
#include "core/wg-game-files.h"
#include "image/quake/wg-miptex.h"
#include "image/wg-picture-file.h"

#include <glib/gi18n.h>

struct _WgMapPartNode
{
  WgNode parent_instance;
  void (*inspect) (WgMapPartNode *self, WgInspection *inspection, GError **error);
  WgBsp *bsp;
  WgLocation bytes; /* Its own, or those of its lump. It holds a reference on their source. */
  guint slot;
  WgContext *context; /* NULL unless it is a texture */
  char *in_wad;       /* the path of a texture that the map only names, if it was found */
};

G_DEFINE_FINAL_TYPE (WgMapPartNode, wg_map_part_node, WG_TYPE_NODE)

static void
inspect_materials (WgMapPartNode *self, WgInspection *inspection, GError **error)
{
  wg_map_content_set_table (inspection,
                            wg_map_tabulate_materials (self->bsp, inspection->problems));
  wg_inspection_add_fact (inspection, _ ("Read from"), "%s",
                          wg_map_find_materials (self->bsp)->name);
}

static void
inspect_extra (WgMapPartNode *self, WgInspection *inspection, GError **error)
{
  wg_inspection_set_bytes (inspection, _ ("Lump"), &self->bytes);
  wg_field_fill_gaps (inspection->fields, &self->bytes);
}

static void
inspect_texture (WgMapPartNode *self, WgInspection *inspection, GError **error)
{
  g_auto (WgMiptex) miptex;
  g_autofree char *wad = self->in_wad != NULL ? wg_path_display (self->in_wad) : NULL;

  if (wg_miptex_read (&miptex, &self->bytes, self->slot, self->bsp->family->textures,
                      inspection->fields, error) &&
      miptex.mips[0].source == NULL && wad == NULL)
    wg_inspection_add_fact (inspection, _ ("Pixels"),
                            _ ("%u × %u, in a WAD file that was not found. The worldspawn entity "
                               "lists those that it may be in."),
                            miptex.width, miptex.height);
  if (wad != NULL)
    wg_inspection_add_fact (inspection, _ ("Pixels"), "%s", wad);
  if (miptex.bytes.source != NULL)
    wg_inspection_set_bytes (inspection, _ ("Texture"), &miptex.bytes);
  wg_inspection_add_place (inspection, _ ("Its row in the directory"), &miptex.slot);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgMapPartNode *self = WG_MAP_PART_NODE (node);
  g_autoptr (GError) error = NULL;

  /* A texture's record is known, so its bytes are not offered to be read in other ways. */
  if (self->inspect != inspect_texture)
    wg_map_content_attach (inspection, self->bsp);
  if (self->inspect != inspect_extra)
    wg_map_content_lead_to_level (inspection, self->bsp);
  self->inspect (self, inspection, &error);
  if (error != NULL)
    wg_node_report (node, inspection->problems, error);
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  WgMapPartNode *self = WG_MAP_PART_NODE (node);

  if (self->in_wad != NULL)
    return wg_picture_file_open (self->in_wad, wg_game_files_get_palettes (self->context), warnings,
                                 error);
  if (self->inspect == inspect_texture)
    return wg_map_texture_open_embedded (self->bsp, &self->bytes, self->slot,
                                         wg_game_files_get_palettes (self->context), error);
  wg_fail (error, WG_ERROR_NO_PIXELS,
           _ ("Waterglass reads no picture from this. Export it as raw bytes."));
  return NULL;
}

static void
wg_map_part_node_finalize (GObject *object)
{
  WgMapPartNode *self = WG_MAP_PART_NODE (object);

  wg_source_unref (self->bytes.source);
  wg_bsp_unref (self->bsp);
  g_clear_pointer (&self->context, wg_context_unref);
  g_free (self->in_wad);
  G_OBJECT_CLASS (wg_map_part_node_parent_class)->finalize (object);
}

static void
wg_map_part_node_class_init (WgMapPartNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_map_part_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->open_texture = open_texture;
}

static void
wg_map_part_node_init (WgMapPartNode *self)
{
}

/* Returns the keys that are taken at the start, which are the names of the lumps. */
static GHashTable *
list_keys (const WgBsp *bsp)
{
  GHashTable *keys = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);

  for (int i = 0; i < bsp->n_lumps; i++)
    g_hash_table_add (keys, g_strdup (bsp->lumps[i].name));
  return keys;
}

/* A part answers to its name, or where that would be ambiguous, to NAME:`position`. */
static WgMapPartNode *
add_part (WgNode *parent,
          WgBsp *bsp,
          WgNodeInfo info,
          const WgLocation *bytes,
          guint position,
          GHashTable *keys)
{
  g_autofree char *name = wg_text_make_visible (*info.name != '\0' ? info.name : _ ("(no name)"));
  gboolean plain = !g_hash_table_contains (keys, name) && strchr (name, ':') == NULL &&
                   wg_bsp_parse_lump_index (name) < 0;
  char *key = plain ? g_strdup (name) : g_strdup_printf ("%s:%u", name, position);

  info.name = name;
  info.key = key;
  info.file = wg_node_get_info (parent)->file;
  WgMapPartNode *self = wg_node_new (WG_TYPE_MAP_PART_NODE, &info);
  g_hash_table_add (keys, key);
  self->bsp = wg_bsp_ref (bsp);
  self->bytes = (WgLocation){ wg_source_ref (bytes->source), bytes->offset, bytes->size };
  self->slot = position;
  wg_node_add_child (parent, self);
  return self;
}

void
wg_map_part_node_add_extras (WgNode *parent, WgBsp *bsp)
{
  g_return_if_fail (WG_IS_NODE (parent) && bsp != NULL);

  g_autoptr (GArray) extents = wg_bsp_list_extents (bsp, NULL);
  g_autoptr (GHashTable) keys = list_keys (bsp);

  for (guint i = 0; i < extents->len; i++)
    {
      const WgExtent *extent = &g_array_index (extents, WgExtent, i);

      if (extent->kind == WG_EXTENT_EXTRA)
        add_part (parent, bsp,
                  (WgNodeInfo){ extent->name, _ ("BSPX lump"), "wg-object-symbolic",
                                .size = extent->bytes.size },
                  &extent->bytes, i, keys)
            ->inspect = inspect_extra;
    }
  if (wg_map_find_materials (bsp) != NULL)
    add_part (parent, bsp,
              (WgNodeInfo){ "Materials", _ ("List"), "view-list-symbolic", .size = -1 },
              &bsp->header, 0, keys)
        ->inspect = inspect_materials;
}

void
wg_map_part_node_add_textures (WgNode *parent,
                               WgBsp *bsp,
                               const WgLocation *lump,
                               WgContext *context)
{
  g_return_if_fail (WG_IS_NODE (parent) && bsp != NULL && lump != NULL);

  g_autoptr (GHashTable) keys = list_keys (bsp);
  g_autoptr (WgSearchPath) wads = NULL;

  for (guint slot = 0, count = wg_miptex_count (lump, NULL); slot < count; slot++)
    {
      g_auto (WgMiptex) miptex;
      gboolean ok = wg_miptex_read (&miptex, lump, slot, bsp->family->textures, NULL, NULL);
      gboolean outside = ok && miptex.mips[0].source == NULL;

      if (ok && miptex.name == NULL)
        continue;
      if (outside && wads == NULL)
        wads = wg_map_texture_find_wads (bsp, context);

      char *in_wad = outside ? wg_search_path_find (wads, miptex.name) : NULL;
      WgMapPartNode *self = add_part (
          parent, bsp,
          (WgNodeInfo){ miptex.name ?: "", outside ? _ ("Texture in a WAD") : _ ("Texture"),
                        "image-x-generic-symbolic", .size = miptex.bytes.size,
                        .flags = outside && in_wad == NULL ? 0 : WG_NODE_TEXTURE },
          lump, slot, keys);
      self->inspect = inspect_texture;
      self->in_wad = in_wad;
      self->context = wg_context_ref (context);
      if (!ok)
        wg_node_mark_damaged (WG_NODE (self));
    }
}

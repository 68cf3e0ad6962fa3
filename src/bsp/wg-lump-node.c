#include "bsp/wg-lump-node.h"

#include "bsp/level/wg-map-selection.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-load.h"
#include "bsp/wg-game-child-node.h"
#include "bsp/wg-map-content.h"
#include "bsp/wg-map-part-node.h"
#include "bsp/wg-map-texture.h"
#include "core/wg-folder-node.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgLumpNode
{
  WgNode parent_instance;
  WgBsp *bsp;
  const WgLump *lump;
  WgContext *context;
};

G_DEFINE_FINAL_TYPE (WgLumpNode, wg_lump_node, WG_TYPE_NODE)

static const char *
get_storage (const WgBsp *bsp, const WgLump *lump)
{
  if (lump->n_copies == 0)
    return "missing";
  if (lump->copies[0].source != bsp->source || bsp->header.size == 0)
    return "external";
  return wg_lump_is_packed (bsp, lump) ? "lzma" : "internal";
}

void
wg_lump_node_list (JsonBuilder *builder, const WgBsp *bsp, const WgLump *lump)
{
  wg_json_begin_object (builder, NULL);
  wg_json_add_int (builder, "index", lump->index);
  wg_json_add_text (builder, "name", lump->name);
  wg_json_add_int (builder, "length", wg_lump_get_size (bsp, lump));
  wg_json_add_figure (builder, "records", wg_lump_count_records (bsp, lump));
  wg_json_add_text (builder, "stored", get_storage (bsp, lump));
  wg_json_begin_array (builder, "copies");
  for (int i = 0; i < lump->n_copies; i++)
    wg_json_add_text (builder, NULL, wg_source_get_name (lump->copies[i].source));
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
describe_copies (WgLumpNode *self, WgInspection *inspection)
{
  for (int i = 0; i < self->lump->n_copies; i++)
    {
      const WgLocation *copy = &self->lump->copies[i];
      const char *label = i == 0 ? _ ("Copy in use") : _ ("Unused copy");

      wg_inspection_add_fact (inspection, label,
                              _ ("%" PRIu64 " bytes at offset 0x%" PRIX64 " of %s"), copy->size,
                              copy->offset, wg_source_get_name (copy->source));
      if (i > 0 || wg_lump_is_packed (self->bsp, self->lump))
        wg_inspection_add_place (inspection, i > 0 ? label : _ ("Packed bytes"), copy);
    }
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  WgLumpNode *self = WG_LUMP_NODE (node);

  if (self->lump->content == WG_LUMP_WAVES)
    return wg_map_texture_open_waves (self->bsp, warnings, error);
  wg_fail (error, WG_ERROR_NO_PIXELS,
           _ ("The lump is not known to hold a picture. To see its bytes as one, give a width and "
              "a pixel format."));
  return NULL;
}

static void
load_children (WgNode *node)
{
  WgLumpNode *self = WG_LUMP_NODE (node);
  WgLocation data;
  g_autoptr (WgSource) source =
      self->lump->content == WG_LUMP_MIP_TEXTURES || self->lump->content == WG_LUMP_GAME
          ? wg_lump_open (self->bsp, self->lump, &data, NULL)
          : NULL;

  if (source != NULL && self->lump->content == WG_LUMP_GAME)
    wg_game_child_node_add_all (node, self->bsp, self->lump, &data);
  else if (source != NULL)
    wg_map_part_node_add_textures (node, self->bsp, &data, self->context);
  if (self->lump->content == WG_LUMP_PAKFILE)
    wg_folder_node_add_rows (node, wg_node_get_info (node)->file, self->context, NULL);
}

static void
inspect_water (WgLumpNode *self, WgMapContent *map, WgInspection *inspection)
{
  map->water = wg_water_map_load (self->bsp, inspection->problems, NULL);
  if (map->water != NULL || self->lump->content != WG_LUMP_WAVES)
    return;

  g_autoptr (WgTexture) texture = wg_map_texture_open_waves (self->bsp, NULL, NULL);
  g_autoptr (WgImage) image =
      texture != NULL ? wg_texture_load_image (texture, 0, NULL, NULL) : NULL;
  if (image != NULL)
    wg_map_texture_check_waves (texture, image, inspection->problems);
}

static void
inspect_content (WgLumpNode *self,
                 const WgLocation *data,
                 WgMapContent *map,
                 WgInspection *inspection)
{
  wg_map_content_set_table (inspection,
                            wg_lump_tabulate (self->bsp, self->lump, data, inspection->problems));
  map->guess = wg_guesses_lookup (self->bsp, self->lump, inspection->problems);
  if (self->lump->content == WG_LUMP_GAME)
    map->game = wg_game_lump_read (self->bsp, self->lump, data, NULL);
  if (map->table == NULL || map->table->layout != NULL)
    wg_field_fill_gaps (inspection->fields, data);
  if (map->table != NULL && map->table->layout != NULL)
    wg_inspection_add_fact (inspection, _ ("Records"), _ ("%" PRId64 " of %u bytes"),
                            map->table->n_rows, map->table->layout->stride);
  if (self->lump->content == WG_LUMP_WATER || self->lump->content == WG_LUMP_WAVES)
    inspect_water (self, map, inspection);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgLumpNode *self = WG_LUMP_NODE (node);
  const WgLump *lump = self->lump;
  g_autoptr (GError) error = NULL;
  WgLocation data;
  g_autoptr (WgSource) source = wg_lump_open (self->bsp, lump, &data, &error);

  WgMapContent *map = wg_map_content_attach (inspection, self->bsp);
  map->lump = lump;
  if (wg_map_level_shows_lump (lump))
    wg_map_content_lead_to_level (inspection, self->bsp);
  if (error != NULL || lump->error != NULL)
    wg_node_report (node, inspection->problems, lump->error ?: error);
  if (source != NULL)
    {
      wg_inspection_set_bytes (
          inspection, wg_lump_is_packed (self->bsp, lump) ? _ ("Unpacked bytes") : _ ("Lump"),
          &data);
      inspect_content (self, &data, map, inspection);
    }

  wg_inspection_add_fact (inspection, _ ("Lump"), _ ("%s, number %d (0x%02X), version %u"),
                          lump->name, lump->index, lump->index, lump->version);
  if (wg_lump_is_packed (self->bsp, lump))
    wg_inspection_add_fact (inspection, _ ("Packing"), _ ("LZMA, %u bytes unpacked"),
                            lump->unpacked_length);
  describe_copies (self, inspection);
  if (lump->entry.source != NULL && source != NULL)
    wg_inspection_add_place (inspection, _ ("Its row in the directory"), &lump->entry);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  wg_json_add_text (builder, "format", "bsp");
  wg_json_add_null (builder, "version");
  wg_json_begin_array (builder, "lumps");
  wg_lump_node_list (builder, WG_LUMP_NODE (node)->bsp, WG_LUMP_NODE (node)->lump);
  json_builder_end_array (builder);
  return TRUE;
}

/* Where an entry's name is also a lump's or another entry's, it is written NAME:POSITION. */
static char *
find_by_position (const char *map, const char *key)
{
  const char *colon = strrchr (key, ':');
  g_autoptr (WgArchive) zip = colon != NULL ? wg_file_open_archive (map, NULL) : NULL;
  guint64 position;

  if (zip == NULL || !g_ascii_string_to_unsigned (colon + 1, 10, 0, G_MAXUINT, &position, NULL))
    return NULL;

  g_autofree char *name = g_strndup (key, colon - key);
  return position < zip->entries->len &&
                 g_ascii_strcasecmp (wg_archive_get_entry (zip, position)->name, name) == 0
             ? wg_archive_dup_entry_path (zip, position)
             : wg_file_find (map, name);
}

WgNode *
wg_lump_node_find_packed_file (WgLumpNode *self, const char *key)
{
  g_return_val_if_fail (WG_IS_LUMP_NODE (self) && key != NULL, NULL);

  const char *map = wg_node_get_info (WG_NODE (self))->file;

  if (self->lump->content != WG_LUMP_PAKFILE || *key == '\0')
    return NULL;

  g_autofree char *path = wg_file_find (map, key) ?: find_by_position (map, key);
  WgNode *found = path != NULL ? wg_node_find_by_path (WG_NODE (self), path) : NULL;
  return found != NULL ? g_object_ref (found) : NULL;
}

/* A file by itself answers to its lump's name and number, as it would inside its map. */
static WgNode *
find (WgNode *node, const char *key)
{
  const WgLump *lump = WG_LUMP_NODE (node)->lump;

  if (g_ascii_strcasecmp (key, lump->name) == 0 || wg_bsp_parse_lump_index (key) == lump->index)
    return g_object_ref (node);
  return wg_lump_node_find_packed_file (WG_LUMP_NODE (node), key);
}

static void
wg_lump_node_finalize (GObject *object)
{
  WgLumpNode *self = WG_LUMP_NODE (object);

  g_clear_pointer (&self->bsp, wg_bsp_unref);
  wg_context_unref (self->context);
  G_OBJECT_CLASS (wg_lump_node_parent_class)->finalize (object);
}

static void
wg_lump_node_class_init (WgLumpNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_lump_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->load_children = load_children;
  WG_NODE_CLASS (class)->open_texture = open_texture;
  WG_NODE_CLASS (class)->follow = wg_map_content_follow;
  WG_NODE_CLASS (class)->list = list;
  WG_NODE_CLASS (class)->find = find;
}

static void
wg_lump_node_init (WgLumpNode *self)
{
}

static WgLumpNode *
new_node (WgNodeInfo info, WgBsp *bsp, const WgLump *lump, WgContext *context)
{
  g_autofree char *kind = g_strdup_printf (_ ("Lump %d"), lump->index);

  info.kind = kind;
  info.icon = "wg-object-symbolic";
  if (lump->content == WG_LUMP_PAKFILE || lump->content == WG_LUMP_MIP_TEXTURES ||
      lump->content == WG_LUMP_GAME)
    info.flags |= WG_NODE_HAS_CHILDREN;
  if (lump->content == WG_LUMP_PAKFILE)
    info.flags |= WG_NODE_CARRIES_FILES;
  if (lump->content == WG_LUMP_WAVES)
    info.flags |= WG_NODE_TEXTURE;

  WgLumpNode *self = wg_node_new (WG_TYPE_LUMP_NODE, &info);
  self->bsp = wg_bsp_ref (bsp);
  self->lump = lump;
  self->context = wg_context_ref (context);
  if (lump->error != NULL)
    wg_node_mark_damaged (WG_NODE (self));
  return self;
}

WgNode *
wg_lump_node_new (WgBsp *bsp, const WgLump *lump, WgContext *context)
{
  g_return_val_if_fail (bsp != NULL && lump != NULL && context != NULL, NULL);

  WgNodeInfo info = { lump->name, .file = wg_source_get_path (bsp->source), .key = lump->name,
                      .size = wg_lump_get_size (bsp, lump) };

  return WG_NODE (new_node (info, bsp, lump, context));
}

static WgNode *
open_lump_file_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  const WgLump *lump = NULL;
  g_autoptr (WgBsp) bsp = wg_bsp_load_for_lump (source, &lump, error);

  return bsp != NULL ? WG_NODE (new_node (*info, bsp, lump, context)) : NULL;
}

const WgLump *
wg_lump_node_get_lump (WgLumpNode *self)
{
  g_return_val_if_fail (WG_IS_LUMP_NODE (self), NULL);

  return self->lump;
}

/* An .lmp file, whose name has no index, is listed all the same: it may be a copy not in use. */
static gboolean
is_row_of_map (const char *path)
{
  int index = WG_NO_LUMP;
  g_autofree char *map = wg_bsp_parse_lump_path (path, &index);

  return map != NULL && index != WG_NO_LUMP && wg_file_exists (map);
}

static WgMatch
match_lump_file (const WgCandidate *file)
{
  int index;
  g_autofree char *map = wg_bsp_parse_lump_path (file->path, &index);

  return map != NULL ? WG_MATCH_CERTAIN : WG_MATCH_NONE;
}

const WgFormat wg_lump_file_format = { match_lump_file, open_lump_file_node,
                                       .is_part = is_row_of_map };

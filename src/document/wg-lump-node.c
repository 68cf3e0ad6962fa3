#include "document/wg-lump-node.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgLumpNode
{
  WgNode parent_instance;
  WgBsp *bsp; /* NULL for a file by itself, whose lump is then the node's own */
  const WgLump *lump;
  WgLump lone;
};

G_DEFINE_FINAL_TYPE (WgLumpNode, wg_lump_node, WG_TYPE_NODE)

static const char *
get_storage (const WgBsp *bsp, const WgLump *lump)
{
  if (lump->n_copies == 0)
    return "missing";
  if (bsp == NULL || lump->copies[0].source != bsp->source)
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
  wg_json_add_null (builder, "records");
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
      const char *label = i == 0 ? _("Copy in use") : _("Unused copy");

      wg_inspection_add_fact (inspection, label,
                              _("%" PRIu64 " bytes at offset 0x%" PRIX64 " of %s"), copy->size,
                                 copy->offset, wg_source_get_name (copy->source));
      if (i > 0 || wg_lump_is_packed (self->bsp, self->lump))
        wg_inspection_add_place (inspection, i > 0 ? label : _("Packed bytes"), copy);
    }
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgLumpNode *self = WG_LUMP_NODE (node);
  const WgLump *lump = self->lump;
  g_autoptr (GError) error = NULL;
  WgLocation data;
  g_autoptr (WgSource) source = wg_lump_open (self->bsp, lump, &data, &error);

  if (error != NULL || lump->error != NULL)
    wg_node_report (node, inspection->problems, lump->error ?: error);
  if (source != NULL)
    {
      wg_inspection_set_bytes (inspection,
                               wg_lump_is_packed (self->bsp, lump) ? _("Unpacked bytes")
                                                                   : _("Lump"), &data);
      wg_field_fill_gaps (inspection->fields, &data);
    }

  wg_inspection_add_fact (inspection, _("Lump"), _("%s, number %d (0x%02X), version %u"),
                                                     lump->name, lump->index, lump->index,
                                                     lump->version);
  if (wg_lump_is_packed (self->bsp, lump))
    wg_inspection_add_fact (inspection, _("Packing"), _("LZMA, %u bytes unpacked"),
                                                          lump->unpacked_length);
  describe_copies (self, inspection);
  if (self->bsp != NULL && source != NULL)
    wg_inspection_add_place (inspection, _("Its row in the directory"), &lump->entry);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  wg_json_add_text (builder, "format", "bsp");
  wg_json_add_null (builder, "version");
  wg_json_begin_array (builder, "lumps");
  wg_lump_node_list (builder, NULL, WG_LUMP_NODE (node)->lump);
  json_builder_end_array (builder);
  return TRUE;
}

/* A file by itself answers to its lump's name and number, as it would inside its map. */
static WgNode *
find (WgNode *node, const char *key)
{
  const WgLump *lump = WG_LUMP_NODE (node)->lump;

  return g_ascii_strcasecmp (key, lump->name) == 0 || wg_bsp_parse_lump_index (key) == lump->index
             ? g_object_ref (node)
             : NULL;
}

static void
wg_lump_node_finalize (GObject *object)
{
  WgLumpNode *self = WG_LUMP_NODE (object);

  g_clear_pointer (&self->bsp, wg_bsp_unref);
  g_clear_pointer (&self->lone.copies[0].source, wg_source_unref);
  g_free (self->lone.name);
  G_OBJECT_CLASS (wg_lump_node_parent_class)->finalize (object);
}

static void
wg_lump_node_class_init (WgLumpNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_lump_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->list = list;
  WG_NODE_CLASS (class)->find = find;
}

static void
wg_lump_node_init (WgLumpNode *self)
{
}

WgNode *
wg_lump_node_new (WgBsp *bsp, const WgLump *lump)
{
  g_autofree char *kind = g_strdup_printf (_("Lump %d"), lump->index);
  WgLumpNode *self =
      wg_node_new (WG_TYPE_LUMP_NODE, &(WgNodeInfo){ lump->name, kind, "wg-object-symbolic",
                                                     wg_source_get_path (bsp->source), lump->name,
                                                     wg_lump_get_size (bsp, lump) });

  self->bsp = wg_bsp_ref (bsp);
  self->lump = lump;
  if (lump->error != NULL)
    wg_node_mark_damaged (WG_NODE (self));
  return WG_NODE (self);
}

WgNode *
wg_lump_node_new_for_file (WgNodeInfo *info, WgSource *source, const char *map, int index)
{
  g_autoptr (WgSource) map_source = wg_source_open (map, NULL);
  g_autoptr (WgBsp) bsp = map_source != NULL ? wg_bsp_load (map_source, NULL, NULL, NULL) : NULL;
  g_autofree char *kind = g_strdup_printf (_("Lump %d"), index);

  info->kind = kind;
  info->icon = "wg-object-symbolic";

  WgLumpNode *self = wg_node_new (WG_TYPE_LUMP_NODE, info);
  self->lone.index = index;
  self->lone.name = bsp != NULL && index < bsp->n_lumps ? g_strdup (bsp->lumps[index].name)
                                                        : g_strdup_printf ("LUMP_%d", index);
  self->lone.copies[self->lone.n_copies++] = wg_source_get_whole (wg_source_ref (source));
  self->lump = &self->lone;
  return WG_NODE (self);
}

int
wg_lump_node_get_index (WgLumpNode *self)
{
  return self->lump->index;
}

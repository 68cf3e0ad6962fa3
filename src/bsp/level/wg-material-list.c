/* The lists of a map's materials, and of those that lack their pictures. */
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "bsp/level/wg-map-lists.h"
#include "bsp/wg-map-content.h"

#include <glib/gi18n.h>

static const char *
get_name (const WgMapWorld *world, guint material)
{
  return wg_map_geometry_get_material (world->geometry, material)->name ?: _ ("(no name)");
}

/* The last material is for the faces that name none, and is listed only if there are such. */
static guint
count_materials (const WgMapWorld *world)
{
  guint last = world->materials->list->len - 1;

  for (guint i = 0; i < world->geometry->faces->len; i++)
    if (wg_map_geometry_get_face (world->geometry, i)->material == (int) last)
      return last + 1;
  return last;
}

static WgTable *
tabulate_some (const WgMapWorld *world, gboolean only_missing, gboolean brief)
{
  WgTable *table =
      wg_table_new_list (brief ? "s:material q:faces" : "s:material q:faces s:blend s:image");

  for (guint i = 0, count = count_materials (world); i < count; i++)
    {
      const WgFoundMaterial *found = wg_map_materials_get (world->materials, i);

      if (only_missing && found->failure == NULL)
        continue;
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, get_name (world, i), NULL);
      wg_table_add_number (table, found->n_faces, NULL);
      if (brief)
        continue;
      wg_table_add_text (table, wg_map_blend_get_name (found->blend), NULL);
      wg_table_add_text (table, found->image, NULL);
    }
  return table;
}

/* The node of a texture in the map answers to its name, or else to NAME:SLOT. */
static WgAddress *
locate_embedded (const WgMapWorld *world, const WgMapMaterial *material)
{
  g_autofree char *name = wg_text_make_visible (material->name),
                  *key = g_strdup_printf ("%s:%d", name, material->record);
  gboolean is_plain = strchr (name, ':') == NULL && wg_bsp_parse_lump_index (name) < 0;

  for (int i = 0; i < world->bsp->n_lumps; i++)
    is_plain &= !wg_text_case_equal (world->bsp->lumps[i].name, name);
  for (int i = 0; i < material->record; i++)
    is_plain &= !wg_text_case_equal (get_name (world, i), name);
  return wg_address_new (wg_source_get_path (world->bsp->source), is_plain ? name : key);
}

void
wg_map_card_add_material (WgLevelCard *card, const WgMapWorld *world, guint material)
{
  g_return_if_fail (card != NULL && world != NULL && material < world->materials->list->len);

  const WgFoundMaterial *found = wg_map_materials_get (world->materials, material);
  g_autofree char *definition =
      found->definition != NULL ? wg_path_display_name (found->definition) : NULL;

  wg_level_card_add_line (card, "%s", get_name (world, material));
  if (found->failure != NULL)
    wg_level_card_add_line (card, "%s", found->failure);
  if (found->image != NULL)
    card->texture =
        found->path != NULL
            ? wg_address_new (found->path, NULL)
            : locate_embedded (world, wg_map_geometry_get_material (world->geometry, material));
  if (definition != NULL && found->line > 0)
    wg_level_card_add_link (card, wg_address_new (found->definition, NULL), WG_NO_ITEM,
                            _ ("%s, line %u"), definition, found->line);
  else if (definition != NULL)
    wg_level_card_add_link (card, wg_address_new (found->definition, NULL), WG_NO_ITEM, "VMT");
}

static void
describe (WgLevel *level, int row, WgLevelCard *card)
{
  const char *const blends[] = { _ ("opaque"),   _ ("masked"), _ ("blended"),
                                 _ ("additive"), _ ("sky"),    _ ("hidden") };
  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgFoundMaterial *found = wg_map_materials_get (world->materials, row);
  const WgLump *lump = world->geometry->reader.material_lump;
  int record = wg_map_geometry_get_material (world->geometry, row)->record;
  g_autofree char *where = found->failure != NULL && found->image == NULL &&
                                   wg_map_geometry_get_material (world->geometry, row)->name != NULL
                               ? wg_search_path_describe (world->materials->search)
                               : NULL;

  wg_map_card_add_material (card, world, row);
  if (where != NULL)
    wg_level_card_add_line (card, "%s", where);
  if (found->path != NULL)
    wg_level_card_add_line (card, _ ("Picture: %s"), found->image);
  else if (found->definition != NULL && found->failure == NULL && found->blend < WG_MAP_BLEND_SKY)
    wg_level_card_add_line (card, "%s", _ ("It names no picture, and is drawn grey."));
  wg_level_card_add_line (card, _ ("Drawn faces: %u"), found->n_faces);
  if (found->image != NULL || found->definition != NULL)
    wg_level_card_add_line (
        card, found->is_two_sided ? _ ("Drawn as: %s, on both sides") : _ ("Drawn as: %s"),
        blends[found->blend]);
  if (lump != NULL && record != WG_NO_RECORD)
    card->record = wg_map_make_address (world->bsp, lump->index, record);
}

typedef struct
{
  const WgMapGeometry *geometry;
  int material;
} Wanted;

static gboolean
has_material (int face, gconstpointer data)
{
  const Wanted *wanted = data;

  return wg_map_geometry_get_face (wanted->geometry, face)->material == wanted->material;
}

static void
highlight (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  wg_overlay_add_faces (overlay, frame, has_material,
                        &(Wanted){ wg_map_level_get_world (level)->geometry, row },
                        WG_HIGHLIGHT_COLOUR);
}

static WgTable *
tabulate (WgLevel *level, gboolean brief)
{
  return tabulate_some (wg_map_level_get_world (level), FALSE, brief);
}

const WgLevelList wg_map_material_list = {
  "materials", N_ ("Materials"), N_ ("Material"),     tabulate,
  describe,    highlight,        .is_scattered = TRUE
};

static int
find_missing (WgLevel *level, int row)
{
  const WgMapMaterials *materials = wg_map_level_get_world (level)->materials;
  int material = 0;

  while (wg_map_materials_get (materials, material)->failure == NULL || row-- > 0)
    material++;
  return material;
}

static WgTable *
tabulate_missing (WgLevel *level, gboolean brief)
{
  return tabulate_some (wg_map_level_get_world (level), TRUE, brief);
}

static void
describe_missing (WgLevel *level, int row, WgLevelCard *card)
{
  describe (level, find_missing (level, row), card);
}

static void
highlight_missing (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  highlight (level, frame, find_missing (level, row), overlay);
}

const WgLevelList wg_map_missing_list = {
  "missing",        N_ ("Missing Textures"), N_ ("Missing texture"), tabulate_missing,
  describe_missing, highlight_missing,       .is_scattered = TRUE,
};

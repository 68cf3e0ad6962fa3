#include "unreal/levels/wg-level-lists.h"

#include "unreal/levels/wg-level-table.h"
#include "unreal/levels/wg-unreal-level.h"
#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

static WgTable *
tabulate_surfaces (WgLevel *level, gboolean brief)
{
  return (brief ? wg_unreal_world_summarise
                : wg_unreal_world_tabulate) (wg_unreal_level_get_world (level));
}

static void
describe_surface (WgLevel *level, int row, WgLevelCard *card)
{
  const WgUnrealWorld *world = wg_unreal_level_get_world (level);
  const WgSurface *surface = &world->surfaces[row];
  WgResolvedMaterial resolved = wg_unreal_world_resolve (world, surface, NULL);
  g_autofree char *flags = wg_flags_describe (resolved.flags);

  wg_level_card_add_line (card, surface->material == NULL ? _ ("%s (default)") : "%s",
                          resolved.base->name);
  if (resolved.macro != NULL)
    wg_level_card_add_line (card, _ ("Macro: %s"), resolved.macro->name);
  if (resolved.detail != NULL)
    wg_level_card_add_line (card, _ ("Detail: %s"), resolved.detail->name);
  if (*flags != '\0')
    wg_level_card_add_line (card, "%s", flags);
  card->bytes = surface->stored->record;
  card->record = wg_export_make_address (&world->records);
  if (resolved.base->export.package != NULL)
    card->texture = wg_export_make_address (&resolved.base->export);
}

const WgLevelList wg_unreal_surface_list = { "surfaces", N_ ("Surfaces"), N_ ("Surface"),
                                             tabulate_surfaces, describe_surface };

/* Returns each texture that surfaces name and cannot have, in the order of its first use. `counts`
 * gets how many surfaces name it. */
static GPtrArray *
list_missing (const WgUnrealWorld *world, GHashTable *counts)
{
  GPtrArray *missing = g_ptr_array_new ();

  for (guint i = 0; i < world->n_surfaces; i++)
    {
      gpointer material = (gpointer) world->surfaces[i].material;

      if (material != NULL && world->surfaces[i].material->failure != NULL &&
          g_hash_table_insert (
              counts, material,
              GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, material)) + 1)))
        g_ptr_array_add (missing, material);
    }
  return missing;
}

static WgTable *
tabulate_missing (WgLevel *level, gboolean brief)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) missing = list_missing (wg_unreal_level_get_world (level), counts);
  WgTable *table = wg_table_new_list ("s:texture q:surfaces");

  for (guint i = 0; i < missing->len; i++)
    {
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, ((const WgUnrealMaterial *) missing->pdata[i])->name, NULL);
      wg_table_add_number (table, GPOINTER_TO_INT (g_hash_table_lookup (counts, missing->pdata[i])),
                           NULL);
    }
  return table;
}

typedef struct
{
  const WgUnrealWorld *world;
  const WgUnrealMaterial *material;
} Missing;

static Missing
find_missing (WgLevel *level, int row)
{
  const WgUnrealWorld *world = wg_unreal_level_get_world (level);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) missing = list_missing (world, counts);

  return (Missing){ world, missing->pdata[row] };
}

static void
describe_missing (WgLevel *level, int row, WgLevelCard *card)
{
  const WgUnrealMaterial *material = find_missing (level, row).material;

  wg_level_card_add_line (card, "%s", material->name);
  wg_level_card_add_line (card, "%s", material->failure);
}

static gboolean
lacks_it (int face, gconstpointer data)
{
  const Missing *missing = data;

  return missing->world->surfaces[face].material == missing->material;
}

static void
highlight_missing (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  Missing missing = find_missing (level, row);

  wg_overlay_add_faces (overlay, frame, lacks_it, &missing, WG_HIGHLIGHT_COLOUR);
}

const WgLevelList wg_unreal_missing_texture_list = {
  "missing",        N_ ("Missing Textures"), N_ ("Missing texture"), tabulate_missing,
  describe_missing, highlight_missing,       .is_scattered = TRUE,
};

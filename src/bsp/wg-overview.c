#include "bsp/wg-overview.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const WgExtent *) a)->bytes.size, second = ((const WgExtent *) b)->bytes.size;

  return (first < second) - (first > second);
}

/* The result borrows its names. */
static GArray *
list_copies (const WgBsp *bsp, const GArray *extents)
{
  GArray *all = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (WgExtent)), extents->data,
                                     extents->len);

  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    for (int i = 0; wg_lump_is_present (lump) && i < MAX (lump->n_copies, 1); i++)
      if (lump->copies[i].source != bsp->source)
        g_array_append_vals (
            all, &(WgExtent){ WG_EXTENT_LUMP, lump->name, lump->index, lump->copies[i] }, 1);
  return all;
}

static void
add_note (GString *notes, const char *note)
{
  g_string_append (g_string_append (notes, notes->len > 0 ? "; " : ""), note);
}

static char *
make_notes (const WgBsp *bsp, const WgExtent *extent, gboolean in_use)
{
  const WgLump *lump = extent->lump != WG_NO_LUMP ? &bsp->lumps[extent->lump] : NULL;
  g_autoptr (WgRecordLayout) layout =
      lump != NULL && in_use ? wg_lump_dup_layout (bsp, lump) : NULL;
  g_autofree char *overlap = g_strdup_printf (_ ("overlaps by %" PRIu64), extent->overlap);
  GString *notes = g_string_new (NULL);

  if (lump != NULL && lump->n_copies > 1)
    add_note (notes, in_use ? _ ("in use") : _ ("unused copy"));
  if (lump != NULL && lump->error != NULL)
    add_note (notes, lump->n_copies == 0 ? _ ("missing") : _ ("cut short"));
  if (lump != NULL && in_use && lump->contradiction != NULL)
    add_note (notes, _ ("records of another size"));
  if (lump != NULL && in_use && wg_lump_is_packed (bsp, lump))
    add_note (notes, "LZMA");
  if (extent->kind == WG_EXTENT_EXTRA)
    add_note (notes, "BSPX");
  if (extent->overlap > 0)
    add_note (notes, overlap);
  if (layout != NULL && wg_lump_get_size (bsp, lump) % layout->stride != 0)
    add_note (notes, _ ("bytes left over"));
  return g_string_free (notes, FALSE);
}

/* A separate file's name starts with the map's, which says nothing. */
static char *
describe_place (const WgSource *map, const WgLocation *bytes)
{
  if (bytes->source == NULL)
    return NULL;
  if (bytes->source == map)
    return g_strdup_printf (_ ("the map, at 0x%" PRIX64), bytes->offset);

  const char *name = wg_source_get_name (bytes->source), *own = wg_source_get_name (map);
  while (*own != '\0' &&
         g_unichar_tolower (g_utf8_get_char (own)) == g_unichar_tolower (g_utf8_get_char (name)))
    {
      own = g_utf8_next_char (own);
      name = g_utf8_next_char (name);
    }
  return g_strconcat ("*", name, NULL);
}

WgTable *
wg_overview_tabulate (const WgBsp *bsp, const GArray *extents, gboolean by_size)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  WgTable *table = wg_table_new_list ("q:lump s:name q:bytes q:records s:from s:notes");
  const WgSource *map = bsp->source;
  g_autoptr (GArray) all = list_copies (bsp, extents);

  table->owner = g_array_new (FALSE, FALSE, sizeof (WgOverviewRow));
  table->free_owner = (GDestroyNotify) g_array_unref;
  if (by_size)
    g_array_sort (all, compare_sizes);
  for (guint i = 0; i < all->len; i++)
    {
      const WgExtent *extent = &g_array_index (all, WgExtent, i);
      const WgLump *lump = extent->lump != WG_NO_LUMP ? &bsp->lumps[extent->lump] : NULL;
      gboolean in_use = lump == NULL || lump->copies[0].source == extent->bytes.source;
      g_autofree char *place = describe_place (map, &extent->bytes),
                      *notes = make_notes (bsp, extent, in_use);

      g_array_append_vals (
          table->owner, &(WgOverviewRow){ extent->kind, extent->lump, in_use, extent->overlap > 0 },
          1);
      wg_table_add_row (table, &extent->bytes);
      wg_table_add_number (table, extent->lump, NULL);
      wg_table_add_text (table, extent->name, NULL);
      wg_table_add_number (table, extent->bytes.size, NULL);
      wg_table_add_number (table, lump != NULL && in_use ? wg_lump_count_records (bsp, lump) : -1,
                           NULL);
      wg_table_add_text (table, place, NULL);
      wg_table_add_text (table, notes, NULL);
    }
  return table;
}

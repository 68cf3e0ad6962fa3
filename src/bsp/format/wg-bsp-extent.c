#include "bsp/format/wg-bsp-extent.h"

#include "base/wg-reader.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define ALIGNMENT 4
#define EXTRA_ENTRY_BYTES 32

static void
extent_clear (gpointer data)
{
  g_free (((WgExtent *) data)->name);
}

static void
add_extent (GArray *extents, WgExtentKind kind, const char *name, int lump, WgLocation bytes)
{
  g_array_append_vals (extents, &(WgExtent){ kind, g_strdup (name), lump, bytes }, 1);
}

static int
compare_extents (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const WgExtent *) a)->bytes.offset,
          second = ((const WgExtent *) b)->bytes.offset;

  return (first > second) - (first < second);
}

/* Newer compilers append a second directory after the last lump. */
static void
add_extras (GArray *extents, const WgBsp *bsp, guint64 start, WgProblems *warnings)
{
  WgLocation whole = wg_source_get_whole (bsp->source);
  g_autoptr (GError) error = NULL;
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  wg_reader_seek (&reader, start);
  g_autofree char *magic = wg_read_chars (&reader, NULL, 4);
  if (!g_str_equal (magic, "BSPX"))
    return;

  guint32 count = wg_read_u32 (&reader, NULL);
  if (wg_reader_check_count (&reader, _ ("BSPX lumps"), count, EXTRA_ENTRY_BYTES, WG_BSP_MAX_LUMPS))
    add_extent (extents, WG_EXTENT_HEADER, _ ("BSPX directory"), WG_NO_LUMP,
                (WgLocation){ bsp->source, start, 8 + (guint64) count * EXTRA_ENTRY_BYTES });
  for (guint i = 0; i < count && wg_reader_ok (&reader); i++)
    {
      g_autofree char *name = wg_read_chars (&reader, NULL, 24);
      guint64 offset = wg_read_u32 (&reader, NULL), size = wg_read_u32 (&reader, NULL);

      if (offset + size <= whole.size)
        add_extent (extents, WG_EXTENT_EXTRA, name, WG_NO_LUMP,
                    (WgLocation){ bsp->source, offset, size });
      else
        wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), NULL,
                         reader.offset - 8, _ ("The BSPX lump %s lies beyond the end of the file."),
                         name);
    }
  if (!wg_reader_finish (&reader, &error))
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), NULL, start,
                     "%s", error->message);
}

static void
add_gap (GArray *extents, const WgBsp *bsp, guint64 start, guint64 end)
{
  if (end >= start + ALIGNMENT)
    add_extent (extents, WG_EXTENT_GAP, _ ("Gap"), WG_NO_LUMP,
                (WgLocation){ bsp->source, start, end - start });
}

static void
find_gaps_and_overlaps (GArray *extents, const WgBsp *bsp, WgProblems *warnings)
{
  const char *furthest = "";
  guint64 end = 0;

  for (guint i = 0, count = extents->len; i < count; i++)
    {
      add_gap (extents, bsp, end, g_array_index (extents, WgExtent, i).bytes.offset);

      WgExtent *extent = &g_array_index (extents, WgExtent, i);
      extent->overlap = MIN (extent->bytes.size, end - MIN (end, extent->bytes.offset));
      if (extent->overlap > 0)
        wg_problems_add (
            warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), extent->name,
            extent->bytes.offset,
            _ ("Its first %" PRIu64
               " bytes are also part of %s. Both are shown as the directory has them."),
            extent->overlap, furthest);
      if (extent->bytes.offset + extent->bytes.size > end)
        {
          end = extent->bytes.offset + extent->bytes.size;
          furthest = extent->name;
        }
    }
  add_gap (extents, bsp, end, wg_source_get_size (bsp->source));
}

GArray *
wg_bsp_list_extents (const WgBsp *bsp, WgProblems *warnings)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  GArray *extents = g_array_new (FALSE, FALSE, sizeof (WgExtent));
  guint64 end = bsp->header.size;

  g_array_set_clear_func (extents, extent_clear);
  add_extent (extents, WG_EXTENT_HEADER, _ ("Header"), WG_NO_LUMP, bsp->header);
  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    for (const WgLocation *copy = lump->copies; copy < lump->copies + lump->n_copies; copy++)
      if (copy->source == bsp->source)
        {
          add_extent (extents, WG_EXTENT_LUMP, lump->name, lump->index, *copy);
          end = MAX (end, copy->offset + copy->size);
        }
  if (bsp->family->style == WG_BSP_STYLE_QUAKE || bsp->family->style == WG_BSP_STYLE_ID)
    add_extras (extents, bsp, (end + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT, warnings);
  g_array_sort (extents, compare_extents);
  find_gaps_and_overlaps (extents, bsp, warnings);
  g_array_sort (extents, compare_extents);
  return extents;
}

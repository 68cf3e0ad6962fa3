#include "bsp/format/wg-bsp-fit.h"

#include "base/table/wg-table.h"

#include <glib/gi18n.h>
#include <inttypes.h>

/* From each end of a lump. */
#define SAMPLED_ROWS 256
/* A larger LZMA lump is judged by its length alone, so that listing a map stays quick. */
#define MAX_UNPACKED_BYTES (256 * 1024)
/* A count below this divides a lump's length too easily by chance. */
#define LEAST_TELLING_COUNT 8

/* What each sign of a wrong family costs. Indices that lead nowhere cost their share, up to 1. */
#define COST_LUMP_IN_HEADER 4.0
#define COST_NOT_TEXT 2.0
#define COST_WRONG_SIZE 1.0
#define COST_LUMP_BEYOND_END 0.5
#define COST_GAP_AFTER_HEADER 0.25

typedef struct
{
  gboolean is_judged;
  double cost;
  char *contradiction;
} LumpFit;

struct _WgBspFit
{
  double directory_cost;
  LumpFit lumps[WG_BSP_MAX_LUMPS];
};

typedef struct
{
  const WgBsp *bsp;
  WgBspFit *fit;
  WgRecordLayout *layouts[WG_BSP_MAX_LUMPS];
  WgTable *tables[WG_BSP_MAX_LUMPS]; /* of the lumps that have links and could be opened */
} Survey;

static double
judge_directory (const WgBsp *bsp)
{
  gboolean has_gap = TRUE;
  double cost = 0;

  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    {
      has_gap &= lump->offset != bsp->header.size;
      if (lump->error != NULL)
        cost += lump->offset < bsp->header.size ? COST_LUMP_IN_HEADER : COST_LUMP_BEYOND_END;
    }
  return cost + (has_gap ? COST_GAP_AFTER_HEADER : 0);
}

static WgSource *
open_cheaply (const WgBsp *bsp, const WgLump *lump, WgLocation *data)
{
  return wg_lump_is_packed (bsp, lump) && lump->unpacked_length > MAX_UNPACKED_BYTES
             ? NULL
             : wg_lump_open (bsp, lump, data, NULL);
}

/* Planes, which Blue Shift has in this place, hold zeros among their first bytes. */
static gboolean
starts_as_text (const WgLump *lump)
{
  guint8 start[20];
  gsize size = MIN (sizeof start, lump->copies[0].size);

  if (!wg_source_read (lump->copies[0].source, lump->copies[0].offset, size, start, NULL))
    return TRUE;
  for (gsize i = 0; i + 1 < size; i++)
    if (start[i] < ' ' && !g_ascii_isspace (start[i]))
      return FALSE;
  return TRUE;
}

static gboolean
has_links (const WgRecordLayout *layout)
{
  for (guint i = 0; layout != NULL && i < layout->columns->len; i++)
    if (g_array_index (layout->columns, WgColumn, i).link != WG_NO_LUMP)
      return TRUE;
  return FALSE;
}

static void
judge_length (Survey *survey, const WgLump *lump)
{
  LumpFit *fit = &survey->fit->lumps[lump->index];
  WgRecordLayout *layout = survey->layouts[lump->index] = wg_lump_dup_layout (survey->bsp, lump);
  WgLocation data;

  fit->is_judged = lump->error == NULL && (layout != NULL || lump->content == WG_LUMP_ENTITIES);
  if (lump->content == WG_LUMP_ENTITIES && !wg_lump_is_packed (survey->bsp, lump) &&
      !starts_as_text (lump))
    fit->cost += COST_NOT_TEXT;
  if (layout != NULL && wg_lump_get_size (survey->bsp, lump) % layout->stride != 0)
    fit->cost += COST_WRONG_SIZE;

  /* The water lumps have checks of their own, which draw what they can. */
  g_autoptr (WgSource) source = has_links (layout) && lump->content != WG_LUMP_WATER
                                    ? open_cheaply (survey->bsp, lump, &data)
                                    : NULL;
  if (source != NULL)
    survey->tables[lump->index] = wg_table_new_records (&data, layout, 0);
}

/* Compilers leave stale indices a little past the end, and the target's own record size may be
 * wrong, so only an index beyond this counts. It is -1 where nothing can be said. */
static gint64
find_index_limit (const Survey *survey, int index)
{
  const WgLump *target = &survey->bsp->lumps[index];
  guint64 size = wg_lump_get_size (survey->bsp, target);
  guint step = survey->layouts[index] != NULL ? survey->layouts[index]->stride : 1;

  return size > 0 && target->error == NULL ? (gint64) MAX (2 * (size / step), 256) : -1;
}

/* Small negative numbers, and all ones, are the usual ways to say "none". */
static gboolean
is_wild (const WgColumn *column, gint64 value, gint64 limit)
{
  if (column->link_ignores_sign)
    return ABS (value) > limit;
  return value < -16 || (value > limit && value != G_MAXUINT16 && value != G_MAXUINT32);
}

static int
count_wild (WgCursor *cursor, guint index, gint64 limit)
{
  gint64 n_rows = cursor->table->n_rows;
  int count = 0;

  for (gint64 row = 0; row < n_rows; row++)
    {
      if (row == SAMPLED_ROWS)
        row = MAX (row, n_rows - SAMPLED_ROWS);
      if (!wg_cursor_seek (cursor, row, NULL))
        break;
      count += is_wild (wg_table_get_column (cursor->table, index),
                        wg_cursor_get (cursor, index).integer, limit);
    }
  return count;
}

/* Records of the wrong size put other fields where the indices should be, and so spoil them all.
 * One bad column among good ones is a compiler's habit, and one bad value is damage. */
static void
judge_own_indices (Survey *survey, const WgTable *table, LumpFit *fit)
{
  g_auto (WgCursor) cursor = { table };
  int n_sampled = MIN (table->n_rows, 2L * SAMPLED_ROWS), n_checked = 0, n_spoilt = 0, worst = 0;
  const WgColumn *example = NULL;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgColumn *column = wg_table_get_column (table, i);
      gint64 limit = column->link != WG_NO_LUMP ? find_index_limit (survey, column->link) : -1;

      if (limit < 0)
        continue;

      int n_wild = count_wild (&cursor, i, limit);
      n_checked++;
      n_spoilt += n_wild >= 2 && n_wild > n_sampled / 8;
      if (n_wild > worst)
        example = column;
      worst = MAX (worst, n_wild);
    }
  if (example == NULL)
    return;
  fit->cost += (double) worst / n_sampled;
  if (n_spoilt >= MIN (2, n_checked))
    fit->contradiction = g_strdup_printf (
        _ ("The built-in layout is not used: read as records of %s, of %u bytes, its indices lead "
           "far "
           "outside %s. The map is from another game, or damaged. Give a layout to read it."),
        survey->bsp->family->name, table->layout->stride, survey->bsp->lumps[example->link].name);
}

/* Whether other lumps index every one of its records, so that their greatest index is its last. */
static gboolean
is_all_indexed (const WgBsp *bsp, const WgLump *lump)
{
  static const char *const names[] = { "BRUSHES", "BRUSH_SIDES",  "EDGES",      "FACES",
                                       "LEAVES",  "LEAF_BRUSHES", "LEAF_FACES", NULL };

  return g_strv_contains (names, lump->name) ||
         (g_str_equal (lump->name, "VERTICES") && bsp->family->style != WG_BSP_STYLE_SOURCE &&
          bsp->family->style != WG_BSP_STYLE_RESPAWN);
}

/* A node's negative child is a leaf, counted from -1. */
static gboolean
leads_to (const WgLump *lump, const WgColumn *column, const WgLump *target)
{
  return column->link == target->index ||
         (g_str_equal (lump->name, "NODES") && g_str_has_prefix (column->name, "children") &&
          g_str_equal (target->name, "LEAVES"));
}

/* The greater of `reach` and the number of records that the column needs. A "first_" column and the
 * "num_" after it are a range. */
static gint64
extend_reach (gint64 reach, const WgTable *table, guint index)
{
  const WgColumn *column = wg_table_get_column (table, index);
  gboolean is_range = g_str_has_prefix (column->name, "first_");
  g_auto (WgCursor) cursor = { table };

  for (gint64 row = 0; row < table->n_rows && wg_cursor_seek (&cursor, row, NULL); row++)
    {
      gint64 first = wg_cursor_get (&cursor, index).integer;
      gint64 count = is_range ? wg_cursor_get (&cursor, index + 1).integer : 1;

      if (column->link == WG_NO_LUMP)
        first = -1 - first;
      if (count > 0)
        reach = MAX (reach, (column->link_ignores_sign ? ABS (first) : first) + count);
    }
  return reach;
}

/* How many records other lumps take `target` to have, or 0 if one of them cannot be trusted. */
static gint64
count_by_indices (const Survey *survey, const WgLump *target)
{
  gint64 count = 0;

  for (int i = 0; i < survey->bsp->n_lumps; i++)
    {
      const WgRecordLayout *layout = survey->layouts[i];
      const LumpFit *fit = &survey->fit->lumps[i];

      for (guint column = 0; layout != NULL && column < layout->columns->len; column++)
        {
          if (!leads_to (&survey->bsp->lumps[i], &g_array_index (layout->columns, WgColumn, column),
                         target))
            continue;
          if (survey->tables[i] == NULL || !fit->is_judged || fit->contradiction != NULL)
            return 0;
          count = extend_reach (count, survey->tables[i], column);
        }
    }
  return count;
}

/* Wider indices read as twice as many narrow ones, all of them in range. Only the count that other
 * lumps give shows that up. */
static void
judge_count (Survey *survey, const WgLump *lump)
{
  LumpFit *fit = &survey->fit->lumps[lump->index];
  gint64 size = wg_lump_get_size (survey->bsp, lump), stride = survey->layouts[lump->index]->stride;
  gint64 count = count_by_indices (survey, lump);

  if (count < LEAST_TELLING_COUNT || size % (2 * count) != 0 || size / count == stride ||
      size / count > 4 * stride || size / count < stride / 4)
    return;
  fit->cost += COST_WRONG_SIZE;
  g_free (fit->contradiction);
  fit->contradiction = g_strdup_printf (
      _ ("The built-in layout is not used: the map’s own indices count %" PRId64
         " records, which makes "
         "each %" PRId64 " bytes, and in %s they have %" PRId64 ". The map may be from another "
         "game. Give a layout to read it."),
      count, size / count, survey->bsp->family->name, stride);
}

WgBspFit *
wg_bsp_fit_measure (const WgBsp *bsp)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  WgBspFit *fit = g_new0 (WgBspFit, 1);
  Survey survey = { bsp, fit };

  fit->directory_cost = judge_directory (bsp);
  for (int i = 0; i < bsp->n_lumps; i++)
    if (bsp->lumps[i].n_copies > 0)
      judge_length (&survey, &bsp->lumps[i]);
  for (int i = 0; i < bsp->n_lumps; i++)
    if (survey.tables[i] != NULL)
      judge_own_indices (&survey, survey.tables[i], &fit->lumps[i]);
  for (int i = 0; i < bsp->n_lumps; i++)
    if (fit->lumps[i].is_judged && survey.layouts[i] != NULL &&
        is_all_indexed (bsp, &bsp->lumps[i]))
      judge_count (&survey, &bsp->lumps[i]);
  for (int i = 0; i < bsp->n_lumps; i++)
    {
      g_clear_pointer (&survey.tables[i], wg_table_unref);
      g_clear_pointer (&survey.layouts[i], wg_record_layout_unref);
    }
  return fit;
}

void
wg_bsp_fit_free (WgBspFit *fit)
{
  for (int i = 0; i < WG_BSP_MAX_LUMPS; i++)
    g_free (fit->lumps[i].contradiction);
  g_free (fit);
}

/* Only what both have judged counts, or the family of which least is known would always win. */
static double
sum_costs (const WgBspFit *fit, const WgBspFit *other)
{
  double sum = fit->directory_cost;

  for (int i = 0; i < WG_BSP_MAX_LUMPS; i++)
    if (fit->lumps[i].is_judged && other->lumps[i].is_judged)
      sum += fit->lumps[i].cost;
  return sum;
}

gboolean
wg_bsp_fit_is_perfect (const WgBspFit *fit)
{
  g_return_val_if_fail (fit != NULL, FALSE);

  return sum_costs (fit, fit) == 0;
}

gboolean
wg_bsp_fit_is_better (const WgBspFit *fit, const WgBspFit *other)
{
  g_return_val_if_fail (fit != NULL && other != NULL, FALSE);

  return sum_costs (fit, other) < sum_costs (other, fit);
}

void
wg_bsp_fit_mark_contradictions (WgBsp *bsp)
{
  g_autoptr (WgBspFit) fit = wg_bsp_fit_measure (bsp);

  for (int i = 0; i < bsp->n_lumps; i++)
    bsp->lumps[i].contradiction = g_steal_pointer (&fit->lumps[i].contradiction);
}

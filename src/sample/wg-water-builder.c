#include "sample/wg-water-builder.h"

#include "bsp/water/wg-water-bodies.h"
#include "bsp/water/wg-water-checks.h"

#define CELL_SIDE (WG_WAVE_SIDE / WG_WATER_PLAN_CELLS)

typedef struct
{
  GArray *centres;
  GArray *vertices;
  GArray *indices;
  WgColour *waves; /* may be NULL */
  int next_cell;
} Builder;

/* Made-up ripples that run on from tile to tile, so that a wrong direction of v shows as seams. */
static void
paint_cell (WgColour *waves, int cell, int column, int row)
{
  for (int y = 0; y < CELL_SIDE; y++)
    for (int x = 0; x < CELL_SIDE; x++)
      {
        int east = column * CELL_SIDE + x, north = row * CELL_SIDE + y;
        int swell = (3 * ABS (east) + 2 * ABS (north) + ABS (ABS (east - north) % 96 - 48)) % 128;
        gsize texel = (gsize) (cell / WG_WATER_PLAN_CELLS * CELL_SIDE + y) * WG_WAVE_SIDE +
                      (gsize) cell % WG_WATER_PLAN_CELLS * CELL_SIDE + x;

        waves[texel] = cell == 0
                           ? WG_RGBA (0, 70, 130, 0)
                           : WG_RGBA (0, 90 + 2 * ABS (swell - 64), 170 + ABS (swell - 64), 0);
      }
}

static void
add_tile (Builder *builder, const WgWaterRecord *record, int column, int row, char look)
{
  static const float corners[][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0.5F, 0.5F } };
  static const guint16 order[] = { 0, 1, 2, 0, 2, 3 };
  int cell =
      look == 'B' ? 0 : 1 + builder->next_cell++ % (WG_WATER_PLAN_CELLS * WG_WATER_PLAN_CELLS - 1);
  int cell_x = cell % WG_WATER_PLAN_CELLS, cell_y = cell / WG_WATER_PLAN_CELLS;

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    g_array_append_vals (builder->indices,
                         &(guint16){ builder->vertices->len - record->first_vertex + order[i] }, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      WgWaterPoint point = { { (column + corners[i][0]) * record->node_size,
                               (row + corners[i][1]) * record->node_size, record->height },
                             { (cell_x + corners[i][0]) * record->uv_scale,
                               (cell_y + corners[i][1]) * record->uv_scale },
                             look == 'B' ? WG_WATER_BLUE : WG_WATER_WHITE };

      g_array_append_val (i < 4 ? builder->vertices : builder->centres, point);
    }
  if (builder->waves != NULL)
    paint_cell (builder->waves, cell, column, row);
}

static WgWaterRecord
add_body (Builder *builder, const WgBodyPlan *body)
{
  int n_rows = g_strv_length ((char **) body->rows), n_columns = strlen (body->rows[0]);
  float size = WG_WATER_PLAN_NODE_SIZE;
  WgWaterRecord record = {
    .origin = { (body->left + n_columns / 2.0F) * size + 37,
                (body->bottom + n_rows / 2.0F) * size - 21, 0 },
    .height = body->height,
    .mins = { body->left * size, body->bottom * size, body->height },
    .maxs = { (body->left + n_columns) * size, (body->bottom + n_rows) * size, body->height },
    .first_center = builder->centres->len,
    .first_vertex = builder->vertices->len,
    .first_index = builder->indices->len,
    .targetname_hash =
        wg_water_hash_name ((const guint8 *) body->targetname, strlen (body->targetname)),
    .uv_scale = 1.0F / WG_WATER_PLAN_CELLS,
    .node_size = size,
  };

  for (int row = 0; row < n_rows; row++)
    for (int column = 0; column < n_columns; column++)
      if (body->rows[n_rows - 1 - row][column] != '.')
        add_tile (builder, &record, body->left + column, body->bottom + row,
                  body->rows[n_rows - 1 - row][column]);
  record.num_centers = builder->centres->len - record.first_center;
  record.num_vertices = 4 * record.num_centers;
  record.num_indices = 6 * record.num_centers;
  return record;
}

static GBytes *
take_array (GArray *array)
{
  gsize size = (gsize) array->len * g_array_get_element_size (array);

  return g_bytes_new_take (g_array_free (array, FALSE), size);
}

void
wg_water_build (
    WgBspPlan *plan, const WgBodyPlan *bodies, guint n_bodies, const char *message, gboolean waves)
{
  gsize wave_bytes = sizeof (WgColour) * WG_WAVE_SIDE * WG_WAVE_SIDE;
  Builder builder = { g_array_new (FALSE, FALSE, sizeof (WgWaterPoint)),
                      g_array_new (FALSE, FALSE, sizeof (WgWaterPoint)),
                      g_array_new (FALSE, FALSE, sizeof (guint16)),
                      waves ? g_malloc0 (wave_bytes) : NULL };
  GArray *records = g_array_new (FALSE, FALSE, sizeof (WgWaterRecord));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_bodies; i++)
    {
      WgWaterRecord record = add_body (&builder, &bodies[i]);
      g_array_append_val (records, record);
    }
  g_string_printf (text, "{\n\"classname\" \"worldspawn\"\n\"message\" \"%s\"\n}\n", message);
  for (guint i = n_bodies; i-- > 0;)
    {
      const WgWaterRecord *record = &g_array_index (records, WgWaterRecord, i);

      g_string_append_printf (
          text,
          "{\n\"classname\" \"water_body\"\n\"targetname\" \"%s\"\n\"material\" \"%s\"\n\"origin\" "
          "\"%d %d 0\"\n\"height\" \"%d\"\n\"nodesize\" \"%d\"\n}\n",
          bodies[i].targetname, bodies[i].material, (int) record->origin[0],
          (int) record->origin[1], (int) record->height, WG_WATER_PLAN_NODE_SIZE);
    }

  plan->lumps[0] = g_string_free_to_bytes (g_string_append_c (text, '\0'));
  plan->lumps[WG_WATER_BODIES] = take_array (records);
  plan->lumps[WG_WATER_CENTERS] = take_array (builder.centres);
  plan->lumps[WG_WATER_VERTICES] = take_array (builder.vertices);
  plan->lumps[WG_WATER_INDICES] = take_array (builder.indices);
  plan->lumps[WG_WATER_WAVES] = waves ? g_bytes_new_take (builder.waves, wave_bytes) : NULL;
}

#include "bsp/cli/wg-cli-map.h"
#include "bsp/water/wg-water-load.h"

#include <inttypes.h>

static void
add_vector (JsonBuilder *report, const char *name, const float *vector)
{
  wg_json_begin_array (report, name);
  for (int i = 0; i < 3; i++)
    wg_json_add_real (report, NULL, vector[i]);
  json_builder_end_array (report);
}

static void
add_lines (JsonBuilder *report, const char *name, char **lines, guint count)
{
  wg_json_begin_array (report, name);
  for (guint i = 0; i < count; i++)
    wg_json_add_text (report, NULL, lines[i]);
  json_builder_end_array (report);
}

static void
report_record (JsonBuilder *report, const WgWaterRecord *record)
{
  g_autofree char *hash = g_strdup_printf ("%016" PRIx64, record->targetname_hash);

  add_vector (report, "origin", record->origin);
  add_vector (report, "mins", record->mins);
  add_vector (report, "maxs", record->maxs);
  wg_json_add_int (report, "first_center", record->first_center);
  wg_json_add_int (report, "first_vertex", record->first_vertex);
  wg_json_add_int (report, "first_index", record->first_index);
  wg_json_add_int (report, "num_vertices", record->num_vertices);
  wg_json_add_int (report, "num_indices", record->num_indices);
  wg_json_add_text (report, "targetname_hash", hash);
  wg_json_add_real (report, "uv_scale", record->uv_scale);
  wg_json_add_real (report, "node_size", record->node_size);
}

static guint
count_tiles (const WgWaterBody *body, char look)
{
  guint count = 0;

  for (guint i = 0; i < body->tiles->len; i++)
    count += g_array_index (body->tiles, WgWaterTile, i).look == look;
  return count;
}

/* What would make the table too wide for a terminal. */
static void
report_details (WgCli *cli, const WgWaterMap *water, const WgWaterBody *body)
{
  g_auto (GStrv) tile_map = wg_water_body_draw (body);

  report_record (cli->report, &body->record);
  wg_json_add_figure (cli->report, "entity",
                      body->entity != NULL ? (gint64) body->entity->index : -1);
  wg_json_add_text (cli->report, "entity_part", body->entity != NULL ? body->entity->part : NULL);
  wg_json_add_figure (cli->report, "nearest_entity",
                      body->nearest != NULL ? (gint64) body->nearest->index : -1);
  wg_json_add_text (cli->report, "nearest_entity_part",
                    body->nearest != NULL ? body->nearest->part : NULL);
  wg_json_add_int (cli->report, "triangles", body->triangles->len);
  wg_json_add_real (cli->report, "area", body->area);
  wg_json_add_int (cli->report, "columns", body->columns);
  wg_json_add_int (cli->report, "rows", body->rows);
  add_lines (cli->report, "tile_map", tile_map, body->rows);
  add_lines (cli->report, "warnings", (char **) body->warnings->pdata, body->warnings->len);
}

static void
report_body (WgCli *cli, const WgWaterMap *water, const WgWaterBody *body)
{
  wg_json_begin_object (cli->report, NULL);
  wg_json_add_int (cli->report, "index", body->index);
  wg_json_add_text (cli->report, "targetname", body->targetname);
  wg_json_add_text (cli->report, "matched_by",
                    body->is_by_position    ? (cli->json ? "position" : _ ("position (a guess)"))
                    : body->entity != NULL  ? "hash"
                    : body->nearest == NULL ? NULL
                    : cli->json             ? "origin"
                                            : _ ("origin (a guess)"));
  wg_json_add_real (cli->report, "height", body->record.height);
  wg_json_add_int (cli->report, "num_centers", body->record.num_centers);
  wg_json_add_int (cli->report, "white_tiles", count_tiles (body, 'W'));
  wg_json_add_int (cli->report, "blue_tiles", count_tiles (body, 'B'));
  wg_json_add_text (cli->report, "material", body->material);
  if (cli->json)
    report_details (cli, water, body);
  json_builder_end_object (cli->report);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (WgBsp) bsp = node != NULL ? wg_cli_load_map (cli, node) : NULL;

  if (bsp == NULL)
    return WG_EXIT_FAILED;

  /* Most Apex maps have no water, which is an answer and no failure. */
  const WgLump *lump = &bsp->lumps[WG_WATER_BODIES];
  gboolean dry = lump->content == WG_LUMP_WATER && !wg_lump_is_present (lump);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgWaterMap) water = dry ? NULL : wg_water_map_load (bsp, cli->problems, &error);
  if (error != NULL)
    return wg_cli_fail_with (node, error);

  wg_json_begin_array (cli->report, "bodies");
  for (guint i = 0; water != NULL && i < water->n_bodies; i++)
    report_body (cli, water, &water->bodies[i]);
  json_builder_end_array (cli->report);
  return WG_EXIT_DONE;
}

const WgCommand wg_water_bodies_command = {
  "water-bodies", "MAP", N_ ("List the water bodies of an Apex Legends map"), 1, 1, NULL, run
};

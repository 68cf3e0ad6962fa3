/* The command `surfaces`, for a BSP map. */
#include "bsp/cli/wg-cli-map.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/wg-bsp-node.h"
#include "bsp/world/wg-map-world.h"

static void
add_measure (JsonBuilder *report, const char *name, gboolean is_known, double value)
{
  if (is_known)
    wg_json_add_real (report, name, round (value * 1000) / 1000);
  else
    wg_json_add_null (report, name);
}

static void
report_totals (JsonBuilder *report, const WgMapGeometry *geometry, gint64 n_samples)
{
  static const char *const names[] = { "min_x", "min_y", "min_z", "max_x", "max_y", "max_z" };
  const WgMapTotals *totals = &geometry->totals;
  const WgBox *box = &totals->bounds;
  const double bounds[] = { box->mins.x, box->mins.y, box->mins.z,
                            box->maxs.x, box->maxs.y, box->maxs.z };
  gint64 n_faces = 0;

  for (int kind = 0; kind < WG_N_FACE_KINDS; kind++)
    n_faces += totals->n_faces[kind];
  wg_json_begin_object (report, "totals");
  wg_json_add_int (report, "faces", n_faces);
  wg_json_add_int (report, "drawn", totals->n_faces[WG_FACE_DRAWN]);
  wg_json_add_int (report, "sky", totals->n_faces[WG_FACE_SKY]);
  wg_json_add_int (report, "hidden", totals->n_faces[WG_FACE_HIDDEN]);
  wg_json_add_int (report, "dropped", totals->n_faces[WG_FACE_DROPPED]);
  wg_json_add_int (report, "triangles", (gint64) totals->n_triangles);
  add_measure (report, "area", TRUE, totals->area);
  wg_json_add_int (report, "curved", totals->n_curved);
  add_measure (report, "curved_area", TRUE, totals->curved_area);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    add_measure (report, names[i], !wg_box_is_empty (box), bounds[i]);
  wg_json_add_figure (report, "light_samples", n_samples);
  json_builder_end_object (report);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer reader)
{
  return strcmp (wg_face_reader_get_name (reader, *(const int *) a),
                 wg_face_reader_get_name (reader, *(const int *) b));
}

/* A map may list one name several times, and it is reported once. */
static void
report_materials (JsonBuilder *report, const WgMapMaterials *materials)
{
  gpointer reader = (gpointer) &materials->geometry->reader;
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (int));
  gint64 n_faces = 0;

  for (int i = 0; i < (int) materials->list->len; i++)
    if (wg_map_materials_get (materials, i)->n_faces > 0)
      g_array_append_val (used, i);
  g_array_sort_with_data (used, compare_names, reader);
  wg_json_begin_array (report, "materials");
  for (guint i = 0; i < used->len; i++)
    {
      const int *index = &g_array_index (used, int, i);
      const WgFoundMaterial *found = wg_map_materials_get (materials, *index);

      n_faces += found->n_faces;
      if (i + 1 < used->len && compare_names (index, index + 1, reader) == 0)
        continue;
      wg_json_begin_object (report, NULL);
      wg_json_add_text (report, "material",
                        wg_map_geometry_get_material (materials->geometry, *index)->name);
      wg_json_add_text (report, "image", found->image);
      wg_json_add_text (report, "blend", wg_map_blend_get_name (found->blend));
      wg_json_add_bool (report, "two_sided", found->is_two_sided);
      wg_json_add_int (report, "faces", n_faces);
      wg_json_add_text (report, "missing", found->failure);
      json_builder_end_object (report);
      n_faces = 0;
    }
  json_builder_end_array (report);
}

static void
report_start (JsonBuilder *report, WgMapStart start)
{
  if (start.classname == NULL)
    {
      wg_json_add_null (report, "start");
      return;
    }
  wg_json_begin_object (report, "start");
  wg_json_add_text (report, "classname", start.classname);
  add_measure (report, "eye_x", TRUE, start.eye.x);
  add_measure (report, "eye_y", TRUE, start.eye.y);
  add_measure (report, "eye_z", TRUE, start.eye.z);
  add_measure (report, "yaw", TRUE, start.yaw);
  json_builder_end_object (report);
}

/* Light that is kept in pages has no count of samples, and is not read. */
static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (WgBsp) bsp = node != NULL ? wg_cli_load_map (cli, node) : NULL;

  if (bsp == NULL)
    return WG_EXIT_FAILED;

  WgContext *context = wg_document_get_context (cli->document);
  g_autoptr (WgMapGeometry) geometry = wg_map_geometry_load (bsp, cli->problems, NULL, NULL);
  g_autoptr (WgEntities) entities = wg_map_load_entities (bsp, cli->problems);
  g_autoptr (WgMapLight) light = wg_map_geometry_counts_texels (geometry)
                                     ? wg_map_world_load_light (geometry, context, cli->problems)
                                     : NULL;
  g_autoptr (WgMapMaterials) materials =
      wg_map_materials_find (geometry, context, cli->problems, NULL);
  g_autofree char *missing = wg_map_materials_describe_missing (materials);

  if (missing != NULL)
    wg_problems_add (cli->problems, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), NULL,
                     WG_NO_OFFSET, "%s", missing);
  report_totals (cli->report, geometry, light != NULL ? wg_map_light_count_samples (light) : -1);
  report_start (cli->report, wg_map_find_start (entities, geometry->engine));
  report_materials (cli->report, materials);
  return WG_EXIT_DONE;
}

const WgCommand wg_map_surfaces_command = {
  "surfaces",
  "MAP",
  N_ ("Count a map’s faces, and find its materials"),
  1,
  1,
  NULL,
  run,
  .accepts = wg_node_is_bsp_map,
};

#include "bsp/world/geometry/wg-map-geometry.h"

#include "base/wg-limits.h"
#include "bsp/records/wg-lump-table.h"

#include <glib/gi18n.h>

#define FIRST_APEX_VERSION 47
#define QUAKE3_TEXTURES 1
#define FACES_BETWEEN_CHECKS 256

static WgMapEngine
find_engine (const WgBsp *bsp)
{
  const WgBspFamily *family = bsp->family;

  if (family->style == WG_BSP_STYLE_QUAKE)
    return family->textures == WG_MIPTEX_WITH_PALETTE ? WG_MAP_GOLDSRC : WG_MAP_QUAKE;
  if (family->style == WG_BSP_STYLE_ID)
    return bsp->lumps[QUAKE3_TEXTURES].content == WG_LUMP_MATERIALS ? WG_MAP_QUAKE3 : WG_MAP_QUAKE2;
  if (family->style == WG_BSP_STYLE_SOURCE)
    return WG_MAP_SOURCE;
  return family->first_version >= FIRST_APEX_VERSION ? WG_MAP_APEX : WG_MAP_TITANFALL;
}

static WgTable *
tabulate_materials (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems)
{
  const WgLump *embedded = wg_bsp_find_content (bsp, WG_LUMP_MIP_TEXTURES);
  g_autoptr (GError) error = NULL;
  WgLocation data;

  reader->material_lump = embedded ?: wg_map_find_materials (bsp);
  if (embedded == NULL)
    return wg_map_tabulate_materials (bsp, problems);

  g_autoptr (WgSource) source = wg_lump_open (bsp, embedded, &data, &error);
  if (source != NULL)
    return wg_lump_tabulate (bsp, embedded, &data, problems);
  wg_problems_add_error (problems, wg_source_get_path (bsp->source), embedded->name, error);
  return NULL;
}

/* Both kinds of table start with a name, a width and a height. */
static void
list_materials (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems)
{
  g_autoptr (WgTable) table = tabulate_materials (reader, bsp, problems);
  g_auto (WgCursor) cursor = { table };

  for (int row = 0; table != NULL && wg_cursor_seek (&cursor, row, NULL); row++)
    {
      const char *name = wg_cursor_get (&cursor, 0).text;
      gint64 width = wg_cursor_get (&cursor, 1).integer,
             height = wg_cursor_get (&cursor, 2).integer;
      gboolean has_size = MIN (width, height) > 0 && MAX (width, height) <= WG_MAX_IMAGE_SIDE;
      WgMapMaterial material = { name != NULL && *name != '\0' ? g_strdup (name) : NULL,
                                 has_size ? width : 0, has_size ? height : 0, row };

      g_array_append_val (reader->materials, material);
    }
}

static void
material_clear (gpointer data)
{
  g_free (((WgMapMaterial *) data)->name);
}

static void
load_reader (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems)
{
  reader->engine = find_engine (bsp);
  reader->materials = g_array_new (FALSE, FALSE, sizeof (WgMapMaterial));
  g_array_set_clear_func (reader->materials, material_clear);
  if (reader->engine != WG_MAP_QUAKE2)
    list_materials (reader, bsp, problems);
  if (reader->engine == WG_MAP_QUAKE3)
    wg_quake3_faces_load (reader, bsp, problems);
  else if (reader->engine >= WG_MAP_TITANFALL)
    wg_respawn_faces_load (reader, bsp, problems);
  else
    wg_polygon_faces_load (reader, bsp, problems);
  g_array_append_vals (reader->materials, &(WgMapMaterial){ .record = WG_NO_RECORD }, 1);
}

/* A model keeps those of its faces that exist. Models may share faces, but not without end. */
static void
read_models (WgMapGeometry *geometry, WgProblems *problems)
{
  const WgRecordArray *records = &geometry->model_records;
  gint64 n_faces = geometry->faces->len, allowance = 4 * n_faces, first_bad = WG_NO_RECORD;
  guint n_bad = 0;

  for (gint64 row = 0; row < records->count; row++)
    {
      gint64 first = wg_record_array_get (records, row, 0, 0),
             claimed = wg_record_array_get (records, row, 0, 1),
             count = first < 0 ? 0 : MAX (0, MIN (claimed, MIN (n_faces - first, allowance)));
      WgMapSubmodel model = { count > 0 ? first : 0, count };

      allowance -= count;
      if (count != claimed && n_bad++ == 0)
        first_bad = row;
      g_array_append_val (geometry->models, model);
      for (guint i = model.first_face; i < model.first_face + model.n_faces; i++)
        if (wg_map_geometry_get_face (geometry, i)->model == WG_NO_RECORD)
          g_array_index (geometry->faces, WgMapFace, i).model = row;
    }
  /* A lump of faces that could not be read has been reported already. */
  if (n_bad > 0 && (n_faces > 0 || wg_map_geometry_get_face_records (geometry)->lump == NULL))
    wg_problems_add (problems, WG_SEVERITY_PROBLEM, wg_source_get_path (geometry->bsp->source),
                     records->lump->name, wg_record_array_locate (records, first_bad).offset,
                     _ ("Models that claim faces which the map does not have: %u, the first being "
                        "model %d. The faces that they do have are drawn."),
                     n_bad, (int) first_bad);
}

static WgMapFace
make_face (const WgMapGeometry *geometry, int model)
{
  return (WgMapFace){ .material = geometry->reader.materials->len - 1,
                      .model = model,
                      .texture_info = WG_NO_RECORD,
                      .displacement = WG_NO_RECORD,
                      .page = WG_NO_RECORD,
                      .opacity = 255 };
}

/* A texture coordinate that is no number spoils only the look of its face, which is kept. */
static WgFaceFault
read_face (const WgMapGeometry *geometry, guint row, WgMapFace *face, WgFaceShape *shape)
{
  WgFaceFault fault = geometry->reader.read (&geometry->reader, row, face, shape);

  for (guint i = 0; fault == WG_FAULT_NONE && i < shape->vertices->len; i++)
    {
      WgVertex *vertex = wg_face_shape_get_vertex (shape, i);
      const float *at = vertex->position;

      if (!(fabsf (at[0]) + fabsf (at[1]) + fabsf (at[2]) < WG_MAX_COORDINATE))
        fault = WG_FAULT_POSITION;
      if (!(fabsf (vertex->uv[0]) + fabsf (vertex->uv[1]) < WG_MAX_COORDINATE))
        vertex->uv[0] = vertex->uv[1] = 0;
    }
  return fault;
}

static void
add_to_totals (WgMapTotals *totals, const WgMapFace *face, const WgFaceShape *shape)
{
  totals->n_faces[face->kind]++;
  if (face->kind != WG_FACE_DRAWN)
    return;

  double area = wg_face_shape_measure_area (shape);
  totals->n_triangles += face->n_triangles;
  totals->area += area;
  if (face->form == WG_FORM_PATCH || face->form == WG_FORM_DISPLACEMENT)
    {
      totals->n_curved++;
      totals->curved_area += area;
    }
  for (guint i = 0; i < shape->vertices->len; i++)
    wg_box_add (&totals->bounds, wg_vector (wg_face_shape_get_vertex (shape, i)->position));
}

static void
report_dropped (const WgMapGeometry *geometry, guint row, WgFaceFault fault, WgProblems *problems)
{
  const WgRecordArray *records = wg_map_geometry_get_face_records (geometry);
  g_autofree char *limit = g_strdup_printf (_ ("it lies beyond the limit of %d triangles in a map"),
                                            WG_MAX_MAP_TRIANGLES);
  const char *const causes[] = {
    [WG_FAULT_INDEX] = _ ("it names a record that the map does not have"),
    [WG_FAULT_POSITION] = _ ("one of its corners is not a finite position"),
    [WG_FAULT_DISPLACEMENT] = _ ("its displacement needs four corners and a power of at most 4"),
    [WG_FAULT_PATCH] = _ ("the size of its patch is even, or exceeds its vertices"),
    [WG_FAULT_UNKNOWN_VERTICES] =
        _ ("its vertices are in VERTEX_LIT_FLAT, whose records are unknown"),
    [WG_FAULT_TOO_MANY] = limit,
  };

  wg_problems_add (
      problems, fault == WG_FAULT_UNKNOWN_VERTICES ? WG_SEVERITY_WARNING : WG_SEVERITY_PROBLEM,
      wg_source_get_path (geometry->bsp->source), records->lump->name,
      wg_record_array_locate (records, row).offset,
      _ ("Faces that are left out: %u of %u. The first is face %u, because %s. The rest of the map "
         "is drawn."),
      geometry->n_dropped, geometry->faces->len, row, causes[fault]);
}

/* Faces can all claim the same records, so the limit is on the sum of what they cost to read. */
static void
read_faces (WgMapGeometry *geometry, WgProblems *problems, GCancellable *cancellable)
{
  g_auto (WgFaceShape) shape = wg_face_shape_make ();
  WgFaceFault first_fault = WG_FAULT_NONE;
  guint first_dropped = 0;
  gint64 allowance = WG_MAX_MAP_TRIANGLES;

  for (guint row = 0; row < geometry->faces->len; row++)
    {
      WgMapFace *face = &g_array_index (geometry->faces, WgMapFace, row);

      if (row % FACES_BETWEEN_CHECKS == 0 && g_cancellable_is_cancelled (cancellable))
        return;
      wg_face_shape_reset (&shape);

      WgFaceFault fault =
          allowance > 0 ? read_face (geometry, row, face, &shape) : WG_FAULT_TOO_MANY;
      allowance -= fault == WG_FAULT_NONE ? shape.triangles->len
                                          : MAX (shape.triangles->len, shape.vertices->len);
      if (fault == WG_FAULT_NONE)
        face->n_triangles = shape.triangles->len;
      else
        face->kind = WG_FACE_DROPPED;
      if (fault != WG_FAULT_NONE && geometry->n_dropped++ == 0)
        first_dropped = row, first_fault = fault;
      if (face->model == 0)
        add_to_totals (&geometry->totals, face, &shape);
    }
  if (geometry->n_dropped > 0)
    report_dropped (geometry, first_dropped, first_fault, problems);
}

WgMapGeometry *
wg_map_geometry_load (WgBsp *bsp, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  g_autoptr (WgMapGeometry) geometry = g_new0 (WgMapGeometry, 1);

  geometry->bsp = wg_bsp_ref (bsp);
  geometry->faces = g_array_new (FALSE, FALSE, sizeof (WgMapFace));
  geometry->models = g_array_new (FALSE, FALSE, sizeof (WgMapSubmodel));
  geometry->totals.bounds = WG_EMPTY_BOX;
  load_reader (&geometry->reader, bsp, problems);
  geometry->engine = geometry->reader.engine;
  wg_record_array_load (&geometry->model_records, bsp, "MODELS", "first_face|first_mesh", problems);

  g_array_set_size (geometry->faces, wg_map_geometry_get_face_records (geometry)->count);
  for (guint i = 0; i < geometry->faces->len; i++)
    g_array_index (geometry->faces, WgMapFace, i) = make_face (geometry, WG_NO_RECORD);
  read_models (geometry, problems);
  read_faces (geometry, problems, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&geometry);
}

void
wg_map_geometry_free (WgMapGeometry *geometry)
{
  g_return_if_fail (geometry != NULL);

  for (int i = 0; i < WG_READER_LUMPS; i++)
    wg_record_array_clear (&geometry->reader.lumps[i]);
  g_clear_pointer (&geometry->reader.info_materials, g_array_unref);
  g_array_unref (geometry->reader.materials);
  wg_record_array_clear (&geometry->model_records);
  g_array_unref (geometry->models);
  g_array_unref (geometry->faces);
  wg_bsp_unref (geometry->bsp);
  g_free (geometry);
}

void
wg_map_geometry_get_shape (const WgMapGeometry *geometry, guint face, WgFaceShape *shape)
{
  g_return_if_fail (geometry != NULL && face < geometry->faces->len && shape != NULL);

  WgMapFace scratch = make_face (geometry, WG_NO_RECORD);

  wg_face_shape_reset (shape);
  if (wg_map_geometry_get_face (geometry, face)->n_triangles > 0)
    read_face (geometry, face, &scratch, shape);
}

gboolean
wg_map_geometry_counts_texels (const WgMapGeometry *geometry)
{
  g_return_val_if_fail (geometry != NULL, FALSE);

  return geometry->engine != WG_MAP_QUAKE3 && geometry->engine < WG_MAP_TITANFALL;
}

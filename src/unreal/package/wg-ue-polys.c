#include "unreal/package/wg-ue-polys.h"

#include "base/wg-limits.h"

#define LEAST_POLYGON_BYTES 62

static void
read_polygon (WgReader *reader, const WgUePackage *package, WgUePolys *polys)
{
  WgUePolygon polygon = { polys->vertices->len, .record = { reader->source, reader->offset } };

  polygon.n_vertices = wg_ue_read_count (reader, "VertexCount", 12, WG_MAX_MODEL_RECORDS);
  wg_ue_read_floats (reader, "Base", 3, polygon.base.at);
  wg_ue_read_floats (reader, "Normal", 3, polygon.normal.at);
  wg_ue_read_floats (reader, "UAxis", 3, polygon.axes[0].at);
  wg_ue_read_floats (reader, "VAxis", 3, polygon.axes[1].at);
  for (int i = 0; i < polygon.n_vertices; i++)
    {
      WgUeVector vertex;

      wg_ue_read_floats (reader, "Vertex", 3, vertex.at);
      g_array_append_val (polys->vertices, vertex);
    }
  polygon.flags = wg_read_flags (reader, "Flags");
  wg_ue_read_loose_reference (reader, package, "Actor");
  polygon.texture = wg_ue_read_loose_reference (reader, package, "Texture");
  wg_ue_read_name (reader, package, "Item");
  wg_ue_read_index (reader, "Link");
  polygon.brush_polygon = wg_ue_read_index (reader, "BrushPolygon");
  polygon.pan[0] = wg_read_i16 (reader, "PanU");
  polygon.pan[1] = wg_read_i16 (reader, "PanV");
  polygon.record.size = reader->offset - polygon.record.offset;
  if (wg_reader_ok (reader))
    g_array_append_val (polys->polygons, polygon);
}

WgUePolys *
wg_ue_read_polys (WgReader *reader, const WgUePackage *package)
{
  g_return_val_if_fail (reader != NULL && package != NULL, NULL);

  WgUePolys *polys = g_new (WgUePolys, 1);
  WgField *group = wg_reader_begin (reader, "Polygons", "array");
  int count = wg_read_i32 (reader, "Count");

  *polys = (WgUePolys){ g_array_new (FALSE, FALSE, sizeof (WgUePolygon)),
                        g_array_new (FALSE, FALSE, sizeof (WgUeVector)) };
  wg_read_i32 (reader, "Capacity");
  wg_reader_check_count (reader, "Polygons", count, LEAST_POLYGON_BYTES, WG_MAX_MODEL_RECORDS);
  wg_field_set_int (group, count);
  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      wg_ue_begin_element (reader, i);
      read_polygon (reader, package, polys);
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
  return polys;
}

void
wg_ue_polys_free (WgUePolys *polys)
{
  g_return_if_fail (polys != NULL);

  g_array_unref (polys->polygons);
  g_array_unref (polys->vertices);
  g_free (polys);
}

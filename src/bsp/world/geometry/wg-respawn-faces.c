/* The meshes of Titanfall and Apex Legends: indexed triangles in one of four lumps of vertices. */
#include "bsp/world/geometry/wg-face-reader.h"

enum
{
  MESHES,
  SORTS,
  INDICES,
  POSITIONS,
  NORMALS,
  VERTICES, /* the first of four, in the order of a mesh's flags */
};

enum
{
  MESH_FIRST_INDEX,
  MESH_N_TRIANGLES,
  MESH_SORT,
  MESH_FLAGS,
};

enum
{
  SORT_MATERIAL,
  SORT_LIGHTMAP,
  SORT_FIRST_VERTEX,
};

enum
{
  VERTEX_POSITION,
  VERTEX_NORMAL,
  VERTEX_UV,
  VERTEX_LIGHT_UV,
};

#define MESH_SKY 0x6
#define MESH_TRANSLUCENT 0x10
#define MESH_VERTEX_SHIFT 9

/* Fog volumes and the like have no flag that is known, so they are told by their material. */
static gboolean
is_tool_material (const char *name)
{
  return g_ascii_strncasecmp (name, "tools", 5) == 0 && (name[5] == '/' || name[5] == '\\') &&
         g_ascii_strcasecmp (name + 6, "toolsblack") != 0;
}

static gboolean
read_vertex (const WgFaceReader *reader, const WgRecordArray *array, gint64 row, WgVertex *vertex)
{
  const WgRecordArray *positions = &reader->lumps[POSITIONS], *normals = &reader->lumps[NORMALS];
  gint64 position = wg_record_array_get (array, row, VERTEX_POSITION, 0),
         normal = wg_record_array_get (array, row, VERTEX_NORMAL, 0);

  if (!wg_record_array_has (positions, position, 1))
    return FALSE;
  wg_record_array_get_floats (positions, position, 0, vertex->position, 3);
  if (wg_record_array_has (normals, normal, 1))
    wg_record_array_get_floats (normals, normal, 0, vertex->normal, 3);
  wg_record_array_get_floats (array, row, VERTEX_UV, vertex->uv, 2);
  if (array->columns[VERTEX_LIGHT_UV] != NULL)
    wg_record_array_get_floats (array, row, VERTEX_LIGHT_UV, vertex->light_uv, 2);
  return TRUE;
}

static gboolean
read_triangles (const WgFaceReader *reader,
                const WgRecordArray *vertices,
                gint64 row,
                gint64 base,
                WgFaceShape *shape)
{
  const WgRecordArray *meshes = &reader->lumps[MESHES], *indices = &reader->lumps[INDICES];
  gint64 first = wg_record_array_get (meshes, row, MESH_FIRST_INDEX, 0),
         count = 3 * wg_record_array_get (meshes, row, MESH_N_TRIANGLES, 0);
  guint corners[3];

  if (!wg_record_array_has (indices, first, count))
    return FALSE;
  for (gint64 at = first; at < first + count; at += 3)
    {
      for (int i = 0; i < 3; i++)
        {
          gint64 record = base + wg_record_array_get (indices, at + i, 0, 0);
          WgVertex *added;

          if (!wg_record_array_has (vertices, record, 1))
            return FALSE;
          corners[i] = wg_face_shape_share_vertex (shape, record, &added);
          if (added != NULL && !read_vertex (reader, vertices, record, added))
            return FALSE;
        }
      wg_face_shape_add_triangle (shape, corners[0], corners[1], corners[2]);
    }
  return TRUE;
}

static WgFaceFault
read_face (const WgFaceReader *reader, gint64 row, WgMapFace *face, WgFaceShape *shape)
{
  const WgRecordArray *meshes = &reader->lumps[MESHES], *sorts = &reader->lumps[SORTS];
  gint64 sort = wg_record_array_get (meshes, row, MESH_SORT, 0),
         flags = wg_record_array_get (meshes, row, MESH_FLAGS, 0);
  gboolean is_empty = wg_record_array_get (meshes, row, MESH_N_TRIANGLES, 0) == 0;
  const WgRecordArray *vertices = &reader->lumps[VERTICES + (flags >> MESH_VERTEX_SHIFT & 3)];

  if (!wg_record_array_has (sorts, sort, 1))
    return WG_FAULT_INDEX;
  face->form = WG_FORM_TRIANGLES;
  face->texture_info = sort;
  face->material =
      wg_face_reader_find_material (reader, wg_record_array_get (sorts, sort, SORT_MATERIAL, 0));
  if (vertices->columns[VERTEX_LIGHT_UV] != NULL)
    face->page = MAX (wg_record_array_get (sorts, sort, SORT_LIGHTMAP, 0), WG_NO_RECORD);
  if (flags & MESH_TRANSLUCENT)
    face->opacity = 128;
  if (flags & MESH_SKY)
    face->kind = WG_FACE_SKY;
  else if (is_empty || is_tool_material (wg_face_reader_get_name (reader, face->material)))
    face->kind = WG_FACE_HIDDEN;

  if (is_empty)
    return WG_FAULT_NONE;
  if (vertices->lump != NULL && vertices->lump->type->layout == NULL)
    return WG_FAULT_UNKNOWN_VERTICES;
  return read_triangles (reader, vertices, row,
                         wg_record_array_get (sorts, sort, SORT_FIRST_VERTEX, 0), shape)
             ? WG_FAULT_NONE
             : WG_FAULT_INDEX;
}

void
wg_respawn_faces_load (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems)
{
  static const char *const names[] = { "VERTEX_LIT_FLAT", "VERTEX_LIT_BUMP", "VERTEX_UNLIT",
                                       "VERTEX_UNLIT_TS" };

  g_return_if_fail (reader != NULL && bsp != NULL);

  WgRecordArray *lumps = reader->lumps;

  reader->read = read_face;
  wg_record_array_load (&lumps[MESHES], bsp, "MESHES",
                        "first_index num_triangles material_sort flags", problems);
  wg_record_array_load (&lumps[SORTS], bsp, "MATERIAL_SORTS", "texture_data lightmap vertex_offset",
                        problems);
  wg_record_array_load (&lumps[INDICES], bsp, "MESH_INDICES", "vertex_of_sort", problems);
  wg_record_array_load (&lumps[POSITIONS], bsp, "VERTICES", "x", problems);
  wg_record_array_load (&lumps[NORMALS], bsp, "VERTEX_NORMALS", "x", problems);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    wg_record_array_load (&lumps[VERTICES + i], bsp, names[i], "position normal u lightmap_u|",
                          problems);
}

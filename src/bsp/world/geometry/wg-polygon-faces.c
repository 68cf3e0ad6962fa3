/* The faces of Quake, GoldSrc, Quake 2 and Source: convex polygons whose corners are found through
 * edges, and whose texture is projected onto them. */
#include "base/wg-text.h"
#include "bsp/world/geometry/wg-displacement.h"
#include "bsp/world/geometry/wg-face-reader.h"

enum
{
  FACES,
  INFOS,
  SURFEDGES,
  EDGES,
  VERTICES,
  DISPLACEMENTS,
  DISPLACED_VERTICES,
};

enum
{
  FACE_FIRST_SURFEDGE,
  FACE_N_EDGES,
  FACE_INFO,
  FACE_DISPLACEMENT,
};

enum
{
  INFO_AXES,
  INFO_FLAGS,
  INFO_MATERIAL,
};

#define QUAKE_SPECIAL 0x1

#define QUAKE2_SKY 0x4
#define QUAKE2_THIRD_OPAQUE 0x10
#define QUAKE2_TWO_THIRDS_OPAQUE 0x20
#define QUAKE2_UNLIT 0x3C
#define QUAKE2_HIDDEN 0x380

#define SOURCE_SKY 0x6
#define SOURCE_HIDDEN 0x3C0
#define SOURCE_BUMPED 0x800

static gboolean
is_tool_texture (const char *name)
{
  static const char *const tools[] = { "clip",   "skip", "hint",  "hintskip",  "trigger",
                                       "origin", "null", "bevel", "aaatrigger" };

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (wg_text_case_equal (name, tools[i]))
      return TRUE;
  return FALSE;
}

static void
classify_quake (const WgFaceReader *reader, guint32 flags, WgMapFace *face)
{
  face->material = wg_face_reader_find_material (
      reader, wg_record_array_get (&reader->lumps[INFOS], face->texture_info, INFO_MATERIAL, 0));

  const char *name = wg_face_reader_get_name (reader, face->material);
  if (g_ascii_strncasecmp (name, "sky", 3) == 0)
    face->kind = WG_FACE_SKY;
  else if (is_tool_texture (name))
    face->kind = WG_FACE_HIDDEN;
  if ((flags & QUAKE_SPECIAL) || name[0] == '*' || name[0] == '!')
    face->flags |= WG_FACE_FULLBRIGHT;
}

static void
classify_quake2 (const WgFaceReader *reader, guint32 flags, WgMapFace *face)
{
  face->material = wg_face_reader_find_material (
      reader, g_array_index (reader->info_materials, int, face->texture_info));
  face->kind = flags & QUAKE2_SKY      ? WG_FACE_SKY
               : flags & QUAKE2_HIDDEN ? WG_FACE_HIDDEN
                                       : WG_FACE_DRAWN;
  face->opacity = flags & QUAKE2_THIRD_OPAQUE ? 85 : flags & QUAKE2_TWO_THIRDS_OPAQUE ? 170 : 255;
  face->flags = flags & QUAKE2_UNLIT ? WG_FACE_FULLBRIGHT : 0;
}

static void
classify_source (const WgFaceReader *reader, guint32 flags, WgMapFace *face)
{
  gint64 data = wg_record_array_get (&reader->lumps[INFOS], face->texture_info, INFO_MATERIAL, 0);

  face->material = wg_face_reader_find_material (reader, data);
  face->kind = flags & SOURCE_SKY                                ? WG_FACE_SKY
               : (flags & SOURCE_HIDDEN) || data == WG_NO_RECORD ? WG_FACE_HIDDEN
                                                                 : WG_FACE_DRAWN;
  face->flags = WG_FACE_FULLBRIGHT | (flags & SOURCE_BUMPED ? WG_FACE_BUMPED : 0);
}

static gboolean
read_corners (const WgFaceReader *reader, gint64 first, gint64 count, WgFaceShape *shape)
{
  const WgRecordArray *lumps = reader->lumps;

  if (!wg_record_array_has (&lumps[SURFEDGES], first, count))
    return FALSE;
  for (gint64 i = first; i < first + count; i++)
    {
      gint64 edge = wg_record_array_get (&lumps[SURFEDGES], i, 0, 0);
      if (!wg_record_array_has (&lumps[EDGES], ABS (edge), 1))
        return FALSE;

      gint64 vertex = wg_record_array_get (&lumps[EDGES], ABS (edge), 0, edge < 0);
      if (!wg_record_array_has (&lumps[VERTICES], vertex, 1))
        return FALSE;
      wg_record_array_get_floats (&lumps[VERTICES], vertex, 0,
                                  wg_face_shape_add_vertex (shape)->position, 3);
    }
  return TRUE;
}

static void
project_texture (const WgFaceReader *reader, gint64 info, WgFaceShape *shape)
{
  float axes[8];

  wg_record_array_get_floats (&reader->lumps[INFOS], info, INFO_AXES, axes, G_N_ELEMENTS (axes));
  for (guint i = 0; i < shape->vertices->len; i++)
    {
      WgVertex *vertex = wg_face_shape_get_vertex (shape, i);

      for (gsize axis = 0; axis < 2; axis++)
        vertex->uv[axis] =
            wg_vector_dot (wg_vector (vertex->position), wg_vector (axes + 4 * axis)) +
            axes[4 * axis + 3];
    }
}

static WgFaceFault
read_face (const WgFaceReader *reader, gint64 row, WgMapFace *face, WgFaceShape *shape)
{
  const WgRecordArray *faces = &reader->lumps[FACES], *infos = &reader->lumps[INFOS];
  gboolean is_source = reader->engine == WG_MAP_SOURCE;
  gint64 info = wg_record_array_get (faces, row, FACE_INFO, 0),
         n_corners = wg_record_array_get (faces, row, FACE_N_EDGES, 0);

  if (is_source && info == WG_NO_RECORD)
    face->kind = WG_FACE_HIDDEN;
  else if (!wg_record_array_has (infos, info, 1))
    return WG_FAULT_INDEX;
  else
    {
      face->texture_info = info;
      (is_source ? classify_source
       : reader->engine == WG_MAP_QUAKE2
           ? classify_quake2
           : classify_quake) (reader, wg_record_array_get (infos, info, INFO_FLAGS, 0), face);
    }
  if (n_corners >= 0 && n_corners < 3)
    {
      face->kind = WG_FACE_HIDDEN;
      return WG_FAULT_NONE;
    }
  if (!read_corners (reader, wg_record_array_get (faces, row, FACE_FIRST_SURFEDGE, 0), n_corners,
                     shape))
    return WG_FAULT_INDEX;
  if (face->texture_info != WG_NO_RECORD)
    project_texture (reader, info, shape);

  if (is_source)
    face->displacement = wg_record_array_get (faces, row, FACE_DISPLACEMENT, 0);
  if (face->displacement != WG_NO_RECORD)
    {
      face->form = WG_FORM_DISPLACEMENT;
      return wg_displacement_apply (&reader->lumps[DISPLACEMENTS],
                                    &reader->lumps[DISPLACED_VERTICES], face->displacement, shape);
    }
  for (guint i = 1; i + 1 < n_corners; i++)
    wg_face_shape_add_triangle (shape, 0, i, i + 1);
  return WG_FAULT_NONE;
}

/* Quake 2 has no list of materials: each texture info spells out its own. */
static void
list_quake2_materials (WgFaceReader *reader)
{
  const WgRecordArray *infos = &reader->lumps[INFOS];
  g_autoptr (GHashTable) numbers = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);

  reader->material_lump = infos->lump;
  reader->info_materials = g_array_new (FALSE, FALSE, sizeof (int));
  for (int row = 0; row < infos->count; row++)
    {
      g_autofree char *name = wg_record_array_dup_text (infos, row, INFO_MATERIAL);
      int number = GPOINTER_TO_INT (g_hash_table_lookup (numbers, name)) - 1;

      if (number < 0)
        {
          number = reader->materials->len;
          g_hash_table_insert (numbers, name, GINT_TO_POINTER (number + 1));
          g_array_append_vals (reader->materials,
                               &(WgMapMaterial){ g_steal_pointer (&name), .record = row }, 1);
        }
      g_array_append_val (reader->info_materials, number);
    }
}

void
wg_polygon_faces_load (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems)
{
  g_return_if_fail (reader != NULL && bsp != NULL);

  WgRecordArray *lumps = reader->lumps;
  /* The offsets of a list of faces suit only the light that goes with it. */
  gboolean is_hdr =
      wg_bsp_find_lump (bsp, "FACES_HDR") != NULL &&
      (wg_bsp_find_lump (bsp, "LIGHTING") == NULL || wg_bsp_find_lump (bsp, "FACES") == NULL);

  reader->read = read_face;
  wg_record_array_load (&lumps[FACES], bsp, is_hdr ? "FACES_HDR" : "FACES",
                        "first_surfedge num_edges texture_info displacement|", problems);
  wg_record_array_load (&lumps[INFOS], bsp, "TEXTURE_INFO", "s flags mip_texture|texture_data|name",
                        problems);
  wg_record_array_load (&lumps[SURFEDGES], bsp, "SURFEDGES", "edge", problems);
  wg_record_array_load (&lumps[EDGES], bsp, "EDGES", "vertices", problems);
  wg_record_array_load (&lumps[VERTICES], bsp, "VERTICES", "x", problems);
  wg_displacement_load (&lumps[DISPLACEMENTS], &lumps[DISPLACED_VERTICES], bsp, problems);
  if (reader->engine == WG_MAP_QUAKE2)
    list_quake2_materials (reader);
}

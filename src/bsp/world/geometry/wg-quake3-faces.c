/* The faces of Quake 3 and its heirs: lists of triangles, and patches of quadratic Bézier pieces.
 */
#include "base/wg-limits.h"
#include "bsp/world/geometry/wg-face-reader.h"

enum
{
  FACES,
  TEXTURES = 2,
  VERTICES,
  INDICES,
};

enum
{
  FACE_TEXTURE,
  FACE_TYPE,
  FACE_VERTICES, /* the first, and then how many */
  FACE_INDICES,  /* likewise */
  FACE_LIGHTMAP,
  FACE_PATCH_SIZE,
};

enum
{
  VERTEX_POSITION,
  VERTEX_UV,
  VERTEX_LIGHT_UV,
  VERTEX_COLOUR,
};

#define TYPE_POLYGON 1
#define TYPE_PATCH 2
#define TYPE_MESH 3
#define SURFACE_SKY 0x4
#define SURFACE_NO_DRAW 0x80

/* Every piece is cut into as many cells each way, so that neighbours meet without cracks. */
#define STEPS 8

static void
read_vertex (const WgRecordArray *vertices, gint64 row, WgVertex *vertex)
{
  wg_record_array_get_floats (vertices, row, VERTEX_POSITION, vertex->position, 3);
  wg_record_array_get_floats (vertices, row, VERTEX_UV, vertex->uv, 2);
  wg_record_array_get_floats (vertices, row, VERTEX_LIGHT_UV, vertex->light_uv, 2);
  vertex->colour = WG_RGB (wg_record_array_get (vertices, row, VERTEX_COLOUR, 0),
                           wg_record_array_get (vertices, row, VERTEX_COLOUR, 1),
                           wg_record_array_get (vertices, row, VERTEX_COLOUR, 2));
}

static WgFaceFault
read_triangles (const WgFaceReader *reader, gint64 row, WgFaceShape *shape)
{
  const WgRecordArray *lumps = reader->lumps;
  gint64 base = wg_record_array_get (&lumps[FACES], row, FACE_VERTICES, 0),
         first = wg_record_array_get (&lumps[FACES], row, FACE_INDICES, 0),
         count = wg_record_array_get (&lumps[FACES], row, FACE_INDICES, 1);
  guint corners[3];

  if (count != 0 && !wg_record_array_has (&lumps[INDICES], first, count))
    return WG_FAULT_INDEX;
  for (gint64 i = 0; i < count - count % 3; i++)
    {
      gint64 record = base + wg_record_array_get (&lumps[INDICES], first + i, 0, 0);
      WgVertex *added;

      if (!wg_record_array_has (&lumps[VERTICES], record, 1))
        return WG_FAULT_INDEX;
      corners[i % 3] = wg_face_shape_share_vertex (shape, record, &added);
      if (added != NULL)
        read_vertex (&lumps[VERTICES], record, added);
      if (i % 3 == 2)
        wg_face_shape_add_triangle (shape, corners[0], corners[1], corners[2]);
    }
  return WG_FAULT_NONE;
}

static WgVertex
evaluate (const WgVertex controls[9], double a, double b)
{
  const double down[] = { (1 - a) * (1 - a), 2 * a * (1 - a), a * a },
               across[] = { (1 - b) * (1 - b), 2 * b * (1 - b), b * b };
  WgVector position = { 0 }, colour = { 0 };
  double uv[2] = { 0 }, light_uv[2] = { 0 };

  for (int i = 0; i < 9; i++)
    {
      const WgVertex *control = &controls[i];
      double weight = down[i / 3] * across[i % 3];
      WgColour own = control->colour;

      position = wg_vector_add_scaled (position, wg_vector (control->position), weight);
      colour = wg_vector_add_scaled (
          colour, (WgVector){ WG_RED (own), WG_GREEN (own), WG_BLUE (own) }, weight);
      for (int axis = 0; axis < 2; axis++)
        {
          uv[axis] += control->uv[axis] * weight;
          light_uv[axis] += control->light_uv[axis] * weight;
        }
    }
  return (WgVertex){ { position.x, position.y, position.z },
                     { uv[0], uv[1] },
                     .light_uv = { light_uv[0], light_uv[1] },
                     .colour = WG_RGB (lrint (colour.x), lrint (colour.y), lrint (colour.z)) };
}

/* `first` is the piece's first control point, in a grid that is `width` across. */
static void
add_piece (const WgRecordArray *vertices, gint64 first, gint64 width, WgFaceShape *shape)
{
  WgVertex controls[9];

  for (int i = 0; i < 9; i++)
    read_vertex (vertices, first + i / 3 * width + i % 3, &controls[i]);
  for (int i = 0; i <= STEPS; i++)
    for (int j = 0; j <= STEPS; j++)
      {
        guint here = shape->vertices->len, below = here + STEPS + 1;

        *wg_face_shape_add_vertex (shape) =
            evaluate (controls, (double) i / STEPS, (double) j / STEPS);
        if (i == STEPS || j == STEPS)
          continue;
        wg_face_shape_add_triangle (shape, here, below, here + 1);
        wg_face_shape_add_triangle (shape, here + 1, below, below + 1);
      }
}

static WgFaceFault
read_patch (const WgFaceReader *reader, gint64 row, WgFaceShape *shape)
{
  const WgRecordArray *faces = &reader->lumps[FACES], *vertices = &reader->lumps[VERTICES];
  gint64 first = wg_record_array_get (faces, row, FACE_VERTICES, 0),
         width = wg_record_array_get (faces, row, FACE_PATCH_SIZE, 0),
         height = wg_record_array_get (faces, row, FACE_PATCH_SIZE, 1);

  if (width % 2 != 1 || height % 2 != 1 ||
      width * height > wg_record_array_get (faces, row, FACE_VERTICES, 1))
    return WG_FAULT_PATCH;
  if (!wg_record_array_has (vertices, first, width * height))
    return WG_FAULT_INDEX;
  if ((width / 2) * (height / 2) * 2 * STEPS * STEPS > WG_MAX_MAP_TRIANGLES)
    return WG_FAULT_TOO_MANY;
  for (gint64 y = 0; y + 2 < height; y += 2)
    for (gint64 x = 0; x + 2 < width; x += 2)
      add_piece (vertices, first + y * width + x, width, shape);
  return WG_FAULT_NONE;
}

static WgFaceFault
read_face (const WgFaceReader *reader, gint64 row, WgMapFace *face, WgFaceShape *shape)
{
  const WgRecordArray *faces = &reader->lumps[FACES], *textures = &reader->lumps[TEXTURES];
  gint64 texture = wg_record_array_get (faces, row, FACE_TEXTURE, 0),
         type = wg_record_array_get (faces, row, FACE_TYPE, 0);

  if (!wg_record_array_has (textures, texture, 1))
    return WG_FAULT_INDEX;

  gint64 flags = wg_record_array_get (textures, texture, 0, 0);
  WgFaceFault fault = WG_FAULT_NONE;
  face->material = wg_face_reader_find_material (reader, texture);
  face->page = MAX (wg_record_array_get (faces, row, FACE_LIGHTMAP, 0), WG_NO_RECORD);
  face->form = type == TYPE_PATCH ? WG_FORM_PATCH : WG_FORM_TRIANGLES;
  if (type == TYPE_PATCH)
    fault = read_patch (reader, row, shape);
  else if (type == TYPE_POLYGON || type == TYPE_MESH)
    fault = read_triangles (reader, row, shape);
  if (flags & SURFACE_SKY)
    face->kind = WG_FACE_SKY;
  else if ((flags & SURFACE_NO_DRAW) || shape->triangles->len == 0)
    face->kind = WG_FACE_HIDDEN;
  return fault;
}

void
wg_quake3_faces_load (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems)
{
  g_return_if_fail (reader != NULL && bsp != NULL);

  WgRecordArray *lumps = reader->lumps;

  reader->read = read_face;
  wg_record_array_load (&lumps[FACES], bsp, "FACES",
                        "texture type first_vertex first_index lightmap|lightmaps patch_size",
                        problems);
  wg_record_array_load (&lumps[TEXTURES], bsp, "TEXTURES", "flags", problems);
  wg_record_array_load (&lumps[VERTICES], bsp, "VERTICES",
                        "position u lightmap_u|lightmap_uvs red|colours", problems);
  wg_record_array_load (&lumps[INDICES], bsp, "INDICES", "vertex_of_face", problems);
}

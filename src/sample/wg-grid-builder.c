/* The faces of Quake 3, Titanfall and Apex, as grids of vertices. Their one page of light lies over
 * the whole map, as seen from above. */
#include "model/wg-space.h"
#include "sample/wg-bytes.h"
#include "sample/wg-face-writers.h"

#define QUAKE3_GAIN 4
#define QUAKE3_POLYGON 1
#define QUAKE3_PATCH 2
#define RESPAWN_LIT_BUMP 0x200
#define RESPAWN_FULL_SCALE 8

typedef struct
{
  WgLumpWriter *writer;
  const WgWorldPlan *world;
  WgBox box;
} Grids;

static Grids
measure (WgLumpWriter *writer, const WgWorldPlan *world)
{
  Grids grids = { writer, world, WG_EMPTY_BOX };

  for (guint i = 0; i < 4 * world->n_faces; i++)
    wg_box_add (&grids.box, wg_face_plan_get_point (&world->faces[i / 4], NULL, i & 1, i >> 1 & 1));
  grids.box.maxs = wg_vector_add (grids.box.maxs, (WgVector){ 1, 1 });
  return grids;
}

static WgColour
light_texel (const Grids *grids, int texel, int side)
{
  int column = texel % side, row = texel / side;
  WgVector size = wg_vector_subtract (grids->box.maxs, grids->box.mins),
           point = { grids->box.mins.x + size.x * (column + 0.5) / side,
                     grids->box.mins.y + size.y * (row + 0.5) / side };

  point.z = grids->world->height != NULL ? grids->world->height (point.x, point.y) : 0;
  return grids->world->light (point, (WgVector){ 0, 0, 1 });
}

/* Appends a vertex with its coordinates, and returns its position. */
static WgVector
add_vertex (
    const Grids *grids, const char *lump, const WgFacePlan *face, double across, double down)
{
  const WgMaterialPlan *material = &grids->world->materials[face->material];
  WgVector at = wg_face_plan_get_point (face, grids->world, across, down),
           size = wg_vector_subtract (grids->box.maxs, grids->box.mins);
  double scale = grids->world->texels_a_unit;

  wg_lump_writer_add (grids->writer, lump);
  wg_lump_writer_set (
      grids->writer, lump, "u",
      across * wg_vector_length (wg_face_plan_get_edge (face, 0)) * scale / material->width,
      down * wg_vector_length (wg_face_plan_get_edge (face, 1)) * scale / material->height);
  for (int i = 0; i < 2; i++)
    wg_lump_writer_set (grids->writer, lump, i == 0 ? "lightmap_u" : "lightmap_uvs",
                        (at.x - grids->box.mins.x) / size.x, (at.y - grids->box.mins.y) / size.y);
  return at;
}

static void
add_indices (WgLumpWriter *writer, const char *lump, const char *column, int cells)
{
  const int corners[] = { 0, 1, cells + 2, 0, cells + 2, cells + 1 };

  for (int cell = 0; cell < cells * cells; cell++)
    for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
      {
        int vertex = cell + cell / cells + corners[i];

        wg_lump_writer_add (writer, lump);
        wg_lump_writer_set (writer, lump, column, vertex);
      }
}

/* Each face has a texture record of its own, since that is where its flags are. */
static void
add_quake3_face (const Grids *grids, const WgFacePlan *face)
{
  WgLumpWriter *writer = grids->writer;
  int side = face->cells > 0 ? 3 : 2, page = grids->world->light != NULL ? 0 : -1;

  wg_lump_writer_add (writer, "FACES");
  wg_lump_writer_set (writer, "FACES", "texture", wg_lump_writer_count (writer, "TEXTURES"), -1,
                      face->cells > 0 ? QUAKE3_PATCH : QUAKE3_POLYGON,
                      wg_lump_writer_count (writer, "VERTICES"), side * side,
                      wg_lump_writer_count (writer, "INDICES"), face->cells > 0 ? 0 : 6);
  wg_lump_writer_set (writer, "FACES", "lightmap", page);
  wg_lump_writer_set (writer, "FACES", "lightmaps", page, -1, -1, -1);
  wg_lump_writer_set (writer, "FACES", "patch_size", side, side);
  wg_lump_writer_add (writer, "TEXTURES");
  wg_lump_writer_set_text (writer, "TEXTURES", "name",
                           grids->world->materials[face->material].name);
  wg_lump_writer_set (writer, "TEXTURES", "flags", face->flags);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        /* The rows of a patch run upwards, as seen from its front. */
        WgVector at = add_vertex (grids, "VERTICES", face, x / (side - 1.0),
                                  face->cells > 0 ? 1 - y / 2.0 : y);

        wg_lump_writer_set (writer, "VERTICES", "position", WG_XYZ (at));
        wg_lump_writer_set (writer, "VERTICES", "red", 32, 32, 32, 255);
      }
  if (face->cells == 0)
    add_indices (writer, "INDICES", "vertex_of_face", 1);
}

void
wg_quake3_world_write (WgLumpWriter *writer, const WgWorldPlan *world)
{
  Grids grids = measure (writer, world);

  for (guint i = 0; i < world->n_faces; i++)
    add_quake3_face (&grids, &world->faces[i]);
  if (world->light == NULL)
    return;

  GByteArray *page = wg_lump_writer_get_bytes (writer, "LIGHTMAPS");
  wg_lump_writer_add (writer, "LIGHTMAPS");
  for (int i = 0, side = (int) lrint (sqrt (page->len / 3.0)); i < side * side; i++)
    for (int channel = 0; channel < 3; channel++)
      page->data[3 * i + channel] =
          (light_texel (&grids, i, side) >> 8 * channel & 255) / QUAKE3_GAIN;
}

static void
add_mesh (const Grids *grids, const WgFacePlan *face)
{
  WgLumpWriter *writer = grids->writer;
  int cells = MAX (face->cells, 1);
  double normal = wg_lump_writer_add (writer, "VERTEX_NORMALS");
  WgVector way = wg_face_plan_get_normal (face);

  wg_lump_writer_set (writer, "VERTEX_NORMALS", "x", WG_XYZ (way));
  wg_lump_writer_add (writer, "MESHES");
  wg_lump_writer_set (writer, "MESHES", "first_index",
                      wg_lump_writer_count (writer, "MESH_INDICES"), 2 * cells * cells);
  wg_lump_writer_set (writer, "MESHES", "material_sort",
                      wg_lump_writer_count (writer, "MATERIAL_SORTS"),
                      face->flags | RESPAWN_LIT_BUMP);
  wg_lump_writer_add (writer, "MATERIAL_SORTS");
  wg_lump_writer_set (writer, "MATERIAL_SORTS", "texture_data", face->material,
                      grids->world->light != NULL ? 0 : -1, -1, (cells + 1) * (cells + 1) - 1,
                      wg_lump_writer_count (writer, "VERTEX_LIT_BUMP"));
  for (int y = 0; y <= cells; y++)
    for (int x = 0; x <= cells; x++)
      {
        WgVector at =
            add_vertex (grids, "VERTEX_LIT_BUMP", face, (double) x / cells, (double) y / cells);
        double position = wg_lump_writer_add (writer, "VERTICES");

        wg_lump_writer_set (writer, "VERTEX_LIT_BUMP", "position", position, normal);
        wg_lump_writer_set (writer, "VERTICES", "x", WG_XYZ (at));
      }
  add_indices (writer, "MESH_INDICES", "vertex_of_sort", cells);
}

/* A page is two images, of which the second is not light. */
void
wg_respawn_world_write (WgLumpWriter *writer, const WgWorldPlan *world)
{
  Grids grids = measure (writer, world);
  int side = world->page_side;
  guint32 scale = RESPAWN_FULL_SCALE * MAX (world->page_gain, 1) - 1;

  for (guint i = 0; i < world->n_faces; i++)
    add_mesh (&grids, &world->faces[i]);
  if (world->light == NULL)
    return;

  GByteArray *page = wg_lump_writer_get_bytes (writer, "LIGHTMAP_DATA_SKY");
  wg_lump_writer_add (writer, "LIGHTMAP_HEADERS");
  wg_lump_writer_set (writer, "LIGHTMAP_HEADERS", "width", side, side);
  for (int i = 0; i < 2 * side * side; i++)
    wg_bytes_put_u32 (page, i < side * side
                                ? (light_texel (&grids, i, side) & ~WG_OPAQUE) | scale << 24
                                : WG_RGB (127, 127, 127));
}

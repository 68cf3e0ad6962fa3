/* The faces of Quake, GoldSrc, Quake 2 and Source. Each has a texture info of its own, whose axes
 * run along its edges from its top left corner. */
#include "sample/wg-bytes.h"
#include "sample/wg-face-writers.h"

#define TEXELS_A_SAMPLE 16
#define NO_STYLE 255

typedef struct
{
  WgLumpWriter *writer;
  const WgWorldPlan *world;
  const WgFacePlan *face;
  double spans[2]; /* in samples */
  int size[2];
} Polygon;

static void
write_edges (const Polygon *polygon)
{
  WgLumpWriter *writer = polygon->writer;
  guint first = wg_lump_writer_count (writer, "VERTICES");

  wg_lump_writer_set (writer, "FACES", "first_surfedge", wg_lump_writer_count (writer, "SURFEDGES"),
                      4);
  for (guint i = 0; i < 4; i++)
    {
      WgVector corner = wg_face_plan_get_point (polygon->face, NULL, i == 1 || i == 2, i >= 2);
      /* Every other edge is stored the other way round, and so has a negative number. */
      guint ends[] = { first + i, first + (i + 1) % 4 };
      double edge = wg_lump_writer_add (writer, "EDGES");

      wg_lump_writer_add (writer, "VERTICES");
      wg_lump_writer_set (writer, "VERTICES", "x", WG_XYZ (corner));
      wg_lump_writer_set (writer, "EDGES", "vertices", ends[i % 2], ends[1 - i % 2]);
      wg_lump_writer_add (writer, "SURFEDGES");
      wg_lump_writer_set (writer, "SURFEDGES", "edge", i % 2 ? -edge : edge);
    }
}

static void
write_info (const Polygon *polygon)
{
  static const char *const names[] = { "s", "t", "lightmap_s", "lightmap_t" };
  WgLumpWriter *writer = polygon->writer;
  const WgFacePlan *face = polygon->face;

  wg_lump_writer_set (writer, "FACES", "texture_info",
                      wg_lump_writer_count (writer, "TEXTURE_INFO"));
  wg_lump_writer_add (writer, "TEXTURE_INFO");
  for (int i = 0; i < 4; i++)
    {
      WgVector axis =
          wg_vector_scale (wg_vector_unit (wg_face_plan_get_edge (face, i % 2)),
                           polygon->world->texels_a_unit / (i < 2 ? 1 : TEXELS_A_SAMPLE));

      wg_lump_writer_set (writer, "TEXTURE_INFO", names[i], WG_XYZ (axis),
                          -wg_vector_dot (axis, face->corners[0]));
    }
  wg_lump_writer_set (writer, "TEXTURE_INFO", "flags", face->flags);
  wg_lump_writer_set (writer, "TEXTURE_INFO", "mip_texture", face->material);
  wg_lump_writer_set (writer, "TEXTURE_INFO", "texture_data", face->material);
  wg_lump_writer_set (writer, "TEXTURE_INFO", "next_frame", -1);
  wg_lump_writer_set_text (writer, "TEXTURE_INFO", "name",
                           polygon->world->materials[face->material].name);
}

/* Source's light is linear, and Quake's and Quake 2's is stored at half its brightness. */
static void
put_sample (GByteArray *lump, const WgBspFamily *family, WgColour light)
{
  gboolean is_goldsrc = family->textures == WG_MIPTEX_WITH_PALETTE,
           is_grey = family->style == WG_BSP_STYLE_QUAKE && !is_goldsrc;

  for (int shift = 0; shift < (is_grey ? 8 : 24); shift += 8)
    {
      int channel = (int) (light >> shift & 255);

      wg_bytes_put_u8 (lump, family->style == WG_BSP_STYLE_SOURCE
                                 ? lrint (255 * pow (channel / 255.0, 2.2))
                             : is_goldsrc ? channel
                                          : channel / 2);
    }
  if (family->style == WG_BSP_STYLE_SOURCE)
    wg_bytes_put_u8 (lump, 0);
}

static void
write_light (const Polygon *polygon)
{
  WgLumpWriter *writer = polygon->writer;
  GByteArray *lump = wg_lump_writer_get_bytes (writer, "LIGHTING");
  gboolean is_lit = polygon->world->light != NULL;

  wg_lump_writer_set (writer, "FACES", "styles", is_lit ? 0 : NO_STYLE, NO_STYLE, NO_STYLE,
                      NO_STYLE);
  wg_lump_writer_set (writer, "FACES", "light_offset", is_lit ? (double) lump->len : -1);
  wg_lump_writer_set (writer, "FACES", "lightmap_size", polygon->size[0] - 1, polygon->size[1] - 1);
  for (int y = 0; is_lit && y < polygon->size[1]; y++)
    for (int x = 0; x < polygon->size[0]; x++)
      put_sample (lump, writer->family,
                  polygon->world->light (wg_face_plan_get_point (polygon->face, polygon->world,
                                                                 fmin (x / polygon->spans[0], 1),
                                                                 fmin (y / polygon->spans[1], 1)),
                                         wg_face_plan_get_normal (polygon->face)));
}

/* The first index of a displacement runs towards its second corner, which is across. */
static void
write_displacement (const Polygon *polygon)
{
  WgLumpWriter *writer = polygon->writer;
  const WgFacePlan *face = polygon->face;

  wg_lump_writer_set (writer, "FACES", "displacement",
                      wg_lump_writer_count (writer, "DISPLACEMENT_INFO"));
  wg_lump_writer_add (writer, "DISPLACEMENT_INFO");
  wg_lump_writer_set (writer, "DISPLACEMENT_INFO", "start", WG_XYZ (face->corners[0]),
                      wg_lump_writer_count (writer, "DISPLACEMENT_VERTICES"), 0,
                      g_bit_storage (face->cells) - 1);
  for (int i = 0; i <= face->cells; i++)
    for (int j = 0; j <= face->cells; j++)
      {
        double across = (double) i / face->cells, down = (double) j / face->cells;

        wg_lump_writer_add (writer, "DISPLACEMENT_VERTICES");
        wg_lump_writer_set (writer, "DISPLACEMENT_VERTICES", "direction", 0, 0, 1,
                            wg_face_plan_get_point (face, polygon->world, across, down).z -
                                wg_face_plan_get_point (face, NULL, across, down).z);
      }
}

void
wg_polygon_world_write (WgLumpWriter *writer, const WgWorldPlan *world)
{
  /* The first edge has no negative, so no face uses it. */
  wg_lump_writer_add (writer, "EDGES");
  for (const WgFacePlan *face = world->faces; face < world->faces + world->n_faces; face++)
    {
      Polygon polygon = { writer, world, face };
      WgVector normal = wg_face_plan_get_normal (face);

      for (int i = 0; i < 2; i++)
        {
          polygon.spans[i] = wg_vector_length (wg_face_plan_get_edge (face, i)) *
                             world->texels_a_unit / TEXELS_A_SAMPLE;
          polygon.size[i] = (int) ceil (polygon.spans[i]) + 1;
        }
      wg_lump_writer_add (writer, "FACES");
      wg_lump_writer_set (writer, "FACES", "plane", wg_lump_writer_count (writer, "PLANES"));
      wg_lump_writer_set (writer, "FACES", "displacement", -1, -1);
      wg_lump_writer_set (writer, "FACES", "original_face", -1);
      wg_lump_writer_add (writer, "PLANES");
      wg_lump_writer_set (writer, "PLANES", "normal", WG_XYZ (normal),
                          wg_vector_dot (normal, face->corners[0]));
      write_edges (&polygon);
      write_info (&polygon);
      write_light (&polygon);
      if (face->cells > 0 && writer->family->style == WG_BSP_STYLE_SOURCE)
        write_displacement (&polygon);
    }
}

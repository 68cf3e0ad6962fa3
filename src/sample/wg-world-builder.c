#include "sample/wg-world-builder.h"

#include "sample/wg-bytes.h"
#include "sample/wg-face-writers.h"

#define MIPTEX_NAME_BYTES 16
#define MIPTEX_HEADER_BYTES 40
#define MIPTEX_MIPS 4

static void
put_miptex (GByteArray *lump, const WgMaterialPlan *material, gboolean has_palette)
{
  const WgImage *picture = material->picture;
  char name[MIPTEX_NAME_BYTES] = { 0 };
  guint offset = MIPTEX_HEADER_BYTES;

  g_strlcpy (name, material->name, sizeof name);
  g_byte_array_append (lump, (const guint8 *) name, sizeof name);
  wg_bytes_put_u32 (lump, material->width);
  wg_bytes_put_u32 (lump, material->height);
  for (int mip = 0; mip < MIPTEX_MIPS; offset += material->width * material->height >> 2 * mip++)
    wg_bytes_put_u32 (lump, picture != NULL ? offset : 0);
  if (picture == NULL)
    return;
  for (int step = 1; step < 1 << MIPTEX_MIPS; step *= 2)
    for (int y = 0; y < picture->height; y += step)
      for (int x = 0; x < picture->width; x += step)
        wg_bytes_put_u8 (lump, picture->indices[y * picture->width + x]);
  if (!has_palette)
    return;
  wg_bytes_put_u16 (lump, WG_PALETTE_SIZE);
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    g_byte_array_append (lump, (const guint8 *) &picture->palette[i], 3);
  wg_bytes_put_u16 (lump, 0);
}

static void
write_miptexes (WgLumpWriter *writer, const WgWorldPlan *world)
{
  GByteArray *lump = wg_lump_writer_get_bytes (writer, "MIP_TEXTURES");

  wg_bytes_put_u32 (lump, world->n_materials);
  wg_bytes_put_zeros (lump, 4 * world->n_materials);
  for (guint i = 0; i < world->n_materials; i++)
    {
      wg_bytes_patch_u32 (lump, 4 + 4 * i, lump->len);
      put_miptex (lump, &world->materials[i], writer->family->textures == WG_MIPTEX_WITH_PALETTE);
    }
}

static void
write_texture_data (WgLumpWriter *writer, const WgWorldPlan *world)
{
  gboolean has_table = wg_lump_writer_find (writer, "TEXTURE_DATA_STRING_TABLE") != WG_NO_LUMP;
  GByteArray *names =
      wg_lump_writer_get_bytes (writer, has_table ? "TEXTURE_DATA_STRING_DATA" : "SURFACE_NAMES");

  for (guint i = 0; i < world->n_materials; i++)
    {
      const WgMaterialPlan *material = &world->materials[i];

      wg_lump_writer_add (writer, "TEXTURE_DATA");
      wg_lump_writer_set (writer, "TEXTURE_DATA", "name", has_table ? i : names->len,
                          material->width, material->height);
      if (has_table)
        {
          wg_lump_writer_add (writer, "TEXTURE_DATA_STRING_TABLE");
          wg_lump_writer_set (writer, "TEXTURE_DATA_STRING_TABLE", "name", names->len);
        }
      g_byte_array_append (names, (const guint8 *) material->name, strlen (material->name) + 1);
    }
}

static void
write_models (WgLumpWriter *writer, const WgWorldPlan *world)
{
  for (guint first = 0, end; first < world->n_faces; first = end)
    {
      for (end = first;
           end < world->n_faces && world->faces[end].model == world->faces[first].model;)
        end++;
      wg_lump_writer_add (writer, "MODELS");
      wg_lump_writer_set (writer, "MODELS", "first_face", first, end - first);
      wg_lump_writer_set (writer, "MODELS", "first_mesh", first, end - first);
    }
}

void
wg_world_build (WgBspPlan *plan, const WgWorldPlan *world)
{
  g_return_if_fail (plan != NULL && world != NULL);

  WgLumpWriter writer = wg_lump_writer_start (plan);

  if (world->entities != NULL)
    g_byte_array_append (wg_lump_writer_get_bytes (&writer, "ENTITIES"),
                         (const guint8 *) world->entities, strlen (world->entities) + 1);
  if (writer.family->style == WG_BSP_STYLE_QUAKE)
    write_miptexes (&writer, world);
  else if (writer.family->style != WG_BSP_STYLE_ID)
    write_texture_data (&writer, world);
  write_models (&writer, world);
  if (writer.family->style == WG_BSP_STYLE_RESPAWN)
    wg_respawn_world_write (&writer, world);
  else if (wg_lump_writer_find (&writer, "SURFEDGES") == WG_NO_LUMP)
    wg_quake3_world_write (&writer, world);
  else
    wg_polygon_world_write (&writer, world);
  wg_lump_writer_finish (&writer);
}

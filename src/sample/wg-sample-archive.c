#include "sample/wg-sample-archive.h"

#include "image/wg-resample.h"
#include "sample/wg-archive-builder.h"
#include "sample/wg-paint.h"
#include "sample/wg-picture-builder.h"
#include "sample/wg-quantise.h"

#define SIDE 64
#define N_MIPS 7

static const struct
{
  const char *name;
  WgImage *(*paint) (void);
} walls[] = {
  { "textures/yard/ashlar.wal", wg_paint_stone_wall },
  { "textures/yard/bricks.wal", wg_paint_bricks },
  { "textures/yard/cobbles.wal", wg_paint_cobbles },
  { "textures/yard/grass.wal", wg_paint_grass },
  { "textures/yard/planks.wal", wg_paint_planks },
  { "textures/baths/marble.wal", wg_paint_marble },
  { "textures/baths/mosaic.wal", wg_paint_pool_floor },
  { "textures/baths/tiles.wal", wg_paint_tiles },
};

#define N_WALLS ((int) G_N_ELEMENTS (walls))

static const char material[] = "// A rune that glows and fades.\r\n"
                               "\"UnlitGeneric\"\r\n"
                               "{\r\n"
                               "\t\"$basetexture\" \"signs/rune\"\r\n"
                               "\t\"$nocull\" 1\r\n"
                               "}\r\n";

static GBytes *
build_rune (void)
{
  GByteArray *texels = g_byte_array_new ();
  WgImage *frames[] = { wg_paint_beacon (0, 2), wg_paint_beacon (1, 2) };

  for (int mip = N_MIPS - 1; mip >= 0; mip--)
    for (gsize i = 0; i < G_N_ELEMENTS (frames); i++)
      {
        g_autoptr (WgImage) small = wg_resample (frames[i], SIDE >> mip, SIDE >> mip);

        g_byte_array_append (texels, (const guint8 *) small->colours,
                             wg_image_count_texels (small) * sizeof (WgColour));
      }
  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++)
    wg_image_unref (frames[i]);

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (texels);
  return wg_vtf_build (&(WgVtfPlan){ 4, 0, SIDE, SIDE, N_MIPS, G_N_ELEMENTS (frames) }, bytes);
}

/* The textures stand one below another, so that they get one palette. */
static WgImage *
paint_sheet (void)
{
  g_autoptr (WgImage) sheet = wg_image_new_rgba (SIDE, SIDE * N_WALLS);

  for (int i = 0; i < N_WALLS; i++)
    {
      g_autoptr (WgImage) large = walls[i].paint ();

      wg_resample_into (
          large,
          &(WgImage){ .width = SIDE, SIDE, .colours = sheet->colours + (gsize) i * SIDE * SIDE });
    }
  return wg_quantise (sheet);
}

GBytes *
wg_sample_archive_build (void)
{
  g_autoptr (WgImage) sheet = paint_sheet (), chart = wg_image_new_indexed (16, 16, sheet->palette);
  WgPackedFile files[N_WALLS + 4] = { { NULL } };

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    chart->indices[i] = i;
  for (int i = 0; i < N_WALLS; i++)
    files[i] = (WgPackedFile){
      walls[i].name,
      wg_wal_build (walls[i].name + strlen ("textures/"),
                    &(WgImage){ .width = SIDE, SIDE, sheet->indices + (gsize) i * SIDE * SIDE })
    };
  files[N_WALLS] = (WgPackedFile){ "pics/colormap.pcx", wg_pcx_build (chart) };
  files[N_WALLS + 1] = (WgPackedFile){ "materials/signs/rune.vtf", build_rune () };
  files[N_WALLS + 2] = (WgPackedFile){ "materials/signs/rune.vmt",
                                       g_bytes_new_static (material, strlen (material)) };

  GBytes *archive = wg_pak_build (files);
  for (const WgPackedFile *file = files; file->name != NULL; file++)
    g_bytes_unref (file->data);
  return archive;
}

/* Writes the sample game into the folder that it is given. It runs at build time. */
#include "base/output/wg-output.h"
#include "base/wg-limits.h"
#include "image/png/wg-png.h"
#include "sample/wg-baths.h"
#include "sample/wg-elements.h"
#include "sample/wg-island.h"
#include "sample/wg-keep.h"
#include "sample/wg-noise.h"
#include "sample/wg-paint.h"
#include "sample/wg-quantise.h"
#include "sample/wg-sample-archive.h"
#include "sample/wg-sample-classes.h"
#include "sample/wg-sample-pack.h"
#include "sample/wg-showroom.h"
#include "sample/wg-texture-builder.h"
#include "scenes/nova/wg-obj.h"

#include <stdlib.h>

#define VERSION 69

typedef struct
{
  const char *package;
  const char *path;
  WgImage *(*paint) (void);
  gboolean masked;
  gboolean has_detail;
} Painting;

static const Painting paintings[] = {
  { "Courtyard", "Floor.Cobbles", wg_paint_cobbles, FALSE, TRUE },
  { "Courtyard", "Wall.Ashlar", wg_paint_stone_wall, FALSE, TRUE },
  { "Courtyard", "Wall.Bricks", wg_paint_bricks, FALSE, TRUE },
  { "Courtyard", "Floor.Planks", wg_paint_planks },
  { "Courtyard", "Trim.Grate", wg_paint_grate, TRUE },
  { "Courtyard", "Trim.Banner", wg_paint_banner, TRUE },
  { "Bathhouse", "Wall.GlazedTiles", wg_paint_tiles, FALSE, TRUE },
  { "Bathhouse", "Floor.Marble", wg_paint_marble },
  { "Bathhouse", "Floor.Mosaic", wg_paint_pool_floor },
  { "Garden", "Plants.Ivy", wg_paint_ivy, TRUE },
  { "Garden", "Plants.Fern", wg_paint_fern, TRUE },
  { "Garden", "Ground.Grass", wg_paint_grass },
  { "Detail", "Grain", wg_paint_grain },
};

static const char *folder;

/* Takes ownership of `bytes`. */
static void
save (const char *relative, GBytes *bytes)
{
  g_autofree char *path = g_build_filename (folder, relative, NULL);
  g_autoptr (GError) error = NULL;

  if (!wg_output_save (path, bytes, &error))
    {
      g_printerr ("%s\n", error->message);
      exit (EXIT_FAILURE);
    }
  g_bytes_unref (bytes);
}

static void
add_painting (WgPackageBuilder *builder, const Painting *painting)
{
  g_autoptr (WgImage) rgba = painting->paint ();
  g_autoptr (WgImage) image = wg_quantise (rgba);
  int reference = wg_package_builder_declare (builder, "Texture", painting->path);
  const char *dot = strrchr (painting->path, '.');
  g_autofree char *palette_path =
      g_strconcat ("Palettes.", dot != NULL ? dot + 1 : painting->path, NULL);
  int palette =
      wg_package_builder_add_palette (builder, palette_path, image->palette, WG_PALETTE_SIZE);

  wg_package_builder_begin_texture (builder, reference, image->width, image->height, palette);
  if (painting->has_detail)
    wg_package_builder_add_object (builder, "DetailTexture",
                                   wg_package_builder_import (builder, "Texture", "Detail.Grain"));
  if (g_str_equal (painting->package, "Detail"))
    wg_package_builder_add_float (builder, "DrawScale", 0.25F);
  wg_package_builder_end_texture (builder, image, painting->masked, WG_MAX_MIPS);
}

static void
save_texture_package (const char *name)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (VERSION);
  g_autofree char *relative = g_strdup_printf ("Textures/%s.utx", name);

  for (gsize i = 0; i < G_N_ELEMENTS (paintings); i++)
    if (g_str_equal (paintings[i].package, name))
      add_painting (builder, &paintings[i]);
  save (relative, wg_package_builder_finish (builder));
}

static void
save_package (const char *relative, void (*fill) (WgPackageBuilder *builder))
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (VERSION);

  fill (builder);
  save (relative, wg_package_builder_finish (builder));
}

/* Takes over RGBA. */
static int
add_material (WgPackageBuilder *builder,
              const char *path,
              WgImage *rgba,
              const WgAttachments *attachments)
{
  g_autoptr (WgImage) image = wg_quantise (rgba);

  wg_image_unref (rgba);
  return wg_package_builder_add_material (builder, path, image, attachments);
}

/* Moss that fades to neutral grey at its edges, so that it can also be laid on a wall. */
static WgImage *
paint_moss (void)
{
  const int side = 128;
  WgImage *image = wg_image_new_rgba (side, side);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        float u = (x + 0.5F) / side, v = (y + 0.5F) / side;
        float amount = wg_ease (-0.15F, 0.35F, wg_noise (u, v, 4, 4, 4, 11)) *
                       wg_ease (0.5F, 0.3F, hypotf (u - 0.5F, v - 0.5F));

        image->colours[y * side + x] =
            WG_RGB (128 - 62 * amount, 128 - 30 * amount, 128 - 78 * amount);
      }
  return image;
}

static WgImage *
paint_clouds (void)
{
  const int side = 256;
  WgImage *image = wg_image_new_rgba (side, side);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        float cover =
            wg_ease (-0.05F, 0.5F, wg_noise ((x + 0.5F) / side, (y + 0.5F) / side, 3, 3, 5, 23));

        image->colours[y * side + x] =
            WG_RGB (84 + 164 * cover, 140 + 106 * cover, 218 + 28 * cover);
      }
  return image;
}

static void
save_baths (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (VERSION);
  int grain = wg_package_builder_import (builder, "Texture", "Detail.Grain");
  int moss = add_material (builder, "Moss", paint_moss (), &(WgAttachments){ .draw_scale = 4 });
  int dim =
      add_material (builder, "RuneDim", wg_paint_beacon (1, 2), &(WgAttachments){ .macro = moss });
  WgBathsTextures textures = { .floor = add_material (builder, "MossyCobbles", wg_paint_cobbles (),
                                                      &(WgAttachments){ moss, grain }) };

  textures.rune = add_material (builder, "Rune", wg_paint_beacon (0, 2),
                                &(WgAttachments){ .detail = grain, .next = dim });
  textures.stain = add_material (builder, "Damp", paint_moss (), &(WgAttachments){ 0 });
  textures.wall = wg_package_builder_import (builder, "Texture", "Courtyard.Wall.Ashlar");
  textures.tiles = wg_package_builder_import (builder, "Texture", "Bathhouse.Wall.GlazedTiles");
  textures.basin = wg_package_builder_import (builder, "Texture", "Courtyard.Floor.Cobbles");
  textures.ceiling = wg_package_builder_import (builder, "Texture", "Courtyard.Floor.Planks");
  textures.pillar = wg_package_builder_import (builder, "Texture", "Courtyard.Wall.Bricks");
  textures.banner = wg_package_builder_import (builder, "Texture", "Courtyard.Trim.Banner");
  textures.water = wg_package_builder_import (builder, "WetTexture", "Elements.Water.Pool");
  textures.fire = wg_package_builder_import (builder, "FireTexture", "Elements.Fire.Hearth");

  WgBathsFurniture furniture = { .door = textures.ceiling };
  furniture.carp_class = wg_package_builder_import (builder, "Class", "Pond.Carp");
  furniture.decoration_class = wg_package_builder_import (builder, "Class", "Engine.Decoration");
  furniture.mover_class = wg_package_builder_import (builder, "Class", "Engine.Mover");
  furniture.sky_class = wg_package_builder_import (builder, "Class", "Engine.SkyZoneInfo");
  furniture.fern = wg_package_builder_import (builder, "Texture", "Garden.Plants.Fern");
  furniture.clouds = add_material (builder, "Clouds", paint_clouds (), &(WgAttachments){ 0 });
  textures.furniture = &furniture;
  wg_baths_add (builder, &textures);
  save ("Maps/Baths.unr", wg_package_builder_finish (builder));
}

/* Takes ownership of `image`, and returns `name`. */
static const char *
save_scene_texture (const char *name, WgImage *image)
{
  g_autofree char *relative = g_build_filename ("Scenes", "textures", name, NULL);

  save (relative, wg_png_encode (image));
  wg_image_unref (image);
  return name;
}

/* Takes ownership of `text`. */
static void
save_text (const char *relative, char *text)
{
  save (relative, g_bytes_new_take (text, strlen (text)));
}

static void
save_showroom (void)
{
  g_autoptr (WgMesh) ring = wg_showroom_make_ring ();
  g_autoptr (WgNovaWorld) world = wg_showroom_make_world (&(WgShowroomTextures){
      save_scene_texture ("planks.png", wg_paint_planks ()),
      save_scene_texture ("cobbles.png", wg_paint_cobbles ()),
      save_scene_texture ("bricks.png", wg_paint_bricks ()),
      save_scene_texture ("ashlar.png", wg_paint_stone_wall ()),
      save_scene_texture ("grass.png", wg_paint_grass ()),
      save_scene_texture ("tiles.png", wg_paint_tiles ()),
      save_scene_texture ("rune.png", wg_paint_beacon (0, 2)),
      save_scene_texture ("mosaic.png", wg_paint_pool_floor ()),
  });

  save_text ("Scenes/models/" WG_SHOWROOM_MESH ".obj", wg_obj_write (ring));
  save_text ("Scenes/worlds/showroom.json", wg_nova_world_write (world, 0));
}

int
main (int argc, char **argv)
{
  static const char ini[] = "[Engine.Engine]\r\nLanguage=int\r\n\r\n[Core.System]\r\nPaths=../Maps/"
                            "*.unr\r\nPaths=../Textures/*.utx\r\nPaths=../System/*.u\r\n";

  if (argc != 2)
    {
      g_printerr ("Usage: make-sample FOLDER\n");
      return EXIT_FAILURE;
    }
  folder = argv[1];

  save ("System/Default.ini", g_bytes_new_static (ini, strlen (ini)));
  wg_sample_pack_save (VERSION, save);
  for (gsize i = 0; i < G_N_ELEMENTS (paintings); i++)
    if (i == 0 || !g_str_equal (paintings[i].package, paintings[i - 1].package))
      save_texture_package (paintings[i].package);
  save_package ("Textures/Elements.utx", wg_elements_add);
  save_package ("System/Core.u", wg_sample_core_add);
  save_package ("System/Engine.u", wg_sample_engine_add);
  save_package ("System/Pond.u", wg_sample_pond_add);
  save_baths ();
  save_showroom ();
  save ("Archives/made_up.pak", wg_sample_archive_build ());
  save ("Maps/made_up_island.bsp", wg_island_build ());
  save ("Maps/made_up_keep.bsp", wg_keep_build (FALSE));
  return EXIT_SUCCESS;
}

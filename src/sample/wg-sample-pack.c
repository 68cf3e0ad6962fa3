#include "sample/wg-sample-pack.h"

#include "image/wg-bleed.h"
#include "image/wg-resample.h"
#include "sample/wg-dds-builder.h"
#include "sample/wg-paint.h"
#include "sample/wg-quantise.h"
#include "sample/wg-retouch.h"
#include "sample/wg-texture-builder.h"

#define FRAMES 4

typedef enum
{
  GOOD,
  LOST_MASK,
  SEAM,
  FRINGE,
  TINT,
  FLIPPED,
  SQUASHED,
  NO_MIPS,
  WRONG_FORMAT,
} Fault;

/* A Cellar texture is a painting at half its size, so the painting is a true HD version of it. */
typedef struct
{
  const char *path;
  WgImage *(*paint) (void);
  Fault fault;
  const char *files[2]; /* where its replacement goes, if not just in the right place */
} Item;

static const Item items[] = {
  { "Floor.Cobbles", wg_paint_cobbles, GOOD },
  { "Floor.Marble", wg_paint_marble, SEAM },
  { "Floor.Moss", wg_paint_grass, NO_MIPS },
  { "Floor.Mosaic", wg_paint_pool_floor, GOOD, { "Floor/Mosaic", "Floor/mosaic" } },
  { "Floor.Planks", wg_paint_planks, WRONG_FORMAT },
  { "Plants.Fern", wg_paint_fern, FRINGE },
  { "Plants.Ivy", wg_paint_ivy, GOOD },
  { "Trim.Banner", wg_paint_banner, FLIPPED },
  { "Trim.Grate", wg_paint_grate, LOST_MASK },
  { "Wall.Ashlar", wg_paint_stone_wall, TINT },
  { "Wall.Bricks", wg_paint_bricks, SQUASHED },
  { "Wall.Tiles", wg_paint_tiles, GOOD, { "Walls/Tiles" } },
};

static void
save_dds (WgSaveFunc save, const char *stem, WgImage *image, WgCodec codec, int max_mips)
{
  g_autofree char *relative = g_strdup_printf ("Textures/%s.dds", stem);

  save (relative, wg_dds_build (image, codec, max_mips, NULL));
}

static WgImage *
make_original (WgImage *painting)
{
  g_autoptr (WgImage) half = wg_resample (painting, painting->width / 2, painting->height / 2);

  for (gsize i = 0; i < wg_image_count_texels (half); i++)
    half->colours[i] = wg_is_visible (half->colours[i]) ? half->colours[i] | WG_OPAQUE : 0;
  return wg_quantise (half);
}

static WgImage *
make_replacement (WgImage *painting, Fault fault)
{
  g_autoptr (WgImage) image = wg_bleed (painting);

  if (fault == SEAM)
    wg_retouch_add_seam (image, FALSE, -60);
  else if (fault == FRINGE)
    wg_retouch_fill_under_mask (image, WG_RGB (255, 0, 255));
  else if (fault == TINT)
    wg_retouch_tint (image, (int[]){ 88, 100, 122 }, (int[3]){ 0 });
  else if (fault == FLIPPED)
    wg_retouch_flip (image, TRUE);
  else if (fault == LOST_MASK)
    return wg_image_make_opaque (painting);
  else if (fault == SQUASHED)
    return wg_resample (image, image->width / 2, image->height);
  return g_steal_pointer (&image);
}

static void
add_item (WgPackageBuilder *builder, const Item *item, WgSaveFunc save)
{
  g_autoptr (WgImage) painting = item->paint ();
  g_autoptr (WgImage) original = make_original (painting),
                      image = make_replacement (painting, item->fault);
  g_autofree char *place = g_strdelimit (g_strdup (item->path), ".", '/');
  WgCodec codec = item->fault == WRONG_FORMAT ? WG_CODEC_BC2
                  : item->fault == FRINGE     ? WG_CODEC_BC3
                                              : WG_CODEC_BC1;
  g_autofree char *palette_path = g_strconcat ("Palettes", strchr (item->path, '.'), NULL);
  int reference = wg_package_builder_declare (builder, "Texture", item->path);

  wg_package_builder_begin_texture (
      builder, reference, original->width, original->height,
      wg_package_builder_add_palette (builder, palette_path, original->palette, WG_PALETTE_SIZE));
  wg_package_builder_end_texture (builder, original, wg_has_transparency (painting), WG_MAX_MIPS);
  for (int i = 0; i < (item->files[1] != NULL ? 2 : 1); i++)
    {
      g_autofree char *stem = g_strconcat ("Cellar/", item->files[i] ?: place, NULL);

      save_dds (save, stem, image, codec, item->fault == NO_MIPS ? 1 : WG_MAX_MIPS);
    }
}

/* A ring of frames, of which the first `n_replaced` get a file. */
static void
add_animation (WgPackageBuilder *builder, const char *name, int n_replaced, WgSaveFunc save)
{
  for (int frame = 0; frame < FRAMES; frame++)
    {
      g_autoptr (WgImage) painting = wg_paint_beacon (frame, FRAMES),
                          original = make_original (painting);
      g_autofree char *path = g_strdup_printf ("Light.%s%d", name, frame),
                      *next = g_strdup_printf ("Light.%s%d", name, (frame + 1) % FRAMES);
      g_autofree char *stem = g_strdup_printf ("Cellar/Light/%s%d", name, frame),
                      *palette = g_strdup_printf ("Palettes.%s%d", name, frame);
      int reference = wg_package_builder_declare (builder, "Texture", path);

      wg_package_builder_begin_texture (
          builder, reference, original->width, original->height,
          wg_package_builder_add_palette (builder, palette, original->palette, WG_PALETTE_SIZE));
      wg_package_builder_add_object (builder, "AnimNext",
                                     wg_package_builder_declare (builder, "Texture", next));
      wg_package_builder_add_float (builder, "MaxFrameRate", 6);
      wg_package_builder_end_texture (builder, original, FALSE, WG_MAX_MIPS);
      if (frame < n_replaced)
        save_dds (save, stem, painting, WG_CODEC_BC1, WG_MAX_MIPS);
    }
}

void
wg_sample_pack_save (guint version, WgSaveFunc save)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autoptr (WgImage) bricks = wg_paint_bricks (),
                      enlarged = wg_retouch_enlarge (bricks, 2, WG_ENLARGE_LANCZOS, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (items); i++)
    add_item (builder, &items[i], save);
  add_animation (builder, "Rune", FRAMES, save);
  add_animation (builder, "Lamp", 1, save);
  save ("Textures/Cellar.utx", wg_package_builder_finish (builder));

  g_autoptr (WgImage) grain = wg_paint_grain ();
  save_dds (save, "Cellar/Floor/Cobbles.detail", grain, WG_CODEC_BC1, WG_MAX_MIPS);
  wg_retouch_sharpen (enlarged, 100);
  save_dds (save, "Courtyard/Wall/Bricks", enlarged, WG_CODEC_BC1, WG_MAX_MIPS);
}

#include "sample/wg-baths.h"

#include "base/wg-limits.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-pond.h"
#include "sample/wg-sample-classes.h"
#include "sample/wg-texture-builder.h"
#include "unreal/levels/wg-resolved-material.h"

int
wg_package_builder_add_material (WgPackageBuilder *builder,
                                 const char *path,
                                 WgImage *image,
                                 const WgAttachments *attachments)
{
  g_autofree char *palette_path = g_strdelimit (g_strconcat (path, "Palette", NULL), ".", '_');
  int palette =
      wg_package_builder_add_palette (builder, palette_path, image->palette, WG_PALETTE_SIZE);
  int reference = wg_package_builder_declare (builder, "Texture", path);

  wg_package_builder_begin_texture (builder, reference, image->width, image->height, palette);
  if (attachments->macro != 0)
    wg_package_builder_add_object (builder, "MacroTexture", attachments->macro);
  if (attachments->detail != 0)
    wg_package_builder_add_object (builder, "DetailTexture", attachments->detail);
  if (attachments->draw_scale != 0)
    wg_package_builder_add_float (builder, "DrawScale", attachments->draw_scale);
  if (attachments->flag != NULL)
    wg_package_builder_add_bool (builder, attachments->flag, TRUE);
  if (attachments->next != 0)
    {
      wg_package_builder_add_object (builder, "AnimNext", attachments->next);
      wg_package_builder_add_float (builder, "MinFrameRate", 2);
      wg_package_builder_add_float (builder, "MaxFrameRate", 2);
    }
  wg_package_builder_end_texture (builder, image, FALSE, WG_MAX_MIPS);
  return reference;
}

/* Four walls round a rectangle, from `top` down. `side` is 1 to be seen from within, -1 from
 * without.
 */
static void
add_ring (
    GArray *quads, int texture, WgVector top, double length, double width, double height, int side)
{
  WgVector edges[] = { { length, 0, 0 }, { 0, width, 0 }, { -length, 0, 0 }, { 0, -width, 0 } };

  for (int i = 0; i < 4; i++)
    {
      WgQuad quad = { texture,
                      wg_vector_add_scaled (top, edges[i], side < 0),
                      wg_vector_scale (edges[i], side),
                      { 0, 0, -height },
                      .density = 2 };

      g_array_append_val (quads, quad);
      top = wg_vector_add (top, edges[i]);
    }
}

#define SKY_ZONE 1
#define N_FURNISHINGS 5

static void
add_actors (WgPackageBuilder *builder, const WgBathsFurniture *furniture, int actors[N_FURNISHINGS])
{
  for (int i = 0; i < 2; i++)
    {
      actors[i] = wg_package_builder_begin_actor (
          builder, furniture->carp_class, i == 0 ? "LeapingCarp" : "Carp0",
          i == 0 ? (WgVector){ 380, 410, 36 } : (WgVector){ 470, 320, -34 });
      wg_package_builder_add_rotator (builder, "Rotation", 0, i == 0 ? 5000 : 0,
                                      i == 0 ? -14000 : 20000, 0);
      if (furniture->carp_mesh != 0)
        wg_package_builder_add_object (builder, "Mesh", furniture->carp_mesh);
      wg_package_builder_end_properties (builder);

      actors[2 + i] = wg_package_builder_begin_actor (builder, furniture->decoration_class,
                                                      i == 0 ? "Fern0" : "Fern1",
                                                      (WgVector){ 700, 200 + 368 * i, 44 });
      wg_package_builder_add_byte (builder, "DrawType", 1);
      wg_package_builder_add_byte (builder, "Style", 2);
      wg_package_builder_add_object (builder, "Texture", furniture->fern);
      wg_package_builder_add_float (builder, "DrawScale", 0.375F);
      wg_package_builder_add_float (builder, "ScaleGlow", 0.7F);
      wg_package_builder_end_properties (builder);
    }
  actors[4] = wg_package_builder_begin_actor (builder, furniture->sky_class, "SkyZoneInfo0",
                                              (WgVector){ 448, 384, 440 });
  wg_package_builder_add_region (builder, SKY_ZONE);
  wg_package_builder_end_properties (builder);
}

/* The sky is one sheet of clouds above the roof, which is seen through a skylight. The door swings
 * out from a wall, and shows the tiles behind it. */
static void
furnish (WgPackageBuilder *builder,
         const WgBathsTextures *textures,
         GArray *quads,
         WgLevelPlan plan)
{
  const WgBathsFurniture *furniture = textures->furniture;
  const WgQuad added[] = {
    { furniture->clouds, { 352, 512, 318 }, { 224, 0, 0 }, { 0, -256, 0 }, WG_FLAG_BACKDROP },
    { furniture->clouds,
      { 0, 768, 520 },
      { 896, 0, 0 },
      { 0, -768, 0 },
      WG_FLAG_UNLIT | WG_FLAG_AUTO_U_PAN,
      .density = 1.5F,
      SKY_ZONE },
    { textures->tiles, { 894, 640, 176 }, { 0, 96, 0 }, { 0, 0, -176 }, .density = 2 },
  };
  g_autoptr (GArray) door = g_array_new (FALSE, FALSE, sizeof (WgQuad));
  int actors[N_FURNISHINGS];

  add_actors (builder, furniture, actors);
  add_ring (door, furniture->door, (WgVector){ 882, 640, 176 }, 10, 96, 176, -1);
  g_array_append_vals (
      door, &(WgQuad){ furniture->door, { 882, 640, 176 }, { 10, 0, 0 }, { 0, 96, 0 } }, 1);
  g_array_append_vals (quads, added, G_N_ELEMENTS (added));
  plan.quads = (WgQuad *) quads->data;
  plan.n_quads = quads->len;
  plan.door = &(WgDoorPlan){
    furniture->mover_class, (WgQuad *) door->data, door->len, { 887, 736, 88 }, .turn = -14000
  };
  plan.actors = actors;
  plan.n_actors = N_FURNISHINGS;
  wg_package_builder_add_level (builder, &plan);
}

void
wg_baths_add (WgPackageBuilder *builder, const WgBathsTextures *textures)
{
  const WgQuad fixed[] = {
    [WG_BATHS_FLOOR] = { textures->floor, { 0, 0, 0 }, { 256, 0, 0 }, { 0, 768, 0 }, .density = 2 },
    [WG_BATHS_FAR_WALL] = { textures->wall,
                            { 896, 0, 320 },
                            { 0, 768, 0 },
                            { 0, 0, -320 },
                            .pan = { 48, 24 } },
    [WG_BATHS_WATER] = { textures->water,
                         { 256, 224, -12 },
                         { 384, 0, 0 },
                         { 0, 320, 0 },
                         WG_FLAG_TRANSLUCENT | WG_FLAG_TWO_SIDED | WG_FLAG_SMALL_WAVY },
    [WG_BATHS_PORTAL] = { textures->tiles,
                          { 894, 320, 192 },
                          { 0, 128, 0 },
                          { 0, 0, -192 },
                          WG_FLAG_PORTAL | WG_FLAG_AUTO_V_PAN,
                          .density = 2 },
    [WG_BATHS_RUNE] = { textures->rune,
                        { 894, 352, 280 },
                        { 0, 64, 0 },
                        { 0, 0, -64 },
                        WG_FLAG_UNLIT },
    [WG_BATHS_BANNER] = { textures->banner,
                          { 890, 160, 300 },
                          { 0, 128, 0 },
                          { 0, 0, -254 },
                          WG_FLAG_MASKED },
    [WG_BATHS_STAIN] = { textures->stain,
                         { 384, 2, 256 },
                         { 128, 0, 0 },
                         { 0, 0, -128 },
                         WG_FLAG_MODULATED | WG_FLAG_UNLIT },
    [WG_BATHS_CEILING] = { 0, { 0, 768, 320 }, { 896, 0, 0 }, { 0, -768, 0 } },
    { textures->banner, { 890, 480, 300 }, { 0, 128, 0 }, { 0, 0, -254 }, WG_FLAG_MASKED },
    { textures->fire,
      { 448, 762, 124 },
      { -128, 0, 0 },
      { 0, 0, -124 },
      WG_FLAG_TRANSLUCENT | WG_FLAG_UNLIT,
      { 0, 2 } },
    { textures->floor, { 640, 0, 0 }, { 256, 0, 0 }, { 0, 768, 0 }, .density = 2 },
    { textures->floor, { 256, 0, 0 }, { 384, 0, 0 }, { 0, 224, 0 }, .density = 2 },
    { textures->floor,
      { 256, 544, 0 },
      { 384, 0, 0 },
      { 0, 224, 0 },
      .pan = { 0, 64 },
      .density = 2 },
    { textures->basin, { 256, 224, -64 }, { 384, 0, 0 }, { 0, 320, 0 } },
    { textures->wall, { 0, 0, 320 }, { 896, 0, 0 }, { 0, 0, -320 }, .pan = { 0, 24 } },
    { textures->wall, { 896, 768, 320 }, { -896, 0, 0 }, { 0, 0, -320 }, .pan = { 0, 24 } },
    { textures->wall, { 0, 768, 320 }, { 0, -768, 0 }, { 0, 0, -320 }, .pan = { 0, 24 } },
  };
  static const WgLamp lamps[] = { { { 400, 384, 230 }, 28, 200, 44, 36 },
                                  { { 384, 700, 70 }, 16, 70, 110, 18 },
                                  { { 770, 384, 150 }, 150, 150, 50, 16 },
                                  { { 110, 250, 200 }, 28, 170, 24, 24 } };
  g_autoptr (GArray) quads = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (WgQuad)),
                                                  fixed, G_N_ELEMENTS (fixed));

  add_ring (quads, textures->tiles, (WgVector){ 256, 224, 0 }, 384, 320, 64, 1);
  for (int i = 0; i < 4; i++)
    add_ring (quads, textures->pillar, (WgVector){ i < 2 ? 272 : 592, i % 2 ? 608 : 112, 320 }, 48,
              48, 320, -1);

  WgLevelPlan plan = {
    (WgQuad *) quads->data, quads->len, lamps, G_N_ELEMENTS (lamps), { 60, 350, 70 }, 900,
    textures->ceiling,      8
  };
  if (textures->furniture != NULL)
    furnish (builder, textures, quads, plan);
  else
    wg_package_builder_add_level (builder, &plan);
}

static int
add_pattern (WgPackageBuilder *builder,
             const char *path,
             int side,
             WgColour tint,
             const WgAttachments *attachments)
{
  g_autoptr (WgImage) image = wg_image_new_indexed (side, side / 2, NULL);

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    image->palette[i] = (tint + WG_RGBA (i / 3, i / 3, i / 3, 0)) | WG_OPAQUE;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < side; x++)
      image->indices[y * side + x] =
          (int) MAX (0, 110 + 140 * sin (2 * G_PI * x / side) * cos (4 * G_PI * y / side));
  return wg_package_builder_add_material (builder, path, image, attachments);
}

static WgBathsFurniture
add_own_furniture (WgPackageBuilder *builder, int texture)
{
  int decoration = wg_package_builder_declare_instance (builder, 0, 0, "Decoration");

  wg_sample_engine_add (builder);

  WgBathsFurniture furniture = { decoration, decoration, .door = texture };
  furniture.mover_class = wg_package_builder_declare_instance (builder, 0, 0, "Mover");
  furniture.sky_class = wg_package_builder_declare_instance (builder, 0, 0, "SkyZoneInfo");
  furniture.carp_mesh = wg_pond_add_carp (builder, "CarpMesh");
  furniture.fern =
      add_pattern (builder, "Leaves", 256, WG_RGB (20, 140, 20), &(WgAttachments){ 0 });
  furniture.clouds =
      add_pattern (builder, "Clouds", 64, WG_RGB (20, 60, 170), &(WgAttachments){ 0 });
  return furniture;
}

static GBytes *
build_in_patterns (guint version, gboolean is_furnished)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  int detail = add_pattern (builder, "Grain", 32, WG_RGB (90, 90, 90),
                            &(WgAttachments){ .draw_scale = 0.5F });
  int macro = add_pattern (builder, "Stains", 16, WG_RGB (100, 90, 80),
                           &(WgAttachments){ .draw_scale = 8 });
  int plain = add_pattern (builder, "Plain", 64, WG_RGB (40, 90, 120), &(WgAttachments){ 0 });
  int rough = add_pattern (builder, "Rough", 64, WG_RGB (120, 100, 60),
                           &(WgAttachments){ .detail = detail });
  int worn =
      add_pattern (builder, "Worn", 128, WG_RGB (90, 120, 70), &(WgAttachments){ macro, detail });
  int rune = add_pattern (builder, "Rune", 32, WG_RGB (150, 40, 40),
                          &(WgAttachments){ macro, .next = rough });
  WgBathsFurniture furniture =
      is_furnished ? add_own_furniture (builder, rough) : (WgBathsFurniture){ 0 };

  wg_baths_add (builder,
                &(WgBathsTextures){ worn, rough, rough, plain, plain, rough, plain, worn, rune,
                                    macro, rough, is_furnished ? &furniture : NULL });
  return wg_package_builder_finish (builder);
}

GBytes *
wg_baths_build_in_patterns (guint version)
{
  return build_in_patterns (version, FALSE);
}

GBytes *
wg_baths_build_furnished (guint version)
{
  return build_in_patterns (version, TRUE);
}

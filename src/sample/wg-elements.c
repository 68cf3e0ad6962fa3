#include "sample/wg-elements.h"

#include "sample/wg-paint.h"
#include "sample/wg-procedural-builder.h"
#include "sample/wg-quantise.h"
#include "sample/wg-relief.h"

#define BEACON_FRAMES 12

typedef struct
{
  int index;
  guint32 rgb;
} Stop;

/* The stops run from index 0 to 255. */
static void
fill_gradient (WgColour *palette, const Stop *stops)
{
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    {
      stops += i > stops[1].index;
      palette[i] = wg_tint_to_colour (
          wg_wash (wg_tint (stops[0].rgb), stops[1].rgb,
                   (float) (i - stops[0].index) / (stops[1].index - stops[0].index)));
    }
}

static WgSimSpec *
new_water (WgSimKind kind, const char *path, int side, const WgSlot *drops, guint n_drops)
{
  WgSimSpec *spec = wg_sim_spec_new (kind, path, side, side);

  wg_sim_fill_water_palette (spec->palette);
  wg_sim_spec_set (spec, WG_SIM_PRIME_COUNT, 160);
  wg_sim_spec_set (spec, WG_SIM_FX_FREQUENCY, 12);
  wg_sim_spec_set (spec, WG_SIM_FX_PHASE, 8);
  wg_sim_spec_set (spec, WG_SIM_FX_SIZE, 30);
  wg_sim_spec_set (spec, WG_SIM_FX_DEPTH, 255);
  wg_sim_spec_set (spec, WG_SIM_NUM_DROPS, n_drops);
  for (guint i = 0; i < n_drops; i++)
    wg_sim_spec_set_slot (spec, i, &drops[i], NULL);
  return spec;
}

static void
add_pool (WgPackageBuilder *builder)
{
  static const WgSlot drops[] = {
    { 0x01, { 0 }, 44, 30, .d = 10 },           /* PhaseSpot */
    { 0x01, { 90 }, 88, 100, .d = 9 },          /* PhaseSpot */
    { 0x0E, { 40 }, 112, 30, .c = 8, .d = 8 },  /* DiagonalOsc1 */
    { 0x0F, { 160 }, 14, 88, .c = 7, .d = 10 }, /* DiagonalOsc2 */
    { 0x02, { 40 }, 66, 58, .d = 13 },          /* ShallowSpot */
    { 0x06, { 190 }, 58, 110, .d = 3 },         /* WhirlyThing */
    { 0x10, { 230 }, 0, 0, .d = 128 },          /* RainDrops */
    { 0x12, { 255 }, 68, 10, .d = 3 },          /* LeakyTap */
  };
  g_autoptr (WgSimSpec) spec =
      new_water (WG_SIM_WET, "Water.Pool", 256, drops, G_N_ELEMENTS (drops));

  wg_sim_spec_set (spec, WG_SIM_WAVE_AMP, 88);
  wg_package_builder_add_procedural (
      builder, spec, wg_package_builder_import (builder, "Texture", "Bathhouse.Floor.Mosaic"), 0);
}

static void
add_wave (WgPackageBuilder *builder)
{
  static const WgSlot drops[] = {
    { 0x01, { 0 }, 40, 44, .d = 13 },         /* PhaseSpot */
    { 0x01, { 128 }, 92, 84, .d = 13 },       /* PhaseSpot */
    { 0x01, { 64 }, 104, 20, .d = 19 },       /* PhaseSpot */
    { 0x0E, { 0 }, 24, 100, .c = 8, .d = 8 }, /* DiagonalOsc1 */
  };
  static const Stop stops[] = {
    { 0, 0x03121F }, { 70, 0x0A4466 }, { 140, 0x2391AE }, { 205, 0xA5E4E6 }, { 255, 0xFFFFFF }
  };
  g_autoptr (WgSimSpec) spec =
      new_water (WG_SIM_WAVE, "Water.Moonlit", 256, drops, G_N_ELEMENTS (drops));

  fill_gradient (spec->palette, stops);
  wg_sim_spec_set (spec, WG_SIM_WAVE_AMP, 255);
  wg_sim_spec_set (spec, WG_SIM_BUMP_MAP_LIGHT, 40);
  wg_sim_spec_set (spec, WG_SIM_BUMP_MAP_ANGLE, 150);
  wg_sim_spec_set (spec, WG_SIM_PHONG_RANGE, 60);
  wg_sim_spec_set (spec, WG_SIM_PHONG_SIZE, 255);
  wg_package_builder_add_procedural (builder, spec, 0, 0);
}

static void
add_fire (WgPackageBuilder *builder)
{
  static const Stop stops[] = { { 0, 0x000000 },   { 30, 0x3A0702 },  { 70, 0xB82A06 },
                                { 115, 0xF58A14 }, { 170, 0xFFD95E }, { 255, 0xFFFFF0 } };
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_FIRE, "Fire.Hearth", 128, 128);
  guint n_sparks = 0;

  fill_gradient (spec->palette, stops);
  /* A bed of Burn sparks, curved like a heap of coals, with Organic tongues and a Blaze above. */
  for (int x = 30; x < 98; x++)
    wg_sim_spec_set_slot (spec, n_sparks++,
                          &(WgSlot){ 0x00, .x = x, .y = 122 - (x - 64) * (x - 64) / 120 }, NULL);
  for (int i = 0; i < 9; i++)
    wg_sim_spec_set_slot (spec, n_sparks++, &(WgSlot){ 0x11, .x = 38 + 5 * i, .y = 108, .c = 12 },
                          NULL);
  wg_sim_spec_set_slot (spec, n_sparks++, &(WgSlot){ 0x04, { 250 }, 64, 96 }, NULL);
  wg_sim_spec_set (spec, WG_SIM_NUM_SPARKS, n_sparks);
  wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, 512);
  wg_sim_spec_set (spec, WG_SIM_RENDER_HEAT, 208);
  wg_sim_spec_set (spec, WG_SIM_RISING, TRUE);
  wg_sim_spec_set (spec, WG_SIM_PRIME_COUNT, 120);
  wg_package_builder_add_procedural (builder, spec, 0, 0);
}

static void
add_ice (WgPackageBuilder *builder)
{
  static const Stop stops[] = {
    { 0, 0x0B2A4A }, { 100, 0x2F7DB5 }, { 180, 0x9BD8F0 }, { 255, 0xFFFFFF }
  };
  const int side = 256;
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_ICE, "Ice.Glacier", side, side);
  g_autoptr (WgImage) frost = wg_image_new_indexed (side, side, NULL);
  g_autoptr (WgImage) glass = wg_image_new_indexed (side, side, NULL);

  fill_gradient (frost->palette, stops);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        float u = (x + 0.5F) / side, v = (y + 0.5F) / side;
        WgCell floe = wg_cell_at (u, v, 6, 0.02F, 7);
        float shade = 105 + 45 * wg_chance (floe.id, 1) + 55 * wg_noise (u, v, 4, 4, 5, 2) -
                      40 * floe.dy + 120 * wg_ease (0.07F, 0, floe.edge);
        float shift = 12 + 10 * wg_noise (u, v, 4, 6, 2, 3);

        frost->indices[y * side + x] = CLAMP (shade, 0, 255);
        glass->indices[y * side + x] = MAX (shift, 0);
      }
  memcpy (spec->palette, frost->palette, sizeof spec->palette);
  wg_sim_spec_set (spec, WG_SIM_MOVE_ICE, TRUE);
  wg_sim_spec_set (spec, WG_SIM_PANNING_STYLE, 1);
  wg_sim_spec_set (spec, WG_SIM_HORIZ_PAN_SPEED, 140);
  wg_sim_spec_set (spec, WG_SIM_VERT_PAN_SPEED, 150);
  wg_sim_spec_set (spec, WG_SIM_FREQUENCY, 11);
  wg_sim_spec_set (spec, WG_SIM_AMPLITUDE, 30);

  int source = wg_package_builder_add_frame (builder, "Ice.Frost", frost, 0, 0);
  wg_package_builder_add_procedural (
      builder, spec, source, wg_package_builder_add_frame (builder, "Ice.Glass", glass, 0, 0));
}

static void
add_beacon (WgPackageBuilder *builder)
{
  for (int i = 0; i < BEACON_FRAMES; i++)
    {
      g_autoptr (WgImage) rgba = wg_paint_beacon (i, BEACON_FRAMES);
      g_autoptr (WgImage) image = wg_quantise (rgba);
      g_autofree char *path = g_strdup_printf ("Beacon.Rune_A%02d", i);
      g_autofree char *next = g_strdup_printf ("Beacon.Rune_A%02d", (i + 1) % BEACON_FRAMES);

      wg_package_builder_add_frame (builder, path, image,
                                    wg_package_builder_declare (builder, "Texture", next), 12);
    }
}

void
wg_elements_add (WgPackageBuilder *builder)
{
  add_pool (builder);
  add_wave (builder);
  add_fire (builder);
  add_ice (builder);
  add_beacon (builder);
}

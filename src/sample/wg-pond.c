#include "sample/wg-pond.h"

#include "sample/wg-media-builder.h"
#include "sample/wg-mesh-builder.h"
#include "sample/wg-noise.h"
#include "sample/wg-quantise.h"

/* The carp's body is rings of vertices from nose to tail, and each of its two fins is a quad. */
#define RINGS 9
#define AROUND 8
#define BODY_VERTICES (RINGS * AROUND)
#define VERTICES (BODY_VERTICES + 8)
#define FRAMES 16
#define FIN_FLAGS 0x102

/* Takes ownership of `rgba`. */
static int
add_skin (WgPackageBuilder *builder, const char *path, WgImage *rgba)
{
  g_autoptr (WgImage) image = wg_quantise (rgba);

  wg_image_unref (rgba);
  return wg_package_builder_add_texture (builder, path, image, FALSE);
}

static WgImage *
paint_scales (void)
{
  WgImage *image = wg_image_new_rgba (128, 128);

  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 128; x++)
      {
        float u = x / 128.0F, v = y / 128.0F;
        float patch = wg_ease (-0.1F, 0.05F, wg_noise (u, v, 4, 2, 2, 5) + 0.3F * wg_cos (v));
        float shade = 1 - 0.5F *
                              wg_length (wg_repeat (x, 8) / 8,
                                         wg_repeat (y + floorf ((x + 4) / 8.0F) * 4, 8) / 8) *
                              wg_ease (0.2F, 0.25F, u);

        shade *= wg_ease (3, 5, wg_length (x - 18, fabsf (y - 64.0F) - 40));
        image->colours[y * 128 + x] =
            WG_RGB (245 * shade, (238 - 130 * patch) * shade, (225 - 195 * patch) * shade);
      }
  return image;
}

/* A fan with a notch in its edge. */
static WgImage *
paint_fin (void)
{
  WgImage *image = wg_image_new_rgba (64, 64);

  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 64; x++)
      {
        float across = fabsf (y - 31.5F), ray = wg_cos (5 * across / (x + 12));
        gboolean is_inside = across < 6 + 0.5F * x && x < 42 + 0.7F * across;

        image->colours[y * 64 + x] = is_inside ? WG_RGB (240, 140 + x + 20 * ray, 60 + 2 * x) : 0;
      }
  return image;
}

static void
shape_frame (float (*vertices)[3], int frame)
{
  static const float radii[RINGS] = { 0, 52, 84, 104, 110, 98, 72, 42, 20 };
  static const float fins[8][2] = { { -370, 170 }, { -660, 170 }, { -660, -170 }, { -370, -170 },
                                    { 120, 190 },  { -200, 190 }, { -200, 0 },    { 120, 0 } };

  for (int i = 0; i < VERTICES; i++)
    {
      int ring = i / AROUND;
      float turn = (float) (i % AROUND) / AROUND, radius = ring < RINGS ? radii[ring] : 0;
      float x = ring < RINGS ? 400 - 100 * ring - (ring == 0 ? 30 : 0) : fins[i - BODY_VERTICES][0];
      float sway = (400 - x) * (400 - x) / (frame < FRAMES / 2 ? 11000 : 5500) *
                   wg_sin (2.0F * frame / FRAMES + x / 1400);

      vertices[i][0] = x;
      vertices[i][1] = roundf (sway + 0.7F * radius * wg_sin (turn));
      vertices[i][2] = roundf (ring < RINGS ? radius * wg_cos (turn) : fins[i - BODY_VERTICES][1]);
    }
}

static void
add_quad (GArray *triangles, const WgUeWedge corners[4], guint32 flags, int slot)
{
  for (int half = 0; half < 2; half++)
    g_array_append_vals (
        triangles,
        (&(WgUeTriangle){ { corners[0], corners[1 + half], corners[2 + half] }, flags, slot }), 1);
}

static WgUeWedge
make_body_corner (int ring, int step)
{
  return (WgUeWedge){ ring * AROUND + step % AROUND,
                      { (float) ring / (RINGS - 1), (float) step / AROUND } };
}

int
wg_pond_add_carp (WgPackageBuilder *builder, const char *name)
{
  static const WgUeSequence sequences[] = { { "Swim", NULL, 0, FRAMES / 2, 8 },
                                            { "Dart", NULL, FRAMES / 2, FRAMES / 2, 24 } };
  int textures[] = { add_skin (builder, "Skins.CarpScales", paint_scales ()), 0 };
  g_autoptr (GArray) triangles = g_array_new (FALSE, FALSE, sizeof (WgUeTriangle));
  float vertices[FRAMES][VERTICES][3];

  textures[1] = add_skin (builder, "Skins.CarpFin", paint_fin ());
  for (int frame = 0; frame < FRAMES; frame++)
    shape_frame (vertices[frame], frame);
  for (int ring = 0; ring + 1 < RINGS; ring++)
    for (int step = 0; step < AROUND; step++)
      add_quad (triangles,
                (WgUeWedge[]){ make_body_corner (ring, step), make_body_corner (ring, step + 1),
                               make_body_corner (ring + 1, step + 1),
                               make_body_corner (ring + 1, step) },
                0, 0);
  for (int at = BODY_VERTICES; at < VERTICES; at += 4)
    add_quad (
        triangles,
        (WgUeWedge[]){
            { at, { 0, 0 } }, { at + 1, { 1, 0 } }, { at + 2, { 1, 1 } }, { at + 3, { 0, 1 } } },
        FIN_FLAGS, 1);
  return wg_package_builder_add_mesh (
      builder, name,
      &(WgMeshPlan){ "LodMesh",
                     (const float (*)[3]) vertices,
                     VERTICES,
                     FRAMES,
                     .triangles = (const WgUeTriangle *) triangles->data,
                     triangles->len,
                     sequences,
                     G_N_ELEMENTS (sequences),
                     textures,
                     G_N_ELEMENTS (textures),
                     { 0.05F, 0.05F, 0.05F } });
}

/* Each drop is a tone that rises as it dies away. */
int
wg_pond_add_drip (WgPackageBuilder *builder, const char *name)
{
  enum
  {
    RATE = 22050
  };
  static const float drops[][3] = { { 0.05F, 620, 0.8F },
                                    { 0.38F, 880, 0.45F },
                                    { 0.6F, 1150, 0.25F } };
  g_autofree gint16 *samples = g_new0 (gint16, RATE);

  for (gsize drop = 0; drop < G_N_ELEMENTS (drops); drop++)
    {
      float level = drops[drop][2];

      for (int i = 0, start = drops[drop][0] * RATE; start + i < RATE; i++)
        {
          float time = (float) i / RATE;

          samples[start + i] += (gint16) (32767 * level * wg_ease (0, 0.004F, time) *
                                          wg_sin (drops[drop][1] * time * (1 + 3 * time)));
          level *= 0.9991F;
        }
    }

  g_autoptr (GBytes) wav = wg_wav_build (samples, RATE, 1, RATE, 16);
  return wg_package_builder_add_sound (builder, "Sound", name, "WAV", wav);
}

/* Seven rows of five dots each, the leftmost in bit 4. */
static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?- ";
static const guint8 dots[][7] = {
  { 0x0E, 0x11, 0x11, 0x1F, 0x11, 0x11, 0x11 }, { 0x1E, 0x11, 0x11, 0x1E, 0x11, 0x11, 0x1E },
  { 0x0E, 0x11, 0x10, 0x10, 0x10, 0x11, 0x0E }, { 0x1E, 0x11, 0x11, 0x11, 0x11, 0x11, 0x1E },
  { 0x1F, 0x10, 0x10, 0x1E, 0x10, 0x10, 0x1F }, { 0x1F, 0x10, 0x10, 0x1E, 0x10, 0x10, 0x10 },
  { 0x0E, 0x11, 0x10, 0x13, 0x11, 0x11, 0x0E }, { 0x11, 0x11, 0x11, 0x1F, 0x11, 0x11, 0x11 },
  { 0x1C, 0x08, 0x08, 0x08, 0x08, 0x08, 0x1C }, { 0x01, 0x01, 0x01, 0x01, 0x11, 0x11, 0x0E },
  { 0x11, 0x12, 0x14, 0x18, 0x14, 0x12, 0x11 }, { 0x10, 0x10, 0x10, 0x10, 0x10, 0x10, 0x1F },
  { 0x11, 0x1B, 0x15, 0x15, 0x11, 0x11, 0x11 }, { 0x11, 0x19, 0x19, 0x15, 0x13, 0x13, 0x11 },
  { 0x0E, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0E }, { 0x1E, 0x11, 0x11, 0x1E, 0x10, 0x10, 0x10 },
  { 0x0E, 0x11, 0x11, 0x11, 0x15, 0x12, 0x0D }, { 0x1E, 0x11, 0x11, 0x1E, 0x12, 0x11, 0x11 },
  { 0x0F, 0x10, 0x10, 0x0E, 0x01, 0x01, 0x1E }, { 0x1F, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04 },
  { 0x11, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0E }, { 0x11, 0x11, 0x11, 0x0A, 0x0A, 0x04, 0x04 },
  { 0x11, 0x11, 0x11, 0x15, 0x15, 0x1B, 0x11 }, { 0x11, 0x11, 0x0A, 0x04, 0x0A, 0x11, 0x11 },
  { 0x11, 0x11, 0x0A, 0x04, 0x04, 0x04, 0x04 }, { 0x1F, 0x01, 0x02, 0x04, 0x08, 0x10, 0x1F },
  { 0x0E, 0x11, 0x13, 0x15, 0x19, 0x11, 0x0E }, { 0x08, 0x18, 0x08, 0x08, 0x08, 0x08, 0x1C },
  { 0x0E, 0x11, 0x01, 0x06, 0x08, 0x10, 0x1F }, { 0x1E, 0x01, 0x01, 0x0E, 0x01, 0x01, 0x1E },
  { 0x12, 0x12, 0x12, 0x1F, 0x02, 0x02, 0x02 }, { 0x1F, 0x10, 0x1E, 0x01, 0x01, 0x01, 0x1E },
  { 0x0E, 0x10, 0x10, 0x1E, 0x11, 0x11, 0x0E }, { 0x1F, 0x01, 0x02, 0x04, 0x04, 0x04, 0x04 },
  { 0x0E, 0x11, 0x11, 0x0E, 0x11, 0x11, 0x0E }, { 0x0E, 0x11, 0x11, 0x0F, 0x01, 0x01, 0x0E },
  { 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x10 }, { 0x00, 0x00, 0x00, 0x00, 0x00, 0x08, 0x10 },
  { 0x10, 0x10, 0x10, 0x10, 0x10, 0x00, 0x10 }, { 0x0E, 0x11, 0x01, 0x06, 0x04, 0x00, 0x04 },
  { 0x00, 0x00, 0x00, 0x1C, 0x00, 0x00, 0x00 }, { 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00 },
};

/* A dot is two texels a side, and throws a shadow. */
static WgUeGlyph
draw_glyph (WgImage *image, int index)
{
  WgUeGlyph glyph = { 2 + index % 9 * 14, 2 + index / 9 * 20, 6, 16 };

  for (int shadow = 1; shadow >= 0; shadow--)
    for (int y = 0; y < 14; y++)
      for (int x = 0; x < 10; x++)
        if (dots[index][y / 2] >> (4 - x / 2) & 1)
          {
            image->indices[(glyph.y + y + shadow) * image->width + glyph.x + x + shadow] =
                shadow ? 1 : 2 + y;
            glyph.width = MAX (glyph.width, x + 3);
          }
  return glyph;
}

int
wg_pond_add_font (WgPackageBuilder *builder, const char *name)
{
  WgColour palette[WG_PALETTE_SIZE] = { WG_OPAQUE, WG_RGB (70, 40, 10) };
  WgUeGlyph glyphs[128] = { 0 };

  for (int row = 0; row < 14; row++)
    palette[2 + row] = WG_RGB (255, 245 - 6 * row, 200 - 12 * row);

  g_autoptr (WgImage) image = wg_image_new_indexed (128, 128, palette);
  memset (image->indices, 0, wg_image_count_texels (image));
  for (int i = 0; characters[i] != '\0'; i++)
    glyphs[(int) characters[i]] = draw_glyph (image, i);
  return wg_package_builder_add_font (builder, name, &(WgFontPlan){ image, glyphs, 128, 128 });
}

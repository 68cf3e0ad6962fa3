#include "image/png/wg-deflate.h"
#include "image/png/wg-png.h"
#include "support/test-files.h"

#include <zlib.h>

static WgImage *
decode (GBytes *bytes, GError **error)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("test.png", bytes, NULL);
  g_autoptr (WgPng) png = wg_png_read (source, NULL, NULL, error);

  return png != NULL ? wg_png_decode (png, error) : NULL;
}

static void
test_round_trip (void)
{
  g_autoptr (WgImage) plain = test_pattern (37, 21), masked = wg_image_mask (plain, 0);
  g_autoptr (WgImage) rgb = wg_image_to_rgba (plain), rgba = wg_image_to_rgba (masked);
  WgImage *images[] = { plain, masked, rgb, rgba };

  for (gsize i = 0; i < G_N_ELEMENTS (images); i++)
    {
      g_autoptr (GBytes) bytes = wg_png_encode (images[i]);
      g_autoptr (WgImage) read = decode (bytes, NULL);
      g_autofree char *expected = test_hash_image (images[i]), *actual = test_hash_image (read);

      g_assert_cmpstr (actual, ==, expected);
      g_assert_cmpint (read->indices != NULL, ==, images[i]->indices != NULL);
    }
}

/* zlib is the judge of our own deflate, on runs, repeated rows, noise and very uneven counts. */
static void
test_deflate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 300; round++)
    {
      gsize stride = round % 49 == 0 ? 32767 + round % 3 : g_rand_int_range (random, 2, 600);
      gsize size = stride * g_rand_int_range (random, 1, stride > 600 ? 4 : 150);
      g_autofree guint8 *data = g_malloc (size), *back = g_malloc (size);
      uLongf back_size = size;

      for (gsize i = 0; i < size; i++)
        {
          guint32 noise = g_rand_int (random);
          gboolean copies = i >= stride && noise % 400 != 0;

          data[i] = round % 4 == 0   ? noise
                    : round % 4 == 1 ? (guint32) g_bit_nth_lsf (noise, -1)
                    : copies         ? data[i - (round % 4 == 2 ? 1 : stride)]
                                     : noise >> 16;
        }

      g_autoptr (GBytes) packed = wg_deflate_rows (data, size, stride);
      g_assert_cmpint (
          uncompress (back, &back_size, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed)),
          ==, Z_OK);
      g_assert_cmpmem (back, back_size, data, size);
    }
}

typedef struct
{
  guint8 width, height, depth, colour_type, interlace;
  const char *rows; /* with their filter bytes */
  gsize size;
  const char *key;
  WgColour expected[4];
} Case;

static GBytes *
build (const Case *item)
{
  GByteArray *file =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) WG_PNG_SIGNATURE, 8);
  guint8 header[13] = { [3] = item->width,
                        [7] = item->height,
                        item->depth,
                        item->colour_type,
                        [12] = item->interlace },
         packed[128];
  uLongf size = sizeof packed;

  g_assert_cmpint (compress (packed, &size, (const guint8 *) item->rows, item->size), ==, Z_OK);
  wg_png_append_chunk (file, "IHDR", header, sizeof header);
  if (item->key != NULL)
    wg_png_append_chunk (file, "tRNS", item->key, 2);
  wg_png_append_chunk (file, "IDAT", packed, 3);
  wg_png_append_chunk (file, "IDAT", packed + 3, size - 3);
  wg_png_append_chunk (file, "IEND", "", 0);
  return g_byte_array_free_to_bytes (file);
}

#define GREY(level) WG_RGB (level, level, level)

static void
test_depths_filters_and_interlacing (void)
{
  static const Case cases[] = {
    { 4, 1, 1, WG_PNG_GREY, 0, "\0\x90", 2, NULL, { GREY (255), GREY (0), GREY (0), GREY (255) } },
    { 4, 1, 2, WG_PNG_GREY, 0, "\0\x1B", 2, NULL, { GREY (0), GREY (85), GREY (170), GREY (255) } },
    { 2,
      1,
      16,
      WG_PNG_GREY,
      0,
      "\0\x12\x34\x12\x35",
      5,
      "\x12\x34",
      { WG_RGBA (18, 18, 18, 0), GREY (18) } },
    { 1,
      1,
      16,
      WG_PNG_GREY_ALPHA,
      0,
      "\0\x40\x01\x80\x02",
      5,
      NULL,
      { WG_RGBA (64, 64, 64, 128) } },
    { 2,
      2,
      8,
      WG_PNG_GREY,
      0,
      "\1\x0A\x05\2\x01\x02",
      6,
      NULL,
      { GREY (10), GREY (15), GREY (11), GREY (17) } },
    { 2,
      2,
      8,
      WG_PNG_GREY,
      0,
      "\3\x0A\x05\4\x01\x02",
      6,
      NULL,
      { GREY (10), GREY (10), GREY (11), GREY (13) } },
    { 2,
      2,
      8,
      WG_PNG_GREY,
      1,
      "\0\x01\0\x02\0\x03\x04",
      7,
      NULL,
      { GREY (1), GREY (2), GREY (3), GREY (4) } },
  };

  for (const Case *item = cases; item < cases + G_N_ELEMENTS (cases); item++)
    {
      g_autoptr (GBytes) bytes = build (item);
      g_autoptr (WgImage) image = decode (bytes, NULL);

      g_assert_cmpmem (image->colours, wg_image_count_bytes (image), item->expected,
                       sizeof (WgColour) * item->width * item->height);
    }
}

static void
test_errors_name_the_chunk (void)
{
  g_autoptr (GBytes) sound = build (&(Case){ 1, 1, 8, WG_PNG_GREY, 0, "\0\0", 2 });
  struct
  {
    GBytes *bytes;
    const char *message;
  } cases[] = {
    { test_patch (sound, 5, '\r'), "signature" },
    { test_patch (sound, 19, 2), "IHDR chunk: Its CRC" },
    { test_patch (sound, 41, 0), "IDAT chunk: Its CRC" },
    { build (&(Case){ 1, 1, 3, WG_PNG_GREY, 0, "\0\0", 2 }), "IHDR chunk: Bit depth 3" },
    { build (&(Case){ 1, 1, 8, WG_PNG_INDEXED, 0, "\0\0", 2 }), "PLTE" },
    { build (&(Case){ 1, 1, 8, WG_PNG_GREY, 0, "\5\0", 2 }), "IDAT chunk: A row names filter 5" },
    { build (&(Case){ 1, 2, 8, WG_PNG_GREY, 0, "\0\0", 2 }), "IDAT chunk: The data ends" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (decode (cases[i].bytes, &error));
      test_assert_contains (error->message, cases[i].message);
      g_bytes_unref (cases[i].bytes);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/png/round-trip", test_round_trip);
  g_test_add_func ("/png/deflate", test_deflate);
  g_test_add_func ("/png/depths-filters-and-interlacing", test_depths_filters_and_interlacing);
  g_test_add_func ("/png/errors-name-the-chunk", test_errors_name_the_chunk);
  return g_test_run ();
}

/* DDS files, the block decoders, and the package formats that share them. */
#include "base/wg-text.h"
#include "core/wg-document.h"
#include "image/dds/wg-direct-texture.h"
#include "support/test-packs.h"

/* Takes over BYTES. */
static WgTexture *
open_bytes (GBytes *bytes, WgProblems *warnings, GError **error)
{
  g_autoptr (GBytes) owned = bytes;
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("a.dds", owned, NULL);

  return wg_dds_texture_open (source, NULL, warnings, error);
}

static WgTexture *
open_node (const char *path, const char *key, gboolean replacing, GError **error)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (WgAddress) address = wg_address_new (path, key);

  wg_context_set_replacing (wg_document_get_context (document), replacing);
  g_autoptr (WgNode) node = wg_document_resolve (document, address, error);
  return node != NULL ? wg_node_open_texture (node, NULL, error) : NULL;
}

static void
check_row (GPtrArray *table, guint row, const WgTexture *texture, const char *hash_column)
{
  int mip = test_cell_int (table, row, "mip");
  g_autoptr (WgImage) image = wg_texture_load_image (texture, mip, NULL, NULL);
  g_autofree char *hash = test_hash_image (image);
  gboolean is_last = row + 1 == table->len ||
                     g_str_equal (test_cell (table, row + 1, "mip"), "0") ||
                     g_str_equal (test_cell (table, row + 1, "mip"), "-");

  g_assert_cmpint (image->width, ==, test_cell_int (table, row, "width"));
  g_assert_cmpint (image->height, ==, test_cell_int (table, row, "height"));
  g_assert_cmpstr (hash, ==, test_cell (table, row, hash_column));
  g_assert_cmpint (is_last, ==, mip + 1 == texture->n_mips);
}

static WgTexture *
open_row (GPtrArray *table, guint row, const char *key, GError **error)
{
  g_autofree char *relative = g_strconcat ("corpus/", test_cell (table, row, "file"), NULL);

  return open_node (test_shared (relative), key, FALSE, error);
}

static void
test_expected_files (gconstpointer name)
{
  GPtrArray *table = test_shared_table (name);

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (WgTexture) texture = open_row (table, row, NULL, &error);

      /* The table has no hash for BC5, only the size. */
      if (g_str_equal (test_cell (table, row, "file"), "dds/image-dds/nvtt_BC5u_RG.dds"))
        {
          g_assert_no_error (error);
          g_assert_cmpint (texture->width, ==, test_cell_int (table, row, "width"));
          continue;
        }
      if (g_str_equal (test_cell (table, row, "format"), "unsupported"))
        {
          g_assert_error (error, WG_ERROR, WG_ERROR_UNSUPPORTED);
          continue;
        }
      g_assert_no_error (error);
      g_assert_cmpstr (texture->format, ==, test_cell (table, row, "format"));
      check_row (table, row, texture, "sha256");
    }
}

static void
test_expected_compressed (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/compmips.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgTexture) texture = open_row (table, row, test_cell (table, row, "object"), NULL);
      g_autoptr (GBytes) blocks = wg_location_read (
          &texture->compressed->mips[test_cell_int (table, row, "mip")].data, NULL);
      g_autofree char *hash =
          test_hash (g_bytes_get_data (blocks, NULL), g_bytes_get_size (blocks));

      g_assert_cmpstr (hash, ==, test_cell (table, row, "sha256_blocks"));
      check_row (table, row, texture->compressed, "sha256_rgba");
    }
}

static void
test_single_blocks (void)
{
  static const struct
  {
    WgCodec codec;
    const char *hex, *top_row;
  } cases[] = {
    /* White over black has four colours; the other way round has three and a hole. */
    { WG_CODEC_BC1, "ffff0000e4000000", "ffffffff 000000ff aaaaaaff 555555ff" },
    { WG_CODEC_BC1, "0000ffffe4000000", "000000ff ffffffff 7f7f7fff 00000000" },
    { WG_CODEC_BC2, "10f20000000000000000ffffe4000000", "00000000 ffffff11 55555522 aaaaaaff" },
    { WG_CODEC_BC3, "4600880e000000000000ffffe4000000", "00000046 ffffff00 5555553c aaaaaa0a" },
    { WG_CODEC_BC3, "0032ba0d000000000000ffffe4000000", "0000000a ffffffff 55555500 aaaaaa00" },
    /* Mode 6 from 0 to 255 in every channel, with indices 0, 15, 8 and 1; then the reserved mode.
     */
    { WG_CODEC_BC7, "40c01ff007fc017ff118000000000000", "00000000 ffffffff 87878787 10101010" },
    { WG_CODEC_BC7, "00ffffffffffffffffffffffffffffff", "00000000 00000000 00000000 00000000" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) block = wg_text_parse_hex (cases[i].hex),
                         expected = wg_text_parse_hex (cases[i].top_row);
      WgColour texels[16];

      wg_bc_decode_block (cases[i].codec, g_bytes_get_data (block, NULL), texels);
      g_assert_cmpmem (texels, 4 * sizeof *texels, g_bytes_get_data (expected, NULL),
                       g_bytes_get_size (expected));
    }
}

static void
test_vector_code (void)
{
  enum
  {
    N_WORDS = 65536
  };
  static const int sizes[][2] = { { 512, 512 }, { 129, 66 }, { 12, 7 }, { 1, 1 } };
  g_autofree guint32 *words = g_new (guint32, N_WORDS);

  /* Some blocks get equal ends, which chance would seldom give. */
  for (int i = 0; i < N_WORDS; i++)
    words[i] =
        i % 14 == 0 ? 0x01010101U * (guint8) g_test_rand_int () : (guint32) g_test_rand_int ();
  for (WgPixelFormat format = { WG_CODEC_BC1 }; format.codec <= WG_CODEC_BC3; format.codec++)
    for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
      {
        g_autoptr (WgImage) fast = wg_image_new_rgba (sizes[i][0], sizes[i][1]),
                            slow = wg_image_new_rgba (sizes[i][0], sizes[i][1]);
        gsize row_bytes = wg_pixels_count_row_bytes (&format, fast->width);

        wg_pixels_decode_with (WG_DECODER_SCALAR, &format, (guint8 *) words, row_bytes, fast->width,
                               fast->height, slow->colours);
        for (WgDecoder decoder = WG_DECODER_FASTEST; decoder < WG_DECODER_SCALAR; decoder++)
          {
            memset (fast->colours, 1, wg_image_count_bytes (fast));
            wg_pixels_decode_with (decoder, &format, (guint8 *) words, row_bytes, fast->width,
                                   fast->height, fast->colours);
            g_assert_cmpmem (fast->colours, wg_image_count_bytes (fast), slow->colours,
                             wg_image_count_bytes (slow));
          }
      }
}

static void
test_encoder (void)
{
  g_autoptr (WgImage) image = test_blobs (64, 32, 1, TRUE);

  for (WgCodec codec = WG_CODEC_BC1; codec <= WG_CODEC_BC3; codec++)
    {
      g_autoptr (WgTexture) texture =
          open_bytes (wg_dds_build (image, codec, WG_MAX_MIPS, NULL), NULL, NULL);
      g_autoptr (WgImage) back = wg_texture_load_image (texture, 0, NULL, NULL);

      g_assert_cmpint (texture->n_mips, ==, 7);
      for (gsize i = 0; i < wg_image_count_texels (image); i++)
        {
          g_assert_cmpuint (WG_ALPHA (back->colours[i]), ==, WG_ALPHA (image->colours[i]));
          if (WG_ALPHA (image->colours[i]) > 0)
            g_assert_cmpint (
                ABS ((int) WG_GREEN (back->colours[i]) - (int) WG_GREEN (image->colours[i])), <,
                20);
        }
    }
}

/* Each changes one word of a sound header, in a way that real writers do. */
static void
test_quirks (void)
{
  static const guint32 cases[][3] = { { 4, 24, 6 },           { 8, 6, 6 },
                                      { 20, 0, 6 },           { 28, 0, 1 },
                                      { 28, G_MAXUINT32, 6 }, { 76, 0, 6 },
                                      { 80, 0, 6 },           { 80, 0x80000004, 6 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgTexture) texture = open_bytes (
          test_set_u32 (test_build_dds (1, TRUE, 1, WG_CODEC_BC1), cases[i][0], cases[i][1]), NULL,
          NULL);
      g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, NULL, NULL);

      g_assert_cmpint (texture->n_mips, ==, cases[i][2]);
      g_assert_cmphex (wg_image_get_colour (image, 10, 10), ==, 0);
      g_assert_cmpuint (WG_ALPHA (image->colours[0]), ==, 255);
    }
}

static void
test_cut_short (void)
{
  g_autoptr (GBytes) whole = test_build_dds (1, FALSE, 1, WG_CODEC_BC1);
  g_autoptr (WgProblems) warnings = wg_problems_new ();
  g_autoptr (WgTexture) texture =
      open_bytes (g_bytes_new_from_bytes (whole, 0, 128 + 512 + 128 + 5), warnings, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (texture->n_mips, ==, 2);
  g_assert_cmpuint (wg_problems_count (warnings, WG_SEVERITY_WARNING), ==, 1);
  g_assert_null (open_bytes (g_bytes_new_from_bytes (whole, 0, 200), NULL, &error));
  test_assert_contains (error->message, "cut short");
}

static void
test_other_kinds (void)
{
  static const struct
  {
    guint32 offset, value;
    const char *words;
  } cases[] = {
    { 112, 0xFE00, "cube map" },
    { 112, 0x200000, "volume" },
    { 84, 0x59565955, "UYVY" },
    { 84, 113, "D3DFMT 113" },
    { 16, 0, "cannot be" },
    { 16, 1 << 30, "limit" },
    { 0, 0xE0FFD8FF, "really a JPEG" },
    { 0, 0x38464947, "really a GIF" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (open_bytes (test_set_u32 (test_build_dds (1, FALSE, 1, WG_CODEC_BC1),
                                               cases[i].offset, cases[i].value),
                                 NULL, &error));
      test_assert_contains (error->message, cases[i].words);
    }
}

static void
test_plain_texels (void)
{
  /* The pixel flags, bits and masks, and what the bytes 1F 80 40 20 then are. */
  static const guint32 cases[][7] = {
    { 0x40, 24, 0xFF0000, 0xFF00, 0xFF, 0, WG_RGB (0x40, 0x80, 0x1F) },
    { 0x41, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, WG_RGBA (0x1F, 0x80, 0x40, 0x20) },
    { 0x40, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, WG_RGB (0x1F, 0x80, 0x40) },
    { 0x40, 16, 0xF800, 0x7E0, 0x1F, 0, WG_RGB (0x84, 0, 255) },
    { 0x41, 16, 0xF00, 0xF0, 0xF, 0xF000, WG_RGBA (0, 0x11, 255, 0x88) },
    { 0x20001, 16, 1, 2, 3, 4, WG_RGBA (0x1F, 0x1F, 0x1F, 0x80) },
  };
  g_autoptr (WgImage) one = wg_image_new_indexed (1, 1, NULL);

  one->indices[0] = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GBytes *file = test_set_u32 (
          test_set_u32 (wg_dds_build (one, WG_CODEC_BC1, 1, NULL), 128, 0x2040801F), 84, 0);

      for (gsize word = 0; word < 6; word++)
        file = test_set_u32 (file, word == 0 ? 80 : 84 + 4 * word, cases[i][word]);

      g_autoptr (WgTexture) texture = open_bytes (file, NULL, NULL);
      g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, NULL, NULL);
      g_assert_cmphex (image->colours[0], ==, cases[i][6]);
    }
}

static void
test_texel_to_block (void)
{
  g_autoptr (WgTexture) texture =
      open_bytes (test_build_dds (1, FALSE, 1, WG_CODEC_BC3), NULL, NULL);
  WgLocation block = wg_texture_locate_texel (texture, 1, 6, 9);
  int mip, x, y;

  g_assert_cmpuint (block.offset, ==, 128 + 1024 + (2 * 4 + 1) * 16);
  g_assert_cmpuint (block.size, ==, 16);
  g_assert_true (wg_texture_find_texel (texture, &block, &mip, &x, &y));
  g_assert_true (mip == 1 && x == 4 && y == 8);
}

static void
test_package_formats (void)
{
  static const guint8 data[16] = { 0x1F, 0x00, 0x40, 0x20 };
  static const WgColour colours[] = { [1] = WG_RGB (0x81, 0, 0x3E),
                                      WG_RGB (0, 0, 255),
                                      WG_RGB (0, 0, 255),
                                      WG_RGB (0x1F, 0, 0x40),
                                      WG_RGBA (0x40, 0, 0x1F, 0x20),
                                      WG_RGB (0, 0, 0),
                                      WG_RGBA (0, 0, 0, 0x1F) };
  g_autoptr (GError) unsupported = NULL, short_mip = NULL;

  for (int format = 1; format < (int) G_N_ELEMENTS (colours); format++)
    {
      g_autoptr (WgTexture) texture =
          open_node (test_take ("a.utx", test_build_direct (format, 1, 1, data, sizeof data)),
                     "Direct", FALSE, NULL);
      g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, NULL, NULL);

      g_assert_cmphex (image->colours[0], ==, colours[format]);
    }
  g_assert_null (open_node (test_take ("a.utx", test_build_direct (14, 1, 1, data, sizeof data)),
                            "Direct", FALSE, &unsupported));
  test_assert_contains (unsupported->message, "BC6H");
  g_assert_null (open_node (test_take ("a.utx", test_build_direct (7, 8, 8, data, sizeof data)),
                            "Direct", FALSE, &short_mip));
  g_assert_error (short_mip, WG_ERROR, WG_ERROR_DAMAGED);
}

static void
test_logical_size (void)
{
  const char *package = test_take ("Game/Textures/Pkg.utx", test_build_replaceable ());

  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC1));
  for (int replacing = FALSE; replacing <= TRUE; replacing++)
    {
      g_autoptr (WgTexture) texture = open_node (package, "Stone", replacing, NULL);

      g_assert_cmpint (texture->width, ==, 32);
      g_assert_cmpint (texture->mips[0].width, ==, replacing ? 128 : 32);
    }
}

/* HEX is one block, and TOP_ROW its first four texels. It is tried under each FourCC, in a DX10
 * header, and in a package. */
static void
check_channel_block (
    const char *four_ccs, guint32 dxgi, int unreal_format, const char *hex, const char *top_row)
{
  g_autoptr (GBytes) block = wg_text_parse_hex (hex), expected = wg_text_parse_hex (top_row);
  g_autoptr (GPtrArray) textures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) wg_texture_unref);
  g_autoptr (WgImage) blank = test_blobs (8, 4, 1, FALSE);
  g_autoptr (GByteArray) blocks = g_byte_array_new ();
  g_autofree char *names = g_strconcat ("DX10", four_ccs, NULL);
  gsize size = g_bytes_get_size (block);

  /* It comes second, so that a wrong size of block shows. */
  g_byte_array_append (blocks, (guint8[16]){ 0 }, size);
  g_byte_array_append (blocks, g_bytes_get_data (block, NULL), size);
  for (const char *name = names; *name != '\0'; name += 4)
    {
      GByteArray *file = g_bytes_unref_to_array (wg_dds_build (blank, WG_CODEC_BC1, 1, NULL));

      g_byte_array_set_size (file, 128);
      memcpy (file->data + 84, name, 4);
      if (name == names)
        g_byte_array_append (file, (guint8 *) (guint32[]){ dxgi, 3, 0, 1, 0 }, 20);
      g_byte_array_append (file, blocks->data, blocks->len);
      g_ptr_array_add (textures, open_bytes (g_byte_array_free_to_bytes (file), NULL, NULL));
    }
  g_ptr_array_add (textures,
                   open_node (test_take ("a.utx", test_build_direct (unreal_format, 8, 4,
                                                                     blocks->data, blocks->len)),
                              "Direct", FALSE, NULL));
  for (guint i = 0; i < textures->len; i++)
    {
      g_assert_nonnull (textures->pdata[i]);
      g_autoptr (WgImage) image = wg_texture_load_image (textures->pdata[i], 0, NULL, NULL);
      g_assert_cmpmem (image->colours + 4, 4 * sizeof (WgColour), g_bytes_get_data (expected, NULL),
                       g_bytes_get_size (expected));
    }
}

static void
test_bc4 (void)
{
  check_channel_block ("ATI1BC4U", 80, 8, "c80a000000000000",
                       "c80000ff c80000ff c80000ff c80000ff");
  check_channel_block ("ATI1BC4U", 79, 8, "0032aa0f00000000",
                       "0a0000ff 280000ff 000000ff ff0000ff");
  check_channel_block ("BC4S", 81, 9, "7f80880e00000000", "ff0000ff 000000ff db0000ff 240000ff");
}

static void
test_bc5 (void)
{
  /* Red has eight values and takes numbers 0, 1, 2 and 7. Green has six, and takes 2, 5, 6, 7. */
  check_channel_block ("ATI2BC5U", 83, 10, "4600880e00000000 0032aa0f00000000",
                       "460a00ff 002800ff 3c0000ff 0aff00ff");
  /* Red runs from 1 to -1, which is stored as -128. Green runs from -1 to 0. */
  check_channel_block ("BC5S", 84, 11, "7f80880e00000000 8100880f00000000",
                       "ff0000ff 008000ff db0000ff 24ff00ff");
}

/* Harry Potter's community engine gives BC7 the number that others give signed BC5. */
static void
test_formats_by_engine (void)
{
  g_autoptr (GBytes) block = wg_text_parse_hex ("40c01ff007fc017ff118000000000000");
  g_autoptr (GBytes) package = test_build_direct (11, 4, 4, g_bytes_get_data (block, NULL), 16);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture =
      open_node (test_take ("a.utx", test_patch (package, 4, 107)), "Direct", FALSE, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (texture->format, ==, "BC7");
  g_assert_null (
      open_node (test_take ("b.utx", test_patch (package, 4, 76)), "Direct", FALSE, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_UNSUPPORTED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/dds/expected/files", "expected/dds.tsv", test_expected_files);
  g_test_add_data_func ("/dds/expected/pack", "expected/ue1/dds.tsv", test_expected_files);
  g_test_add_func ("/dds/expected/compressed", test_expected_compressed);
  g_test_add_func ("/dds/single-blocks", test_single_blocks);
  g_test_add_func ("/dds/vector-code", test_vector_code);
  g_test_add_func ("/dds/encoder", test_encoder);
  g_test_add_func ("/dds/quirks", test_quirks);
  g_test_add_func ("/dds/cut-short", test_cut_short);
  g_test_add_func ("/dds/other-kinds", test_other_kinds);
  g_test_add_func ("/dds/plain-texels", test_plain_texels);
  g_test_add_func ("/dds/texel-to-block", test_texel_to_block);
  g_test_add_func ("/dds/package-formats", test_package_formats);
  g_test_add_func ("/dds/logical-size", test_logical_size);
  g_test_add_func ("/dds/bc4", test_bc4);
  g_test_add_func ("/dds/bc5", test_bc5);
  g_test_add_func ("/dds/formats-by-engine", test_formats_by_engine);
  return g_test_run ();
}

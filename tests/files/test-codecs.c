/* Each method of compression, read whole, in any order, and damaged. */
#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "files/codecs/wg-inflate.h"
#include "files/codecs/wg-lzham.h"
#include "files/codecs/wg-lzma.h"
#include "sample/wg-lzham-builder.h"
#include "sample/wg-uz-builder.h"
#include "support/test-archives.h"
#include "unreal/archives/wg-uz-codec.h"

typedef struct
{
  const char *name;
  const WgStreamCodec *codec;
  guint variant;
  gsize large_size;
} Method;

static const Method methods[] = {
  { "deflate", &wg_inflate_codec, 0, 3 * WG_MIB + 5 },
  { "lzma", &wg_lzma_codec, 0, 3 * WG_MIB },
  { "lzham-slow-huffman", &wg_lzham_codec, 0, WG_MIB },
  { "lzham-slow-polar", &wg_lzham_codec, 1, WG_MIB - 1 },
  { "lzham-fast-huffman", &wg_lzham_codec, 2, WG_MIB },
  { "lzham-fast-polar", &wg_lzham_codec, 3, WG_MIB },
  { "uz-1234", &wg_uz_codec, 1234, WG_MIB + 5000 },
  { "uz-5678", &wg_uz_runs_codec, 5678, 300000 },
};

static GBytes *
pack (const Method *method, GBytes *data)
{
  if (method->codec == &wg_inflate_codec)
    return test_keep (wg_deflate_pack (data));
  if (method->codec == &wg_lzma_codec)
    return test_keep (wg_lzma_pack (data));
  if (method->codec == &wg_lzham_codec)
    return test_keep (
        wg_lzham_pack (data, (WgLzhamMode){ method->variant / 2, method->variant % 2 }));

  /* The signature and an empty name come before the stream. */
  GBytes *file = test_keep (wg_uz_build (method->variant, "", data));
  return test_keep (g_bytes_new_from_bytes (file, 6, g_bytes_get_size (file) - 6));
}

static WgChunk
make_chunk (const Method *method, GBytes *packed, gsize size)
{
  WgSource *source = wg_source_new_for_bytes ("packed", packed, NULL);

  g_test_queue_destroy ((GDestroyNotify) wg_source_unref, source);
  return (WgChunk){ wg_source_get_whole (source), size, method->codec };
}

static void
assert_range (const WgChunk *chunk, GBytes *data, gsize offset, gsize size)
{
  g_autofree guint8 *read = g_malloc (size);
  g_autoptr (GError) error = NULL;

  wg_chunk_read (chunk, offset, size, read, &error);
  g_assert_no_error (error);
  g_assert_cmpmem (read, size, (const guint8 *) g_bytes_get_data (data, NULL) + offset, size);
}

static void
test_round_trip (gconstpointer data)
{
  const Method *method = data;
  GBytes *inputs[] = { test_string ("a"), test_string ("aaaaa"), test_string ("abababababab"),
                       test_keep (g_bytes_new_take (g_malloc0 (200000), 200000)),
                       test_filler (method->large_size, 1) };

  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      gsize size = g_bytes_get_size (inputs[i]);
      WgChunk chunk = make_chunk (method, pack (method, inputs[i]), size);
      g_autoptr (GBytes) whole = wg_chunk_unpack (&chunk, NULL);

      g_assert_true (whole != NULL && g_bytes_equal (whole, inputs[i]));
      assert_range (&chunk, inputs[i], 0, MIN (16, size));
      assert_range (&chunk, inputs[i], size - 1, 1);
      assert_range (&chunk, inputs[i], size / 4, size / 2);
    }
}

static void
assert_damaged (WgChunk chunk, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (wg_chunk_unpack (&chunk, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_DAMAGED);
  test_assert_contains (error->message, words);
}

static void
test_damage (gconstpointer data)
{
  const Method *method = data;
  GBytes *packed = pack (method, test_filler (5000, 2));
  GBytes *half = test_keep (g_bytes_new_from_bytes (packed, 0, g_bytes_get_size (packed) / 2));

  assert_damaged (make_chunk (method, half, 5000), "is damaged");
  assert_damaged (make_chunk (method, packed, 5001), "gives 5000 bytes of 5001");
  assert_damaged (make_chunk (method, packed, 4000), "more than its stated 4000");
}

static void
test_lzham_checksum (void)
{
  const Method *method = &methods[5];
  gsize size;
  guint8 *bytes = g_bytes_unref_to_data (g_bytes_ref (pack (method, test_filler (999, 3))), &size);

  bytes[size - 1] ^= 1;
  assert_damaged (make_chunk (method, test_keep (g_bytes_new_take (bytes, size)), 999), "LZHAM");
}

/* An entry larger than the cache has to be unpacked again in parts, from a checkpoint if there is
 * one. */
static void
test_beyond_cache (gconstpointer method)
{
  gsize size = WG_UNPACKED_CACHE_BYTES + 8 * WG_MIB;
  guint8 *bytes = g_malloc0 (size);

  for (gsize at = 0; at < size; at += 4096)
    memcpy (bytes + at, &at, sizeof at);

  GBytes *data = test_keep (g_bytes_new_take (bytes, size));
  WgChunk chunk = make_chunk (method, pack (method, data), size);
  assert_range (&chunk, data, size - 5000, 5000);
  for (int block = 7; block > 0; block -= 2)
    assert_range (&chunk, data, block * WG_MIB - 5000, 10000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const Method *method = methods; method < methods + G_N_ELEMENTS (methods); method++)
    {
      g_autofree char *whole = g_strconcat ("/codecs/round-trip/", method->name, NULL),
                      *damage = g_strconcat ("/codecs/damage/", method->name, NULL);

      g_test_add_data_func (whole, method, test_round_trip);
      g_test_add_data_func (damage, method, test_damage);
    }
  g_test_add_func ("/codecs/lzham-checksum", test_lzham_checksum);
  g_test_add_data_func ("/codecs/beyond-cache/deflate", &methods[0], test_beyond_cache);
  g_test_add_data_func ("/codecs/beyond-cache/lzma", &methods[1], test_beyond_cache);
  g_test_add_data_func ("/codecs/beyond-cache/uz", &methods[6], test_beyond_cache);
  return g_test_run ();
}

/* Listing a large VPK, opening a map inside an archive, and unpacking beside zlib. */
#include "bench/bench-report.h"
#include "files/codecs/wg-lzham.h"
#include "sample/wg-lzham-builder.h"
#include "sample/wg-uz-builder.h"
#include "support/test-archives.h"
#include "unreal/archives/wg-uz-codec.h"

#define ZLIB_CONST
#include <zlib.h>

#define ROUNDS 9
#define USUAL_ENTRIES 100000
/* About as many as a Titanfall map's archive has. */
#define NEIGHBOURS 5000

/* Adds small files with names like a Source game's, a hundred to a folder. */
static void
add_materials (GArray *files, int count)
{
  GBytes *data = test_string ("\"LightmappedGeneric\" {}");

  for (int i = 0; i < count; i++)
    {
      const char *name = bench_text ("materials/models/props_%u/surface_%u.vmt",
                                     i / 100 * 2654435761U % 99991, i * 2654435761U % 1000003);

      g_array_append_vals (files, &(WgPackedFile){ name, data }, 1);
    }
}

static void
write_vpk (gconstpointer data, int factor)
{
  GArray *files = g_array_new (TRUE, TRUE, sizeof (WgPackedFile));

  add_materials (files, USUAL_ENTRIES * factor);
  test_write_archive ("vpk1", "in", (const WgPackedFile *) files->data);
}

static void
bench_listing (void)
{
  static const char *const commands[] = { "list a_dir.vpk", "list a_dir.vpk --json" };
  double seconds[2][2], megabytes[2][2], start;

  for (int large = FALSE; large <= TRUE; large++)
    {
      bench_write_input (write_vpk, NULL, large ? 10 : 1);
      for (int i = 0; i < 2; i++)
        bench_run_command (commands[i], ROUNDS, &seconds[i][large], &megabytes[i][large]);
    }
  bench_run_command ("--version", ROUNDS, &start, &(double){ 0 });
  for (int i = 0; i < 2; i++)
    {
      bench_report (bench_text ("`%s` of 100,000 entries, beside `--version`", commands[i]),
                    1e3 * seconds[i][0], 1e3 * start, .most_cost = 10);
      bench_report ("its peak memory", 1e6 * megabytes[i][0], .unit = BENCH_BYTES, .most = 60e6);
      bench_report ("ten times the entries, beside that", 1e3 * seconds[i][1], 1e3 * seconds[i][0],
                    .most_cost = 10);
      bench_report ("its peak memory", 1e6 * megabytes[i][1], 1e6 * megabytes[i][0], BENCH_BYTES,
                    .most_cost = 10);
    }
}

static void
write_map (gconstpointer path, int factor)
{
  GArray *files = g_array_new (TRUE, TRUE, sizeof (WgPackedFile));
  WgPackedFile map = { "maps/a.bsp", test_read (path) };

  test_write ("in/maps/a.bsp", map.data);
  g_array_append_val (files, map);
  add_materials (files, NEIGHBOURS);
  test_write_archive ("vpk1", "in", (const WgPackedFile *) files->data);
  test_write_archive ("pak", "in", (const WgPackedFile *) files->data);
}

static void
bench_map (void)
{
  static const char *const archives[] = { "a.pak", "a_dir.vpk" }, *const verbs[] = { "list",
                                                                                     "check" };
  const char *map = test_shared ("corpus/worlds/quake/id1/maps/lqdm3.bsp");

  if (map == NULL)
    return;
  bench_write_input (write_map, map, 1);
  for (int i = 0; i < 4; i++)
    {
      const char *command = bench_text ("%s %s/maps/a.bsp", verbs[i / 2], archives[i % 2]);
      const char *baseline = bench_text ("%s maps/a.bsp", verbs[i / 2]);
      double loose = INFINITY, packed = INFINITY, seconds, megabytes;

      /* The two take turns, so that a busy moment costs both alike. */
      for (int round = 0; round < 10 * ROUNDS; round++)
        {
          bench_run_command (baseline, 1, &seconds, &megabytes);
          loose = fmin (loose, seconds);
          bench_run_command (command, 1, &seconds, &megabytes);
          packed = fmin (packed, seconds);
        }
      bench_report (bench_text ("`%s`, beside the loose map", command), 1e3 * packed, 1e3 * loose,
                    .most_cost = 1.2);
    }
}

static double
time_inflate (GBytes *data)
{
  g_autoptr (GBytes) packed = wg_deflate_pack (data);
  g_autofree guint8 *out = g_malloc (g_bytes_get_size (data));
  double best = INFINITY;

  for (int round = 0; round < ROUNDS; round++)
    {
      double start = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      z_stream stream = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed),
                          .next_out = out, g_bytes_get_size (data) };

      inflateInit2 (&stream, -MAX_WBITS);
      g_assert_cmpint (inflate (&stream, Z_FINISH), ==, Z_STREAM_END);
      inflateEnd (&stream);
      best = fmin (best, bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start);
    }
  return best;
}

/* Takes ownership of `packed`, whose stream starts `skip` bytes in. */
static void
compare_with_inflate (
    const char *what, const WgStreamCodec *codec, GBytes *packed, gsize skip, GBytes *data)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes (what, test_keep (packed), NULL);
  WgChunk chunk = { { source, skip, g_bytes_get_size (packed) - skip },
                    g_bytes_get_size (data),
                    codec };
  double best = INFINITY;

  for (int round = 0; round < ROUNDS; round++)
    {
      double start = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      g_autoptr (GBytes) unpacked = wg_chunk_unpack (&chunk, NULL);

      best = fmin (best, bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start);
      g_assert_true (g_bytes_equal (unpacked, data));
    }
  bench_report (bench_text ("%s, beside zlib's inflate", what), best, time_inflate (data));
}

static void
bench_unpacking (void)
{
  const char *path = test_shared ("corpus/worlds/quake/id1/maps/lqdm3.bsp");

  if (path == NULL)
    return;

  g_autoptr (GBytes) map = test_read (path),
                     data = g_bytes_new_from_bytes (
                         map, 0, MIN (g_bytes_get_size (map), WG_LZHAM_MAX_BYTES));
  compare_with_inflate ("LZHAM", &wg_lzham_codec, wg_lzham_pack (data, (WgLzhamMode){ TRUE, TRUE }),
                        0, data);
  compare_with_inflate ("`.uz`", &wg_uz_codec, wg_uz_build (1234, "", data), 6, data);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/listing", bench_listing);
  g_test_add_func ("/map", bench_map);
  g_test_add_func ("/unpacking", bench_unpacking);
  return g_test_run ();
}

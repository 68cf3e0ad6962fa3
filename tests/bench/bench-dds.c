/* Times DXT decoding and the audit, beside Pillow on the same files in the same run. */
#include "bench/bench-report.h"
#include "packs/wg-audit.h"
#include "sample/wg-dds-builder.h"
#include "sample/wg-quantise.h"
#include "sample/wg-retouch.h"
#include "support/test-files.h"

#include <sys/resource.h>

#define SIDE 4096
#define ROUNDS 7
#define AUDITED_FILES 200

static const char pillow_script[] =
    "import glob, io, sys, time\n"
    "from PIL import Image\n"
    "files = [open(f, 'rb').read() for f in glob.glob(sys.argv[1])]\n"
    "def run():\n"
    "    start = time.process_time()\n"
    "    for data in files: Image.open(io.BytesIO(data)).load()\n"
    "    return time.process_time() - start\n"
    "print(1000 * min(run() for _ in range(int(sys.argv[2]))))\n";

/* In milliseconds of CPU time. */
static double
time_pillow (const char *pattern, const char *rounds)
{
  const char *arguments[] = { "/usr/bin/python3", "-c", pillow_script, pattern, rounds, NULL };
  g_autofree char *out = NULL;

  g_spawn_sync (NULL, (char **) arguments, NULL, 0, NULL, NULL, &out, NULL, NULL, NULL);
  if (out == NULL || *out == '\0')
    g_error ("The baseline needs Pillow for %s", arguments[0]);
  return g_ascii_strtod (out, NULL);
}

/* Mottled like stone. A masked one has round holes. */
static WgImage *
make_picture (int side, gboolean masked)
{
  g_autoptr (WgImage) indexed = test_pattern (side / 8, side / 8),
                      small = wg_image_to_rgba (indexed);

  wg_retouch_add_noise (small, 40, 1);
  WgImage *image = wg_retouch_enlarge (small, 8, WG_ENLARGE_BILINEAR, TRUE);
  wg_retouch_add_noise (image, 8, 2);
  for (int y = 0; y < side && masked; y++)
    for (int x = 0; x < side; x++)
      if ((x % 32 - 16) * (x % 32 - 16) + (y % 32 - 16) * (y % 32 - 16) < 100)
        image->colours[y * side + x] &= ~WG_OPAQUE;
  return image;
}

typedef enum
{
  VECTOR,
  PORTABLE,
  FILL,
} Way;

/* Like Pillow, each round makes a new image. */
static double
time_decoding (const guint8 *blocks, WgCodec codec, Way way)
{
  WgPixelFormat format = { codec };
  double least = G_MAXDOUBLE;

  for (int round = 0; round < ROUNDS; round++)
    {
      double start = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      WgImage *image = wg_image_new_rgba (SIDE, SIDE);

      if (way == FILL)
        memset (image->colours, 1, wg_image_count_bytes (image));
      else
        wg_pixels_decode_with (way == VECTOR ? WG_DECODER_FASTEST : WG_DECODER_PORTABLE, &format,
                               blocks, wg_pixels_count_row_bytes (&format, SIDE), SIDE, SIDE,
                               image->colours);
      wg_image_unref (image);

      double time = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start;
      least = MIN (least, time);
    }
  return least;
}

static void
bench_decoding (void)
{
  g_autoptr (WgImage) image = make_picture (SIDE, TRUE);

  for (WgCodec codec = WG_CODEC_BC1; codec <= WG_CODEC_BC3; codec += 2)
    {
      g_autoptr (GBytes) file = wg_dds_build (image, codec, 1, NULL);
      const guint8 *blocks = (const guint8 *) g_bytes_get_data (file, NULL) + 128;
      double pillow = time_pillow (test_write ("large.dds", file), "5"),
             vector = time_decoding (blocks, codec, VECTOR);

      const char *name = codec == WG_CODEC_BC1 ? "DXT1" : "DXT5";

      bench_report (bench_text ("decoding %s", name), vector, pillow, .least_gain = 8);
      bench_report (bench_text ("%s without AVX2", name), time_decoding (blocks, codec, PORTABLE),
                    pillow, .least_gain = 4);
      if (codec == WG_CODEC_BC3)
        bench_report ("the limit: filling the image with a constant",
                      time_decoding (blocks, codec, FILL));
    }
}

/* Half the files are DXT5, and one in five is masked. */
static void
build_game (int side)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (int kind = 0; kind < 10; kind++)
    {
      g_autoptr (WgImage) picture = make_picture (side, kind < 2), original = wg_quantise (picture);
      g_autoptr (WgImage) large =
          wg_retouch_enlarge (picture, 1024 / side, WG_ENLARGE_BICUBIC, TRUE);
      g_autoptr (GBytes) file =
          wg_dds_build (large, kind % 2 == 0 ? WG_CODEC_BC1 : WG_CODEC_BC3, WG_MAX_MIPS, NULL);

      for (int i = kind; i < AUDITED_FILES; i += 10)
        {
          g_autofree char *name = g_strdup_printf ("T%d", i),
                          *path = g_strdup_printf ("game/Textures/Big/T%d.dds", i);
          int reference = wg_package_builder_declare (builder, "Texture", name);

          wg_package_builder_begin_texture (
              builder, reference, side, side,
              wg_package_builder_add_palette (builder, name, original->palette, WG_PALETTE_SIZE));
          wg_package_builder_end_texture (builder, original, kind < 2, 1);
          test_write (path, file);
        }
    }
  test_take ("game/Textures/Big.utx", wg_package_builder_finish (builder));
}

static void
bench_audit (gconstpointer side)
{
  double cpu = G_MAXDOUBLE;

  build_game (GPOINTER_TO_INT (side));
  for (int round = 0; round < 3; round++)
    {
      double start = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      g_autoptr (WgGame) game = wg_game_new (test_path ("game"));
      g_autoptr (WgAudit) audit = wg_audit_new (game, NULL, WG_TARGET_OPENHP1);

      g_assert_true (wg_audit_run (audit, NULL, NULL, NULL));
      cpu = fmin (cpu, bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start);
      g_assert_cmpuint (audit->unreplaced->len, ==, 0);
    }
  bench_report (bench_text ("auditing, against originals of %d a side", GPOINTER_TO_INT (side)),
                cpu, time_pillow (test_path ("game/Textures/Big/*.dds"), "3"), .least_gain = 1);
  bench_report ("its peak memory, with making the files", bench_read_peak_memory (RUSAGE_SELF),
                .unit = BENCH_BYTES, .most = 300e6);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/dds/audit-256", GINT_TO_POINTER (256), bench_audit);
  g_test_add_data_func ("/dds/audit-512", GINT_TO_POINTER (512), bench_audit);
  g_test_add_func ("/dds/decoding", bench_decoding);
  return g_test_run ();
}

/* Builds a pack from PNGs beside ImageMagick, and measures the encoder beside stb_dxt. */
#include "bench/bench-report.h"
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "image/wg-resample.h"
#include "sample/wg-quantise.h"
#include "support/test-cli.h"
#include "support/test-packs.h"

#include <dlfcn.h>

#define SIDE 1024
#define FACTOR 4
#define CELL 64 /* in original texels */
#define N_PICTURES 30
#define ROUNDS 3
#define STB_HIGH_QUALITY 2

typedef void (*StbCompress) (guint8 *block, const guint8 *rgba, int has_alpha, int mode);

/* Each cell of a picture is another of the real ones, so that no PNG gains from repetition. */
static WgImage *
make_mosaic (const char *folder, int factor, int number)
{
  g_autoptr (GPtrArray) entries = wg_file_list (test_shared (folder), NULL);
  const int across = SIDE / FACTOR / CELL, cell = CELL * factor;
  WgImage *mosaic = wg_image_new_rgba (across * cell, across * cell);

  for (int i = 0; i < across * across; i++)
    {
      const WgFolderEntry *entry = entries->pdata[(number * 4 + i * 7) % entries->len];
      g_autofree char *path = g_build_filename (test_shared (folder), entry->name, NULL);
      g_autoptr (WgImage) part = test_load_png (path);

      for (int y = 0; y < cell; y++)
        for (int x = 0; x < cell; x++)
          mosaic->colours[(i / across * cell + y) * mosaic->width + i % across * cell + x] =
              wg_image_get_colour (part, x % part->width, y % part->height);
    }
  return mosaic;
}

static void
run_in_input (const char *line)
{
  g_auto (GStrv) arguments = g_strsplit (line, " ", -1);
  int status = -1;

  g_spawn_sync (test_path ("in"), arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                &status, NULL);
  if (status != 0)
    g_error ("The baseline needs ImageMagick for “%s”", line);
}

/* One original in five is masked, and its picture has lost that. */
static void
write_input (gconstpointer unused, int factor)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (int i = 0; i < N_PICTURES; i++)
    {
      g_autoptr (WgImage) small = make_mosaic ("corpus/upscales/original", 1, i),
                          large = make_mosaic ("corpus/upscales/esrgan", FACTOR, i);

      for (int y = 0; y < small->height && i % 5 == 0; y++)
        for (int x = 0; x < small->width; x++)
          if (hypot (x % 32 - 16, y % 32 - 16) < 10)
            small->colours[y * small->width + x] = 0;

      g_autoptr (WgImage) original = wg_quantise (small);
      wg_package_builder_add_texture (builder, bench_text ("T%d", i), original, i % 5 == 0);
      test_take (bench_text ("in/up/Big.T%d.png", i), wg_png_encode (large));
    }
  test_take ("in/game/Textures/Big.utx", wg_package_builder_finish (builder));
  /* This compresses them as other programs do. */
  run_in_input ("mogrify -define png:color-type=2 up/*.png");
}

static void
bench_build (void)
{
  double ours = INFINITY, theirs = INFINITY, elapsed = INFINITY, seconds, megabytes;

  if (test_shared ("corpus/upscales") == NULL)
    return;
  /* ImageMagick takes the least CPU time on one thread. */
  g_setenv ("MAGICK_THREAD_LIMIT", "1", TRUE);
  bench_write_input (write_input, NULL, 1);
  for (int round = 0; round < ROUNDS; round++)
    {
      g_test_timer_start ();
      bench_run_command ("collect game up -o ../out", 1, &seconds, &megabytes);
      elapsed = fmin (elapsed, 1e3 * g_test_timer_elapsed ());
      ours = fmin (ours, 1e3 * seconds);

      double start = bench_read_children_clock ();
      run_in_input ("mogrify -path . -format dds -define dds:compression=dxt1 -define "
                    "dds:cluster-fit=false up/*.png");
      theirs = fmin (theirs, bench_read_children_clock () - start);
    }
  test_expect (0, test_run_line (NULL, "collect @in/game @in/up -o @in/pack"));
  bench_report ("building, in CPU time", ours, theirs, .least_gain = 1);
  bench_report (bench_text ("the time that passes, on %u cores", g_get_num_processors ()), elapsed);
  bench_report ("its peak memory", 1e6 * megabytes, .unit = BENCH_BYTES, .most = 300e6);
  bench_run_command ("collect game up -o pack", ROUNDS, &seconds, &megabytes);
  bench_report ("building again, with nothing changed", 1e3 * seconds);
}

static void
encode_with_stb (GByteArray *blocks, const WgImage *image)
{
  static StbCompress compress;
  WgColour texels[16];
  guint8 block[8];

  if (compress == NULL && (*(void **) &compress = dlsym (dlopen ("libstb.so.0", RTLD_NOW),
                                                         "stb_compress_dxt_block")) == NULL)
    g_error ("The baseline needs libstb.so.0");
  for (int y = 0; y < image->height; y += 4)
    for (int x = 0; x < image->width; x += 4)
      {
        for (int i = 0; i < 16; i++)
          texels[i] = image->colours[(y + i / 4) * image->width + x + i % 4];
        compress (block, (const guint8 *) texels, FALSE, STB_HIGH_QUALITY);
        g_byte_array_append (blocks, block, sizeof block);
      }
}

static double
measure_psnr (const WgImage *image, const GByteArray *blocks)
{
  g_autoptr (WgImage) back = wg_image_new_rgba (image->width, image->height);
  WgPixelFormat format = { WG_CODEC_BC1 };
  double squares = 0;

  wg_pixels_decode_with (WG_DECODER_SCALAR, &format, blocks->data,
                         wg_pixels_count_row_bytes (&format, image->width), image->width,
                         image->height, back->colours);
  for (gsize at = 0; at < wg_image_count_texels (image); at++)
    for (int i = 0; i < 3; i++)
      squares +=
          pow ((double) wg_channel (image->colours[at], i) - wg_channel (back->colours[at], i), 2);
  return 10 * log10 (255.0 * 255 * 3 * (double) wg_image_count_texels (image) / squares);
}

static void
bench_encoder (void)
{
  double times[2] = { 0 }, means[2] = { 0 }, least_lead = INFINITY;

  if (test_shared ("corpus/upscales") == NULL)
    return;
  for (int i = 0; i < N_PICTURES; i++)
    {
      g_autoptr (WgImage) image = make_mosaic ("corpus/upscales/esrgan", FACTOR, i);
      double psnr[2];

      for (int is_stb = FALSE; is_stb <= TRUE; is_stb++)
        {
          g_autoptr (GByteArray) blocks = g_byte_array_sized_new (SIDE * SIDE / 2);
          double start = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);

          if (is_stb)
            encode_with_stb (blocks, image);
          else
            wg_dds_append_blocks (blocks, image, WG_CODEC_BC1);
          times[is_stb] += bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start;
          psnr[is_stb] = measure_psnr (image, blocks);
          means[is_stb] += psnr[is_stb] / N_PICTURES;
        }
      least_lead = fmin (least_lead, psnr[0] - psnr[1]);
    }
  bench_report ("encoding level 0 as DXT1", times[0], times[1]);
  g_print ("| its mean PSNR | %.2f dB | %.2f dB | at worst %+.2f dB | %s |\n", means[0], means[1],
           least_lead, bench_judge ("-0.3 dB", least_lead >= -0.3));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/build/pack", bench_build);
  g_test_add_func ("/build/encoder", bench_encoder);
  return g_test_run ();
}

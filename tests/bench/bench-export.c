/* A whole folder of packages to PNG, beside the plain way of doing it: the same rows of indices
 * through zlib level 1 on one thread. The baseline writes no files, so it is flattered. */
#include "base/wg-path.h"
#include "bench/bench-report.h"
#include "core/wg-document.h"
#include "support/test-cli.h"

#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

#define ROUNDS 7

static guint64
pack_plainly (WgNode *node)
{
  g_autoptr (WgTexture) texture =
      wg_node_has_flag (node, WG_NODE_COMPUTED) ? NULL : wg_node_open_texture (node, NULL, NULL);

  if (texture == NULL)
    return 0;

  g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, NULL, NULL);
  const void *rows = image->indices != NULL ? (void *) image->indices : image->colours;
  gsize n_bytes = wg_image_count_texels (image) * (image->indices != NULL ? 1 : sizeof (WgColour));
  uLongf size = compressBound (n_bytes);
  g_autofree guint8 *packed = g_malloc (size);
  g_assert_cmpint (compress2 (packed, &size, rows, n_bytes, 1), ==, Z_OK);
  /* An indexed PNG also holds its palette. */
  size += image->indices != NULL ? 3 * WG_PALETTE_SIZE : 0;
  return size;
}

static guint64
run_baseline (const char *folder)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_object_unref);
  guint64 bytes = 0;

  wg_node_collect (wg_document_open (document, folder), WG_NODE_TEXTURE, nodes, NULL);
  for (guint i = 0; i < nodes->len; i++)
    bytes += pack_plainly (nodes->pdata[i]);
  return bytes;
}

static void
bench_export (void)
{
  const char *folder = test_shared ("corpus/ut99/Textures");
  double ours = G_MAXDOUBLE, theirs = G_MAXDOUBLE, our_cpu = G_MAXDOUBLE, their_cpu = G_MAXDOUBLE;
  guint64 their_bytes = 0;

  if (folder == NULL)
    return;
  for (int round = 0; round < ROUNDS; round++)
    {
      g_autofree char *out = g_strdup_printf ("out%d", round);
      double start = bench_read_children_clock ();

      g_test_timer_start ();
      test_expect (0, test_run ("export", folder, "-o", test_path (out)));
      ours = fmin (ours, 1e3 * g_test_timer_elapsed ());
      our_cpu = fmin (our_cpu, bench_read_children_clock () - start);

      start = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      g_test_timer_start ();
      their_bytes = run_baseline (folder);
      theirs = fmin (theirs, 1e3 * g_test_timer_elapsed ());
      their_cpu = fmin (their_cpu, bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start);
    }
  bench_report ("time", ours, theirs);
  bench_report ("CPU time, all cores together", our_cpu, their_cpu);
  bench_report ("size", test_measure_folder (test_path ("out0")), their_bytes, BENCH_BYTES);
  bench_report ("peak memory", bench_read_peak_memory (RUSAGE_CHILDREN), .unit = BENCH_BYTES,
                .most = 150e6);
}

static void
bench_true_colour (void)
{
  static const char *const options[] = { "--true-colour", "--bleed" };
  const char *folder = test_shared ("corpus/ut99");
  double indexed, seconds, megabytes;

  if (folder == NULL)
    return;
  g_assert_no_errno (symlink (folder, test_path ("game")));
  g_assert_no_errno (g_mkdir_with_parents (test_path ("in"), 0700));
  bench_run_command ("export ../game/Textures -o ../out", ROUNDS, &indexed, &megabytes);
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      bench_run_command (bench_text ("export ../game/Textures %s -o ../out", options[i]), ROUNDS,
                         &seconds, &megabytes);
      bench_report (bench_text ("CPU time with `%s`, beside indexed", options[i]), 1e3 * seconds,
                    1e3 * indexed, .most_cost = 3);
      test_expect (0, test_run ("export", test_path ("game/Textures"), options[i], "-o",
                                test_path (options[i])));
      bench_report ("its size", test_measure_folder (test_path (options[i])), .unit = BENCH_BYTES,
                    .most = 45e6);
      bench_report ("its peak memory", 1e6 * megabytes, .unit = BENCH_BYTES, .most = 45e6);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/export", bench_export);
  g_test_add_func ("/true-colour", bench_true_colour);
  return g_test_run ();
}

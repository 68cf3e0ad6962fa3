/* Each big job at its usual size and at ten times that, in processor time and peak memory. */
#include "bench/bench-report.h"
#include "image/wg-resample.h"
#include "sample/wg-quantise.h"
#include "support/test-maps.h"
#include "support/test-packs.h"

#include <unistd.h>

#define ROUNDS 3

typedef struct
{
  const char *name;
  void (*write) (int factor); /* below in/, where the commands are run */
  const char *commands[4];
} Job;

static GBytes *
build_textures (int count, int side)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) blobs = test_blobs (side, side, 1, FALSE), image = wg_quantise (blobs);

  for (int i = 0; i < count; i++)
    {
      g_autofree char *path = g_strdup_printf ("Group%d.Texture%d", i / 20, i);

      wg_package_builder_add_texture (builder, path, image, FALSE);
    }
  return wg_package_builder_finish (builder);
}

static GBytes *
build_actors (int count)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (int i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("Light%d", i);

      wg_package_builder_begin (builder, wg_package_builder_declare (builder, "Light", name));
      wg_package_builder_add_byte (builder, "LightHue", i);
      wg_package_builder_end_properties (builder);
    }
  return wg_package_builder_finish (builder);
}

static void G_GNUC_PRINTF (2, 3) add_copy (const char *original, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *relative = g_strdup_vprintf (format, args);
  va_end (args);
  g_autofree char *folder = g_path_get_dirname (test_path (relative));
  g_mkdir_with_parents (folder, 0700);
  g_assert_no_errno (symlink (original, test_path (relative)));
}

static void
write_package (int factor)
{
  test_take ("in/a.utx", build_textures (100 * factor, 256));
}

static void
write_game (int factor)
{
  const char *textures = test_take ("textures", build_textures (50, 64)),
             *map = test_take ("map", build_actors (2000));

  for (int i = 0; i < 50 * factor; i++)
    {
      add_copy (textures, "in/Textures/Art%d.utx", i);
      add_copy (map, "in/Maps/Map%d.unr", i);
    }
}

static void
write_pack (int factor)
{
  g_autoptr (WgImage) blobs = test_blobs (64, 64, 1, FALSE), large = wg_resample (blobs, 256, 256);
  const char *textures = test_take ("textures", build_textures (50, 64)),
             *dds = test_take ("dds", wg_dds_build (large, WG_CODEC_BC1, WG_MAX_MIPS, NULL));

  for (int i = 0; i < 20 * factor; i++)
    {
      add_copy (textures, "in/Textures/Art%d.utx", i);
      for (int j = 0; j < 50; j++)
        add_copy (dds, "in/Textures/Art%d/Group%d/Texture%d.dds", i, j / 20, j);
    }
}

/* The game grows with the pack, and no file has the right group or quite the right name. */
static void
write_misfiled_pack (int factor)
{
  const char *textures = test_take ("textures", build_textures (200, 8)),
             *dds = test_take ("dds", test_build_dds (1, FALSE, 1, WG_CODEC_BC1));

  for (int i = 0; i < 20 * factor; i++)
    {
      add_copy (textures, "in/Textures/Art%d.utx", i);
      for (int j = 0; j < 200; j++)
        add_copy (dds, "in/Textures/Art%d/%s%d.dds", i, j % 2 == 0 ? "Texture" : "Textur", j);
    }
}

static void
write_lump (int factor)
{
  g_autoptr (GBytes) nothing = test_pack ("h", 0);

  test_take ("in/a.bsp",
             wg_bsp_build (&(WgBspPlan){ "rBSP", 51, .separate = TRUE, .lumps[79] = nothing }));
  test_write_zeros ("in/a.bsp.004f.bsp_lump", 4 * WG_MIB * factor);
}

static const Job jobs[] = {
  { "package", write_package, { "list a.utx --json", "check a.utx", "export a.utx -o ../out" } },
  { "game", write_game, { "check .", "export . -o ../out" } },
  { "pack", write_pack, { "audit .", "audit . --json", "audit . --html ../out/a.html" } },
  { "misfiled", write_misfiled_pack, { "audit ." } },
  { "lump",
    write_lump,
    { "records a.bsp 79 --ranges", "records a.bsp 79 --csv ../out/a.csv",
      "records a.bsp 79 --json" } },
};

static void
write_input (gconstpointer job, int factor)
{
  ((const Job *) job)->write (factor);
}

static void
bench_job (gconstpointer data)
{
  const Job *job = data;
  double seconds[G_N_ELEMENTS (job->commands)][2], megabytes[G_N_ELEMENTS (job->commands)][2];

  for (int large = FALSE; large <= TRUE; large++)
    {
      bench_write_input (write_input, job, large ? 10 : 1);
      for (int i = 0; job->commands[i] != NULL; i++)
        bench_run_command (job->commands[i], ROUNDS, &seconds[i][large], &megabytes[i][large]);
    }
  for (int i = 0; job->commands[i] != NULL; i++)
    g_print ("| %s | `%s` | %.2f s | %.2f s | %.1f× | %.0f MB | %.0f MB | %.1f× |\n", job->name,
             job->commands[i], seconds[i][0], seconds[i][1], seconds[i][1] / seconds[i][0],
             megabytes[i][0], megabytes[i][1], megabytes[i][1] / megabytes[i][0]);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autofree char *path = g_strconcat ("/", jobs[i].name, NULL);

      g_test_add_data_func (path, &jobs[i], bench_job);
    }
  g_print ("| job | command | time | tenfold | growth | memory | tenfold | growth "
           "|\n|---|---|--:|--:|--:|--:|--:|--:|\n");
  return g_test_run ();
}

/* Every command, and every kind of file that it writes: in a locale with a decimal comma, on a full
 * disk, and killed while writing. */
#include "files/wg-file.h"
#include "packs/wg-reviews.h"
#include "sample/wg-baths.h"
#include "sample/wg-procedural-builder.h"
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-sim.h"
#include "support/test-sync.h"

#include <locale.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define PACKAGE "@Game/Textures/Pkg.utx "
#define MOVING "@Game/Textures/Moving.utx "
#define LEVEL "@Game/Maps/Baths.unr "
#define SCENE "@host/worlds/scene.json"
#define SMALL " --backend cpu --size 240x160 -o @out/a.png"

/* All that these write is below out/. */
static const char *const writers[] = {
  "export " PACKAGE "Stone -o @out/a.png",
  "export " PACKAGE "Stone --as rgba -o @out/a",
  "export " PACKAGE "Stone --as raw -o @out/a",
  "export @Game --procedural -o @out",
  "export " LEVEL "--as obj -o @out/a.obj",
  "export @sea.bsp WATER_BODIES --as obj -o @out/a.obj",
  "simulate " MOVING "Ice --steps 3 --as state -o @out/a.json",
  "simulate " MOVING "Wet --steps 3 --as apng -o @out/a.png",
  "simulate " MOVING "Wet --steps 3 --every 1 --as indices -o @out",
  "audit @Game --csv @out/a.csv",
  "audit @Game --html @out/a.html",
  "audit @Game --zip @out/a.zip",
  "export " PACKAGE "Stone -o @out/a.dds",
  "surfaces " LEVEL "--uvs @out/a.tsv",
  "records @sea.bsp WATER_BODIES --csv @out/a.csv",
  "records @sea.bsp WATER_BODIES --layout 20f --remember",
  "render " PACKAGE "Stone" SMALL,
  "render " LEVEL "--surface 0 --distance 10.5 --time 0.5" SMALL,
  "render " LEVEL "--eye 10.5,20.5,30.5,45.5,0" SMALL,
  "render @sea.bsp WATER_BODIES --colour height" SMALL,
  "render " SCENE SMALL,
};

static const char *const readers[] = {
  "list " PACKAGE,
  "show " MOVING "Ice --all",
  "show @sea.bsp WATER_BODIES --all",
  "check @Game @sea.bsp",
  "simulate " MOVING "Ice --against @frames",
  "compare " PACKAGE "Stone",
  "audit @Game",
  "collect @Game @Game/Textures -o @out",
  "surfaces " LEVEL,
  "records @sea.bsp WATER_BODIES",
  "records @sea.bsp WATER_BODIES --ranges",
  "diff @sea.bsp @calm.bsp",
  "water-bodies @sea.bsp",
  "list " SCENE,
  "show " SCENE " --all",
  "show @host/models/square.obj --all",
};

static void
write_inputs (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) floor = test_pattern (16, 16);
  int source = wg_package_builder_add_texture (builder, "Floor", floor, FALSE);
  g_auto (WgBspPlan) plan;

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ICE; kind++)
    {
      g_autoptr (WgSimSpec) spec =
          test_random_spec (random, kind, 16, 16, kind == WG_SIM_ICE ? 0 : 8);

      wg_package_builder_add_procedural (builder, spec, source, source);
    }
  test_take ("Game/Textures/Moving.utx", wg_package_builder_finish (builder));
  test_take ("Game/Textures/Pkg.utx", test_build_replaceable ());
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (3, FALSE, 2, WG_CODEC_BC1));
  test_take ("Game/Maps/Baths.unr", wg_baths_build_in_patterns (69));
  test_write_text ("frames/2.json", "{\"UPosition\": 0.375}");

  /* Nova cannot read a capital V, so the mesh is written anew when it is sent or copied. */
  test_write_text ("host/models/square.obj",
                   "V 0 0 0.25\nV 1.5 0 0\nV 0 1.5 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n");
  test_take ("host/textures/noise.png", test_noise_png (4, 4, 1));
  test_write_world ("{'Mesh': 'square', 'Texture': 'noise', 'Scale': 1.5, 'Color': '0.5,0.25,1'}");

  /* The first body's height becomes 0.5, which its bounds are warned about. */
  test_plan_water (&plan, FALSE);
  test_take ("calm.bsp", wg_bsp_build (&plan));
  plan.lumps[44] = test_set_u32 (plan.lumps[44], 12, 0x3F000000);
  test_take ("sea.bsp", wg_bsp_build (&plan));
}

/* A line for each file, with its hash. What a killed process leaves is hidden, and may be left out.
 */
static void
describe_folder (GString *text, const char *folder, gboolean hidden_too)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      if (entry->is_folder)
        describe_folder (text, path, hidden_too);
      else if (hidden_too || entry->name[0] != '.')
        {
          g_autoptr (GBytes) bytes = test_read (path);
          g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);

          g_string_append_printf (text, "%s %s\n", path, hash);
        }
    }
}

static char *
describe_output (gboolean hidden_too)
{
  GString *text = g_string_new (NULL);

  describe_folder (text, test_path ("out"), hidden_too);
  return g_string_free (text, FALSE);
}

static void
empty_output (void)
{
  g_mkdir_with_parents (test_path ("out"), 0700);
  test_remove_folder (test_path ("out"));
}

static const char *const *
get_environment (const char *locale, const char *language)
{
  const char *pairs[] = { "LC_ALL",   locale,   "LOCPATH",       test_path ("locales"),
                          "LANGUAGE", language, "XDG_DATA_HOME", test_path ("out"),
                          NULL };
  const char **kept = g_memdup2 (pairs, sizeof pairs);

  g_test_queue_free (kept);
  return kept;
}

static void
stop_host (GSubprocess *host)
{
  g_subprocess_send_signal (host, SIGINT);
  test_expect (0, test_finish (host));
}

static char *
describe_visit (const char *locale)
{
  const TestConfines confines = { get_environment (locale, "en") };
  const char *address;
  GSubprocess *host = test_start_host (&confines, "127.0.0.1:0", &address);
  g_autofree char *line = g_strdup_printf ("join %s --once --into @out", address);

  empty_output ();
  test_expect (0, test_run_line (&confines, line));
  stop_host (host);
  return describe_output (TRUE);
}

/* Only the window saves scenes and reviews, so a copy of this process stands in for it. Returns
 * its wait status. */
static int
save_in_child (gboolean (*save) (gboolean other), const TestConfines *confines)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      for (guint i = 0; confines->environment != NULL && confines->environment[i] != NULL; i += 2)
        g_setenv (confines->environment[i], confines->environment[i + 1], TRUE);
      (void) setlocale (LC_ALL, "");
      test_confine ((gpointer) confines);
      _exit (!save (confines->file_size > 0));
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  return status;
}

static gboolean
save_scene (gboolean other)
{
  WgScene *scene = test_open_scene (NULL);
  WgNovaObject *edited = wg_nova_object_with (scene->world->objects->pdata[0], "TextureScale",
                                              wg_json_new_real (other ? 2 : 0.75F));

  return wg_scene_save (wg_scene_derive (scene, wg_nova_world_put (scene->world, edited), NULL),
                        test_path ("out/worlds/copy.json"), NULL, NULL);
}

static char *
describe_saved_scene (const char *locale)
{
  empty_output ();
  g_assert_cmpint (save_in_child (save_scene, &(TestConfines){ get_environment (locale, "en") }),
                   ==, 0);
  return describe_output (TRUE);
}

static char *
describe_run (const char *locale, const char *language, const char *line)
{
  empty_output ();
  const TestRun *run = test_run_line (&(TestConfines){ get_environment (locale, language) }, line);
  g_autofree char *files = describe_output (TRUE);
  if (run->status > 1)
    g_error ("%s: %s", line, run->err);
  return g_strdup_printf ("%s: %d\n%s%s%s", line, run->status, run->text, run->err, files);
}

static void
assert_same_with_comma (const char *line)
{
  g_autofree char *point = describe_run ("C.UTF-8", "en", line),
                  *comma = describe_run ("de_DE.UTF-8", "en", line);

  g_assert_cmpstr (comma, ==, point);
}

static void
make_german_locale (void)
{
  const char *argv[] = { "localedef", "-i",    "de_DE",
                         "-f",        "UTF-8", test_path ("locales/de_DE.UTF-8"),
                         NULL };
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (test_path ("locales"), 0700);
  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                &error);
  g_assert_no_error (error);

  /* A locale that cannot be loaded would pass for C, and so would pass the test. */
  const char *ask[] = { "locale", "decimal_point", NULL };
  g_autofree char *place = g_strconcat ("LOCPATH=", test_path ("locales"), NULL), *mark = NULL;
  const char *environment[] = { place, "LC_ALL=de_DE.UTF-8", NULL };
  g_spawn_sync (NULL, (char **) ask, (char **) environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &mark,
                NULL, NULL, &error);
  g_assert_cmpstr (mark, ==, ",\n");
}

static void
test_decimal_comma (void)
{
  make_german_locale ();
  write_inputs ();
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    assert_same_with_comma (writers[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    {
      g_autofree char *plain = g_strchomp (g_strdup (readers[i])),
                      *json = g_strconcat (plain, " --json", NULL);

      assert_same_with_comma (plain);
      assert_same_with_comma (json);
    }
  for (int saved = FALSE; saved <= TRUE; saved++)
    {
      char *(*describe) (const char *locale) = saved ? describe_saved_scene : describe_visit;
      g_autofree char *point = describe ("C.UTF-8"), *comma = describe ("de_DE.UTF-8");

      test_assert_contains (point, ".obj");
      g_assert_cmpstr (comma, ==, point);
    }
}

static void
assert_same_in_russian (const char *line)
{
  g_autofree char *json =
      g_strconcat (line, g_str_has_suffix (line, " ") ? "" : " ", "--json", NULL);
  g_autofree char *english = describe_run ("C.UTF-8", "en", json),
                  *russian = describe_run ("C.UTF-8", "ru", json);

  g_assert_cmpstr (russian, ==, english);
}

static void
test_json_in_another_language (void)
{
  /* A translation that is not found would pass for English, and so would pass the test. */
  g_autofree char *help = describe_run ("C.UTF-8", "ru", "--help");
  test_assert_contains (help, "Команды:");

  write_inputs ();
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    assert_same_in_russian (writers[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    assert_same_in_russian (readers[i]);
}

/* A file that has the right bytes already would not be written again. */
static void
make_stale (const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      if (entry->is_folder)
        make_stale (path);
      else if (entry->name[0] != '.')
        g_assert_true (g_file_set_contents (path, "old", -1, NULL));
    }
}

/* The second and third runs get 40 bytes into a file that the first one wrote. */
static void
assert_old_file_stays (const char *command)
{
  gboolean writes_many = g_regex_match_simple ("^(export|simulate|join)", command, 0, 0);
  g_autofree char *line = g_strconcat (command, writes_many ? " --overwrite" : "", NULL);
  const char *const *environment = get_environment ("C.UTF-8", "en");

  g_test_message ("%s", line);
  empty_output ();
  g_assert_cmpint (test_run_line (&(TestConfines){ environment }, line)->status, <, 2);
  if (writes_many)
    make_stale (test_path ("out"));
  g_autofree char *before = describe_output (TRUE), *visible = describe_output (FALSE);

  const TestRun *full = test_run_line (&(TestConfines){ environment, .file_size = 40 }, line);
  g_autofree char *after_full = describe_output (TRUE);
  test_assert_contains (test_expect (2, full)->err, "cannot be written");
  g_assert_cmpstr (after_full, ==, before);

  const TestRun *killed =
      test_run_line (&(TestConfines){ environment, .file_size = 40, .may_die = TRUE }, line);
  g_autofree char *after_kill = describe_output (FALSE);
  g_assert_cmpint (killed->signal, ==, SIGXFSZ);
  g_assert_cmpstr (after_kill, ==, visible);
}

static void
test_old_file_stays_whole (void)
{
  const char *address;

  write_inputs ();
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    assert_old_file_stays (writers[i]);

  GSubprocess *host = test_start_host (&(TestConfines){ NULL }, "127.0.0.1:0", &address);
  g_autofree char *join = g_strdup_printf ("join %s --once --into @out", address);
  assert_old_file_stays (join);
  stop_host (host);
}

static void
test_collect_leaves_no_half_file (void)
{
  write_inputs ();
  const TestRun *run =
      test_run_line (&(TestConfines){ .file_size = 40 }, "collect @Game @Game/Textures -o @out");
  g_autofree char *files = describe_output (TRUE);

  test_assert_contains (test_expect (2, run)->err, "cannot be written");
  /* Only the empty manifest is small enough, and it lets the next run use the folder. */
  g_assert_true (g_str_has_prefix (files, test_path ("out/.waterglass-pack ")));
  g_assert_cmpstr (strchr (files, '\n'), ==, "\n");
  test_expect (0, test_run_line (NULL, "collect @Game @Game/Textures -o @out"));
}

/* The table has two thousand million rows, and the kernel allows it one second. */
static void
test_long_export_is_killed (void)
{
  g_autoptr (GBytes) nothing = test_pack ("h", 0);

  test_take ("a.bsp",
             wg_bsp_build (&(WgBspPlan){ "rBSP", 51, .separate = TRUE, .lumps[79] = nothing }));
  test_write_zeros ("a.bsp.004f.bsp_lump", G_MAXUINT32 - 1);
  test_write_text ("out/a.csv", "old");

  g_autofree char *before = describe_output (FALSE);
  const TestRun *run = test_run_line (&(TestConfines){ .cpu_seconds = 1, .may_die = TRUE },
                                      "records @a.bsp 79 --csv @out/a.csv");
  g_autofree char *after = describe_output (FALSE);
  g_assert_cmpint (run->signal, ==, SIGKILL);
  g_assert_cmpstr (after, ==, before);
}

static gboolean
save_review (gboolean other)
{
  WgReviews *reviews = wg_reviews_new ();

  wg_reviews_set (reviews, "aa", "P.One", other ? WG_VERDICT_REDO : WG_VERDICT_ACCEPT, NULL);
  return wg_reviews_save (reviews, NULL);
}

static void
assert_old_save_stays (gboolean (*save) (gboolean other), const char *folder)
{
  g_autoptr (GString) before = g_string_new (NULL), after = g_string_new (NULL);

  g_assert_cmpint (save_in_child (save, &(TestConfines){ NULL }), ==, 0);
  describe_folder (before, folder, TRUE);
  g_assert_cmpint (WEXITSTATUS (save_in_child (save, &(TestConfines){ .file_size = 40 })), ==, 1);
  g_assert_cmpint (
      WTERMSIG (save_in_child (save, &(TestConfines){ .file_size = 40, .may_die = TRUE })), ==,
      SIGXFSZ);
  describe_folder (after, folder, FALSE);
  test_assert_contains (before->str, ".json");
  g_assert_cmpstr (after->str, ==, before->str);
}

static void
test_old_saves_stay_whole (void)
{
  write_inputs ();
  assert_old_save_stays (save_review, g_get_user_data_dir ());
  assert_old_save_stays (save_scene, test_path ("out"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/outputs/old-saves-stay-whole", test_old_saves_stay_whole);
  g_test_add_func ("/outputs/old-file-stays-whole", test_old_file_stays_whole);
  g_test_add_func ("/outputs/collect-leaves-no-half-file", test_collect_leaves_no_half_file);
  g_test_add_func ("/outputs/long-export-is-killed", test_long_export_is_killed);
  g_test_add_func ("/outputs/decimal-comma", test_decimal_comma);
  g_test_add_func ("/outputs/json-in-another-language", test_json_in_another_language);
  return g_test_run ();
}

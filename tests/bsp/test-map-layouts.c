/* Remembered layouts: the file that keeps them, and what they do to a comparison. */
#include "support/test-cli.h"
#include "support/test-maps.h"

#define STORE "data/waterglass/layouts.ini"
#define HEADER "[Waterglass Layouts]\nVersion=1\n"

static const TestRun *
run (int status, const char *line)
{
  const char *environment[] = { "XDG_DATA_HOME", test_path ("data"), NULL };

  return test_expect (status, test_run_line (&(TestConfines){ environment }, line));
}

static void
save (const char *name, WgBspPlan plan)
{
  test_take (name, wg_bsp_build (&plan));
  wg_bsp_plan_clear (&plan);
}

static void
test_many_at_once (void)
{
  enum
  {
    FIRST = 56,
    COUNT = 16
  };
  const char *environment[] = { "XDG_DATA_HOME", test_path ("data"), NULL };
  GSubprocess *processes[COUNT];
  WgBspPlan plan = { "rBSP", 51 };
  g_autoptr (GString) text = g_string_new (HEADER);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  gsize n_groups;

  for (int i = 0; i < COUNT; i++)
    plan.lumps[FIRST + i] = test_pack ("i", i);
  save ("a.bsp", plan);
  /* A long file leaves each of them more time between reading and saving. */
  for (int i = 0; i < 1000; i++)
    g_string_append_printf (text, "[Other, lump 1, version %d]\nLayout=f\n", i);
  const char *store = test_write_text (STORE, text->str);

  for (int i = 0; i < COUNT; i++)
    {
      g_autofree char *lump = g_strdup_printf ("%d", FIRST + i);

      processes[i] = test_start_with (&(TestConfines){ environment },
                                      (const char *[]){ "records", test_path ("a.bsp"), lump,
                                                        "--layout", "i", "--remember", NULL });
    }
  for (int i = 0; i < COUNT; i++)
    test_expect (0, test_finish (processes[i]));
  g_assert_true (g_key_file_load_from_file (file, store, G_KEY_FILE_NONE, NULL));
  g_strfreev (g_key_file_get_groups (file, &n_groups));
  g_assert_cmpuint (n_groups, ==, 1 + 1000 + COUNT);
}

static void
test_unusable_file (void)
{
  static const char *const cases[][2] = {
    { HEADER "a stray line\n", "a stray line" },
    { "[Waterglass Layouts]\nVersion=2\n", "from a later Waterglass" },
    { "[Apex Legends, lump 37, version 0]\nLayout=i\n", "no Version=1" },
  };

  save ("a.bsp", (WgBspPlan){ "rBSP", 51, .lumps[37] = test_pack ("i", 1) });
  save ("b.bsp", (WgBspPlan){ "rBSP", 51, .lumps[37] = test_pack ("i", 2) });
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *store = test_write_text (STORE, cases[i][0]);
      const char *errors[] = { run (2, "records @a.bsp 37")->err,
                               run (1, "diff @a.bsp @b.bsp")->err,
                               run (2, "records @a.bsp 37 --layout f --remember")->err };
      g_autoptr (GBytes) kept = test_read (store);

      for (gsize j = 0; j < G_N_ELEMENTS (errors); j++)
        {
          test_assert_contains (errors[j], store);
          test_assert_contains (errors[j], cases[i][1]);
        }
      g_assert_cmpstr (g_bytes_get_data (kept, NULL), ==, cases[i][0]);
    }

  test_write_text (STORE, HEADER "[Apex Legends, lump 37, version 0]\nLayout=i\\q\nSkip=0\n");
  test_assert_contains (run (2, "records @a.bsp 37")->err, "Mend the layout under");
  test_write_text (STORE, HEADER "[Apex Legends, lump 37, version 0]\nLayout=3z\n");
  test_assert_contains (run (2, "records @a.bsp 37")->err,
                        "under [Apex Legends, lump 37, version 0]");
  test_write_text (STORE, "\xEF\xBB\xBF[WATERGLASS LAYOUTS]\r\nversion = 1 \r\n"
                          "[apex legends, lump 37, version 0]\r\nlayout = h:half\r\nskip = 2 \r\n");
  test_assert_contains (run (0, "records @a.bsp 37 --csv -")->text, "\"half\"\r\n0\r\n");
  test_write_text (STORE, "");
  run (0, "records @a.bsp 37 --layout f --remember");
}

/* Waterglass 0.1.0 wrote the file, which stays as it is for good. */
static void
test_version_1 (void)
{
  test_take (STORE, test_read (g_test_get_filename (G_TEST_DIST, "tests/bsp/layouts-version-1.ini",
                                                    NULL)));
  save ("a.bsp",
        (WgBspPlan){ "rBSP", 51, .lumps[37] = test_pack ("iffi", 9, 1.5, 2.5, 0x04030201) });
  save ("b.bsp", (WgBspPlan){ "VBSP", 20, .lumps[23] = test_pack ("i", 0x00080007) });
  g_assert_cmpstr (run (0, "records @a.bsp 37 --csv -")->text, ==,
                   "\"x\",\"y\",\"r\",\"g\",\"b\",\"a\"\r\n1.5,2.5,1,2,3,4\r\n");
  test_assert_contains (run (0, "records @b.bsp 23 --csv -")->text, "\r\n7,8\r\n");
}

/* Left 4 Dead 2's maps share what is remembered for Source's, where the lump is the same. */
static void
test_family_of_a_variant (void)
{
  save ("a.bsp", (WgBspPlan){ "VBSP", 21, .version_first = TRUE, .lumps[23] = test_pack ("i", 7) });
  test_write_text (STORE, HEADER "[Source, lump 23, version 0]\nLayout=i:hull\nSkip=0\n");
  test_assert_contains (run (0, "records @a.bsp 23 --csv -")->text, "\"hull\"\r\n7\r\n");
}

static const char *
summarise (const char *lump)
{
  return json_object_get_string_member (
      test_json_find (run (1, "diff @a.bsp @b.bsp --json")->json, "lumps", "name", lump),
      "summary");
}

static void
test_nothing_is_hidden (void)
{
  for (int i = 0; i < 2; i++)
    save (i == 0 ? "a.bsp" : "b.bsp",
          (WgBspPlan){ "rBSP", 51, .lumps[3] = test_pack ("fff", 1., 2., 3. + i),
                       .lumps[37] = test_pack ("iii", 1, 2 + i, 3) });
  run (0, "records @a.bsp VERTICES --layout 2f4x --remember");
  g_assert_cmpstr (summarise ("VERTICES"), ==,
                   "count 1, stride 12; changed records: 1; columns: z (1)");

  run (0, "records @a.bsp 37 --layout i8x --remember");
  test_assert_contains (summarise ("UNKNOWN_37"),
                        "your remembered layout; changed records: 1; columns: other bytes (1)");
  run (0, "records @a.bsp 37 --layout i --skip 8 --remember");
  test_assert_contains (summarise ("UNKNOWN_37"), "first difference at byte 4");
  run (0, "records @a.bsp 37 --layout 3i:a,b,c --remember");
  test_assert_contains (summarise ("UNKNOWN_37"), "columns: b (1)");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/layouts/many-at-once", test_many_at_once);
  g_test_add_func ("/layouts/unusable-file", test_unusable_file);
  g_test_add_func ("/layouts/version-1", test_version_1);
  g_test_add_func ("/layouts/family-of-a-variant", test_family_of_a_variant);
  g_test_add_func ("/layouts/nothing-is-hidden", test_nothing_is_hidden);
  return g_test_run ();
}

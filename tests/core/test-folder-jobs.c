/* Jobs over a whole folder work on scratch copies of its files, which must not show. */
#include "core/export/wg-bulk-export.h"
#include "core/wg-check.h"
#include "core/wg-document.h"
#include "support/test-cli.h"
#include "support/test-packs.h"
#include "unreal/wg-games.h"

static void
test_check_marks_rows (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (WgProblems) problems = wg_problems_new ();

  test_take ("Game/Sound.utx", test_build_package (69));
  test_take ("Game/Short.utx", test_build_direct (0, 4, 4, "abc", 3));
  wg_document_open (document, test_path ("Game"));

  g_autoptr (GPtrArray) roots = wg_document_list_roots (document);
  g_assert_cmpuint (wg_check_run (roots, TRUE, problems, NULL, NULL), ==, 2);
  g_assert_cmpuint (wg_problems_count (problems, WG_SEVERITY_PROBLEM), ==, 1);

  g_autoptr (WgNode) row =
      wg_node_find (wg_document_open (document, test_path ("Game/Short.utx")), "Direct", NULL);
  g_assert_true (wg_node_is_damaged (row));
}

/* Six hundred packages of one name are more than one batch. */
/* Returns how many files it wrote. */
static guint
export_game (WgDocument *document, WgProgress *progress)
{
  g_autoptr (WgGuard) guard = wg_guard_new (document);
  g_autoptr (WgOutputFolder) folder =
      wg_output_folder_new (test_path ("out"), &(WgOutputPolicy){ 0 });
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  WgRequest request = { wg_document_open (document, test_path ("Game")), .options = options,
                        .problems = wg_document_get_problems (document) };

  g_assert_true (wg_bulk_export (&request, &(WgExportOptions){ 0 },
                                 &(WgExportTarget){ NULL, folder, guard, progress }, NULL));
  return wg_output_folder_count_written (folder);
}

static void
test_export_in_batches (void)
{
  enum
  {
    COUNT = 600
  };
  g_autoptr (GBytes) package = test_build_package (69);
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  WgProgress progress = { 0 };

  for (int i = 0; i < COUNT; i++)
    {
      g_autofree char *name = g_strdup_printf ("Game/%d/Pkg.utx", i);

      test_write (name, package);
    }
  g_assert_cmpint (export_game (document, &progress), ==, 2L * COUNT);
  g_assert_true (g_file_test (test_path ("out/Pkg/Grate%~600.png"), G_FILE_TEST_EXISTS));
  g_assert_cmpint (progress.total, >, 0);
  g_assert_cmpint (progress.done, ==, progress.total);
}

static void
test_export_follows_the_switch (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  const char *path = test_take ("Game/Textures/Pkg.utx", test_build_replaceable ());

  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (2, FALSE, 2, WG_CODEC_BC1));
  wg_game_set_replacing (wg_games_get_for_file (wg_document_get_context (document), path), TRUE);
  export_game (document, NULL);

  g_autoptr (WgImage) image = test_load_png (test_path ("out/Pkg/Stone.png"));
  g_assert_cmpint (image->width, ==, 64);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/folder-jobs/check-marks-rows", test_check_marks_rows);
  g_test_add_func ("/folder-jobs/export-in-batches", test_export_in_batches);
  g_test_add_func ("/folder-jobs/export-follows-the-switch", test_export_follows_the_switch);
  return g_test_run ();
}

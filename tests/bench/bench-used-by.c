/* Indexing a whole game for Used By, beside checking it, and one answer from the finished index. */
#include "bench/bench-report.h"
#include "core/wg-check.h"
#include "core/wg-document.h"
#include "support/test-support.h"
#include "unreal/usage/wg-used-by.h"
#include "unreal/usage/wg-uses.h"

#include <unistd.h>

#define ROUNDS 7

typedef struct
{
  double time;
  double cpu;
} Cost;

static Cost
start_timing (void)
{
  return (Cost){ bench_read_clock (CLOCK_MONOTONIC), bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) };
}

static void
keep_least (Cost *least, Cost start)
{
  Cost now = start_timing ();

  *least =
      (Cost){ fmin (least->time, now.time - start.time), fmin (least->cpu, now.cpu - start.cpu) };
}

/* The corpus has the game's code apart from its maps and textures. */
static const char *
assemble_game (void)
{
  static const char *const parts[] = { "ut99/Maps", "ut99/Textures", "ue1-objects/ut99/System",
                                       "ue1-objects/ut99/Sounds", "ue1-objects/ut99/Music" };

  g_assert_no_errno (g_mkdir_with_parents (test_path ("Game"), 0700));
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autofree char *target = g_build_filename (test_shared ("corpus"), parts[i], NULL),
                      *link = g_build_filename (test_path ("Game"), strrchr (parts[i], '/'), NULL);

      g_assert_no_errno (symlink (target, link));
    }
  return test_path ("Game");
}

static void
time_check (const char *root, Cost *least)
{
  g_autoptr (WgDocument) document = wg_document_new (root);
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  Cost start = start_timing ();

  g_ptr_array_add (roots, wg_document_open (document, root));
  wg_check_run (roots, FALSE, wg_document_get_problems (document), NULL, NULL);
  keep_least (least, start);
}

static void
time_index (const char *root, Cost *least, Cost *answer)
{
  Cost start = start_timing ();
  g_autoptr (WgGame) game = wg_game_new (root);
  g_autoptr (GPtrArray) packages = wg_game_load_packages (game, NULL, NULL),
                        users = wg_relations_new ();

  wg_uses_gather (packages, NULL);
  keep_least (least, start);

  WgUePackage *engine = wg_game_get_package (game, test_path ("Game/System/Engine.u"), NULL);
  start = start_timing ();
  wg_used_by_list_users (
      game, &(WgExport){ engine, wg_ue_package_find (engine, "Light", "Class", 0) }, users, NULL);
  keep_least (answer, start);
  g_assert_cmpuint (users->len, >, 0);
}

static void
bench_used_by (void)
{
  if (test_shared ("corpus") == NULL)
    return;

  const char *root = assemble_game ();
  Cost check = { G_MAXDOUBLE, G_MAXDOUBLE }, index = check, answer = check;
  for (int round = 0; round < ROUNDS; round++)
    {
      time_check (root, &check);
      time_index (root, &index, &answer);
    }
  bench_report ("indexing every package", index.time, check.time, .most_cost = 2);
  bench_report ("the same in CPU time", index.cpu, check.cpu, .most_cost = 2);
  bench_report ("then listing the users of `Engine.Light`, in CPU time", answer.cpu);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/used-by", bench_used_by);
  return g_test_run ();
}

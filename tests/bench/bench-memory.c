/* The window's resident memory under 3,000 random actions on a real game, beside the part of it
 * that is in use on the heap. */
#include "bench/bench-report.h"
#include "support/test-window.h"

#include <malloc.h>

#define N_ROUNDS 3
#define ACTIONS_A_ROUND 1000
#define MOST_GROWTH 1.1

static double
read_resident_bytes (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &text, NULL, NULL));
  return g_ascii_strtod (strchr (text, ' '), NULL) * (double) sysconf (_SC_PAGESIZE);
}

static void
select_any (WgSelection *selection, GRand *rand)
{
  g_autoptr (GPtrArray) roots = wg_document_list_roots (wg_selection_get_document (selection));
  WgNode *node = roots->pdata[0];

  while (wg_node_has_flag (node, WG_NODE_HAS_CHILDREN) && g_rand_int_range (rand, 0, 6) > 0)
    {
      g_autoptr (GPtrArray) children = wg_node_load_children (node);

      if (children->len == 0)
        break;
      node = children->pdata[g_rand_int_range (rand, 0, (int) children->len)];
    }
  wg_selection_go_to_node (selection, node);
}

static void
act (WgWindow *window, GRand *rand)
{
  static const char *const actions[] = { "next-page", "previous-page", "back",     "forward",
                                         "up",        "zoom-in",       "zoom-fit", "next-mip",
                                         "tile",      "show-hex" };
  int choice = g_rand_int_range (rand, 0, 200);
  const char *action = choice == 0 ? "reload" : actions[choice % G_N_ELEMENTS (actions)];

  if (choice >= 140)
    select_any (test_selection (window), rand);
  else if (g_action_group_get_action_enabled (G_ACTION_GROUP (window), action))
    g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
  test_wait_for (!wg_selection_is_busy (test_selection (window)));
  if (g_rand_int_range (rand, 0, 4) == 0)
    test_settle (window);
}

static void
bench_random_actions (void)
{
  const char *game = test_shared ("corpus/ut99");

  if (game == NULL)
    return;

  WgWindow *window = test_window_open (game, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double previous = 0;
  for (int round = 1; round <= N_ROUNDS; round++)
    {
      double resident = 0, used = 0;

      /* Means, since one moment may have a level on show and the next a palette. */
      for (int i = 0; i < ACTIONS_A_ROUND; i++)
        {
          act (window, rand);

          struct mallinfo2 heap = mallinfo2 ();
          resident += read_resident_bytes () / ACTIONS_A_ROUND;
          used += (double) (heap.uordblks + heap.hblkhd) / ACTIONS_A_ROUND;
        }
      bench_report (bench_text ("resident, up to action %d", round * ACTIONS_A_ROUND), resident,
                    round == N_ROUNDS ? previous : 0, BENCH_BYTES,
                    .most_cost = round == N_ROUNDS ? MOST_GROWTH : 0);
      bench_report ("of that, in use on the heap", used, .unit = BENCH_BYTES);
      previous = resident;
    }
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/random-actions", bench_random_actions);
  return g_test_run ();
}

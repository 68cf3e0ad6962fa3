/* Changing the selection, and closing the window in the middle of each long job. The job
 * is held at one of its reads, so it is in the middle however quick the machine. */
#include "base/output/wg-output-record.h"
#include "base/wg-job.h"
#include "packs/build/wg-manifest.h"
#include "support/test-maps.h"
#include "support/test-sync.h"
#include "support/test-views.h"

#include <unistd.h>

/* A held job may have a lock that the interruption needs. */
#define MOST_HELD_MILLISECONDS 150

static struct
{
  int reads_left; /* until one is held; 0 holds none */
  int is_holding;
  _Atomic gint64 until;
  int n_reads; /* by workers */
} gate;

typeof (pread64) __wrap_pread64, __real_pread64;

ssize_t
__wrap_pread64 (int fd, void *buffer, size_t size, off64_t offset)
{
  g_atomic_int_add (&gate.n_reads, gettid () != getpid ());
  if (gettid () != getpid () && g_atomic_int_get (&gate.reads_left) > 0 &&
      g_atomic_int_dec_and_test (&gate.reads_left))
    {
      g_atomic_int_set (&gate.is_holding, TRUE);
      while (g_get_monotonic_time () < gate.until)
        g_usleep (1000);
      g_atomic_int_set (&gate.is_holding, FALSE);
    }
  return __real_pread64 (fd, buffer, size, offset);
}

typedef struct
{
  const char *name;
  const char *key; /* and the page, before it starts */
  const char *page;
  const char *action; /* with ~ for the test's folder */
  int held_read;      /* 0 for a job that reads nothing, and takes minutes */
} Job;

static const Job jobs[] = {
  { "open", "Garden.Plants.Ivy", "texture", "win.select('Baths')", 1 },
  { "search", "Garden.Plants.Ivy", "texture", "win.search('e')", 2 },
  { "thumbnails", "Garden.Plants.Ivy", "texture", "win.up", 1 },
  { "users", "Detail.Grain", "texture", "win.page('details')", 2 },
  { "check", "Garden.Plants.Ivy", "texture", "win.check", 20 },
  { "bulk-export", "Courtyard", "gallery", "win.export-to('~/out')", 4 },
  { "save-bytes", "Courtyard", "gallery", "win.save-bytes-to('~/out/bytes')", 1 },
  { "find-bytes", "Courtyard", "gallery", "win.find('de ad be ef')", 1 },
  { "compare", "Cellar.Floor.Marble", "texture", "win.page('compare')", 3 },
  { "audit", NULL, "gallery", "win.page('audit')", 10 },
  { "report", NULL, "audit", "win.audit-save-to('~/out/report.html')", 3 },
  { "zip", NULL, "audit", "win.audit-save-to('~/out/pack.zip')", 3 },
  { "collect", NULL, "audit", "win.collect-to(('~/Game/Textures/Cellar', '~/out'))", 3 },
  { "level", "Baths", "details", "win.page('level')", 5 },
  { "surface", "Courtyard.Wall.Ashlar", "texture", "win.page('surface')", 1 },
  { "seek", "Elements.Water.Pool", "simulation", "win.seek(9000000)", 0 },
  { "diff", "made_up_island", "diff", "diff.with('~/Game/Extras/source.bsp')", 3 },
  { "ranges", "made_up_island.WATER_BODY_VERTICES", "tiles", "win.page('records')", 1 },
  { "csv", "made_up_island.WATER_BODY_VERTICES", "records", "table.export-to('~/out/a.csv')", 1 },
  { "byte-image", "made_up_island.WATER_BODY_VERTICES", "tiles", "win.page('image')", 1 },
};

static WgWindow *
start_job (const Job *job)
{
  WgWindow *window = wg_window_new (GTK_APPLICATION (g_application_get_default ()));
  const char *game = test_path ("Game");
  g_autofree char *detailed = NULL, *name = NULL;
  g_auto (GStrv) parts = g_strsplit (job->action, "~", -1);
  g_autoptr (GVariant) value = NULL;

  gtk_window_present (GTK_WINDOW (window));
  wg_window_open (window, (const char *const[]){ game, NULL }, NULL, "Garden.Plants.Ivy");
  test_wait_for (!wg_selection_is_busy (test_selection (window)));
  wg_selection_go_to_address (test_selection (window),
                              &(WgAddress){ (char *) game, (char *) job->key, .page = job->page });
  test_wait_for (!wg_selection_is_busy (test_selection (window)));
  g_assert_cmpstr (wg_page_get_info (wg_window_get_page (window))->name, ==, job->page);
  if (g_action_group_has_action (G_ACTION_GROUP (window), "play"))
    g_action_group_change_action_state (G_ACTION_GROUP (window), "play",
                                        g_variant_new_boolean (FALSE));
  test_settle (window);
  test_wait_for (wg_job_count () == 0);

  gate.until = G_MAXINT64;
  g_atomic_int_set (&gate.reads_left, job->held_read);
  detailed = g_strjoinv (test_path (""), parts);
  g_assert_true (g_action_parse_detailed_name (detailed, &name, &value, NULL));
  g_assert_true (
      gtk_widget_activate_action_variant (GTK_WIDGET (wg_window_get_page (window)), name, value));
  if (job->held_read == 0)
    test_settle (window);
  else
    test_wait_for (g_atomic_int_get (&gate.is_holding));
  g_assert_cmpuint (wg_job_count (), >, 0);
  gate.until = g_get_monotonic_time () + MOST_HELD_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  return window;
}

static void
close_window (WgWindow *window)
{
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_close (GTK_WINDOW (window));
  test_wait_for (window == NULL);
}

static void
let_job_go (void)
{
  gate.until = 0;
  test_wait_for (wg_job_count () == 0);
}

/* Output is written under a hidden name, and then renamed. */
static void
assert_nothing_half_written (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_true (*name != '.' || g_str_equal (name, WG_OUTPUT_RECORD_NAME) ||
                     g_str_equal (name, WG_MANIFEST_NAME));
      assert_nothing_half_written (path);
    }
}

static void
test_interrupt (gconstpointer data)
{
  test_write_full_game ("Game");

  WgWindow *window = start_job (data);
  g_action_group_activate_action (G_ACTION_GROUP (window), "select",
                                  g_variant_new_string ("Bathhouse.Floor.Marble"));
  test_wait_for (!wg_selection_is_busy (test_selection (window)));
  let_job_go ();
  g_assert_cmpstr (test_node_name (window), ==, "Marble");

  close_window (window);

  close_window (start_job (data));
  let_job_go ();
  assert_nothing_half_written (test_path ("out"));
}

/* The read is held until the reload has arrived, so waiting for it would never end. */
static void
test_reload_during_slow_expansion (void)
{
  test_take ("Game/Slow.utx", test_build_package (69));
  test_take ("Game/Other.png", test_noise_png (4, 4, 1));

  WgWindow *window = test_window_open (test_path ("Game"), "Other");
  WgDocument *before = wg_selection_get_document (test_selection (window));
  g_object_add_weak_pointer (G_OBJECT (before), (gpointer *) &before);
  test_wait_for (wg_job_count () == 0);

  gate.until = G_MAXINT64;
  g_atomic_int_set (&gate.reads_left, 1);
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (
      gtk_widget_get_ancestor (test_find_text (window, "Slow.utx"), GTK_TYPE_TREE_EXPANDER));
  gtk_tree_list_row_set_expanded (gtk_tree_expander_get_list_row (expander), TRUE);
  test_wait_for (g_atomic_int_get (&gate.is_holding));
  g_action_group_activate_action (G_ACTION_GROUP (window), "reload", NULL);
  test_wait_for (before == NULL);
  g_assert_true (g_atomic_int_get (&gate.is_holding));
  let_job_go ();
}

/* The job is held at an early read of a package that takes dozens. */
static void
test_closing_stops_the_parser (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (int i = 0; i < 300; i++)
    {
      g_autofree char *name = g_strdup_printf ("%0900d", i);

      wg_package_builder_import (builder, "Texture", name);
    }
  test_take ("Game/Long.utx", wg_package_builder_finish (builder));
  test_take ("Game/Other.png", test_noise_png (4, 4, 1));

  WgWindow *window = wg_window_new (GTK_APPLICATION (g_application_get_default ()));
  gtk_window_present (GTK_WINDOW (window));
  wg_window_open (window, (const char *const[]){ test_path ("Game"), NULL }, NULL, "Other");
  test_settle (window);
  test_wait_for (wg_job_count () == 0);

  gate.until = G_MAXINT64;
  g_atomic_int_set (&gate.reads_left, 3);
  g_action_group_activate_action (G_ACTION_GROUP (window), "select", g_variant_new_string ("Long"));
  test_wait_for (g_atomic_int_get (&gate.is_holding));
  close_window (window);
  g_atomic_int_set (&gate.n_reads, 0);
  let_job_go ();
  g_assert_cmpint (g_atomic_int_get (&gate.n_reads), ==, 0);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autofree char *path = g_strconcat ("/interruptions/", jobs[i].name, NULL);
      g_test_add_data_func (path, &jobs[i], test_interrupt);
    }
  g_test_add_func ("/interruptions/reload-during-slow-expansion",
                   test_reload_during_slow_expansion);
  g_test_add_func ("/interruptions/closing-stops-the-parser", test_closing_stops_the_parser);
  return g_test_run ();
}

#include "bench/bench-report.h"

#include "support/test-support.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const char *
bench_text (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  return g_intern_string (text);
}

static const char *
format_with_unit (double value, const char *unit)
{
  return bench_text ("%.*f %s", value < 1 ? 2 : value < 30, value, unit);
}

const char *
bench_format (double value, BenchUnit unit)
{
  if (unit == BENCH_COUNT)
    return bench_text ("%.0f", value);
  if (unit == BENCH_BYTES)
    return format_with_unit (value / 1e6, "MB");
  if (value < 0.5)
    return format_with_unit (value * 1e3, "µs");
  return value < 1e3 ? format_with_unit (value, "ms") : format_with_unit (value / 1e3, "s");
}

const char *
bench_judge (const char *target, gboolean is_met)
{
  return bench_text ("%s: %s", target, is_met ? "met" : "**missed**");
}

static const char *
format_ratio (const BenchRow *row)
{
  if (row->baseline == 0)
    return "";
  if (row->unit != BENCH_MILLISECONDS)
    return bench_text ("%.2f× as much", row->ours / row->baseline);
  if (row->most_cost == 0 && row->ours <= row->baseline)
    return bench_text ("%.1f× as fast", row->baseline / row->ours);
  return bench_text ("%.2f× as long", row->ours / row->baseline);
}

static const char *
format_target (const BenchRow *row)
{
  if (row->least_gain > 0)
    return bench_judge (bench_text ("%g×", row->least_gain),
                        row->baseline >= row->least_gain * row->ours);
  if (row->most_cost > 0)
    return bench_judge (bench_text ("%g×", row->most_cost),
                        row->ours <= row->most_cost * row->baseline);
  return row->most > 0 ? bench_judge (bench_format (row->most, row->unit), row->ours <= row->most)
                       : "";
}

void
bench_report_row (const BenchRow *row)
{
  static gboolean has_headings;

  if (!has_headings)
    g_print ("| | Waterglass | baseline | ratio | target |\n|---|---|---|---|---|\n");
  has_headings = TRUE;
  g_print ("| %s | %s | %s | %s | %s |\n", row->work, bench_format (row->ours, row->unit),
           row->baseline > 0 ? bench_format (row->baseline, row->unit) : "", format_ratio (row),
           format_target (row));
}

double
bench_read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

double
bench_read_children_clock (void)
{
  struct rusage usage;

  getrusage (RUSAGE_CHILDREN, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

double
bench_read_peak_memory (int who)
{
  struct rusage usage;

  getrusage (who, &usage);
  return usage.ru_maxrss * 1024.0;
}

static struct rusage
wait_for (pid_t child)
{
  struct rusage usage;
  int status;

  g_assert_cmpint (wait4 (child, &status, 0, &usage), ==, child);
  g_assert_true (WIFEXITED (status) && WEXITSTATUS (status) < 2);
  return usage;
}

void
bench_write_input (void (*write) (gconstpointer data, int factor), gconstpointer data, int factor)
{
  const char *folder = test_path ("in");
  pid_t child = fork ();

  if (child == 0)
    {
      if (g_file_test (folder, G_FILE_TEST_EXISTS))
        test_remove_folder (folder);
      write (data, factor);
      _exit (0);
    }
  wait_for (child);
}

void
bench_run_command (const char *command, int n_rounds, double *seconds, double *megabytes)
{
  g_autofree char *line = g_strconcat ("waterglass-cli ", command, NULL);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);

  g_free (argv[0]);
  argv[0] = g_test_build_filename (G_TEST_BUILT, "src", "cli", "waterglass-cli", NULL);
  *seconds = *megabytes = INFINITY;
  for (int round = 0; round < n_rounds; round++)
    {
      GPid child;

      g_mkdir_with_parents (test_path ("out"), 0700);
      g_assert_true (g_spawn_async (test_path ("in"), argv, NULL,
                                    G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                                        G_SPAWN_STDERR_TO_DEV_NULL,
                                    NULL, NULL, &child, NULL));

      struct rusage usage = wait_for (child);
      *seconds = fmin (*seconds, usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                                     (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
      *megabytes = fmin (*megabytes, usage.ru_maxrss * 1024 / 1e6);
      test_remove_folder (test_path ("out"));
    }
}

/* A benchmark prints its results as a Markdown table. build-aux/benchmarks copies every line that
 * starts with "|" into docs/performance.md. */
#pragma once

#include <glib.h>
#include <math.h>
#include <time.h>

typedef enum
{
  BENCH_MILLISECONDS,
  BENCH_BYTES,
  BENCH_COUNT,
} BenchUnit;

/* What is left 0 is not shown. A row has one target at most. */
typedef struct
{
  const char *work;
  double ours;
  double baseline;
  BenchUnit unit;
  double least_gain; /* baseline / ours */
  double most_cost;  /* ours / baseline */
  double most;       /* ours itself */
} BenchRow;

/* The first row brings the headings with it. */
void bench_report_row (const BenchRow *row);
#define bench_report(...) bench_report_row (&(BenchRow){ __VA_ARGS__ })

/* These strings are never freed. */
const char *bench_format (double value, BenchUnit unit);
const char *bench_text (const char *format, ...) G_GNUC_PRINTF (1, 2);
const char *bench_judge (const char *target, gboolean is_met);

/* In milliseconds. */
double bench_read_clock (clockid_t clock);
/* The CPU time of all children that have ended. */
double bench_read_children_clock (void);
/* In bytes, of RUSAGE_SELF or RUSAGE_CHILDREN. A child starts with its parent's peak. */
double bench_read_peak_memory (int who);

/* Has `write` fill the scratch folder in/ afresh. It does so in another process, so that this one's
 * peak memory, which the commands inherit, stays low. */
void bench_write_input (void (*write) (gconstpointer data, int factor),
                        gconstpointer data,
                        int factor);
/* Runs waterglass-cli in in/, and gives the least processor time and peak memory of some rounds. */
void bench_run_command (const char *command, int n_rounds, double *seconds, double *megabytes);

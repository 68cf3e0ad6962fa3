/* Running waterglass-cli as a script would. Arguments end with NULL. */
#pragma once

#include "support/test-support.h"

#include <json-glib/json-glib.h>

/* The current test owns a result. */
typedef struct
{
  int status;
  GBytes *out;
  const char *text; /* the same, as a string */
  char *err;
  JsonObject *json; /* NULL unless --json was given and something was printed */
  int signal;       /* that ended it, or 0 */
} TestRun;

/* What a run must do within. Zero is no bound. */
typedef struct
{
  const char *const *environment; /* names and values in turn */
  guint64 memory;
  guint cpu_seconds; /* after which it is killed */
  guint64 file_size; /* past which a write fails, as on a full disk, */
  gboolean may_die;  /* or with this, kills it */
} TestConfines;

const TestRun *test_run_with (const char *const *environment, const char *const *arguments);
#define test_run(...) test_run_with (NULL, (const char *const[]){ __VA_ARGS__, NULL })
/* `line` is split at spaces. A word that starts with @ is a path in the test's scratch folder. */
const TestRun *test_run_line (const TestConfines *confines, const char *line);
/* Puts the calling process under the TestConfines at `data`, but for their environment. */
void test_confine (gpointer data);
/* A run in two halves, for a command that goes on beside the test. Finish each that is started. */
GSubprocess *test_start_with (const TestConfines *confines, const char *const *arguments);
#define test_start(...)                                                                            \
  test_start_with (&(TestConfines){ NULL }, (const char *const[]){ __VA_ARGS__, NULL })
const TestRun *test_finish (GSubprocess *process);
/* Fails the test unless the command exits with `status`. */
const TestRun *test_expect (int status, const TestRun *run);

/* The first object in an array whose `member` is the string `value`, or NULL. */
JsonObject *test_json_find (JsonObject *parent,
                            const char *array,
                            const char *member,
                            const char *value);
guint test_json_count (JsonObject *parent, const char *array);
WgImage *test_load_png (const char *path);

#include "support/test-cli.h"

#include "image/png/wg-png.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>

static void
run_free (gpointer data)
{
  TestRun *run = data;

  g_clear_pointer (&run->json, json_object_unref);
  g_bytes_unref (run->out);
  g_free ((char *) run->text);
  g_free (run->err);
  g_free (run);
}

static char *
dup_text (GBytes *bytes)
{
  return g_strndup (g_bytes_get_data (bytes, NULL) ?: "", g_bytes_get_size (bytes));
}

static void
set_limit (int resource, rlim_t most)
{
  if (most > 0)
    setrlimit (resource, &(struct rlimit){ most, most });
}

void
test_confine (gpointer data)
{
  const TestConfines *confines = data;

  /* AddressSanitizer reserves terabytes, and is slow. */
#ifdef __SANITIZE_ADDRESS__
  set_limit (RLIMIT_CPU, 6 * (rlim_t) confines->cpu_seconds);
#else
  set_limit (RLIMIT_AS, confines->memory);
  set_limit (RLIMIT_CPU, confines->cpu_seconds);
#endif
  set_limit (RLIMIT_FSIZE, confines->file_size);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  (void) signal (SIGXFSZ, confines->may_die ? SIG_DFL : SIG_IGN);
}

/* A test that fails must not leave a host running. */
static void
set_up_child (gpointer confines)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  test_confine (confines);
}

GSubprocess *
test_start_with (const TestConfines *confines, const char *const *arguments)
{
  const char *const *environment = confines->environment;
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;

  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", g_get_user_data_dir (), TRUE);
  for (guint i = 0; environment != NULL && environment[i] != NULL; i += 2)
    g_subprocess_launcher_setenv (launcher, environment[i], environment[i + 1], TRUE);
  if (confines->memory > 0 || confines->cpu_seconds > 0 || confines->file_size > 0)
    g_subprocess_launcher_set_child_setup (launcher, set_up_child, (gpointer) confines, NULL);
  g_strv_builder_add (builder,
                      g_test_get_filename (G_TEST_BUILT, "src", "cli", "waterglass-cli", NULL));
  g_strv_builder_addv (builder, (const char **) arguments);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  GSubprocess *process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  g_object_set_data (G_OBJECT (process), "json",
                     GINT_TO_POINTER (g_strv_contains (arguments, "--json")));
  g_object_set_data (G_OBJECT (process), "may-die", GINT_TO_POINTER (confines->may_die));
  return process;
}

const TestRun *
test_finish (GSubprocess *process)
{
  g_autoptr (GObject) started = G_OBJECT (process);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) err = NULL;
  TestRun *run = g_new0 (TestRun, 1);

  g_subprocess_communicate (process, NULL, NULL, &run->out, &err, &error);
  g_assert_no_error (error);
  run->text = dup_text (run->out);
  run->err = dup_text (err);
  run->signal = g_subprocess_get_if_exited (process) ? 0 : g_subprocess_get_term_sig (process);
  if (run->signal != 0 && g_object_get_data (started, "may-die") == NULL)
    g_error ("waterglass-cli was killed by signal %d: %s", run->signal, run->err);
  run->status = run->signal != 0 ? -1 : g_subprocess_get_exit_status (process);
  g_assert_true (g_utf8_validate (run->err, -1, NULL));

  if (g_object_get_data (started, "json") != NULL && *run->text != '\0')
    {
      g_autoptr (JsonNode) root = json_from_string (run->text, &error);

      g_assert_no_error (error);
      run->json = json_node_dup_object (root);
    }
  g_test_queue_destroy (run_free, run);
  return run;
}

const TestRun *
test_run_with (const char *const *environment, const char *const *arguments)
{
  return test_finish (test_start_with (&(TestConfines){ environment }, arguments));
}

const TestRun *
test_run_line (const TestConfines *confines, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  g_autofree const char **arguments = g_new0 (const char *, g_strv_length (words) + 1);

  for (guint i = 0; words[i] != NULL; i++)
    arguments[i] = words[i][0] == '@' ? test_path (words[i] + 1) : words[i];
  return test_finish (test_start_with (confines ?: &(TestConfines){ NULL }, arguments));
}

const TestRun *
test_expect (int status, const TestRun *run)
{
  if (run->status != status)
    g_error ("waterglass-cli exited with %d, not %d: %s%.2000s", run->status, status, run->err,
             run->text);
  return run;
}

JsonObject *
test_json_find (JsonObject *parent, const char *array, const char *member, const char *value)
{
  for (guint i = 0; i < test_json_count (parent, array); i++)
    {
      JsonObject *object =
          json_array_get_object_element (json_object_get_array_member (parent, array), i);

      if (g_strcmp0 (json_object_get_string_member (object, member), value) == 0)
        return object;
    }
  return NULL;
}

guint
test_json_count (JsonObject *parent, const char *array)
{
  return json_array_get_length (json_object_get_array_member (parent, array));
}

WgImage *
test_load_png (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_source_open (path, &error);
  g_autoptr (WgPng) png = source != NULL ? wg_png_read (source, NULL, NULL, &error) : NULL;
  WgImage *image = png != NULL ? wg_png_decode (png, &error) : NULL;

  if (image == NULL)
    g_error ("%s: %s", path, error->message);
  return image;
}

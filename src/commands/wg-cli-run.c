#include "config.h"

#include "commands/wg-cli-run.h"

#include "base/wg-locale.h"
#include "commands/wg-cli-options.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

/* GLib would turn what the locale cannot spell into question marks. Our output is always UTF-8. */
static void
print_out (const char *text)
{
  (void) fputs (text, stdout);
}

static void
print_error (const char *text)
{
  (void) fputs (text, stderr);
}

static char *
describe_commands (const WgCommand *const *commands)
{
  GString *text =
      g_string_new (_ ("Usage: waterglass-cli COMMAND [ARGUMENT…] [OPTION…]\n\nCommands:\n"));

  for (gsize i = 0; commands[i] != NULL; i++)
    g_string_append_printf (text, "  %-13s %s\n", commands[i]->name, _ (commands[i]->summary));
  g_string_append (
      text, _ ("\n“waterglass-cli COMMAND --help” gives a command’s arguments and options.\n"));
  return g_string_free (text, FALSE);
}

static gpointer
draw_progress (gpointer data)
{
  enum
  {
    WIDTH = 40,
    INTERVAL = 100 * G_TIME_SPAN_MILLISECOND
  };
  gpointer *arguments = data;
  WgProgress *progress = arguments[0];

  while (g_async_queue_timeout_pop (arguments[1], INTERVAL) == NULL)
    if (g_atomic_int_get (&progress->total) > 0)
      {
        double fraction = wg_progress_get_fraction (progress);
        g_autofree char *bar = g_strnfill (fraction * WIDTH, '#');

        /* The cursor goes back, so that whatever is printed next covers the bar. */
        g_printerr ("[%-*s] %3.0f%%\r", WIDTH, bar, 100 * fraction);
      }
  g_printerr ("\033[K");
  return NULL;
}

static WgExit
run_with_progress (const WgCommand *command, WgCli *cli)
{
  if (!isatty (STDERR_FILENO))
    return command->run (cli);

  g_autoptr (GAsyncQueue) stop = g_async_queue_new ();
  gpointer arguments[] = { &cli->progress, stop };
  GThread *thread = g_thread_new ("progress", draw_progress, arguments);
  WgExit status = command->run (cli);
  g_async_queue_push (stop, stop);
  g_thread_join (thread);
  return status;
}

static void
print_results (WgCli *cli, WgExit status)
{
  wg_cli_print_problems (cli->problems, g_printerr);
  if (status == WG_EXIT_FAILED)
    return;

  g_autoptr (JsonNode) report = json_builder_get_root (json_builder_end_object (cli->report));
  g_autofree char *json = cli->json ? json_to_string (report, TRUE) : NULL;
  if (json != NULL)
    g_print ("%s\n", json);
  else
    wg_cli_print_report (json_node_get_object (report));
}

static WgExit
run_command (const WgCommand *command, int argc, char **argv)
{
  g_autofree char *usage = g_strjoin (" ", command->name, command->arguments, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = NULL;
  g_autofree char *root = NULL;
  WgCli cli = { 0 };
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli.json, N_ ("Print one JSON object") },
    { "root", 0, 0, G_OPTION_ARG_FILENAME, &root,
      N_ ("The game folder, if it cannot be told from where the file lies"), "DIR" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments },
    { 0 },
  };
  const GOptionEntry for_many[] = {
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &cli.overwrite,
      N_ ("Also replace files that Waterglass did not write, or that have changed since") },
    { 0 },
  };

  g_option_context_set_summary (context, _ (command->summary));

  g_autoptr (GPtrArray) lists = g_ptr_array_new ();
  g_ptr_array_add (lists, (gpointer) command->options);
  if (command->add_options != NULL)
    command->add_options (lists);

  g_autoptr (WgCliOptions) options = wg_cli_options_new (context, lists);
  if (command->writes_many)
    g_option_context_add_main_entries (context, for_many, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return wg_cli_fail (_ ("%s. See “waterglass-cli %s --help”."), error->message, command->name);

  /* Scripts match on names of fields and on messages as well as on keys. */
  if (cli.json)
    wg_locale_use_english ();

  g_autoptr (GVariantDict) given = cli.options = wg_cli_options_collect (options);
  cli.arguments = arguments;
  cli.n_arguments = arguments != NULL ? g_strv_length (arguments) : 0;
  if (cli.n_arguments < command->least_arguments || cli.n_arguments > command->most_arguments)
    return wg_cli_fail (_ ("Usage: waterglass-cli %s"), usage);
  if (root != NULL && !g_file_test (root, G_FILE_TEST_IS_DIR))
    return wg_cli_fail (
        _ ("--root %s is not a folder. Name the folder that holds the game’s System and Textures."),
        root);

  g_autoptr (WgDocument) document = cli.document = wg_document_new (root);
  g_autoptr (WgGuard) guard = cli.guard = wg_guard_new (document);
  g_autoptr (JsonBuilder) report = cli.report = json_builder_begin_object (json_builder_new ());
  cli.problems = wg_document_get_problems (document);
  WgExit status = run_with_progress (command, &cli);
  print_results (&cli, status);
  return fflush (stdout) == 0 && !ferror (stdout)
             ? status
             : wg_cli_fail (_ ("Standard output cannot be written."));
}

int
wg_cli_run (const WgCommand *const *commands, int argc, char **argv)
{
  wg_locale_init ();
#ifdef M_TOP_PAD
  /* Or the heap shrinks after each picture of a bulk job, and has to be paged in for the next. */
  mallopt (M_TOP_PAD, 8 * WG_MIB);
  mallopt (M_MMAP_THRESHOLD, 4 * WG_MIB);
#endif
  g_set_prgname ("waterglass-cli");
  g_set_print_handler (print_out);
  g_set_printerr_handler (print_error);

  const char *name = argc > 1 ? argv[1] : "";
  for (gsize i = 0; commands[i] != NULL; i++)
    if (g_str_equal (name, commands[i]->name))
      return run_command (commands[i], argc - 1, argv + 1);
  if (g_str_equal (name, "--version"))
    {
      g_print ("waterglass-cli %s\n", WG_VERSION);
      return WG_EXIT_DONE;
    }

  g_autofree char *help = describe_commands (commands);
  if (g_str_equal (name, "--help") || g_str_equal (name, "-h") || g_str_equal (name, "help"))
    {
      g_print ("%s", help);
      return WG_EXIT_DONE;
    }
  if (argc > 1)
    wg_cli_fail (_ ("There is no command “%s”."), name);
  g_printerr ("%s", help);
  return WG_EXIT_FAILED;
}

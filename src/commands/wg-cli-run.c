#include "config.h"

#include "commands/wg-cli-run.h"

#include "base/wg-locale.h"
#include "commands/wg-cli-options.h"
#include "core/wg-game-files.h"
#include "files/wg-file.h"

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
    if (commands[i]->accepts == NULL)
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

/* What a command line says, apart from the options that have variables of their own. */
typedef struct
{
  GStrv arguments;
  char *root;
  char *palette;
  gboolean json;
  gboolean overwrite;
  GVariantDict *options;
} CommandLine;

static void
command_line_clear (CommandLine *line)
{
  g_strfreev (line->arguments);
  g_free (line->root);
  g_free (line->palette);
  g_clear_pointer (&line->options, g_variant_dict_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CommandLine, command_line_clear)

static char *
dup_usage (const WgCommand *const *commands, guint n_commands)
{
  GString *usage = g_string_new (commands[0]->name);

  for (guint i = 0; i < n_commands; i++)
    if (strstr (usage->str, commands[i]->arguments) == NULL)
      g_string_append_printf (usage, "%s %s", i > 0 ? " |" : "", commands[i]->arguments);
  return g_string_free (usage, FALSE);
}

/* Takes the options of all `commands`, which have one name. With several it is a trial, which sets
 * no variable of theirs. It prints why it fails. */
static gboolean
parse (const WgCommand *const *commands, guint n_commands, char **argv, CommandLine *line)
{
  g_autofree char *usage = dup_usage (commands, n_commands);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_autoptr (GPtrArray) lists = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) rest = g_strdupv (argv);
  gboolean writes_many = FALSE;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &line->json, N_ ("Print one JSON object") },
    { "root", 0, 0, G_OPTION_ARG_FILENAME, &line->root,
      N_ ("The game folder, if it cannot be told from where the file lies"), "DIR" },
    { "palette", 0, 0, G_OPTION_ARG_FILENAME, &line->palette,
      N_ ("The colours for an indexed picture that has none of its own"), "FILE" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &line->arguments },
    { 0 },
  };
  const GOptionEntry for_many[] = {
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &line->overwrite,
      N_ ("Also replace files that Waterglass did not write, or that have changed since") },
    { 0 },
  };

  g_option_context_set_summary (context, _ (commands[0]->summary));
  for (guint i = 0; i < n_commands; i++)
    {
      g_ptr_array_add (lists, (gpointer) commands[i]->options);
      if (commands[i]->add_options != NULL)
        commands[i]->add_options (lists);
      writes_many |= commands[i]->writes_many;
    }

  g_autoptr (WgCliOptions) options = wg_cli_options_new (context, lists, n_commands > 1);
  if (writes_many)
    g_option_context_add_main_entries (context, for_many, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &rest, &error))
    {
      wg_cli_fail (_ ("%s. See “waterglass-cli %s --help”."), error->message, commands[0]->name);
      return FALSE;
    }
  line->options = wg_cli_options_collect (options);
  return TRUE;
}

/* Of several commands with one name, the one for the first argument. NULL after a usage error. */
static const WgCommand *
choose_command (const WgCommand *const *commands, guint n_commands, char **argv)
{
  g_auto (CommandLine) line = { 0 };

  if (n_commands > 1 && !parse (commands, n_commands, argv, &line))
    return NULL;
  if (line.arguments == NULL)
    return commands[0];

  g_autoptr (WgDocument) document = wg_document_new (NULL);
  WgNode *file = wg_document_open (document, line.arguments[0]);
  for (guint i = 1; i < n_commands; i++)
    if (commands[i]->accepts (file))
      return commands[i];
  return commands[0];
}

static gboolean
impose_palette (WgCli *cli, const char *path)
{
  g_autofree char *resolved = wg_file_resolve (path), *shown = wg_path_display (path);
  g_autoptr (GError) error = NULL;

  wg_guard_add_input (cli->guard, resolved);
  if (wg_palette_finder_impose (
          wg_game_files_get_palettes (wg_document_get_context (cli->document)), resolved, &error))
    return TRUE;
  wg_cli_fail ("--palette %s: %s", shown, error->message);
  return FALSE;
}

static WgExit
run_command (const WgCommand *command, char **argv)
{
  g_autofree char *usage = dup_usage (&command, 1);
  g_auto (CommandLine) line = { 0 };

  if (!parse (&command, 1, argv, &line))
    return WG_EXIT_FAILED;

  /* Scripts match on names of fields and on messages as well as on keys. */
  if (line.json)
    wg_locale_use_english ();

  const char *root = line.root;
  WgCli cli = { line.arguments, line.arguments != NULL ? g_strv_length (line.arguments) : 0,
                line.options, line.json, .overwrite = line.overwrite };
  if (cli.n_arguments < command->least_arguments || cli.n_arguments > command->most_arguments)
    return wg_cli_fail (_ ("Usage: waterglass-cli %s"), usage);
  if (root != NULL && !wg_file_is_container (root))
    return wg_cli_fail (
        _ ("--root %s is not a folder. Name the folder that holds the game’s System and Textures."),
        root);

  g_autoptr (WgDocument) document = cli.document = wg_document_new (root);
  g_autoptr (WgGuard) guard = cli.guard = wg_guard_new (document);
  g_autoptr (JsonBuilder) report = cli.report = json_builder_begin_object (json_builder_new ());
  cli.problems = wg_document_get_problems (document);
  if (line.palette != NULL && !impose_palette (&cli, line.palette))
    return WG_EXIT_FAILED;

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
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  for (gsize i = 0; commands[i] != NULL; i++)
    if (g_str_equal (name, commands[i]->name))
      g_ptr_array_insert (named, commands[i]->accepts == NULL ? 0 : -1, (gpointer) commands[i]);
  if (named->len > 0)
    {
      const WgCommand *command =
          choose_command ((const WgCommand *const *) named->pdata, named->len, argv + 1);

      return command != NULL ? run_command (command, argv + 1) : WG_EXIT_FAILED;
    }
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

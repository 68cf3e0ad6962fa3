/* `export`: whichever registered exporter suits the node, --as and the name of the output. */
#include "commands/wg-cli.h"
#include "core/export/wg-exporting.h"
#include "core/wg-registry.h"

static char *output, *format_name, *replacements;

static void
add_options (GPtrArray *lists)
{
  static GOptionEntry own[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The file to write, or the folder for many"), "OUT" },
    { "as", 0, 0, G_OPTION_ARG_STRING, &format_name,
      N_ ("What to write (by the extension of OUT, otherwise png)") },
    { "replacements", 0, 0, G_OPTION_ARG_STRING, &replacements,
      N_ ("Whether DDS replacements apply, by OpenHP1’s rules (off)"), "on|off" },
    { 0 },
  };
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_ptr_array_add (lists, own);
  for (const WgExporter *const *exporter = wg_registry_get_exporters (); *exporter != NULL;
       exporter++)
    {
      g_ptr_array_add (lists, (gpointer) (*exporter)->options);
      if (!g_ptr_array_find_with_equal_func (names, (*exporter)->name, g_str_equal, NULL))
        g_ptr_array_add (names, (gpointer) (*exporter)->name);
    }

  g_autofree char *choices = g_strjoinv ("|", (char **) names->pdata);
  own[1].arg_description = g_intern_string (choices);
}

static WgExit
report (WgCli *cli, WgNode *node, const WgExporter *exporter, const WgExportTarget *target)
{
  gboolean is_many = exporter->output == WG_WRITES_FOLDER;
  guint written = target->folder != NULL ? wg_output_folder_count_written (target->folder) : 1;

  /* A file that cannot be read at all is a failure, not a job with something left out. */
  if (is_many && written == 0 && wg_node_has_flag (node, WG_NODE_FILE | WG_NODE_ARCHIVE) &&
      wg_node_is_damaged (node))
    return WG_EXIT_FAILED;
  if (is_many || cli->json)
    wg_json_add_int (cli->report, "written", written);
  if (is_many)
    wg_json_add_int (cli->report, "damaged", target->n_damaged);
  if (is_many && !exporter->extracts)
    wg_json_add_int (cli->report, "procedural_left_out", target->n_computed);

  WgExit status = target->folder != NULL
                      ? wg_cli_report_kept (cli, wg_output_folder_get_kept (target->folder))
                      : WG_EXIT_DONE;
  return target->n_damaged > 0 ? WG_EXIT_FOUND : status;
}

static WgExit
run (WgCli *cli)
{
  if (!wg_cli_set_replacing (cli, replacements, FALSE))
    return WG_EXIT_FAILED;

  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);
  if (node == NULL || !wg_cli_check_output (cli, output))
    return WG_EXIT_FAILED;

  g_autoptr (GError) error = NULL;
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  WgRequest request = { node, inspection, cli->options, cli->problems };
  const WgExporter *exporter = wg_exporting_choose (&request, format_name, output, &error);
  if (exporter == NULL)
    return wg_cli_fail_with (node, error);

  WgExportTarget target = { output, .guard = cli->guard, &cli->progress };
  gboolean ok =
      wg_exporting_run (exporter, &request, &(WgOutputPolicy){ cli->overwrite }, &target, &error);
  g_autoptr (WgOutputFolder) folder = target.folder;
  return ok ? report (cli, node, exporter, &target) : wg_cli_fail_with (node, error);
}

const WgCommand wg_export_command = {
  "export",
  "PATH [NODE] -o OUT",
  N_ ("Write a texture, all those of a package or folder, or raw bytes"),
  1,
  2,
  .run = run,
  add_options,
  .writes_many = TRUE,
};

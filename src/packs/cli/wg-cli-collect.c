/* `collect`, which builds a pack. */
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/build/wg-build.h"
#include "packs/cli/wg-pack-commands.h"

static char *output, *target_name, *mends;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("The pack’s folder: a new one, or one that was built before"), "OUT" },
  WG_TARGET_OPTION (&target_name, WG_LOOSE_TARGET_CHOICES),
  { "mend", 0, 0, G_OPTION_ARG_STRING, &mends,
    N_ ("Any of mask, fringe, colour, seam and mips, or all, or none (mask,fringe,mips for a "
        "picture, none for a DDS)"),
    "LIST" },
  { 0 },
};

static void
report_file (JsonBuilder *report, const WgBuiltFile *file)
{
  wg_json_begin_object (report, NULL);
  wg_json_add_text (report, "file", file->file);
  wg_json_add_text (report, "object", file->object);
  wg_json_add_bool (report, "copied", file->place != NULL);
  wg_json_add_bool (report, "unchanged", file->is_unchanged);
  wg_json_add_text (report, "place", file->place);
  wg_json_add_text (report, "encoded", file->encoded);
  wg_json_begin_array (report, "mended");
  for (WgFindingKind kind = 0; kind < WG_N_FINDING_KINDS; kind++)
    if (file->mended & WG_MEND (kind))
      wg_json_add_text (report, NULL, wg_finding_kind_get_name (kind));
  json_builder_end_array (report);
  wg_json_add_text (report, "message", file->message);
  json_builder_end_object (report);
}

/* What was left out comes last, where it is seen. */
static void
print_files (const GPtrArray *files)
{
  g_autofree char *summary = wg_build_summarise (files);

  for (int left_out = FALSE; left_out <= TRUE; left_out++)
    for (guint i = 0; i < files->len; i++)
      {
        const WgBuiltFile *file = files->pdata[i];
        g_autofree char *name = wg_path_display (file->file),
                        *message = wg_text_make_visible (file->message);

        if ((file->place == NULL) == left_out)
          g_print (left_out ? _ ("%s: Left out. %s\n") : "%s: %s\n", name, message);
      }
  g_print ("%s\n", summary);
}

static WgExit
report (WgCli *cli, const WgBuild *build, const GPtrArray *files)
{
  gboolean is_whole = files->len > 0 && wg_problems_count (cli->problems, WG_SEVERITY_PROBLEM) == 0;

  if (cli->json)
    {
      wg_json_add_text (cli->report, "rules", wg_target_get_label (build->target));
      wg_json_begin_array (cli->report, "files");
      for (guint i = 0; i < files->len; i++)
        report_file (cli->report, files->pdata[i]);
      json_builder_end_array (cli->report);
    }
  else
    print_files (files);
  for (guint i = 0; i < files->len; i++)
    is_whole &= ((const WgBuiltFile *) files->pdata[i])->place != NULL;
  return wg_cli_report_kept (cli, wg_output_folder_get_kept (build->output)) == WG_EXIT_DONE &&
                 is_whole
             ? WG_EXIT_DONE
             : WG_EXIT_FOUND;
}

static WgExit
run (WgCli *cli)
{
  WgBuild build = { wg_cli_open_game (cli, cli->arguments[0]), cli->arguments[1],
                    .picture_mends = WG_MENDS_FOR_PICTURES, .problems = cli->problems };
  g_autoptr (GError) error = NULL;

  if (build.game == NULL || !wg_cli_check_output (cli, output) ||
      !wg_cli_choose_target (target_name, WG_LOOSE_TARGET_CHOICES, &build.target))
    return WG_EXIT_FAILED;
  if ((mends != NULL && !wg_mends_parse (mends, &build.dds_mends, &error)) ||
      !wg_build_check_output (build.game, build.folder, output, cli->overwrite, &error))
    return wg_cli_fail_with (NULL, error);
  if (mends != NULL)
    build.picture_mends = build.dds_mends;

  g_autoptr (WgReviews) reviews = build.reviews = wg_cli_load_reviews (cli);
  g_autoptr (WgOutputFolder) folder = build.output = wg_cli_open_folder (cli, output);
  g_autoptr (GPtrArray) files = wg_build_run (&build, &cli->progress, NULL, &error);
  return files != NULL ? report (cli, &build, files) : wg_cli_fail_with (NULL, error);
}

const WgCommand wg_collect_command = {
  "collect",
  "ROOT DIR -o OUT",
  N_ ("Build a pack from an upscaler’s pictures or DDS files"),
  2,
  2,
  options,
  run,
  .writes_many = TRUE,
};

#include "base/output/wg-output-format.h"
#include "base/wg-text.h"
#include "packs/cli/wg-pack-commands.h"
#include "packs/wg-audit-report.h"
#include "packs/wg-pack-zip.h"

static char *pack, *target_name, *csv, *html, *zip;

static const GOptionEntry options[] = {
  { "pack", 0, 0, G_OPTION_ARG_FILENAME, &pack,
    N_ ("The folder of replacements, pictures or rebuilt packages (ROOT/Textures)"), "DIR" },
  WG_TARGET_OPTION (&target_name, WG_TARGET_CHOICES),
  { "csv", 0, 0, G_OPTION_ARG_FILENAME, &csv, N_ ("Also write a table for a spreadsheet"), "FILE" },
  { "html", 0, 0, G_OPTION_ARG_FILENAME, &html, N_ ("Also write a page with thumbnails"), "FILE" },
  { "zip", 0, 0, G_OPTION_ARG_FILENAME, &zip,
    N_ ("Also write the files that the game uses as a zip"), "FILE" },
  { 0 },
};

static void
report_file (JsonBuilder *report, const WgAuditFile *file, WgReviews *reviews)
{
  g_autofree char *note = NULL;
  WgVerdict verdict = wg_audit_file_get_verdict (file, reviews, &note);

  wg_json_begin_object (report, NULL);
  wg_json_add_text (report, "file", file->file);
  wg_json_add_text (report, "object", file->texture != NULL ? file->texture->name : NULL);
  wg_json_add_text (report, "status", wg_status_get_name (file->status));
  wg_json_add_text (report, "message", file->message);
  wg_findings_write_json (file->findings, report);
  wg_json_add_text (report, "suggestion", file->suggestion);
  wg_metrics_write_json (file->compared ? &file->metrics : NULL, report);
  wg_json_add_text (report, "hash", file->hash);
  wg_json_add_text (report, "verdict", wg_verdict_get_name (verdict));
  wg_json_add_text (report, "note", note);
  json_builder_end_object (report);
}

static char *
dup_json (JsonBuilder *builder, gboolean pretty)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);

  return json_to_string (root, pretty);
}

/* A file at a time: as one tree, a large pack's report would outweigh the audit. */
static void
print_json (const WgAudit *audit, WgReviews *reviews)
{
  g_autoptr (JsonBuilder) report = json_builder_new ();

  g_print ("{\n  \"rules\" : \"%s\",\n  \"files\" : [", wg_target_get_label (audit->target));
  for (guint i = 0; i < audit->files->len; i++)
    {
      report_file (report, audit->files->pdata[i], reviews);
      g_autofree char *row = dup_json (report, FALSE);
      g_print ("%s\n    %s", i > 0 ? "," : "", row);
      json_builder_reset (report);
    }

  wg_json_begin_array (json_builder_begin_object (report), "coverage");
  for (guint i = 0; i < audit->coverage->len; i++)
    {
      const WgCoverage *row = &g_array_index (audit->coverage, WgCoverage, i);

      wg_json_begin_object (report, NULL);
      wg_json_add_text (report, "package", row->package);
      wg_json_add_int (report, "textures", row->n_textures);
      wg_json_add_int (report, "replaced", row->n_replaced);
      json_builder_end_object (report);
    }
  json_builder_end_array (report);

  wg_json_begin_array (report, "unreplaced");
  for (guint i = 0; i < audit->unreplaced->len; i++)
    wg_json_add_text (report, NULL, ((WgCatalogueEntry *) audit->unreplaced->pdata[i])->name);

  g_autofree char *rest =
      dup_json (json_builder_end_object (json_builder_end_array (report)), TRUE);
  g_print ("\n  ],%s\n", rest + strlen ("{"));
}

/* Sentences do not fit a table's cells, so they stand under their file's line. */
static void
print_audit (const WgAudit *audit)
{
  g_autofree char *summary = wg_audit_summarise (audit->files);

  for (guint i = 0; i < audit->files->len; i++)
    {
      const WgAuditFile *file = audit->files->pdata[i];
      g_autofree char *name = wg_audit_file_dup_name (file),
                      *message = wg_text_make_visible (file->message);

      g_print ("%-10s %s\n", wg_status_get_name (file->status), name);
      if (file->status != WG_STATUS_REPLACES || !file->compared)
        g_print ("%10s   %s\n", "", message);
      for (guint j = 0; j < file->findings->len; j++)
        {
          const WgFinding *finding = file->findings->pdata[j];

          g_print ("%10s   %s: %s %s\n", "", wg_finding_kind_get_name (finding->kind),
                   finding->message, finding->remedy);
        }
    }
  g_print ("\n");
  for (guint i = 0; i < audit->coverage->len; i++)
    {
      const WgCoverage *row = &g_array_index (audit->coverage, WgCoverage, i);

      if (row->n_replaced > 0)
        g_print (_ ("%s: %u of %u replaced\n"), row->package, row->n_replaced, row->n_textures);
    }
  g_print (_ ("%s\nTextures not yet replaced: %u; --json and --html list them. Statuses follow the "
              "rules of %s.\n"),
           summary, audit->unreplaced->len, wg_target_get_label (audit->target));
  if (audit->has_packages)
    g_print ("%s\n", _ ("The folder holds packages. To audit those, add --target packages."));
}

static WgExit
run (WgCli *cli)
{
  WgGame *game = wg_cli_open_game (cli, cli->arguments[0]);
  WgTarget target;

  if (game == NULL || (csv != NULL && !wg_cli_check_output (cli, csv)) ||
      (html != NULL && !wg_cli_check_output (cli, html)) ||
      (zip != NULL && !wg_cli_check_output (cli, zip)) ||
      !wg_cli_choose_target (target_name, WG_TARGET_CHOICES, &target))
    return WG_EXIT_FAILED;
  if (target == WG_TARGET_PACKAGES && pack == NULL)
    return wg_cli_fail (_ ("Say where the rebuilt packages are with --pack DIR."));

  g_autoptr (WgAudit) audit = wg_audit_new (game, pack, target);
  g_autoptr (WgReviews) reviews = wg_cli_load_reviews (cli);
  g_autoptr (GError) error = NULL;
  if ((zip != NULL && !wg_output_format_check ("zip", zip, &error)) ||
      !wg_audit_run (audit, &cli->progress, NULL, &error) ||
      (zip != NULL && !wg_pack_save_zip (audit, zip, &cli->progress, NULL, &error)) ||
      (csv != NULL && !wg_audit_save_csv (audit, reviews, csv, &error)) ||
      (html != NULL && !wg_audit_save_html (audit, reviews, html, &cli->progress, NULL, &error)))
    return wg_cli_fail_with (NULL, error);

  wg_problems_add_all (cli->problems, audit->problems);
  if (cli->json)
    print_json (audit, reviews);
  else if (g_strcmp0 (csv, "-") != 0 && g_strcmp0 (html, "-") != 0 && g_strcmp0 (zip, "-") != 0)
    print_audit (audit);
  cli->json = FALSE; /* the report stays empty, and must not be printed as a second object */
  for (guint i = 0; i < audit->files->len; i++)
    if (wg_audit_file_has_fault (audit->files->pdata[i]))
      return WG_EXIT_FOUND;
  return wg_problems_count (audit->problems, WG_SEVERITY_PROBLEM) > 0 ? WG_EXIT_FOUND
                                                                      : WG_EXIT_DONE;
}

const WgCommand wg_audit_command = {
  "audit",
  "ROOT",
  N_ ("Tell for every file of a pack whether the game will use it, and what looks wrong"),
  1,
  1,
  options,
  run,
};

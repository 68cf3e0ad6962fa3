#include "unreal/cli/wg-cli-against.h"

#include "base/json/wg-json.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "unreal/water/compare/wg-hint.h"

#include <math.h>

static void
report_number (WgCli *cli, const char *name, double value)
{
  if (isnan (value))
    wg_json_add_null (cli->report, name);
  else if (value == trunc (value) && fabs (value) <= G_MAXUINT32)
    wg_json_add_int (cli->report, name, value);
  else
    wg_json_add_real (cli->report, name, value);
}

static void
report_change (WgCli *cli, const char *member, const char *kind)
{
  wg_json_begin_object (cli->report, member);
  wg_json_add_text (cli->report, "kind", kind);
}

/* Each becomes the member of that name, or an element of an array if that is NULL. */
static void
report_changes (WgCli *cli, const char *member, const WgHint *hint)
{
  if (hint->changes_offset)
    {
      report_change (cli, member, "step-offset");
      wg_json_add_int (cli->report, "value", hint->reading.step_offset);
      json_builder_end_object (cli->report);
    }
  if (hint->changes_flip)
    {
      report_change (cli, member, "flipped");
      wg_json_add_bool (cli->report, "value", hint->reading.flipped);
      json_builder_end_object (cli->report);
    }
  if (hint->changes_engine)
    {
      report_change (cli, member, "engine");
      wg_json_add_text (cli->report, "value", wg_engine_get_name (hint->engine));
      json_builder_end_object (cli->report);
    }
}

static void
report_hint (WgCli *cli, const WgHint *hint)
{
  if (hint != NULL && hint->explains_all && wg_hint_count_changes (hint) == 1)
    report_changes (cli, "hint", hint);
  else
    wg_json_add_null (cli->report, "hint");
}

static void
report_closest (WgCli *cli, const WgHint *hint)
{
  if (hint == NULL)
    {
      wg_json_add_null (cli->report, "closest");
      return;
    }
  wg_json_begin_object (cli->report, "closest");
  wg_json_begin_array (cli->report, "changes");
  report_changes (cli, NULL, hint);
  json_builder_end_array (cli->report);
  wg_json_add_figure (cli->report, "fails_at",
                      hint->explains_all ? -1 : (gint64) hint->next_failing);
  json_builder_end_object (cli->report);
}

static void
report_first (WgCli *cli, const WgStepCheck *first, const WgHint *hint)
{
  if (first == NULL)
    {
      wg_json_add_null (cli->report, "first_difference");
      return;
    }

  const WgDifference *difference = &first->difference;
  wg_json_begin_object (cli->report, "first_difference");
  wg_json_add_int (cli->report, "step", first->step);
  wg_json_add_text (cli->report, "stage", wg_state_part_get_name (difference->part));
  wg_json_add_figure (cli->report, "x", difference->x);
  wg_json_add_figure (cli->report, "y", difference->y);
  report_number (cli, "expected", difference->expected);
  report_number (cli, "actual", difference->actual);
  wg_json_add_text (cli->report, "member", difference->member);
  wg_json_add_text (cli->report, "file", first->path);
  wg_json_add_int (cli->report, "count", difference->count);
  report_hint (cli, hint);
  json_builder_end_object (cli->report);
}

static void
report_differences (WgCli *cli, const WgComparison *comparison)
{
  if (comparison->n_differing == 0 && !cli->json)
    return;
  wg_json_begin_array (cli->report, "differences");
  for (guint i = 0; i < comparison->marks->len; i++)
    {
      const WgStepMark *mark = &g_array_index (comparison->marks, WgStepMark, i);

      if (mark->outcome != WG_STEP_DIFFERS)
        continue;
      wg_json_begin_object (cli->report, NULL);
      wg_json_add_int (cli->report, "step", mark->step);
      wg_json_add_text (cli->report, "stage", wg_state_part_get_name (mark->part));
      wg_json_add_int (cli->report, "count", mark->count);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
}

static void
append_hint (GString *text, const WgHint *hint)
{
  g_autofree char *sentences = wg_hint_describe (hint);
  g_autoptr (GString) options = g_string_new (NULL);

  if (hint->changes_offset || hint->reading.step_offset != 0)
    g_string_append_printf (options, " --step-offset=%d", hint->reading.step_offset);
  if (hint->reading.flipped)
    g_string_append (options, " --flipped");
  if (hint->changes_engine)
    g_string_append_printf (options, " --engine %s", wg_engine_get_name (hint->engine));
  g_string_append_printf (text, "%s ", sentences);
  if (options->len > 0)
    g_string_append_printf (text, _ ("To compare that way, use %s."), options->str + 1);
  else
    g_string_append_printf (text, _ ("To compare that way, leave out %s."), "--flipped");
  g_string_append_c (text, '\n');
}

static char *
describe (const WgComparison *comparison, const WgHint *hint, gboolean keep_going)
{
  GString *text = g_string_new (NULL);
  g_autofree char *first =
      comparison->first != NULL ? wg_step_check_describe (comparison->first) : NULL;
  g_autofree char *summary =
      first == NULL || keep_going ? wg_comparison_summarise (comparison) : NULL;

  if (hint != NULL)
    append_hint (text, hint);
  g_string_append_printf (text, "%s%s%s", first ?: "", first != NULL && summary != NULL ? "\n" : "",
                          summary ?: "");
  return g_string_free (text, FALSE);
}

/* `hint` may be NULL. */
static WgExit
report (WgCli *cli, const WgComparison *comparison, const WgHint *hint, gboolean keep_going)
{
  g_autofree char *message = describe (comparison, hint, keep_going);
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);

  for (char **line = lines; !cli->json && *line != NULL; line++)
    {
      g_autofree char *visible = wg_text_make_visible (*line);

      g_print ("%s\n", visible);
    }
  if (cli->json)
    {
      wg_json_add_int (cli->report, "compared", comparison->n_files ?: comparison->marks->len);
      wg_json_add_text (cli->report, "message", g_strdelimit (message, "\n", ' '));
      report_first (cli, comparison->first, hint);
      report_hint (cli, hint);
      report_closest (cli, hint);
    }
  if (keep_going)
    report_differences (cli, comparison);
  return comparison->n_differing + comparison->n_unreadable > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

WgExit
wg_cli_compare_with_folder (WgCli *cli,
                            WgTimeline *timeline,
                            const char *folder,
                            WgDumpReading reading,
                            gboolean keep_going)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgDump) dump = wg_dump_open (folder, &error);

  if (dump == NULL)
    {
      g_autofree char *shown = wg_path_display (folder);

      g_prefix_error (&error, "%s: ", shown);
      return wg_cli_fail_with (NULL, error);
    }

  g_autoptr (WgReference) reference = wg_reference_new_for_dump (dump, reading);
  g_autoptr (WgComparison) comparison =
      wg_comparison_run (timeline, reference, WG_MAX_SIM_STEP, keep_going, &cli->progress, NULL);
  const WgStepCheck *unreadable = comparison->first_unreadable;
  WgHint hint;

  if (comparison->marks->len == 0)
    {
      g_autofree char *message =
          wg_comparison_describe_empty (folder, wg_timeline_get_first_step (timeline));

      return wg_cli_fail ("%s", message);
    }
  if (unreadable != NULL && (!keep_going || comparison->n_unreadable == comparison->marks->len))
    return wg_cli_fail_with (NULL, unreadable->error);
  if (unreadable != NULL)
    wg_problems_add_error (cli->problems, unreadable->path, NULL, unreadable->error);

  gboolean has_hint =
      comparison->first != NULL && wg_hint_find (&hint, timeline, dump, reading, comparison, NULL);
  return report (cli, comparison, has_hint ? &hint : NULL, keep_going);
}

WgExit
wg_cli_compare_with_engine (
    WgCli *cli, WgTimeline *timeline, WgEngine engine, guint n_steps, gboolean keep_going)
{
  g_autoptr (WgReference) reference = wg_reference_new_for_engine (timeline, engine);
  g_autoptr (WgComparison) comparison =
      wg_comparison_run (timeline, reference, wg_timeline_get_first_step (timeline) + n_steps,
                         keep_going, &cli->progress, NULL);

  return report (cli, comparison, NULL, keep_going);
}

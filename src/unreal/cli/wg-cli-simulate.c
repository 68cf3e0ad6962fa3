#include "base/output/wg-output-format.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "unreal/cli/wg-cli-against.h"
#include "unreal/cli/wg-unreal-commands.h"
#include "unreal/textures/wg-unreal-timeline.h"
#include "unreal/water/wg-sim-export.h"
#include "unreal/water/wg-state-file.h"
#include "unreal/wg-object-node.h"

/* These are in the order of WgSimForm, and then comes the one that takes many steps. */
#define FORMS "png|indices|state|apng"
#define FORM_APNG 3
#define PATHS "auto|scalar|sse2|avx2|avx512"
#define UNSET G_MININT

static const WgOutputFormat formats[] = {
  { "png", "png" }, { "indices", "raw|indices", TRUE }, { "state", "json" }, { "apng", "png|apng" },
  { NULL },
};

static char *output, *form_name, *source_name, *from, *against, *seed_text, *path_name;
static char *engine_name, *against_engine, *glass_name;
static int n_steps = UNSET, every = UNSET, step_offset;
static gboolean prime, flipped, keep_going;

static const GOptionEntry options[] = {
  { "steps", 0, 0, G_OPTION_ARG_INT, &n_steps, N_ ("How many steps to run"), "N" },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("The file to write, or the folder for --every"), "OUT" },
  { "as", 0, 0, G_OPTION_ARG_STRING, &form_name,
    N_ ("What to write (by the extension of OUT, otherwise png)"), FORMS },
  { "every", 0, 0, G_OPTION_ARG_INT, &every,
    N_ ("Write every Nth step, as OUT/STEP.EXTENSION or as a frame of the apng"), "N" },
  { "engine", 0, 0, G_OPTION_ARG_STRING, &engine_name,
    N_ ("Whose rules to follow (the game’s own build, otherwise ut436)"), WG_ENGINE_CHOICES },
  { "seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, N_ ("The seed of the random table (1)"), "N" },
  { "prime", 0, 0, G_OPTION_ARG_NONE, &prime, N_ ("Run PrimeCount steps first, as the game does") },
  { "source", 0, 0, G_OPTION_ARG_FILENAME, &source_name,
    N_ ("Another source: ramp, a texture of FILE, Package.Group.Name or an indexed PNG"),
    "SOURCE" },
  { "glass", 0, 0, G_OPTION_ARG_STRING, &glass_name, N_ ("Use the test pattern as an Ice’s glass"),
    WG_RAMP_NAME },
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &from, N_ ("Start from a saved state"), "STATE" },
  { "against", 0, 0, G_OPTION_ARG_FILENAME, &against,
    N_ ("Compare with the .raw, .png or .json files of DIR, whose names end in their steps"),
    "DIR" },
  { "step-offset", 0, 0, G_OPTION_ARG_INT, &step_offset,
    N_ ("Add N to the number of each of those files"), "N" },
  { "flipped", 0, 0, G_OPTION_ARG_NONE, &flipped, N_ ("Those pictures have the bottom row first") },
  { "against-engine", 0, 0, G_OPTION_ARG_STRING, &against_engine,
    N_ ("Compare with another build for --steps steps"), WG_ENGINE_CHOICES },
  { "keep-going", 0, 0, G_OPTION_ARG_NONE, &keep_going,
    N_ ("Go on after the first difference, and list every step that differs") },
  { "path", 0, 0, G_OPTION_ARG_STRING, &path_name,
    N_ ("Which code to run; all give the same bytes (auto)"), PATHS },
  { 0 },
};

static gboolean
check_options (int form)
{
  if (against != NULL && against_engine != NULL)
    wg_cli_fail (
        _ ("Compare with either a folder or a build. Leave out --against or --against-engine."));
  else if (against == NULL && (step_offset != 0 || flipped))
    wg_cli_fail (_ ("--step-offset and --flipped say how to read a folder. Give --against DIR."));
  else if (ABS ((gint64) step_offset) > WG_MAX_SIM_STEP)
    wg_cli_fail (_ ("Give --step-offset a number from −%d to %d."), WG_MAX_SIM_STEP,
                 WG_MAX_SIM_STEP);
  else if (keep_going && against == NULL && against_engine == NULL)
    wg_cli_fail (_ ("--keep-going is for a comparison. Give --against or --against-engine."));
  else if (against_engine != NULL && (output != NULL || every != UNSET || form_name != NULL))
    wg_cli_fail (_ ("--against-engine writes nothing. Leave out --every, --as and -o."));
  else if (against != NULL &&
           (n_steps != UNSET || output != NULL || every != UNSET || form_name != NULL))
    wg_cli_fail (_ ("--against takes its steps from the folder and writes nothing. Leave out "
                    "--steps, --every, --as and -o."));
  else if (against == NULL && (n_steps < 0 || n_steps > WG_MAX_SIM_STEP))
    wg_cli_fail (_ ("Give --steps a number from 0 to %d, or use --against DIR."), WG_MAX_SIM_STEP);
  else if (every != UNSET && (every < 1 || every > n_steps))
    wg_cli_fail (_ ("--every takes a number from 1 to that of --steps."));
  else if (every != UNSET && form != FORM_APNG && g_strcmp0 (output, "-") == 0)
    wg_cli_fail (_ ("--every needs a folder. Give -o FOLDER."));
  else
    return TRUE;
  return FALSE;
}

/* The source is a texture of the node's own package, a file, or "Package.Group.Name" in its game.
 */
static WgNode *
open_source (WgCli *cli, WgObjectNode *node)
{
  WgNode *own = wg_node_find (wg_node_get_file (WG_NODE (node)), source_name, NULL);
  const char *dot = strchr (source_name, '.');

  if (own != NULL)
    return own;
  if (wg_file_query (source_name) == WG_FILE_REGULAR)
    return wg_cli_open (cli, source_name, NULL);

  g_autofree char *package = dot != NULL ? g_strndup (source_name, dot - source_name) : NULL;
  g_autoptr (GPtrArray) files = wg_game_list_package_files (
      wg_object_node_get_game (node), wg_object_node_get_export (node)->package);
  for (guint i = 0; package != NULL && i < files->len; i++)
    {
      g_autofree char *stem = wg_path_dup_stem (files->pdata[i]);

      if (wg_text_case_equal (stem, package))
        return wg_cli_open (cli, files->pdata[i], dot + 1);
    }
  wg_cli_fail (_ ("There is no source “%s”. Give ramp, a texture of this package, "
                  "Package.Group.Name or an indexed PNG."),
               source_name);
  return NULL;
}

/* What was asked for goes on top of the saved state, and is no edit but the start itself. */
static gboolean
set_start (WgCli *cli, WgTimeline *timeline, WgNode *source, GError **error)
{
  const WgSimState *loaded = wg_timeline_get_state (timeline);
  g_autoptr (WgSimState) state =
      from != NULL ? wg_state_file_load (loaded, from, error) : wg_sim_state_copy (loaded);
  WgSimKind kind = loaded->textures[0]->kind;
  guint64 seed;

  if (state == NULL)
    return FALSE;
  if (engine_name != NULL && state->engine != loaded->engine)
    wg_problems_add (cli->problems, WG_SEVERITY_WARNING, from, NULL, WG_NO_OFFSET,
                     _ ("This state was saved under %s, and goes on under %s."),
                     wg_engine_get_name (state->engine), wg_engine_get_name (loaded->engine));
  if (engine_name != NULL)
    wg_sim_state_set_engine (state, loaded->engine);
  if (seed_text != NULL && !g_ascii_string_to_unsigned (seed_text, 10, 0, G_MAXUINT32, &seed, NULL))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--seed takes a number from 0 to %u."), G_MAXUINT32);
  if (seed_text != NULL)
    wg_random_seed (&state->random, seed);
  if (source_name != NULL && !wg_sim_kind_has_input (kind, WG_SIM_SOURCE))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("Only a Wet or an Ice has a source. Leave out --source."));
  if (glass_name != NULL && !wg_sim_kind_has_input (kind, WG_SIM_GLASS))
    return wg_fail (error, WG_ERROR_USAGE, _ ("Only an Ice has a glass. Leave out --glass."));
  if (glass_name != NULL)
    wg_sim_edit_apply (&(WgSimEdit){ WG_EDIT_GLASS }, state);

  if (source_name != NULL && (source == NULL || !WG_IS_OBJECT_NODE (source)))
    {
      g_autoptr (WgTexture) texture =
          source != NULL ? wg_node_open_texture (source, cli->problems, error) : NULL;
      g_autoptr (WgImage) picture =
          texture != NULL ? wg_texture_load_image (texture, 0, cli->problems, error) : NULL;
      g_autofree char *name = wg_path_display_name (source_name);

      if (source != NULL && picture == NULL)
        return FALSE;
      wg_sim_edit_apply (&(WgSimEdit){ WG_EDIT_SOURCE, .name = name, .picture = picture }, state);
    }
  else if (source != NULL && from != NULL)
    {
      const WgSimInput *input = &loaded->textures[0]->inputs[WG_SIM_SOURCE];

      wg_sim_set_input (state->textures[0], WG_SIM_SOURCE, input->name, input->picture,
                        input->texture);
    }
  wg_timeline_start_from (timeline, g_steal_pointer (&state));
  return TRUE;
}

/* A game without any Fire library gets no warning, since most folders of packages have none. */
static void
report_engine (WgCli *cli, WgGame *game, WgEngine engine)
{
  const WgFireLibrary *library = wg_game_get_fire_library (game);
  g_autofree char *rules = wg_fire_library_describe (library, engine);

  if (engine_name == NULL && (library->unknown != NULL || library->suggests_469))
    wg_problems_add (cli->problems, WG_SEVERITY_WARNING, wg_game_get_root (game), NULL,
                     WG_NO_OFFSET, _ ("%s Choose a build with --engine."), rules);
  if (!cli->json)
    return;
  wg_json_add_text (cli->report, "engine", wg_engine_get_name (engine));
  wg_json_add_text (cli->report, "game_engine",
                    library->file != NULL ? wg_engine_get_name (library->engine) : NULL);
}

/* `engine` counts only if --engine was given. */
static WgTimeline *
open_timeline (WgCli *cli, WgNode *node, WgEngine engine)
{
  if (!WG_IS_OBJECT_NODE (node))
    {
      wg_cli_fail (_ ("Only a texture in an Unreal package can be simulated."));
      return NULL;
    }

  WgObjectNode *object = WG_OBJECT_NODE (node);
  gboolean names_texture = source_name != NULL && !wg_text_case_equal (source_name, WG_RAMP_NAME);
  g_autoptr (WgNode) source = names_texture ? open_source (cli, object) : NULL;
  g_autoptr (GError) error = NULL;

  if (names_texture && source == NULL)
    return NULL;
  if (engine_name != NULL)
    wg_game_set_engine (wg_object_node_get_game (object), engine);

  const WgExport *export = source != NULL && WG_IS_OBJECT_NODE (source)
                               ? wg_object_node_get_export (WG_OBJECT_NODE (source))
                               : NULL;
  g_autoptr (WgTimeline) timeline =
      wg_unreal_timeline_new (wg_object_node_get_game (object), wg_object_node_get_export (object),
                              1, export, cli->problems, &error);
  if (timeline == NULL || !set_start (cli, timeline, source, &error))
    {
      wg_cli_fail_with (timeline == NULL ? node : NULL, error);
      return NULL;
    }

  g_autoptr (GPtrArray) notes = wg_sim_state_list_notes (wg_timeline_get_state (timeline), 0);
  g_autofree char *label = wg_node_dup_label (node);
  for (guint i = 0; i < notes->len; i++)
    wg_problems_add (cli->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file, label,
                     WG_NO_OFFSET, "%s", (char *) notes->pdata[i]);
  report_engine (cli, wg_object_node_get_game (object), wg_timeline_get_state (timeline)->engine);
  return g_steal_pointer (&timeline);
}

static WgSimFrame *
dup_frame_at (WgTimeline *timeline, guint step, WgProgress *progress)
{
  wg_timeline_seek (timeline, step, progress, NULL);
  return wg_timeline_dup_frame (timeline);
}

static gboolean
write_steps (WgCli *cli, WgTimeline *timeline, int form, WgOutputFolder *folder, GError **error)
{
  const WgSchedule *schedule = wg_timeline_get_schedule (timeline);
  guint start =
      wg_timeline_get_step (timeline) + (prime && !schedule->real_time ? schedule->prime_count : 0);
  guint stride = MAX (every, 1), count = n_steps / stride;

  if (start + n_steps > WG_MAX_SIM_STEP)
    return wg_fail (error, WG_ERROR_LIMIT, _ ("That would go beyond step %d. Ask for fewer steps."),
                    WG_MAX_SIM_STEP);
  if (form == FORM_APNG)
    return wg_sim_export_animation (timeline, count > 0 ? start + stride : start, MAX (count, 1),
                                    stride, output, &cli->progress, NULL, error);
  if (folder == NULL)
    {
      g_autoptr (WgSimFrame) frame = dup_frame_at (timeline, start + n_steps, &cli->progress);

      return wg_sim_export_frame (frame, form, output, error);
    }

  g_atomic_int_add (&cli->progress.total, count);
  for (guint i = 1; i <= count; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("%u.%s", start + i * stride, wg_sim_form_get_extension (form));
      g_autoptr (WgSimFrame) frame = dup_frame_at (timeline, start + i * stride, NULL);
      g_autoptr (GBytes) bytes = wg_sim_encode_frame (frame, form, error);

      if (bytes == NULL || !wg_output_folder_save (folder, name, bytes, error))
        return FALSE;
      g_atomic_int_inc (&cli->progress.done);
    }
  return TRUE;
}

static WgExit
write_output (WgCli *cli, WgTimeline *timeline, int form)
{
  if (from != NULL)
    wg_guard_add_input (cli->guard, from);
  if (!wg_cli_check_output (cli, output))
    return WG_EXIT_FAILED;

  g_autoptr (GError) error = NULL;
  int named = wg_output_format_choose (formats, form_name != NULL ? form : -1, output, &error);
  gboolean is_folder = every != UNSET && form != FORM_APNG && named != FORM_APNG;
  if (!is_folder && named < 0)
    return wg_cli_fail_with (NULL, error);
  g_clear_error (&error);

  g_autoptr (WgOutputFolder) folder = is_folder ? wg_cli_open_folder (cli, output) : NULL;
  if (!write_steps (cli, timeline, is_folder ? form : named, folder, &error))
    return wg_cli_fail_with (NULL, error);
  if (cli->json)
    wg_json_add_int (cli->report, "step", wg_timeline_get_step (timeline));
  return is_folder ? wg_cli_report_kept (cli, wg_output_folder_get_kept (folder)) : WG_EXIT_DONE;
}

static WgExit
run (WgCli *cli)
{
  int form = wg_cli_choose ("--as", form_name, FORMS),
      path = wg_cli_choose ("--path", path_name, PATHS);
  int engine = wg_cli_choose ("--engine", engine_name, WG_ENGINE_CHOICES);
  int other_engine = wg_cli_choose ("--against-engine", against_engine, WG_ENGINE_CHOICES);

  if (form < 0 || path < 0 || engine < 0 || other_engine < 0 ||
      wg_cli_choose ("--glass", glass_name, WG_RAMP_NAME) < 0)
    return WG_EXIT_FAILED;

  const WgKernels *kernels = path > 0 ? wg_kernels_get (path - 1) : wg_kernels_get_best ();
  if (kernels == NULL)
    return wg_cli_fail (_ ("This processor cannot run %s. Leave out --path."), path_name);

  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);
  if (node == NULL || !check_options (form))
    return WG_EXIT_FAILED;

  g_autoptr (WgTimeline) timeline = open_timeline (cli, node, engine);
  if (timeline == NULL)
    return WG_EXIT_FAILED;
  wg_timeline_set_kernels (timeline, kernels);
  if (against != NULL)
    return wg_cli_compare_with_folder (cli, timeline, against,
                                       (WgDumpReading){ step_offset, flipped }, keep_going);
  if (against_engine != NULL)
    return wg_cli_compare_with_engine (cli, timeline, other_engine, n_steps, keep_going);
  return write_output (cli, timeline, form);
}

const WgCommand wg_simulate_command = {
  "simulate",
  "FILE NODE (--steps N -o OUT | --against DIR)",
  N_ ("Step water, fire, ice or an animation, or compare it with your own frames"),
  2,
  2,
  options,
  run,
  .writes_many = TRUE,
};

#include "base/output/wg-output-format.h"
#include "base/output/wg-output.h"
#include "bsp/cli/wg-cli-map.h"
#include "bsp/water/wg-export-water.h"
#include "core/export/wg-bulk-export.h"
#include "core/export/wg-export-raw.h"
#include "unreal/levels/cli/wg-cli-level.h"

/* In the order of WgExportFormat, then what is no picture. */
#define FORMATS "png|rgba|indices|raw|obj"
#define FORMAT_RAW 3
#define FORMAT_OBJ 4
#define MASKS "auto|on|off"

static const WgOutputFormat formats[] = {
  { "png", "png" },           { "rgba", "rgba", TRUE }, { "indices", "indices", TRUE },
  { "raw", "raw|bin", TRUE }, { "obj", "obj" },         { NULL },
};

static char *output, *format_name, *mask_name, *replacements;
static WgExportOptions settings;
static WgByteOptions byte_options;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("The file to write, or the folder for many"), "OUT" },
  { "as", 0, 0, G_OPTION_ARG_STRING, &format_name,
    N_ ("What to write (by the extension of OUT, otherwise png)"), FORMATS },
  { "mip", 0, 0, G_OPTION_ARG_INT, &settings.mip, N_ ("The mip level (0)"), "N" },
  { "mask", 0, 0, G_OPTION_ARG_STRING, &mask_name,
    N_ ("Whether index 0 is transparent (auto follows bMasked)"), MASKS },
  { "true-colour", 0, 0, G_OPTION_ARG_NONE, &settings.true_colour,
    N_ ("Write RGB or RGBA, not an indexed PNG") },
  { "bleed", 0, 0, G_OPTION_ARG_NONE, &settings.bleed,
    N_ ("Write true colour, and fill masked texels from their neighbours") },
  { "compressed", 0, 0, G_OPTION_ARG_NONE, &settings.compressed,
    N_ ("Write the package’s compressed mips (CompMips)") },
  { "replacements", 0, 0, G_OPTION_ARG_STRING, &replacements,
    N_ ("Whether DDS replacements apply, by OpenHP1’s rules (off)"), "on|off" },
  { "procedural", 0, 0, G_OPTION_ARG_NONE, &settings.procedural,
    N_ ("Also write the textures that the game computes") },
  { "flat", 0, 0, G_OPTION_ARG_NONE, &settings.flat,
    N_ ("Write Package.Group.Name.png, without folders") },
  WG_BYTE_OPTION_ENTRIES (byte_options),
  { 0 },
};

static WgExit
report_written (WgCli *cli, int count)
{
  if (cli->json)
    wg_json_add_int (cli->report, "written", count);
  return WG_EXIT_DONE;
}

/* `folder` may be NULL for a single stream. */
static WgExit
report_folder (WgCli *cli, WgOutputFolder *folder)
{
  report_written (cli, folder != NULL ? (int) wg_output_folder_count_written (folder) : 1);
  return folder != NULL ? wg_cli_report_kept (cli, wg_output_folder_get_kept (folder))
                        : WG_EXIT_DONE;
}

static WgExit
export_bytes (WgCli *cli, WgNode *node)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  g_autoptr (GError) error = NULL;

  wg_problems_add_all (cli->problems, inspection->problems);
  if (inspection->bytes.source == NULL)
    return wg_cli_fail (_ ("%s has no bytes to write."), wg_node_get_info (node)->name);
  return wg_export_raw (&inspection->bytes, output, NULL, &error) ? report_written (cli, 1)
                                                                  : wg_cli_fail_with (node, error);
}

static WgExit
export_water (WgCli *cli, WgNode *node)
{
  if (!wg_cli_names_water (node))
    return wg_cli_fail (
        _ ("%s has no mesh to write. Name an Unreal map, or a BSP map’s WATER_BODIES."),
        wg_node_get_info (node)->name);

  g_autoptr (WgWaterMap) water = wg_cli_load_water (cli, node);
  g_autoptr (GError) error = NULL;
  if (water == NULL)
    return WG_EXIT_FAILED;

  g_autoptr (WgOutputFolder) folder = wg_cli_open_folder_of (cli, output);
  return wg_export_water (water, folder, output, &error) ? report_folder (cli, folder)
                                                         : wg_cli_fail_with (NULL, error);
}

static WgExit
export_one (WgCli *cli, WgNode *node)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture = wg_cli_open_texture (cli, node, &byte_options);

  if (texture == NULL)
    return WG_EXIT_FAILED;

  g_autoptr (GBytes) bytes = wg_export_picture (texture, &settings, cli->problems, &error);

  if (bytes == NULL)
    return wg_cli_fail_with (node, error);
  return wg_output_save (output, bytes, &error) ? report_written (cli, 1)
                                                : wg_cli_fail_with (NULL, error);
}

static WgExit
export_many (WgCli *cli, WgNode *node)
{
  g_autoptr (GError) error = NULL;
  WgBulkResult result;

  if (g_str_equal (output, "-"))
    return wg_cli_fail (_ ("Many textures need a folder. Give -o FOLDER, or name one texture."));

  g_autoptr (WgOutputFolder) folder = wg_cli_open_folder (cli, output);
  if (!wg_bulk_export (node, folder, cli->guard, &settings, &result, cli->problems, &cli->progress,
                       NULL, &error))
    return wg_cli_fail_with (NULL, error);

  /* A file that cannot be read at all is a failure, not a job with something left out. */
  guint written = wg_output_folder_count_written (folder);
  if (written == 0 && wg_node_has_flag (node, WG_NODE_FILE) && wg_node_is_damaged (node))
    return WG_EXIT_FAILED;
  wg_json_add_int (cli->report, "written", written);
  wg_json_add_int (cli->report, "damaged", result.damaged);
  wg_json_add_int (cli->report, "procedural_left_out", result.computed);

  WgExit status = wg_cli_report_kept (cli, wg_output_folder_get_kept (folder));
  return result.damaged > 0 ? WG_EXIT_FOUND : status;
}

static WgExit
run (WgCli *cli)
{
  int format = wg_cli_choose ("--as", format_name, FORMATS),
      mask = wg_cli_choose ("--mask", mask_name, MASKS);

  if (format < 0 || mask < 0 || !wg_cli_set_replacing (cli, replacements, FALSE))
    return WG_EXIT_FAILED;
  if (settings.mip < 0)
    return wg_cli_fail (_ ("--mip counts from 0."));

  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);
  if (node == NULL || !wg_cli_check_output (cli, output))
    return WG_EXIT_FAILED;

  /* A folder may be called anything, but a name such as out.obj or out.raw asks for one file. */
  g_autoptr (GError) error = NULL;
  gboolean has_many = wg_node_has_flag (node, WG_NODE_HAS_CHILDREN) &&
                      !wg_node_has_flag (node, WG_NODE_TEXTURE) && byte_options.width == 0;
  int named = wg_output_format_choose (formats, format_name != NULL ? format : -1, output, &error);
  if (named < 0 && (!has_many || format == FORMAT_OBJ))
    return wg_cli_fail_with (NULL, error);
  if (!has_many || named >= FORMAT_RAW)
    format = named;
  if (format == FORMAT_RAW)
    return export_bytes (cli, node);

  if (format == FORMAT_OBJ && wg_cli_names_level (node))
    {
      g_autoptr (WgOutputFolder) folder = wg_cli_open_folder_of (cli, output);

      return wg_cli_export_level (cli, node, folder, output) ? report_folder (cli, folder)
                                                             : WG_EXIT_FAILED;
    }
  if (format == FORMAT_OBJ)
    return export_water (cli, node);

  settings.format = format;
  settings.mask = mask;
  return has_many ? export_many (cli, node) : export_one (cli, node);
}

const WgCommand wg_export_command = {
  "export",
  "PATH [NODE] -o OUT",
  N_ ("Write a texture, all those of a package or folder, or raw bytes"),
  1,
  2,
  options,
  run,
  .writes_many = TRUE,
};

#include "base/output/wg-output-format.h"
#include "base/output/wg-output.h"
#include "bsp/cli/wg-cli-map.h"
#include "core/pictures/wg-picture-views.h"
#include "image/png/wg-png.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-offscreen.h"
#include "scenes/cli/wg-cli-scene.h"
#include "scenes/wg-scene-node.h"
#include "unreal/levels/cli/wg-cli-level.h"

#define BACKENDS "auto|gl|cpu"
#define VIEWS "texture|mips|palette|surface"
#define CHANNELS "all|red|green|blue|alpha|index"
#define MASKS "auto|on|off"
#define LARGEST_SIDE 8192

enum
{
  BACKEND_AUTO,
  BACKEND_GL,
  BACKEND_CPU
};

static char *output, *backend_name, *size_text, *view_name, *channel_name, *mask_name,
    *replacements;
static gboolean dark;
static WgByteOptions byte_options;
static WgWaterArguments water;
static WgViewSettings settings = { .checker = TRUE,
                                   .texel = { WG_NO_PANEL },
                                   .entry = WG_NO_INDEX };

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The PNG to write"), "PNG" },
  { "backend", 0, 0, G_OPTION_ARG_STRING, &backend_name,
    N_ ("What draws it (auto: GL if there is one)"), BACKENDS },
  { "size", 0, 0, G_OPTION_ARG_STRING, &size_text,
    N_ ("The picture’s size (a texture’s own, otherwise 1280x800)"), "WxH" },
  { "view", 0, 0, G_OPTION_ARG_STRING, &view_name, N_ ("Which view of a texture"), VIEWS },
  { "mip", 0, 0, G_OPTION_ARG_INT, &settings.mip, N_ ("The mip level (0)"), "N" },
  { "mask", 0, 0, G_OPTION_ARG_STRING, &mask_name,
    N_ ("Whether index 0 is transparent (auto follows bMasked)"), MASKS },
  { "channel", 0, 0, G_OPTION_ARG_STRING, &channel_name, N_ ("Show one channel as grey"),
    CHANNELS },
  { "tile", 0, 0, G_OPTION_ARG_NONE, &settings.tile, N_ ("Repeat it 3 × 3") },
  { "smooth", 0, 0, G_OPTION_ARG_NONE, &settings.smooth, N_ ("Filter between texels") },
  { "grid", 0, 0, G_OPTION_ARG_NONE, &settings.grid,
    N_ ("Outline texels that are 8 pixels or larger") },
  { "same-size", 0, 0, G_OPTION_ARG_NONE, &settings.same_size,
    N_ ("Enlarge all mips to one size") },
  { "replacements", 0, 0, G_OPTION_ARG_STRING, &replacements,
    N_ ("Whether DDS replacements apply, by OpenHP1’s rules (on)"), "on|off" },
  { "dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_ ("Use the dark style") },
  WG_BYTE_OPTION_ENTRIES (byte_options),
  WG_WATER_OPTION_ENTRIES (water),
  { 0 },
};

static gboolean
parse_size (int *width, int *height)
{
  g_auto (GStrv) parts = g_strsplit_set (size_text ?: "1280x800", "xX", -1);
  guint64 sides[2];

  if (g_strv_length (parts) != 2 ||
      !g_ascii_string_to_unsigned (parts[0], 10, 1, LARGEST_SIDE, &sides[0], NULL) ||
      !g_ascii_string_to_unsigned (parts[1], 10, 1, LARGEST_SIDE, &sides[1], NULL))
    {
      wg_cli_fail (_ ("--size takes a width and a height from 1 to %d, as in 640x480."),
                   LARGEST_SIDE);
      return FALSE;
    }
  *width = sides[0];
  *height = sides[1];
  return TRUE;
}

static WgExit
draw_and_save (WgCli *cli, const WgDrawing *drawing, int backend)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgGlOffscreen) gl =
      backend != BACKEND_CPU ? wg_gl_offscreen_new (backend == BACKEND_GL ? &error : NULL) : NULL;
  g_autoptr (WgImage) image = gl != NULL      ? wg_gl_offscreen_draw (gl, drawing, &error)
                              : error == NULL ? wg_cpu_draw (drawing)
                                              : NULL;
  g_autoptr (GBytes) png = image != NULL ? wg_png_encode (image) : NULL;

  if (png == NULL || !wg_output_save (output, png, &error))
    return wg_cli_fail_with (NULL, error);
  if (cli->json)
    wg_json_add_text (cli->report, "renderer",
                      gl != NULL ? wg_gl_offscreen_get_description (gl) : "CPU");
  return WG_EXIT_DONE;
}

static WgPicture *
load_picture (WgCli *cli, WgNode *node)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture = wg_cli_open_texture (cli, node, &byte_options);

  if (texture == NULL)
    return NULL;

  g_autoptr (WgImage) wanted =
      texture->n_mips > 0 ? wg_texture_load_image (texture, settings.mip, NULL, &error) : NULL;
  WgPicture *picture = error == NULL ? wg_picture_load (texture, cli->problems, &error) : NULL;

  if (picture == NULL)
    wg_cli_fail_with (node, error);
  else if (picture->texture->palette_error != NULL)
    wg_node_report (node, cli->problems, picture->texture->palette_error);
  return picture;
}

/* Composes the view that suits NODE, or prints why there is none. */
static gboolean
compose_picture (WgCli *cli, WgNode *node, WgCanvas *canvas)
{
  static const WgView *const views[] = { &wg_texture_view, &wg_mips_view, &wg_palette_view };
  int choice = wg_cli_choose ("--view", view_name, VIEWS),
      mask = wg_cli_choose ("--mask", mask_name, MASKS);

  if (wg_scene_node_find_above (node) != NULL)
    return wg_cli_compose_scene (cli, node, canvas);
  if (choice == G_N_ELEMENTS (views))
    return wg_cli_compose_panel (cli, node, canvas);
  if (byte_options.width == 0 && wg_cli_names_level (node))
    return wg_cli_compose_level (cli, node, canvas);

  g_autoptr (WgPicture) picture = choice >= 0 && mask >= 0 ? load_picture (cli, node) : NULL;

  if (picture == NULL)
    return FALSE;

  if (wg_cli_wants_shape () && picture->texture->n_mips > 0)
    return wg_cli_compose_shape (picture->mips[settings.mip], settings.smooth, canvas);

  const WgView *view = picture->texture->n_mips > 0 ? views[choice] : &wg_palette_view;
  if (view == &wg_palette_view && picture->texture->palette == NULL)
    {
      wg_cli_fail (_ ("%s has no palette to show."), wg_node_get_info (node)->name);
      return FALSE;
    }
  if (view == &wg_texture_view && size_text == NULL)
    {
      canvas->drawing->width =
          MIN (LARGEST_SIDE, picture->mips[settings.mip]->width * (settings.tile ? 3 : 1));
      canvas->drawing->height =
          MIN (LARGEST_SIDE, picture->mips[settings.mip]->height * (settings.tile ? 3 : 1));
    }
  settings.mask = mask == 0 ? picture->texture->masked : mask == 1;
  view->compose (canvas, picture, &settings);
  return TRUE;
}

static WgExit
run (WgCli *cli)
{
  int backend = wg_cli_choose ("--backend", backend_name, BACKENDS), width, height;

  settings.channel = wg_cli_choose ("--channel", channel_name, CHANNELS);
  if (backend < 0 || settings.channel < 0 || !parse_size (&width, &height) ||
      !wg_cli_set_replacing (cli, replacements, TRUE))
    return WG_EXIT_FAILED;

  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);
  if (node == NULL || !wg_cli_check_output (cli, output))
    return WG_EXIT_FAILED;

  g_autoptr (GError) error = NULL;
  if (!wg_output_format_check ("png", output, &error))
    return wg_cli_fail_with (NULL, error);

  WgTheme theme = wg_theme_get (dark, 1);
  theme.margin = 0;
  g_autoptr (WgCanvas) canvas = wg_canvas_new (width, height, &theme, &(WgZoom){ 0 });
  gboolean composed = byte_options.width == 0 && (wg_cli_names_water (node) || water.layers != NULL)
                          ? wg_cli_compose_water (cli, node, canvas, &water, &settings)
                          : compose_picture (cli, node, canvas);
  return composed ? draw_and_save (cli, canvas->drawing, backend) : WG_EXIT_FAILED;
}

const WgCommand wg_render_command = { "render",
                                      "FILE [NODE] -o PNG",
                                      N_ ("Draw what the window’s viewport would show"),
                                      1,
                                      2,
                                      options,
                                      run,
                                      { wg_cli_level_options, wg_cli_scene_options } };

/* `render`: whichever registered view suits the node and the options, drawn without a window. */
#include "base/output/wg-output-format.h"
#include "base/output/wg-output.h"
#include "base/wg-text.h"
#include "commands/wg-cli.h"
#include "core/pictures/wg-picture-request.h"
#include "core/pictures/wg-picture-view-types.h"
#include "core/wg-registry.h"
#include "image/png/wg-png.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-offscreen.h"

#define BACKENDS "auto|gl|cpu"
#define LARGEST_SIDE 8192

enum
{
  BACKEND_AUTO,
  BACKEND_GL,
  BACKEND_CPU
};

static char *output, *backend_name, *size_text, *view_name, *replacements;
static gboolean dark;

static void
add_options (GPtrArray *lists)
{
  static GOptionEntry own[] = {
    { "view", 0, 0, G_OPTION_ARG_STRING, &view_name, N_ ("Which of the window’s views") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The PNG to write"), "PNG" },
    { "backend", 0, 0, G_OPTION_ARG_STRING, &backend_name,
      N_ ("What draws it (auto: GL if there is one)"), BACKENDS },
    { "size", 0, 0, G_OPTION_ARG_STRING, &size_text,
      N_ ("The picture’s size (a texture’s own, otherwise 1280x800)"), "WxH" },
    { "channel", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Show one channel as grey"),
      WG_CHANNEL_CHOICES },
    { "tile", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Repeat it 3 × 3") },
    { "smooth", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Filter between texels") },
    { "grid", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Outline texels that are 8 pixels or larger") },
    { "same-size", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Enlarge all mips to one size") },
    { "replacements", 0, 0, G_OPTION_ARG_STRING, &replacements,
      N_ ("Whether DDS replacements apply, by OpenHP1’s rules (on)"), "on|off" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_ ("Use the dark style") },
    { 0 },
  };
  g_autoptr (GString) names = g_string_new (NULL);

  g_ptr_array_add (lists, own);
  for (const WgViewType *const *type = wg_registry_get_views (); *type != NULL; type++)
    {
      g_ptr_array_add (lists, (gpointer) (*type)->options);
      g_string_append_printf (names, "%s%s", names->len > 0 ? "|" : "", (*type)->name);
    }
  own[0].arg_description = g_intern_string (names->str);
}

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

/* With --pixels, the node has that picture and nothing else. */
static WgInspection *
inspect (WgRequest request, GError **error)
{
  if (!wg_request_takes_bytes_as_pixels (&request))
    return wg_node_inspect (request.node, WG_INSPECT_PIXELS);

  g_autoptr (WgInspection) own = request.inspection = wg_node_inspect (request.node, 0);
  g_autoptr (WgTexture) texture = wg_request_open_texture (&request, error);
  WgPicture *picture = texture != NULL ? wg_picture_load (texture, request.problems, error) : NULL;
  if (picture == NULL)
    return NULL;

  WgInspection *inspection = wg_inspection_new (0);
  wg_inspection_set_bytes (inspection, "", &own->bytes);
  wg_inspection_set_picture (inspection, picture);
  return inspection;
}

/* The node's own trouble says more than that a view does not suit it. */
static void
explain_refusal (const WgRequest *request, const GString *possible, GError **error)
{
  g_autoptr (GPtrArray) problems = wg_problems_list (request->inspection->problems);
  const WgProblem *first = problems->len > 0 ? problems->pdata[0] : NULL;

  if (possible->len > 0)
    wg_fail (error, WG_ERROR_USAGE, _ ("This has no view called “%s”. It has: %s."), view_name,
             possible->str);
  else if (first != NULL && first->severity == WG_SEVERITY_PROBLEM)
    wg_fail_at (error, WG_ERROR_DAMAGED, first->offset, "%s", first->message);
  else
    wg_request_get_picture (request, error);
}

/* An option that implies a view comes first, then --view. A texture is drawn plainly unless asked.
 */
static const WgViewType *
choose_view (const WgRequest *request, GError **error)
{
  g_autoptr (GString) possible = g_string_new (NULL);
  const WgViewType *chosen = NULL;

  for (const WgViewType *const *at = wg_registry_get_views (); *at != NULL; at++)
    {
      const WgViewType *type = *at;

      if (!type->accepts (request->node, request->inspection))
        continue;
      if (type->implied_by != NULL && wg_request_has (request, type->implied_by))
        return type;
      if (view_name != NULL ? wg_text_case_equal (view_name, type->name)
                            : chosen == NULL || type == &wg_texture_view_type)
        chosen = type;
      g_string_append_printf (possible, "%s%s", possible->len > 0 ? ", " : "", type->name);
    }
  if (chosen == NULL)
    explain_refusal (request, possible, error);
  return chosen;
}

static gboolean
read_settings (const WgRequest *request, WgViewSettings *settings, GError **error)
{
  const WgPicture *picture = wg_inspection_get_picture (request->inspection);
  int mask = wg_request_choose (request, "mask", WG_MASK_CHOICES, error);

  *settings = WG_VIEW_SETTINGS_DEFAULT;
  settings->mip = wg_request_get_integer (request, "mip", 0);
  settings->mask = mask == 0 ? picture != NULL && picture->texture->masked : mask == 1;
  settings->tile = wg_request_get_flag (request, "tile");
  settings->smooth = wg_request_get_flag (request, "smooth");
  settings->grid = wg_request_get_flag (request, "grid");
  settings->same_size = wg_request_get_flag (request, "same-size");
  return mask >= 0 && (settings->channel =
                           wg_request_choose (request, "channel", WG_CHANNEL_CHOICES, error)) >= 0;
}

static WgCanvas *
compose (const WgRequest *request, int width, int height, GError **error)
{
  WgViewSettings settings;
  const WgViewType *type =
      read_settings (request, &settings, error) ? choose_view (request, error) : NULL;
  gpointer subject = type != NULL ? type->load (request, error) : NULL;

  if (subject == NULL)
    return NULL;
  if (type == &wg_texture_view_type && size_text == NULL)
    {
      const WgImage *image = ((const WgPicture *) subject)->mips[settings.mip];

      width = MIN (LARGEST_SIDE, image->width * (settings.tile ? 3 : 1));
      height = MIN (LARGEST_SIDE, image->height * (settings.tile ? 3 : 1));
    }

  WgTheme theme = wg_theme_get (dark, 1);
  theme.margin = 0;

  WgCanvas *canvas = wg_canvas_new (width, height, &theme, &(WgZoom){ 0 });
  type->view->compose (canvas, subject, &settings);
  if (type->free != NULL)
    type->free (subject);
  return canvas;
}

static WgExit
run (WgCli *cli)
{
  int backend = wg_cli_choose ("--backend", backend_name, BACKENDS), width, height;

  if (backend < 0 || !parse_size (&width, &height) ||
      !wg_cli_set_replacing (cli, replacements, TRUE))
    return WG_EXIT_FAILED;

  g_autoptr (GError) error = NULL;
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);
  if (node == NULL || !wg_cli_check_output (cli, output))
    return WG_EXIT_FAILED;
  if (!wg_output_format_check ("png", output, &error))
    return wg_cli_fail_with (NULL, error);

  WgRequest request = { node, NULL, cli->options, cli->problems };
  g_autoptr (WgInspection) inspection = request.inspection = inspect (request, &error);
  g_autoptr (WgCanvas) canvas =
      inspection != NULL ? compose (&request, width, height, &error) : NULL;
  return canvas != NULL ? draw_and_save (cli, canvas->drawing, backend)
                        : wg_cli_fail_with (node, error);
}

const WgCommand wg_render_command = {
  "render",   "FILE [NODE] -o PNG", N_ ("Draw what the window’s viewport would show"), 1, 2,
  .run = run, add_options,
};
